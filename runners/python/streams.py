"""Standard streams in memory, and the ways to reach them other than through `sys`."""

from __future__ import annotations

import builtins
import io
import os
import sys

import channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

real_open = builtins.open


class Halt(BaseException):
    """Unwinds a run that is over. Whatever the program does after catching it does not count."""


class Run:
    """What the current run reads and has written."""

    __slots__ = ("errors", "halted", "input", "output", "raw_input", "room")

    def __init__(self) -> None:
        self.input = b""
        self.raw_input: BinaryInput | None = None
        self.output: list[str] = []
        self.errors: list[str] = []
        self.room = 0
        # The status and the output at the first `os._exit`.
        self.halted: tuple[int, list[str]] | None = None


run = Run()


class BinaryInput(io.BytesIO):
    """Descriptor 0."""

    def fileno(self) -> int:
        return 0

    def peek(self, _size: int = 0) -> bytes:
        return run.input[self.tell() : self.tell() + io.DEFAULT_BUFFER_SIZE]

    def readall(self) -> bytes:
        return self.read()

    @property
    def raw(self) -> BinaryInput:
        return self


def raw_input() -> BinaryInput:
    if run.raw_input is None:
        run.raw_input = BinaryInput(run.input)
    return run.raw_input


class TextInput(io.StringIO):
    """`sys.stdin`, decoded in one go."""

    encoding = "utf-8"

    def fileno(self) -> int:
        return 0

    def reconfigure(self, **_settings: object) -> None:
        pass

    def detach(self) -> Any:
        if self.tell():
            # The real text layer has read ahead by now, by an amount that is its own affair.
            channel.leave(channel.UNSUPPORTED)
        return raw_input()

    buffer = property(detach)


def write_text(text: str) -> int:
    if not isinstance(text, str):
        raise TypeError(f"write() argument must be str, not {type(text).__name__}")
    run.output.append(text)
    size = len(text)
    run.room -= size
    if run.room < 0:
        # An exception would not do: the loop that prints may catch it.
        channel.write(channel.RECORDS_FD, channel.RECORD_HEADER.pack(channel.TOO_MUCH_OUTPUT, 0, 0, 0))
        channel.leave(channel.RETIRE)
    return size


class Flushed(str):
    """Marks the place in the output up to which a real buffer would have been written."""

    __slots__ = ()


FLUSHED = Flushed()


def require_flushed() -> None:
    """Give up where the result depends on what a real buffer would still hold."""
    if run.output and run.output[-1] is not FLUSHED:
        channel.leave(channel.UNSUPPORTED)


def mark_flushed(descriptor: int) -> None:
    if descriptor == 1 and run.output and run.output[-1] is not FLUSHED:
        run.output.append(FLUSHED)


def write_error(text: str) -> int:
    if len(run.errors) < channel.STDERR_BYTES:
        run.errors.append(text[: channel.STDERR_BYTES])
    return len(text)


class BinaryOutput(io.RawIOBase):
    """Descriptor 1 or 2."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.raw = self

    def fileno(self) -> int:
        return self.descriptor

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        sink = write_text if self.descriptor == 1 else write_error
        sink(str(data, "utf-8", "surrogateescape"))
        return len(data)

    def flush(self) -> None:
        mark_flushed(self.descriptor)

    def close(self) -> None:
        pass


class TextOutput:
    """`sys.stdout` or `sys.stderr`. It has no `__dict__`, so no run can leave a mark on it."""

    __slots__ = ("descriptor", "write")
    encoding = "utf-8"
    closed = False

    def __init__(self, descriptor: int, write: Callable[[str], int]) -> None:
        self.descriptor = descriptor
        self.write = write

    def __getattr__(self, name: str) -> None:
        if hasattr(io.TextIOWrapper, name):
            channel.leave(channel.UNSUPPORTED)
        raise AttributeError(name)

    def writelines(self, lines: Any) -> None:
        for line in lines:
            self.write(line)

    def fileno(self) -> int:
        return self.descriptor

    def isatty(self) -> bool:
        return False

    def flush(self) -> None:
        mark_flushed(self.descriptor)

    def reconfigure(self, **_settings: object) -> None:
        pass

    def detach(self) -> BinaryOutput:
        return BinaryOutput(self.descriptor)

    buffer = property(detach)
    close = flush


def read_line(prompt: object = "", /) -> str:
    """`input`, without the built-in's probing for a terminal."""
    if prompt != "":
        sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line[:-1] if line[-1] == "\n" else line


def os_read(descriptor: int, size: int) -> bytes:
    return raw_input().read(size) if descriptor == 0 else channel.read(descriptor, size)


def os_write(descriptor: int, data: Any) -> int:
    if descriptor not in (1, 2):
        return channel.write(descriptor, data)
    if descriptor == 1:
        require_flushed()
    written = BinaryOutput(descriptor).write(data)
    mark_flushed(descriptor)
    return written


def os_fstat(descriptor: int) -> os.stat_result:
    if descriptor == 0:
        return os.stat_result((0o100600, 0, 0, 1, 0, 0, len(run.input), 0, 0, 0))
    return channel.fstat(descriptor)


def os_exit(status: int) -> None:
    if run.halted is None:
        require_flushed()
        run.halted = (status & 0xFF, run.output[:])
    raise Halt


def install(input_names: list[str]) -> None:
    """Send every usual way to standard input and output through `run`."""
    paths = {"/dev/stdin", *input_names, *(f"./{name}" for name in input_names)}

    def open_file(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if file in (1, 2, "/dev/stdout"):
            raw = BinaryOutput(2 if file == 2 else 1)
            return raw if "b" in mode else io.TextIOWrapper(raw, "utf-8")
        if file != 0 and str(file) not in paths:
            return real_open(file, mode, *arguments, **options)
        source = raw_input() if file == 0 else BinaryInput(run.input)
        if "b" in mode:
            return source
        if options.get("encoding") or options.get("newline") or not run.input.isascii():
            return io.TextIOWrapper(source, options.get("encoding"), newline=options.get("newline"))
        return TextInput(source.read().decode(), None if b"\r" in run.input else "\n")

    vars(builtins).update(open=open_file, input=read_line)
    vars(io).update(open=open_file)
    vars(os).update(read=os_read, write=os_write, fstat=os_fstat, _exit=os_exit)
