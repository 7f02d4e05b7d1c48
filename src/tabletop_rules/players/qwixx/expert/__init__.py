"""`QwixxExpert`, a Qwixx bot that evaluates positions with a trained neural network."""
