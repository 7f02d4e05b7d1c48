"""The `playtest` command, its summary and its plots."""
