"""Pictures, drawn from a view alone."""
