"""Draws Qwixx views as text and SVG. The view is the only input; no game state is needed."""
