import os
import sys
import time

word = input()
print(word, flush=True)
if word == "exit":
    sys.exit(259)
if word == "quit":
    exit()
if word == "crash":
    os.abort()
if word == "throw":
    input()
if word == "sleep":
    time.sleep(1000)
hoard = []
while word in ("hang", "flood", "hoard"):
    if word == "flood":
        print("flood" * 100)
    if word == "hoard":
        hoard.append("x" * (1 << 20))
