import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


@cache
def kept_secret_key(folder: Path) -> str:
    """The key in the data folder, generated the first time that it is needed."""
    path = folder / "secret-key"
    if not path.exists():
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Linked into place whole, so that two processes starting at once agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            path.hardlink_to(draft.name)
    return path.read_text().strip()
