"""Custom rules for Quixo: the `Rule` base class, and the engine that calls its hooks."""
