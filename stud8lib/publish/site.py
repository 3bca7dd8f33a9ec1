"""Building a course into a site, and serving one."""

import filecmp
import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from pathlib import Path

from filelock import FileLock

from stud8lib.game.errors import Stud8Error
from stud8lib.publish.bundle import NO_NPM, runtime
from stud8lib.publish.caches import (
    cache_folder,
    digest,
    digest_of_files,
    environment_digest,
    is_whole,
    mark_whole,
    newest,
)
from stud8lib.publish.course import Course
from stud8lib.publish.files import files_in
from stud8lib.publish.staging import Report, Stage

_JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"
_NOISE = re.compile(
    r"\s|Traceback|The above exc|During handling|=====|RuntimeError: *$|There was an error in"
)


def expected_files(course: Course) -> list[str]:
    """The files of a site whose names are known before it is built."""
    pages = [f"{course.address(page)}.html" for page in course.pages]
    top = [
        "index.html",
        "search.html",
        "manifest.json",
        "offline.js",
        "licences.txt",
        "objects.inv",
    ]
    return [*top, *pages, ".buildinfo", ".nojekyll", "_static/basic.css"]


def _lay_out(files: dict[str, bytes], others: dict[str, Path], source: Path) -> None:
    """A page that has not changed is not touched, so that Sphinx does not read it again."""
    names = files.keys() | others.keys()
    for path in files_in(source):
        if path.relative_to(source).as_posix() not in names:
            path.unlink()
    for name in names:
        path = source / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name in files:
            if not path.exists() or path.read_bytes() != files[name]:
                path.write_bytes(files[name])
        elif not (path.exists() and filecmp.cmp(others[name], path, shallow=False)):
            shutil.copyfile(others[name], path)


def _cause(said: str) -> str:
    """The first thing that went wrong, without the tracebacks around it."""
    lines = (line for line in said.splitlines() if line.strip() and not _NOISE.match(line))
    return "\n".join(islice(dict.fromkeys(lines), 3))


def _jupyter_book(work: Path, is_strict: bool) -> str:
    """Write every page afresh, and return the warnings."""
    shutil.rmtree(work / "_build" / "html", ignore_errors=True)
    command = [sys.executable, "-c", _JUPYTER_BOOK, "build", str(work / "source"), "-n", "-q"]
    done = subprocess.run(
        [*command, "--path-output", str(work), *(["-W"] if is_strict else [])],
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    said = re.sub(r"\x1b\[[\d;]*m", "", done.stderr).replace(f"{work / 'source'}{os.sep}", "")
    if done.returncode or said:
        shutil.rmtree(work / "_build" / ".doctrees", ignore_errors=True)  # or it would not recur
    if done.returncode:
        raise Stud8Error(f"Jupyter Book couldn't build this. {_cause(said or done.stdout)}")
    return said.strip()


def build_site(course: Course, report: Report) -> dict[str, bytes]:
    """Every file of the site, by name. In the lesson book a warning fails the build."""
    work = newest(cache_folder("courses", digest(course.folder)) / environment_digest(), keeping=1)
    report(f"Building {course}.")
    for remark in course.remarks():
        report(remark)
    with FileLock(work / "lock"):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            scripts = pool.submit(runtime)
            stage = Stage(course, work / "runs", report)
            files = stage.files(pool)
        if not any(scripts.result().glob("pyodide-*")):
            report(NO_NPM)
        others = {path.relative_to(course.folder).as_posix(): path for path in stage.others}
        _lay_out(files, others, work / "source")
        inputs = (
            digest_of_files(files_in(work / "source")),
            [*files, *others],
            scripts.result().name,
        )
        built, site = work / f"built-{digest(inputs)}", work / "_build" / "html"
        if not is_whole(work / "_build"):
            shutil.rmtree(work / "_build", ignore_errors=True)
        if not (built.exists() and site.is_dir()):
            report("Writing the pages")
            for stale in work.glob("built-*"):
                stale.unlink()
            built.write_text(_jupyter_book(work, course.is_ours), "utf-8")
            mark_whole(work / "_build")
        if warnings := built.read_text("utf-8"):
            report(warnings)
        paths = (path for path in site.rglob("*") if path.is_file())
        whole = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
    report("\n  ".join(["Publishing:", *stage.published(whole)]))
    return whole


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
            f"Port {port} is busy or can't be used ({error.strerror}). Choose another with --port."
        ) from error
