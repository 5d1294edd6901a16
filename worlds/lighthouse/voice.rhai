//! How the keeper tells it, where that differs from the stock sentences.

story("I");
title_page("The Light on Marrow Rock", #{
    about: "A short ghost story. Light the lamp, and bring the boat home.",
    markdown: true, cover: "cover.svg", walkthrough: "walkthrough.transcript", language: "en-GB",
    ifid: "7C1E5B52-93A4-4F0D-8B6E-2D41A9C7F305",
});

reword(#{
    see: "I see {things}.",
    see_inside: "I see {things}.",
    find_inside: "Inside I see {things}.",
    darkness: "Black dark, and a slow drip. I need a light.",
    carry: "I carry {things}.",
    carry_only_worn: "I carry {things}.",
    carry_and_wear: "I carry {things}.",
    carry_nothing: "I carry nothing.",
    is_carrying: "Carrying: {bare things}.",
    is_holding: "Inside: {bare things}.",
    wait: "I wait. The fog does not.",
    listen_alone: "The sea, and under it, slowly, a pair of oars.",
    smell_alone: "Salt, wet stone and old paraffin.",
    
    say: "\"{words}\"",
    offer_topics: "\"Ask me about {bare topics}.\" Her breath does not show in the cold.",
    know_nothing: "I would not know, dear. I have not been out.",
});

/// What the keeper says aloud is not his narration.
fn instead_of_say(action) { `"${as_sentence(action.stuff)}" It sounds very small here.` }
