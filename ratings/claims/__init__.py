"""When players disagree: a game that its loser did not report, or a report that is disputed."""
