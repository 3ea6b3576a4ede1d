# Input: n (1 to 100), then n integers from -100 to 100.
# Output: the largest sum of one or more neighbouring integers.
title: "Largest sum of a stretch"
timeLimitMs: 1000
memoryLimitMb: 256
