//! What can be done with a thing, or in a place, and what comes of it. The search finds that out by supposing that
//! the planner is there, with whatever else the verb needs in hand.
//!
//! An idea is `#{ site, send, command, tools, changed, read }`. One that changed nothing was refused.

import "plan_search";

// A verb with more ways to fill its blanks than this is left untried, and so is more than this many kinds of refusal.
const MOST_FILLINGS = 500;
const MOST_REFUSALS = 3;

// The ideas about `site`. They are kept until something that they read has changed.
fn plan_search._ideas_about(site) {
    let note = this.notes[site];
    let things = this._portable().len();
    if note != () && note.things == things && fingerprint(note.read) == note.fingerprint { return note.ideas; }
    let ideas = [];
    if this._place_of(site) != () {
        for phrase in this.phrases_about(site) { ideas += this.study(site, phrase); }
    }
    let read = this.facts_behind(ideas);
    let is_lasting = !is_imaginary(site) && !ideas.some(|idea| idea.send.nouns.values().some(|it| is_imaginary(it)));
    if is_lasting {
        this.notes[site] = #{ ideas: ideas, read: read, fingerprint: fingerprint(read), things: things };
        this.has_learnt = true;
    }
    ideas
}

/// Where the planner and its tools are was only supposed, so that is left out.
private fn plan_search.facts_behind(ideas) {
    let facts = table();
    for idea in ideas {
        let supposed = idea.tools + [this.planner];
        for fact in idea.read {
            if fact[1] != "@holder" || fact[0] !in supposed { facts[fact] = true; }
        }
    }
    facts.keys().filter(|fact| !is_imaginary(fact[0]))
}

// The things that anyone might carry.
fn plan_search._portable() {
    if this.portable == () {
        this.portable = objects("thing").filter(|it| _is_portable(it) && holder_of(it, "place") != ());
    }
    this.portable
}

// One phrase for each verb and set of blanks. No blank can be filled with words of the planner's own.
fn plan_search._distinct_phrases(phrases) {
    let seen = table();
    let distinct = [];
    for phrase in phrases {
        let blanks = phrase.words.filter(|word| is_blank(word));
        let key = [phrase.class, phrase.message, blanks.len()];
        if key in seen || blanks.some(|blank| blank.kind in ["text", "way"]) { continue; }
        seen[key] = true;
        distinct.push(phrase + #{ blanks: blanks });
    }
    distinct
}

/// A verb that does nothing by itself, such as `push` or `examine`, is worth trying where it has a rule.
private fn plan_search.phrases_about(site) {
    let rulebook = sole_instance("rulebook");
    let ruled = [];
    for holder in [site, this._place_of(site), ()] {
        for verb in rulebook.verbs_ruled_by(holder) { if verb != "go" { ruled += phrases_for(verb); } }
    }
    if ruled.is_empty() { return this.phrases; }
    this._distinct_phrases(this.phrases + sole_instance("command_reader").usable_by(this.planner, ruled))
}

// The sends of a phrase that have `site` in one blank, and any of `others` in the rest.
fn plan_search._sends_about(site, phrase, others) {
    if phrase.blanks.is_empty() {
        return if instance_of(site, "place") { sends_for(phrase, this.planner, #{}) } else { [] };
    }
    let sends = [];
    for own in phrase.blanks {
        let is_its_blank = own.name == "this" || !phrase.is_on_noun || !phrase.is_from_library;
        let is_place = instance_of(site, "place") && own.kind == "object";
        if !is_its_blank || is_place || own.kind == "topic" || !instance_of(site, kind_for(own, phrase)) { continue; }
        let candidates = #{};
        let fillings = 1;
        for blank in phrase.blanks {
            candidates[blank.name] = if blank == own { [site] } else { fillers(blank, phrase, site, others) };
            fillings *= candidates[blank.name].len();
        }
        if fillings <= global::MOST_FILLINGS { sends += sends_for(phrase, this.planner, candidates); }
    }
    sends
}

/// The library lets a player try to take a person, only so as to say why not.
private fn kind_for(blank, phrase) {
    if phrase.is_from_library && phrase.message in ["take", "drop"] { "thing" } else { blank.kind }
}

/// Only an author's character can do more about a topic than speak of it.
private fn fillers(blank, phrase, site, others) {
    if blank.kind != "topic" { return instances_among(others, kind_for(blank, phrase)); }
    if instance_of(site, "person") && has_users_code(site) { site.topics() } else { [] }
}

private fn plan_search.study(site, phrase) {
    let others = if phrase.blanks.len() > 1 { this.companions_of(site) } else { [] };
    let ideas = [];
    let refusals = #{};
    for send in this._sends_about(site, phrase, others) {
        let idea = this._idea_of(site, send);
        if !idea.changed.is_empty() {
            if !is_mere_handover(idea) && this._is_willing(send) { ideas.push(this._with_command(idea, phrase)); }
            continue;
        }
        // A hundred wrong keys are refused alike, and one stands for them all.
        let kind = `${idea.read.filter(|fact| fact[1][0] != '@')}`;
        if kind !in refusals && refusals.len() < global::MOST_REFUSALS && this._is_willing(send) {
            refusals[kind] = this._with_command(idea, phrase);
        }
    }
    ideas + refusals.values()
}

/// What could be brought to `site`, and what is there already.
private fn plan_search.companions_of(site) {
    let planner = this.planner;
    let place = this._place_of(site);
    let fixed = instances_among(contents_of(place) + place.fixtures(), "physical_object").filter(|it| !_is_portable(it));
    (this._portable() + fixed).filter(|it| it != site && it != planner)
}

/// Anything can be given away or put in a box. Such an idea is made afresh if it is wanted.
private fn is_mere_handover(idea) {
    !idea.tools.is_empty() && idea.site !in idea.tools
        && idea.changed.all(|fact| fact[1] == "@contents" || fact[1] == "@holder" && fact[0] in idea.tools)
}

// If the send is refused with `site` where it lies, it is tried with that in hand too.
fn plan_search._idea_of(site, send) {
    let tools = send.nouns.values().filter(|it| it != site && _is_portable(it));
    let idea = this.tried_with(site, send, tools);
    let may_hold = _is_portable(site) && !is_within(site, this.planner);
    if !idea.changed.is_empty() || !may_hold || !tools.is_empty() && [site, "@holder"] !in idea.read { return idea; }
    let in_hand = this.tried_with(site, send, tools + [site]);
    if in_hand.changed.is_empty() { idea } else { in_hand }
}

private fn plan_search.tried_with(site, send, tools) {
    let me = this;
    let planner = this.planner;
    let trial = this._supposing(this._place_of(site), tools.map(|it| [it, planner]), || me._try_send(send));
    let changed = trial.changed.filter(|fact| !is_imaginary(fact[0]) && exists(fact[0]));
    if changed.is_empty() && !trial.changed.is_empty() { changed = [[site, "@existence"]]; }
    #{ site: site, send: send, tools: tools, changed: changed, read: trial.read.filter(|fact| exists(fact[0])) }
}

fn plan_search._with_command(idea, phrase) {
    let nouns = idea.send.nouns;
    let words = phrase.words.map(|word| if is_blank(word) { spoken(nouns[word.name]) } else { word });
    idea + #{ command: joined(words, " ") }
}
