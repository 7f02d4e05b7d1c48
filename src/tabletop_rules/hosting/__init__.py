"""Games in progress (`Table`) and saved games (`Record`). Nothing here is game-specific."""
