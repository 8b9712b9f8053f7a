"""What a table can be set up to play: a game, a game's named preset, or a knockout.

Each is described by an `About`, so that one form serves them all.
"""

from collections.abc import Mapping
from functools import lru_cache

from engine import games
from engine.options import ANTE, MOST_COINS, Number, Option, Preset, Value
from engine.records import replace
from engine.rules import About
from engine.session.knockout import TAVERN_NIGHT

KNOCKOUT = "knockout"
AUTO, SHORT, NO_GAME = "auto", "short", "none"
FIRST_ANTE = Number(
    ANTE.key,
    "First ante",
    "Doubles with each pass. With auto or short, it suits the purses.",
    AUTO,
    1,
    MOST_COINS,
    (AUTO, SHORT),
)
_MOST_SLOTS = 8


class KnockoutGameOption(Option):
    """One place in a knockout's list. Its value is a game's title."""

    def allowed(self) -> str:
        return "a game"

    def few_values(self) -> tuple[Value, ...]:
        return (NO_GAME, *_by_title())

    def parse(self, text: str) -> Value | None:
        return text if text in self.few_values() else None


def entries() -> list[str]:
    """List the games, those with choices first, and then the knockout."""

    def place(entry: str) -> tuple[bool, int]:
        about = _game(entry)
        return about.is_pure_luck, games.NAMES.index(about.name)

    return [*sorted([*games.NAMES, *games.NAMED_PRESETS], key=place), KNOCKOUT]


def implied(entry: str) -> Mapping[str, Value]:
    return {} if entry == KNOCKOUT else games.implied(entry)


def about_of(entry: str, chosen: Mapping[str, Value]) -> About:
    """Describe a menu entry. For a knockout, that depends on the games `chosen` for it."""
    return _knockout(knockout_games(chosen)) if entry == KNOCKOUT else _game(entry)


def knockout_games(chosen: Mapping[str, Value]) -> tuple[str, ...]:
    titles = (str(chosen.get(slot.key, slot.default)) for slot in _slots())
    return tuple(_by_title()[title] for title in titles if title in _by_title())


def spare_game_options(chosen: Mapping[str, Value]) -> list[KnockoutGameOption]:
    """The knockout's empty places that a form hides: all at the end but the first."""
    slots = _slots()
    used = (at for at, slot in enumerate(slots, 1) if chosen.get(slot.key, slot.default) != NO_GAME)
    return slots[max(used, default=0) + 1 :]


@lru_cache(maxsize=32)
def _game(entry: str) -> About:
    about = games.find(entry).about
    if entry not in games.NAMED_PRESETS:
        return about
    _, title = games.NAMED_PRESETS[entry]
    preset = next(preset for preset in about.presets if preset.name == title)
    return replace(about, title=title, summary=preset.help)


@lru_cache(maxsize=32)
def _knockout(names: tuple[str, ...]) -> About:
    abouts = [_game(name) for name in names or TAVERN_NIGHT]
    options = {
        option.key: replace(
            option, default=implied(name).get(option.key, option.default), rare=True
        )
        for name in names
        for option in _game(name).options
        if option.key != ANTE.key
    }
    return About(
        name=KNOCKOUT,
        title="Knockout",
        summary="Games in turn, at rising antes, until one seat is left.",
        fewest=min(about.fewest for about in abouts),
        most=min(about.most for about in abouts),
        options=(*_slots(), FIRST_ANTE, *options.values()),
        presets=(
            Preset(
                "Tavern night",
                "The four quick games, at an ante that suits the purses.",
                {each.key: each.default for each in (*_slots(), FIRST_ANTE)},
            ),
            Preset(
                "Short night",
                "A Tavern night from four times the ante, in about half the time.",
                {each.key: each.default for each in _slots()} | {FIRST_ANTE.key: SHORT},
            ),
        ),
        traits=tuple(dict.fromkeys(trait for about in abouts for trait in about.traits)),
        secret_traits=tuple(key for about in abouts for key in about.secret_traits),
        verbs=tuple(verb for about in abouts for verb in about.verbs),
    )


@lru_cache(maxsize=1)
def _slots() -> list[KnockoutGameOption]:
    titles = dict(enumerate((_game(name).title for name in TAVERN_NIGHT), 1))
    help = "The games are played in this order, again and again."
    return [
        KnockoutGameOption(f"game_{at}", f"Game {at}", help, titles.get(at, NO_GAME))
        for at in range(1, _MOST_SLOTS + 1)
    ]


@lru_cache(maxsize=1)
def _by_title() -> dict[str, str]:
    return {_game(name).title: name for name in games.PLAYABLE}
