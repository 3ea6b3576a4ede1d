import os
import sys

for argument in sys.argv[1:]:
    print(argument, os.path.exists(argument) and open(argument).read())
