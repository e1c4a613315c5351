"""The site as a club's home: its name and logo, what is on, the archive and the calendars."""
