//! Each reader of text that we wrote, as one call for the fuzzer and for a property test.
//! Whatever the text, the call must return: a hang or a panic is a fault.

use std::path::Path;
use std::rc::Rc;

use crate::contract::{Protocol, START};
use crate::eval::Limits;
use crate::host::Memory;
use crate::kit::Template;
use crate::report::{Fault, Origin, Outcome, Source};
use crate::session::{Request, Session, Setup, WorldName};
use crate::syntax::{Balance, LineKind, Script, quoted_in, stray_interpolations};
use crate::transcript::{Case, Purpose, RunOptions};
use crate::world::Symbol;

/// Answers whether the text was accepted.
pub type Reader = fn(&str) -> bool;

/// Each by name, with a text that it accepts.
pub const READERS: [(&str, Reader, &str); 9] = [
    ("script", script, include_str!("../worlds/cloak.rhai")),
    (
        "words",
        words,
        "(define jt (make-person 'jt)) ; a comment\n(ask jt say (list \"a\\n\" 1/2 #t '(x -3.5)))",
    ),
    (
        "transcript",
        transcript,
        ";; world: empty\n;; seed: 2\n;; points: 1\n> [1,\n+ 2]\n[1, [..]]\n> throw 1\n...\n",
    ),
    (
        "save",
        save,
        include_str!("../tests/fixtures/version-2.json"),
    ),
    (
        "protocol",
        protocol,
        "open (read | write seek?)* flush+ close",
    ),
    (
        "template",
        template,
        "{Actor} [put] {a thing} on {them other}, and {they thing} [be] {bare state}.",
    ),
    (
        "gcg",
        gcg,
        "#player1 a Ann\n#player2 b Bo\n>a: ACTEIRS 8G CAT +10 10\n>b: EEIIOOU -EIO +0 0\n>a: \
         EIRSXYZ - +0 10\n",
    ),
    (
        "psq",
        psq,
        "Piskvorky 15x15, 11:11, 0\n8,8,10\n9,9,0\n8,9,0\n-1\n",
    ),
    ("rps", rps, "R P\nS S\n"),
];

const INPUT: &str = "input";

/// A world that holds the text as a file, and that gives up early on any script in it.
fn setup(text: &str) -> Setup {
    let host = Memory::default();
    host.put(Path::new(INPUT), text);
    let limits = Limits {
        steps: 300_000,
        depth: 50,
        memory: 64 << 20,
        ..Limits::default()
    };
    Setup {
        limits,
        ..Setup::new(Rc::new(host), 1)
    }
}

/// A panic inside a command comes out as a fault, which must not pass for a refusal.
fn is_accepted<T>(outcome: Outcome<T>) -> bool {
    let report = outcome.err().as_ref().map(Fault::to_string);
    assert!(
        !report
            .as_ref()
            .is_some_and(|it| it.contains("askworld itself failed")),
        "{report:?}"
    );
    report.is_none()
}

fn script(text: &str) -> bool {
    let mut balance = Balance::new(LineKind::of(text));
    for line in text.lines() {
        balance.read(line);
    }
    drop((quoted_in(text), stray_interpolations(text)));
    let parsed = Script::parse(Source::new(
        Origin::File(INPUT.into()),
        INPUT.into(),
        text.into(),
    ));
    is_accepted(parsed.map(|script| {
        for function in &script.functions {
            function.body().walk(&mut |_, _| {});
            drop(function.text());
        }
        for excerpt in script
            .statements
            .iter()
            .filter_map(|statement| statement.excerpt.as_ref())
        {
            drop(excerpt.words());
        }
    }))
}

fn request(world: &str, text: &str, request: Request) -> bool {
    let session = Session::start_quietly(Setup {
        worlds: vec![WorldName(world.into())],
        ..setup(text)
    });
    is_accepted(session.expect("a built-in world loads").handle(request))
}

fn words(text: &str) -> bool {
    request(
        "empty",
        "",
        Request::Line {
            text: format!("(list)\n{text}"),
        },
    )
}

fn transcript(text: &str) -> bool {
    let terms = RunOptions {
        purpose: Purpose::Test,
        seed: None,
        seeds: None,
    };
    is_accepted(
        Case::File(INPUT.into())
            .try_out(&setup(text), terms, None)
            .verdict
            .outcome,
    )
}

fn save(text: &str) -> bool {
    let mut session = Session::start_quietly(setup(text)).expect("the empty world loads");
    let is_restored = is_accepted(session.perform(Request::Line {
        text: format!(":restore {INPUT}"),
    }));
    // Damage that slips through shows when the world is used.
    for line in [
        ":objects",
        ":tick",
        ":save again.json",
        ":restore again.json",
        ":undo",
    ] {
        is_accepted(session.handle(Request::Line { text: line.into() }));
    }
    is_restored
}

fn protocol(text: &str) -> bool {
    let Ok(protocol) = Protocol::parse(text, &Symbol::new) else {
        return false;
    };
    protocol
        .messages()
        .iter()
        .try_fold(START.to_vec(), |state, &message| {
            protocol.advance(&state, message)
        });
    true
}

fn template(text: &str) -> bool {
    Template::parse(text).blanks().count() > 0
}

fn record(world: &str, command: &str, text: &str) -> bool {
    request(
        world,
        text,
        Request::Main {
            args: vec![command.into(), INPUT.into()],
        },
    )
}

fn gcg(text: &str) -> bool {
    record("scrabble", "audit", text)
}

fn psq(text: &str) -> bool {
    record("omok", "replay", text)
}

fn rps(text: &str) -> bool {
    record("rps", "replay", text)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::READERS;

    /// What opens, closes or escapes something in one format or another.
    const SPLINTERS: [&str; 28] = [
        "",
        "/*",
        "*/",
        "//",
        "\"",
        "`",
        "${",
        "#\"",
        "'",
        "\\",
        "(",
        ")",
        "{",
        "}",
        "[",
        "]",
        "|",
        ";",
        ",",
        ":",
        "\n",
        " ",
        "-",
        "0",
        "99999999999999999999",
        "é",
        "\u{201C}",
        "\u{1F600}",
    ];

    /// Each cut replaces a few characters with a splinter.
    fn damaged(sample: &str, cuts: &[(Index, usize, &str)]) -> String {
        let mut text = sample.to_owned();
        for (place, length, splinter) in cuts {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            text.replace_range(start..text.ceil_char_boundary(start + length), splinter);
        }
        text
    }

    #[test]
    fn each_reader_accepts_its_sample() {
        for (name, read, sample) in READERS {
            assert!(read(sample), "{name}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(60))]

        #[test]
        fn any_input_ends_with_a_value_or_an_error(
            cuts in prop::collection::vec((any::<Index>(), 0..6usize, select(&SPLINTERS[..])), 1..5),
        ) {
            for (name, read, sample) in READERS {
                let text = damaged(sample, &cuts);
                prop_assert!(std::panic::catch_unwind(|| read(&text)).is_ok(), "{name}: {text:?}");
            }
        }
    }
}
