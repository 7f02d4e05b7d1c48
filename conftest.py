"""Shared by the tests and by the examples in docstrings."""

import os

import pytest

# The workers already fill the cores, where NumPy's own threads would only spin and wait.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# The tests that compile kernels, by the start of their ids.
COMPILING = (
    "src/tabletop_rules/adapters/",
    "src/tabletop_rules/fast/",
    "tests/adapters/test_vector.py",
    "tests/fast/",
    "tests/test_docs.py::test_examples[docs/how-to/experts.md]",
    "tests/test_docs.py::test_examples[docs/how-to/simulate.md]",
    "tests/test_docs.py::test_examples[docs/how-to/train.md]",
)


@pytest.hookimpl(tryfirst=True)  # Before xdist reads the groups.
def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """Run the tests that compile on one worker, or each worker would compile the same kernels."""
    for item in items:
        if item.nodeid.startswith(COMPILING) and not item.get_closest_marker("slow"):
            item.add_marker(pytest.mark.xdist_group("compiled"))


@pytest.fixture(autouse=True, scope="session")
def _solver_cache(tmp_path_factory: pytest.TempPathFactory):
    """Keep the user's own cache out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_RULES_CACHE", str(tmp_path_factory.mktemp("solutions")))
        yield
