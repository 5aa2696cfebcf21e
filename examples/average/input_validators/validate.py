"""Exits 42 if the input is N, and then N numbers from 0 to 1000."""

import sys

n, *numbers = map(int, sys.stdin.read().split())
sys.exit(42 if 1 <= n == len(numbers) and all(0 <= x <= 1000 for x in numbers) else 43)
