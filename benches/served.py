"""A class on `askworld serve`, or on Evennia, moving and speaking in a ring of sixty rooms.

Usage: python3 benches/served.py askworld|evennia PLAYERS SECONDS
       python3 benches/served.py memory PLAYERS COMMANDS

It needs Linux and `pip install websockets`, and `evennia` for that peer. ASKWORLD names the binary.
Each player sends a command a second. A wait counts from when the command was due, so a stall is not hidden.
"""

import asyncio
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from websockets.asyncio.client import connect

HERE = Path(__file__).resolve().parent
BINARY = os.environ.get("ASKWORLD", HERE.parent / "target/release/askworld")
EVENNIA_PORT = 4721


class Askworld:
    def __init__(self, folder):
        world = HERE / "workloads/courts.rhai"
        options = ["--listen", "127.0.0.1:0", "--data", f"{folder}/courts.db", "--tick", "1", "--json"]
        self.process = subprocess.Popen([BINARY, "serve", world, *options], stdout=subprocess.PIPE, text=True)
        self.facts = json.loads(self.process.stdout.readline())

    async def join(self, name):
        """Answers a function that types a line and waits for its reply."""
        socket = await connect(self.facts["url"].replace("http", "ws", 1) + "ws", proxy=None, ping_interval=None)
        replies = asyncio.Queue()

        async def listen():
            async for frame in socket:
                # Parsing every line of narration would make this process the bottleneck.
                if frame.startswith(('{"event":"welcome', '{"event":"answer', '{"event":"failed')):
                    replies.put_nowait(json.loads(frame))

        async def request(**fields):
            while True:
                await socket.send(json.dumps(fields))
                reply = await replies.get()
                if reply.get("refusal") != "limit":
                    assert reply["event"] != "failed", reply
                    return

        LISTENERS.append(asyncio.create_task(listen()))
        await request(request="join", code=self.facts["code"], name=name)
        return lambda text: request(request="line", text=text)

    def resident_mebibytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    def stop(self):
        self.process.kill()


class Evennia:
    def __init__(self, folder, players):
        self.game = Path(folder) / "game"
        self.run("--init", "game", cwd=folder)
        with open(self.game / "server/conf/settings.py", "a") as settings:
            settings.write((HERE / "peers/courts_evennia_settings.py").read_text())
        self.run("migrate")
        self.run("start")
        self.run("stop")
        self.run("shell", "-c", f"PLAYERS = {players}\n" + (HERE / "peers/courts_evennia.py").read_text())
        self.run("start")

    def run(self, *args, cwd=None):
        owner = {"EVENNIA_SUPERUSER_USERNAME": "host", "EVENNIA_SUPERUSER_PASSWORD": "courts", "EVENNIA_SUPERUSER_EMAIL": ""}
        subprocess.run(["evennia", *args], cwd=cwd or self.game, env=os.environ | owner, check=True, capture_output=True)

    async def join(self, name):
        reader, writer = await asyncio.open_connection("127.0.0.1", EVENNIA_PORT)
        replies = asyncio.Queue()

        async def listen():
            while line := await reader.readline():
                if b"Exits:" in line or b"You say" in line or b"Welcome" in line:
                    replies.put_nowait(line)

        async def type_line(text):
            writer.write(text.encode() + b"\r\n")
            await replies.get()

        LISTENERS.append(asyncio.create_task(listen()))
        await replies.get()
        await type_line(f"connect {name} courts")
        return type_line

    def stop(self):
        self.run("stop")


LISTENERS = []


async def gather_class(server, count):
    """Spreads the players over the nineteen rooms around the first."""

    async def arrive(number):
        type_line = await server.join(f"Player{number}")
        for _ in range(number % 10):
            await type_line("east" if number % 20 < 10 else "west")
        return type_line

    players = []
    for first in range(0, count, 20):
        players += await asyncio.gather(*map(arrive, range(first, min(count, first + 20))))
    return players


def commands(number):
    dice = random.Random(number)
    way = dice.choice(["east", "west"])
    while True:
        yield dice.choice([way, "say hello"])


async def waits(server, count, seconds):
    players = await gather_class(server, count)
    start = time.perf_counter()
    all_waits = []

    async def play(number):
        due = start + number / count
        for command in commands(number):
            if max(due, time.perf_counter()) > start + seconds:
                return
            await asyncio.sleep(due - time.perf_counter())
            await players[number](command)
            all_waits.append((time.perf_counter() - due) * 1000)
            due += 1

    await asyncio.gather(*map(play, range(count)))
    all_waits.sort()
    median = all_waits[len(all_waits) // 2]
    slowest = all_waits[len(all_waits) * 99 // 100]
    print(f"{len(all_waits)} commands: median {median:.1f} ms, 99th percentile {slowest:.1f} ms")


async def memory(server, count, total):
    """As fast as the server takes them, with its memory after each tenth."""
    players = await gather_class(server, count)
    streams = [commands(number) for number in range(count)]

    async def play(number):
        for _ in range(total // 10 // count):
            await players[number](next(streams[number]))

    for _ in range(10):
        start = time.perf_counter()
        await asyncio.gather(*map(play, range(count)))
        rate = total / 10 / (time.perf_counter() - start)
        print(f"{server.resident_mebibytes():.0f} MiB, at {rate:.0f} commands a second", flush=True)


def main(mode, count, amount):
    with tempfile.TemporaryDirectory() as folder:
        server = Evennia(folder, count) if mode == "evennia" else Askworld(folder)
        try:
            asyncio.run((memory if mode == "memory" else waits)(server, count, amount))
        finally:
            server.stop()


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
