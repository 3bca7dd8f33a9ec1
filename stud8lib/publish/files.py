"""Writing files so that a full disk, or a pulled plug, leaves none of them half written."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from stud8lib.game.errors import Stud8Error


def _draft(path: Path) -> Path:
    """The name is fixed, so that running again reuses whatever a crash left."""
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
