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
    tree = _Stripper().visit(ast.parse(source))
    tree.body = [node for node in tree.body if functions or not isinstance(node, ast.FunctionDef)]
    share_locals(tree)
    lines = [_unindented(line) for line in ast.unparse(tree).splitlines() if line]
    rewritten = ast.parse("\n".join(lines))
    belongs_on = {
        new.lineno: old.lineno
        for old, new in zip(_statements(tree), _statements(rewritten), strict=True)
    }
    for function in (node for node in ast.walk(rewritten) if isinstance(node, ast.FunctionDef)):
        for node in _statements(function):
            if text := _without_a_tuple(node):
                lines[node.lineno - 1] = " " * node.col_offset + text
    spaced: list[str] = []
    for number, line in enumerate(lines, 1):
        spaced += [""] * (belongs_on.get(number, 0) - 1 - len(spaced)) + [line]
    return "".join(line + "\n" for line in spaced).encode()


def _without_a_tuple(node: ast.stmt) -> str | None:
    """`a, b = (c, d)`, as `ast` writes it, would have the board allocate a tuple every time."""
    match node:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values) > 1:
            left, right = ([ast.unparse(part) for part in side] for side in (targets, values))
            used = {name.id for name in ast.walk(node.value) if isinstance(name, ast.Name)}
            if all(name.isidentifier() and name not in used for name in left):
                return "; ".join(map(" = ".join, zip(left, right, strict=True)))
            return f"{', '.join(left)} = {', '.join(right)}"
    return None


def _unindented(line: str) -> str:
    code = line.lstrip(" ")
    return " " * ((len(line) - len(code)) // 4) + code


def _statements(tree: ast.AST) -> Iterator[ast.stmt]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.stmt))


class _Stripper(ast.NodeTransformer):
    """Removes docstrings, annotations, and what is there only for mypy."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        had_body = isinstance(node, ast.stmt | ast.ExceptHandler) and hasattr(node, "body")
        stripped: Any = super().generic_visit(node)
        if had_body and not stripped.body:
            stripped.body = [ast.copy_location(ast.Pass(), node)]
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
        return node

    def visit_Pass(self, node: ast.Pass) -> None:
        return None

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        return node.value and ast.copy_location(ast.Assign([node.target], node.value), node)

    def visit_If(self, node: ast.If) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        return node.orelse if ast.unparse(node.test) in ("TYPE_CHECKING", "False") else node
