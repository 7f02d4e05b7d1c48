"""Runs the command as `python -m tabletop_rules.cli`, for when it is not on `PATH`."""

from tabletop_rules.cli import main

if __name__ == "__main__":
    main()
