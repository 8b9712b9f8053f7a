"""The commands that tell of an evening: `show` and `settle`."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import takewhile

import click
from msgspec.structs import asdict

from engine.errors import Refused
from engine.game import Game
from engine.hosting.story import Happening, Story
from engine.hosting.summaries import evening_of, summary_of
from engine.ledger import Ledger, ledger
from engine.log import GameStarted, Joined, KnockoutBegan
from engine.moments import moments
from engine.records import replace
from engine.rules import ONLOOKER
from engine.session import Session
from engine.standings import standings
from engine.text import counted, listed
from engine.views import Viewpoint, lone_person, viewpoint_named
from tui.cli import common
from tui.client.narration import Narrator
from tui.words import evening, knockout, recap, settling
from tui.words.phrases import currency_of


class _View:
    """The view from which a session is told. An unfinished game is always the table's."""

    def __init__(self, session: Session, typed: str | None = None) -> None:
        names, alone = [player.name for player in session.roster.players], lone_person(session)
        own = ONLOOKER if alone is None else names.index(alone)
        if typed is None:
            self._chosen = Viewpoint(own, revealed=alone is not None)
            self._revealed = session.revealed
        else:
            self._chosen, self._revealed = viewpoint_named(typed, names, own), set()
        self.name = names[self._chosen.viewer] if self._chosen.viewer >= 0 else None
        self.words = evening.viewpoint(names, self._chosen)

    def viewer_of(self, game: Game) -> int:
        if not game.over:
            return ONLOOKER
        if self.name is None:
            return self._chosen.viewer
        return game.names.index(self.name) if self.name in game.names else ONLOOKER

    def steps(self, games: Sequence[Game]) -> int:
        return sum(game.steps(self.viewer_of(game)) for game in games)

    def story(self, game: Game) -> list[Happening]:
        """A game as this view saw it, with the whispers to a player who sat it out."""
        if game.over and (self._chosen.revealed or game.number in self._revealed):
            game = game.revealed()
        story = Story(game, self.viewer_of(game), [self.name] if self.name and game.over else [])
        story.catch_up()
        return story.happenings

    def narrator(self, game: Game) -> Narrator:
        return Narrator(summary_of(game), game.rules.seen_by(self.viewer_of(game)))


@click.command(
    epilog="""\b
Examples:
  bones show 2026-03-14-farked --json
  bones show --markdown > tonight.md
  bones show --game 2 --view Ann
"""
)
@common.save_argument
@click.option("--game", "number", type=int, metavar="N", help="Only this game.")
@common.view_option
@click.option("--markdown", is_flag=True, help="Print a recap, for a group's chat or notes.")
@common.json_option
def show(
    save: str | None, number: int | None, view: str | None, markdown: bool, as_json: bool
) -> None:
    """Print a session's standings and transcript."""
    if markdown and as_json:
        raise Refused("Choose one of --markdown and --json.")
    session = common.read_session(save)
    games = session.games if number is None else [session.numbered(number)]
    # A recap is for sending, so it holds nobody's secrets unless they are asked for.
    eyes = _View(session, "table" if markdown and view is None else view)
    if markdown:
        print(_recap(session, eyes) if number is None else _recap_of(session, games[0], eyes))
    elif as_json and view is None and number is None:
        common.print_json(session_json(session))
    elif as_json:
        told = [_game_json(game) | _story_json(game, eyes) for game in games]
        common.print_json(session_json(session) | {"steps": eyes.steps(games), "games": told})
    else:
        print(*_standings(session), *(_arrivals(session) if number is None else ()), sep="\n")
        for game in games:
            print("", *_transcript(game, eyes), sep="\n")


@click.command(epilog="Example: bones settle 2026-03-14-farked --json")
@common.save_argument
@common.json_option
def settle(save: str | None, as_json: bool) -> None:
    """Print who pays whom; by default, for the latest session."""
    books = ledger(common.read_session(save))
    if as_json:
        common.print_json(_ledger_json(books))
    else:
        print(*settling.settlement(books), sep="\n")


def session_json(session: Session) -> dict[str, object]:
    return {
        "purses": session.purses(),
        "house": session.takings(),
        "steps": _View(session).steps(session.games),
        "games": [_game_json(game) for game in session.games],
        "gains": {row.name: row.gain for row in standings(session)},
        "branch": session.is_branch,
    }


def _game_json(game: Game) -> dict[str, object]:
    document: dict[str, object] = {
        "game": game.about.name,
        "finished": game.ended is not None,
        "abandoned": game.abandoned,
        "seats": game.names,
        "options": game.options,
    }
    if game.ended:
        document["winners"] = [game.names[seat] for seat in game.ended.winners]
    if scores := game.rules.scores(game.state):
        document["scores"] = dict(zip(game.names, scores, strict=True))
    return document


def _story_json(game: Game, view: _View) -> dict[str, object]:
    return {"number": game.number, "transcript": _transcript(game, view)}


def _ledger_json(books: Ledger) -> dict[str, object]:
    accounts = books.accounts
    return {
        "gains": {each.name: each.gain for each in accounts},
        "house": books.house,
        "payments": [{"from": p.payer, "to": p.payee, "coins": p.coins} for p in books.payments],
        "brought": {each.name: each.brought for each in accounts},
        "gifts": {each.name: each.gifts for each in accounts},
        "leaves_with": {each.name: each.leaves_with for each in accounts},
        "owed": [
            {
                "game": d.game,
                "from": d.debtors,
                "to": d.winners,
                "what": d.what,
                "wager": d.is_wager,
            }
            for d in books.debts
        ],
        "moments": [{"game": m.game, **asdict(m.feat)} for m in books.moments],
        "currency": books.currency,
        "in_play": books.in_play,
    }


def _standings(session: Session) -> list[str]:
    brief = evening_of(session)
    lines = [*evening.standing_lines(brief), evening.purses(brief), knockout.standing(brief)]
    return list(filter(None, lines))


def _arrivals(session: Session) -> Iterator[str]:
    currency = currency_of(session.games[0].options)
    events = (entry.events[0] for entry in session.log[1:])
    for event in takewhile(lambda event: not isinstance(event, GameStarted), events):
        if isinstance(event, Joined | KnockoutBegan):
            yield evening.tell(event, currency)


def _transcript(game: Game, view: _View) -> list[str]:
    narrator = view.narrator(game)
    lines = narrator.transcript(view.story(game))
    if game.over:
        return lines + _knockout_won(game)
    table = narrator.wording.table(game.rules.view(game.state, ONLOOKER))
    how_far = evening.outcome(narrator.game)
    return [*lines, *table, f"The game is {how_far}, with {listed(game.names)}."]


def _recap(session: Session, view: _View) -> str:
    books = ledger(session)
    books = replace(books, moments=moments(session.games, view.viewer_of))
    names = [player.name for player in session.roster.players]
    lead = [
        f"{counted(len(session.games), 'game')}, with {listed(names)}.",
        knockout.standing(evening_of(session)),
        settling.IN_PLAY if books.in_play else "",
        _whose_view(session.games, view),
    ]
    chapters = [_chapter(game, view) for game in session.games]
    return recap.of_the_evening(_title(session), lead, books, chapters)


def _recap_of(session: Session, game: Game, view: _View) -> str:
    whole = recap.Chapter(view.narrator(game).title(), _transcript(game, view))
    return recap.document(_title(session), [_whose_view([game], view)], [whole])


def _chapter(game: Game, view: _View) -> recap.Chapter:
    narrator = view.narrator(game)
    outcome = narrator.game.outcome
    result = narrator.verdict(outcome) if outcome else "It is still being played."
    lines = [*narrator.highlights(view.story(game)), *_knockout_won(game)]
    return recap.Chapter(f"{narrator.title()}. {result}", lines)


def _knockout_won(game: Game) -> list[str]:
    winners = game.knockout_winners
    return [f"With game {game.number}, {knockout.won_by(winners)}."] if winners else []


def _whose_view(games: Sequence[Game], view: _View) -> str:
    has_secrets = any(game.about.secrets or game.has_game_master for game in games)
    return f"The view: {view.words}." if has_secrets else ""


def _title(session: Session) -> str:
    day = datetime.fromtimestamp(session.opened.date)
    return f"An evening of dice, {day.day} {day:%B %Y}"
