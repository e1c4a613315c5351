import os
import subprocess
import sys

import pytest


def deploy_check(folder, url):
    command = [sys.executable, "-m", "django", "check", "--deploy", "--fail-level", "WARNING"]
    site = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "MUSTERHALL_DATA": str(folder),
        "MUSTERHALL_URL": url,
    }
    return subprocess.run(command, env=os.environ | site, capture_output=True, text=True)


@pytest.mark.parametrize(("scheme", "is_clean"), [("https", True), ("http", False)])
def test_djangos_deployment_check_is_clean_at_an_https_address(tmp_path, scheme, is_clean):
    checked = deploy_check(tmp_path, f"{scheme}://club.example.org")

    assert (checked.returncode == 0) == is_clean, checked.stderr
