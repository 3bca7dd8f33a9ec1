"""Having Jupyter Book build a course, and saying what went into the site."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from itertools import islice
from pathlib import Path

import yaml
from filelock import FileLock

from stud8lib.game.course import CONFIG, course_terms
from stud8lib.game.errors import Stud8Error
from stud8lib.publish.bundle import runtime
from stud8lib.publish.caches import (
    cache_folder,
    digest,
    environment_digest,
    is_whole,
    mark_whole,
    newest,
)
from stud8lib.publish.course import EXTENSION, PAGES, TOC, Course

PREFIX = "[stud8] "  # it marks the lines of Sphinx's output that are meant for the author

_JUPYTER_BOOK = "from jupyter_book.cli.main import main; main()"
_NOISE = re.compile(
    r"\s|.*WARNING|Traceback|The above|During hand|=====|RuntimeError: *$|There was"
)
_EVERY_SITE = ("index.html", "search.html", "manifest.json", "offline.js", "licences.txt")


def expected_files(course: Course) -> list[str]:
    """The files of a site whose names are known before it is built."""
    pages = [course.name_of(page.with_suffix(".html")) for page in course.pages]
    return [*_EVERY_SITE, *pages, "objects.inv", ".buildinfo", ".nojekyll", "_static/basic.css"]


def _options(course: Course, work: Path) -> list[str]:
    """Write the author's settings with our extension added, and contents if the course has none.

    It gives the options that name those files.
    """
    config = deepcopy(course.config)
    sphinx = config["sphinx"] = config.get("sphinx") or {}
    listed = sphinx.get("extra_extensions") or []
    sphinx["extra_extensions"] = [*([listed] if isinstance(listed, str) else listed), EXTENSION]
    local = sphinx.get("local_extensions") or {}
    local.update({name: str(course.folder / place) for name, place in local.items()})
    (work / CONFIG).write_text(yaml.safe_dump(config), "utf-8")
    if (course.folder / TOC).exists():
        return [f"--config={work / CONFIG}"]
    (work / TOC).write_text(yaml.safe_dump(course.default_toc()), "utf-8")
    return [f"--config={work / CONFIG}", f"--toc={work / TOC}"]


def _cause(said: str) -> str:
    """What went wrong, without the tracebacks around it."""
    if ours := re.findall(r"(?:BuildError|Stud8Error|MalformedInput): (.*?)\n\n", said, re.DOTALL):
        return str(ours[-1])
    lines = (line for line in said.splitlines() if line.strip() and not _NOISE.match(line))
    return "Jupyter Book couldn't build this. " + "\n".join(islice(dict.fromkeys(lines), 3))


def _jupyter_book(course: Course, work: Path, report: Callable[[str], None]) -> None:
    command = [sys.executable, "-B", "-c", _JUPYTER_BOOK, "build", str(course.folder), "--nitpick"]
    command += [f"--path-output={work}", *_options(course, work)]
    command += ["--warningiserror"] if course.is_ours else []
    with (
        (work / "warnings.txt").open("wb") as warnings,
        subprocess.Popen(command, cwd=work, stdout=subprocess.PIPE, stderr=warnings) as build,
    ):
        for line in build.stdout or ():
            if remark := line.decode(errors="replace").partition(PREFIX)[2].strip():
                report(remark)
    said = (work / "warnings.txt").read_text("utf-8", "replace")
    said = re.sub(r"\x1b\[[\d;]*m", "", said).replace(f"{course.folder}{os.sep}", "").strip()
    if build.returncode:
        raise Stud8Error(_cause(said))
    if said:
        report(said)


def _published(course: Course, site: Mapping[str, bytes]) -> list[str]:
    """The course's files that have ended up in the site, as pages or as they are."""
    sizes, names = set(map(len, site.values())) - {0}, {Path(name).name for name in site}

    def is_published(path: Path) -> bool:
        page = course.name_of(path.with_suffix(""))
        if path in course.pages and {f"{page}.html", f"{page}-page.html"} & site.keys():
            return True
        is_copy = path.stat().st_size in sizes and path.read_bytes() in site.values()
        return is_copy or (path in course.pages and path.name in names)

    return [course.name_of(path) for path in course.files if is_published(path)]


def build_site(course: Course, report: Callable[[str], None]) -> dict[str, bytes]:
    """Every file of the site, by name. Sphinx's own work is kept for the next build."""
    course_terms(course.folder)  # so that a fault in them is named before the long wait
    others = [path for path in course.files if path.suffix not in PAGES]
    inputs = digest(environment_digest(), course.config, others)
    work = newest(cache_folder("courses", digest(course.folder)) / inputs, keeping=1)
    report(f"Building {course}.")
    with FileLock(work / "lock"), ThreadPoolExecutor() as pool:
        pool.submit(runtime)  # the build needs it only at the end, so it can be made meanwhile
        if not is_whole(work / "_build"):
            shutil.rmtree(work / "_build", ignore_errors=True)
        _jupyter_book(course, work, report)
        mark_whole(work / "_build")
        folder = work / "_build" / "html"
        paths = (path for path in folder.rglob("*") if path.is_file())
        site = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    report("\n  ".join(["Publishing:", *_published(Course(course.folder), site)]))
    return site
