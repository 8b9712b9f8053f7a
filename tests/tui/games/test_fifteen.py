from tests.tavern import shouted, shown, thrown, told


def test_a_miss_says_by_how_much():
    game = thrown("fifteen", 2, "3546 / 2264")
    assert (told(game), shouted(game)) == (["Bo throws 2 2 6 4 for 14, 1 short."], None)
    assert "just 1 short" in shown(game, "tray")
    assert "2 misses" in shown(game, "stock")
    assert "◂" not in shown(game, "table")


def test_fifteen_has_its_moment():
    game = thrown("fifteen", 2, "3546 / 2264 / 3516")
    assert told(game) == ["Ann throws 3 5 1 6: FIFTEEN!", "Ann wins with exactly 15, on throw 3."]
    assert shouted(game) == "FIFTEEN!"
    assert "Winner" in shown(game, "stock")
