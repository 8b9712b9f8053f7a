"""What the table screen asks before it gives a command."""

from collections.abc import Callable
from functools import partial

from engine.errors import Refused
from engine.hosting.commands import Abandon
from engine.notation import read_move, spell_move
from engine.text import quoted
from saves.library import SUFFIX
from tui.app.screens.base import BaseScreen
from tui.client.table import TableClient, Wait


def how_much_to_buy(client: TableClient, name: str) -> BaseScreen:
    game = client.game
    when = "" if game.outcome else f" It can be bet from the next {game.about.chapter} on."
    question = f"How much does {name} buy in for?{when}"
    return _question(
        client, "Buy in", question, lambda typed: _order(client, f"buy {name} {typed}"), ""
    )


def whether_to_abandon(client: TableClient) -> BaseScreen:
    question = "Abandon this game? Whatever is at stake goes back, and nobody wins."
    return _question(client, "Abandon", question, lambda yes: client.send(Abandon()), None)


def for_an_order(client: TableClient) -> BaseScreen:
    from tui.client.orders import orders_now

    orders = "\n".join(f"{order.example}: {order.help}" for order in orders_now(client.update))
    question = "Type one of the commands below."
    if client.wait is Wait.CHOICE and client.scene.moves:
        example = spell_move(next(iter(client.scene.moves)), client.game.names)
        question = f"Type a move, such as {quoted(example)}, or one of the commands below."
    return _question(client, "Type a command", question, partial(_order, client), "", orders)


def where_to_save(client: TableClient) -> BaseScreen:
    from tui.app.screens.question import ask_where_to_save

    move, name = partial(client.save_again, resend=True), client.game.about.name + SUFFIX
    return ask_where_to_save(client.update.status.unsaved, move, name)


def _order(client: TableClient, typed: str) -> None:
    from tui.client.orders import read_order

    client.catch_up()
    command = read_order(" ".join(typed.split()), client.update)
    game, moves = client.game, client.scene.moves
    if command is not None:
        client.send(command)
    elif client.wait is Wait.CHOICE and moves:
        client.play(read_move(typed, game.about.verbs, game.names, moves))
    else:
        raise Refused(f"{quoted(typed)} is not one of these commands.")


def _question(
    client: TableClient,
    title: str,
    question: str,
    answer: Callable[[str], object],
    typed: str | None,
    reference: str = "",
) -> BaseScreen:
    # Its widgets are not needed for the table's first frame.
    from tui.app.screens.question import QuestionScreen

    is_open = not client.game.about.secrets
    return QuestionScreen(title, question, answer, typed, see_through=is_open, reference=reference)
