"""The game protocols, and code that works on any game: the registry, views and random play."""
