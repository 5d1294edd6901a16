# `workloads/courts.rhai` for Evennia, run in its shell by `served.py`, which sets PLAYERS.
from evennia.utils import create

courts = []
for number in range(60):
    court = create.create_object("typeclasses.rooms.Room", key=f"Court {number}")
    court.db.desc = "A paved yard."
    courts.append(court)
for number, court in enumerate(courts):
    for way, step in [("east", 1), ("west", -1)]:
        create.create_object("typeclasses.exits.Exit", key=way, location=court, destination=courts[(number + step) % 60])
for number in range(PLAYERS):
    account = create.create_account(f"Player{number}", None, "courts")
    account.create_character(key=account.key, location=courts[0], home=courts[0])
    account.db._last_puppet = account.characters.all()[0]
