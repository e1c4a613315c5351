"""A league's imports: games, ratings and its own points table."""
