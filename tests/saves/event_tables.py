"""The tables of events in docs/save-format.md, from the code. Run this module to rewrite them."""

import json
from pathlib import Path

from msgspec import inspect

from engine import games
from engine.options import Value
from engine.records import Amount, Gain, Seat
from engine.session.log import SESSION_EVENTS

PAGE = Path(__file__).parents[2] / "docs" / "save-format.md"
HEADING = "## Every event\n"

_NAMED = {"seat": Seat, "amount": Amount, "gain": Gain, "value": Value}
_PLAIN = {inspect.BoolType: "bool", inspect.NoneType: "nil", inspect.StrType: "str"}


def spelled(kind):
    for name, known in _NAMED.items():
        if kind == inspect.type_info(known):
            return name
    match kind:
        case inspect.IntType(ge=low, le=high, lt=beyond):
            high = beyond - 1 if beyond else high
            return f"{low}..{'2^53' if high == 2**53 else high or ''}"
        case inspect.StrType(pattern=str(pattern)):
            return f"/{pattern}/".replace("|", r"\|")
        case inspect.BytesType(max_length=size):
            return f"bin {size}"
        case inspect.LiteralType(values=values):
            return " or ".join(map(json.dumps, values))
        case inspect.UnionType(types=types):
            return " or ".join(map(spelled, types))
        case inspect.VarTupleType(item_type=item, min_length=fewest, max_length=most):
            return f"[{spelled(item)}]" + (f"{{{fewest or 0},{most}}}" if most else "*")
        case inspect.TupleType(item_types=items):
            return f"[{', '.join(map(spelled, items))}]"
        case inspect.DictType(key_type=key, value_type=value):
            return f"{{{spelled(key)}: {spelled(value)}}}"
        case inspect.StructType(fields=fields):
            return f"[{', '.join(map(field_spelled, fields))}]"
    return _PLAIN[type(kind)]


def field_spelled(field):
    default = "" if field.required else f" = {json.dumps(field.default).replace('null', 'nil')}"
    return f"{field.name}: {spelled(field.type)}{default}"


def table(title, events):
    lines = ["", f"### {title}", "", "| Tag | Fields |", "| --- | --- |"]
    for event in map(inspect.type_info, events):
        fields = ", ".join(f"`{field_spelled(field)}`" for field in event.fields)
        lines.append(f"| `{event.tag}` | {fields or 'none'} |")
    return "\n".join(lines) + "\n"


def tables():
    by_game = (table(f"{r.about.title}: `{r.about.name}`", r.events) for r in games.every())
    return table("The session", SESSION_EVENTS) + "".join(by_game)


if __name__ == "__main__":
    prose, _ = PAGE.read_text(encoding="utf-8").split(HEADING)
    PAGE.write_text(prose + HEADING + tables(), encoding="utf-8")
