"""The library as a wheel, so that a chapter that's downloaded from a site can be run.

It has no notebooks, since a fork's may hold answers that its site leaves out.
"""

import hashlib
import zlib
from base64 import urlsafe_b64encode
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import stud8lib
from stud8lib.publish.course import SOURCE
from stud8lib.publish.files import library_files

_FOR_NPM = ("package.json", "package-lock.json")


def _contents() -> dict[str, bytes]:
    files = {name: path.read_bytes() for name, path in library_files().items()}
    return files | {f"stud8lib/_source/{name}": (SOURCE / name).read_bytes() for name in _FOR_NPM}


@cache
def _version() -> str:
    """A version that changes whenever the library does, or pip would keep its old copy."""
    return f"{stud8lib.__version__}.post{zlib.crc32(b''.join(_contents().values()))}"


def wheel_name() -> str:
    return f"stud8lib-{_version()}-py3-none-any.whl"


def _record_line(name: str, content: bytes) -> str:
    digest = urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
    return f"{name},sha256={digest},{len(content)}\n"


def write_wheel(folder: Path) -> None:
    files, installed = _contents(), distribution("stud8lib")
    about = f"stud8lib-{_version()}.dist-info"
    metadata = installed.read_text("METADATA") or ""
    metadata = metadata.replace(f"\nVersion: {installed.version}\n", f"\nVersion: {_version()}\n")
    files[f"{about}/METADATA"] = metadata.encode()
    for name in ("WHEEL", "entry_points.txt"):
        files[f"{about}/{name}"] = (installed.read_text(name) or "").encode()
    record = "".join(_record_line(*file) for file in files.items())
    files[f"{about}/RECORD"] = f"{record}{about}/RECORD,,\n".encode()
    with ZipFile(folder / wheel_name(), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
