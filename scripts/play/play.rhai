//! Playing as one character: each line is a message to that character, and then the clock ticks.

/// Puts the prompt in play as `character`, until `quit`.
fn play_interactively_as(character) {
    if !instance_of(character, "person") { throw `only a person can be played, and ${spoken(character)} is not one`; }
    set_player(character);
}

/// Plays as the oldest person. A world defines its own to choose another, or to set the scene.
fn play_game() {
    let people = objects("person");
    if people.is_empty() { throw "there is nobody to play: this world has no person in it"; }
    play_interactively_as(people[0]);
}

/// Carries out a line that the player typed.
fn person.obey(line) {
    let words = line.to_lower().split();
    let message = words.shift();
    if message == "quit" {
        narrate("Better luck next time. Play again soon!");
        return set_player(());
    }
    if !this.responds_to(message) { return refuse(`I do not understand "${message}".`); }
    let args = words.map(|word| if exists(word) { the(word) } else { word });
    let result = switch args.len() {
        0 => ask(this, message),
        1 => ask(this, message, args[0]),
        _ => ask(this, message, args),
    };
    if result != () { narrate(`< Result: ${in_words(result)}>`); }
    tick();
}
