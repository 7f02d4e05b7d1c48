"""How many games and examples a test tries: few by default, and many with THOROUGH_TESTS=1."""

import os

IS_THOROUGH = os.environ.get("THOROUGH_TESTS") == "1"


def effort(*, quick, thorough):
    return thorough if IS_THOROUGH else quick
