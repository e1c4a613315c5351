"""Real `serve` and command processes on this machine's loopback, for what a test client cannot show."""

import http.client
import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, urlencode

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from tests.factories import client_of

MANAGE = Path(__file__).resolve().parents[1] / "manage.py"
CSRF_TOKEN = "c" * 32


def database_url(**changes):
    database = {**connection.settings_dict, **changes}
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    account = f"{quote(database['USER'])}:{quote(database['PASSWORD'])}"
    return f"postgres://{account}@{database['HOST']}:{database['PORT']}/{database['NAME']}"


def start(*arguments, **options):
    return spawn([sys.executable, MANAGE, *map(str, arguments)], **options)


def spawn(command, environment=(), **options):
    """A process on this one's database, in a process group of its own."""
    shared = {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": database_url(),
        "MUSTERHALL_DATA": str(settings.DATA_DIR),
        "MUSTERHALL_SECRET_KEY": str(settings.SECRET_KEY),
        "PYTHONDONTWRITEBYTECODE": "",  # Or each process compiles the project afresh.
    }
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen(
        command,
        env={**os.environ, **shared, **dict(environment)},
        start_new_session=True,
        text=True,
        **options,
    )


def kill(process):
    """As a power cut would: no handler runs, in the process or in its workers."""
    if process.returncode is None:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def wait_until(condition, what, seconds=90):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def session_of(user):
    return client_of(user).cookies[settings.SESSION_COOKIE_NAME].value


class Reply(NamedTuple):
    status: int
    text: str
    headers: http.client.HTTPMessage

    @property
    def session(self):
        return re.search(r"sessionid=(\w+)", str(self.headers))[1]


class Server(NamedTuple):
    process: subprocess.Popen
    port: int

    def request(self, path, data=None, *, files=None, session="", headers=(), timeout=120):
        headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF_TOKEN}", **dict(headers)}
        body = None
        if files:
            uploads = {field: SimpleUploadedFile(*file) for field, file in files.items()}
            body = encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": CSRF_TOKEN, **data, **uploads})
            headers["Content-Type"] = MULTIPART_CONTENT
        elif data is not None:
            body = urlencode({"csrfmiddlewaretoken": CSRF_TOKEN, **data})
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)
        try:
            link.request("GET" if data is None else "POST", path, body, headers)
            response = link.getresponse()
            return Reply(response.status, response.read().decode(), response.headers)
        finally:
            link.close()

    def is_up(self, path="/health"):
        assert self.process.poll() is None, "The server stopped"
        try:
            return self.request(path).status == 200
        except OSError:
            return False


@contextmanager
def serving(*arguments, workers=1, **options):
    port = free_port()
    options = {"stdout": subprocess.DEVNULL, "stderr": None, **options}
    server = Server(start("serve", "--port", port, "--workers", workers, *arguments, **options), port)
    try:
        wait_until(server.is_up, "the server")
        yield server
    finally:
        kill(server.process)
