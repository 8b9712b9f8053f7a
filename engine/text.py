"""Reading what people type, and quoting it back safely."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from engine.errors import Refused

_GROUPED = r"[0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5}"
# A comma before three digits could be either mark, so 1,500k is not guessed at.
_SHORTENED = r"(?=[.,]?[0-9])([0-9]{0,12})(?:\.([0-9]{1,9})|,([0-9]{1,2}))? ?([km])"
_MULTIPLES = {"k": 1_000, "m": 1_000_000}
_OTHER_MARKS = {"\u066b": ".", "\u066c": ",", "\u060c": ",", "\u3001": ","}
"""Arabic's decimal point, thousands mark and comma, and the comma of Chinese and Japanese."""
_OFF_THE_LINE = ("<super>", "<sub>", "<fraction>")
_UNSAFE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})
# Persian, the Indic scripts and emoji cannot be spelled without the two joiners.
_JOINERS = "\u200c\u200d"
_INVISIBLE = (
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff]"
)
"""Unicode's Default_Ignorable_Code_Point, which `unicodedata` does not give."""
_BLANK = "[\u2800\u303f\ufffc\U00013441\U00013442\U00016fe4\U0001d159]"
"""The glyphs that are drawn as a space without being one, such as Braille's empty cell."""
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def is_control(character: str) -> bool:
    """Whether a terminal might obey the character instead of showing it."""
    return unicodedata.category(character) in _UNSAFE_CATEGORIES and character not in _JOINERS


def escape_controls(text: str) -> str:
    """The text with its control characters spelled out."""
    return "".join(ascii(each)[1:-1] if is_control(each) else each for each in text)


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it spares the rest."""
    return text[:1].upper() + text[1:]


def quoted(text: str, longest: int = 40) -> str:
    """Typed text as an error message may repeat it."""
    return f'"{escape_controls(text[:longest])}{"..." if len(text) > longest else ""}"'


@lru_cache(maxsize=256)
def folded(text: str) -> str:
    """The text without the differences that nobody means or sees."""
    if not text.isascii():
        text = re.sub(_BLANK, " ", re.sub(_INVISIBLE, "", text))
    return caseless(text)


@lru_cache(maxsize=256)
def caseless(text: str) -> str:
    """The text without differences of case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def checked_text(text: str, what: str, longest: int) -> str:
    """Free text, trimmed, or a refusal that calls it `what`."""
    text = text.strip(" ")
    if len(text) > longest:
        raise Refused(f"{what} has at most {longest} characters; {quoted(text)} has {len(text)}.")
    if any(map(is_control, text)):
        raise Refused(f"{what} cannot hold control characters, as {quoted(text)} does.")
    return text


@lru_cache(maxsize=256)
def checked_name(text: str, what: str = "A name", longest: int = 16) -> str:
    """Like `checked_text`, but refusing text that has nothing to see in it."""
    name = checked_text(text, what, longest)
    if not any(unicodedata.category(each)[0] not in "ZM" and each not in _JOINERS for each in name):
        raise Refused(f"{what} has 1 to {longest} characters, and this one is blank.")
    return name


def visible_name(text: str, what: str = "A name", longest: int = 16) -> str:
    """Like `checked_name`, but also refusing blank glyphs, which a stored name may be made of."""
    name = checked_name(text, what, longest)
    if all(unicodedata.category(each)[0] in "ZM" for each in folded(name)):
        raise Refused(f"{what} needs a character that can be seen, and this one is blank.")
    return name


def folded_digits(text: str) -> str:
    """Like `folded`, for text with numbers: any script's digits are 0 to 9, and ² is not 2."""
    return folded(text) if text.isascii() else " ".join("".join(map(_figure, text)).split())


def _figure(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if character.isspace() or unicodedata.decomposition(character).startswith(_OFF_THE_LINE):
        return character
    return _OTHER_MARKS.get(character) or folded(character)


def whole_number(text: str) -> int | None:
    """The value of `1000`, `1,000`, `1.5k` or `2m`; None for anything else."""
    text = folded_digits(text)
    if re.fullmatch(_GROUPED, text):
        return int(text.replace(",", ""))
    if not (short := re.fullmatch(_SHORTENED, text)):
        return None
    decimals = short[2] or short[3] or ""
    number, fraction = divmod(int(short[1] + decimals) * _MULTIPLES[short[4]], 10 ** len(decimals))
    return None if fraction else int(number)


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """Join items as prose: `a`, `a and b`, `a, b and c`."""
    words = [str(item) for item in items]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}"


def spaced(faces: Iterable[object]) -> str:
    """Dice as they are typed: `6 2 4`."""
    return " ".join(map(str, faces))


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: `1 coin`, `1,200 coins`."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


def percent(chance: float) -> str:
    """A chance as a percentage, never rounded to a certainty that it is not."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{abs(chance):.0%}"


def faces_in_words(faces: Sequence[int]) -> str:
    """Name dice so that no face is taken for a key or a count: `a 1 and two 5s`."""
    counts = Counter(faces).items()
    return listed(f"{NUMBER_WORDS[n]} {face}s" if n > 1 else f"a {face}" for face, n in counts)
