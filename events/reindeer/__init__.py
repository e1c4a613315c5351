"""Reindeer Games: an app of its own, which nothing else in `events` imports."""
