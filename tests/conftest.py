import gc

from hypothesis import HealthCheck, settings

from tests.effort import effort

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=effort(quick=8, thorough=25),
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.differing_executors],
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise each full collection of garbage walks every imported library again.
    gc.freeze()
