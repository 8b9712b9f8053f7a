"""Under --plain, a table reads as a list."""

import pytest

BOTS = ("--seat", "A,bot=casual", "--seat", "B,bot=casual")


@pytest.mark.parametrize(
    ("command", "row"),
    [
        (("odds", "fifteen"), "%."),
        (("verify",), "Face 1: Came up "),
        (("stats", "Ann"), "Fifteen: "),
        (("simulate", "fifteen", *BOTS, "--games", 2, "--cores", 1), "A: Bot casual, Wins "),
    ],
)
def test_each_row_is_a_line_without_rules_or_padding(bones, command, row):
    bones("play", "fifteen", "--seat", "Ann", "--seat", "Bo", "--seed", 1, "--plain")
    assert "─" in bones(*command).out
    listed = bones(*command, "--plain").out.partition("Records")[0]
    assert row in listed
    assert "─" not in listed
    assert "  " not in listed
