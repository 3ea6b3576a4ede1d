"""Runs a Python program with one part of it replaced, and stops it after so many steps.

Usage: program "PART TEXT STEPS". The program's first lines install `run`, and call it with the parts
of the original source. A step is a tick of the CPU clock.
"""

from __future__ import annotations

import os
import signal
import sys
import warnings
from types import CodeType, FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

OUT_OF_STEPS = 87
STEP_SECONDS = 0.004
FILE_NAME = "<edited>"

# It outlives a run wherever the interpreter does.
compiled: dict[str, CodeType] = {}


def leave(status: int) -> NoReturn:
    """End the run at once. The resident runner gives up on a program that leaves output unflushed."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(status)


def run(parts: list[str], scope: dict[str, object]) -> None:
    edited, rest = sys.argv.pop().split(" ", 1)
    new_text, allowed = rest.rsplit(" ", 1)
    steps = int(allowed)
    texts = [new_text if index == int(edited) else part for index, part in enumerate(parts)]

    def count_step(_signal: int, frame: FrameType | None) -> None:
        nonlocal steps
        # Time in an import is not the edit's doing.
        if frame is not None and frame.f_code.co_filename == FILE_NAME:
            steps -= 1
            if steps < 0:
                leave(OUT_OF_STEPS)

    # Each part inherits this file's `annotations`, which is harmless where it was not asked for.
    codes = [compiled.get(text) or compile(text, FILE_NAME, "exec") for text in texts]
    compiled.update((text, code) for text, part, code in zip(texts, parts, codes) if text == part)
    signal.signal(signal.SIGVTALRM, count_step)
    signal.setitimer(signal.ITIMER_VIRTUAL, STEP_SECONDS, STEP_SECONDS)
    try:
        for code in codes:
            exec(code, scope)
        # The driver of a function-style solution, which would come after the last part.
        driver = scope.get("banrye_call")
        if callable(driver):
            driver()
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    sys.exit()


warnings.simplefilter("ignore", SyntaxWarning)
vars(sys).update(banrye_run=run, banrye_exit=leave)
