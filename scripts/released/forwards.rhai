//! Functions of earlier releases that are methods now. Each passes its work on, so that older scripts still run.
//! The library never calls them, so defining one changes nothing: override the method that it names.

import "play/play";

/// Now `narrator.word_for`.
fn usual_word_for(object) { narrator_of(()).word_for(object) }

/// Now `narrator.definite_name`.
fn definite_name(object) { current_narrator().definite_name(object) }

/// Now `narrator.indefinite_name`.
fn indefinite_name(object) { current_narrator().indefinite_name(object) }

/// Now `narrator.plural_name_of`, which in a story asks `object.plural_name`.
fn plural_name_of(object) { current_narrator().plural_name_of(object) }

/// Now `narrator.is_plural`, which in a story asks `object.is_plural`.
fn is_plural_noun(object) { current_narrator().is_plural(object) }

/// Now `narrator.pronoun_of`, which asks `object.pronoun`.
fn pronoun_of(object) { current_narrator().pronoun_of(object) }

/// Now `narrator.counted_names`.
fn counted_names(things, name_for) { current_narrator().counted_names(things, name_for) }

/// From now on `object` is listed like anything else, whatever `object.first_appearance` answers.
fn forget_first_appearance(object) { if instance_of(object, "physical_object") { object._forget_first_appearance(); } }

/// Now `narrator.tell_scene`.
fn tell_scene(person) { prose_narrator_of(person).tell_scene(person) }

/// Now `narrator.tell_heading`.
fn tell_heading(person) { prose_narrator_of(person).tell_heading(person) }

/// Now `narrator.tell_exits`.
fn tell_exits(person) { prose_narrator_of(person).tell_exits(person) }

/// Now `narrator.tell_arrival`.
fn tell_move(person, from, to) { prose_narrator_of(person).tell_arrival(person, from, to) }

/// Now `narrator.tell_inventory`.
fn tell_inventory(person) { prose_narrator_of(person).tell_inventory(person) }

/// Now `narrator.tell_score`.
fn tell_score(person) { narrator_of(person).tell_score(person) }

/// Now `narrator.title_lines`.
fn title_lines() { current_narrator().title_lines() }

/// Now `player.converse`.
fn converse(player, line) { player_of(player).converse(line) }

/// Now `player.note_whereabouts`.
fn note_whereabouts(player) { player_of(player).note_whereabouts() }

/// Now `player.outcome`.
fn fate_of(person) { if instance_of(person, "person") { person._fate() } }

/// Sends `person.take_turn_with`, and answers whether the turn all went through, so that the next command can follow.
fn play_turn(player, sends) { player._play_turn(sends) }

/// Now `rulebook.action_for`.
fn action_for(actor, send) { sole_instance("rulebook").action_for(actor, send) }

/// Now `rulebook.rules_at`.
fn rules_at(moment, action) { sole_instance("rulebook").rules_at(moment, action) }

/// Now `rulebook.verbs_ruled_by`.
fn verbs_ruled_by(holder) { sole_instance("rulebook").verbs_ruled_by(holder) }

/// Now `rulebook.is_ruled`.
fn is_ruled(action) { sole_instance("rulebook").is_ruled(action) }

/// Now `rulebook.attempt_action`.
fn attempt_action(actor, send) { sole_instance("rulebook").attempt_action(actor, send) }

/// Now `rulebook.attempt_order`.
fn attempt_order(player, send) { sole_instance("rulebook").attempt_order(player, send) }

/// Now `everyday_responder.respond`.
fn everyday_outcome(action) { sole_instance("everyday_responder").respond(action) }

/// Now `action_finder.conceivable_sends`.
fn conceivable_sends(player, any_text) { sole_instance("action_finder").conceivable_sends(player, any_text, ()) }

/// Now `navigator.compass_points`.
fn compass_points() { sole_instance("navigator").compass_points() }

/// Now `navigator.way_named`.
fn way_named(words, player) { sole_instance("navigator").way_named(words, player) }

/// Now `navigator.way_leading_to`.
fn way_leading_to(words, player) { sole_instance("navigator").way_leading_to(words, player) }

/// Now `navigator.passages_from`.
fn passages_from(person) { sole_instance("navigator").passages_from(person) }

/// Now `navigator.places_seen_by`.
fn places_seen_by(person) { sole_instance("navigator").places_seen_by(person) }

/// Now `navigator.places_known_to`.
fn places_known_to(person) { sole_instance("navigator").places_known_to(person) }

/// Now `navigator.travel_to`.
fn travel_to(person, goal) { sole_instance("navigator").travel_to(person, goal) }

/// Now `navigator.travel_back`.
fn travel_back(person) { sole_instance("navigator").travel_back(person) }

/// Now `navigator.step_towards`.
fn step_towards(person, way) { sole_instance("navigator").step_towards(person, way) }

/// Now `noun_finder.objects_named`.
fn objects_named(words, scope) { sole_instance("noun_finder").objects_named(words, scope) }

/// Now `noun_finder.objects_named_in_plural`.
fn objects_named_in_plural(words, scope) { sole_instance("noun_finder").objects_named_in_plural(words, scope) }

/// Now `noun_finder.unknown_word`.
fn unknown_word(words, scope) { sole_instance("noun_finder").unknown_word(words, scope) }

/// Now `noun_finder.is_number`.
fn is_number(line) { sole_instance("noun_finder").is_number(line) }

/// Now `noun_finder.unique_names`.
fn unique_names(scope) { sole_instance("noun_finder").unique_names(scope) }

/// Now `noun_finder.which_one`.
fn which_one(choices) { sole_instance("noun_finder").which_one(choices) }

/// Now `noun_finder.choice_among`.
fn choice_among(choices, answer) { sole_instance("noun_finder").choice_among(choices, answer) }

/// Now `noun_finder.pronouns_after`.
fn pronouns_after(reading) { sole_instance("noun_finder").pronouns_after(reading) }

/// Now `noun_finder.referent_of`.
fn referent_of(word, pronouns, objects) { sole_instance("noun_finder").referent_of(word, pronouns, objects) }

/// Now `command_reader.read`.
fn read_command(player, line, context) { sole_instance("command_reader").read(player, line, context) }

/// Now `command_reader.usable_by`.
fn usable_by(player, phrases) { sole_instance("command_reader").usable_by(player, phrases) }

/// Now `command_reader.is_verb`.
fn is_verb(word) { sole_instance("command_reader").is_verb(word) }

/// Now `command_reader.makes_sense`.
fn makes_sense(send) { sole_instance("command_reader").makes_sense(send) }

/// Now `command_reader.without_secrets`.
fn is_no_secret(phrase, scope) { !sole_instance("command_reader").without_secrets([phrase], scope).is_empty() }

/// Now `parser_of_line.question_for_gap`.
fn question_for_gap(parser, phrases, words) { parser.question_for_gap(phrases, words) }

/// Now `parser_of_line.bafflement`.
fn bafflement(actor, phrases, words) { make_parser_of_line(#{ actor: actor }).bafflement(phrases, words) }

/// Now `parser_of_line.blank_for`.
fn blank_for(slot, facts) { (facts.parser ?? make_parser_of_line()).blank_for(slot, facts) }

/// The functions that tell a scene wrote prose whatever the world's voice.
private fn prose_narrator_of(person) {
    let own = narrator_of(person);
    if instance_of(own, "assignment_narrator") { sole_instance("story_narrator") } else { own }
}
