"""Calling the API as a bot would."""

from itertools import count

from django.test import Client

from config.api.tokens import issue_token

_numbers = count()


class Bot:
    """Holds a token of `user`, or none."""

    def __init__(self, user=None):
        token = user and issue_token(user, f"Bot {next(_numbers)}")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        self.client = Client(headers=headers, enforce_csrf_checks=True)

    def get(self, path, answers=200, **query):
        return _answer(self.client.get(f"/api/v1/{path}", query), answers)

    def items(self, path, **query):
        return self.get(path, **query)["items"]

    def post(self, path, answers=200, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        return _answer(
            self.client.post(f"/api/v1/{path}", body, "application/json", headers=headers), answers
        )


def columns(items, *names):
    """Each item's player's name, followed by the named values."""
    return [(item["player"]["name"], *(item[name] for name in names)) for item in items]


def _answer(response, status):
    assert response.status_code == status, response.text
    return response.json()
