"""The bots that need only Python, and matches between bots. Users import them from `bots`."""
