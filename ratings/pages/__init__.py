"""The pages of a league, for its players and visitors."""
