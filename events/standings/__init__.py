"""A stage's table: computing it, storing it and showing it."""
