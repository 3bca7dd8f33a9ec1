"""Set-up shared by the tests and by nbval's run of the chapters."""

import gc

import matplotlib.font_manager  # noqa: F401  (a first, slow run would print a notice into a cell)
import pytest
from hypothesis import settings

from stud8lib.publish.kernels import use_socket_files

use_socket_files()
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=200)
settings.load_profile("seeded")
gc.set_threshold(50_000)  # or the sweeps spend much of their time looking for garbage


def pytest_collection_modifyitems(items):
    """One process starts on a test that builds the site, while the other tests the widgets.

    The short notebooks stay last, so that neither process is left waiting at the end.
    """
    first = ("tests/browser/test_every_page.py", "tests/widgets/")
    items.sort(key=lambda item: not item.nodeid.startswith(first))


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory, worker_id):
    """Builds keep their work in a folder that all test processes share, and no other run does."""
    base = tmp_path_factory.getbasetemp()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STUD8_CACHE", str((base if worker_id == "master" else base.parent) / "cache"))
        yield
