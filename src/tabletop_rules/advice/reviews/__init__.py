"""Reviews of recorded games: who judges, what they find, and how it is told and plotted."""
