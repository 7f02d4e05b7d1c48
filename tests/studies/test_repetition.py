from tabletop_rules import CHANCE
from tabletop_rules.studies.matches.play import RepetitionWatch


def test_the_fifth_return_is_too_often():
    watch = RepetitionWatch()
    verdicts = [watch.returned_too_often(0, state) for state in "abababababa"]
    assert verdicts == [False] * 10 + [True]


def test_the_start_counts_as_a_visit():
    watch = RepetitionWatch("a")
    assert [watch.returned_too_often(0, "a") for _ in range(5)] == [False] * 4 + [True]


def test_a_roll_starts_the_count_afresh():
    watch = RepetitionWatch()
    actors = [0] * 5 + [CHANCE] + [0] * 5
    assert [watch.returned_too_often(actor, "a") for actor in actors] == [False] * 10 + [True]


def test_a_state_that_cannot_be_hashed_is_played_on():
    watch = RepetitionWatch([])
    assert not any(watch.returned_too_often(0, []) for _ in range(9))
