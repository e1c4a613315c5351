import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.db import connection

from events import database
from scoring.refusal import Refusal


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file for its owner's eyes only, which takes the place of `path` once it is whole and on the disk."""
    try:
        if connection.vendor == "sqlite" and path.resolve() == Path(database.location()).resolve():
            raise Refusal(f"{path} is the site's database itself. Choose another name.")
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Give the name of a file to write.")
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
            unfinished = Path(folder, "file")
            unfinished.touch(mode=0o600)
            with unfinished.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            unfinished.replace(path)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}. Choose another folder.") from error
