"""The base classes of Qwixx rules, the arguments of their hooks, and checks on their results."""
