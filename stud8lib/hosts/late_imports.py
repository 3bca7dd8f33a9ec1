"""A page starts on the part of the standard library that the book uses. This finds the rest."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder


class _LeftOut:
    def __init__(self, download: Callable[[], str]) -> None:
        self.names = set(import_module("stud8_left_out").NAMES.split())
        self.archive = cache(lambda: download())

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name not in self.names:
            return None
        *packages, _ = name.split(".")
        return PathFinder.find_spec(name, ["/".join([self.archive(), *packages])])


def allow(download: Callable[[], str]) -> None:
    """`download` fetches the whole library and gives its path, when a module is first missed."""
    sys.meta_path.append(_LeftOut(download))
