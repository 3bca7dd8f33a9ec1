"""Finding a teacher's files, and writing ours safely: never half written, or over one of theirs."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryFile

from stud8lib.game.errors import Stud8Error

PACKAGE = Path(__file__).parents[1]
MOST_FILES = 20_000
_TOOLS = ("node_modules", "_build", "__pycache__")


def library_files() -> dict[str, Path]:
    """Every file of stud8lib but its chapters, by its name in a wheel."""
    paths = (path for path in sorted(PACKAGE.rglob("*.*")) if path.suffix != ".pyc")
    named = {path.relative_to(PACKAGE.parent).as_posix(): path for path in paths}
    return {name: path for name, path in named.items() if "/_source/" not in name}


def files_in(folder: Path) -> Iterator[Path]:
    """The teacher's own files: nothing hidden, and nothing that a tool or this command wrote."""
    count, seen = 0, set()
    for place, folders, names in os.walk(folder, followlinks=True):
        is_made = any(
            name == "pyvenv.cfg" or re.match(r"\.stud8-(book|report)", name) for name in names
        )
        if (is_made and Path(place) != folder) or Path(place).resolve() in seen:
            folders.clear()
            continue
        seen.add(Path(place).resolve())  # a link can lead back to a folder that we've been in
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _TOOLS)
        if (count := count + len(names)) > MOST_FILES:
            raise Stud8Error(
                f"{folder} has over {MOST_FILES:,} files. Give them a folder of their own."
            )
        yield from (Path(place, name) for name in sorted(names) if name[0] != ".")


def _draft(path: Path) -> Path:
    """Where to write a file first. It's always the same, so a crash leaves no litter."""
    return path.with_name(f".{path.name}.stud8-draft")


def write_whole(files: Mapping[Path, bytes]) -> None:
    """Write a draft beside each file. Only when all are safe does each take its place, in turn."""
    contents = {path.resolve(): content for path, content in files.items()}
    try:
        for path, content in contents.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with _draft(path).open("wb") as draft:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
            if path.exists():
                shutil.copymode(path, _draft(path))
        for path in contents:
            _draft(path).replace(path)
    except OSError as error:
        raise Stud8Error(
            f"Could not write {path}: {error.strerror}. No file was left half written, and you can"
            " run this again."
        ) from error
    finally:
        for path in contents:
            if _draft(path).is_file():
                _draft(path).unlink()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _listing(digests: Mapping[str, str]) -> bytes:
    return json.dumps(digests, indent=0).encode()


class OutputFolder:
    """Replaces or removes a file only if it wrote that file, and nobody has changed it since.

    It keeps the digest of each file that it writes in a hidden list, one for each `kind`. While a
    file is being replaced the list has both of its digests, so an interrupted run can be repeated.
    """

    def __init__(self, folder: Path, kind: str) -> None:
        self.folder = folder
        self.list = folder / f".stud8-{kind}.json"
        try:
            self.written = dict(json.loads(self.list.read_bytes())) if self.list.exists() else {}
        except (ValueError, TypeError) as error:
            raise Stud8Error(f"{self.list} is damaged. Choose another folder.") from error

    def _is_ours(self, name: str) -> bool:
        path = self.folder / name
        inside = path.resolve().is_relative_to(self.folder.resolve()) and not path.is_symlink()
        digests = str(self.written.get(name, "")).split()
        return inside and path.is_file() and _digest(path.read_bytes()) in digests

    def _is_free(self, name: str) -> bool:
        path = self.folder / name
        if path.is_symlink() or any(parent.is_file() for parent in path.parents):
            return False
        is_empty = path.is_file() and not path.stat().st_size  # such as a host's own .nojekyll
        return not path.exists() or is_empty or self._is_ours(name)

    def check(self, names: Iterable[str]) -> None:
        """Refuse a folder that cannot be written to, or that has another file by such a name."""
        nearest = next(
            path for path in (self.folder, *self.folder.absolute().parents) if path.exists()
        )
        try:
            TemporaryFile(dir=nearest).close()
        except OSError as error:
            raise Stud8Error(f"Can't write in {self.folder}: {error.strerror}.") from error
        for name in names:
            if not self._is_free(name):
                raise Stud8Error(
                    f"{self.folder / name} wasn't written by stud8, or has been changed since."
                    " Nothing was written. Move it away, or choose another folder."
                )

    def clear_drafts(self) -> None:
        """A run that was killed may have left a draft of a file that no later run writes."""
        for draft in self.folder.rglob(_draft(Path("*")).name):
            draft.unlink()

    def write(self, files: Mapping[str, bytes]) -> None:
        self.check(files)
        digests = {name: _digest(content) for name, content in files.items()}
        both = {name: f"{self.written.get(name, '')} {digests[name]}" for name in digests}
        changed = [n for n in files if self.written.get(n) != digests[n] or not self._is_ours(n)]
        contents = {self.folder / name: files[name] for name in changed}
        write_whole({self.list: _listing(self.written | both), **contents})
        for name in self.written.keys() - files.keys():
            if self._is_ours(name):
                (self.folder / name).unlink()
                if not any((parent := (self.folder / name).parent).iterdir()):
                    parent.rmdir()
        write_whole({self.list: _listing(digests)})
