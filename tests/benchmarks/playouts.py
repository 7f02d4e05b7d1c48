"""fast.playouts against the same games in plain C, and the gain from a second thread."""

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

from tabletop_rules import fast, load
from tests.benchmarks.timing import compare

GAMES = 1_000_000


def ours(game, clock, threads):
    start = clock()
    fast.playouts(game, GAMES, seed=1, threads=threads)
    return GAMES / (clock() - start)


def theirs(program, name):
    return float(subprocess.check_output([program, name, str(GAMES)]).split()[0])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "limit")
        source = Path(__file__).with_name("limit.c")
        subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
        for name in ("quixo", "qwixx"):
            game = load(name)
            on_cpu = partial(ours, game, time.process_time, 1)
            compare(f"{name} / C", on_cpu, partial(theirs, program, name), "games per CPU second")
            two, one = (partial(ours, game, time.perf_counter, threads) for threads in (2, 1))
            compare(f"{name}, two threads / one", two, one, "games per second")
