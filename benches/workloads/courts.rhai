//! Sixty rooms in a ring, for `served.py`.

story("you");
let courts = [];
for number in 0..60 { courts.push(make_place(`Court ${number}`).describe("A paved yard.")); }
for (court, number) in courts { can_go_both_ways(court, "east", "west", courts[(number + 1) % 60]); }
