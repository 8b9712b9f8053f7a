"""Which dice a click picks. Whatever is picked always scores, under any house rules."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from engine.errors import IllegalMove
from engine.games.farked.scoring import Dice, Scoring


def toggled(scoring: Scoring, faces: Sequence[int], picked: set[int], place: int) -> set[int]:
    """The picked dice once one is toggled, with the fewest others that make it score."""
    keeps, face = scoring.keeps(tuple(sorted(faces))), faces[place]
    if place in picked:
        rest = picked - {place}
        within = (keep for keep in keeps if Counter(keep) <= _counted(faces, rest))
        return places_of(max(within, key=len, default=()), faces, rest)
    wanted = picked | {place}
    for keep in keeps:
        if _counted(faces, wanted) <= Counter(keep):
            return places_of(keep, faces, wanted)
    if faces.count(face) > 3:
        raise IllegalMove(f"A fourth or fifth {face} adds nothing: only threes score.")
    raise IllegalMove(f"A {face} scores only in three of a kind, and there are not three.")


def places_of(keep: Dice, faces: Sequence[int], preferred: Collection[int] = ()) -> set[int]:
    """Where those dice lie in the throw."""
    missing, places = Counter(keep), set()
    for place in sorted(range(len(faces)), key=lambda at: at not in preferred):
        if missing[faces[place]]:
            missing[faces[place]] -= 1
            places.add(place)
    return places


def _counted(faces: Sequence[int], places: Iterable[int]) -> Counter[int]:
    return Counter(faces[place] for place in places)
