"""A run in words: the way, the houses, what is on offer, and how it ended."""

from engine import games
from engine.evening.runs import RunResult
from engine.hosting.summaries import Evening
from engine.options import ANTE, spell
from engine.rivals import RIVALS
from engine.session.route import House, Ware
from engine.session.run import Run, Try
from engine.text import capitalised, counted, listed

HOW_IT_GOES = "Win to move on. Lose, and try again while the purse lasts."
_RULES = {
    "target": "first to {}",
    "rounds": "{} rounds",
    "hands": "{} hands",
    "fee": "a fee of {}%",
    "colours": "{} colours",
    "per_colour": "{} dice a colour",
}
"""The options that do not read well as a label and a value."""


def coins(number: int) -> str:
    return counted(number, "coin")


def place(run: Run) -> str:
    return f"house {min(run.won + 1, run.length)} of {run.length}"


def matchup(house: House) -> str:
    against = listed(each.name for each in house.regulars)
    return f"{games.title_of(house.game, house.options)} with {against}"


def house_rules(house: House) -> str:
    """The options that a house sets, apart from its ante and what its game's title says."""
    about = games.find(house.game).about
    title, told = games.title_of(house.game, house.options), []
    named = {key for each in about.presets if each.name in title for key in each.values}
    for option in about.options:
        value = house.options.get(option.key)
        if value is not None and option.key not in (ANTE.key, *named):
            amount = "" if value is True else f"{value:,}" if type(value) is int else spell(value)
            phrase = _RULES.get(option.key, f"{option.label.lower()} {{}}")
            told.append(phrase.format(amount).strip())
    return f"{capitalised(', '.join(told))}." if told else ""


def stakes(house: House) -> str:
    ante = int(house.options.get(ANTE.key, 0))
    if not house.door:
        return f"Stake {ante:,} to win {ante * len(house.regulars):,}."
    stake = f"Stake {house.door:,} to win {house.prize - house.door:,}"
    stake = stake if house.prize > house.door else f"Pay {house.door:,}"
    return f"{stake}, and bring {house.needs - house.door:,} to bet."


def shut_out(run: Run, house: House) -> str:
    return f"It takes {house.needs:,} to get in." if run.purse < house.needs else ""


def regulars(house: House) -> list[str]:
    """Describe those of a house's regulars who are among today's rivals."""
    return [f"{r.name}: {RIVALS[r.bot].line}" for r in house.regulars if r.bot in RIVALS]


def throw_on_offer(run: Run) -> str:
    if not run.roadside:
        return ""
    need = f" Your last chance: you need {run.shortfall:,} more." if run.shortfall else ""
    return f"{run.roadside.line} One throw, double or nothing.{need}"


def ware_on_offer(run: Run, ware: Ware) -> str:
    later = f" It is {ware.rise:,} dearer after this house." if run.won + 1 < run.length else ""
    return f"{capitalised(ware.title)}, for {run.price(ware):,}. {ware.line}{later}"


def carried(run: Run) -> str:
    return f"You have {listed(ware.title for ware in run.bought)}." if run.bought else ""


def tries_at(run: Run, stage: int) -> list[Try]:
    return [each for each in run.tries if each.stage == stage and not each.is_roadside]


def stage_name(run: Run, stage: int) -> str:
    """Name the house at which a stage was won or lost for good; until then, its houses."""
    tries = tries_at(run, stage)
    if tries and (tries[-1].is_won or run.is_over):
        return tries[-1].house.name
    return " or ".join(house.name for house in run.route.stages[stage].houses)


def stage_ahead(run: Run, stage: int) -> tuple[str, str]:
    """The least purse that a stage lets in, and its games."""
    houses = run.route.stages[stage].houses
    titles = dict.fromkeys(games.find(house.game).about.title for house in houses)
    return f"{min(house.needs for house in houses):,}", " or ".join(titles)


def way(run: Run) -> list[str]:
    """A sentence for each stage."""
    lines = []
    for stage in range(run.length):
        lost = sum(not each.is_won for each in tries_at(run, stage))
        losses = counted(lost, "loss", "losses")
        state = f": {losses}" if lost else ""
        if stage < run.won:
            state = f": won after {losses}" if lost else ": won"
        elif not (lost or run.is_over):
            state = ": {1}, from {0} coins".format(*stage_ahead(run, stage))
        lines.append(f"{stage + 1}. {stage_name(run, stage)}{state}.")
    return lines


def news(run: Run) -> str:
    """What the latest game has done for the run."""
    if run.is_over:
        return ending(run)
    if not run.tries:
        return HOW_IT_GOES
    last = run.tries[-1]
    if last.is_roadside:
        return f"The throw is {'won' if last.is_won else 'lost'}."
    if last.is_won:
        prize = f", and pays you {last.house.prize:,}" if last.house.prize else ""
        return f"{last.house.name} is behind you{prize}."
    return f"Lost at {last.house.name}. {'' if run.shortfall else 'You can try again.'}".strip()


def ending(run: Run) -> str:
    if run.is_cleared:
        return f"{run.name} clears the road, with {coins(run.purse)}!"
    if run.has_retired:
        return f"{run.name} retires at {place(run)}, with {coins(run.purse)}."
    needs = run.purse + run.shortfall
    left = f", with {coins(run.purse)} and a door that takes {needs:,}" if run.purse else ""
    return f"{run.name} is broke at {place(run)}{left}."


def line_to_share(evening: Evening) -> str:
    """A finished run in one line, with a group of losses and a win for each house."""
    run = evening.run
    assert run
    stages = (tries_at(run, stage) for stage in range(run.length))
    marks = " ".join("".join("+" if each.is_won else "-" for each in tries) for tries in stages)
    result = RunResult.of(run, seed_is_chosen=evening.seed_is_chosen, is_branch=evening.is_branch)
    return ", ".join(
        (f"Bones road {run.won}/{run.length}: {marks.strip()}", coins(run.purse), *_caveats(result))
    )


def recap(evening: Evening) -> list[str]:
    """A run in about ten lines."""
    run = evening.run
    assert run
    if run.is_over:
        return [ending(run), *way(run), line_to_share(evening)]
    return [f"{run.name} is at {place(run)}, with {coins(run.purse)}.", *way(run)]


def best_run(result: RunResult) -> str:
    reached = "cleared" if result.is_cleared else f"{result.won} of {result.length} houses"
    return ", ".join((reached, coins(result.purse), *_caveats(result)))


def waiting(result: RunResult) -> str:
    return f"{result.name} is at house {result.won + 1} of {result.length}."


def _caveats(result: RunResult) -> list[str]:
    caveats = {
        "with hints": result.had_advice,
        "chosen seed": result.seed_is_chosen,
        "from a replay": result.is_branch,
    }
    return [caveat for caveat, holds in caveats.items() if holds]
