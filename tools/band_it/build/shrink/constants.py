"""Folds constants across modules, and takes the names off positional parameters.

MicroPython keeps every name that it has ever loaded, and a slot for every global. Constants and
parameters need neither.
"""

import ast
import functools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

# Their constants stay, for a board file or someone at the REPL to import.
_PUBLIC_MODULES = ("device/hardware.py", "engine/session.py")

Function = ast.FunctionDef | ast.Lambda


class _Edit(NamedTuple):
    node: ast.stmt | ast.expr | ast.arg
    text: str


def fold(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Path -> source. Give all that ships together, since modules use each other's constants."""
    program = _Program({path: _parse(source) for path, source in sources.items()})
    return {path: _apply(source, list(program.edits(path))) for path, source in sources.items()}


@functools.cache
def _parse(source: bytes) -> ast.Module:
    return ast.parse(source)


class _Program:
    def __init__(self, trees: dict[str, ast.Module]) -> None:
        self.trees = trees
        nodes = [node for tree in trees.values() for node in _nodes(tree)]
        # These are looked up by name when the code runs.
        self.attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        self.keywords = {node.arg for node in nodes if isinstance(node, ast.keyword)}
        self.constants = functools.cache(self._constants)

    def _constants(self, path: str) -> dict[str, int]:
        """The constants that a module defines or imports."""
        known: dict[str, int] = {"TYPE_CHECKING": False}
        for statement in self.trees[path].body:
            if isinstance(statement, ast.ImportFrom):
                known |= self._imported(statement)
            elif (name := _constant_defined_by(statement)) and name not in known:
                assert isinstance(statement, ast.Assign)
                code = compile(ast.Expression(statement.value), path, "eval")
                known[name] = eval(code, {"const": int}, known)
        return known

    def _imported(self, statement: ast.ImportFrom) -> dict[str, int]:
        path = str(statement.module).replace(".", "/") + ".py"
        theirs = self.constants(path) if path in self.trees else {}
        return {(n.asname or n.name): theirs[n.name] for n in statement.names if n.name in theirs}

    def edits(self, path: str) -> Iterator[_Edit]:
        known = dict(self.constants(path))
        for node in _nodes(self.trees[path]):
            if isinstance(node, ast.ImportFrom):
                known |= self._imported(node)
        for statement in self.trees[path].body:
            name = _constant_defined_by(statement)
            if name:
                kept = name in self.attributes or (path in _PUBLIC_MODULES and name[0] != "_")
                yield _Edit(statement, f"{name} = {known[name]}" if kept else "pass")
            else:
                yield from self._edits_in(statement, known, {})

    def _edits_in(
        self, node: ast.AST, known: dict[str, int], renamed: dict[str, str]
    ) -> Iterator[_Edit]:
        if isinstance(node, ast.ImportFrom):
            gone = {*self._imported(node), "const"}
            wanted = [name for name in node.names if (name.asname or name.name) not in gone]
            if len(wanted) < len(node.names):
                shorter = ast.ImportFrom(node.module, wanted, node.level)
                yield _Edit(node, ast.unparse(shorter) if wanted else "pass")
        elif isinstance(node, ast.Name) and node.id in renamed:
            yield _Edit(node, renamed[node.id])
        elif isinstance(node, ast.Name) and node.id in known:
            yield _Edit(node, f"({known[node.id]})")
        elif isinstance(node, Function):
            yield from self._edits_in_function(node, known, renamed)
        else:
            for child in ast.iter_child_nodes(node):
                yield from self._edits_in(child, known, renamed)

    def _edits_in_function(
        self, function: Function, known: dict[str, int], outer: dict[str, str]
    ) -> Iterator[_Edit]:
        """Parameters that are only ever passed by position become _0, _1 and so on."""
        arguments = function.args
        for part in arguments.defaults + arguments.kw_defaults:
            yield from self._edits_in(part, known, outer) if part else ()
        renamed = dict(outer)
        fixed = self.keywords | _bound_without_a_name_node(function) | {"self"}
        required = arguments.args[: len(arguments.args) - len(arguments.defaults)]
        for parameter in arguments.args + arguments.kwonlyargs:
            if parameter in required and parameter.arg not in fixed:
                renamed.setdefault(parameter.arg, f"_{len(renamed)}")
                yield _Edit(parameter, renamed[parameter.arg])
            else:
                renamed[parameter.arg] = parameter.arg
        for parameter in filter(None, (arguments.vararg, arguments.kwarg)):
            renamed[parameter.arg] = parameter.arg
        for statement in function.body if isinstance(function.body, list) else [function.body]:
            yield from self._edits_in(statement, known, renamed)


@functools.cache
def _nodes(tree: ast.AST) -> list[ast.AST]:
    return list(ast.walk(tree))


def _constant_defined_by(statement: ast.stmt) -> str | None:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Name("const"))):
            return name
        case ast.Assign([ast.Name("TYPE_CHECKING" as name)]):
            return name
    return None


def _bound_without_a_name_node(function: Function) -> set[str | None]:
    names: set[str | None] = set()
    for node in _nodes(function):
        if isinstance(node, ast.Nonlocal | ast.Global):
            names.update(node.names)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
        elif isinstance(node, ast.ExceptHandler | ast.FunctionDef | ast.ClassDef):
            names.add(None if node is function else node.name)
    return names


def _apply(source: bytes, edits: list[_Edit]) -> bytes:
    starts = [0, 0]  # of each line, counted from 1
    for line in source.splitlines(keepends=True):
        starts.append(starts[-1] + len(line))
    pieces, done = [], 0
    for node, text in sorted(edits, key=lambda edit: (edit.node.lineno, edit.node.col_offset)):
        assert node.end_lineno is not None and node.end_col_offset is not None
        pieces += [source[done : starts[node.lineno] + node.col_offset], text.encode()]
        pieces.append(b"\n" * (node.end_lineno - node.lineno))
        done = starts[node.end_lineno] + node.end_col_offset
    return b"".join(pieces) + source[done:]
