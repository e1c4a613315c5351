"""Mail leaves after the commit and on a thread of its own, so it can neither lose nor hold up a result."""

import logging
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction

logger = logging.getLogger(__name__)

# Python waits for this thread at exit, so a cron command's mail still goes out.
outgoing = ThreadPoolExecutor(max_workers=1, thread_name_prefix="mail")


class Letter(NamedTuple):
    to: str
    subject: str
    text: str


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def send_after_commit(letters: Iterable[Letter]) -> None:
    # A header is one line, whatever a name or a comment in it holds.
    messages = [EmailMessage(" ".join(subject.split()), text, to=[to]) for to, subject, text in letters]
    if messages and is_set_up():
        transaction.on_commit(lambda: outgoing.submit(_send, messages), robust=True)


def _send(messages: list[EmailMessage]) -> None:
    try:
        with get_connection() as server:
            for message in messages:
                try:
                    server.send_messages([message])
                except (OSError, ValueError) as error:  # One bad address must not stop the rest.
                    logger.error("Could not mail “%s”: %s", message.subject, type(error).__name__)
    except OSError as error:
        logger.error("Could not use the mail server %s: %s", settings.EMAIL_HOST, error)
