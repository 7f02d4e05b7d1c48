from tabletop_rules.players.ranking import percentage


def test_rounding_makes_nothing_certain():
    written = [percentage(each) for each in (0, 1e-5, 0.1234, 1 - 1e-5, 1)]
    assert written == ["0%", "<0.1%", "12.3%", ">99.9%", "100%"]
