"""Threads that a program starts only for the sake of a larger stack.

Starting a real one costs more than several small runs, and the main stack is as large as memory.
"""

from __future__ import annotations

import streams

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class InlineThread:
    """Runs to its end when it is started, which is one of the schedules that a real one may get."""

    def __init__(
        self,
        group: None = None,
        target: Any = None,
        name: str | None = None,
        args: Any = (),
        kwargs: Any = None,
    ) -> None:
        del group
        self.name = name
        self._call = (target, args, kwargs or {})

    def run(self) -> None:
        target, args, kwargs = self._call
        if target is not None:
            target(*args, **kwargs)

    def start(self) -> None:
        try:
            self.run()
        except SystemExit:
            return
        except MemoryError:
            raise
        except Exception as error:
            streams.write_error(f"Exception in thread:\n{type(error).__name__}: {error}\n")

    def join(self, timeout: float | None = None) -> None:
        pass


def run_inline(names: set[str]) -> bool:
    """Replace `threading.Thread`, unless the program does more than start and join threads."""
    import threading

    features = {*threading.__all__, *dir(threading.Thread), "daemon", "sleep"} - {*dir(InlineThread)}
    if names & features - {"Thread", "stack_size", "enumerate"}:
        return False
    vars(threading).update(Thread=InlineThread, stack_size=lambda _size=0: 0)
    return True
