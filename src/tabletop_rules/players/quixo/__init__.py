"""The Quixo bot that needs only Python."""
