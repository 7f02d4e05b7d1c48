import pytest

from tabletop_rules import CHANCE, IllegalActionError, Table
from tabletop_rules.testing import parametrize_with_checks


@parametrize_with_checks(["qwixx-no-leaps"])
def test_the_laws(game, check):
    check(game)


def test_a_long_leap_is_refused():
    table = Table("qwixx-no-leaps", manual_dice=True)
    table.play(CHANCE, "W2 W3 R1 Y1 G1 B1")
    assert [str(action) for action in table.actions(0)] == ["R5", "Y5", "pass"]
    with pytest.raises(IllegalActionError, match="G5 skips 7 cells"):
        table.play(0, "G5")
