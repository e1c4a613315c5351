"""The league's rules, in plain Python. Players and games are known by number only."""
