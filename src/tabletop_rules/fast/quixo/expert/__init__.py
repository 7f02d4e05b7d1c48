"""`QuixoExpert`, a bot that combines alpha-beta search with a neural network."""
