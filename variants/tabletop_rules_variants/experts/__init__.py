"""A saved expert for each sheet variant, which `QwixxExpert()` finds by an entry point."""
