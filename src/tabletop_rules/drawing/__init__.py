"""Building blocks for drawing games as text and SVG. Nothing here is specific to one game."""
