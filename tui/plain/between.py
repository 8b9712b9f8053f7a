"""What can be typed between games."""

import re

from engine import games
from engine.errors import Refused
from engine.log import BoughtIn, Joined, Left, Recast, RosterEvent
from engine.options import read_pairs
from engine.players import PURSE, Player, read_player
from engine.records import replace
from engine.replay import Replay
from engine.roster import Roster
from engine.table import Table
from engine.text import folded, listed, quoted, whole_number
from tui.client import coaching
from tui.plain.lines import Lines
from tui.plain.replay import PlainReplay
from tui.plain.reviewing import reviewed
from tui.words import evening

QUESTION = "Type again, next and a game's name, help, or quit."
HELP = (
    "again: Play the same game again.",
    "next farked target=2500: Play another game, with any options.",
    "replay: Step through the game just played.",
    "review: Hear about its luck and its mistakes.",
    "join Di,purse=200: Seat somebody, written as for --seat.",
    "leave Di: Let somebody go, with their purse.",
    "buy Di 100: Add coins to a purse.",
    "seat Di,bot=person,age=9: Change who plays a seat, or its traits.",
)

_BEFORE_A_PAIR = re.compile(r"\s+(?=[\w-]+\s*=)")


def obey(line: str, table: Table, lines: Lines) -> None:
    word, _, rest = line.partition(" ")
    match folded(word), rest:
        case "again", "":
            table.again()
        case "next", _:
            game, *pairs = _BEFORE_A_PAIR.split(rest)
            if not game:
                raise Refused(f"Name the next game: {listed(games.NAMES, 'or')}.")
            values = read_pairs(pairs).items()
            table.start(game, {key: _unquoted(str(value)) for key, value in values})
        case "replay", "":
            PlainReplay(Replay(table.session), lines, can_branch=False).run()
        case "review", "":
            lines.say_all(coaching.review_lines(table.game, reviewed(table.game, lines)))
        case "join" | "leave" | "buy" | "seat" as verb, _ if rest:
            event = _reseating(verb, rest, table.session.roster)
            table.reseat(event)
            lines.say(evening.reseating(event), evening.purses(table.session))
        case "join" | "leave" | "buy" | "seat" as verb, _:
            raise Refused(f"{verb} needs more, as in {next(h for h in HELP if h.startswith(verb))}")
        case _:
            raise Refused(f"The game is over, so {quoted(line)} cannot be played. Try help.")


def _reseating(verb: str, text: str, roster: Roster) -> RosterEvent:
    if verb == "leave":
        return Left(roster.named(text).name)
    if verb == "buy":
        name, _, amount = text.rpartition(" ")
        coins = whole_number(amount)
        if coins is None or not name:
            raise Refused(f"buy takes a name and a whole number from 1 to {PURSE.high:,}.")
        return BoughtIn(roster.named(name).name, coins)

    def known(name: str) -> Player | None:
        at = roster.place(name)
        return None if at is None else replace(roster.players[at], purse=0)

    player = read_player(text, known)
    if verb == "join":
        return Joined(player.name, player.purse, player.bot, dict(player.traits))
    name = roster.named(player.name).name
    if player.purse:
        raise Refused(f"seat does not change a purse. To add to one: buy {name} {player.purse}")
    return Recast(name, player.bot, dict(player.traits))


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text
