"""Makes code share its names. A board keeps every name that it compiles until it is reset."""

import ast
import builtins
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from string import ascii_lowercase

_PRIVATE = re.compile(rb"\b_[A-Za-z]\w*")
_NAME_OR_STRING = re.compile(rb"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|""" + _PRIVATE.pattern)


def share_private_names(sources: Mapping[str, bytes]) -> dict[str, bytes]:
    """Takes all the `compact` source. Private names that one module alone uses become _a0, _a1...

    A module whose classes inherit from another's takes the next letter, so that none collide.
    """
    found = {path: set(_PRIVATE.findall(text)) for path, text in sources.items()}
    modules_using = Counter(name for names in found.values() for name in names)
    renamed = {}
    for path, text in sources.items():
        quoted = b" ".join(word for word in _NAME_OR_STRING.findall(text) if word[:1] != b"_")
        own = sorted(
            name for name in found[path] if modules_using[name] == 1 and name not in quoted
        )
        letter = ascii_lowercase[_generation(path, sources)]
        short = (f"_{letter}{number}".encode() for number in itertools.count())
        free = (name for name in short if name not in modules_using)
        renamed[path] = _replace(text, dict(zip(own, free, strict=False)))
    return renamed


def _replace(text: bytes, names: dict[bytes, bytes]) -> bytes:
    return _PRIVATE.sub(lambda name: names.get(name[0], name[0]), text)


def _generation(path: str, sources: Mapping[str, bytes]) -> int:
    nodes = list(ast.walk(ast.parse(sources[path])))
    bases = {ast.unparse(base) for node in nodes for base in getattr(node, "bases", ())}
    parents = [
        str(node.module).replace(".", "/") + ".py"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        if any((name.asname or name.name) in bases for name in node.names)
    ]
    return max(
        (_generation(other, sources) + 1 for other in parents if other in sources), default=0
    )


def share_locals(module: ast.Module) -> None:
    """Renames every function's locals to _0, _1 and so on."""
    functions = list(_outer_functions(module))
    inside = {node for function in functions for node in ast.walk(function)} - set(functions)
    outside = (node for node in ast.walk(module) if node not in inside)
    global_names = {name for node in outside for name in _names_bound_by(node)} | {*dir(builtins)}
    for function in functions:
        nodes = list(ast.walk(function))
        names = [node for node in nodes if isinstance(node, ast.Name)]
        fixed = global_names.union(
            *(_names_bound_by(node) for node in nodes if not isinstance(node, ast.Name))
        )
        taken = fixed | {name.id for name in names}
        short = (f"_{number}" for number in itertools.count() if f"_{number}" not in taken)
        assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
        renamed = dict(zip(sorted(assigned - fixed), short, strict=False))
        for name in names:
            name.id = renamed.get(name.id, name.id)


def _outer_functions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    for child in ast.iter_child_nodes(node):
        yield from [child] if isinstance(child, ast.FunctionDef) else _outer_functions(child)


def _names_bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
            return [name]
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, other_name):
            return [other_name or name.partition(".")[0]]
        case ast.Global(names) | ast.Nonlocal(names):
            return names
    return []
