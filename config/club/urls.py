from django.urls import path

from config.club import views

app_name = "club"
urlpatterns = [
    path("archive/", views.search_archive, name="archive"),
    path("club/", views.edit, name="settings"),
    path("club/logo.png", views.logo, name="logo"),
    path("club/test-mail/", views.send_test_mail, name="test-mail"),
    path("calendar/", views.calendar_page, name="calendars"),
    path("calendar/new-link/", views.new_calendar_link, name="new-calendar-link"),
    path("calendar/events.ics", views.public_calendar, name="calendar"),
    path("calendar/link/<slug:token>/games.ics", views.own_calendar, name="own-calendar"),
    path("events/<slug:slug>/calendar.ics", views.event_calendar, name="event-calendar"),
]
