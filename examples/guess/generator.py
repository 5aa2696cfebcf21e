"""Prints N and the secret number."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, random.choice([10, 1000]))
print(n, random.randint(1, n))
