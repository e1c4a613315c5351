"""Scoring in plain Python: systems, points, tie-breaks and ranking."""
