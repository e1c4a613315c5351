"""Dates as people type them into forms."""

from datetime import date

from django import forms

YEARS = range(1900, 3000)


def validate_year(day: date) -> None:
    """A date box takes “26” for the year 26, and near the calendar's ends a time zone overflows."""
    if day.year not in YEARS:
        raise forms.ValidationError(f"The year {day.year} cannot be right. Give it in full, such as 2027.")


def day_field(help_text: str = "") -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(required=False, validators=[validate_year], widget=widget, help_text=help_text)
