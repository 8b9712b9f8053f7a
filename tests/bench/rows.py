"""A line of the results, and the way in which two things are measured side by side."""

from statistics import median, quantiles
from typing import Literal, NamedTuple


class Row(NamedTuple):
    """`ours / theirs` is held to `limit`, if any: from above, or with `at_least` from below."""

    measure: str
    ours: float
    beside: str
    theirs: float
    unit: Literal["ms", "MB", "%", "/s", "B"]
    limit: float | None
    at_least: bool = False

    @property
    def ratio(self):
        return self.ours / self.theirs

    @property
    def holds(self):
        if self.limit is None:
            return True
        return self.ratio >= self.limit if self.at_least else self.ratio <= self.limit


class Skipped(NamedTuple):
    measure: str
    why: str


def in_turn(rounds, *sides):
    """Each side's samples. They take turns, so that a busy moment falls on all of them alike."""
    samples = [[] for _ in sides]
    for number in range(rounds):
        for place in range(len(sides)):
            side = (number + place) % len(sides)
            samples[side].append(sides[side]())
    return samples


def medians(samples):
    """The median of each part of samples that have several."""
    return [median(part) for part in zip(*samples, strict=True)]


def p95(samples):
    return quantiles(samples, n=20, method="inclusive")[-1]
