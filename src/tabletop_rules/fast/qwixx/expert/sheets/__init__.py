"""Training a model of sheets, through the checked engine."""
