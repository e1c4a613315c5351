"""The site as it is served, with one more route."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.empty_view.urls"
