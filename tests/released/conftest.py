"""Marks tests in the files that may not be edited."""

import pytest

SLOW = (
    "test_plugin_0_1_0.py::test_it_keeps_the_laws[old-reroll]",
    "test_plugin_0_1_0.py::test_it_keeps_the_laws[old-jokers]",
    "test_plugin_0_1_0.py::test_it_is_hosted_saved_and_drawn[old-reroll]",
)


def pytest_itemcollected(item):
    if item.nodeid.endswith(SLOW):
        item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.every_python)
