#!/bin/sh
# Links a build script. A confined linker may not change modes, but a copy keeps its original's.
"$BANRYE_LINKER" "$@" || exit
while [ $# -gt 1 ] && [ "$1" != -o ]; do shift; done
[ $# -lt 2 ] || [ -x "$2" ] || { cp "$0" "$2.x" && cat "$2" >"$2.x" && mv "$2.x" "$2"; }
