"""Filling in the settings that an author has left out. Any that they've given are left alone."""

from pathlib import Path
from typing import Any

import click
from jupyter_book.cli.main import find_config_path
from jupyter_book.config import yaml_to_sphinx

from stud8lib.game.course import CONFIG
from stud8lib.publish.course import DEFAULTS, Course, settings_in

_THEME = "html_theme_options"


def _authors_settings(course: Course) -> dict[str, Any]:
    """Sphinx can't tell these from Jupyter Book's defaults, so we read the same file again."""
    command = click.get_current_context(silent=True)
    named = command and command.params.get("config")
    return settings_in(Path(named or find_config_path(course.folder)[0] / CONFIG))


def _as_sphinx_names_them(settings: dict[str, Any]) -> dict[str, Any]:
    translated, direct, _ = yaml_to_sphinx(settings)
    return {**translated, **direct, _THEME: translated[_THEME] | (direct.get(_THEME) or {})}


def fill_in_defaults(course: Course, app: object, config: Any) -> None:
    ours = _as_sphinx_names_them(DEFAULTS | {"title": course.title})
    theirs = _as_sphinx_names_them(_authors_settings(course))
    our_theme, their_theme = ours.pop(_THEME), theirs[_THEME]
    config.html_context = ours.pop("html_context") | config.html_context
    config.html_context["stud8_offers_download"] = their_theme.get("use_download_button", True)
    for name in ours.keys() - theirs.keys():
        config[name] = ours[name]
    if config.html_theme == "sphinx_book_theme":
        config[_THEME] |= {name: our_theme[name] for name in our_theme.keys() - their_theme.keys()}
