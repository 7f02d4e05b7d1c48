"""The protocols, and what works on any game: names, random play and counting."""
