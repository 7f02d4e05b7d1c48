"""Views as SVG. `table` puts the pieces together."""
