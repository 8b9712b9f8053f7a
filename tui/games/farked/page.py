"""The parts of Farked's rules page that follow the options."""

from engine.games.farked.scoring import DICE, Dice, Scoring
from engine.options import Options
from engine.text import percent, spaced
from tui.words.phrases import markdown_table


def parts(options: Options) -> dict[str, str]:
    scoring = Scoring.under(options)
    points = [(name, spaced(dice), _price(scoring, dice)) for name, dice in scoring.card()]
    cups = range(DICE, 0, -1)
    risks = [["Chance of a fark", *(percent(scoring.fark_chance(cup)) for cup in cups)]]
    return {
        "scoring": markdown_table(("Dice", "Such as", "Points"), points),
        "scoring_notes": _scoring_notes(scoring),
        "risks": markdown_table(("Dice thrown", *map(str, cups)), risks),
        "turn_notes": "\n\n".join(_turn_notes(options)),
        "steal": _STEAL if options.on("steals") else _NO_STEAL,
        "end": _end(options),
    }


_STEAL = """\
If the seat before you banked with dice left over, you may start fresh with six dice, or **steal**
by throwing those left-over dice.

- If that throw scores, they lose that turn's points at once. The points are now your turn's, and
  you play on as usual. Should you fark later, they are gone for both of you (house).
- If that throw farks, they keep their points, and the next seat starts fresh.
- Stolen points can be stolen again (house)."""

_NO_STEAL = "Steals are off (house): every turn starts with six dice, and a bank cannot be taken."


def _price(scoring: Scoring, dice: Dice) -> str:
    points = f"{scoring.points(dice):,}"
    if scoring.multiples == "double" and len(dice) > 3 and len(set(dice)) == 1:
        return f"{points} ({2 ** (len(dice) - 3)} times the triple)"
    return points


def _scoring_notes(scoring: Scoring) -> str:
    notes = []
    if scoring.multiples != "off" or scoring.three_pairs or scoring.two_triples:
        notes.append("The bonuses are house rules, and dice always score in the best way they can.")
    if scoring.multiples == "flat":
        notes.append("So four 1s are a triple and a 1, for 1,100.")
    if scoring.three_pairs:
        notes.append("Three pairs must be of different faces.")
    else:
        notes.append("Three pairs do not score.")
    if scoring.multiples == "off":
        notes.append(
            "A fourth or fifth of a kind adds nothing, though a spare 1 or 5 still counts as "
            "itself. Six of a kind are a triple twice over (house)."
        )
    return " ".join(notes)


def _turn_notes(options: Options) -> list[str]:
    notes = [
        "**Hot dice** (house). If you set aside the last of the dice, you throw six fresh ones, "
        "with the turn's points still at risk."
        if options.on("hot_dice")
        else "One die at least must be left to throw. If you know Farkle, you expect six new dice "
        "when all have scored. Here that is the option `hot_dice` (house), and it is off."
    ]
    if opening := options.number("opening"):
        notes.append(
            f"**Opening** (house). Your first bank must be {opening:,} or more. Until then you "
            "throw on, and if you cannot, the turn ends as a fark."
        )
    else:
        notes.append("You need no minimum to get on the board.")
    if penalty := options.number("three_farks"):
        notes.append(
            f"**Three farks** (house). Your third fark running costs {penalty:,} of your score, "
            "down to no less than 0. A bank or the penalty starts the count again."
        )
    return notes


def _end(options: Options) -> str:
    first = f"The first to bank up to {options.number('target'):,}"
    steals = options.on("steals")
    if options.on("last_round"):
        return (
            f"{first} begins the **last round** (house): every other seat has one more turn"
            f"{', steals included' if steals else ''}. Then the highest score wins, and ties share."
        )
    return f"{first} wins on the spot, with no last round{' or last steal' if steals else ''}."
