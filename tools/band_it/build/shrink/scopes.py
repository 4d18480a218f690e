"""Which variable each mention of a name belongs to, by Python's rules of scope."""

import ast
from dataclasses import dataclass, field

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


@dataclass(eq=False)
class Variable:
    name: str
    scope: ast.AST  # the module, class, function or comprehension that holds it
    bindings: list[ast.AST] = field(default_factory=list)
    reads: list[ast.Name] = field(default_factory=list)
    # Also reached by `global` or `nonlocal`, or from a class body that has a namesake.
    tangled: bool = False

    @property
    def is_local(self) -> bool:
        return not isinstance(self.scope, ast.Module | ast.ClassDef)

    @property
    def renamable(self) -> bool:
        plain = all(isinstance(node, ast.Name | ast.arg) for node in self.bindings)
        return plain and bool(self.bindings) and not self.tangled


@dataclass(eq=False)
class _Scope:
    node: ast.AST
    parent: "_Scope | None"
    bindings: list[tuple[str, ast.AST]] = field(default_factory=list)
    reads: list[ast.Name] = field(default_factory=list)
    declared: dict[str, ast.AST] = field(default_factory=dict)
    own: set[str] = field(default_factory=set)

    def holder_of(self, name: str, from_inside: bool = False) -> "_Scope":
        if self.parent is None:
            return self
        if not (from_inside and isinstance(self.node, ast.ClassDef)):
            if name in self.own:
                return self
            if isinstance(self.declared.get(name), ast.Global):
                return self.module
        return self.parent.holder_of(name, from_inside=True)

    @property
    def module(self) -> "_Scope":
        return self.parent.module if self.parent else self


def variables(module: ast.Module) -> list[Variable]:
    """A name that nothing binds, such as a builtin, is the module's and has no bindings."""
    scopes = [_Scope(module, None)]
    _collect(module, scopes[0], scopes)
    found: dict[tuple[_Scope, str], Variable] = {}

    def variable(holder: _Scope, name: str) -> Variable:
        return found.setdefault((holder, name), Variable(name, holder.node))

    for scope in scopes:  # outer ones first
        scope.own = {name for name, _ in scope.bindings} - scope.declared.keys()
        for name, node in scope.bindings:
            variable(scope.holder_of(name), name).bindings.append(node)
        for name in scope.declared:
            variable(scope.holder_of(name), name).tangled = True
        for read in scope.reads:
            variable(scope.holder_of(read.id), read.id).reads.append(read)
            if isinstance(scope.node, ast.ClassDef) and read.id in scope.own:
                variable(scope.holder_of(read.id, from_inside=True), read.id).tangled = True
                variable(scope.module, read.id).tangled = True
    return list(found.values())


def parameters(function: Function) -> list[ast.arg]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [parameter for parameter in every if parameter]


def _collect(node: ast.AST, scope: _Scope, scopes: list[_Scope]) -> None:
    outside: list[ast.AST | None] = []
    inside: list[ast.AST] = []
    match node:
        case ast.Name(_, ast.Load()):
            scope.reads.append(node)
        case ast.Name(name) | ast.arg(name):
            scope.bindings.append((name, node))
        case ast.alias(name, other_name):
            scope.bindings.append((other_name or name.partition(".")[0], node))
        case ast.Global(names) | ast.Nonlocal(names):
            scope.declared.update(dict.fromkeys(names, node))
        case ast.NamedExpr(target, value):
            holder = scope
            while isinstance(holder.node, _Comprehension) and holder.parent:
                holder = holder.parent
            holder.bindings.append((target.id, target))
            outside = [value]
        case ast.ClassDef():
            outside, inside = [*node.decorator_list, *node.bases, *node.keywords], [*node.body]
        case _ if isinstance(node, Function):
            outside = [*getattr(node, "decorator_list", ()), *node.args.defaults]
            outside += node.args.kw_defaults
            body = [node.body] if isinstance(node, ast.Lambda) else node.body
            inside = [*parameters(node), *body]
        case _ if isinstance(node, _Comprehension):
            first = node.generators[0]
            outside = [first.iter]
            inside = [first.target, *first.ifs]
            inside += [child for child in ast.iter_child_nodes(node) if child is not first]
        case _:
            outside = [*ast.iter_child_nodes(node)]
    named = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler
    if isinstance(node, named) and node.name:
        scope.bindings.append((node.name, node))
    for child in filter(None, outside):
        _collect(child, scope, scopes)
    if inside:
        inner = _Scope(node, scope)
        scopes.append(inner)
        for child in inside:
            _collect(child, inner, scopes)
