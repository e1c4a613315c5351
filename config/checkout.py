from pathlib import Path

from django.conf import settings

from scoring.refusal import Refusal


def checkout_root() -> Path:
    root: Path = settings.PACKAGE_DIR.parent
    if not (root / "manage.py").exists():
        raise Refusal("This command needs a checkout: an installed Musterhall does not include its tests.")
    return root
