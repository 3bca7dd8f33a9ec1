"""A cell as a reader can run it in the page: by itself, after just the statements that it needs."""

import ast
import builtins
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy

import htpy as h
from IPython.core.inputtransformer2 import TransformerManager

from stud8lib.hosts.cells import NEEDS_A_NOTEBOOK

_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_DEFINES_UNSEEN = re.compile(r"exec\(|globals\(|get_ipython\(")  # such as `%run set_up.py`
_MUTATORS = {
    *("append", "extend", "insert", "add", "update", "setdefault", "pop", "remove", "discard"),
    *("sort", "reverse", "clear", "seed", "shuffle"),
}


def _names(nodes: Iterable[ast.AST], context: type) -> set[str]:
    parts = (part for node in nodes for part in ast.walk(node))
    return {one.id for one in parts if isinstance(one, ast.Name) and isinstance(one.ctx, context)}


def _imported(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _imports_a_submodule(statement: ast.stmt) -> bool:
    """Whether it's like `import a.b`, which leaves an earlier `import a.c` needed."""
    return isinstance(statement, ast.Import) and any("." in one.name for one in statement.names)


def _own_names(node: ast.AST) -> set[str]:
    """The variables of a function or a loop. Earlier ones with the same names are not used."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda():
            parts = list(ast.walk(node))
            arguments = {one.arg for one in parts if isinstance(one, ast.arg)}
            shared = {name for one in parts if isinstance(one, ast.Global) for name in one.names}
            return (arguments | _names([node], ast.Store)) - shared - _names([node.args], ast.Load)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            targets = _names([loop.target for loop in node.generators], ast.Store)
            return targets - _reads(node.generators[0].iter)
        case ast.For():
            return _names([node.target], ast.Store) - _reads(node.iter)
    return set()


def _reads(node: ast.AST) -> set[str]:
    """The names that it expects to have a value already."""
    match node:
        case ast.Name(ctx=ast.Load() | ast.Del()):
            return {node.id}
        case ast.AugAssign(target=ast.Name(id=name)):
            return {name} | _reads(node.value)
        case ast.Call(func=ast.Attribute(attr="run_line_magic" | "run_cell_magic")):
            return set(re.findall(r"\w+", " ".join(ast.unparse(node).split("\\n"))))
    inside = {name for child in ast.iter_child_nodes(node) for name in _reads(child)}
    return inside - _own_names(node)


def _defines(statement: ast.stmt) -> set[str]:
    """The names that it gives a wholly new value."""
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return set(map(_imported, statement.names))
    if isinstance(statement, _DEFINITIONS):
        return {statement.name}
    return _names(statement.targets if isinstance(statement, ast.Assign) else [], ast.Store)


def _changes(statement: ast.stmt) -> set[str]:
    """The names whose values it may change: `seats[0] = …`, `seats.append(…)`, or in a loop."""
    is_simple = isinstance(statement, ast.Assign | ast.Expr)
    changed = set() if is_simple else _names([statement], ast.Store)
    for part in ast.walk(statement):
        match part:
            case ast.Subscript(ctx=ast.Store() | ast.Del()) | ast.Attribute(ctx=ast.Store()):
                changed |= _reads(part.value)
            case ast.Call(func=ast.Attribute(attr=method, value=owner)) if method in _MUTATORS:
                changed |= _reads(part if method == "shuffle" else owner)
    return changed


def _functions_used(statement: ast.stmt, defined: Mapping[str, ast.stmt]) -> set[ast.stmt]:
    """The notebook's own functions and classes that it may call, even by way of one another."""
    used: set[ast.stmt] = set()
    waiting = [] if isinstance(statement, _DEFINITIONS) else [statement]
    while waiting:
        new = {defined[name] for name in _reads(waiting.pop()) if name in defined} - used
        used |= new
        waiting += new
    return used


def needed(
    statements: Sequence[ast.stmt], wanted: Collection[ast.stmt]
) -> dict[ast.stmt, ast.stmt]:
    """The other statements that the wanted ones depend on, in order.

    Each is mapped to the part of it that is needed: an import loses the names that nothing uses.
    """
    defined: dict[str, ast.stmt] = {}
    calls = {}
    for statement in statements:
        calls[statement] = _functions_used(statement, defined)
        if isinstance(statement, _DEFINITIONS):
            defined[statement.name] = statement
    names = {"s8"}  # a reader's edit is likely to want the library, whether or not the code does
    found = {}
    for statement in reversed(statements):
        changed = set() if isinstance(statement, _DEFINITIONS) else _changes(statement)
        changed = changed.union(*(_changes(one) - _own_names(one) for one in calls[statement]))
        if statement not in wanted:
            if not (names | {"*"}) & (_defines(statement) | changed):
                continue
            found[statement] = part = copy(statement)
            if isinstance(part, ast.Import | ast.ImportFrom):
                part.names = [one for one in part.names if _imported(one) in names | {"*"}]
        if not _imports_a_submodule(statement):
            names -= _defines(statement)
        names = names.union(*map(_reads, [statement, *calls[statement]]))
    return dict(reversed(found.items()))


def as_python(source: str) -> str:
    """A cell with IPython's own syntax, such as `%pip`, written out as the calls that it makes."""
    return str(TransformerManager().transform_cell(source))


def _statements(source: str) -> list[ast.stmt]:
    """A cell's statements, or none if it isn't plain Python."""
    try:
        return ast.parse(source).body
    except SyntaxError:
        return []


def _set_up(earlier: Sequence[str], source: str) -> Iterator[str]:
    """The earlier statements that the cell depends on, as they were written."""
    cells = {statement: cell for cell in earlier for statement in _statements(cell)}
    own = _statements(source)
    for statement, part in needed([*cells, *own], own).items():
        if isinstance(statement, ast.Import | ast.ImportFrom):
            yield ast.unparse(part)
        else:
            first = min(
                one.lineno for one in [statement, *getattr(statement, "decorator_list", ())]
            )
            yield "\n".join(cells[statement].splitlines()[first - 1 : statement.end_lineno])


def with_set_up(earlier: Sequence[str], source: str) -> str:
    """The cell, after what it needs of the `earlier` ones. Give those `as_python`."""
    set_up = "\n".join(_set_up(earlier, source))
    return f"{set_up}\n\n{source}".strip()


def _may_lack_a_name(code: str, earlier: Iterable[str]) -> bool:
    """Whether the code uses a name that one of these cells may define in a way we can't follow."""
    statements = _statements(code)
    defined = _names(statements, ast.Store).union(dir(builtins), *map(_defines, statements))
    unknown = {name for one in statements for name in _reads(one)} - defined
    return bool(unknown) and any(map(_DEFINES_UNSEEN.search, earlier))


def needs_more(public: Sequence[str], whole: Sequence[str], source: str) -> bool:
    """Whether a cell may need something that the `whole` of the earlier cells has, and that their
    `public` part lacks.
    """
    code = with_set_up(public, source)
    return code != with_set_up(whole, source) or _may_lack_a_name(code, {*whole} - {*public})


def runnable(earlier: Sequence[str], source: str) -> str:
    """What goes under a cell's code in the page."""
    code = with_set_up(earlier, source)
    own, everything = _statements(source), _statements(code)
    imports = [one for one in everything if isinstance(one, ast.Import | ast.ImportFrom)]
    words = {word for one in imports for word in re.findall(r"\w+", ast.unparse(one))}
    is_ipython = not own or "get_ipython(" in code or _may_lack_a_name(code, earlier)
    if words & NEEDS_A_NOTEBOOK or is_ipython:
        said = "This cell needs a notebook. Download this page as one to run it."
        shows_nothing = all(isinstance(one, ast.Import | ast.ImportFrom) for one in own)
        return "" if own and shows_nothing else str(h.div(".s8.s8-run-it")[h.p(".s8-note")[said]])
    start = h.button(".pst-js-only", type="button")["Edit and run"]
    return str(h.div(".s8.s8-run-it", data_code=code)[start])
