"""Runs a Python program over and over in one interpreter, in new globals each time."""

from __future__ import annotations

import builtins
import gc
import os
import sys
from time import monotonic
from types import CodeType, ModuleType

import channel
import resets
import streams
import threads
from streams import run

STUB_FRAMES = 3


def describe(error: BaseException, code: CodeType) -> str:
    """Return the end of a traceback; the whole of one takes longer than many runs."""
    line = 0
    trace = error.__traceback__
    while trace is not None:
        if trace.tb_frame.f_code.co_filename == code.co_filename:
            line = trace.tb_lineno
        trace = trace.tb_next
    message = f": {error}" if str(error) else ""
    return f'  File "{code.co_filename}", line {line}\n{type(error).__name__}{message}\n'


def check_nothing_bypassed_the_streams() -> None:
    if os.lseek(0, 0, os.SEEK_CUR) or channel.fstat(1).st_size:
        channel.leave(channel.UNSUPPORTED)


def serve(code: CodeType, input_names: list[str]) -> None:
    names = resets.names_in(code)
    if resets.needs_a_process(names) or ("threading" in names and not threads.run_inline(names)):
        channel.leave(channel.UNSUPPORTED)
    channel.overwrite(0, b"\n")
    streams.install(input_names)
    sys.setrecursionlimit(sys.getrecursionlimit() + STUB_FRAMES)
    run_exit_handlers = resets.exit_handler_runner() if "atexit" in names else None
    resetters = resets.needed_by(code, names)
    stdout = streams.TextOutput(1, streams.write_text)
    stderr = streams.TextOutput(2, streams.write_error)
    path = code.co_filename
    system, modules = vars(sys), sys.modules
    system.update(__stdout__=stdout, __stderr__=stderr)
    if hasattr(gc, "freeze"):
        gc.freeze()

    # This loop is the whole overhead of a run, hence the local names and the lack of helpers.
    unpack, pack = channel.REQUEST_HEADER.unpack_from, channel.RECORD_HEADER.pack
    write, records, text_input = channel.write, channel.RECORDS_FD, streams.TextInput
    output, errors = run.output, run.errors
    while True:
        batch, output_limit = channel.next_slice()
        at, recorded, deadline = 0, 0, monotonic() + channel.SLICE_SECONDS
        while True:
            length, arguments, files = unpack(batch, at)
            at += 12 + length
            run.input = data = batch[at - length : at]
            argv = [path]
            if arguments or files:
                words, at = channel.take_extras(batch, at, arguments, files)
                argv += words
            run.raw_input = None
            run.room = output_limit
            system["stdin"] = system["__stdin__"] = text_input(data.decode("utf-8", "surrogateescape"))
            system["stdout"] = stdout
            system["stderr"] = stderr
            system["argv"] = argv
            modules["__main__"] = main = ModuleType("__main__")
            scope = main.__dict__
            scope["__builtins__"] = builtins
            scope["__file__"] = path

            kind = status = 0
            try:
                exec(code, scope)
            except SystemExit as request:
                status = channel.exit_status(request.code, errors)
            except MemoryError:
                kind = channel.OUT_OF_MEMORY
            except BaseException as error:
                status = 1
                errors.append(describe(error, code))
            if run_exit_handlers:
                run_exit_handlers()
            if system["stdout"] is not stdout:
                flush_quietly(system["stdout"])
            scope.clear()  # As at exit, this flushes the files that the program left open.
            for reset in resetters:
                reset()

            if run.halted:
                status, output[:] = run.halted
                run.halted = None
                errors.clear()
            printed = "".join(output).encode("utf-8", "surrogateescape")
            output.clear()
            logged = b""
            if errors:
                logged = "".join(errors).encode("utf-8", "replace")[-channel.STDERR_BYTES :]
                errors.clear()
            recorded += write(records, pack(kind, status, len(printed), len(logged)) + printed + logged)
            if at == len(batch) or recorded > channel.SLICE_BYTES or monotonic() > deadline:
                break
        check_nothing_bypassed_the_streams()


def flush_quietly(stream: object) -> None:
    try:
        getattr(stream, "flush", tuple)()
    except ValueError:
        return  # The program has closed it.
