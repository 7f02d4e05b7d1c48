"""A review. `play` replays a record, `count` finds what each choice cost, and `report` shows it."""
