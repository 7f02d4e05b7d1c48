"""The Qwixx engine, used by both the game and the score pad. Start reading at `turn.play`."""
