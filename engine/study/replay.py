"""Stepping through a game that has been played."""

from bisect import bisect_right
from typing import TYPE_CHECKING, Any

from engine.errors import Refused
from engine.hosting.roles import KEYBOARD, Role
from engine.hosting.scenes import Scene, scene_at
from engine.hosting.story import Happening, story_of
from engine.hosting.summaries import GameSummary, summary_of
from engine.rules import ONLOOKER, AnyRules
from engine.session.log import Entry, Guest
from engine.session.session import Session
from engine.study.viewpoints import ALL, TABLE, Viewpoint, lone_person, viewpoint_named

if TYPE_CHECKING:
    from engine.study.grades import ReportCard
    from engine.study.puzzles import OwnMistakes
    from engine.study.review import Review, ReviewJob


class Replay:
    """A place in one game, as one viewer saw it. Steps are numbered as that viewer counts them.

    It hands out only what the role may know, so a client can be given it.
    """

    def __init__(self, session: Session, number: int | None = None, role: Role = KEYBOARD) -> None:
        self._session, self._role = session, role
        game = self._played = session.numbered(number).frozen()
        self.summary = summary_of(game)
        held_all_along = (s for s in role.seats_in(game) if game.names[s] not in game.handovers)
        at_home = (s for s in game.people if Guest("seat", game.names[s]) not in session.guests)
        self._own = tuple(at_home if role == KEYBOARD else held_all_along)
        self.viewpoints = self._on_offer()
        """The views on offer. It opens on the first, which tells nobody in the room a secret."""
        self.step = 0
        self._look_as(self.viewpoints[0])

    @property
    def viewer(self) -> int:
        return self.viewpoint.viewer

    @property
    def last(self) -> int:
        return len(self._positions) - 1

    @property
    def rules(self) -> AnyRules:
        """The rules as the viewer knows them."""
        return self._game.rules.seen_by(self.viewer)

    @property
    def people(self) -> tuple[int, ...]:
        return self._played.people

    @property
    def has_every_throw(self) -> bool:
        """Whether no turn was typed as its score alone."""
        return not any(entry.whole_turn for entry in self._played.entries)

    @property
    def own_seats(self) -> tuple[int, ...]:
        """The seat whose view this is, or else those of whoever is looking."""
        return (self.viewer,) if self.viewer >= 0 else self._own

    @property
    def followed_seat(self) -> int:
        """The seat whose fortunes are of most interest to the viewer."""
        return next(iter(self.own_seats), 0)

    @property
    def can_play_on(self) -> bool:
        return self._role.keyboard and ALL in self.viewpoints

    @property
    def game_count(self) -> int:
        return len(self._session.games)

    def scene(self) -> Scene[Any]:
        return scene_at(self._game, self._positions[self.step], self.viewer)

    def happenings(self, step: int) -> list[Happening]:
        """What happened in a step, and then any asides before the next."""
        return self._story[self._starts[step] : self._starts[step + 1]]

    def games(self) -> list[GameSummary]:
        return [summary_of(game) for game in self._session.games]

    def of_game(self, number: int) -> "Replay":
        return Replay(self._session, number, self._role)

    @property
    def has_secrets(self) -> bool:
        """Whether its views differ. A game master may whisper in any game."""
        return self._played.about.secrets or self._played.has_game_master

    def view_named(self, word: str) -> Viewpoint:
        """The view that was typed, whether or not it is on offer."""
        own = next((each.viewer for each in self.viewpoints if each.revealed), ONLOOKER)
        return viewpoint_named(word, self.summary.names, own)

    def view_as(self, viewer: int, revealed: bool = False) -> None:
        viewpoint = Viewpoint(viewer, revealed)
        if viewpoint not in self.viewpoints:
            raise Refused(self._why_not(viewpoint))
        position = self._positions[self.step]
        self._look_as(viewpoint)
        self.step = bisect_right(self._positions, position) - 1

    def seek(self, step: int) -> None:
        self.step = max(0, min(self.last, step))

    def lead_up_to(self, step: int) -> None:
        """Go to just before a step of the table's view, so that the next key shows it happen."""
        if self.has_secrets:
            self.view_as(ONLOOKER)
        self.seek(step - 1)

    def chapter(self, step: int | None = None) -> int:
        position = self._positions[self.step if step is None else step]
        return self._game.rules.chapter(self._game.states[position])

    def next_chapter(self) -> None:
        here = self.chapter()
        later = (step for step in range(self.step, self.last) if self.chapter(step) != here)
        self.step = next(later, self.last)

    def previous_chapter(self) -> None:
        """Go to the start of this turn or hand; from there, to the start of the one before."""
        self.seek(self.step - 1)
        here = self.chapter()
        while self.step and self.chapter(self.step - 1) == here:
            self.step -= 1

    def reviewing(self) -> "ReviewJob":
        """The work of a review in this view. Raises Refused for a game that has none."""
        from engine.study.review import ReviewJob

        return ReviewJob(self._game, self.viewer)

    def report_cards(self, review: "Review") -> tuple["ReportCard", ...]:
        from engine.study.grades import report_cards

        return report_cards(self._game, review)

    def own_mistakes(self) -> "OwnMistakes":
        """The mistakes of the role's own seats, whatever the view.

        Raises Refused with no review.
        """
        from engine.study.puzzles import OwnMistakes

        return OwnMistakes(self._played, self._own)

    def log_so_far(self) -> list[Entry]:
        """The session's log up to this step, for a new session to go on from."""
        if not self._role.keyboard:
            raise Refused("Only the host can play on from a replay.")
        if not self.can_play_on:
            raise Refused("Playing on from here would give away secrets. Finish the game first.")
        places = self._session.places()[self._game.number - 1]
        return self._session.log[: places[self._positions[self.step]] + 1]

    def _on_offer(self) -> tuple[Viewpoint, ...]:
        game, role, own = self._played, self._role, self._own
        if not self.has_secrets:
            return (ALL,)
        if role.game_master and game.has_game_master:
            return (ALL, TABLE, *map(Viewpoint, game.rules.seats))
        if role.keyboard and not game.over:
            return (TABLE,)
        is_alone = role.keyboard and [game.names[s] for s in own] == [lone_person(self._session)]
        # A save that is opened away from its table does not say who is looking.
        has_one_seat = is_alone or (len(own) == 1 and role != KEYBOARD)
        offered = [
            Viewpoint(each) for each in ((*own, ONLOOKER) if has_one_seat else (ONLOOKER, *own))
        ]
        if game.about.secrets:
            revealed = Viewpoint(offered[0].viewer, revealed=True)
            if is_alone or game.number in self._session.revealed:
                offered.insert(0, revealed)
            elif role.keyboard:
                offered.insert(1, revealed)
        if role.keyboard:
            offered += [*(Viewpoint(seat) for seat in game.rules.seats if seat not in own), ALL]
        return tuple(offered)

    def _why_not(self, viewpoint: Viewpoint) -> str:
        if not self.has_secrets:
            return "This game has no secrets, so there is only one view."
        if viewpoint.revealed and not self._played.about.secrets:
            return "This game has no hidden dice to reveal."
        if ALL in self.viewpoints:
            return "The game master sees the dice in the view of all."
        if self._role.keyboard:
            return "The other views open when the game is over."
        if viewpoint.revealed:
            return "The dice stay hidden until the table's owner reveals the game."
        return "That view is not yours. A reveal shows the dice, and no other secret."

    def _look_as(self, viewpoint: Viewpoint) -> None:
        self.viewpoint = viewpoint
        self._game = self._played.revealed() if viewpoint.revealed else self._played
        self._positions = self._game.positions(self.viewer)
        # A lone seat that sits the game out has no view of its own to hold its whispers.
        seats, game = self._role.seats, self._played
        sitting_out = seats - {*game.names, *game.handovers} if len(seats) == 1 else ()
        self._story = story_of(self._game, self.viewer, sitting_out)
        steps = (at for at, happening in enumerate(self._story) if not happening.is_aside)
        self._starts = [*steps, len(self._story)]
