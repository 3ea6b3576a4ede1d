"""The judge's side of "guess my number": it answers `? x` with `<`, `>` or `=`, until `! x`.

The hidden input is in the file that the first argument names. What this prints, the solution reads.
Exit with 0 to accept, or call sys.exit("why") to reject.
"""

import sys
from pathlib import Path

MAX_QUESTIONS = 7

limit, secret = map(int, Path(sys.argv[1]).read_text().split())
print(limit, flush=True)
for _ in range(MAX_QUESTIONS + 1):
    words = sys.stdin.readline().split()
    if len(words) != 2 or words[0] not in ("?", "!") or not words[1].isdecimal():
        sys.exit(f"expected `? x` or `! x`, found {words[:3]}")
    guess = int(words[1])
    if words[0] == "!":
        sys.exit(0 if guess == secret else f"the number is {secret}, not {guess}")
    print("<" if secret < guess else ">" if secret > guess else "=", flush=True)
sys.exit(f"more than {MAX_QUESTIONS} questions")
