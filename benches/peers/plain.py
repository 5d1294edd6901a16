"""benches/workloads/plain.rhai on CPython. Prints the seconds for `fib(27)` and for `tally(20000)`."""
import timeit


def fib(n: int) -> int:
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def tally(rounds: int) -> int:
    total = 0
    for round in range(rounds):
        counts: dict[str, int] = {}
        for word in f"the cat and the dog and the bird {round}".split(" "):
            counts[word] = counts.get(word, 0) + 1
        words = sorted(map(lambda word: word.upper(), filter(lambda word: len(word) > 2, counts)))
        total += {5: 1, 6: 2}.get(len(words), 0)
    return total


print(timeit.timeit(lambda: fib(27), number=1), timeit.timeit(lambda: tally(20000), number=1))
