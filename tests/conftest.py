import contextlib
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
# Hypothesis mixes in the constants of every module that is imported so far, and has no setting to
# stop that. A seeded test would then depend on which tests ran before it on its worker.
with contextlib.suppress(ImportError):  # The oldest that is allowed does not do so.
    from hypothesis.internal.conjecture import providers

    providers._get_local_constants = lambda: providers._local_constants


def pytest_collection_finish():
    # Otherwise each full collection of garbage walks every imported library again.
    gc.freeze()
