"""Reading a page. Jupyter Book runs and parses it, and we prepare it before and adjust it after."""

import json
import re
from html import unescape
from os.path import normpath
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

import htpy as h
from bs4 import BeautifulSoup
from docutils import nodes
from jupyter_client.kernelspec import NoSuchKernel
from myst_nb.core.execute import ExecutionError
from myst_nb.core.read import create_nb_reader
from myst_nb.sphinx_ import Parser
from nbclient.exceptions import DeadKernelError
from sphinx.application import Sphinx

from stud8lib.game.errors import Stud8Error
from stud8lib.game.words import capital, listed
from stud8lib.publish import removal
from stud8lib.publish.ahead import with_replies
from stud8lib.publish.answers import is_python, why_it_stopped
from stud8lib.publish.bundle import release_name
from stud8lib.publish.chapters import makes_a_question, parse_notebook, read_notebook
from stud8lib.publish.course import PAGES, Course
from stud8lib.publish.kernels import SocketFiles
from stud8lib.publish.pages import BuildError, say
from stud8lib.publish.runnable import as_python, needs_more, runnable
from stud8lib.views.stored import VIEW_TYPE, felt_of
from stud8lib.views.text_checks import OUTDATED

_NOT_LIVE = "This widget works only in a notebook."
_OWN_CLASS = re.compile(r'"\$":"(?!stud8lib\.)\w+\.')  # in a state: a page can't import it


def raw_html(html: str) -> nodes.raw:
    return nodes.raw("", html, format="html")


def cache_of(app: Sphinx) -> Path:
    """Where a build keeps what it has worked out for its pages, until the library changes."""
    return Path(app.doctreedir, "stud8", release_name())


def notes_on(env: Any, page: str) -> dict[str, list[str]]:
    """What we learned in reading a page. Sphinx keeps it for as long as the page is unchanged."""
    return dict(env.metadata[page].setdefault("stud8", {"remarks": [], "files": []}))


def as_it_ran(env: Any, page: str) -> Any:
    """The page's notebook with its fresh outputs, or None if it has no cells."""
    ran = Path(env.mystnb_config.output_folder, f"{page}.ipynb")
    return read_notebook(ran) if env.metadata[page].get("stud8_has_cells") else None


def _with_pasted_pictures(notebook: Any) -> Any:
    """Put each pasted picture into its cell's text, since Jupyter Book ignores them."""
    for cell in notebook.cells:
        for name, picture in cell.pop("attachments", {}).items():
            kind, data = next(iter(picture.items()))
            for spelled in {name, quote(name)}:
                address = f"data:{kind};base64,{''.join(data.split())}"
                cell.source = cell.source.replace(f"attachment:{spelled}", address)
    return notebook


class PageParser(Parser):  # type: ignore[misc]
    """MyST-NB's parser, with errors that name the page and say what to do."""

    def parse(self, inputstring: str, document: nodes.document) -> None:
        env = document.settings.env
        path, name = Path(env.doc2path(env.docname)), env.doc2path(env.docname, False)
        try:
            self._parse(path.read_text("utf-8-sig"), inputstring, document)
        except UnicodeDecodeError:
            raise BuildError(f"{name} isn't in UTF-8. Save it again in that encoding.") from None
        except Stud8Error as error:
            raise BuildError(f"{name}: {error}") from None
        except (ExecutionError, DeadKernelError, NoSuchKernel) as error:
            raise BuildError(why_it_stopped(name, error.__cause__ or error)) from None
        if not document.next_node(nodes.section):  # or it would be missing from the contents
            title = capital(re.sub("[-_]", " ", path.stem))
            body = [one for one in document.children if not isinstance(one, nodes.field_list)]
            document.children = [one for one in document.children if one not in body]
            document += nodes.section("", nodes.title(title, title), *body, names=[title.lower()])
            document.note_implicit_target(document[-1])

    def _parse(self, whole: str, text: str, document: nodes.document) -> None:
        env = document.settings.env
        settings, name = env.mystnb_config, env.doc2path(env.docname, False)
        if name.endswith(".ipynb"):
            text = json.dumps(_with_pasted_pictures(parse_notebook(text)))
        reader = create_nb_reader(env.doc2path(env.docname), env.myst_config, settings, text)
        if reader is None:
            removal.refuse_removed_text(name, whole)
        elif is_python(reader.read(text)):  # whichever Python its author had, it runs in this one
            env.mystnb_config = settings.copy(kernel_rgx_aliases={".*": "python3"})
        env.metadata[env.docname]["stud8_has_cells"] = reader is not None
        kernels = SocketFiles.started
        try:
            super().parse(text, document)
        finally:
            env.mystnb_config = settings
        if SocketFiles.started > kernels:
            say(f"Ran {name}")


def _files_shown_by(html: str, folder: Path) -> list[Path]:
    """The files that a page's raw HTML refers to, which Sphinx wouldn't publish."""
    files = []
    for tag in BeautifulSoup(f"<i></i>{html}", "html.parser").find_all():
        for address in filter(None, map(tag.get, ("src", "href", "data", "poster"))):
            parts = urlsplit(str(address)[:1000])
            file = Path(normpath(folder / unquote(parts.path)[:250]))
            if parts.path.endswith("/"):
                file /= "index.html"
            is_offered = file.suffix not in (*PAGES, ".yml") or tag.has_attr("download")
            if is_offered and not (parts.scheme or parts.netloc) and file.is_file():
                files.append(file)
    return files


def _as_a_picture(html: str) -> str:
    view = BeautifulSoup(html, "html.parser")
    for root in view.select(".stud8-widget"):
        root.attrs = {"class": "s8 mathjax_ignore"}
        root.append(BeautifulSoup(str(h.p(".s8-note")[_NOT_LIVE]), "html.parser"))
    return str(view)


def _ready_widgets(app: Sphinx, doctree: nodes.document) -> list[str]:
    """Store our widgets' replies, and say which others can't be live on the web."""
    remarks = []
    for bundle in list(doctree.findall(lambda node: _is(node, "mime_bundle"))):
        forms = {form["mime_type"]: form for form in bundle.children}
        if VIEW_TYPE in forms and "text/html" not in forms:
            remarks.append("shows an ordinary ipywidget, which can't be live on the web.")
            bundle.replace_self(nodes.paragraph(text=_NOT_LIVE))
    for raw in list(doctree.findall(nodes.raw)):
        if "stud8-widget" in (html := felt_of(raw.astext())):
            if _OWN_CLASS.search(unescape(html)):
                remarks.append("shows a widget class of its own, so it's a picture on the web.")
                html = _as_a_picture(html)
            raw.children = [nodes.Text(with_replies(html, cache_of(app)))]
    return remarks


def _is(node: nodes.Node, element: str) -> bool:
    return isinstance(node, nodes.container) and node.get("nb_element") == element


def _quote_no_code(shown: nodes.container, cell: Any) -> None:
    """Cut down the errors and warnings that a cell shows, since they may quote removed code."""
    errors = (removal.in_brief(one) for one in cell.outputs if one.output_type == "error")
    for block in shown.findall(nodes.literal_block):
        if kinds := {"traceback", "stderr"} & set(block["classes"]):
            block.rawsource = (
                removal.unindented(block.astext()) if "stderr" in kinds else next(errors)
            )
            block.children = [nodes.Text(block.rawsource)]


def _ready_cells(doctree: nodes.document, notebook: Any, settings: Any) -> list[str]:
    """Fold the cells that make questions, and offer to run those that need nothing removed."""
    removed = removal.removed_parts(notebook, settings)
    shown = {node["cell_index"]: node for node in doctree.findall(lambda n: _is(n, "cell_code"))}
    if removal.has_removed_code(removed):
        for index, node in shown.items():
            _quote_no_code(node, notebook.cells[index])
    public, whole, stranded = list[str](), list[str](), list[str]()
    for index, cell in enumerate(notebook.cells if is_python(notebook) else ()):
        if cell.cell_type != "code":
            continue
        is_removed = "input" in removed[index]
        if not is_removed and (node := shown.get(index)):
            if makes_a_question(cell) and "hide_mode" not in node:
                node["classes"].append("tag_hide-input")
                node["hide_mode"], node["prompt_show"] = "input", settings.code_prompt_show
                node["prompt_hide"] = settings.code_prompt_hide
            if needs_more(public, whole, cell.source):
                stranded.append(f"[{cell.execution_count or len(whole) + 1}]")
            else:
                node[0].append(raw_html(runnable(public, cell.source)))
        whole.append(as_python(cell.source))
        public.append(removal.imports_in(cell.source) if is_removed else whole[-1])
    remark = (
        f'has no "Edit and run" for {listed(stranded)}, which may need code that you have removed.'
        " To publish that code folded away, tag it hide-cell instead."
    )
    return [remark] if stranded else []


def after_reading(course: Course, app: Sphinx, doctree: nodes.document) -> None:
    page, name = app.env.docname, app.env.doc2path(app.env.docname, False)
    notes, folder = notes_on(app.env, page), (course.folder / name).parent
    for image in doctree.findall(nodes.image):  # JupyterLab reads %20 as a space. Sphinx doesn't
        if not urlsplit(image["uri"]).scheme:
            image["uri"] = unquote(image["uri"])
    for raw in doctree.findall(nodes.raw):
        if 'class="s8' not in raw.astext():
            files = _files_shown_by(raw.astext(), folder)
            notes["files"] += [course.name_of(f) for f in files if f.is_relative_to(course.folder)]
    remarks = _ready_widgets(app, doctree)
    if notebook := as_it_ran(app.env, page):
        remarks += _ready_cells(doctree, notebook, app.env.mystnb_config)  # type: ignore[attr-defined]
        code = [cell for cell in notebook.cells if cell.cell_type == "code"]
        if any(OUTDATED in one.get("text", "") for cell in code for one in cell.outputs):
            if course.is_ours:
                raise BuildError(f"{name}: {OUTDATED}")
            remarks.append("has text that doesn't agree with its deal any more.")
        for other in course.files:  # it runs again if a page that its code names has changed
            if other.suffix in PAGES and any(other.name in cell.source for cell in code):
                app.env.note_dependency(str(other))
    for file in notes["files"]:
        app.env.note_dependency(str(course.folder / file))
    notes["remarks"] += [f"{name} {remark}" for remark in dict.fromkeys(remarks)]
