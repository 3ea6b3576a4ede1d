"""Works until its process has used 50 ms."""

import time

result = "no time left"
while time.process_time() < 0.05:
    result = "worked"
print(result)
