"""Takes the names off parameters that are only ever passed by position."""

import ast
import itertools
from collections.abc import Iterator

from band_it.build.shrink.program import Edit, Module, Program, last_name
from band_it.build.shrink.scopes import Function, Variable


class Parameters:
    """They become _0, _1 and so on."""

    def __init__(self, program: Program) -> None:
        calls = [call for module in program.everyone for call in module.calls]
        self._keywords = {keyword.arg for call in calls for keyword in call.keywords} | {"self"}
        for module in (module for module in program.everyone if module.introspects):
            self._keywords |= module.words  # of code in strings
        ours = {None, *program.assigned_attributes}
        ours.update(v.name for m in program.everyone for v in m.variables if v.bindings)
        # f(**mapping) may name any parameter, unless f is plainly a library's.
        self._any_may_be_named = any(
            last_name(call.func) in ours
            for call in calls
            if any(keyword.arg is None for keyword in call.keywords)
        )

    def edits(self, module: Module) -> Iterator[Edit]:
        if self._any_may_be_named or module.introspects:
            return
        by_function: dict[ast.AST, list[Variable]] = {}
        for variable in module.variables:
            by_function.setdefault(_outermost(module, variable.scope), []).append(variable)
        for function, inside in by_function.items():
            taken = {variable.name for variable in inside} | module.globals.keys()
            short = (f"_{n}" for n in itertools.count() if f"_{n}" not in taken)
            renamed: dict[str, str] = {}
            for variable in inside:
                if self._is_positional(module, variable, outermost=variable.scope is function):
                    renamed[variable.name] = renamed.get(variable.name) or next(short)
                    for node in (*variable.bindings, *variable.reads):
                        yield node, renamed[variable.name]

    def _is_positional(self, module: Module, variable: Variable, outermost: bool) -> bool:
        function = variable.scope
        if not isinstance(function, Function) or not variable.renamable:
            return False
        if variable.name in self._keywords:
            return False
        if outermost and module.offers(getattr(function, "name", "lambda")):
            return False
        given = function.args
        return variable.bindings[0] in given.args[: len(given.args) - len(given.defaults)]


def _outermost(module: Module, scope: ast.AST) -> ast.AST:
    found = scope
    while scope in module.parent:
        scope = module.parent[scope]
        found = scope if isinstance(scope, Function) else found
    return found
