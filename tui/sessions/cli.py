"""The commands that list, tell, check and mend saves: `saves`, `show`, `verify` and `recover`."""

import sys
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import takewhile
from pathlib import Path

import click

from engine.errors import Refused
from engine.evening.feats import moments
from engine.evening.ledger import ledger
from engine.evening.recap import recap_of
from engine.evening.standings import standings, takings
from engine.hosting.story import Happening, Story
from engine.hosting.summaries import evening_of, summary_of
from engine.records import replace
from engine.rules import ONLOOKER
from engine.session.game import Game
from engine.session.log import GameStarted, Joined, KnockoutBegan
from engine.session.session import Session
from engine.session.verify import face_counts, throw_count
from engine.study.viewpoints import Viewpoint, lone_person, viewpoint_named
from engine.text import counted, listed, percent, quoted
from saves import library
from saves.book import book_or_blank
from saves.errors import Damaged, SaveError
from saves.saved_table import SavedTable
from saves.summaries import Summary, summarise
from tui.cli import common
from tui.client.narration import Narrator
from tui.club import settling, words
from tui.road import words as road
from tui.sessions import recap
from tui.sessions.saved import Listing, arranged, deleted_listings, listings
from tui.sessions.words import described, played
from tui.words import evening, knockout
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
  bones show --brief
  bones show --markdown > tonight.md
  bones show --game 2 --view Ann
"""
)
@common.save_argument
@click.option("--game", "number", type=int, metavar="N", help="Only this game.")
@common.view_option
@click.option("--brief", is_flag=True, help="Print a recap of about ten lines, as plain text.")
@click.option("--markdown", is_flag=True, help="Print a full recap, for a group's notes.")
@common.json_option
def show(
    save: str | None,
    number: int | None,
    view: str | None,
    brief: bool,
    markdown: bool,
    as_json: bool,
) -> None:
    """Print a session's standings and transcript."""
    if brief + markdown + as_json > 1:
        raise Refused("Choose one of --brief, --markdown and --json.")
    if brief and (number is not None or view is not None):
        raise Refused("--brief is of the whole evening, as the table saw it.")
    session = common.read_session(save)
    if brief and session.run:
        print(*road.recap(evening_of(session)), sep="\n")
        return
    if brief:
        book, notice = book_or_blank()
        if notice:
            print(notice, file=sys.stderr)
        print(*words.recap(recap_of(session, book)), sep="\n")
        return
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


def session_json(session: Session) -> dict[str, object]:
    return {
        "purses": session.purses(),
        "house": takings(session),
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


def _standings(session: Session) -> list[str]:
    brief = evening_of(session)
    if brief.run:
        return [*road.recap(brief), evening.purses(brief)]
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
    chapters = [_chapter(game, view) for game in session.games]
    if session.run:
        lead = [*road.recap(evening_of(session)), _whose_view(session.games, view)]
        return recap.document(f"{session.run.name}'s road", lead, chapters)
    books = ledger(session)
    books = replace(books, moments=moments(session.games, view.viewer_of))
    names = [player.name for player in session.roster.players]
    lead = [
        f"{counted(len(session.games), 'game')}, with {listed(names)}.",
        knockout.standing(evening_of(session)),
        settling.IN_PLAY if books.in_play else "",
        _whose_view(session.games, view),
    ]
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


@click.command()
@common.save_argument
@common.json_option
@common.lists_option
def verify(save: str | None, as_json: bool) -> None:
    """Check a save's checksums, its steps and its dice."""
    session = common.read_session(save)
    common.check_rules(session)
    throws, faces = throw_count(session), face_counts(session)
    if as_json:
        common.print_json(
            {
                "steps": session.steps(),
                "throws": {"seeded": throws.seeded, "fresh": throws.fresh, "typed": throws.typed},
                "faces": {sides: count.counts for sides, count in faces.items()},
            }
        )
        return
    checksums = "Sound: the checksums are right"
    rules = f"the rules give all {counted(session.steps(), 'step')}"
    if all(game.manual_dice for game in session.games):
        print(f"{checksums}, {rules}, and the dice were typed in.")
    elif session.has_fresh_dice or throws.fresh or throws.typed:
        print(f"{checksums}, and {rules}.")
        print(f"Checked against the seed: {counted(throws.seeded, 'throw')}.")
        for how, times in (
            ("Drawn fresh at a shared table", throws.fresh),
            ("Typed", throws.typed),
        ):
            if times:
                print(f"{how}, so not checked: {counted(times, 'throw')}.")
    else:
        print(f"{checksums}, {rules}, and the dice are the seed's.")
    if session.in_play and session.game.about.secrets:
        print("The game in play has secrets, so its throws are left out of the counts.")
    for sides, count in faces.items():
        expected = f"{count.expected:,.1f}"
        rows = [(str(face), f"{times:,}", expected) for face, times in enumerate(count.counts, 1)]
        common.print_table(f"{sides}-sided dice", ("Face", "Came up", "Expected"), rows, words=0)
        chance = count.chance_of_as_uneven()
        print(
            "That is too few throws to judge the dice by."
            if chance is None
            else f"Fair dice are at least this uneven {percent(chance)} of the time."
        )


@click.command(epilog="Example: bones recover damaged.bones --save mended.bones")
@common.save_argument
@common.new_file_option
def recover(save: str | None, path: Path | None) -> None:
    """Copy the good part of a save to a new session."""
    try:
        session = common.read_session(save)
    except Damaged as damage:
        if damage.good is None:
            raise
        session = damage.good
    with SavedTable.recovered(session, path) as copy:
        print(f"Copied {counted(session.steps(), 'step')} to the session {copy.name}.")


@click.command("saves", epilog="Example: bones saves ann sabacc")
@click.argument("search", nargs=-1, metavar="[WORD]...")
@common.json_option
def list_saves(search: Sequence[str], as_json: bool) -> None:
    """List the sessions, latest first. Words find players, games, names and dates."""
    if library.is_empty():
        library.home()  # Says so, if there is no folder to look in.
    wanted = " ".join(search)
    if as_json:
        saves = library.found()
        if wanted:
            matching = {each.save.file for each in arranged(listings(), wanted)}
            saves = [save for save in saves if save.file in matching]
        common.print_json([_summary_json(summarise(save)) for save in saves])
        return
    every = listings(common.reading_progress)
    found = arranged(every, wanted)
    if not every:
        print("There are no saved sessions yet. Start one with `bones play farked`.")
    elif not found:
        print(f"No session matches {quoted(wanted)}.")
    _print_listings(found)


@click.command(epilog="Example: bones restore 2026-03-14-farked")
@click.argument("name", required=False)
def restore(name: str | None) -> None:
    """Bring back a deleted session. With no name, list those that can be."""
    if name is not None:
        paths = [save.path for save in library.deleted() if save.name == name]
        if not paths:
            raise SaveError(
                f"No deleted session is called {quoted(name, 200)}. `bones restore` lists them."
            )
        print(f"Brought back the session {library.name_of(library.restore(paths[0]))}.")
    elif deleted := deleted_listings(common.reading_progress):
        _print_listings(deleted)
        print("`bones restore NAME` brings one back.")
    else:
        print("No session has been deleted.")


def _print_listings(found: Sequence[Listing]) -> None:
    for each in found:
        indent = "    " if each.is_nested else ""
        print(f"{indent}{each.name}  ({played(each.save, '%Y-%m-%d %H:%M')})")
        for text in described(each.digest) if each.digest else [each.problem]:
            print(f"{indent}  {text}")


def _summary_json(summary: Summary) -> dict[str, object]:
    save = summary.save
    when = save.played and save.played.isoformat(timespec="minutes")
    known = {"name": save.name, "path": save.file, "played": when}
    if summary.session:
        return {**known, **session_json(summary.session)}
    return {**known, "error": str(summary.error)}
