import os
import sys
from io import TextIOWrapper

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    # The demo has its own database, which must be chosen before the settings load.
    if sys.argv[1:2] == ["serve"] and "--demo" in sys.argv:
        os.environ["MUSTERHALL_DEMO"] = "1"
    # The locale's encoding, as under cron or in a Windows pipe, may have no way to write a player's name.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    execute_from_command_line(sys.argv)
