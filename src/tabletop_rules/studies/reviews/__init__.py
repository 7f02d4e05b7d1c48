"""Game reviews. `play` replays a record, `count` rates each choice, and `report` shows them."""
