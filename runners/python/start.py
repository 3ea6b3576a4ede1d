"""Usage: start.py resident|fork-server PROGRAM [NAME_OF_LOCAL_INPUT_FILE...]"""

import os
import sys

import fork_server
import resident

STUB_MODULES = ("channel", "fork_server", "resets", "resident", "streams", "threads")


def start(mode: str, path: str, *input_names: str) -> None:
    with open(path, "rb") as source:
        code = compile(source.read(), path, "exec", dont_inherit=True)
    # The program must find what it would in a process of its own, and nothing of the stub.
    sys.path[0] = os.path.dirname(path)
    for name in STUB_MODULES:
        del sys.modules[name]
    if mode == "resident":
        resident.serve(code, list(input_names))
    else:
        fork_server.serve(code)


# The program takes this module's place, which must not be the end of it.
this_module = sys.modules[__name__]
start(*sys.argv[1:])
