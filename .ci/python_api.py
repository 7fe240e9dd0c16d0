"""Prints the public API of the Python package for `snapshot.py`, from its stubs and its Python files.

A test of the package holds the stubs to the native module. Each parameter has a line of its own, so that a new optional one
is an addition, and a new required one changes its function's line.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "bindings/python/python/graze2d"


def is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


def function(prefix: str, node: ast.FunctionDef) -> Iterator[str]:
    name = " ".join([prefix + node.name, *(f"@{ast.unparse(it)}" for it in node.decorator_list)])
    arguments = node.args
    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults + arguments.kw_defaults
    parameters = list(zip(positional + arguments.kwonlyargs, defaults, strict=True))
    required = ", ".join(parameter.arg for parameter, default in parameters if default is None)
    yield f"{name}({required}) -> {ast.unparse(node.returns) if node.returns else ''}"
    for place, (parameter, default) in enumerate(parameters):
        if parameter.annotation:
            where = place if place < len(positional) else "keyword"
            yield f"{name} [{where}] {ast.unparse(parameter)}" + (f" = {ast.unparse(default)}" if default else "")
    if arguments.kwarg:
        yield f"{name} **{ast.unparse(arguments.kwarg)}"


def declarations(prefix: str, body: list[ast.stmt]) -> Iterator[str]:
    """Private classes and aliases count too, since public signatures are made of them."""
    for node in body:
        if isinstance(node, ast.FunctionDef) and is_public(node.name):
            yield from function(prefix, node)
        elif isinstance(node, ast.ClassDef):
            bases = ", ".join(map(ast.unparse, node.bases))
            # A named tuple can be unpacked, so its fields can neither move nor grow.
            fields = [ast.unparse(it.target) for it in node.body if isinstance(it, ast.AnnAssign)]
            yield f"{prefix}{node.name}({bases})" + (f" exactly {', '.join(fields)}" if bases == "NamedTuple" else "")
            yield from declarations(f"{prefix}{node.name}.", node.body)
        elif isinstance(node, ast.AnnAssign | ast.Assign) and not ast.unparse(node).startswith("__all__"):
            yield prefix + ast.unparse(node)


def parsed(file: str) -> list[ast.stmt]:
    return ast.parse((PACKAGE / file).read_text(encoding="utf-8")).body


def exported(body: list[ast.stmt]) -> list[str]:
    (node,) = (it for it in body if isinstance(it, ast.Assign) and ast.unparse(it).startswith("__all__"))
    return list(ast.literal_eval(node.value))


def main() -> None:
    print(*(f"import {name}" for name in exported(parsed("__init__.py"))), sep="\n")
    print(*declarations("", parsed("_core.pyi") + parsed("_values.py")), sep="\n")
    sprites = parsed("pygame.py")
    functions: list[ast.stmt] = [
        it for it in sprites if isinstance(it, ast.FunctionDef) and it.name in exported(sprites)
    ]
    print(*(f"import pygame.{name}" for name in exported(sprites)), *declarations("pygame.", functions), sep="\n")


if __name__ == "__main__":
    main()
