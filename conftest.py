"""Set-up shared by the tests and by nbval's run of the chapters."""

import matplotlib.font_manager  # noqa: F401  (a first, slow run would print a notice into a cell)
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200)
settings.load_profile("seeded")
