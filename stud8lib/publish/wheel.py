"""The library as a wheel, so that a chapter that's downloaded from a site can be run."""

import logging
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipInfo

from wheel.wheelfile import WheelFile

from stud8lib.publish.course import SOURCE, chapters

_INSTALLED = distribution("stud8lib")
_PACKAGE = Path(__file__).parents[1]
_BESIDE_THE_BOOK = ("_config.yml", "_toc.yml", "package.json", "package-lock.json")
WHEEL = f"stud8lib-{_INSTALLED.version}-py3-none-any.whl"


def _contents() -> Iterator[tuple[str, bytes]]:
    for path in sorted(_PACKAGE.rglob("*.*")):
        inside = path.relative_to(_PACKAGE)
        if path.suffix != ".pyc" and "_source" not in inside.parts:
            yield f"stud8lib/{inside.as_posix()}", path.read_bytes()
    for path in (*chapters(), *(SOURCE / name for name in _BESIDE_THE_BOOK)):
        yield f"stud8lib/_source/{path.relative_to(SOURCE).as_posix()}", path.read_bytes()
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        text = _INSTALLED.read_text(name) or ""
        yield f"stud8lib-{_INSTALLED.version}.dist-info/{name}", text.encode()


def write_wheel(folder: Path) -> None:
    logging.getLogger("wheel").setLevel(logging.WARNING)  # or it would list every file
    with WheelFile(folder / WHEEL, "w") as wheel:
        for name, content in _contents():
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
