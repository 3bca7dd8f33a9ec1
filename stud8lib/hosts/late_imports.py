"""A page starts on just the modules that every reader needs. This finds the rest."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder

DROPPED = "The connection dropped before this part of the book had loaded."


class _LeftOut:
    def __init__(self, download: Callable[[str], str]) -> None:
        listed: dict[str, str] = import_module("stud8_left_out").ARCHIVES
        self.homes = {name: archive for archive, names in listed.items() for name in names.split()}
        self.download = download
        self.paths: dict[str, str] = {}

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        archive = self.homes.get(name)
        if archive is None:
            return None
        if archive not in self.paths:
            if not (path := self.download(archive)):
                raise ConnectionError(DROPPED)
            self.paths[archive] = path
        *packages, _ = name.split(".")
        return PathFinder.find_spec(name, ["/".join([self.paths[archive], *packages])])


def allow(download: Callable[[str], str]) -> None:
    """`download` fetches an archive and gives its path, when a module in it is first missed.

    It gives an empty path if it couldn't, and is asked again at the next try.
    """
    sys.meta_path.append(_LeftOut(download))


def import_the_rest() -> None:
    """Import all of the library that needs nothing more to be fetched."""
    for module in import_module("stud8_left_out").LIBRARY.split():
        import_module(module)
