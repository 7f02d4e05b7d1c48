import pytest

from tabletop_rules import Table, bots, fast


@pytest.mark.slow
def test_a_review_does_not_fault_the_expert_for_its_own_moves():
    table, expert = Table("quixo", seed=1), fast.QuixoExpert(nodes=1_000_000)
    bots.play_bots(table, {0: expert, 1: expert}, max_moves=24)
    assert [choice.cost for choice in bots.review(table.record, expert).choices] == [0] * 24
