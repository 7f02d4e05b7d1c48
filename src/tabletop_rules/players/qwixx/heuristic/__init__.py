"""`QwixxBot`, which plays by the strategies that players are taught."""
