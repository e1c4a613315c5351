import os

import pytest
from django.core.cache import cache
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def empty_cache():
    cache.clear()


def pytest_ignore_collect(collection_path, config):
    # The plain test command runs without Playwright installed.
    if collection_path.name == "journeys" and config.option.markexpr == "not browser":
        return True
    return None


def pytest_configure(config):
    if config.option.markexpr != "not browser":
        # Playwright keeps an event loop running in the tests' thread.
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
