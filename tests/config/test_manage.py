"""`manage.py` itself, in a project with no dependencies, so that uv needs no network."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import MANAGE

UV = shutil.which("uv", path=os.pathsep.join([str(MANAGE.parent / ".uv" / "bin"), os.environ["PATH"]]))
PROJECT = """
[project]
name = "bare"
version = "1"
requires-python = ">=3.11"
[dependency-groups]
dev = []
"""


@pytest.mark.skipif(not UV or sys.platform != "linux", reason="It needs uv, and a Python that can be copied")
def test_cron_with_another_python_leaves_the_servers_environment_alone(tmp_path):
    clone, offline = tmp_path / "clone", {"PATH": os.environ["PATH"], "UV_OFFLINE": "1", "UV_NO_CACHE": "1"}
    for folder in "config", ".uv/bin":
        (clone / folder).mkdir(parents=True)
    (clone / ".uv/bin/uv").symlink_to(UV)
    (clone / "pyproject.toml").write_text(PROJECT)
    (clone / "config/cli.py").write_text("import sys\ndef main(): print(sys.prefix)")
    shutil.copy(MANAGE, clone)
    own = Path(sys.executable).resolve()
    subprocess.run([UV, "lock", "--quiet", "--python", own], cwd=clone, env=offline, check=True)

    def manage(python):
        return subprocess.check_output([python, "-s", clone / "manage.py", "verify"], env=offline, text=True)

    assert manage(another_python(own, tmp_path / "server")).strip() == str(clone / ".venv")
    (clone / ".venv/in-use").touch()
    assert manage(another_python(own, tmp_path / "cron")).strip() == str(clone / ".venv")
    assert (clone / ".venv/in-use").exists()


def another_python(python, prefix):
    """An installation of its own, with the standard library and no packages."""
    library = Path(os.__file__).parent
    (copy := prefix / "lib" / library.name).mkdir(parents=True)
    for part in library.iterdir():
        if not part.name.endswith("-packages"):
            (copy / part.name).symlink_to(part)
    for shared in Path(sys.base_prefix, "lib").glob("libpython*"):
        (prefix / "lib" / shared.name).symlink_to(shared)
    (prefix / "bin").mkdir()
    return shutil.copy(python, prefix / "bin" / "python3")
