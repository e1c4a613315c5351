import pytest

from tests.factories import run


@pytest.fixture
def load(db, tmp_path):
    """Run `import_KIND` on some text or bytes."""

    def load(kind, content, *options, slug="open"):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(f"import_{kind}", slug, path, *options)

    return load
