"""An import in the browser: upload or paste, preview, then all or nothing."""

from collections import deque
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from itertools import islice, takewhile

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from events.access import member
from events.downloads import sheet_response
from events.forms import posted, refusals_on
from events.imports.forms import PASTED, ReadingForm, SourceForm
from events.imports.importer import Importer, Job, Summary, import_reason
from events.models import Event, Upload
from events.sheets.faults import Faults
from events.sheets.grids import Line, decode
from events.sheets.headers import Hints, Plan, locate
from events.sheets.writing import as_text
from scoring.refusal import Refusal

_KEPT_FOR = timedelta(days=1)
_SAMPLE_ROWS = 6
_MOST_COLUMNS = 100
_MOST_LISTED = 500

Context = dict[str, object]


def import_page(request: HttpRequest, importer: Importer, *, event: Event | None, done: str) -> HttpResponse:
    """The whole of an import's view, which goes to the address `done` afterwards. Check the role first."""
    if extension := request.GET.get("template"):
        return sheet_response(importer.layout.template(), f"{importer.noun} template", extension)
    context: Context = {"event": event, "importer": importer, "title": f"Import {importer.noun}"}
    if "upload" not in request.GET:
        return _choose_source(request, importer, context)
    upload = _own_upload(request, "upload")
    if upload is None:
        messages.info(request, "That file has already been imported, or its preview has expired.")
        return redirect(request.path)
    return _preview(request, importer, upload, context, done)


def _own_upload(request: HttpRequest, parameter: str) -> Upload | None:
    key = request.GET.get(parameter, "")
    if not key.isdecimal() or len(key) > 18:
        return None
    return Upload.objects.filter(user=member(request), pk=int(key)).first()


def _choose_source(request: HttpRequest, importer: Importer, context: Context) -> HttpResponse:
    earlier = _own_upload(request, "again")
    pasted = decode(bytes(earlier.content)) if earlier and earlier.name == PASTED else ""
    form = SourceForm(posted(request), request.FILES or None, initial={"text": pasted})
    if form.is_valid():
        with refusals_on(form):
            name, content = form.source()
            locate(content, importer.layout, Hints())
            Upload.objects.filter(at__lt=timezone.now() - _KEPT_FOR).delete()
            upload = Upload.objects.create(user=member(request), name=name, content=content)
            return redirect(f"{request.path}?upload={upload.pk}")
    return render(request, "imports/source.html", {**context, "form": form, "submit": "Preview"})


def _preview(
    request: HttpRequest, importer: Importer, upload: Upload, context: Context, done: str
) -> HttpResponse:
    content = bytes(upload.content)
    found = _past_unknown_header(locate(content, importer.layout, Hints(sheet=request.GET.get("sheet", ""))))
    form = ReadingForm(posted(request), importer, found, _width(found))
    hints = form.hints()
    plan = locate(content, importer.layout, hints)
    confirmed = form.is_valid() and request.POST.get("import") == form.fingerprint()
    job = Job(member(request), import_reason(upload.name), form.switches(), hints.date_order, not confirmed)
    try:
        if confirmed:
            return _import(request, importer, upload, plan, job, done)
        context |= _outcome(importer, importer.run(plan, job))
    except Faults as refusal:
        context |= {"faults": refusal.faults[:_MOST_LISTED], "fault_count": len(refusal.faults)}
    except Refusal as refusal:
        context |= {"refusal": str(refusal), "missing": importer.layout.missing(plan.names)}
    context |= {"form": form, "upload": upload, "plan": plan, "sample": _sample(plan, len(hints.columns))}
    return render(request, "imports/preview.html", context)


def _import(
    request: HttpRequest, importer: Importer, upload: Upload, plan: Plan, job: Job, done: str
) -> HttpResponse:
    with transaction.atomic():
        # Of two clicks on the button, only one finds the upload still there.
        if Upload.objects.filter(pk=upload.pk).delete()[0]:
            messages.success(request, importer.headline(importer.run(plan, job)))
    return redirect(done)


def _outcome(importer: Importer, summary: Summary) -> Context:
    return {
        "summary": summary,
        "headline": importer.headline(summary, dry_run=True),
        "doubtful": [newcomer for newcomer in summary.newcomers if newcomer.resembles][:_MOST_LISTED],
        "newcomers": summary.newcomers[:_MOST_LISTED],
        "effects": [
            (heading, sheet, [[as_text(cell) for cell in row] for row in sheet.rows[:_MOST_LISTED]])
            for heading, sheet in summary.effects.items()
        ],
    }


def _past_unknown_header(plan: Plan) -> Plan:
    """Suggest that words above numbers are a header in another language. The page shows it as one."""
    lines = _first_lines(plan)[:2]
    has_digits = [any(char.isdigit() for cell in cells for char in str(cell)) for _, cells in lines]
    return replace(plan, first_row=lines[1][0]) if not plan.names and has_digits == [False, True] else plan


def _width(plan: Plan) -> int:
    widths = [len(cells) for _, cells in _first_lines(plan)]
    return max(len(plan.names), min(max(widths, default=1), _MOST_COLUMNS))


def _sample(plan: Plan, width: int) -> list[tuple[int, list[str]]]:
    return [(number, [*map(str, cells), *[""] * width][:width]) for number, cells in _first_lines(plan)]


def _first_lines(plan: Plan) -> list[Line]:
    """The header, or whatever is just above the data, and the first rows of the data."""
    lines: list[Line] = []
    with suppress(Refusal):  # Reading the file reports it.
        lines += deque(takewhile(lambda line: line[0] < plan.first_row, plan.grid.lines()), maxlen=1)
        for line in islice(plan.lines(), _SAMPLE_ROWS):
            lines.append(line)
    return lines
