"""What joins one event to the next: a page for each player, and statistics of factions."""
