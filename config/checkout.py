from pathlib import Path

from django.conf import settings

from scoring.refusal import Refusal


def is_checkout() -> bool:
    return (settings.PACKAGE_DIR.parent / "manage.py").exists()


def command_name() -> str:
    """What this site's owner types before the name of a command."""
    return "python3 manage.py" if is_checkout() else "musterhall"


def checkout_root() -> Path:
    if not is_checkout():
        raise Refusal("This command needs a checkout: an installed Musterhall does not include its tests.")
    return settings.PACKAGE_DIR.parent
