"""A binary search that never reaches N."""

low = 1
high = int(input())
while True:
    guess = (low + high) // 2
    print(guess, flush=True)
    reply = input()
    if reply == "correct":
        break
    if reply == "higher":
        low = guess
    else:
        high = guess
