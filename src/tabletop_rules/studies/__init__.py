"""Matches, playtests and reviews. Each is a pipeline: play, count, report."""
