"""How strong each rival is, and what knowing its habit is worth, with 95% intervals.

python -m tests.bench.rivals strengths|habits [RIVAL]... [--games N]

A player who knows a habit is an ordinary bot with one of the ANSWERS below laid over it. Both play
the same dice against the rival, and then against the rival without its habit, to show that the
answer is no mere improvement on the bot.
"""

import argparse
from functools import reduce
from random import Random
from statistics import fmean, stdev

from engine.bots import TurnOf, find_bot, habit_of, rival_bot
from engine.coach import find_coach
from engine.games.cattle_baron.cows import pips
from engine.games.cattle_baron.rules import PASS
from engine.games.cattle_baron.search import greedy_move
from engine.games.farked.rules import BANK, FRESH, STEAL
from engine.games.farked.throws import throws
from engine.games.sabacc import reading
from engine.games.sabacc.offers import CHECK, FOLD
from engine.moves import Amounts, Move, only_move
from engine.options import spell
from engine.rivals import RIVALS
from engine.rules import Over, Throw
from engine.session.players import Player
from engine.study.simulation import Simulation
from tests.bench import sabacc_strength
from tests.support import open_table

TARGET = 2500


def after(rules, state, move):
    return reduce(rules.apply, rules.decide(state, move), state)


def thrown(rules, state, faces):
    return reduce(rules.apply, rules.thrown(state, faces), state)


def foreseeing(reply):
    """Play Farked perfectly, but value a bank by what this rival will do about it."""

    def answer(turn, rng):
        rules, coach = turn.rules, find_coach(turn.rules)

        def worth(state):
            return coach.worth(state)[turn.seat]

        def foreseen(move):
            state = after(rules, turn.view, move)
            return reply(rules, state, worth) if move == BANK and state.loot else worth(state)

        return max(turn.moves, key=foreseen)

    return answer


def declines(is_declined):
    def reply(rules, state, worth):
        return worth(after(rules, state, FRESH) if is_declined(state) else state)

    return reply


def steals_and_runs(rules, state, worth):
    state, dice = after(rules, state, STEAL), state.loot.dice
    mean = rules.scoring.fark_chance(dice) * worth(thrown(rules, state, (2, 2, 3, 3, 4)[:dice]))
    for each in throws(rules.scoring, rules.hot_dice)[dice]:
        mean += each.chance * worth(after(rules, thrown(rules, state, each.example), BANK))
    return mean


def staking(most):
    """Stake 1 while ahead, and else enough to lead, but no more than `most` of the purse."""

    def bot(turn, rng):
        state, offer = turn.view, turn.moves[0]
        has = [purse + state.round.book.staked_by(at) for at, purse in enumerate(state.purses)]
        own = has.pop(turn.seat)
        if own > max(has) and Move("pass") in turn.moves:
            return Move("pass")
        return offer.of(min(max(has) - own + 1, int(most * own)))

    return bot


def mind_the_neighbour(turn, rng):
    state, seat = turn.view, turn.seat
    neighbour = (seat - 1) % len(state.stocks)
    if state.phase != "act" or neighbour not in state.waiting or state.faces[neighbour] != 3:
        return None
    if state.faces[seat] != 3:
        return PASS
    ends = {move: after(turn.rules, state, move) for move in turn.moves}
    return max(ends, key=lambda move: pips(ends[move].swiss[seat] + ends[move].stocks[neighbour]))


def end_it_only_when_ahead(turn, rng):
    state = turn.view
    if state.phase != "act" or not state.herd:
        return None
    end = after(turn.rules, state, greedy_move(state))
    if end.herd or end.scores[turn.seat] == max(end.scores):
        return None
    return next(move for move in turn.moves if after(turn.rules, state, move).herd)


def betting(decide):
    """Make a Sabacc answer from a function of what is owed, the hand's chance and the raises."""

    def answer(turn, rng):
        felt = turn.view.felt
        if felt.phase not in ("bet", "close"):
            return None
        offer = next((each for each in turn.moves if isinstance(each, Amounts)), None)
        chance = reading.best_hand_chance(turn.rules, turn.view, turn.seat)
        return decide(turn, felt.owed(turn.seat), chance, offer)

    return answer


@betting
def attack_small_bets(turn, owed, chance, offer):
    if offer and 0 < owed <= turn.rules.ante // 2 == max(turn.view.felt.paid) - turn.rules.ante:
        return offer.of(offer.high)
    return FOLD if owed >= turn.rules.limit and chance < 0.7 else None


@betting
def build_the_pot(turn, owed, chance, offer):
    return offer.of(offer.high) if offer and not owed and chance > 0.45 else None


@betting
def believe(turn, owed, chance, offer):
    if owed:
        return FOLD
    return offer.of(1) if offer else CHECK


@betting
def bluff_the_limit(turn, owed, chance, offer):
    return offer.of(offer.high) if offer and not owed and chance < 0.5 else None


ANSWERS = {
    "timid": foreseeing(declines(lambda state: state.scores[state.seat] == max(state.scores))),
    "thieving": foreseeing(steals_and_runs),
    "fussy": foreseeing(declines(lambda state: state.loot.points <= 400)),
    "proud": staking(1),
    "restless": mind_the_neighbour,
    "fond": end_it_only_when_ahead,
    "feinting": attack_small_bets,
    "crooked": build_the_pot,
    "knowing": believe,
    "wary": bluff_the_limit,
}


UNAWARE = {"farked": find_bot("farked", "expert"), "barbudi": staking(0.2)}
"""Who the answers are laid over, where that is not `casual`. No usual bot covers above a fifth."""


def farked_duel(bot, other, number, rival):
    """The percent chance of winning, free of luck: an even chance, moved by both seats' errors."""
    game, chance = open_table("farked", 2, target=TARGET).game, 0.5
    rules, state, own = game.rules, game.state, number % 2
    coach, dice, whims = find_coach(rules), Random(number), Random(-number - 1)
    while not isinstance(pending := rules.pending(state), Over):
        if isinstance(pending, Throw):
            faces = tuple(dice.randint(1, 6) for _ in pending.sides)
            state = game.follow(state, rules.thrown(state, faces))[1]
            continue
        turn, before = TurnOf.at(rules, state, pending.seat), coach.worth(state)[own]
        move = only_move(turn.moves) or (bot if turn.seat == own else other)(turn, whims)
        state = after(rules, state, move)
        chance += coach.worth(state)[own] - before
    return 100 * chance


def sabacc_duel(bot, other, number, rival):
    """The coins gained in five hands, with the luck of the throws taken off."""
    own, pairs = number % 2, [f"{key}={spell(value)}" for key, value in rival.traits.items()]
    order = slice(None, None, -1 if own else 1)
    game = open_table("sabacc", ["Me", ",".join(["Rival", *pairs])][order]).game
    return sabacc_strength.play(game, [bot, other][order], number // 2, own)


def whole_game(bot, other, number, rival):
    """The percent share of the win at three seats, with `casual` in the third."""
    bots = {"Me": bot, "Third": find_bot(rival.game, "casual"), "Rival": other}
    game = Simulation(rival.game, tuple(map(Player, bots)), {}, 1, bots).play(number)
    return 100 * (game.names.index("Me") in game.winners) / len(game.winners)


def gain_from_knowing(rival, games, *, has_habit=True):
    """What the answer adds to a player's result in each game, over the same dice."""
    play = {"farked": farked_duel, "sabacc": sabacc_duel}.get(rival.game, whole_game)
    # Cattle Baron's expert is too slow for the thousands of games that it takes.
    care = 0 if rival.game == "cattle-baron" else rival.care
    other = rival_bot(rival.game, care, habit_of(rival) if has_habit else None)
    unaware = UNAWARE.get(rival.game) or find_bot(rival.game, "casual")

    def knowing(turn, rng):
        # It draws from the generator as often as the other, to keep the two games in step.
        usual = unaware(turn, rng)
        return ANSWERS[rival.habit](turn, rng) or usual

    return [play(knowing, other, n, rival) - play(unaware, other, n, rival) for n in range(games)]


def strength(name, games):
    bot, casual = find_bot("farked", name), find_bot("farked", "casual")
    return [farked_duel(bot, casual, number, None) for number in range(games)]


def interval(samples):
    return fmean(samples), 1.96 * stdev(samples) / len(samples) ** 0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("what", choices=["strengths", "habits"])
    parser.add_argument("rivals", nargs="*", default=RIVALS)
    parser.add_argument("--games", type=int, default=1000)
    given = parser.parse_args()
    for name in given.rivals:
        if given.what == "strengths":
            rows = [strength(name, given.games)]
        else:
            rows = [gain_from_knowing(RIVALS[name], given.games, has_habit=h) for h in (1, 0)]
        figures = ("{:+7.1f} ± {:.1f}".format(*interval(row)) for row in rows)
        print(f"{name:<8}", *figures, flush=True)


if __name__ == "__main__":
    main()
