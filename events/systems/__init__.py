"""Scoring systems on the site: the presets and saved ones, their pages and their editor."""
