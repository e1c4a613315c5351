"""NetKill leagues: quarters, ratings, the ladder, eliminations and titles."""

from scoring.moved import keep_old_places

keep_old_places()
