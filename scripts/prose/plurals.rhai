//! The plurals of English nouns.

import "english";

const IRREGULAR = #{
    alga: "algae", analysis: "analyses", axis: "axes", cactus: "cacti", crisis: "crises", criterion: "criteria",
    die: "dice", fungus: "fungi", larva: "larvae", louse: "lice", nucleus: "nuclei", oasis: "oases", ox: "oxen",
    person: "people", phenomenon: "phenomena", quiz: "quizzes", radius: "radii", thesis: "theses",
    vertebra: "vertebrae", vortex: "vortices",
};
// These change at the end of a longer word too, as in "fisherman" and "bookshelf".
const ENDINGS = #{
    calf: "calves", child: "children", elf: "elves", fish: "fish", foot: "feet", goose: "geese", half: "halves",
    hoof: "hooves", knife: "knives", leaf: "leaves", life: "lives", loaf: "loaves", man: "men", mouse: "mice",
    scarf: "scarves", sheaf: "sheaves", thief: "thieves", tooth: "teeth", wharf: "wharves", wife: "wives",
    wolf: "wolves",
};
const REGULAR_AFTER_ALL = [
    "caiman", "epoch", "german", "human", "loch", "monarch", "mongoose", "ottoman", "roman", "shaman", "stomach",
    "talisman",
];
const UNCHANGED = [
    "aircraft", "bison", "cod", "deer", "grouse", "moose", "offspring", "reindeer", "salmon", "series", "sheep",
    "spacecraft", "species", "swine", "trout",
];
const WITH_OES = [
    "buffalo", "cargo", "domino", "echo", "embargo", "hero", "mango", "mosquito", "potato", "tomato", "tornado",
    "torpedo", "veto", "volcano",
];

// The plural of one word.
fn object._plural_of(noun) {
    if noun in global::UNCHANGED { return noun; }
    if noun in global::REGULAR_AFTER_ALL { return noun + "s"; }
    if noun in global::WITH_OES { return noun + "es"; }
    if noun in global::IRREGULAR { return global::IRREGULAR[noun]; }
    let ending = global::ENDINGS.keys().find(|it| noun.ends_with(it));
    if ending == () { with_s(noun) } else { noun.sub_string(0, noun.len() - ending.len()) + global::ENDINGS[ending] }
}
