"""What a published page needs to run Python, online or off: Pyodide, the library, the scripts."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import zipfile
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from stud8lib.game.errors import Stud8Error
from stud8lib.publish.caches import (
    cache_folder,
    digest,
    digest_of_files,
    is_whole,
    library_digest,
    mark_whole,
    newest,
)
from stud8lib.publish.course import SOURCE
from stud8lib.publish.files import PACKAGE
from stud8lib.views.style import stylesheet

_PACKAGES = json.loads((SOURCE / "package.json").read_text("utf-8"))["dependencies"]
PYODIDE_VERSION = _PACKAGES["pyodide"]
# Each typeface's name in the styles, its npm package, and the styles of it that are used.
FONTS = {
    "Stud8 Sans": ("inter", ("normal",)),
    "Stud8 Serif": ("source-serif-4", ("normal", "italic")),
}
PYODIDE_CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
MATHJAX = "tex-svg-full.js"  # the one file that needs no others, not even fonts
PYODIDE_FOLDER = f"pyodide-{PYODIDE_VERSION}"
BUNDLED = {  # each distribution, and what it is imported as
    "htpy": "htpy",
    "markupsafe": "markupsafe",
    "beautifulsoup4": "bs4",
    "soupsieve": "soupsieve",
    "typing-extensions": "typing_extensions",
}
_NOT_IN_A_PAGE = re.compile(
    r"stud8lib/(publish|charts|cli|__main__|_source|hosts/(notebook|lab|preview|web))"
)
WEB = PACKAGE / "hosts" / "web"
NO_NPM = "npm wasn't found, so this site loads Pyodide from its public CDN and can't work offline."
_COMPILER = Path(__file__).with_name("compile.mjs")

# It only gathers public names. Left empty, it lets a page import no more than its widgets use.
_FACADE = "stud8lib/widgets/__init__.py"
# Not every static host knows that .mjs is JavaScript, so the two modules are published as .js.
_PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    **{name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")},
}


def engine_files() -> Iterator[tuple[str, Path]]:
    """What a page can run of the library and its dependencies, by their names in the archive."""
    for package in ("stud8lib", *BUNDLED.values()):
        file = Path(str(import_module(package).__file__))
        top = file.parent if file.stem == "__init__" else file
        for path in (top, *sorted(top.rglob("*"))):
            name = path.relative_to(top.parent).as_posix()
            if path.suffix in (".py", ".css", ".toml") and not _NOT_IN_A_PAGE.match(name):
                yield name, path


def _run(task: str, *command: str | Path, folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, check=False)
    if done.returncode:
        raise Stud8Error(f"Could not {task}:\n{done.stderr.decode(errors='replace').strip()}")


def _is_installed(package: str) -> bool:
    about = SOURCE / "node_modules" / package / "package.json"
    return about.exists() and json.loads(about.read_bytes())["version"] == _PACKAGES[package]


def can_bundle() -> bool:
    """Whether the npm packages are to be had, so that a site needn't rely on any other host."""
    return bool(shutil.which("npm")) or all(map(_is_installed, _PACKAGES))


def _find_modules(scratch: Path) -> Path | None:
    """The checkout's npm packages if they are as locked, else fresh ones. None without npm."""
    if all(map(_is_installed, _PACKAGES)):
        return SOURCE / "node_modules"
    if not (npm := shutil.which("npm")):
        return None
    for name in ("package.json", "package-lock.json"):
        shutil.copy(SOURCE / name, scratch)
    _run("fetch Pyodide with npm", npm, "ci", "--omit=dev", "--prefer-offline", folder=scratch)
    return scratch / "node_modules"


def _copy_fonts(modules: Path, release: Path) -> Iterator[str]:
    """Copy each typeface with its licence, and yield the rule that loads it."""
    for family, (name, styles) in FONTS.items():
        package = modules / "@fontsource-variable" / name
        shutil.copyfile(package / "LICENSE", release / f"{name}.LICENSE.txt")
        for style in styles:
            file = f"{name}-latin-wght-{style}.woff2"
            shutil.copyfile(package / "files" / file, release / file)
            yield (
                f'@font-face {{ font-family: "{family}"; font-style: {style}; font-weight: 200 900;'
                f' font-display: swap; src: url("{file}"); }}\n'
            )


def _bundle(modules: Path, release: Path) -> dict[str, object]:
    """Copy in all that comes from npm, and give the settings with which a page finds Pyodide."""
    (release / "fonts.css").write_text("".join(_copy_fonts(modules, release)), "utf-8")
    shutil.copy(modules / "mathjax" / "es5" / MATHJAX, release)
    shutil.copy(modules / "mathjax" / "LICENSE", release / "mathjax.LICENSE.txt")
    pyodide = modules / "pyodide"
    if node := shutil.which("node"):
        _run("compile the engine", node, _COMPILER, pyodide, release, folder=release)
    (release.parent / PYODIDE_FOLDER).mkdir(exist_ok=True)
    for name, published in _PYODIDE_FILES.items():
        shutil.copyfile(pyodide / name, release.parent / PYODIDE_FOLDER / published)
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide": f"../{PYODIDE_FOLDER}/",
        "suffix": "js",
        "compiled": bool(node),
        "lock": lock,
    }


def write_runtime(release: Path) -> None:
    """Fill a release's folder, and put Pyodide beside it. With no npm, pages use its CDN."""
    release.mkdir(parents=True, exist_ok=True)
    (release / "stud8.css").write_text(stylesheet(), "utf-8")
    for path in WEB.iterdir():
        if path.name not in ("boot.js", "notebook.js", "offline.js", "withdrawn.js"):
            shutil.copy(path, release)
    with (
        zipfile.ZipFile(release / "engine.zip", "w") as engine,
        zipfile.ZipFile(release / "library.zip", "w") as library,  # whole, for a reader's own code
    ):
        for name, path in engine_files():
            engine.writestr(zipfile.ZipInfo(name), b"" if name == _FACADE else path.read_bytes())
            library.writestr(zipfile.ZipInfo(name), path.read_bytes())
    settings: dict[str, object] = {"pyodide": PYODIDE_CDN, "suffix": "mjs", "compiled": False}
    (release / "fonts.css").touch()
    with TemporaryDirectory() as scratch:
        if modules := _find_modules(Path(scratch)):
            settings = _bundle(modules, release)
    for archive in {*release.glob("*.zip")} - {release / "late.zip"}:
        archive.with_suffix(".pack").write_bytes(gzip.compress(archive.read_bytes(), mtime=0))
        archive.unlink()
    wasm = release.parent / PYODIDE_FOLDER / "pyodide.asm.wasm"
    first_files = wasm, release / "engine.pack", release / "stdlib.pack"
    settings["bytes"] = sum(path.stat().st_size for path in first_files if path.exists())
    (release / "settings.js").write_text(f"export default {json.dumps(settings)};\n", "utf-8")


@cache
def release_name() -> str:
    """The folder for this release's engine. A page can then only ever load its own."""
    tools = [bool(shutil.which(tool)) for tool in ("npm", "node")]
    bundled = digest_of_files(path for _, path in engine_files())
    return f"stud8-{digest(library_digest(), bundled, _PACKAGES, tools)}"


def runtime() -> Path:
    """A folder of all that goes under a site's `_static`. It is made once for each release."""
    with FileLock(cache_folder() / "runtime.lock"):
        folder = newest(cache_folder("runtimes") / release_name(), keeping=3)
        if not is_whole(folder):
            shutil.rmtree(folder)
            write_runtime(folder / folder.name)
            mark_whole(folder)
    return folder


_STAMP = re.compile(rb'data-edition="\w*"')  # in each page, so that a stale one can be told
_NOT_NEEDED = (".map", ".po", ".mo", ".inv", ".ttf", ".txt", ".whl")


def write_service_worker(site: Path) -> None:
    """Write the offline script. It changes with any file, so browsers see a release."""
    files = sorted(
        path.relative_to(site).as_posix()
        for path in site.rglob("*")
        if path.is_file() and not path.name.startswith(".") and path.name != "offline.js"
    )
    files = [name for name in files if name == "licences.txt" or not name.endswith(_NOT_NEEDED)]
    contents = {name: (site / name).read_bytes() for name in files}
    pages = [name for name in files if name.endswith(".html") and _STAMP.search(contents[name])]
    unstamped = contents | {name: _STAMP.sub(b"", contents[name], 1) for name in pages}
    digest = hashlib.sha256(b"".join(unstamped.values())).hexdigest()[:16]
    stamp = f'data-edition="{digest}"'.encode()
    for name in pages:
        (site / name).write_bytes(_STAMP.sub(stamp, contents[name], 1))
    edition = json.dumps({"digest": digest, "files": files, "pages": pages})
    script = (WEB / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"self.edition = {edition};\n\n{script}", "utf-8")


def withdraw_service_worker(site: Path) -> None:
    """Make a site leave nothing behind in the browser that answers for its address."""
    (site / "offline.js").write_bytes((WEB / "withdrawn.js").read_bytes())
