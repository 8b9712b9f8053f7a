"""Characters, their dice codes, and the exact chances of a roll with a wild die."""

from functools import cache, lru_cache

from engine.dice import MOST_SKILL_DICE, Code, read_code
from engine.options import Option, Options, Value
from engine.records import Record
from engine.text import folded

NO_SKILL = "none"

# No roll gets this far but once in 6**20, which is less than a float can show.
_HIGHEST_TOTAL = 200


class DiceCode(Option):
    """An option that holds a skill's dice code. One whose default is "none" may be lacking."""

    def allowed(self) -> str:
        lacking = f", or {NO_SKILL}" if self.default == NO_SKILL else ""
        return f"a dice code from 1D to {MOST_SKILL_DICE}D+2, such as 4D, 4D+1 or 4D+2{lacking}"

    def parse(self, text: str) -> Value | None:
        if self.default == NO_SKILL and folded(text) in (NO_SKILL, "off"):
            return NO_SKILL
        code = read_code(text)
        return str(code) if code else None


class Character(Record):
    gambling: Code
    perception: Code
    sense: Code | None
    skifter: bool
    """Whether it came to the table with one."""
    prepared: bool

    @classmethod
    def of(cls, traits: Options) -> "Character":
        gambling = read_code(traits.text("gambling"))
        perception = read_code(traits.text("perception"))
        sense = read_code(traits.text("sense"))
        assert gambling
        assert perception
        return cls(gambling, perception, sense, traits.on("skifter"), traits.on("prepared"))


def meets(code: Code, difficulty: int) -> float:
    """The chance that a roll succeeds."""
    return _with_wild(code.dice - 1, difficulty - code.pips)


def meets_with(code: Code, difficulty: int, wild: int) -> float:
    """The chance that the wild die first shows this face, and the roll succeeds too."""
    rest = _with_wild if wild == 6 else _plain
    return rest(code.dice - 1, difficulty - code.pips - wild) / 6


def wild_makes(short: int) -> float:
    """The chance that the wild die alone, about to be thrown again, adds this much."""
    return _with_wild(0, short)


@lru_cache(maxsize=256)
def matches(code: Code, other: Code, margin: int = 0) -> float:
    """The chance that a roll is at least as high as the other, plus a margin."""
    return sum(
        (meets(other, total) - meets(other, total + 1)) * meets(code, total + margin)
        for total in range(_HIGHEST_TOTAL)
    )


@cache
def _plain(dice: int, needed: int) -> float:
    if needed <= dice:
        return 1.0
    return sum(_plain(dice - 1, needed - face) for face in range(1, 7)) / 6 if dice else 0.0


@cache
def _with_wild(others: int, needed: int) -> float:
    if needed <= others + 1:
        return 1.0
    settled = sum(_plain(others, needed - face) for face in range(1, 6))
    return (settled + _with_wild(others, needed - 6)) / 6
