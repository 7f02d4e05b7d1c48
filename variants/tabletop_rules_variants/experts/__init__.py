"""Trained models for the sheet variants. `QwixxExpert()` finds them through an entry point."""
