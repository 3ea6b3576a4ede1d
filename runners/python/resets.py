"""What a program may leave behind in the interpreter, judged by the names that it uses.

Tidying up costs more than a small solution does, so each program pays only for the resets that it needs.
"""

from __future__ import annotations

import builtins
import gc
import sys
from types import CodeType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

    Reset = Callable[[], object]

# These reach descriptors, signals or processes in ways that the streams in memory cannot follow.
NEEDS_A_PROCESS = {
    "FileIO", "__pypy__", "_thread", "alarm", "asyncio", "concurrent", "ctypes", "dup",
    "dup2", "fileinput", "fork", "lseek", "mmap", "multiprocessing", "setitimer", "setprofile",
    "settrace", "subprocess",
}  # fmt: skip
# These count from the start of the process, so each run needs a process of its own.
PROCESS_CLOCKS = {
    "CLOCK_PROCESS_CPUTIME_ID", "CLOCK_THREAD_CPUTIME_ID", "getrusage", "process_time",
    "process_time_ns", "thread_time", "thread_time_ns",
}  # fmt: skip


def needs_a_process(names: set[str]) -> bool:
    return bool(names & NEEDS_A_PROCESS or names & PROCESS_CLOCKS or {"os", "times"} <= names)


def names_in(code: CodeType) -> set[str]:
    names = {part for name in code.co_names for part in name.split(".")}
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= names_in(constant)
    return names


def assigned_attributes(code: CodeType) -> set[str]:
    """Return the names after the dot in `x.name = ...` and `del x.name`."""
    from opcode import EXTENDED_ARG, opmap

    names = set()
    extension = 0
    instructions = code.co_code
    for operation, argument in zip(instructions[::2], instructions[1::2]):
        if operation in (opmap["STORE_ATTR"], opmap["DELETE_ATTR"]):
            names.add(code.co_names[extension | argument])
        extension = (extension | argument) << 8 if operation == EXTENDED_ARG else 0
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names |= assigned_attributes(constant)
    return names


def restorer(namespace: dict[str, Any], names: set[str]) -> Reset:
    kept = {name: namespace[name] for name in names if name in namespace}
    added = names - kept.keys()

    def restore() -> None:
        namespace.update(kept)
        for name in added:
            namespace.pop(name, None)

    return restore


def exit_handler_runner() -> Reset:
    """Take over `atexit`, and return what calls the handlers of one run."""
    import atexit

    handlers: list[Reset] = []

    def register(function: Any, *arguments: object, **options: object) -> Any:
        handlers.append(lambda: function(*arguments, **options))
        return function

    def run_handlers() -> None:
        while handlers:
            try:
                handlers.pop()()
            except BaseException as error:
                print(repr(error), file=sys.stderr)

    vars(atexit).update(register=register)
    return run_handlers


def needed_by(code: CodeType, names: set[str]) -> list[Reset]:
    """Return what puts the interpreter back after a run of `code`."""
    resets: list[Reset] = []
    if "setrecursionlimit" in names:
        limit = sys.getrecursionlimit()
        resets.append(lambda: sys.setrecursionlimit(limit))
    if "set_int_max_str_digits" in names and hasattr(sys, "get_int_max_str_digits"):
        digits = sys.get_int_max_str_digits()
        resets.append(lambda: sys.set_int_max_str_digits(digits))
    if "gc" in names:
        resets.append(gc.enable)
    if "decimal" in names:
        import decimal

        resets.append(lambda: decimal.setcontext(decimal.Context()))
    if "path" in names:
        path = sys.path[:]
        resets.append(lambda: setattr(sys, "path", path[:]))

    assigned = assigned_attributes(code)
    if assigned:
        for name in names & {"bisect", "collections", "heapq", "itertools", "math", "random"}:
            __import__(name)
        modules = [vars(sys.modules[name]) for name in names if name in sys.modules]
        if "__builtins__" in names:
            modules.append(vars(builtins))
        resets += [restorer(module, assigned) for module in modules]
    return resets
