"""Checks that the optional dependencies of a pip extra are installed."""

import importlib.util


def require(extra: str, *modules: str) -> None:
    """Raise an ImportError that names the extra, unless all its modules can be found."""
    for module in modules:
        try:
            found = importlib.util.find_spec(module) is not None
        except ImportError:
            found = False
        if not found:
            raise ImportError(
                f"This needs the '{extra}' extra ({module} is missing): in a clone of "
                f'tabletop-rules, run: pip install ".[{extra}]"',
                name=module,
            )
