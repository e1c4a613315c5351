"""Runs one benchmark, in this process, against the empty data folder that it is given."""

import sys
from importlib import import_module

import django

django.setup()
import_module("events.database").prepare(create=True, announce=lambda text: None)
for figure in import_module(f"tests.benchmarks.bench_{sys.argv[1]}").measure():
    print(figure, flush=True)
