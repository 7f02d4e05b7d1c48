"""The time and peak memory of each full solve, in a fresh process with an empty cache."""

import multiprocessing
import os
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor

from tabletop_rules import fast, load


def measure(solver, name, options):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TABLETOP_RULES_CACHE"] = folder
        times = []
        for _ in range(2):
            start = time.perf_counter()
            solver(load(name, **options), progress=False)
            times.append(time.perf_counter() - start)
        on_disk = sum(entry.stat().st_size for entry in os.scandir(folder) if entry.is_file())
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024  # Linux counts in KiB.
    return (
        f"{name} {options}: solved in {times[0]:.1f} s, loaded in {times[1]:.2f} s, "
        f"peak {peak / 1e6:.0f} MB, {on_disk / 1e6:.0f} MB on disk"
    )


if __name__ == "__main__":
    for task in (
        (fast.solve_quixo, "quixo", {"size": 4}),
        (fast.solve_qwixx, "qwixx", {"players": 1}),
        (fast.solve_qwixx, "qwixx", {"players": 1, "ending": "immediate"}),
    ):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            print(pool.submit(measure, *task).result())
