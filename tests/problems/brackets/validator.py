import sys

(text,) = sys.stdin.read().splitlines()
assert text
while "()" in text:
    text = text.replace("()", "")
assert not text
