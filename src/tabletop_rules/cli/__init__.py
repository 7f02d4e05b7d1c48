"""The `tabletop-rules` command. It needs the `cli` extra, and exports no names."""

import sys

from tabletop_rules._support.extras import require

__all__: list[str] = []


def main() -> None:
    """Run the command, or exit with install instructions if the `cli` extra is missing."""
    try:
        require("cli", "typer", "rich", "filelock")
    except ImportError as error:
        sys.exit(f"tabletop-rules: {error}")
    from tabletop_rules.cli.app import run

    sys.exit(run(sys.argv[1:]))
