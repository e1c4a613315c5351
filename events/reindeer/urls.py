from django.urls import include, path

from events.reindeer.views import coach, friendly, host, watch

app_name = "reindeer"

match_patterns = [
    path("", watch.home, name="home"),
    path("rolls/", watch.stage, name="rolls"),
    path("rolls/<int:number>/", watch.stage, name="stage"),
    path("deer/", watch.deer, name="deer"),
    path("rules/", watch.rules, name="rules"),
    path("dice/", watch.dice, name="dice"),
    path("record.json", watch.record, name="record"),
    path("join/link/<slug:token>/", coach.join, name="join"),
    path("team/", coach.team_page, name="team"),
    path("team/turn/", coach.turn_poll, name="turn"),
    path("team/talk/", coach.talk, name="talk"),
    path("team/seconding/", coach.require_seconding, name="require-seconding"),
    path("team/alone/", friendly.go_on_alone, name="go-on-alone"),
    path("team/leave/", friendly.leave, name="leave"),
    path("host/", host.host, name="host"),
    path("host/pool/", host.upload_pool, name="upload-pool"),
    path("host/pool/make/", host.make_pool, name="make-pool"),
    path("host/weather/", host.weather, name="weather"),
    path("host/teams/<int:number>/", host.team_settings, name="team-settings"),
    path("host/teams/<int:number>/invite/", host.invite, name="invite"),
    path("host/teams/<int:number>/move-on/", host.move_on, name="move-on"),
    path("host/coaches/<int:coach_id>/remove/", host.remove_coach, name="remove-coach"),
]

urlpatterns = [
    path("", friendly.play, name="play"),
    path("new/", host.new, name="new"),
    path("<slug:slug>/", include(match_patterns)),
]
