"""The right answer, by trying everything. Keep it plain rather than fast."""

import sys

words = sys.stdin.read().split()
sys.exit(f"write the brute force here; it was given {len(words)} words")
