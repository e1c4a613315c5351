"""Seasons: rankings over many events."""
