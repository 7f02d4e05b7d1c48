"""States and sheets as JSON data."""
