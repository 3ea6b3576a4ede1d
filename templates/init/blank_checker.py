"""Exits with 0 if the output is right and with 1 if not."""

import sys
from pathlib import Path

from input_reader import Reader

source, output, answer = (Reader(Path(name).read_text()) for name in sys.argv[1:4])
# The input is read here.
# `output` is the solution's and `answer` a right one. Read them as the input is read, with
# .integer() or .word(), and call sys.exit("why") if the output is wrong. This takes no other answer:
if output.rest() != answer.rest():
    sys.exit("the output differs from the answer")
