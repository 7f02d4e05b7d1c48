"""`QwixxExpert`, compiled, and its training."""
