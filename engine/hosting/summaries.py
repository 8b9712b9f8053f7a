"""A game and an evening in brief, as the whole table knows them."""

from collections.abc import Mapping
from typing import Any

from engine import games
from engine.evening.gains import Debt, debts
from engine.evening.standings import Standing, standings, takings
from engine.options import GM, MOST_COINS, Options, Value
from engine.records import Record, replace
from engine.rules import ONLOOKER, About, AnyRules
from engine.session.game import Game
from engine.session.knockout import ScheduledGame
from engine.session.players import Player
from engine.session.roster import Roster
from engine.session.run import Run
from engine.session.session import Session


class GameOutcome(Record):
    view: Any
    """The table's view at the end."""
    winners: tuple[int, ...]
    """Empty for an abandoned game."""
    gains: tuple[int, ...]
    house: int
    debts: tuple[Debt, ...]

    @property
    def abandoned(self) -> bool:
        return not self.winners


class GameSummary(Record):
    number: int
    rules: AnyRules
    """The rules as the whole table knows them."""
    sitting_out: tuple[str, ...]
    price: int
    """The coins that a seat needed to be dealt in."""
    wagers: tuple[str, ...]
    chapter: int
    outcome: GameOutcome | None
    in_knockout: bool = False

    @property
    def about(self) -> About:
        return self.rules.about

    @property
    def title(self) -> str:
        return games.title_of(self.about.name, self.options)

    @property
    def names(self) -> tuple[str, ...]:
        return self.rules.names

    @property
    def options(self) -> Options:
        return self.rules.options

    @property
    def has_game_master(self) -> bool:
        return self.options.on(GM.key)


class KnockoutStanding(Record):
    coming: ScheduledGame | None
    """The next game. During one, it is the next if nobody drops out."""
    out: tuple[str, ...]
    winners: tuple[str, ...]
    """Empty until it is decided."""
    places: Mapping[str, int] = {}
    """Everyone's, best first, once it is decided."""


class Evening(Record):
    game: GameSummary
    """The latest game."""
    last_winners: tuple[str, ...]
    """The winners of the game before the latest."""
    players: tuple[Player, ...]
    """Everyone who has sat here, with the purses of now, and without their secret traits."""
    next_order: tuple[str, ...]
    """Those who are seated, as the next game would deal them in."""
    standings: tuple[Standing, ...]
    staked: int
    house: int
    """What it has taken in the latest game's currency; on the road, in that game alone."""
    manual_dice: bool
    manual_dice_next: bool
    """Whether the dice are real: in the latest game, and from the next on."""
    seed_is_chosen: bool
    is_branch: bool
    knockout: KnockoutStanding | None
    options: Mapping[str, Options]
    """The options last used for each game. Empty while a game is in play."""
    revealed: frozenset[int]
    """The games whose dice the owner has opened to all, by number."""
    run: Run | None = None

    @property
    def seated(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player.seated)


def outcome_of(game: Game) -> GameOutcome | None:
    if not game.over:
        return None
    view = game.rules.view(game.state, ONLOOKER)
    return GameOutcome(view, game.winners, game.gains, game.coins().house, debts(game))


def summary_of(game: Game) -> GameSummary:
    rules = game.rules.seen_by(ONLOOKER)
    chapter = rules.chapter(game.state)
    return GameSummary(
        game.number,
        rules,
        game.sitting_out,
        game.price,
        game.wagers,
        chapter,
        outcome_of(game),
        game.in_knockout,
    )


def evening_of(session: Session) -> Evening:
    purses, in_play = session.purses(), session.in_play
    players = tuple(
        replace(p, purse=purses[p.name], traits=public_traits(p.traits), taken_over=False)
        for p in session.roster.players
    )
    return Evening(
        summary_of(session.game),
        tuple(game.names[seat] for game in session.games[-2:-1] for seat in game.winners),
        players,
        tuple(p.name for p in session.roster.in_order_after(session.game.started.first)),
        tuple(standings(session)),
        session.game.coins().staked,
        session.game.coins().house if session.run else takings(session),
        session.game.manual_dice,
        session.manual_dice,
        session.seed_is_chosen,
        session.is_branch,
        _knockout_standing(session),
        {} if in_play else {game.about.name: game.options_again for game in session.games},
        frozenset(session.revealed),
        session.run,
    )


def _knockout_standing(session: Session) -> KnockoutStanding | None:
    knockout, roster = session.knockout, session.roster
    if knockout is None:
        return None
    if session.in_play:
        # Whoever is playing may yet win enough to go on.
        playing = (
            replace(p, purse=MOST_COINS) for p in roster.seated if p.name in session.game.names
        )
        return KnockoutStanding(
            knockout.next_game(Roster(tuple(playing))), session.game.sitting_out, ()
        )
    coming, winners = knockout.next_game(roster), knockout.winners(roster)
    needed = coming.ante if coming else knockout.ante_at(knockout.slot)
    out = tuple(p.name for p in roster.seated if p.purse < needed and p.name not in winners)
    return KnockoutStanding(coming, out, winners, session.knockout_places())


def public_traits(traits: Mapping[str, Value]) -> dict[str, Value]:
    # Most seats have no traits, and so need no other game to be imported.
    secret = {key for rules in games.every() for key in rules.about.secret_traits} if traits else ()
    return {key: value for key, value in traits.items() if key not in secret}
