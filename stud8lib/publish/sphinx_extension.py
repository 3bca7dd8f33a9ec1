"""The Sphinx extension that makes a Jupyter Book live, however its build was started."""

import atexit
import multiprocessing
import os
from functools import partial
from pathlib import Path
from typing import Any

from jupyter_cache import get_cache
from sphinx.application import Sphinx
from sphinx.ext.mathjax import MATHJAX_URL

from stud8lib.game.course import CONFIG, course_terms
from stud8lib.publish import dressing
from stud8lib.publish.bundle import MATHJAX, NO_NPM, can_bundle, release_name
from stud8lib.publish.caches import digest, digest_of_files, environment_digest
from stud8lib.publish.course import TOC, Course
from stud8lib.publish.finishing import Site
from stud8lib.publish.kernels import use_socket_files
from stud8lib.publish.pages import choose_pages, say
from stud8lib.publish.reading import PageParser, after_reading
from stud8lib.publish.settings import fill_in_defaults
from stud8lib.publish.wheel import wheel_name

_HERE = Path(__file__).parent
_MOST_PROCESSES = 8
# Jupyter Book loads these. They keep nothing from reading a page, but don't tell Sphinx so.
_SAFE_IN_PARALLEL = {"sphinx_jupyterbook_latex", "sphinx_multitoc_numbering"}


def _configure(app: Sphinx, config: Any) -> None:
    config.html_context["stud8_wheel"] = wheel_name()
    config.templates_path = [*config.templates_path, str(_HERE / "templates")]
    config.html_additional_pages = {**config.html_additional_pages, "search": "search.html"}
    if not can_bundle():
        say(NO_NPM)
    elif config.mathjax_path == MATHJAX_URL:
        config.mathjax_path = f"{release_name()}/{MATHJAX}"
    # Our kernel's description comes first, so that "python3" always means this Python.
    places = filter(None, [str(_HERE / "jupyter"), os.environ.get("JUPYTER_PATH")])
    os.environ["JUPYTER_PATH"] = os.pathsep.join(places)
    use_socket_files()


def _end_reading_processes() -> None:
    """After a failure Sphinx asks them to stop, but one that is running a notebook may not hear.

    It would then wait for ever to hand over its pages, and the build would wait for it.
    """
    for process in multiprocessing.active_children():
        process.kill()


def _use_every_core(app: Sphinx, config: Any) -> None:
    if config.stud8_parallel:
        for name in app.extensions.keys() & _SAFE_IN_PARALLEL:
            app.extensions[name].parallel_read_safe = True
        app.parallel = min(2 * (os.cpu_count() or 1), _MOST_PROCESSES)  # a kernel is often waiting
        atexit.register(_end_reading_processes)


def _read_dropped_pages(app: Sphinx, env: Any) -> None:
    """If a page fails while Sphinx is still starting its processes, it drops their pages and says
    nothing. Reading them again brings the failure out.
    """
    for page in sorted(env.found_docs - env.all_docs.keys()):
        app.builder.read_doc(page)


def _forget_cached_runs(settings: Any, around: str) -> None:
    """Jupyter's cache goes by a page's code alone, so we empty it when anything else changes."""
    cache = get_cache(settings.execution_cache_path)
    last = Path(cache.path, "stud8-inputs.txt")
    if not last.exists() or last.read_text("utf-8") != around:
        for record in cache.list_cache_records():
            cache.remove_cache(record.pk)
        last.write_text(around, "utf-8")


def _pages_to_run_again(course: Course, app: Sphinx, env: Any, *_: object) -> list[str]:
    """Those whose text, data or library has changed. Sphinx goes only by dates."""
    pages = {page: Path(env.doc2path(page)) for page in env.found_docs}
    not_data = {*pages.values(), course.folder / CONFIG, course.folder / TOC}
    data = [path for path in course.files if path not in not_data and path.suffix != ".ipynb"]
    around = digest(environment_digest(), course_terms(course.folder), data, digest_of_files(data))
    if env.mystnb_config.execution_mode == "cache":
        _forget_cached_runs(env.mystnb_config, around)
    before = getattr(env, "stud8_inputs", {})
    env.stud8_inputs = {page: (around, digest_of_files([path])) for page, path in pages.items()}
    return [page for page in pages if before.get(page) != env.stud8_inputs[page]]


def setup(app: Sphinx) -> dict[str, bool]:
    course = Course(Path(app.srcdir))
    site = Site(course, app)
    app.add_config_value("stud8_moved", {}, "html")
    app.add_config_value("stud8_parallel", False, "")
    app.add_source_parser(PageParser, override=True)
    if not course.is_ours:
        app.add_post_transform(dressing.UnlinkMissingPages)
    app.connect("config-inited", partial(fill_in_defaults, course), priority=1)
    app.connect("config-inited", _configure)
    app.connect("config-inited", _use_every_core)
    app.connect("config-inited", partial(choose_pages, course), priority=950)
    app.connect("env-get-outdated", partial(_pages_to_run_again, course))
    app.connect("env-updated", _read_dropped_pages, priority=100)
    app.connect("doctree-read", partial(after_reading, course), priority=100)
    app.connect("doctree-resolved", dressing.dress)
    app.connect("html-page-context", dressing.prepare_page, priority=900)
    app.connect("builder-inited", site.start)
    app.connect("env-updated", site.pages_to_write_again)
    app.connect("write-started", site.clear_copies)
    app.connect("html-page-context", site.write_download, priority=100)
    app.connect("html-collect-pages", site.homework_pages)
    app.connect("build-finished", site.finish, priority=900)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
