"""Players, events, stages, rounds and games, and the one path by which they are written."""

from scoring.moved import keep_old_places

keep_old_places()
