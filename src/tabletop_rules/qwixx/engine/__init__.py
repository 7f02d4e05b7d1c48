"""The rules of Qwixx, each once. `turn.play` is the place to start reading."""
