"""What the author of a rule works with: the base classes, their contexts, and the checks."""
