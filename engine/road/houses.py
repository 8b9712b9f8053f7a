"""The road's houses and wares, and the route that a seed draws from them."""

from engine import dice
from engine.names import same_name
from engine.options import Value
from engine.records import replace
from engine.rivals import RIVALS
from engine.session.route import House, Regular, RunBegan, Stage, Ware

STARTING_PURSE = 500
_DOORS = 2
_ROUTE = -1
"""Sets the route's generator apart from those of the bots, whose numbers are never negative."""


def _regulars(keys: str) -> tuple[Regular, ...]:
    rivals = (RIVALS[key] for key in keys.split())
    return tuple(Regular(each.name, each.key, dict(each.traits)) for each in rivals)


def _for_a_pot(name: str, line: str, game: str, rivals: str, ante: int, **rules: Value) -> House:
    return House(name, line, game, {**rules, "ante": ante}, _regulars(rivals), 0, ante, ante)


def _farked(name: str, line: str, rivals: str, ante: int, **rules: Value) -> House:
    return _for_a_pot(name, line, "farked", rivals, ante, **rules)


def _cattle(name: str, line: str, rivals: str, ante: int, **rules: Value) -> House:
    return _for_a_pot(name, line, "cattle-baron", rivals, ante, **rules)


def _barbudi(name: str, line: str, rivals: str, door: int, stack: int, **rules: Value) -> House:
    return House(name, line, "barbudi", rules, _regulars(rivals), door, stack, door + 20, 2 * door)


def _sabacc(name: str, line: str, rivals: str, door: int, **rules: Value) -> House:
    """A Sabacc table. It wants 30 antes in hand, since a short purse leaves no room for skill."""
    options = {"ante": 10, "limit": 50, **rules}
    return House(name, line, "sabacc", options, _regulars(rivals), door, 150, door + 300, 2 * door)


# fmt: off
HOUSES: tuple[tuple[House, ...], ...] = (
    (
        _farked("The Drowned Rat", "A dockside tavern, wet underfoot.",
                "mott", 100, target=4000),
        _farked("The Bilge Pump", "A dockside tavern, built from a wreck.",
                "mott", 100, target=3500),
    ),
    (
        _barbudi("The Coal Barge", "Dice on a hatch cover, by one lantern.",
                 "juno", 60, 100, rounds=5),
        _barbudi("The Lock House", "Cheap to get in, but the keeper takes a cut.",
                 "juno", 40, 150, rounds=6, fee=10),
        _barbudi("The Night Ferry", "A deep purse, and no getting off.",
                 "juno", 80, 200, rounds=4, shooters_call=True),
    ),
    (
        _farked("The Magpie's Nest", "Nothing that you bank is safe here.",
                "vex", 150, target=5000),
        _farked("The Pawnshop", "Three at the counter, and a fat pot.",
                "vex mott", 100, target=3500),
        _sabacc("The Fencing School", "After lessons, the foils are put away.",
                "pike", 150, hands=2, deal="senate"),
    ),
    (
        _cattle("The Horse Fair", "Everything here changes hands twice.",
                "wren mott", 150, per_colour=4),
        _cattle("The Drovers' Arms", "Old hands, and a large stake.",
                "wren corm", 250, per_colour=4),
        _cattle("The Open Range", "Strays on the hill, for whoever takes them.",
                "wren vex", 200, per_colour=3, colours=4),
    ),
    (
        _farked("The Quarry Canteen", "Slab tables, and no small change.",
                "tarn mott", 350, target=3500),
        _sabacc("The Stage Door", "The conjuror is resting, but not those hands.",
                "sable", 350, hands=2, deal="senate"),
        _sabacc("The Green Room", "No changes here, so sleeves are no use.",
                "sable", 300, hands=3, deal="imperial"),
    ),
    (
        _farked("The Masons' Lodge", "A long race, behind a locked door.",
                "tarn", 900, target=5000),
        _sabacc("The Velvet Tent", "Your coming was foreseen.",
                "isa", 700, hands=4, deal="imperial"),
        _sabacc("The Grand Saloon", "The owner slums it, under the chandeliers.",
                "nyx", 600, hands=3, deal="imperial"),
    ),
    (
        _sabacc("The Back Room", "Behind the casino's cage. Mirrors would pay here.",
                "nyx", 1400, hands=4),
        _sabacc("The Vault", "Under the casino, a die at a time. It takes nerve.",
                "nyx", 1400, hands=3, deal="senate"),
    ),
)
"""By stage. The first has one house on a route, so that a run opens at a table."""

WARES = (
    Ware("gambling", "Gambling 7D", "Up from 4D: your changes in Sabacc rarely fail.",
         {"gambling": "7D"}, 40, 40, False),
    Ware("skifter", "a skifter", "One more skill die to cheat with in Sabacc, if you dare.",
         {"skifter": True}, 10, 10, False),
    Ware("room", "a rigged room", "Mirrors at the last table, to peek unnoticed.",
         {"prepared": True, "perception": "5D"}, 100, 100, True),
)
# fmt: on

_STRANGERS = ("Tinker", "Pedlar", "Carter", "Beggar", "Soldier", "Friar", "Poacher", "Fiddler")
_POOLS = ("2d6", "3d6", "1d20", "1d100", "1d4+1d6+1d8+1d10+1d12")


def route_for(seed: bytes, name: str) -> RunBegan:
    """Draw a person's route. It tells nothing of the dice."""
    rng = dice.bot_random(seed, _ROUTE)
    strangers = rng.sample(_STRANGERS, len(HOUSES))
    stages = []
    for number, (pool, stranger) in enumerate(zip(HOUSES, strangers, strict=True)):
        drawn = rng.sample(pool, min(len(pool), _DOORS if number else 1))
        houses = sorted(
            (_without_namesake(name, each) for each in drawn), key=lambda each: each.needs
        )
        roadside = _without_namesake(name, _roadside(stranger, rng.choice(_POOLS)))
        stages.append(Stage(tuple(houses), roadside if number else None))
    return RunBegan(tuple(stages), WARES)


def _roadside(stranger: str, pool: str) -> House:
    line, regular = f"A {stranger.lower()} rattles a cup.", Regular(stranger, "casual", {})
    return House("The roadside", line, "high-rolls", {"dice": pool}, (regular,), 0, 0, 1)


def _without_namesake(name: str, house: House) -> House:
    """Rename any regular of the house who has the same name as the person."""
    regulars = tuple(
        each if same_name(name, [each.name]) is None else replace(each, name=f"Old {each.name}")
        for each in house.regulars
    )
    return replace(house, regulars=regulars)
