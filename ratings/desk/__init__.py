"""The judge's desk and its screens."""
