import os
import subprocess
import sys
from typing import Any

from config.checkout import checkout_root
from events import commands

_EVERYTHING = ["--quiet", "--numprocesses=auto", "--maxprocesses=4"]


class Command(commands.Command):
    help = "Run the tests, passing any arguments to pytest."
    needs_database = False
    pytest_arguments: list[str] = []

    def run_from_argv(self, argv: list[str]) -> None:
        # Django's parser must not see these: it has a -v of its own.
        self.pytest_arguments = argv[2:]
        super().run_from_argv(argv[:2])

    def handle(self, **options: Any) -> None:
        environment = {**os.environ, "DJANGO_SETTINGS_MODULE": "tests.settings"}
        pytest = [sys.executable, "-m", "pytest", *(self.pytest_arguments or _EVERYTHING)]
        sys.exit(subprocess.call(pytest, cwd=checkout_root(), env=environment))
