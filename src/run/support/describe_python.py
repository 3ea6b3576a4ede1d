"""Prints the interpreter, its version, the user's package base, and the paths that it reads."""

import os
import site
import sys

print(sys.executable, flush=True)  # Python 2 cannot parse this, and so is not taken.
print(sys.version.replace("\n", " "))
print(site.getuserbase())
print(site.getusersitepackages())
print(os.path.join(sys.prefix, "pyvenv.cfg"))
for folder in sys.path:
    # Others were added by editable installs, and are the user's own projects.
    if folder.startswith((sys.prefix, sys.base_prefix)):
        print(folder)
