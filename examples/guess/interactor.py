"""Thinks of a number from 1 to N, and allows ten guesses. Its arguments are testlib's."""

import sys
from pathlib import Path

n, secret = map(int, Path(sys.argv[1]).read_text().split())
print(n, flush=True)
for _ in range(10):
    line = sys.stdin.readline().strip()
    if not line.isdigit():
        sys.exit(f"expected a guess, but found {line!r}")
    if int(line) == secret:
        print("correct", flush=True)
        sys.exit(0)
    print("higher" if int(line) < secret else "lower", flush=True)
sys.exit("ten guesses were not enough")
