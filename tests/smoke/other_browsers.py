"""The built book in Firefox and WebKit. `make smoke` runs this; it is no part of `make test`.

Neither browser needs a driver: each opens `reader.html`, which uses the book in a frame and then
asks the server for `result?` and what it found.
"""

import os
import shutil
import signal
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from urllib.parse import unquote

import pytest

from tests.support import ROOT


def firefox(profile):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    return [program, "--headless", "--no-remote", "--profile", profile]


def webkit(profile):
    return ["xvfb-run", "-a", next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))]


@pytest.mark.parametrize("command", [firefox, webkit])
def test_a_widget_answers_and_its_work_survives_a_reload(command, tmp_path):
    (tmp_path / "site").symlink_to(ROOT / "_build" / "html")
    (tmp_path / "profile").mkdir()
    shutil.copy(Path(__file__).with_name("reader.html"), tmp_path)
    results = Queue()

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            if self.path.startswith("/result?"):
                results.put(unquote(self.path.partition("?")[2]))

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        opening = [
            *command(tmp_path / "profile"),
            f"http://127.0.0.1:{server.server_port}/reader.html",
        ]
        home = os.environ | {"HOME": str(tmp_path / "profile")}
        with subprocess.Popen(opening, env=home, start_new_session=True) as browser:
            try:
                assert results.get(timeout=240) == "answered, reloaded, searched, returned"
            finally:
                os.killpg(browser.pid, signal.SIGKILL)
                server.shutdown()
