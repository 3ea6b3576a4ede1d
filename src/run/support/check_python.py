"""Compiles a solution without running it.

Exits with 1 and the error if it does not compile, and with 3 and a name if it needs a module that
is not installed. Modules of the user's own are in the folder `include`.
"""

import ast
import os
import sys
from importlib.machinery import PathFinder


def imported_modules(tree: ast.Module) -> "list[str]":
    """Only those before any other code, which may catch the error or supply the module itself."""
    names = []
    for statement in tree.body:
        if isinstance(statement, ast.Import):
            names += [alias.name for alias in statement.names]
        elif isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
            names.append(statement.module)
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            break
    return [name.partition(".")[0] for name in names]


def is_installed(name: str) -> bool:
    return name in sys.modules or name in sys.builtin_module_names or bool(PathFinder.find_spec(name))


def drop_shadowing_modules() -> None:
    """A sibling named `random.py` is more likely a solution than a replacement for the library."""
    import shutil

    for entry in os.scandir("include"):
        if is_installed(os.path.splitext(entry.name)[0]):
            (shutil.rmtree if entry.is_dir() else os.remove)(entry.path)
    if not os.listdir("include"):
        os.rmdir("include")


def main(path: str) -> int:
    sys.path[:] = filter(None, sys.path)  # The current folder holds no module.
    with open(path, "rb") as file:
        source = file.read()
    try:
        compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        return 1
    if os.path.isdir("include"):
        drop_shadowing_modules()
        sys.path.append("include")
    try:
        modules = imported_modules(ast.parse(source))
    except RecursionError:
        return 0
    for name in modules:
        if not is_installed(name):
            print(name)
            return 3
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
