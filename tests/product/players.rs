//! Several people played at once.

use crate::harness::{Folder, project};

/// A transcript that saves, so it runs in a folder of its own.
const SAVED_MID_QUESTION: &str = r#";; world: story.rhai
> play_interactively_as(the("Ann"));
> :as Bob take gong
Bob takes the gong.
[to Bob] You take the gong.
[to Bob] [Your score has gone up by 5.]
> :undo
Undone: :as Bob take gong
> :as Bob score
[to Bob] This game keeps no score.
> :as Bob take gong
Bob takes the gong.
[to Bob] You take the gong.
[to Bob] [Your score has gone up by 5.]
> :as Bob take key
[to Bob] Which do you mean: 1) red key, 2) blue key?
> :save two_players.json
Saved two_players.json.
> :as Bob quit
[to Bob] Better luck next time. Play again soon!
> take pen
You take the pen.
> :restore two_players.json
Restored two_players.json.
> :as Bob blue
Bob takes the blue key.
[to Bob] You take the blue key.
> :as Bob score
[to Bob] Your score is 5.
> take pen
You take the pen.
[to Bob] Ann takes the pen.
"#;

#[test]
fn undo_and_saves_keep_every_player() {
    let folder = Folder::new();
    for script in ["story.rhai", "hall.rhai"] {
        let text = std::fs::read(project("tests/transcripts/players").join(script)).unwrap();
        folder.write(script, text);
    }
    folder.write("two.transcript", SAVED_MID_QUESTION);
    folder
        .run(&["test", "two.transcript"], "")
        .exits(0)
        .says("1 passed");
}
