"""Building the book into a site, and serving one."""

import subprocess
import sys
from collections.abc import Callable
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from stud8lib.game.errors import Stud8Error
from stud8lib.publish.chapters import SOURCE, chapters
from stud8lib.publish.sphinx_extension import NO_NPM

_JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"


def expected_files() -> list[str]:
    """The files of a site whose names are known before it is built."""
    pages = [f"book/{chapter.stem}.html" for chapter in chapters()]
    top = [
        "index.html",
        "search.html",
        "manifest.json",
        "offline.js",
        "licences.txt",
        "objects.inv",
    ]
    return [*top, *pages, ".buildinfo", ".nojekyll", "_static/basic.css"]


def build_site(folder: Path, report: Callable[[str], None], source: Path = SOURCE) -> Path:
    """Run every chapter afresh, and return the site, inside `folder`. A warning fails it."""
    command = [sys.executable, "-u", "-c", _JUPYTER_BOOK, "build", str(source), "-W", "-n"]
    total, done, log = len(list(source.glob("book/*.ipynb"))), 0, []
    with subprocess.Popen(
        [*command, "--path-output", str(folder)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as build:
        for line in build.stdout or ():
            log.append(line)
            if "Executing notebook using" in line:
                done += 1
                report(f"Running chapter {done} of {total}")
            elif "preparing documents" in line:
                report("Writing the pages and adding Pyodide")
            elif NO_NPM in line:
                report(NO_NPM)
    if build.returncode:
        raise Stud8Error(f"The build failed. It ended with:\n{''.join(log[-60:])}")
    return folder / "_build" / "html"


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012  (Windows can say text/plain)

    def log_message(self, *_: object) -> None:
        """A line for each file would bury the address."""


def site_server(site: Path, port: int) -> ThreadingHTTPServer:
    """A server on loopback, listening but not yet serving."""
    try:
        return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=site))
    except OSError as error:
        raise Stud8Error(
            f"Port {port} is busy or cannot be used ({error.strerror}). Choose another with --port."
        ) from error
