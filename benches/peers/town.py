"""benches/workloads/town.rhai on CPython. Prints nanoseconds for one send, and for one stroller's turn.

Messages go by name through `ask`. With `--direct` they are plain method calls.
"""
import os
import random
import sys
import time

SINK = open(os.devnull, "w")
IS_DIRECT = "--direct" in sys.argv


def ask(receiver: object, message: str, *args: object):
    return getattr(receiver, message)(*args)


class Named:
    def __init__(self, text: str) -> None:
        self.text, self.count = text, 0

    def label(self) -> str:
        return self.text

    def bump(self) -> None:
        self.count += 1


class Square(Named):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.crowd: list[Named] = []
        self.roads: dict[str, Square] = {}

    def admit(self, who: Named) -> None:
        self.crowd.append(who)

    def dismiss(self, who: Named) -> None:
        self.crowd.remove(who)

    def ways(self) -> list[str]:
        return list(self.roads)

    def beyond(self, way: str) -> "Square":
        return self.roads[way]


class Stroller(Named):
    at: Square

    def move_to(self, square: Square) -> None:
        SINK.write(f"{ask(self, 'label')} moves from {ask(self.at, 'label')} to {ask(square, 'label')}\n")
        ask(self.at, "dismiss", self)
        ask(square, "admit", self)
        self.at = square

    def go(self, way: str) -> None:
        ask(self, "move_to", ask(self.at, "beyond", way))

    def clock_tick(self) -> None:
        if random.random() < 0.5:
            ask(self, "go", random.choice(ask(self.at, "ways")))


class DirectStroller(Stroller):
    def move_to(self, square: Square) -> None:
        SINK.write(f"{self.label()} moves from {self.at.label()} to {square.label()}\n")
        self.at.dismiss(self)
        square.admit(self)
        self.at = square

    def go(self, way: str) -> None:
        self.move_to(self.at.beyond(way))

    def clock_tick(self) -> None:
        if random.random() < 0.5:
            self.go(random.choice(self.at.ways()))


def nanoseconds_each(receivers: list[Named], message: str, rounds: int) -> float:
    queue = receivers * rounds
    start = time.perf_counter_ns()
    if not IS_DIRECT:
        for receiver in queue:
            ask(receiver, message)
    elif message == "bump":
        for receiver in queue:
            receiver.bump()
    else:
        for receiver in queue:
            receiver.clock_tick()
    return (time.perf_counter_ns() - start) / len(queue)


squares = [Square(f"s{i}") for i in range(400)]
for i, square in enumerate(squares):
    square.roads = {way: squares[(i + step) % 400] for way, step in dict(north=-20, south=20, east=1, west=-1).items()}
strollers = [(DirectStroller if IS_DIRECT else Stroller)(f"w{i}") for i in range(1000)]
for i, stroller in enumerate(strollers):
    stroller.at = squares[i % 400]
    stroller.at.admit(stroller)
print(nanoseconds_each([Named("n")], "bump", 1_000_000), nanoseconds_each(strollers, "clock_tick", 200))
