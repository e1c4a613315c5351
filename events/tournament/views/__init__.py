"""A tournament's public pages, reporting, and its set-up."""
