"""Forks an interpreter that has started and compiled the program, once for each request."""

from __future__ import annotations

import atexit
import gc
import os

import sys
from time import monotonic
from types import CodeType, ModuleType

import channel
import resets

# Slow to import, and the same after a fork as in a new process.
WORTH_PRELOADING = {
    "bisect", "collections", "copy", "dataclasses", "decimal", "fractions", "functools", "heapq",
    "itertools", "math", "mmap", "queue", "random", "re", "string", "threading", "typing",
}  # fmt: skip


def run_child(code: CodeType, arguments: list[str]) -> None:
    """Run the program and end as the interpreter would, short of tearing down every module."""
    sys.argv = [code.co_filename, *arguments]
    sys.modules["__main__"] = main = ModuleType("__main__")
    vars(main).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
    status = 0
    log: list[str] = []
    try:
        exec(code, vars(main))
    except SystemExit as request:
        status = channel.exit_status(request.code, log)
    except BaseException as error:
        status = 1
        sys.excepthook(type(error), error, error.__traceback__)
    try:
        channel.write(2, "".join(log).encode())
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr, sys.__stdout__):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        vars(main).clear()
    finally:
        os._exit(status)


def take_output(descriptor: int, most: int) -> bytes:
    output = os.pread(descriptor, min(most, os.fstat(descriptor).st_size), 0)
    os.ftruncate(descriptor, 0)
    return output


def record(child: int, output_limit: int) -> int:
    status = os.waitpid(child, 0)[1]
    kind, code = channel.EXITED, os.WEXITSTATUS(status)
    if os.WIFSIGNALED(status):
        kind, code = channel.SIGNALED, os.WTERMSIG(status)
    printed, logged = take_output(1, output_limit + 1), take_output(2, channel.STDERR_BYTES)
    if len(printed) > output_limit:
        kind, code, printed = channel.TOO_MUCH_OUTPUT, 0, b""
    header = channel.RECORD_HEADER.pack(kind, code, len(printed), len(logged))
    return channel.write(channel.RECORDS_FD, header + printed + logged)


def serve(code: CodeType) -> None:
    for name in resets.names_in(code) & WORTH_PRELOADING:
        __import__(name)
    import signal

    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    if hasattr(gc, "freeze"):
        gc.freeze()
    while True:
        batch, output_limit = channel.next_slice()
        at, recorded, deadline = 0, 0, monotonic() + channel.SLICE_SECONDS
        while True:
            length, arguments, files = channel.REQUEST_HEADER.unpack_from(batch, at)
            at += channel.REQUEST_HEADER.size + length
            channel.overwrite(0, batch[at - length : at])
            words, at = channel.take_extras(batch, at, arguments, files)
            child = os.fork()
            if child == 0:
                run_child(code, words)
            recorded += record(child, output_limit)
            if at == len(batch) or recorded > channel.SLICE_BYTES or monotonic() > deadline:
                break
