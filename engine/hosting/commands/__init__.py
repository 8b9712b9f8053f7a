"""Every command of a table. A new one is a class in this folder, and an entry in `TYPED`."""

from engine.errors import Refused
from engine.hosting.commands.base import (
    Command,
    Giver,
    Offer,
    Shorthand,
    Typed,
    allows,
    check_command,
)
from engine.hosting.commands.clock import Pause, Unpause
from engine.hosting.commands.club import BookCommand, CloseEvening, RecordPayment, Reopen
from engine.hosting.commands.guests import Eject, Invite, Recode, Reveal, Say, Uninvite
from engine.hosting.commands.knocks import Admit, Decline, Knock
from engine.hosting.commands.play import (
    Abandon,
    PlayAgain,
    PlayMove,
    Redo,
    ScoreTurn,
    StartGame,
    StartKnockout,
    TakeAdvice,
    ThrowDice,
    TypeFaces,
    Undo,
)
from engine.hosting.commands.purses import BuyIn, CashOut, Give, Wager
from engine.hosting.commands.road import BuyWare, EnterHouse, Retire, StakeThrow
from engine.hosting.commands.rulings import (
    HandBack,
    MakeRuling,
    Note,
    RollForStory,
    TakeOver,
    Whisper,
    WhisperToGameMaster,
)
from engine.hosting.commands.seats import (
    ChangeSeat,
    ChooseDice,
    ComeBack,
    Join,
    Leave,
    Reorder,
    StepAway,
)
from engine.hosting.updates import Update
from engine.text import folded

__all__ = [
    "FREE_TEXT",
    "TYPED",
    "Abandon",
    "Admit",
    "BookCommand",
    "BuyIn",
    "BuyWare",
    "CashOut",
    "ChangeSeat",
    "ChooseDice",
    "CloseEvening",
    "ComeBack",
    "Command",
    "Decline",
    "Eject",
    "EnterHouse",
    "Give",
    "Giver",
    "HandBack",
    "Invite",
    "Join",
    "Knock",
    "Leave",
    "MakeRuling",
    "Note",
    "Offer",
    "Pause",
    "PlayAgain",
    "PlayMove",
    "Recode",
    "RecordPayment",
    "Redo",
    "Reopen",
    "Reorder",
    "Retire",
    "Reveal",
    "RollForStory",
    "Say",
    "ScoreTurn",
    "Shorthand",
    "StakeThrow",
    "StartGame",
    "StartKnockout",
    "StepAway",
    "TakeAdvice",
    "TakeOver",
    "ThrowDice",
    "TypeFaces",
    "Typed",
    "Undo",
    "Uninvite",
    "Unpause",
    "Wager",
    "Whisper",
    "WhisperToGameMaster",
    "allows",
    "check_command",
    "command_help",
    "is_command",
    "offers_of",
    "read_command",
]  # fmt: skip

TYPED: tuple[type[Command], ...] = (
    ScoreTurn,
    *(EnterHouse, StakeThrow, BuyWare, Retire),
    *(PlayAgain, StartGame, StartKnockout, Join, Leave, ChangeSeat, Reorder, ChooseDice),
    *(CashOut, Give, Wager, BuyIn, StepAway, ComeBack, Abandon, Undo, Redo),
    *(Say, Reveal, Invite, Recode, Eject, Uninvite),
    *(Knock, Admit, Decline),
    *(CloseEvening, Reopen, RecordPayment),
    *(Note, Whisper, WhisperToGameMaster, RollForStory, TakeOver, HandBack, MakeRuling),
    *(Pause, Unpause),
)
"""In the order of the help."""
FREE_TEXT = frozenset(kind.word for kind in TYPED if kind.free_text)


def offers_of(kind: type[Command], update: Update) -> list[Offer]:
    """List the ways in which the viewer may give a command now."""
    return [offer for offer in kind.offers(update) if allows(update, offer.command)]


def command_help(update: Update) -> list[str]:
    """Explain each word that the viewer may type now, with an example that would be accepted."""
    offers = [offer for kind in TYPED for offer in offers_of(kind, update)]
    lines: dict[str, str] = {}
    for offer in offers:
        lines.setdefault(offer.line.partition(" ")[0], offer.explained)
    return list(lines.values())


def is_command(line: str, update: Update) -> bool:
    first, _, rest = line.strip().partition(" ")
    return _meant_by(folded(first), rest, update) is not None


def read_command(line: str, update: Update, shorthand: Shorthand | None = None) -> Command | None:
    """Parse a line; None if it is no command, though it may be a move."""
    first, _, rest = " ".join(line.split()).partition(" ")
    word = folded(first)
    if (kind := _meant_by(word, rest, update)) is None:
        return None
    if kind.needs_text and not rest:
        example = next(iter(offers_of(kind, update) or kind.offers(update)), None)
        raise Refused(f"{word} needs more" + (f", as in: {example.line}" if example else "."))
    return kind.read(Typed(rest, update, word, shorthand or Shorthand()))


def _meant_by(word: str, rest: str, update: Update) -> type[Command] | None:
    """Find the command for a word. A game's own move wins over one that is not on offer."""
    game = update.evening.game
    kind = next((each for each in TYPED if word in each.words(update)), None)
    is_a_move = not game.outcome and any(word in (v.word, *v.also) for v in game.about.verbs)
    if kind and is_a_move and not (kind.outranks_a_move(rest) and offers_of(kind, update)):
        return None
    return kind
