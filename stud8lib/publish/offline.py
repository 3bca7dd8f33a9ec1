"""The service worker that keeps one whole release of the site for use offline."""

import hashlib
import json
from pathlib import Path

from stud8lib.hosts.notebook import WEB

_NOT_NEEDED = (".map", ".po", ".mo", ".inv", ".ttf", ".txt")


def write_service_worker(site: Path, release: str) -> None:
    """Its text changes whenever any file does, which is how a browser learns of a new release."""
    files = sorted(
        path.relative_to(site).as_posix()
        for path in site.rglob("*")
        if path.is_file() and not path.name.startswith(".") and path.name != "offline.js"
    )
    files = [name for name in files if name == "licences.txt" or not name.endswith(_NOT_NEEDED)]
    digest = hashlib.sha256(b"".join((site / name).read_bytes() for name in files)).hexdigest()
    edition = json.dumps({"release": release, "digest": digest[:16], "files": files})
    script = (WEB / "offline.js").read_text("utf-8")
    (site / "offline.js").write_text(f"self.edition = {edition};\n\n{script}", "utf-8")


def withdraw_service_worker(site: Path) -> None:
    """Make a site leave nothing behind in the browser that answers for its address."""
    (site / "offline.js").write_bytes((WEB / "withdrawn.js").read_bytes())
