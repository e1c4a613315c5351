"""An import from the command line."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from events import commands
from events.imports.importer import Importer, Job, Summary, Switch, import_reason
from events.sheets.dates import DateOrder
from events.sheets.headers import Hints, locate
from events.sheets.limits import MAX_BYTES
from scoring.refusal import Refusal

_NEWCOMERS_NAMED = 20


class ImportCommand(commands.Command):
    """`NAME SLUG FILE`, for the importer that `importer_for` gives."""

    slug_metavar = "EVENT"
    switches: Sequence[Switch] = ()

    def importer_for(self, slug: str) -> Importer:
        raise NotImplementedError

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", metavar=self.slug_metavar)
        parser.add_argument("file", metavar="FILE", help="CSV, TSV or .xlsx; - for standard input")
        parser.add_argument("--dry-run", action="store_true", help="say what would happen, and store nothing")
        for switch in self.switches:
            parser.add_argument(f"--{switch.name}", action="store_true", help=switch.help)
        orders = parser.add_mutually_exclusive_group()
        for order, meaning in zip(DateOrder, ["4 March", "3 April"], strict=True):
            orders.add_argument(
                f"--{order.value}",
                dest="order",
                action="store_const",
                const=order,
                help=f"04/03 is {meaning}",
            )
        parser.add_argument("--columns", help="name the file's columns from the left: name,,club skips one")
        parser.add_argument("--first-row", type=int, metavar="N", help="the row at which the data starts")
        parser.add_argument("--sheet", default="", help="which sheet of a workbook")

    def handle(self, *, slug: str, file: str, dry_run: bool, **options: Any) -> None:
        importer = self.importer_for(slug)
        columns = options["columns"].split(",") if options["columns"] else []
        hints = Hints(columns=columns, first_row=options["first_row"], sheet=options["sheet"])
        job = Job(
            reason=import_reason(Path(file).name if file != "-" else "standard input"),
            switches=[switch for switch in self.switches if options[switch.name.replace("-", "_")]],
            date_order=options["order"],
            dry_run=dry_run,
            progress=lambda rows: commands.progress(rows, f"Importing {importer.noun}"),
        )
        summary = importer.run(locate(read_file(file, MAX_BYTES), importer.layout, hints), job)
        self.stdout.write(importer.headline(summary, dry_run))
        self.report(summary)
        if dry_run:
            self.notice("This was a dry run: nothing was stored.")

    def report(self, summary: Summary) -> None:
        if count := len(summary.newcomers):
            names = ", ".join(newcomer.name for newcomer in summary.newcomers[:_NEWCOMERS_NAMED])
            self.stdout.write(f"New players ({count:,}): {names}{'…' * (count > _NEWCOMERS_NAMED)}")
        for newcomer in summary.newcomers:
            if newcomer.resembles:
                self.notice(f"Check the spelling: {newcomer.name} is new, and is like {newcomer.resembles}.")
        for note in summary.notes:
            self.notice(note)
        for heading, sheet in summary.effects.items():
            self.stdout.write(f"\n{heading}")
            self.print_sheet(sheet, "table")


def read_file(path: str, limit: int) -> bytes:
    """The file's bytes, stopping one past the limit so that the caller can refuse it."""
    if path == "-":
        return sys.stdin.buffer.read(limit + 1)
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}. Check the file's name and folder.") from error
