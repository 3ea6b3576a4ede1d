"""Exits with 0 if the output is right and with 1 if not. Edit it where several answers are right."""

import sys
from pathlib import Path

problem_input, output, answer = (Path(name).read_text().split() for name in sys.argv[1:4])

if output != answer:
    sys.exit(f"expected {answer[:5]}, found {output[:5]}")
