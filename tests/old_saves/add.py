"""Keep saves of each game, and of every event, in today's format: `python -m tests.old_saves.add`.

A save that is already here is never written again.
"""

import json
from functools import partial
from pathlib import Path
from random import Random

from engine import dice, games
from engine.bots import find_bot
from engine.moves import Move
from engine.road.runs import set_out
from engine.session.log import (
    Advised,
    BoughtIn,
    Branched,
    CameBack,
    CashedOut,
    Confided,
    Dated,
    DiceChosen,
    Ejected,
    Entry,
    Gave,
    HandedOver,
    Invited,
    Joined,
    Leaving,
    Left,
    Noted,
    Opened,
    Paused,
    RanOut,
    Rebought,
    Recast,
    Recoded,
    Reordered,
    Revealed,
    Ruled,
    SeedChosen,
    Talked,
    TookOver,
    Uninvited,
    WentAway,
    Whispered,
)
from engine.session.players import Player
from engine.session.route import HouseChosen, Retired, ThrowStaked, WareBought
from engine.session.session import Session
from engine.session.table import Table
from saves import frames
from tests.support import enter, open_table, play_out, saved_bytes
from tests.tables import seats_for, variants

FOLDER = Path(__file__).parent


def standings(session):
    return {
        "purses": session.purses(),
        "house": session.takings(),
        "steps": session.steps(),
        "games": [
            {
                "game": game.about.name,
                "winners": [game.names[seat] for seat in game.ended.winners]
                if game.ended
                else None,
                "scores": list(game.rules.scores(game.state) or ()),
            }
            for game in session.games
        ],
    }


def finished(name):
    """Sensible play, then wild play under each preset and other options, to meet every event."""
    about = games.find(name).about
    table = open_table(name, seats_for(about, 4, Random(1)), seed=1)
    play_out(table, bot=find_bot(name, "casual"))
    table.start(name, {})
    play_out(table, bot=find_bot(name, "expert"))
    for options in (*(preset.values for preset in about.presets), variants(about)[-1]):
        for player in table.session.roster.players:
            table.reseat(BoughtIn(player.name, 50))
        table.start(name, options)
        play_out(table, seed=len(table.session.games))
    return table.session


def unfinished(name):
    whole = play_out(open_table(name, 3, seed=2)).game.position
    return play_out(open_table(name, 3, seed=2), steps=whole // 2).session


def evening():
    """Real dice, every change of seats, an undo and a branch."""
    table = play_out(open_table("fifteen", ["Ann", "李雷", "[/b],bot=casual"], forfeit="tea"))
    for event in (Left("Ann"), Joined("Di", 40, None, {"age": 9}), BoughtIn("Di", 60)):
        table.reseat(event)
    table.reseat(Recast("李雷", "expert", {}))
    table.start("farked", {"target": 1000})
    play_out(table, steps=6).undo()
    table.session.fold(Entry((Branched(dice.seed_from(3)),)))
    return play_out(table).session


def interrupted(name):
    """Real dice, a stand-in, buy-ins, an abandoned game, and a game with something to redo."""
    table = play_out(
        open_table(name, ["Ann", "Bo,purse=40", "Cy,bot=casual", "Di,purse=0"]), steps=9
    )
    table.away("Ann", "expert")
    table.buy_in("Bo", 200)
    table.buy_in("Di", 300)
    play_out(table, steps=30).abandon()
    table.undo()
    table.here("Ann")
    table.redo()
    table.again()
    table.away("Bo")
    play_out(table, steps=12).buy_in("Cy", 25)
    play_out(table, steps=5).undo()
    return table.session


def shared():
    """Talk, a game master's words, a bot's seat taken over, a reveal, and a new order."""
    table = open_table("fifteen", ["Ann", "Bo", "Vex,bot=casual"], seed=1, gm=True, clock=60)
    for event in (Talked("Bo", "We're #1"), Noted("Rain."), Whispered("Ann", "[b]Run.")):
        table.aside(event)
    table.aside(TookOver("Vex", True))
    play_out(table).aside(Revealed(1))
    table.reseat(Reordered(("Vex", "Bo", "Ann")))
    table.again()
    return table.session


def timed():
    """Whispers both ways, rolls for the story, a pause, and a clock that has run out twice."""
    table = open_table("farked", ["Ann", "Bo", "Cy"], seed=1, gm=True, clock="7d")
    for event in (Whispered("Bo", "Run.", ("Cy",)), Confided("Ann", "I hide."), Paused(True, "")):
        table.aside(event)
    for _ in range(8):
        table.roll_for_story(dice.Code(4, 2))
    table.aside(Paused(False, "the host"))
    for away in (False, True):
        table.aside(RanOut(table.game.names[table.game.to_play], away))
        play_out(table, steps=9)
    return table.session


def unseeded():
    """A game whose dice become fresh half way, and a second game."""
    session = play_out(open_table("farked", seed=1, target=1000), steps=9).session
    table = Table(session, new_seed=partial(Random(1).randbytes, dice.SEED_BYTES))
    table.unseed()
    play_out(table).again()
    return play_out(table, steps=5).session


def seed_chosen():
    table = Table(Session(Opened(dice.seed_from(7), manual_dice=False, date=0)))
    table.session.fold(Entry((SeedChosen(),)))
    for name in ("Ann", "Bo"):
        table.reseat(Joined(name, 500, None, {}))
    table.start("fifteen", {})
    return play_out(table).session


def dated():
    """Two games a week apart, the second with a date in the middle of it."""
    table = play_out(open_table("fifteen", seed=1))
    table.session.fold(Entry((Dated(1_741_984_200_000_000),)))
    table.start("farkle", {"target": 1000})
    play_out(table, steps=3).session.fold(Entry((Dated(1_741_984_260_000_001),)))
    return play_out(table).session


def knockout():
    """A wager, a gift, cashing, one knockout given up, and another under way."""
    table = play_out(open_table("fifteen", ["Ann,wager=a hat", "Bo,purse=30", "Cy"], seed=1))
    table.reseat(Gave("Ann", "Bo", 15))
    table.reseat(CashedOut("Cy", 400))
    table.knock_out(["triples"], {})
    play_out(table).abandon()
    table.knock_out(["fifteen", "barbudi"], {"ante": 20, "rounds": 2})
    for _ in range(2):
        play_out(table).again()
    return table.session


def house_rules():
    """Every event of Farked's house rules by real dice, and then a game of Classic Farkle."""
    options = {"opening": 500, "three_farks": 300, "last_round": True, "steals": False}
    table = open_table("farked", target=1500, **options)
    short, fark = ("222346", "152", "roll 1 5", "5"), "223346"
    enter(table, "111234", "bank", *short, *[fark] * 5, "123456", "bank", fark)
    table.start("farkle", {"target": 3000})
    return play_out(table, bot=find_bot("farked", "casual")).session


def branded():
    """Cattle Baron with black dice: a game to its end, and one in play."""
    table = open_table("cattle-baron", 3, seed=4, brands="green,black,blue")
    play_out(table, bot=find_bot("cattle-baron", "casual")).again()
    return play_out(table, steps=25).session


def ruled():
    """Sabacc by real dice and a table's own rules, with every ruling, and an accusation open."""
    options = {"hands": 1, "change_difficulty": 8, "change_step": 3, "fine": 2, "gm": True}
    table = open_table("sabacc", ["Ann,sense=2D", "Bo", "Cy,skifter=on"], **options)
    enter(table, "23556", "14446", "11223", "modify Ann -5", "peek Bo force", "22", "333")
    enter(table, "raise 5", "accuse Bo for Cy", "dismiss", "call", "call", "distract Ann")
    enter(table, "modify Ann +2", "change 2 3", "1555", "fine 20", "1 3", "45", "accuse Cy")
    enter(table, "catch", "stand", "ready", "ready")
    table.start("sabacc", {"deal": "senate", "first_bet": True})
    return enter(table, "1", "2", "3", "raise 5", "accuse Ann").session


def with_guests():
    """Every change of guests and codes, a seat handed over in mid-hand, and deeds for others."""
    table = open_table("sabacc", ["Ann", "Bo", "Cy", "Drax,npc=on"], hands=2, gm=True)
    for kind, name in (("seat", "Ann"), ("seat", "Bo"), ("gm", "")):
        table.aside(Invited(kind, name, ""))
    enter(table, *["12346"] * 4, "accuse Bo").interject(Ruled(Move("dismiss"), "Ann"))
    table.interject(Rebought(1, 20, "the host"))
    for event in (
        *(HandedOver("Ann", True), Recoded("seat", "Ann", "the host", True)),
        *(HandedOver("Bo", True), Uninvited("seat", "Bo", "the host")),
        *(Ejected("watch", "", "the host"), WentAway("Cy", "casual", "Ann"), CameBack("Cy", "Ann")),
    ):
        table.aside(event)
    play_out(table).reseat(BoughtIn("Cy", 50, "the host"))
    table.reseat(Gave("Cy", "Bo", 5, "the host"))
    return table.session


def advised():
    """A hint, whose move is taken back and made again."""
    table = enter(open_table("farked", target=1000), "111534")
    table.aside(Advised("Ann"))
    enter(table, "roll 5").undo()
    return enter(table, "bank").session


def score_pad():
    """A change to real dice, turns typed as scores, and joining and leaving in mid-game."""
    table = play_out(open_table("fifteen", 3, seed=1))
    table.reseat(DiceChosen(True))
    table.start("farkle", {"target": 1000})
    for points in (0, 650, 500):
        table.score_turn(points)
    table.reseat(Joined("Di", 200, None, {}, waits=True))
    table.aside(Leaving("Cy", ""))
    for points in (1000, 0, 50):
        table.score_turn(points)
    return table.session


def on_the_road(retired):
    """A run with a purchase and a throw: in play at its second house, or else given up."""
    table = Table.opened(Opened(dice.seed_from(2), False, 0), [Player("Ann", 5000)])
    set_out(table)
    while not play_out(table, bot=find_bot("farked", "casual")).session.run.won:
        table.travel(HouseChosen(0))
    table.travel(WareBought("skifter"))
    table.travel(ThrowStaked(30))
    play_out(table).travel(Retired() if retired else HouseChosen(1))
    return play_out(table, steps=4).session


if __name__ == "__main__":
    sessions = {
        f"{n}-{make.__name__}": make(n) for n in games.NAMES for make in (finished, unfinished)
    }
    sessions |= {f"{name}-interrupted": interrupted(name) for name in ("barbudi", "sabacc")}
    sessions |= {"farked-house-rules": house_rules(), "cattle-baron-black": branded()}
    sessions |= {
        "sabacc-guests": with_guests(),
        "farked-score-pad": score_pad(),
        "sabacc-ruled": ruled(),
        "advised": advised(),
        "dated": dated(),
        "road": on_the_road(retired=False),
        "road-retired": on_the_road(retired=True),
        "timed": timed(),
        "unseeded": unseeded(),
        "seed-chosen": seed_chosen(),
    }
    for label, session in (
        sessions | {"evening": evening(), "shared": shared(), "knockout": knockout()}
    ).items():
        path = FOLDER / f"format-{frames.VERSION}" / f"{label}.bones"
        if not path.exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(saved_bytes(session))
            text = json.dumps(standings(session), indent=2, ensure_ascii=False)
            path.with_suffix(".json").write_text(f"{text}\n", encoding="utf-8")
            print(f"Added {path.name}")
