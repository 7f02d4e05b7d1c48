"""Utilities that the other packages share. Nothing here is public."""
