"""The right answer, by trying everything. Keep it plain rather than fast."""

import sys

from input_reader import Reader

source = Reader(sys.stdin.read())
# The input is read here.
sys.exit("write the brute force here, and print its answer")
