"""Batches: many games that advance together, by one action each per step."""
