"""`python -m tabletop_rules.cli`, for where the command is not on the path."""

from tabletop_rules.cli import main

if __name__ == "__main__":
    main()
