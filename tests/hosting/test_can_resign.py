import pytest

from tabletop_rules import Table, TabletopError


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("qwixx", {"players": 1}, False),
        ("qwixx", {"players": 2}, True),
        ("qwixx", {"players": 3}, False),
        ("quixo-teams", {}, True),
    ],
)
def test_can_resign_says_whether_resigning_works(name, options, expected):
    table = Table(name, options)
    assert table.can_resign(0) == expected
    try:
        table.resign(0)
    except TabletopError:
        assert not expected
    else:
        assert expected
    assert not table.can_resign(0)
