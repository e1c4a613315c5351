"""Runs one benchmark, in this process, against the empty data folder that it is given."""

import logging
import sys
from importlib import import_module

import django

django.setup()
logging.disable(logging.WARNING)  # Of slow and refused requests.
import_module("events.database").prepare(create=True, announce=lambda text: None)
for figure in import_module(f"tests.benchmarks.bench_{sys.argv[1]}").measure():
    print(figure, flush=True)
