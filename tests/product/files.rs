//! Files and pipes as people really save them.

use crate::harness::{Folder, askworld};

const SCRIPT: &str = "class(\"café\");\nfn café.order() {\n    `un\nthé`\n}\nmake_café(\"zoë\");\n";

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{crlf}").into(),
        utf16(&format!("\u{FEFF}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{FEFF}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        crlf.chars().map(|c| c as u8).collect(),
    ]
}

#[test]
fn every_encoding_of_a_script_a_pipe_and_a_transcript_gives_the_same_result() {
    let transcript = ";; world: mon café.rhai\n> ask zoë order\nun\nthé\n";
    for ((script, input), transcript) in encodings(SCRIPT)
        .into_iter()
        .zip(encodings("ask zoë order\n[1,\n2]\n"))
        .zip(encodings(transcript))
    {
        let folder = Folder::new();
        folder
            .write("à moi/mon café.rhai", script)
            .write("à moi/é.transcript", transcript);
        assert_eq!(
            folder.run(&["à moi/mon café.rhai"], input).text,
            "un\nthé\n[1, 2]\n"
        );
        folder.run(&["test", "à moi"], "").exits(0);
    }
}

#[test]
fn punctuation_from_a_handout_works_in_words_and_is_named_in_rhai() {
    askworld(
        &["empty"],
        "(ask\u{A0}(make-object ‘Bill) ’say (list “it’s me”))",
    )
    .exits(0)
    .says("it’s me\nnuf-said");
    askworld(&["empty"], "print(“hi”)").says("(U+201C) is a curly quote");
    askworld(&["empty"], "let\u{A0}x = 1").says("non-breaking space");
}

#[test]
fn a_missing_file_a_folder_and_a_cycle_each_get_a_plain_message() {
    let folder = Folder::new();
    folder
        .write("a.rhai", "import \"b\";")
        .write("b.rhai", "import \"a\";")
        .write("dir/x", "");
    folder
        .run(&["c.rhai"], "")
        .exits(2)
        .says("there is no file `c.rhai`");
    folder.run(&["dir"], "").exits(2).says("`dir` is a folder");
    folder
        .run(&["empty"], ":restore dir")
        .says("`dir` is a folder");
    folder
        .run(&["a.rhai"], "")
        .exits(2)
        .says("import cycle: a.rhai imports b.rhai imports a.rhai");
}
