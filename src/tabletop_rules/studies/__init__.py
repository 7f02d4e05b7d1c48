"""Bot matches, playtests and game reviews, and the statistics that they share."""
