"""What `undo` took back, kept in line with whatever is played in its place."""

from collections.abc import Iterator

from engine.moves import Move
from engine.records import Record
from engine.session.game import Game
from engine.session.log import Entry

_LOOK_AHEAD = 100


class _Taken(Record):
    entry: Entry
    typed: bool


class Undone:
    """The entries that were taken back, from which each new entry drops its counterpart.

    The log does not say whether an entry was redone or typed again: either replaces the old.

    A mended step can make a turn longer or shorter. A step that had no counterpart then replaces
    nothing, and what is left of a turn is dropped once the next seat plays.
    """

    def __init__(self) -> None:
        self.taken: list[_Taken] = []
        """The entries taken back. The next to be redone is last."""
        self._retracing = False
        """Whether play has gone as before, from the last thing typed onwards."""
        self._displaced: dict[int, list[_Taken]] = {}
        """By position, all that was held when something else was typed there."""

    def take(self, game: Game) -> None:
        """Keep the game's last entry, which is about to be taken back."""
        self.taken.append(_Taken(game.entries[-1], game.typed(game.position)))
        self._retracing = False
        # Taking back a slip gives back whatever the slip cost.
        held = self._displaced.pop(game.position, [])
        if sum(each.typed for each in held) > sum(each.typed for each in self.taken):
            self.taken = held

    def replace(self, game: Game) -> None:
        """Drop whatever the game's last entry stands in place of."""
        entry, typed = game.entries[-1], game.typed(game.position)
        at = self._counterpart(entry, _last_seat(game, game.position - 1))
        same = at is not None and _asks_the_same(self.taken[at].entry, entry)
        if typed and not same:
            self._displaced[game.position] = list(self.taken)
        self._retracing = same and (typed or self._retracing)
        if entry.seat is None:
            if at is not None:
                del self.taken[at]
        elif at is not None:
            # Only a person can decide against an interjection, by playing on without it.
            kept = [each for each in self.taken[at:] if each.entry.seat is None and not typed]
            self.taken[at:] = kept
        elif typed:
            while self.taken and self.taken[-1].entry.seat is None:
                self.taken.pop()

    def next_typed(self, game: Game) -> Entry | None:
        """What `redo` would repeat. Throws that a bot no longer asks for are passed over."""
        last = _last_seat(game, game.position)
        bot_is_done = last is not None and game.played_by(last) and last != game.to_play
        for _, each in self._ahead():
            if each.typed and not (bot_is_done and each.entry.seat == last):
                return each.entry
            bot_is_done = bot_is_done and each.entry.seat == last
        return None

    def move_as_before(self, game: Game, seat: int) -> Move | None:
        """The move that a bot made here, if play is being retraced.

        The dice that wait to be redone were thrown for that move, so the bot keeps to it. It
        thinks afresh only in answer to something that was typed differently.
        """
        if not self._retracing:
            return None
        at = self._counterpart(Entry((), seat), _last_seat(game, game.position))
        return None if at is None else self.taken[at].entry.move

    def _counterpart(self, entry: Entry, last: int | None) -> int | None:
        """Where the entry is that this one replaces. `last` is the seat that played before it."""
        for at, each in self._ahead():
            old = each.entry
            if _alike(old, entry):
                return at
            left_over = old.seat is None or old.seat == last != entry.seat
            if each.typed and (entry.seat is None or not left_over):
                break
        return None

    def _ahead(self) -> Iterator[tuple[int, _Taken]]:
        places = range(len(self.taken))[::-1][:_LOOK_AHEAD]
        return ((at, self.taken[at]) for at in places)


def _last_seat(game: Game, position: int) -> int | None:
    seats = (game.entries[at].seat for at in range(position, 0, -1)[:_LOOK_AHEAD])
    return next((seat for seat in seats if seat is not None), None)


def _alike(old: Entry, new: Entry) -> bool:
    """Whether both are one seat's throws, both its moves, or both interjections of one kind."""
    if old.seat is None and new.seat is None:
        return type(old.events[0]) is type(new.events[0])
    return old.seat == new.seat and (old.faces is None) == (new.faces is None)


def _asks_the_same(old: Entry, new: Entry) -> bool:
    if new.seat is None:
        return old.events[0] == new.events[0]
    return (old.move, old.faces, old.whole_turn) == (new.move, new.faces, new.whole_turn)
