"""How often a review blames a perfect move, and catches one that throws away a win."""

import time

from tabletop_rules import fast
from tabletop_rules.quixo import Quixo, Rule
from tests.helpers import registered
from tests.studies.solved import TicTacToe, verdicts


def report(title, *arguments):
    start, found = time.process_time(), verdicts(*arguments)
    cells = [
        f"{found[kind, True]} of {found[kind, True] + found[kind, False]}"
        for kind in ("perfect", "throws a win")
    ]
    seconds = (time.process_time() - start) / found.total()
    print(f"| {title} | {' | '.join(cells)} | {seconds:.2f} s |", flush=True)


if __name__ == "__main__":
    report("3x3 `quixo-pie`", "quixo-pie", {"size": 3}, 100)
    with registered("noughts", TicTacToe):
        report("Tic-tac-toe, as a plugin", "noughts", {}, 60)
    # A rule that changes nothing hides the solution from the review, but not from this check.
    plain = Quixo(size=4)
    solution = fast.solve_quixo(plain)
    with registered("ruled", lambda: Quixo(size=4, rules=[Rule()])):
        value_of = lambda state: solution.win_chance(plain, state.position, 0)  # noqa: E731
        report("4x4 Quixo with a rule", "ruled", {}, 12, value_of)
