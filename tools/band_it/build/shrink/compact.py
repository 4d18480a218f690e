"""Source with nothing in it but code. CircuitPython compiles it on the board, in little memory."""

import ast
import functools
from collections.abc import Iterator
from typing import Any

from band_it.build.shrink.names import share_locals


@functools.cache
def compact(source: bytes, functions: bool = True) -> bytes:
    """Each statement still starts on its own line, so tracebacks match the source.

    Without `functions`, those outside classes are left out.
    """
    tree = ast.parse(source)
    tree = ast.fix_missing_locations(_Stripper(_is_only_for_mypy(tree)).visit(tree))
    tree.body = [node for node in tree.body if functions or not isinstance(node, ast.FunctionDef)]
    share_locals(tree)
    lines = [_unindented(line) for line in ast.unparse(tree).splitlines() if line]
    rewritten = ast.parse("\n".join(lines))
    belongs_on = {
        new.lineno: old.lineno
        for old, new in zip(_statements(tree), _statements(rewritten), strict=True)
    }
    for function in (node for node in ast.walk(rewritten) if isinstance(node, ast.FunctionDef)):
        watched = _can_be_watched(function)
        for node in _statements(function):
            if text := _without_a_tuple(node, watched):
                lines[node.lineno - 1] = " " * node.col_offset + text
    spaced: list[str] = []
    for number, line in enumerate(lines, 1):
        spaced += [""] * (belongs_on.get(number, 0) - 1 - len(spaced)) + [line]
    return "".join(line + "\n" for line in spaced).encode()


def _can_be_watched(function: ast.FunctionDef) -> bool:
    """Whether anything could see its variables in the middle of a statement."""
    watchers = (ast.Try, ast.With, ast.AsyncWith, ast.Global, ast.Nonlocal, ast.ClassDef)
    closures = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.GeneratorExp)
    inside = (node for statement in function.body for node in ast.walk(statement))
    return any(isinstance(node, watchers + closures) for node in inside)


def _without_a_tuple(node: ast.stmt, watched: bool) -> str | None:
    """`a, b = (c, d)`, as `ast` writes it, would have the board allocate a tuple every time."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) > 1:
            left, right = ([ast.unparse(part) for part in side] for side in (targets, values))
            used = {name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)}
            plain = not watched and not any(isinstance(part, ast.Starred) for part in values)
            if plain and all(name.isidentifier() and name not in used for name in left):
                return "; ".join(map(" = ".join, zip(left, right, strict=True)))
            return f"{', '.join(left)} = {', '.join(right)}"
    return None


def _unindented(line: str) -> str:
    code = line.lstrip(" ")
    return " " * ((len(line) - len(code)) // 4) + code


def _statements(tree: ast.AST) -> Iterator[ast.stmt]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.stmt))


def _is_only_for_mypy(module: ast.Module) -> bool:
    """Whether TYPE_CHECKING is only ever False, and only ever the whole test of an `if`."""
    nodes = list(ast.walk(module))
    tests = {node.test for node in nodes if isinstance(node, ast.If)}
    others = [n for n in nodes if getattr(n, "id", "") == "TYPE_CHECKING" and n not in tests]
    return len(others) == sum(map(_is_the_flag, module.body))


def _is_the_flag(statement: ast.AST) -> bool:
    match statement:
        case ast.Assign([ast.Name("TYPE_CHECKING")], ast.Constant(False)):
            return True
    return False


class _Stripper(ast.NodeTransformer):
    """Removes docstrings, annotations, and what is there only for mypy."""

    def __init__(self, drop_the_flag: bool) -> None:
        self._drop_the_flag = drop_the_flag

    def generic_visit(self, node: ast.AST) -> ast.AST:
        blocks = [name for name in ("body", "finalbody") if getattr(node, name, None)]
        stripped: Any = super().generic_visit(node)
        for name in () if isinstance(node, ast.Module) else blocks:
            if not getattr(stripped, name):
                setattr(stripped, name, [ast.copy_location(ast.Pass(), node)])
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        return node

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.AST | None:
        return None if self._drop_the_flag and _is_the_flag(node) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        if node.value is None:
            return None
        return self.generic_visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        never = self._drop_the_flag and getattr(node.test, "id", "") == "TYPE_CHECKING"
        return node.orelse if never else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        """As a call of `format`, which is what MicroPython makes of it, and fits on one line."""
        values: list[ast.expr] = []

        def template(joined: Any) -> str:
            text = ""
            for part in joined.values:
                if isinstance(part, ast.FormattedValue):
                    values.append(self.visit(part.value))
                    conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
                    layout = f":{template(part.format_spec)}" if part.format_spec else ""
                    text += "{" + conversion + layout + "}"
                else:
                    text += part.value.replace("{", "{{").replace("}", "}}")
            return text

        method = ast.Attribute(ast.Constant(template(node)), "format", ast.Load())
        return ast.copy_location(ast.Call(method, values, []), node)
