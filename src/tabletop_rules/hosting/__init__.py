"""Games in progress and games written down. It knows no game."""
