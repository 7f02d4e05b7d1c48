"""`QwixxExpert`, which plays by a network that it has learned."""
