"""Generating faults with Cosmic Ray's operators, and loading the library with one in it."""

import re
import sys
from copy import deepcopy
from importlib.abc import MetaPathFinder
from importlib.machinery import PathFinder
from typing import NamedTuple

import parso
from cosmic_ray import plugins
from cosmic_ray.ast import ast_nodes

from tests.mutants.covered import FUNCTIONS_LEFT_OUT, LIBRARY, modules

# Functions that check input, store a house, allow for gaps in a record or plan long work. The
# unit tests hold them.
_NOT_RULES = re.compile(
    r"_?check_\w+|__post_init__|__repr__|house_record|recorded_house|possible_leaders"
    r"|full_record|_rulebook_by_id|_four_amounts|_side_pots"
    r"|read_draw|read_hands|_seat|_pot|_read_stakes|_is_blank|rows|plan_runouts|work|_first_draws"
)
# A wrong weight misreads a few rare hands. A unit test tries every pattern, as no chapter could.
_WEIGHTS = re.compile(r"_(RANK|SUIT)_WEIGHTS = ")
# Swaps that no programmer makes by mistake, and that nearly always just crash.
_IMPLAUSIBLE = re.compile(
    r"_(Pow|Div|RShift|LShift|Bit\w+|Is|IsNot|Invert|UAdd)$|Variable|Exception"
)


class Fault(NamedTuple):
    module: str
    right: str
    wrong: str
    source: str


def source_of(module):
    return (LIBRARY / f"{module.replace('.', '/')}.py").read_text("utf-8")


def planted(module, right, wrong):
    """A fault that is written by hand."""
    assert source_of(module).count(right) == 1
    return Fault(module, right, wrong, source_of(module).replace(right, wrong))


def _is_an_option(node):
    call = node.search_ancestor("atom_expr")
    return bool(call) and call.children[0].get_code().strip() == "option"


def _is_no_rule(node):
    """Types, decorators and the words of a refusal hold no rule of the game."""
    while node.parent:
        parent = node.parent
        if parent.type in ("raise_stmt", "decorator") or node.type == "decorator":
            return True
        if (
            parent.type in ("annassign", "tfpdef")
            and node is parent.children[1 + (parent.type == "tfpdef")]
        ):
            return True
        if parent.type == "argument" and parent.children[0].get_code().strip() == "opens":
            return True  # whether "you" has a capital
        if parent.type == "dictorsetmaker" and _is_an_option(parent):
            return True  # its choices in words. Its default is a rule
        if parent.type == "funcdef" and node is parent.annotation:
            return True
        if parent.type == "funcdef" and _NOT_RULES.fullmatch(parent.name.value):
            return True
        if parent.type == "expr_stmt" and "TypeAlias" in parent.get_code():
            return True
        if parent.type == "expr_stmt" and _WEIGHTS.match(parent.get_code(include_prefix=False)):
            return True
        node = parent
    return False


def generated(covered):
    sources, only = {name: source_of(name) for name in modules(covered)}, covered.only.split()
    for name in only:
        is_there = any(f"def {name}(" in source for source in sources.values())
        assert is_there, f"There's no {name} in {covered.files}. Has it moved?"
    for module, source in sources.items():
        yield from _faults_in(module, source, only)


def _is_within(node, functions):
    function = node.search_ancestor("funcdef")
    return bool(function) and (function.name.value in functions or _is_within(function, functions))


def _faults_in(module, source, only):
    names = [name for name in plugins.operator_names() if not _IMPLAUSIBLE.search(name)]
    operators = [plugins.get_operator(name)() for name in names]
    for node in ast_nodes(parso.parse(source)):
        if _is_within(node, FUNCTIONS_LEFT_OUT):
            continue
        if _is_no_rule(node) or (only and not _is_within(node, only)):
            continue
        for operator in operators:
            for index, _ in enumerate(operator.mutation_positions(node)):
                changed = _with_node(source, node, operator, index)
                pairs = zip(source.split("\n"), changed.split("\n"), strict=False)
                for right, wrong in [(one, other) for one, other in pairs if one != other][:1]:
                    yield Fault(module, right.strip(), wrong.strip(), changed)


def _with_node(source, node, operator, index):
    """An operator may change the tree that it is given, so it gets a copy of the node."""
    lines = source.splitlines(keepends=True)
    line, column = node.get_start_pos_of_prefix()
    start = sum(map(len, lines[: line - 1])) + column
    copy = deepcopy(node, {id(node.parent): node.parent})
    return (
        source[:start]
        + operator.mutate(copy, index).get_code()
        + source[start + len(node.get_code()) :]
    )


class _Finder(MetaPathFinder):
    def __init__(self, fault):
        self.fault = fault

    def find_spec(self, name, path, target=None):
        if name != f"stud8lib.{self.fault.module}":
            return None
        spec = PathFinder.find_spec(name, path)
        spec.loader.get_code = lambda _: compile(self.fault.source, spec.origin, "exec")
        return spec


def plant(fault):
    """From now on this process imports the library with the fault in it, if there is one."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "stud8lib"]:
        del sys.modules[name]
    if fault:
        sys.meta_path.insert(0, _Finder(fault))
