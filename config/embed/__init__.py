"""The standings table that a club can put in its own site."""
