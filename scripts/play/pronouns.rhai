//! How the noun finder reads `it`, `him`, `her` and `them`. Each stands only for what it agrees with.

import "nouns";

/// What each pronoun means after a command that was read as `reading`, as a list.
fn noun_finder.pronouns_after(reading) {
    let pronouns = #{};
    for object in instances_among(reading.sends[-1].nouns.values(), "person") + reading.subjects {
        if object == current_player() { continue; }
        for word in this.words_standing_for(object) { pronouns[word] = [object]; }
        if instance_of(object, "person") { pronouns.someone = [object]; }
    }
    if reading.subjects.len() > 1 { pronouns.them = reading.subjects; }
    if reading.subjects.len() == 1 { pronouns.anything = reading.subjects; }
    pronouns
}

/// The object that the pronoun `word` stands for, or `()`. `objects` are those at hand.
fn noun_finder.referent_of(word, pronouns, objects) {
    let recalled = pronouns[word]?.get(0);
    if recalled in objects { return recalled; }
    // Nothing says that a person with no pronoun is not a cat, or outside a story that a lone thing is not a pair.
    let last = pronouns[if word == "it" { "someone" } else { "anything" }]?.get(0);
    if word == "it" && last in objects && current_narrator().pronoun_of(last) == () { return last; }
    if word == "them" && last in objects && !current_narrator()._knows_plurals() { return last; }
    // "Her" needs no introduction if she is the only one here.
    let me = this;
    let people = instances_among(objects, "person").filter(|it| word in me.words_standing_for(it));
    if people.len() == 1 { people[0] }
}

private fn noun_finder.words_standing_for(object) {
    let pronoun = current_narrator().pronoun_of(object);
    if pronoun == () { ["him", "her"] } else { [pronoun_form(pronoun, "them")] }
}
