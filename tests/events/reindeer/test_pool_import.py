import pytest

from events.imports.importer import Job
from events.reindeer.models import Match
from events.reindeer.pool_import import PoolImporter
from events.sheets.headers import Hints, locate
from scoring.refusal import Refusal
from tests.events.reindeer.matches import URL, Yule
from tests.events.reindeer.playing import pool_rows
from tests.factories import client_of, run

pytestmark = pytest.mark.django_db


def as_csv(rows):
    return "\n".join(";".join(map(str, line)) for line in [rows[0], *(row.values() for row in rows)])


def load_pool(yule, text):
    return PoolImporter(yule.event).run(locate(text, PoolImporter.layout, Hints()), Job(yule.host))


def test_a_pool_is_previewed_and_then_opens_the_draft():
    yule, rows = Yule(has_pool=False), pool_rows(speed=8)
    host = client_of(yule.host)
    address = host.post(f"{URL}host/pool/", {"text": as_csv(rows)}).url
    form = host.get(address).context["form"]
    assert (Match.objects.get().pool, yule.ann.notices.count()) == ([], 0)
    host.post(address, {**form.initial, "import": form.fingerprint()})
    assert Match.objects.get().pool == rows
    assert yule.board.waiting_for == ["Odds"]


def test_the_same_pool_again_changes_nothing():
    yule = Yule()
    yule.play_until("pick 2 of the draft")
    assert load_pool(yule, as_csv(pool_rows())).skipped == 30


def test_every_fault_is_listed_with_its_row_and_column():
    rows = pool_rows()
    rows[0]["magic"], rows[4]["name"] = 4, "d2"
    with pytest.raises(Refusal, match=r"Row 2, column magic: .*\nRow 6, column name: d2 is in row 3 too"):
        load_pool(Yule(has_pool=False), as_csv(rows))


def test_a_short_pool_is_refused():
    with pytest.raises(Refusal, match="exactly 30 deer, and this one has 29"):
        load_pool(Yule(has_pool=False), as_csv(pool_rows()[1:]))


def test_the_command_imports_a_pool(tmp_path):
    yule, path = Yule(has_pool=False), tmp_path / "pool.csv"
    path.write_text(as_csv(pool_rows()))
    assert "30 added" in run("import_pool", yule.event.slug, path)
    assert Match.objects.get().pool == pool_rows()
