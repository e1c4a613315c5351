from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.text import slugify

from events.access import Role, event_view, member, public, role_of, site_view
from events.downloads import file_response
from events.forms import posted, refusals_on
from events.models import Event, SavedSystem, Stage
from events.systems import library, saving
from events.systems.editor import Editor
from events.writes import writing
from scoring.forms import Calculator
from scoring.refusal import Refusal
from scoring.rules.files import parse_system, write_system
from scoring.rules.presets import preset_texts
from scoring.rules.summary import summarise
from scoring.rules.system import System


class ShortNameForm(forms.Form):
    slug = forms.SlugField(
        label="Short name",
        required=False,
        max_length=50,
        help_text="Used in its address and in commands. Leave it blank to make one from the name.",
    )

    def slug_for(self, system: System) -> str:
        if not self.is_valid():
            raise Refusal("A short name has up to 50 letters, digits and hyphens.")
        if slug := self.cleaned_data["slug"] or slugify(system.name)[:50]:
            return str(slug)
        raise Refusal("Give the system a short name in Latin letters, for its address.")


class UploadForm(ShortNameForm):
    field_order = ["file"]
    file = forms.FileField(label="TOML file")


@public
def index(request: HttpRequest) -> HttpResponse:
    everything = library.systems().items()
    context = {
        "presets": [(slug, system) for slug, system in everything if slug in preset_texts()],
        "saved": [(slug, system) for slug, system in everything if slug not in preset_texts()],
        "may_create": role_of(request.user) >= Role.ORGANISER,
    }
    return render(request, "systems/index.html", context)


@public
def show(request: HttpRequest, slug: str) -> HttpResponse:
    text = library.system_texts().get(slug)
    if text is None:
        raise Http404("There is no such scoring system.")
    may_create = role_of(request.user) >= Role.ORGANISER
    may_edit = may_create and saving.editable_by(request.user).filter(slug=slug).exists()
    return _system_page(request, text, slug, {"slug": slug, "may_create": may_create, "may_edit": may_edit})


@event_view(Event.Kind.TOURNAMENT)
def of_stage(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages.exclude(scoring=""), number=number)
    return _system_page(request, stage.scoring, event.slug, {"event": event, "stage": stage})


@site_view(Role.ORGANISER)
def new(request: HttpRequest) -> HttpResponse:
    start = parse_system(library.system_text(request.GET.get("from", "win-draw-loss")))
    short_name = ShortNameForm(posted(request))

    def save(system: System) -> str:
        return _keep(
            SavedSystem(slug=short_name.slug_for(system), author=member(request)), write_system(system)
        )

    return _editor_page(request, start, save, {"title": "A new scoring system", "short_name": short_name})


@site_view(Role.ORGANISER)
def edit(request: HttpRequest, slug: str) -> HttpResponse:
    saved = get_object_or_404(saving.editable_by(request.user), slug=slug)
    context = {"title": f"Edit {saved}", "note": "Events that already use this system keep their own copy."}
    return _editor_page(
        request, parse_system(saved.text), lambda new: _keep(saved, write_system(new)), context
    )


@event_view(Event.Kind.TOURNAMENT, Role.ORGANISER)
def edit_of_stage(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    stage = get_object_or_404(event.stages.exclude(scoring=""), number=number)

    def save(system: System) -> str:
        with writing(event, by=member(request)) as write:
            saving.change_scoring(write, Stage.objects.get(pk=stage.pk), write_system(system))
        return reverse("systems:stage", args=[event.slug, number])

    note = "This changes this stage alone, and scores its games so far again."
    context = {"event": event, "title": f"Scoring for {stage}", "note": note}
    return _editor_page(request, parse_system(stage.scoring), save, context)


@site_view(Role.ORGANISER)
def upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            text = library.text_of_file(form.cleaned_data["file"].read(library.MOST_BYTES))
            slug = form.slug_for(parse_system(text))
            return redirect(_keep(SavedSystem(slug=slug, author=member(request)), text))
    return render(
        request, "form_page.html", {"title": "Upload a scoring system", "form": form, "submit": "Upload"}
    )


@site_view(Role.ORGANISER)
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    saved = get_object_or_404(saving.editable_by(request.user), slug=slug)
    if request.method == "POST":
        saved.delete()
        messages.success(request, f"Deleted {saved}.")
        return redirect("systems:index")
    intro = "Events that use it keep their own copy."
    context = {"title": f"Delete {saved}?", "intro": intro, "form": forms.Form(), "submit": "Delete"}
    return render(request, "form_page.html", context)


def _keep(saved: SavedSystem, text: str) -> str:
    saved.text = text
    saving.save_system(saved)
    return saved.get_absolute_url()


def _system_page(request: HttpRequest, text: str, file_name: str, context: dict[str, Any]) -> HttpResponse:
    if request.GET.get("format") == "toml":
        return file_response(text.encode(), f"{file_name}.toml", "application/toml")
    system = parse_system(text)
    context |= {"system": system, "summary": summarise(system), "calculator": Calculator(system, request.GET)}
    return render(request, "systems/show.html", context)


def _editor_page(
    request: HttpRequest, start: System, save: Callable[[System], str], context: dict[str, Any]
) -> HttpResponse:
    editor = Editor(start, posted(request))
    try:
        system = editor.system()
        context |= {"summary": summarise(system), "calculator": Calculator(system, request.POST)}
        if "download" in request.POST:
            return file_response(write_system(system).encode(), f"{system.name}.toml", "application/toml")
        if "save" in request.POST:
            address = save(system)
            messages.success(request, f"Saved {system.name}.")
            return redirect(address)
    except Refusal as refusal:
        context["fault"] = str(refusal)
    # While the system is faulty there is no calculator, so its numbers wait in hidden fields.
    tried = {key: value for key, value in request.POST.items() if key.startswith("try-")}
    template = "systems/_trial.html" if "HX-Request" in request.headers else "systems/editor.html"
    return render(request, template, context | {"editor": editor, "tried": tried})
