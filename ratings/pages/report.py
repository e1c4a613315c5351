"""The loser sees what is at stake, and reports."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from events.access import Role, event_view, own_player
from events.forms import OnceField, posted, refusals_on
from events.models import Event, Game, Player
from ratings import closing, reporting
from ratings.claims.settling import claims_like
from ratings.games import LONGEST_COMMENT, LONGEST_SHIP, Facts, open_match
from ratings.models import League, LedgerLine
from ratings.rules.ledger import Kind, State
from ratings.selection.carrying import challenge_behind, lacks_selection
from scoring.numbers import signed


class LossForm(forms.Form):
    key = OnceField()
    kind = forms.ChoiceField(
        choices=[(kind, kind) for kind in (Kind.PATROL, Kind.ELIMINATION)], widget=forms.HiddenInput
    )
    another = forms.BooleanField(required=False)
    claim = forms.IntegerField(required=False, widget=forms.HiddenInput)
    loser_ship = forms.CharField(label="Your ship", max_length=LONGEST_SHIP, required=False)
    winner_ship = forms.CharField(label="Their ship", max_length=LONGEST_SHIP, required=False)
    comment = forms.CharField(max_length=LONGEST_COMMENT, required=False, widget=forms.Textarea({"rows": 2}))

    def save(self, league: League, winner: Player, loser: Player) -> Game:
        data = self.cleaned_data
        details = {name: data[name] for name in ("winner_ship", "loser_ship", "comment")}
        facts = Facts(winner, loser, kind=Kind(data["kind"]), **details)
        answers = {name: data[name] for name in ("key", "another")}
        return reporting.report_loss(league, facts, by=loser.user, claim_id=data["claim"], **answers)


@event_view(Event.Kind.LEAGUE, Role.MEMBER)
def report(request: HttpRequest, event: Event, pk: int) -> HttpResponse:
    league, winner, loser = event.league, get_object_or_404(Player, pk=pk), own_player(request)
    match = open_match(league, winner, loser)
    asked = request.POST.get("kind") or request.GET.get("kind")
    kind = Kind.ELIMINATION if match and asked != Kind.PATROL else Kind.PATROL
    form = LossForm(posted(request), initial={"kind": kind})
    facts, question = Facts(winner, loser, kind=kind), None
    if form.is_valid():
        with refusals_on(form):
            try:
                game = form.save(league, winner, loser)
            except reporting.MinutesApart as asking:
                question = str(asking)
            else:
                messages.success(request, _receipt(event, game, winner))
                return redirect(event)
    context = {
        "event": event,
        "form": form,
        "winner": winner,
        "loser": loser,
        "kind": kind,
        "match": match,
        "question": question,
        "claims": claims_like(league, facts) if kind == Kind.PATROL else None,
        "challenge": challenge_behind(league, facts),
        "must_choose": lacks_selection(league, facts),
        "stakes": reporting.stakes(league, winner, loser, kind),
    }
    return render(request, "league/report.html", context)


def _receipt(event: Event, game: Game, winner: Player) -> str:
    line = LedgerLine.objects.filter(game=game).first()
    if line is None:
        return f"Your loss to {winner} was already reported, and the judge has voided it."
    if line.state == State.CREDITED:
        return f"Your loss to {winner} is reported: {signed(-line.standing_points)} in the standings."
    return f"Your loss to {winner} is reported. {line.why(closing.open_quarter(event.league).number)}"
