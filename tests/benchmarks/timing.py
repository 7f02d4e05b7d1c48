"""Timing in turn with a peer, so that a busy or slow machine slows both alike."""

import statistics
import time

ALTERNATIONS = 9


def rate(work, seconds=0.5):
    """Return units per CPU second, where each call of `work` returns the units that it did."""
    done, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < seconds:
        done += work()
    return done / elapsed


def compare(title, ours, theirs, unit):
    """Print the median ratio of two functions that each return a rate."""
    ours(), theirs()
    pairs = [(ours(), theirs()) for _ in range(ALTERNATIONS)]
    ratios = [mine / peer for mine, peer in pairs]
    mine, peer = map(statistics.median, zip(*pairs, strict=True))
    print(
        f"{title}: {statistics.median(ratios):.2f}x (from {min(ratios):.2f} to {max(ratios):.2f});"
        f" {mine:,.0f} against {peer:,.0f} {unit}"
    )
