"""Hypothesis settings that give the same examples on every run."""

from hypothesis import HealthCheck, settings

from tests.sizes import FULL


def seeded(examples):
    scale = 20 if FULL else 1
    return settings(
        max_examples=examples * scale,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
