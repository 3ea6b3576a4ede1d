"""Exits with 0 if the input is legal. The spec has checked its own rules before this runs."""

import sys

from input_reader import Reader

source = Reader(sys.stdin.read())
# The input is read here.
# Where a rule is broken, call sys.exit("why").
