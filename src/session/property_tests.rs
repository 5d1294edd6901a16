//! What must hold after any sequence of commands.

use std::cell::RefCell;
use std::rc::Rc;

use proptest::prelude::*;

use super::{BufferedConsole, Session, Setup, WorldName};
use crate::host::{Host, Memory};

struct Desk(Session, Rc<RefCell<BufferedConsole>>);

const CAST: &str = r#"
    class("cell", "thing", #{ n: 0, log: vector(), by_key: table(), list: [], timer: () });
    fn cell.bump(k) { this.n += k; this.log.push(k); this.by_key[this] = [k, 0.5, 'c']; this.list.push(#{ k: k }); this.dump() }
    fn cell.dump() { [this.n, this.log, this.by_key, this.list, this.location()] }
    fn cell.arm(k) { this.timer = every(k, this, "bump", roll(1, 9)); }
    fn cell.disarm() { cancel(this.timer) }
    fn cell.clock_tick() { this.n += 1; if chance(0.3) { throw "slipped"; } }
    fn any_cell() { pick(objects("cell")) }
    let total = 0; let add = |k| { total += k; total };
    fn counter() { let n = 0; let seen = []; |k| { n += k; seen.push(n); seen } }
    let hidden = #{ hp: 9, next: counter(), act: get_method(the("clock"), "time") };
    install_object(make_cell(), the("green"));
"#;

const COMMANDS: [&str; 23] = [
    "any_cell().bump(K)",
    "any_cell().dump()",
    "any_cell().arm(K)",
    "any_cell().disarm()",
    "install_object(make_cell(), pick(objects(\"place\")))",
    "destroy(any_cell())",
    "put_inside(any_cell(), any_cell())",
    "the(\"clock\").remove(any_cell())",
    "tick(K)",
    "the(\"alyssa-p-hacker\").wander()",
    "the(\"alyssa-p-hacker\").take(any_cell())",
    "let vK = any_cell(); total += K",
    "vK.dump()",
    "add.call(K)",
    "hidden.hp -= roll(1, 9); [hidden.hp, hidden.next(K)]",
    "hidden.act = get_method(any_cell(), \"dump\")",
    "call(hidden.act)",
    "fn cell.extra() { K }",
    "any_cell().extra()",
    "class(\"kindK\", \"cell\", #{ depth: total }); make_kindK()",
    "attempt(any_cell(), \"bump\", \"K\" == \"1\").ok",
    "import \"things/counter\"; make_counter().how_many()",
    "for i in 0..6000 * K { the(\"ben-bitdiddle\").make_restless(i % 2); chance(0.5); }",
];

impl Desk {
    fn new() -> Self {
        Self::on(Rc::new(Memory::default()))
    }

    fn on(host: Rc<dyn Host>) -> Self {
        let buffer = Rc::new(RefCell::new(BufferedConsole::default()));
        let setup = Setup {
            worlds: vec![WorldName("charlottansville".into())],
            ..Setup::new(host, 7)
        };
        let mut session = Self(Session::start(setup, buffer.clone()).unwrap(), buffer);
        session
            .0
            .execute(&format!("install_cast(); {CAST}"))
            .unwrap();
        session
    }

    fn output(&mut self, line: &str) -> Vec<String> {
        self.1.take();
        let reply = self.0.execute(line);
        let last = reply.map_or_else(
            |fault| Some(fault.message().into()),
            |answer| self.0.show(&answer),
        );
        let heard = self.1.take();
        heard
            .lines
            .into_iter()
            .chain(heard.tick_errors.iter().map(|fault| fault.message().into()))
            .chain(last)
            .collect()
    }

    fn saved(&self) -> String {
        let mut bytes = Vec::new();
        self.0.write_save("save.json".as_ref(), &mut bytes).unwrap();
        String::from_utf8(bytes).unwrap()
    }
}

fn command() -> impl Strategy<Value = String> {
    (prop::sample::select(&COMMANDS[..]), 1..4u8)
        .prop_map(|(command, k)| command.replace('K', &k.to_string()))
}

fn commands() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(command(), 1..14)
}

proptest! {
    #![proptest_config(crate::seeded(24))]

    #[test]
    fn a_failed_command_leaves_the_save_identical(past in commands(), doomed in commands()) {
        let mut session = Desk::new();
        for line in past.iter() { session.output(line); }
        let before = session.saved();
        let failing = format!("{}; throw 0", doomed.join("; "));
        prop_assert!(session.0.execute(&failing).is_err());
        prop_assert_eq!(session.saved(), before);
    }

    #[test]
    fn undoing_everything_returns_to_the_start_and_redoing_to_the_end(lines in commands()) {
        let mut session = Desk::new();
        session.0.forget_history();
        let start = session.saved();
        for line in lines.iter() { session.output(line); }
        let end = session.saved();
        while session.0.undo().is_some() {}
        prop_assert_eq!(session.saved(), start);
        while session.0.redo().is_some() {}
        prop_assert_eq!(session.saved(), end);
    }

    #[test]
    fn saving_and_restoring_changes_no_later_output(past in commands(), future in commands()) {
        let mut original = Desk::new();
        let mut restored = Desk::on(original.0.setup.host.clone());
        for line in past.iter() { original.output(line); }
        original.0.save("save.json".as_ref()).unwrap();
        restored.0.restore("save.json".as_ref()).unwrap();
        for line in &future {
            prop_assert_eq!(restored.output(line), original.output(line));
        }
        prop_assert_eq!(restored.saved(), original.saved());
    }
}

proptest! {
    #![proptest_config(crate::seeded(20))]

    #[test]
    fn no_text_makes_the_word_reader_panic(lines in prop::collection::vec(r#"(ask |\(|')([()'"; \\#./’“”\u{A0}\n-]|define|list|ask|alyssa|look|[0-9]{1,22}|\PC){0,24}"#, 200)) {
        let mut session = Desk::new();
        for line in lines {
            let output = session.output(&line);
            prop_assert!(!output.iter().any(|said| said.contains("askworld itself failed")), "{line:?}");
        }
    }
}
