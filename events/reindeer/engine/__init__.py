"""The rules of Reindeer Games, in plain Python."""
