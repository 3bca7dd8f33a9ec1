"""Writing into a folder that may hold someone else's files."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from stud8lib.game.errors import Stud8Error


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class OutputFolder:
    """Replaces or removes a file only if it wrote that file, and nobody has changed it since.

    It keeps the digest of each file that it writes in a hidden list, one for each `kind`.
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
        return inside and path.is_file() and _digest(path.read_bytes()) == self.written.get(name)

    def check(self, names: Iterable[str]) -> None:
        for name in names:
            path = self.folder / name
            if (path.exists() or path.is_symlink()) and not self._is_ours(name):
                raise Stud8Error(
                    f"{path} was not written by stud8, or has been changed since. Nothing was"
                    " written. Move it away, or choose another folder."
                )

    def write(self, files: Mapping[str, bytes]) -> None:
        self.check(files)
        for name in self.written.keys() - files.keys():
            if self._is_ours(name):
                (self.folder / name).unlink()
                if not any((parent := (self.folder / name).parent).iterdir()):
                    parent.rmdir()
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_bytes(content)
        digests = {name: _digest(content) for name, content in files.items()}
        self.list.write_text(json.dumps(digests, indent=0), "utf-8")
