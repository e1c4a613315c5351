#!/usr/bin/env python3
"""Run a Musterhall command from a checkout, installing its dependencies first if they are missing."""

import os
import subprocess
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
UV_FOLDER = ROOT / ".uv"


def is_installed() -> bool:
    needed = ["django", "granian", "rustworkx", "django_tables2", "ninja", "axes", "pytest_django"]
    return Path(sys.prefix).resolve() == (ROOT / ".venv").resolve() or all(map(find_spec, needed))


def run_again_under_uv() -> None:
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(ROOT / ".venv")}
    if not (UV_FOLDER / "bin").exists():
        print("First run: installing Musterhall's dependencies into .venv", file=sys.stderr)
        install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(UV_FOLDER), "uv"]
        if subprocess.call(install, stdout=sys.stderr):
            sys.exit("Could not install uv. Check the network, and that this Python has pip.")
    uv = str(UV_FOLDER / "bin" / "uv")
    options = ["--frozen", "--quiet", "--project", str(ROOT), "--python", sys.executable]
    command = [uv, "run", *options, "python", str(ROOT / "manage.py"), *sys.argv[1:]]
    if os.name == "nt":  # There, exec would hand the console back while the command still runs.
        sys.exit(subprocess.call(command, env=environment))
    os.execve(uv, command, environment)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Musterhall needs Python 3.11 or later.")
    if not is_installed():
        run_again_under_uv()
    import_module("config.cli").main()
