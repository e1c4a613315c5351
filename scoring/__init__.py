"""Scoring systems, and the standings that they produce. Knows nothing of events."""

from scoring.moved import keep_old_places

keep_old_places()
