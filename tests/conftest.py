"""Settings shared by all the tests."""

import os

from hypothesis import HealthCheck, settings

_PATIENT = {"deadline": None, "database": None, "suppress_health_check": [HealthCheck.too_slow]}
settings.register_profile("quick", max_examples=25, derandomize=True, **_PATIENT)
# HYPOTHESIS_PROFILE=wide searches further, and somewhere new each time.
settings.register_profile("wide", max_examples=2000, **_PATIENT)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))
