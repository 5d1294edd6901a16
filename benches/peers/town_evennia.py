"""benches/workloads/town.rhai on Evennia's own objects, attributes, exits and moves, with SQLite in memory.

Prints nanoseconds for one send, and for one stroller's turn.
"""
import contextlib
import os
import random
import sys
import tempfile
import time

import django
import evennia
from django.core.management import call_command
from evennia.server.evennia_launcher import create_game_directory


def start_evennia(folder: str) -> None:
    create_game_directory(f"{folder}/town")
    os.chdir(f"{folder}/town")
    sys.path.append(os.getcwd())
    os.environ.update(DJANGO_SETTINGS_MODULE="server.conf.settings", TEST_DB_PATH=":memory:")
    django.setup()
    call_command("migrate", verbosity=0)
    evennia._init()
    evennia.AccountDB.objects.create_superuser("mayor", "", None)
    from evennia.server.initial_setup import create_objects
    create_objects()


def bump(counter) -> None:
    counter.db.count += 1


def stroll(stroller) -> None:
    if random.random() < 0.5:
        stroller.move_to(random.choice(stroller.location.exits).destination)


def nanoseconds_each(act, queue: list) -> float:
    start = time.perf_counter_ns()
    for receiver in queue:
        act(receiver)
    return (time.perf_counter_ns() - start) / len(queue)


with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(sys.stderr):
    start_evennia(scratch)
    make = evennia.create_object
    squares = [make(evennia.DefaultRoom, key=f"s{i}") for i in range(400)]
    for i, square in enumerate(squares):
        for way, step in dict(north=-20, south=20, east=1, west=-1).items():
            make(evennia.DefaultExit, key=way, location=square, destination=squares[(i + step) % 400])
    strollers = [make(evennia.DefaultObject, key=f"w{i}", location=squares[i % 400]) for i in range(1000)]
    strollers[0].db.count = 0
    nanoseconds_each(stroll, strollers)  # The first round fills Evennia's caches.
    times = nanoseconds_each(bump, strollers[:1] * 5000), nanoseconds_each(stroll, strollers * 3)
print(*times)
