from events.tournament.team_setup import play_doubles, play_in_teams

__all__ = ["play_doubles", "play_in_teams"]
