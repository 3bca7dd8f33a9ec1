"""The `stud8` command. Each subcommand imports its own heavy tools, so the others start quickly."""

import os
import webbrowser
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from stud8lib.game.errors import Stud8Error
from stud8lib.game.houses import HOUSES
from stud8lib.practice.editions import TOPICS
from stud8lib.practice.worksheet import plan_worksheet
from stud8lib.publish.folders import OutputFolder
from stud8lib.views.sheets import PAGES
from stud8lib.views.style import stylesheet

FOLDER = click.Path(file_okay=False, path_type=Path)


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


@main.command()
@click.option("--out", type=FOLDER, help="Write the site here and exit, instead of serving it.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--browser/--no-browser", default=True, help="Open the book once it is built.")
def book(out: Path | None, port: int, browser: bool) -> None:
    """Build the book, and serve it to this computer only."""
    _require("jupyter_book", "Jupyter Book")
    from stud8lib.publish.offline import withdraw_service_worker
    from stud8lib.publish.site import build_site, expected_files, site_server

    with TemporaryDirectory() as scratch:
        if out:
            folder = OutputFolder(out, "book")
            folder.check([*expected_files(), *folder.written])  # before the long wait
            site = build_site(Path(scratch), click.echo)
            files = (path for path in site.rglob("*") if path.is_file())
            folder.write({path.relative_to(site).as_posix(): path.read_bytes() for path in files})
            click.echo(f"The site is in {out}.")
            return
        with site_server(Path(scratch, "_build", "html"), port) as server:
            withdraw_service_worker(build_site(Path(scratch), click.echo))
            address = f"http://127.0.0.1:{server.server_port}/"
            click.echo(f"The book is at {address} (Ctrl+C stops it).")
            if browser:
                ThreadPoolExecutor().submit(webbrowser.open, address)
            with suppress(KeyboardInterrupt):
                server.serve_forever()


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("folder", type=FOLDER, default="stud8-chapters")
@click.argument("lab_options", nargs=-1, type=click.UNPROCESSED)
@click.option("--port", type=click.IntRange(0, 65535), help="By default, a free one from 8888.")
@click.option("--browser/--no-browser", default=True, help="Open JupyterLab once it has started.")
def teach(folder: Path, lab_options: tuple[str, ...], port: int | None, browser: bool) -> None:
    """Copy any missing chapters into FOLDER, and open them in JupyterLab.

    Any other options, given after FOLDER, go to JupyterLab.
    """
    if folder.name.startswith("-"):
        raise click.UsageError(f"Name the folder before {folder}.")
    _require("jupyterlab", "JupyterLab")
    from jupyterlab.labapp import LabApp

    from stud8lib.publish.chapters import copy_chapters

    copied = copy_chapters(folder)
    click.echo(f"Copied {len(copied)} chapters to {folder}. Any already there were left alone.")
    with TemporaryDirectory() as styles:
        Path(styles, "custom.css").write_text(stylesheet(), "utf-8")  # for cells not yet run
        options = [
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--ServerApp.tornado_settings={ {'static_custom_path': [styles]} }",
            "--ContentsManager.pre_save_hook=stud8lib.publish.chapters.before_save",
            "--LabApp.default_url=/lab/tree/start-here.ipynb",
            "--custom-css",
        ]
        if not browser:
            options.append("--no-browser")
        if port is not None:
            options.append(f"--port={port}")
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.append("--allow-root")
        LabApp.launch_instance([*options, *lab_options])


@main.command()
@click.option("--seed", required=True, help="The same seed and options give the same sheets.")
@click.option("--out", type=FOLDER, required=True)
@click.option("--topics", multiple=True, help=f"Any of {', '.join(TOPICS)}.  [default: all]")
@click.option("--count", default=12, show_default=True, help="Questions in each version.")
@click.option("--versions", default=1, show_default=True, help="Same topics, different deals.")
@click.option("--house", default="lesson", show_default=True, help=f"{', '.join(HOUSES)}.")
def worksheet(
    seed: str, out: Path, topics: tuple[str, ...], count: int, versions: int, house: str
) -> None:
    """Write worksheet.html and its worked key.html."""
    sheet = plan_worksheet(seed, ",".join(topics), count, versions, house)
    OutputFolder(out, "worksheet").write(
        {name: page(sheet).encode() for name, page in PAGES.items()}
    )
    click.echo(f"Wrote {' and '.join(PAGES)} in {out}.")


@main.command()
@click.argument(
    "notebooks",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
)
def refresh(notebooks: tuple[Path, ...]) -> None:
    """Run NOTEBOOKS, and rewrite their stored outputs."""
    from stud8lib.publish import chapters

    for path in notebooks:
        click.echo(f"Running {path}")
        chapters.refresh(path)
