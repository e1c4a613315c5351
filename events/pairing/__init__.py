"""Who plays whom, and where. Plain Python: a player is a number, and nothing here is random."""
