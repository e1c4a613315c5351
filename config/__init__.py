"""The site as a whole: settings, URLs, the console script and site-wide commands."""

from scoring.moved import keep_old_places

keep_old_places()
