"""The `stud8` command. Each subcommand imports its own heavy tools, so the others start quickly."""

import os
import sys
import webbrowser
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from io import TextIOWrapper
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from stud8lib.game.course import course_terms
from stud8lib.game.errors import Stud8Error
from stud8lib.game.houses import HOUSES
from stud8lib.game.words import counted, listed
from stud8lib.history.loading import decoded
from stud8lib.practice.sheets import PAGES
from stud8lib.practice.topics import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.publish.files import OutputFolder

if TYPE_CHECKING:
    from stud8lib.publish.course import Course

COURSE = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
FOLDER = click.Path(file_okay=False, path_type=Path)

Settings = Mapping[str, object]


class _PlainErrors(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (Stud8Error, OSError) as error:
            raise click.ClickException(str(error)) from error


def _require(module: str, package: str) -> None:
    if find_spec(module) is None:
        raise Stud8Error(f"This needs {package}, which is missing. Reinstall stud8lib to get it.")


@click.group(cls=_PlainErrors)
@click.version_option(package_name="stud8lib")
def main() -> None:
    """The Stud/8 lesson book."""
    # Suits and names need UTF-8, which is not the default for a file or a pipe on Windows.
    os.environ["PYTHONIOENCODING"] = "utf-8"  # for the programs that a command starts
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@main.command()
@click.argument("folder", type=COURSE, required=False)
@click.option("--out", type=FOLDER, help="Write the site here and exit, instead of serving it.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the book once it is built.")
def book(folder: Path | None, out: Path | None, port: int, browser: bool) -> None:
    """Build the notebooks in FOLDER into a book, and serve it to this computer only.

    With no FOLDER, it builds the course that you are in, or else the lesson book.
    """
    _require("jupyter_book", "Jupyter Book")
    from stud8lib.hosts.preview import site_server
    from stud8lib.publish.bundle import withdraw_service_worker
    from stud8lib.publish.course import find_course
    from stud8lib.publish.site import build_site, expected_files

    course = find_course(folder)
    if out:
        site = OutputFolder(out, "book")
        if out.resolve() == course.folder:
            raise Stud8Error(f"The site needs a folder of its own, such as {out / 'site'}.")
        site.check([*expected_files(course), *site.written])  # before the long wait
        site.clear_drafts()
        site.write(build_site(course, click.echo))
        click.echo(f"The site is in {out}.")
        return
    with TemporaryDirectory() as scratch, site_server(Path(scratch), port) as server:
        OutputFolder(Path(scratch), "book").write(build_site(course, click.echo))
        withdraw_service_worker(Path(scratch))
        address = f"http://127.0.0.1:{server.server_port}/"
        click.echo(f"The book is at {address} (Ctrl+C stops it).")
        if browser:
            ThreadPoolExecutor().submit(webbrowser.open, address)
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _notebooks_to_run(course: "Course") -> Iterator[Path]:
    """Those that a build would run and that store their answers. We name any that are skipped."""
    from myst_nb.core.read import is_myst_markdown_notebook

    for path in course.pages:
        if path.suffix == ".md":
            if is_myst_markdown_notebook(path.read_text("utf-8-sig", "replace")):
                click.echo(f"Skipping {course.name_of(path)}: Markdown stores no answers.")
        elif course.runs(path):
            yield path
        else:
            click.echo(f"Skipping {course.name_of(path)}: _config.yml says not to run it.")


def _side_by_side(
    job: Callable[[Path, Settings], list[str]], notebooks: Mapping[Path, Settings]
) -> Iterator[tuple[Path, list[str] | Stud8Error]]:
    """Do a job on each notebook, under its `execute` settings. One that fails stops no other."""

    def attempt(path: Path) -> list[str] | Stud8Error:
        try:
            return job(path, notebooks[path])
        except Stud8Error as error:
            return error

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield from zip(notebooks, pool.map(attempt, notebooks), strict=True)


@main.command()
@click.argument("folder", type=COURSE, required=False)
def check(folder: Path | None) -> None:
    """Run the notebooks in FOLDER, and compare their answers with the ones that they have stored.

    It fails if an answer has changed, a cell hasn't been run, or an `as_the_text_says` check fails.
    With no FOLDER, it checks the course that you are in, or else the lesson book.
    """
    from stud8lib.publish import answers
    from stud8lib.publish.course import find_course

    course = find_course(folder)
    notebooks = dict.fromkeys(_notebooks_to_run(course), course.execute)
    if not notebooks:
        click.echo(f"There's nothing to check, since {course.folder} has no notebook to run.")
        return
    click.echo(f"Checking {course}.")
    faults = []
    for _, found in _side_by_side(answers.check, notebooks):
        faults += [str(found)] if isinstance(found, Stud8Error) else found
    if faults:
        click.echo("\n".join(faults))
        if all(answers.CHANGED in fault for fault in faults):
            click.echo("Where a new answer is the right one, stud8 refresh stores it.")
        raise Stud8Error("The check failed.")
    click.echo("Every stored answer is the engine's.")


@main.command()
@click.argument("folder", type=FOLDER)
def new(folder: Path) -> None:
    """Start a blank course in FOLDER: a short lesson, a page for the teacher, and its settings."""
    from stud8lib.publish import answers, chapters

    for path in chapters.start_course(folder):  # so that it opens with its answers
        answers.refresh(path, {})
    click.echo(f"Started a course in {folder}. To open it, run: stud8 teach {folder}")


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("folder", type=FOLDER, default="stud8-chapters")
@click.argument("lab_options", nargs=-1, type=click.UNPROCESSED)
@click.option("--port", type=click.IntRange(0, 65535), help="By default, a free one from 8888.")
@click.option("--browser/--no-browser", default=True, help="Open JupyterLab once it has started.")
@click.option("--restore", is_flag=True, help="Copy in any chapter that a course lacks.")
def teach(
    folder: Path, lab_options: tuple[str, ...], port: int | None, browser: bool, restore: bool
) -> None:
    """Open the course in FOLDER in JupyterLab. If there is none, copy the chapters there first.

    Any other options, given after FOLDER, go to JupyterLab.
    """
    if folder.name.startswith("-"):
        raise click.UsageError(f"Name the folder before {folder}.")
    _require("jupyterlab", "JupyterLab")
    from stud8lib.hosts.lab import open_lab
    from stud8lib.publish.chapters import copy_chapters
    from stud8lib.publish.course import has_course

    if has_course(folder) and not restore:
        click.echo(
            f"Opening {folder} as it is. To copy in any chapter that it lacks, add --restore."
        )
    else:
        copied = counted(len(copy_chapters(folder)), "chapter")
        click.echo(f"Copied {copied} to {folder}. Any already there were left alone.")
    options = [] if browser else ["--no-browser"]
    options += [] if port is None else [f"--port={port}"]
    open_lab(folder, [*options, *lab_options])


@main.command()
@click.argument("folder", type=COURSE, default=".")
@click.option("--out", type=FOLDER, required=True)
@click.option(
    "--seed", help="The same seed and options give the same sheets.  [default: a fresh one]"
)
@click.option("--topics", multiple=True, help=f"Any of {', '.join(TOPICS)}.  [default: all]")
@click.option("--count", default=12, show_default=True, help="Fresh questions in each version.")
@click.option("--versions", default=1, show_default=True, help="Same topics, different deals.")
@click.option("--house", help=f"{', '.join(HOUSES)}.  [default: the course's, or lesson]")
@click.option("--chip", help="The smallest chip.  [default: the course's, or 1]")
@click.option("--deals", type=FILE, help="A text file of links from Settle a pot, to ask first.")
def worksheet(
    folder: Path,
    out: Path,
    seed: str | None,
    topics: tuple[str, ...],
    count: int,
    versions: int,
    house: str | None,
    chip: str | None,
    deals: Path | None,
) -> None:
    """Write worksheet.html and its worked key.html, under the house of the course in FOLDER."""
    rules, unit = course_terms(folder)
    links = decoded(deals.read_bytes()) if deals else ""
    sheet = plan_worksheet(
        seed, ",".join(topics), count, versions, house or rules, chip or unit, links
    )
    OutputFolder(out, "worksheet").write(
        {name: page(sheet).encode() for name, page in PAGES.items()}
    )
    click.echo(f"Wrote {' and '.join(PAGES)} in {out}. Their seed is {sheet.seed}.")
    if not topics and sheet.missing:
        click.echo(sheet.missing)


@main.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--out", type=FOLDER, required=True)
@click.option("--assignment", default="", help="One homework's link.  [default: all of them]")
def report(files: tuple[Path, ...], out: Path, assignment: str) -> None:
    """Mark a class's hand-in FILES, or folders or zips of them, and write a gradebook."""
    from stud8lib.practice.class_files import files_at
    from stud8lib.practice.gradebook import make_gradebook
    from stud8lib.practice.results import report_files

    book = make_gradebook((file for path in files for file in files_at(path)), assignment)
    for remark in book.remarks:
        click.echo(remark)
    if not book.reports:
        raise Stud8Error("There's no hand-in to report on.")
    pages = report_files(book)
    OutputFolder(out, "report").write(
        {name: text.encode(errors="replace") for name, text in pages.items()}
    )
    students, homeworks = (
        counted(len(book.scores), "student"),
        counted(len(book.reports), "homework"),
    )
    click.echo(f"Wrote {listed(pages)} in {out}, for {students} and {homeworks}.")


@main.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def refresh(paths: tuple[Path, ...]) -> None:
    """Run notebooks, or folders of them, store their outputs, and show what has changed.

    With no PATHS, it refreshes the course that you are in.
    """
    from stud8lib.publish import answers
    from stud8lib.publish.course import find_course

    notebooks: dict[Path, Settings] = {}
    for path in paths or [Path()]:
        course = find_course(path.parent if path.is_file() else path)
        found = [path] if path.is_file() else _notebooks_to_run(course)
        notebooks |= dict.fromkeys(found, course.execute)
    if not notebooks:
        raise Stud8Error("There's no notebook here to refresh.")
    failures = []
    for path, changes in _side_by_side(answers.refresh, notebooks):
        if isinstance(changes, Stud8Error):
            failures.append(str(changes))
        else:
            click.echo("\n".join([f"{path.name}: {counted(len(changes), 'change')}", *changes]))
    if failures:
        raise Stud8Error("\n".join(failures))
