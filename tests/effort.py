"""What keeps the README's test command quick. CI runs what it leaves out."""

import os

import pytest

IS_THOROUGH = os.environ.get("THOROUGH_TESTS") == "1"


def effort(*, quick, thorough):
    """Return how many games or examples to try: few by default, and many with THOROUGH_TESTS=1."""
    return thorough if IS_THOROUGH else quick


def slow_except(cases, *quick):
    """Return the cases for `parametrize`, with all but the quick ones marked as slow."""
    assert all(case in cases for case in quick)
    return [pytest.param(case, marks=[] if case in quick else pytest.mark.slow) for case in cases]
