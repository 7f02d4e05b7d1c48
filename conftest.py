"""Shared by the tests and by the examples in docstrings."""

import pytest


@pytest.fixture(autouse=True, scope="session")
def _solver_cache(tmp_path_factory: pytest.TempPathFactory):
    """Keep the user's own cache out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLETOP_RULES_CACHE", str(tmp_path_factory.mktemp("solutions")))
        yield
