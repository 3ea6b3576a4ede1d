"""The stub's end of the protocol in docs/runners.md."""

from __future__ import annotations

import os
from struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

REQUESTS_FD, RECORDS_FD, COMMANDS_FD, REPLIES_FD = range(200, 204)
READY, RETIRE, UNSUPPORTED = b"D", b"R", b"U"
EXITED, SIGNALED, OUT_OF_MEMORY, TOO_MUCH_OUTPUT = range(4)
SLICE_SECONDS = 0.025
SLICE_BYTES = 1 << 20
STDERR_BYTES = 1 << 13

NUMBER = Struct("<I")
COMMAND = Struct("<II")
REQUEST_HEADER = Struct("<III")
RECORD_HEADER = Struct("<IIII")

# The resident runner replaces these in `os`.
read, write, fstat, exit_process = os.read, os.write, os.fstat, os._exit


def leave(reply: bytes) -> NoReturn:
    """Send a last reply and end the process."""
    write(REPLIES_FD, reply)
    exit_process(0)


def next_slice() -> tuple[bytes, int]:
    """Wait for requests, and return them with the limit on each one's output."""
    write(REPLIES_FD, READY)
    command = read(COMMANDS_FD, COMMAND.size)
    if not command:
        exit_process(0)
    length, output_limit = COMMAND.unpack(command)
    return os.pread(REQUESTS_FD, length, 0), output_limit


def overwrite(descriptor: int, contents: bytes) -> None:
    """Make a file hold `contents`, to be read from the start."""
    os.pwrite(descriptor, contents, 0)
    os.ftruncate(descriptor, len(contents))
    os.lseek(descriptor, 0, os.SEEK_SET)


def take_extras(batch: bytes, at: int, arguments: int, files: int) -> tuple[list[str], int]:
    """Write a request's files, and return its arguments and where it ends."""
    texts = []
    for _ in range(arguments + 2 * files):
        start = at + NUMBER.size
        at = start + NUMBER.unpack_from(batch, at)[0]
        texts.append(batch[start:at])
    for index in range(arguments, len(texts), 2):
        descriptor = os.open(texts[index], os.O_WRONLY | os.O_CREAT, 0o600)
        overwrite(descriptor, texts[index + 1])
        os.close(descriptor)
    return [text.decode() for text in texts[:arguments]], at


def exit_status(code: object, log: list[str]) -> int:
    """Return the status for `sys.exit(code)`, and add what it prints to `log`."""
    if code is None:
        return 0
    if isinstance(code, int):
        return code & 0xFF
    log.append(f"{code}\n")
    return 1
