"""`QwixxBot`, a heuristic bot based on four common Qwixx strategies."""
