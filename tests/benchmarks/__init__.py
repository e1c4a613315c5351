"""Benchmarks, run by `manage.py benchmark`. Each `bench_NAME.py` has a `measure()` that yields figures."""
