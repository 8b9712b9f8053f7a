"""The colours in play: the usual ones, or those of the dice that a table owns."""

import re

from engine.errors import Refused
from engine.games.cattle_baron.cows import COLOURS, INITIALS, MOST_COLOURS, colour_named
from engine.options import Option, Options, Value
from engine.text import folded, listed, quoted


class Brands(Option):
    """Colours in order, kept as `green,black,red`. Empty for the usual ones."""

    def allowed(self) -> str:
        return f"colours in order, such as green,black,red, out of {listed(INITIALS)}"

    def parse(self, text: str) -> Value | None:
        colours: list[str] = []
        for word in re.findall(r"[^\s,;]+", "" if folded(text) == "none" else folded(text)):
            colour = colour_named(word)
            if colour is None:
                raise Refused(f"{self.key} knows {listed(INITIALS)}, but not {quoted(word)}.")
            if colour in colours:
                raise Refused(f"{self.key} names {colour} twice, and no two herds can share it.")
            colours.append(colour)
        return ",".join(colours)


BRANDS = Brands(
    "brands",
    "Brands",
    "The colours to use, to match the dice that you own. The first so many are played.",
    "",
    rare=True,
)


def colours_in_play(options: Options, seats: int) -> tuple[str, ...]:
    """The colours that a game uses.

    Raises Refused if the options contradict each other, or leave a seat without a colour.
    """
    wanted = seats if options.text("colours") == "auto" else options.number("colours")
    if wanted < seats:
        raise Refused(
            f"{seats} seats need a colour each, so colours takes {seats} to {MOST_COLOURS} "
            f"or auto, not {wanted}."
        )
    brands = tuple(options.text("brands").split(",")) if options.text("brands") else COLOURS
    if len(brands) < wanted:
        need = f"colours is {wanted}" if wanted > seats else f"{seats} seats need a colour each"
        raise Refused(f"{need}, but brands names only {listed(brands)}.")
    return brands[:wanted]
