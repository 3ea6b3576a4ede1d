import random
import sys

random.seed(int(sys.argv[1]))
text = ""
for _ in range(random.randint(25, 40)):
    at = random.randint(0, len(text))
    text = text[:at] + "()" + text[at:]
print(text)
