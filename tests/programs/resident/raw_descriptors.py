import io
import os
import sys

read = io.BytesIO(os.read(0, os.fstat(0).st_size)).readline
os.write(1, read())
print(read().split()[-1])
sys.stdout.flush()
os._exit(0)
