"""Exits 0 if the input is valid."""

import sys

n, secret = map(int, sys.stdin.read().split())
sys.exit(0 if 1 <= secret <= n <= 1000 else 1)
