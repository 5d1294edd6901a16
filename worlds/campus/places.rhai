//! What each place looks like.

import "charlottansville";

const DESCRIPTIONS = #{
    "green": "A lawn so historic that it is mown by committee. Steam rises from a manhole.",
    "bart-statue": "The south end of the Green, where streakers finish and the police, having noticed this, begin.",
    "cabal-hall": "The seat of the administration. There is no cabal, and it meets on Tuesdays.",
    "recursa": "A domed hall, built around a scale model of the Recursa. Streakers undress here and run south.",
    "university-ave": "A row of shops, placed to catch money as it rolls off the campus.",
    "cdrs-hill": "The President lives at the top. This is the rest of the hill.",
    "cricket-street": "You wait for something to happen. Crickets.",
    "u-haul": "A basketball arena, rented by the day. The stadium lies west, past nine hundred empty parking spaces.",
    "cloakner-stadium": "Home of the soccer team and, through a misreading of the name, of the University's cloaks.",
    "somdergal-library": "Three million books surround a queue for the one power socket. The dorms are further west.",
    "oldbrushe-hall": "Tomorrow's leaders hand each other flyers. Something glints in the fountain.",
    "old-dorms": "These have character, which is the Housing Office's word for mold.",
    "new-dorms": "Put up as a temporary measure in 1964. Ben's room is the one with the smoke marks.",
    "steam-tunnel": "Hot, damp and strictly forbidden, and so the best-trodden path on campus.",
    "jail": "A cell with no exits, as specified. A draft stirs the poster, and you could just crawl behind it.",
};

for name in DESCRIPTIONS.keys() { the(name).describe(DESCRIPTIONS[name]); }
