"""Options, declared once as data. Forms, `--set`, checks and help are all built from these."""

from collections.abc import Iterable, Mapping
from string import ascii_lowercase

from engine.errors import Refused
from engine.records import Record
from engine.text import checked_name, checked_text, counted, folded, listed, quoted, whole_number

Value = bool | int | str

_UNITS = {"day": 86_400, "hour": 3600, "minute": 60, "second": 1}


class _Placed(Record, kw_only=True):
    """An option's keyword-only fields. They need a class, since `kw_only` covers a whole one."""

    rare: bool = False
    """Whether a form folds the option away until it is asked for."""


class Option(_Placed):
    """One setting of a game or a seat. A subclass says which values it takes."""

    key: str
    label: str
    help: str
    default: Value

    def allowed(self) -> str:
        """What may be typed, to follow the word "takes"."""
        raise NotImplementedError

    def parse(self, text: str) -> Value | None:
        """The value that was typed, or None if the option has no such value."""
        raise NotImplementedError

    def few_values(self) -> tuple[Value, ...]:
        """Every value, if there are few enough to pick from rather than type."""
        return ()

    def read(self, typed: Value) -> Value:
        """Check a value, typed or stored, and give it in its standard form."""
        if type(typed) is type(self.default) and typed == self.default:
            return typed
        text = spell(typed)
        value = self.parse(text)
        if value is None:
            raise Refused(f"{self.key} takes {self.allowed()}, not {quoted(text)}.")
        return value


class Number(Option):
    """A whole number in a range, or one of a few `words` such as "auto"."""

    low: int
    high: int
    words: tuple[str, ...] = ()

    def allowed(self) -> str:
        return listed([f"a whole number from {self.low:,} to {self.high:,}", *self.words], "or")

    def parse(self, text: str) -> Value | None:
        if folded(text) in self.words:
            return folded(text)
        number = whole_number(text)
        return number if number is not None and self.low <= number <= self.high else None


class Seconds(Number):
    """A length of time, kept in seconds. It may be typed with a unit: `90`, `2m`, `7 days`."""

    def allowed(self) -> str:
        return f"seconds, or a time such as 2m, 12h or 1d, up to {time_span(self.high)}"

    def parse(self, text: str) -> Value | None:
        typed = folded(text)
        number = typed.rstrip(ascii_lowercase)
        unit, count = typed[len(number) :] or "s", whole_number(number)
        sizes = {
            word: size
            for name, size in _UNITS.items()
            for word in (name[0], name[:3], name, f"{name}s")
        }
        size = sizes.get(unit)
        return super().parse(text if size is None or count is None else str(count * size))


def time_span(seconds: int) -> str:
    """Spell a length of time by its two largest units: `1 minute 30 seconds`."""
    parts: list[str] = []
    for name, size in _UNITS.items():
        count, seconds = divmod(seconds, size)
        parts += [counted(count, name) if count else ""] if count or parts else []
    return " ".join(parts[:2]).strip() or "0 seconds"


class Switch(Option):
    def allowed(self) -> str:
        return "on or off"

    def few_values(self) -> tuple[Value, ...]:
        return (False, True)

    def parse(self, text: str) -> Value | None:
        word = folded(text)
        if word in ("on", "yes", "true"):
            return True
        return False if word in ("off", "no", "false") else None


class ChoiceOption(Option):
    choices: tuple[str, ...]

    def allowed(self) -> str:
        return listed(self.choices, "or")

    def few_values(self) -> tuple[Value, ...]:
        return self.choices

    def parse(self, text: str) -> Value | None:
        return folded(text) if folded(text) in self.choices else None


class FreeText(Option):
    longest: int

    def allowed(self) -> str:
        return f"any text of up to {self.longest} characters"

    def parse(self, text: str) -> Value | None:
        return checked_text(text, self.key, self.longest)


class NameOption(FreeText):
    """Free text that cannot be left blank."""

    def allowed(self) -> str:
        return f"any text of 1 to {self.longest} characters"

    def parse(self, text: str) -> Value | None:
        return checked_name(text, self.key, self.longest)


class Preset(Record):
    """A named bundle of values: a variant of a game, or a ready-made character."""

    name: str
    help: str
    values: Mapping[str, Value]


class Options(dict[str, Value]):
    """A checked value for every option of a game, or for every trait of a seat."""

    def number(self, key: str) -> int:
        return int(self[key])

    def on(self, key: str) -> bool:
        return bool(self[key])

    def text(self, key: str) -> str:
        return str(self[key])


def spell(value: Value) -> str:
    """A value as it is typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)


def standard_key(text: str) -> str:
    return folded(text).replace("-", "_").replace("color", "colour")


def read_pairs(pairs: Iterable[str]) -> dict[str, Value]:
    """Split `KEY=VALUE` texts, leaving the values unchecked."""
    values: dict[str, Value] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Refused(f"{quoted(pair)} is not of the form KEY=VALUE.")
        values[standard_key(key)] = value
    return values


def resolve(declared: Iterable[Option], given: Mapping[str, Value], owner: str) -> Options:
    """Check the `given` values and fill in the defaults. `owner` is named in a refusal."""
    known = {option.key: option for option in declared}
    values = Options({key: option.default for key, option in known.items()})
    for key, value in given.items():
        if key not in known:
            raise Refused(f"{owner} has no option {quoted(key)}. It has {listed(known)}.")
        values[key] = known[key].read(value)
    return values


MOST_COINS = 1_000_000_000

ANTE = Number("ante", "Ante", "What each seat pays in; 0 plays for fun.", 10, 0, MOST_COINS)
FORFEIT = FreeText("forfeit", "Forfeit", "What the losers owe, such as the washing-up.", "", 60)
HINTS = Switch("hints", "Hints", "Whether players may ask the coach for a hint.", True, rare=True)
ODDS = Switch(
    "odds", "Live odds", "Whether the chances of winning are shown in play.", True, rare=True
)
GM = Switch(
    "gm",
    "Game master",
    "Runs the table, sees everything and holds no purse.",
    False,
)
CLOCK = Seconds(
    "clock",
    "Turn clock",
    "Time for a move, such as 60, 5m or 1d, before a stand-in plays; 0 for none.",
    0,
    0,
    7 * _UNITS["day"],
    rare=True,
)
WAIT = Switch(
    "wait", "Wait for guests", "Whether a game is dealt only once they are here.", False, rare=True
)
CURRENCY = NameOption(
    "currency", "Currency", "What the table calls its money.", "coins", 16, rare=True
)
CARRIED_OVER = (HINTS, ODDS, GM, CLOCK, WAIT, CURRENCY)
"""The table's own options, which last from game to game."""
TABLE_OPTIONS = (FORFEIT, *CARRIED_OVER)
"""The options that every game has as well as its own."""
