"""What the table screen asks before it gives a command."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from engine.errors import Refused
from engine.hosting.commands import Offer, Typed, command_help
from engine.notation import read_move, spell_move
from engine.text import quoted
from saves.library import SUFFIX
from tui.client.table import TableClient, Wait
from tui.setup.shorthand import read_at_table
from tui.widgets.base_screen import BaseScreen
from tui.widgets.choosing import numbered
from tui.widgets.question import QuestionScreen, ask_where_to_save


def before_giving(client: TableClient, offers: Sequence[Offer]) -> BaseScreen | None:
    """Ask which of a command's offers is meant, and whatever that one asks; else give it."""
    offer, *others = offers
    command = offer.command
    title = (command.label or command.word).capitalize()
    if others:
        steps = ((each.label, partial(before_giving, client, [each])) for each in offers)
        return numbered(title, "Which?", steps)

    def answer(text: str) -> None:
        client.catch_up()
        client.send(command.answered(Typed(" ".join(text.split()), client.update)))

    if not offer.question:
        answer("")
        return None
    typed = "" if offer.asks_text else None
    return QuestionScreen(title, offer.question, answer, typed, see_through=_is_open(client))


def for_a_command(client: TableClient) -> BaseScreen:
    question = "Type one of the commands below."
    if client.wait is Wait.CHOICE and client.scene.moves:
        example = spell_move(next(iter(client.scene.moves)), client.game.names)
        question = f"Type a move, such as {quoted(example)}, or one of the commands below."
    return QuestionScreen(
        "Type a command",
        question,
        partial(_obey, client),
        "",
        see_through=_is_open(client),
        reference=Content("\n".join(command_help(client.update))).highlight_regex(
            r"(?m)^.*?(?=: )", style="bold $primary"
        ),
    )


def where_to_save(client: TableClient) -> BaseScreen:
    move, name = partial(client.save_again, resend=True), client.game.about.name + SUFFIX
    return ask_where_to_save(client.update.status.unsaved, move, name)


def _obey(client: TableClient, typed: str) -> None:
    client.catch_up()
    game, moves = client.game, client.scene.moves
    if command := read_at_table(typed, client.update):
        client.send(command)
    elif client.wait is Wait.CHOICE and moves:
        client.play(read_move(typed, game.about.verbs, game.names, moves))
    else:
        raise Refused(f"{quoted(typed)} is not one of these commands.")


def _is_open(client: TableClient) -> bool:
    return not client.game.about.secrets or bool(client.game.outcome)
