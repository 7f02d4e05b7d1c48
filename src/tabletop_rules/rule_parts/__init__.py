"""What the rules of Qwixx and of Quixo have in common, so that an author learns one way."""
