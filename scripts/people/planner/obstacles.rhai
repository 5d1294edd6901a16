//! Finds a move that helps, by working back from the goal. What a refusal read tells what must change, and
//! the ideas tell what would change it.
//!
//! The work is a list of tasks, each a message to the search itself. A task answers a move, or adds further tasks.
//! They are done in tiers, the likeliest first. An obstacle is `#{ place, send, tools, wanted, read }`; the goal
//! itself is one with no send.

import "plan_search";

const TIERS = 8;

// A step that can be made now and leads somewhere new, or `()`.
fn plan_search._next_move() {
    this.agenda = [];
    this.agenda.pad(global::TIERS, vector());
    this.asked = table();
    this.obstacles_met = [];
    this.portable = ();
    this.tier = 0;
    this.want_goal();
    while this.tier < global::TIERS {
        if this.agenda[this.tier].is_empty() {
            this.tier += 1;
            continue;
        }
        if this._is_out_of_effort() { return #{ is_postponed: true }; }
        let task = this.agenda[this.tier].shift();
        let move = ask_with(this, task[0], task.extract(1));
        if move != () { return move; }
    }
}

/// Adds a task, `delay` tiers after the running one, unless it has been added before.
private fn plan_search.later(delay, task) {
    if task in this.asked { return; }
    this.asked[task] = true;
    this.agenda[min(this.tier + delay, global::TIERS - 1)].push(task);
}

private fn plan_search.want_goal() {
    let planner = this.planner;
    let goal = this.goal;
    if type_of(goal) == "string" {
        let read = rehearse("usual", || planner.has_reached(goal)).read;
        return this.meet(#{ place: planner.location(), tools: [], read: read });
    }
    let lacking = planner._things_wanted_by(goal).filter(|it| !exists(it) || !is_within(it, planner));
    for thing in lacking { this.later(0, ["want_held", thing]); }
    if lacking.is_empty() && exists(goal.at) { this.later(0, ["consider", #{ site: goal.at, tools: [] }, ()]); }
}

private fn plan_search.want_held(thing) {
    if !exists(thing) { return; }
    let planner = this.planner;
    let wanted = [[thing, "@holder"]];
    let send = #{ receiver: planner, message: "take", args: [thing], nouns: #{ thing: thing } };
    this.later(0, ["consider", #{ site: thing, send: send, tools: [], command: `take ${thing.name()}` }, wanted]);
    // Whoever has it may sell it or trade it, and a machine may drop it.
    let holders = [thing];
    while instance_of(holder_of(holders[-1]), "physical_object") { holders.push(holder_of(holders[-1])); }
    this.look_for_ideas(holders, wanted, [thing], 1);
    return;
}

private fn plan_search.want_placed(thing, holder) {
    if holder == this.planner { return this.want_held(thing); }
    let wanted = [[thing, "@holder"]];
    if instance_of(holder, "place") {
        let send = #{ receiver: this.planner, message: "drop", args: [thing], nouns: #{ thing: thing } };
        let idea = #{ site: holder, send: send, tools: [thing], command: `drop ${thing.name()}` };
        return this.later(0, ["consider", idea, wanted]);
    }
    for phrase in this.phrases.filter(|it| it.blanks.len() == 2) {
        for send in this._sends_about(holder, phrase, [thing]) {
            let idea = this._with_command(this._idea_of(holder, send), phrase);
            if wanted[0] in idea.changed {
                this.later(0, ["consider", without_findings(idea), wanted]);
            } else {
                this.later(1, ["doubt", idea]);
            }
        }
    }
}

private fn without_findings(idea) { #{ site: idea.site, send: idea.send, tools: idea.tools, command: idea.command } }

/// Answers an idea as a move if it can be done now and changes one of the `wanted` facts, or else meets what stops it.
/// With no send it is only a walk, and with nothing wanted any change will do.
private fn plan_search.consider(idea, wanted) {
    let me = this;
    let planner = this.planner;
    if !exists(idea.site) { return; }
    if idea.send != () && !this._is_willing(idea.send) { return this.obstacles_met.push(#{ scruple: idea.command }); }
    let lacking = idea.tools.filter(|it| !exists(it) || !is_within(it, planner));
    for tool in lacking { this.later(0, ["want_held", tool]); }
    if !lacking.is_empty() { return; }
    this.note_whereabouts(idea.site);
    let place = this._place_of(idea.site);
    let visit = this._try_at(place, || me.outcome_of(idea.send));
    if visit.route == () { return this.meet_barriers(visit.barriers, idea.site); }
    let trial = visit.answer;
    let helps = idea.send == () || trial.changed.some(|fact| wanted == () || fact in wanted);
    if !helps { return this.meet(idea + #{ place: place, wanted: wanted, read: trial.read }); }
    if trial.state in this.visited { return; }
    #{
        site: if !is_imaginary(idea.site) { idea.site }, place: place, route: visit.route, command: idea.command,
        send: if idea.send != () { sole_instance("stand_ins").lasting_send(idea.send) },
        changed: trial.changed.filter(|fact| !is_imaginary(fact[0]) && exists(fact[0])),
        luck: trial.luck, is_chancy: trial.has_thrown == true, state: trial.state,
    }
}

/// A trial, with the `state` that it leads to.
private fn plan_search.outcome_of(send) {
    if send == () { return #{ changed: [], state: fingerprint() }; }
    let trial = this._try_send(send);
    if !trial.changed.is_empty() { this._perform(#{ route: [], send: send, luck: trial.luck }); }
    trial + #{ state: fingerprint() }
}

private fn plan_search.note_whereabouts(object) {
    while exists(object) && !instance_of(object, "place") && object != this.planner {
        this.note_fact([object, "@holder"]);
        object = holder_of(object);
    }
}

/// If the search gets stuck, a change to one of these is a reason to think again.
private fn plan_search.note_fact(fact) {
    let is_noise = fact[1] == "@contents" && instance_of(fact[0], "place");
    if !is_noise && !is_imaginary(fact[0]) && exists(fact[0]) { this.facts[fact] = true; }
}

/// With no barrier there is no way at all, but a lever may open one, or a spell carry the planner there.
private fn plan_search.meet_barriers(barriers, site) {
    for barrier in barriers { this.meet(barrier); }
    if barriers.is_empty() { this.obstacles_met.push(#{ out_of_reach: site }); }
    let wanted = objects("place").map(|place| [place, "ways"]) + [[this.planner, "@holder"]];
    if barriers.is_empty() { for fact in wanted { this.note_fact(fact); } }
    this.later(if barriers.is_empty() { 0 } else { 4 }, ["use_authors_ideas", wanted, []]);
    return;
}

private fn plan_search.meet(obstacle) {
    let planner = this.planner;
    if obstacle.send != () && (this.tier == 0 || obstacle.is_telling == true) { this.obstacles_met.push(obstacle); }
    for fact in obstacle.read { this.note_fact(fact); }
    let wanted = obstacle.read.filter(|fact| switch fact[1] {
        "@contents" => false,
        "@existence" => obstacle.send == (),
        // Where a thing to carry should be is found by supposing.
        "@holder" => fact[0] != planner && !_is_portable(fact[0]),
        _ => true,
    });
    let parties = [];
    for fact in wanted { if fact[0] !in parties && fact[0] != planner { parties.push(fact[0]); } }
    this.look_for_ideas(parties, wanted, [], 0);
    this.later(0, ["suppose_in_hand", obstacle]);
    this.later(2, ["suppose_elsewhere", obstacle]);
    return;
}

/// The `parties` to the matter come first, then whatever an author has written code for, and then all the rest.
/// Nothing that is `lacking` can be a tool.
private fn plan_search.look_for_ideas(parties, wanted, lacking, delay) {
    if wanted.is_empty() { return this.later(5, ["try_anything"]); }
    for site in parties { this.later(delay, ["use_ideas", site, wanted, lacking]); }
    for site in parties { this.later(delay + 1, ["doubt_refusals", site, wanted]); }
    this.later(delay + 2, ["use_authors_ideas", wanted, lacking]);
    this.later(delay + 4, ["use_all_ideas", wanted, lacking]);
    this.later(delay + 5, ["try_anything"]);
}

private fn plan_search.use_ideas(site, wanted, lacking) {
    if !exists(site) { return; }
    for idea in this._ideas_about(site) {
        if idea.changed.some(|fact| fact in wanted) && !idea.tools.some(|tool| tool in lacking) {
            this.later(0, ["consider", without_findings(idea), wanted]);
        }
    }
}

/// An action that is refused may be the very one that is needed, so whatever refuses it is an obstacle too.
private fn plan_search.doubt_refusals(site, wanted) {
    if !exists(site) { return; }
    for idea in this._ideas_about(site).filter(|it| it.changed.is_empty()) {
        let reads_more = idea.tools.is_empty() && idea.read.some(|fact| fact[1][0] != '@' && fact !in wanted);
        if reads_more || has_users_code(site) || idea.send.message == "buy" {
            this.doubt(idea + #{ is_telling: reads_more && idea.send.nouns.len() == 1 });
        }
    }
}

private fn plan_search.doubt(idea) { this.meet(idea + #{ place: this._place_of(idea.site) }); }

private fn plan_search.authors_sites() {
    let has_lone_verb = this.phrases.some(|it| it.blanks.is_empty() && !it.is_from_library);
    let places = objects("place").filter(|it| has_lone_verb || has_users_code(it));
    let planner = this.planner;
    objects("physical_object").filter(|it| it != planner && has_users_code(it)) + places
}

private fn plan_search.use_authors_ideas(wanted, lacking) {
    for site in this.authors_sites() {
        this.later(0, ["use_ideas", site, wanted, lacking]);
        this.later(1, ["doubt_authors_refusals", site]);
    }
}

private fn plan_search.doubt_authors_refusals(site) {
    if !exists(site) { return; }
    let rulebook = sole_instance("rulebook");
    for idea in this._ideas_about(site).filter(|it| it.changed.is_empty()) {
        let send = idea.send;
        let is_authors = has_users_method(send.receiver, send.message, send.args.len());
        let verb = rulebook.action_for(this.planner, send).verb;
        if is_authors || verb in rulebook.verbs_ruled_by(site) { this.doubt(idea); }
    }
}

/// Only an author's code can make one thing act on another from afar.
private fn plan_search.use_all_ideas(wanted, lacking) {
    let planner = this.planner;
    let is_watched = !sole_instance("rulebook").verbs_ruled_by(()).is_empty() || has_users_code(planner);
    let watched_places = table();
    for site in this.authors_sites() { watched_places[this._place_of(site)] = true; }
    for site in objects("physical_object") + objects("place") {
        if site != planner && (is_watched || this._place_of(site) in watched_places) {
            this.later(0, ["use_ideas", site, wanted, lacking]);
        }
    }
}

/// A crank may need three turns before anything else changes.
private fn plan_search.try_anything() {
    for site in this.authors_sites() { this.later(0, ["try_anything_with", site]); }
}

private fn plan_search.try_anything_with(site) {
    if !exists(site) { return; }
    for idea in this._ideas_about(site) {
        let send = idea.send;
        let is_authors = "is_everyday" in send || has_users_method(send.receiver, send.message, send.args.len());
        if is_authors && !idea.changed.is_empty() { this.later(0, ["consider", without_findings(idea), ()]); }
    }
}

/// How an obstacle takes it if each `[thing, holder]` is so: "passed", "moved" if it then reads something new, or `()`.
private fn plan_search.effect_on(obstacle, place, placings) {
    let me = this;
    let planner = this.planner;
    let goal = this.goal;
    let is_goal = obstacle.send == ();
    let probe = || if is_goal { rehearse("usual", || planner.has_reached(goal)) } else { me._try_send(obstacle.send) };
    let trial = this._supposing(place, obstacle.tools.map(|it| [it, planner]) + placings, probe);
    let wanted = obstacle.wanted;
    if is_goal && trial.value == true || trial.changed.some(|fact| wanted == () || fact in wanted) { return "passed"; }
    let moved = placings.map(|it| it[0]) + [planner];
    let is_new = |fact| fact[1][0] != '@' || fact[1] == "@holder" && fact[0] !in moved && _is_portable(fact[0]);
    if trial.read.some(|fact| fact !in obstacle.read && is_new.call(fact)) { "moved" }
}

/// The things whose whereabouts an obstacle read, but for those that it is about.
private fn things_read_by(obstacle) {
    let things = obstacle.read.filter(|fact| fact[1] == "@holder" && _is_portable(fact[0])).map(|fact| fact[0]);
    let is_taking = obstacle.send?.message == "take";
    things.filter(|it| it !in obstacle.tools && !(is_taking && it == obstacle.site))
}

/// Would a pass, a lamp or a coin in hand make a difference?
private fn plan_search.suppose_in_hand(obstacle) {
    let planner = this.planner;
    let things = if [planner, "@contents"] in obstacle.read { this._portable() } else { things_read_by(obstacle) };
    // Anything with something in it would be looked into, and that is no progress.
    for thing in things.filter(|it| !is_within(it, planner) && it != obstacle.site || it in things_read_by(obstacle)) {
        if is_within(thing, planner) { continue; }
        let effect = this.effect_on(obstacle, obstacle.place, [[thing, planner]]);
        let delay = if effect == "passed" { 0 } else if contents_of(thing).is_empty() { 1 } else { 4 };
        if effect != () { this.later(delay, ["want_held", thing]); }
    }
}

/// Would it help to put a thing down or in something, or to be somewhere else?
private fn plan_search.suppose_elsewhere(obstacle) {
    let planner = this.planner;
    let placings = [];
    for fact in obstacle.read.filter(|fact| fact[1] == "@contents" && exists(fact[0])) {
        let holder = fact[0];
        let away = if holder == planner { obstacle.place } else { planner };
        placings += contents_of(holder).filter(|it| _is_portable(it)).map(|it| [it, away]);
        let is_for_light = holder == obstacle.place && [planner, "@contents"] in obstacle.read;
        if holder != planner && !is_for_light { placings += this._portable().map(|it| [it, holder]); }
    }
    let things = things_read_by(obstacle);
    let holders = if things.is_empty() { [] } else { all_holders() };
    for thing in things { placings += holders.filter(|it| it != planner && it != thing).map(|it| [thing, it]); }
    for placing in placings {
        if holder_of(placing[0]) == placing[1] { continue; }
        let effect = this.effect_on(obstacle, obstacle.place, [placing]);
        if effect == "passed" || effect == "moved" && obstacle.send == () { this.later(0, ["want_placed"] + placing); }
    }
    let can_be_anywhere = obstacle.send == () || _is_portable(obstacle.site) && has_users_code(obstacle.site);
    if can_be_anywhere && [planner, "@holder"] in obstacle.read { this.suppose_other_places(obstacle); }
}

private fn all_holders() {
    objects("place") + objects("physical_object").filter(|it| instance_of(it, "person") || has_method(it, "contents"))
}

private fn plan_search.suppose_other_places(obstacle) {
    let tools = if obstacle.send == () { [] } else { obstacle.tools + [obstacle.site] };
    let carried = obstacle + #{ tools: tools };
    for place in objects("place") {
        let effect = if place != obstacle.place { this.effect_on(carried, place, []) };
        if effect == "passed" || effect == "moved" && obstacle.send == () {
            let idea = #{ site: place, send: obstacle.send, tools: tools, command: obstacle.command };
            this.later(if effect == "passed" { 0 } else { 1 }, ["consider", idea, obstacle.wanted]);
        }
    }
}
