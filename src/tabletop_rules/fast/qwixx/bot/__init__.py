"""`QwixxBot`, compiled."""
