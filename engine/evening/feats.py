"""Feats, which may stand as records, and the night's best moments that are picked from them."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from pkgutil import resolve_name
from typing import TypeVar

from engine import games
from engine.options import ANTE, CURRENCY, spell
from engine.pots import AnteRules
from engine.records import Event, Record, replace
from engine.rules import ONLOOKER
from engine.session.game import Game
from engine.text import folded, listed

Wanted = TypeVar("Wanted", bound=Event)

BIGGEST_POT = "Biggest pot"

MOST_MOMENTS = 6


class Feat(Record):
    title: str
    """The kind of feat, such as "Biggest steal".

    Within a game and a title, more `value` is better.
    """
    who: tuple[str, ...]
    value: int
    sentence: str
    """The feat in words, which name no currency."""
    step: int
    """The step at which it happened, as a replay in the table's view counts them."""
    in_coins: bool = False
    """Whether its value is money, and so is compared only within one currency."""
    is_dull: bool = False
    """Whether it is too usual to be told as a best moment. It may still stand as a record."""


class PublicGame:
    """A game that is over, as the whole table saw it. A feat can be made of nothing else."""

    def __init__(self, game: Game) -> None:
        positions = game.positions(ONLOOKER)
        self.names = game.names
        self.options = game.options
        self.winners = game.winners
        self.last_step = len(positions) - 1
        self._events = [
            (step, event) for step, at in enumerate(positions) for event in game.seen(at, ONLOOKER)
        ]

    def saw(self, kind: type[Wanted]) -> list[tuple[int, Wanted]]:
        """Every event of one kind, each paired with the number of its step."""
        return [(step, event) for step, event in self._events if isinstance(event, kind)]

    def feat(
        self,
        title: str,
        seats: tuple[int, ...],
        value: int,
        did: str,
        step: int,
        *,
        in_coins: bool = False,
        told_from: float = 0,
    ) -> Feat:
        """Make a feat. `did` is its sentence without the subject: "banked 1,500".

        It is worth telling if its value is at least `told_from`.
        """
        who = tuple(self.names[seat] for seat in seats)
        return Feat(title, who, value, f"{listed(who)} {did}.", step, in_coins, value < told_from)


def feats_of(game: Game) -> tuple[Feat, ...]:
    """A finished game's best feat of each title, the first of equals. A game in play has none."""
    best: dict[str, Feat] = {}
    positions = game.positions(ONLOOKER) if game.over else []
    for feat in _every_feat(game) if game.over else ():
        is_best = feat.value > (best[feat.title].value if feat.title in best else 0)
        if is_best and not any(_was_away(game, name, positions[feat.step]) for name in feat.who):
            best[feat.title] = feat
    return tuple(best.values())


def _was_away(game: Game, name: str, position: int) -> bool:
    """Whether a player's latest step, up to a position, was a stand-in's."""
    seat = game.names.index(name)
    own = (at for at in range(position, 0, -1) if game.entries[at].seat == seat)
    return game.stood_in(next(own, 0))


def house_rules(game: Game) -> str:
    """What sets a game's feats apart from others of its title: `Fistful`, or `dice 20d100`."""
    about = game.about
    ignored = {ANTE.key, *games.parts_of(about.name).records_ignore}
    usual = {option.key: option.default for option in about.options if option.key not in ignored}
    for preset in about.presets:
        if preset.name in game.title and preset.values.items() <= game.options.items():
            usual |= {key: value for key, value in preset.values.items() if key in usual}
    changed = {key: game.options[key] for key in usual if game.options[key] != usual[key]}
    if named := [preset.name for preset in about.presets if preset.values == changed]:
        return named[0]
    labels = {option.key: option.label.lower() for option in about.options}
    return ", ".join(f"{labels[key]} {spell(value)}" for key, value in changed.items())


def _every_feat(game: Game) -> Iterator[Feat]:
    witness = PublicGame(game)
    if declared := games.parts_of(game.about.name).feats:
        yield from resolve_name(declared)(witness)
    # Antes lie on the table from the first step to the last.
    if game.winners and isinstance(game.rules, AnteRules):
        pot = game.coins(0).staked
        did = f"{'took' if len(game.winners) == 1 else 'shared'} a pot of {pot:,}"
        yield witness.feat(BIGGEST_POT, game.winners, pot, did, witness.last_step, in_coins=True)


class BestMoment(Record):
    feat: Feat
    game: int
    title: str
    """The game's title."""


def moments(
    games: Iterable[Game], viewer_of: Callable[[Game], int] = lambda game: ONLOOKER
) -> tuple[BestMoment, ...]:
    """The best of each kind of feat worth telling, in order, with its step as that viewer counts.

    If there are too many, the pot comes first, and then each game's first kind before its second.
    """
    best: dict[tuple[str, str], tuple[int, Feat, Game]] = {}
    for game in games:
        currency = folded(game.options.text(CURRENCY.key))
        told = (feat for feat in feats_of(game) if not feat.is_dull)
        for rank, feat in enumerate(told, start=1):
            kind = feat.title, currency if feat.in_coins else house_rules(game)
            if kind not in best or feat.value > best[kind][1].value:
                best[kind] = (0 if feat.title == BIGGEST_POT else rank), feat, game
    chosen = sorted(best.values(), key=lambda each: each[0])[:MOST_MOMENTS]
    found = (_moment(feat, game, viewer_of(game)) for _, feat, game in chosen)
    return tuple(sorted(found, key=lambda moment: (moment.game, moment.feat.step)))


def _moment(feat: Feat, game: Game, viewer: int) -> BestMoment:
    step = bisect_right(game.positions(viewer), game.positions(ONLOOKER)[feat.step]) - 1
    return BestMoment(replace(feat, step=step), game.number, game.title)
