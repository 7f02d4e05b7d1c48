"""Plays at a table, and counts the work that it does."""

import sys
import tracemalloc

ROLL = "W3 W4 R2 Y5 G1 B6"


def step(table, rng):
    seat = rng.choice(table.waiting_for)
    return table.play(seat, rng.choice(table.actions(seat)))


def work_of(call):
    """Return the lines of Python that a call runs, and the most bytes that it holds at once.

    Lines show a loop over the history, and bytes show a copy of it, which runs no line.
    """
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += 1
        return count

    tracer = sys.gettrace()
    tracemalloc.start()
    sys.settrace(count)
    try:
        call()
        return lines, tracemalloc.get_traced_memory()[1]
    finally:
        sys.settrace(tracer)
        tracemalloc.stop()
