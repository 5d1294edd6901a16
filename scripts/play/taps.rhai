//! What a published page shows beside the story: the status, and the commands that a tap can give.

import "actions";

/// For the page: the `status`, the commands for each of the `exits` and `things`, and the `others`.
private fn scene_in_play(has_taps) {
    let player = current_player();
    let scene = #{ status: status_of(player), exits: [], things: [], others: [] };
    if !has_taps || player._fate() != () || is_waiting_for_line() { return scene; }
    // A barred exit is offered too, since its refusal is a clue.
    scene.exits = (player.location()?.exits() ?? []).map(|way| #{ label: `${way}`, commands: [`go ${way}`] });
    let commands = table();
    for send in player.possible_sends().filter(|it| it.message != "go" && "is_choice" !in it) {
        let things = send.nouns.values().filter(|it| is_object(it));
        if things.is_empty() { scene.others.push(#{ label: send.command, commands: [send.command] }); }
        for thing in things { commands[thing] = (commands[thing] ?? []) + [send.command]; }
    }
    let scope = player.reachable();
    for thing in instances_among(scope, "physical_object") {
        commands[thing] = consult(thing, "unlisted_taps", ["array"]) + (commands[thing] ?? []);
        if commands[thing].is_empty() { commands.remove(thing); }
    }
    let names = sole_instance("noun_finder").unique_names(scope + [player]);
    scene.things = scope.filter(|it| it in commands).map(|it| #{
        label: names[it], commands: commands[it], is_carried: is_within(it, player),
    });
    scene
}

/// Commands that a page offers for this thing, though `actions` does not list them.
fn physical_object.unlisted_taps() { [] }

/// For the pages: the lines that answer the menu which the player has been offered.
private fn open_choices() {
    let player = current_player();
    if instance_of(player, "person") && player._fate() == () { player._menu_sends().map(|it| it.command) } else { [] }
}

/// For the page's map.
private fn places_on_map() { sole_instance("navigator").places_seen_by(current_player()) }

/// For the page's map, which must not give away an exit that was never taken.
private fn is_passage_on_map(from, to) { current_player()._player()?._has_passed(from, to) ?? false }

/// For the page, when the world has been put back as it once was.
private fn tell_surroundings() { current_player()?.look(); }
