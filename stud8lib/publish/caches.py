"""Where builds keep their work, and the digests that say when it is out of date."""

import hashlib
import json
import os
import shutil
import sys
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from stud8lib.publish.files import library_files, write_whole

MARK = ".whole"  # in a finished folder: the digest of everything else in it
_LARGE = 20_000_000  # bytes. A larger file is known by its size and its date


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()[:12]


def digest_of_files(paths: Iterable[Path]) -> str:
    def one(path: Path) -> object:
        about = path.stat()
        if about.st_size > _LARGE:
            return path.name, about.st_size, about.st_mtime_ns
        return path.name, hashlib.sha256(path.read_bytes()).digest()

    return digest(*map(one, filter(Path.is_file, paths)))


@cache
def library_digest() -> str:
    return digest_of_files(library_files().values())


@cache
def environment_digest() -> str:
    """The library, this Python, and the version of every package that is installed."""
    packages = sorted(
        {about.name for place in sys.path for about in Path(place).glob("*.dist-info")}
    )
    return digest(library_digest(), sys.version, sys.executable, packages)


def cache_folder(*names: str) -> Path:
    folder = Path(os.environ.get("STUD8_CACHE") or user_cache_path("stud8"), *names).resolve()
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def remembered(folder: Path, make: Callable[..., Any], *given: object) -> Any:
    """What `make` gives for these arguments, as JSON would hold it. It's worked out only once."""
    kept = folder / f"{digest(make.__name__, given)}.json"
    if not kept.exists():
        write_whole({kept: json.dumps(make(*given)).encode()})
    return json.loads(kept.read_bytes())


def _digest_of_folder(folder: Path) -> bytes:
    return digest_of_files(path for path in sorted(folder.rglob("*")) if path.name != MARK).encode()


def mark_whole(folder: Path) -> None:
    (folder / MARK).write_bytes(_digest_of_folder(folder))


def is_whole(folder: Path) -> bool:
    """Whether the folder was finished, and none of its files has been lost or changed since."""
    return (folder / MARK).exists() and (folder / MARK).read_bytes() == _digest_of_folder(folder)


def newest(folder: Path, keeping: int) -> Path:
    """Make or touch this folder, and remove all but so many of the newest beside it."""
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    beside = sorted(
        filter(Path.is_dir, folder.parent.iterdir()), key=lambda one: one.stat().st_mtime
    )
    for old in beside[:-keeping]:
        shutil.rmtree(old, ignore_errors=True)
    return folder
