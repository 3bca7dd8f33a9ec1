"""The service worker that keeps one whole release of the site for use offline."""

import hashlib
import json
import re
from pathlib import Path

from stud8lib.publish.bundle import WEB

_STAMP = re.compile(rb'data-edition="\w*"')  # in each page, so that a stale one can be told
_NOT_NEEDED = (".map", ".po", ".mo", ".inv", ".ttf", ".txt")


def write_service_worker(site: Path) -> None:
    """Its text changes whenever any file does, which is how a browser learns of a new release."""
    files = sorted(
        path.relative_to(site).as_posix()
        for path in site.rglob("*")
        if path.is_file() and not path.name.startswith(".") and path.name != "offline.js"
    )
    files = [name for name in files if name == "licences.txt" or not name.endswith(_NOT_NEEDED)]
    contents = {name: (site / name).read_bytes() for name in files}
    digest = hashlib.sha256(b"".join(contents.values())).hexdigest()[:16]
    pages = [name for name in files if name.endswith(".html") and _STAMP.search(contents[name])]
    for name in pages:
        (site / name).write_bytes(
            _STAMP.sub(f'data-edition="{digest}"'.encode(), contents[name], 1)
        )
    edition = json.dumps({"digest": digest, "files": files, "pages": pages})
    script = (WEB / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"self.edition = {edition};\n\n{script}", "utf-8")


def withdraw_service_worker(site: Path) -> None:
    """Make a site leave nothing behind in the browser that answers for its address."""
    (site / "offline.js").write_bytes((WEB / "withdrawn.js").read_bytes())
