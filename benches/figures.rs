//! The figures in `docs/performance.md`. `cargo bench -- NAME...` measures only those groups.

mod probe;

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use probe::{Prompt, askworld, median, median_of, memory, timed};

const GROUPS: [(&str, fn()); 17] = [
    ("sends", sends),
    ("plain", plain),
    ("stack", stack),
    ("play", play),
    ("evennia", evennia),
    ("start", start),
    ("million", million),
    ("scaling", scaling),
    ("search", search),
    ("novelty", novelty),
    ("marking", marking),
    ("matches", matches),
    ("ticks", ticks),
    ("guests", guests),
    ("planning", planning),
    ("scrabble", scrabble),
    ("omok", omok),
];

fn main() {
    let wanted: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    for (name, measure) in GROUPS
        .into_iter()
        .filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        println!("{name}");
        measure();
    }
}

/// The two figures that a peer prints. `args` starts with its file.
fn peer(program: &str, args: &[&str]) -> Option<[f64; 2]> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
    let (_, output) = timed(Command::new(program).args(args).current_dir(folder), "")?;
    output
        .split_whitespace()
        .map(|it| it.parse().ok())
        .collect::<Option<Vec<_>>>()?
        .try_into()
        .ok()
}

fn report_peer(name: &str, rounds: &[Option<[f64; 2]>]) {
    let Some(rounds) = rounds.iter().copied().collect::<Option<Vec<_>>>() else {
        return println!("  {name}: not installed");
    };
    let [counter, town] = [0, 1].map(|at| median_of(rounds.iter().map(|round| round[at])));
    println!("  {name}: counter {counter:.0} ns, town {town:.0} ns");
}

fn sends() {
    let nanoseconds =
        |line: &str, operations: f64| Prompt::open(&["town.rhai"]).seconds(line) * 1e9 / operations;
    let ours = || {
        Some([
            nanoseconds("counter(1000000, 0)", 1e6),
            nanoseconds("town(200)", 2e5),
        ])
    };
    // They take turns, so that a busy moment hurts all alike.
    let python = |args| peer("python3", args);
    let round = |_| {
        [
            ours(),
            python(&["town.py"]),
            python(&["town.py", "--direct"]),
            peer("racket", &["town.rkt"]),
        ]
    };
    let rounds: Vec<_> = (0..5).map(round).collect();
    for (at, name) in ["askworld", "CPython", "CPython, direct calls", "Racket"]
        .into_iter()
        .enumerate()
    {
        report_peer(
            name,
            &rounds.iter().map(|round| round[at]).collect::<Vec<_>>(),
        );
    }
    let ratio = median(9, || {
        nanoseconds("counter(1000000, 50)", 1.0) / nanoseconds("counter(1000000, 0)", 1.0)
    });
    println!("  through 50 classes: {ratio:.2} times a method of the class itself");
}

fn plain() {
    let works = ["fib(27)", "tally(20000)"];
    let stock = |work| {
        let start = Instant::now();
        rhai::Engine::new()
            .set_max_expr_depths(0, 0)
            .run(&format!("{} {work}", include_str!("workloads/plain.rhai")))
            .unwrap();
        start.elapsed().as_secs_f64()
    };
    let ours = |work| Prompt::open(&["plain.rhai"]).seconds(work);
    let rounds = [(); 5].map(|()| {
        [
            works.map(ours),
            works.map(stock),
            peer("python3", &["plain.py"]).unwrap(),
        ]
    });
    for (at, name) in ["askworld", "stock Rhai", "CPython"]
        .into_iter()
        .enumerate()
    {
        let [fib, tally] =
            [0, 1].map(|work| median_of(rounds.iter().map(|round| round[at][work])) * 1e3);
        println!("  {name}: fib {fib:.0} ms, tally {tally:.0} ms");
    }
}

fn stack() {
    let mut world = askworld::World::new(1).unwrap();
    world.register("stack_top", |(): ()| {
        Ok(std::ptr::from_ref(std::hint::black_box(&[0u8].clone())).addr())
    });
    let dive = "fn object.dive(n) { if n == 0 { stack_top() } else { this.dive(n - 1) } } let it \
                = make_object();";
    let bytes: f64 = world
        .execute(&format!("{dive} (it.dive(0) - it.dive(500)) / 500.0"))
        .unwrap();
    println!("  {bytes:.0} bytes of native stack for a nested message");
}

fn play() {
    let mut prompt = Prompt::open(&["lighthouse"]);
    prompt.seconds("play_game(); let hero = current_player(); set_player(());");
    let actions = median(9, || prompt.seconds("for i in 0..200 { hero.actions(); }")) / 200.0;
    let (seconds, result) = timed(&mut askworld(&["explore", "lighthouse", "--json"]), "").unwrap();
    let states = serde_json::from_str::<serde_json::Value>(&result).unwrap()["states"]
        .as_f64()
        .unwrap();
    println!(
        "  the lighthouse: actions {:.0} us; {states} states at {:.0} us",
        actions * 1e6,
        seconds * 1e6 / states
    );
}

fn evennia() {
    report_peer("Evennia", &[peer("python3", &["town_evennia.py"])]);
}

fn start() {
    let ours = median(41, || {
        timed(&mut askworld(&[]), "ask alyssa look\n").unwrap().0
    });
    // `python3` may be a wrapper, which would flatter us.
    let python = timed(
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]),
        "",
    )
    .unwrap()
    .1;
    let theirs = median(41, || {
        timed(Command::new(&python).args(["-S", "-c", "pass"]), "")
            .unwrap()
            .0
    });
    println!(
        "  campus to first answer {:.1} ms; python3 -S -c pass {:.1} ms",
        ours * 1e3,
        theirs * 1e3
    );
}

fn million() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("million.json").display().to_string();
    let (mut full, mut bare) = (
        Prompt::open(&["crowd.rhai", "--max-steps", "100000000"]),
        Prompt::open(&["crowd.rhai"]),
    );
    let each = |prompt: &Prompt| (prompt.resident_bytes() - bare.resident_bytes()) / 1e6;
    let making = full.seconds("make_things(1000000)");
    println!("  made in {making:.1} s, {:.0} bytes each", each(&full));
    let installing = full.seconds("install_made()");
    println!(
        "  installed in {installing:.1} s, {:.0} bytes each",
        each(&full)
    );
    println!("  saved in {:.1} s", full.seconds(&format!(":save {save}")));
    println!(
        "  restored in {:.1} s",
        Prompt::open(&["empty"]).seconds(&format!(":restore {save}"))
    );
    let command = "the(\"ledger\").append(1)\n:undo\nthe(\"ledger\").append(2)\n".repeat(1000);
    for (world, prompt) in [("with the things", &mut full), ("without", &mut bare)] {
        prompt.seconds("add_people(100)");
        let tick = median(5, || prompt.seconds("tick(100)")) * 10.0;
        let [early, _, late] =
            [1, 15, 1].map(|rounds| median(rounds, || prompt.seconds(&command)) * 1e3 / 3.0);
        println!(
            "  {world}: a tick of 100 people {tick:.2} ms; a command or undo {early:.1} us, and \
             {late:.1} us after 48,000 more"
        );
    }
}

fn scaling() {
    let works = [
        ("make", "make_things(N)", 20_000),
        ("install", "install_made()", 20_000),
        ("find", "find_things(N)", 20_000),
        ("move", "move_things()", 20_000),
        ("destroy", "destroy_things()", 20_000),
        ("append", "append(N)", 10_000),
        ("insert by key", "file(N)", 10_000),
    ];
    let round = |scale: usize| {
        let mut prompt = Prompt::open(&["crowd.rhai"]);
        works.map(|(_, line, count)| {
            prompt.seconds(&line.replace('N', &(count * scale).to_string()))
        })
    };
    // The two sizes of a round run side by side, so its ratio is spared the machine's slow drift.
    let rounds: Vec<_> = (0..15).map(|_| [round(1), round(10)]).collect();
    for (at, (name, _, count)) in works.into_iter().enumerate() {
        let large = median_of(rounds.iter().map(|[_, large]| large[at]));
        let ratio = median_of(rounds.iter().map(|[small, large]| large[at] / small[at]));
        println!(
            "  {name}: {} in {:.0} ms, {ratio:.1} times the time of {count}",
            count * 10,
            large * 1e3
        );
    }
}

fn search() {
    let peak = |args: &[&str]| {
        let (start, mut peak) = (Instant::now(), 0.0);
        let mut child = askworld(args).stdout(Stdio::piped()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            peak = memory(&child, "VmHWM").unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(1));
        }
        (
            peak,
            start.elapsed().as_secs_f64(),
            serde_json::from_reader::<_, serde_json::Value>(child.stdout.unwrap()).unwrap(),
        )
    };
    let (bytes, seconds, result) = peak(&["explore", "tiles.rhai", "--json", "--timing"]);
    let (states, scripts) = (
        result["states"].as_f64().unwrap(),
        result["seconds"]["scripts"].as_f64().unwrap(),
    );
    let each = (bytes - Prompt::open(&["tiles.rhai"]).resident_bytes()) / states;
    println!(
        "  {states} states in {seconds:.2} s, of which scripts {scripts:.2} s; {each:.0} bytes a \
         state at the peak"
    );
}

fn novelty() {
    let (folder, mine) = (
        tempfile::tempdir().unwrap(),
        "../../tests/puzzles/mine.rhai",
    );
    let win = folder.path().join("win.transcript").display().to_string();
    let explore = |args: &[&str]| {
        let (seconds, result) = timed(askworld(&["explore", "--json"]).args(args), "")?;
        Some((
            seconds,
            serde_json::from_str::<serde_json::Value>(&result).unwrap(),
        ))
    };
    for world in [
        &["lighthouse", "--load", "droppable.rhai"][..],
        &["campus"],
        &["mystery", "--seed", "1"],
        &["mystery", "--seed", "2"],
        &["mystery", "--seed", "3"],
        &[mine, "--transcript", &win],
    ] {
        let (seconds, result) = explore(world).expect("no win was found");
        println!(
            "  {}: a win of {} moves in {seconds:.1} s",
            world[..world.len().min(3)].join(" "),
            result["steps"].as_array().unwrap().len()
        );
    }
    let (seconds, result) = explore(&[mine, "--from", &win]).unwrap();
    let proved = result["detours"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["outcome"] == "hopeless");
    let proved: Vec<_> = proved
        .map(|it| format!("{} after {}", it["move"], it["after"]))
        .collect();
    println!(
        "  around the mine's win, in {seconds:.1} s: hopeless are {}",
        proved.join(", ")
    );
}

fn marking() {
    let folder = tempfile::tempdir().unwrap();
    let path = |number: usize| {
        folder
            .path()
            .join(format!("{number}.rhai"))
            .display()
            .to_string()
    };
    (0..200).for_each(|number| {
        std::fs::write(
            path(number),
            include_str!("../tests/fixtures/homework.rhai"),
        )
        .unwrap()
    });
    let together = timed(askworld(&["mark", "homework"]).arg(folder.path()), "")
        .unwrap()
        .0;
    let alone = |number| {
        timed(
            &mut askworld(&["test", "homework", "--load", &path(number)]),
            "",
        )
        .unwrap()
        .0
    };
    println!(
        "  200 submissions: {together:.1} s; {:.1} s by a loop over `test`",
        (0..200).map(alone).sum::<f64>()
    );
}

/// One bot in twenty never answers.
fn matches() {
    let folder = tempfile::tempdir().unwrap();
    for number in 0..120 {
        let answer = match number % 20 {
            0 => "loop {}",
            1..10 => "pick([this.seen, \"R\"])",
            _ => "#{ R: \"P\", P: \"S\", S: \"R\" }[this.seen]",
        };
        let script = format!(
            "import \"games/rps\"; class(\"bot\", \"rps_player\", #{{ seen: \"R\" }});
            fn bot.observe(mine, theirs) {{ this.seen = theirs; }}
            fn bot.make_move() {{ {answer} }}"
        );
        std::fs::write(folder.path().join(format!("{number}.rhai")), script).unwrap();
    }
    let report = tempfile::Builder::new().suffix(".html").tempfile().unwrap();
    let mut command = askworld(&["match", "rps", "--rivals", "12", "--report"]);
    let (seconds, _) = timed(command.arg(report.path()).arg(folder.path()), "").unwrap();
    let megabytes = std::fs::metadata(report.path()).unwrap().len() as f64 / 1e6;
    println!("  120 bots with 12 rivals each: {seconds:.0} s, with a report of {megabytes:.1} MB");
}

fn ticks() {
    let mut prompt = Prompt::open(&["campus"]);
    let (first, early) = (prompt.seconds(":tick 100000"), prompt.resident_bytes());
    let (rest, late) = (prompt.seconds(":tick 900000"), prompt.resident_bytes());
    println!(
        "  a million in {:.0} s; {:.1} MB after 100,000 and {:.1} MB at the end",
        first + rest,
        early / 1e6,
        late / 1e6
    );
}

fn guests() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    std::fs::create_dir(path("class")).unwrap();
    for number in 0..200 {
        let file = path(&format!("class/student{number:03}.rhai"));
        std::fs::write(file, include_str!("workloads/guest.rhai")).unwrap();
    }
    let class = path("class");
    let load = |args: &[&str]| median(5, || timed(&mut askworld(args), "").unwrap().0);
    let as_files: Vec<_> = (0..200)
        .map(|it| path(&format!("class/student{it:03}.rhai")))
        .collect();
    let as_files: Vec<_> = ["campus"]
        .into_iter()
        .chain(as_files.iter().map(String::as_str))
        .collect();
    println!(
        "  200 files of 100 lines load in {:.2} s as guests, and {:.2} s as the host's",
        load(&["campus", "--guests", &class]),
        load(&as_files)
    );
    let mut crowd = Prompt::open(&["campus", "--guests", &class]);
    println!(
        "  a tick of those 200 guests: {:.1} ms",
        median(5, || crowd.seconds(":tick 10")) * 100.0
    );
    // An endless object leaves the clock after three ticks, so only those are timed.
    let ticking = |args: &[&str], line| {
        Prompt::open(args).seconds_despite(line, |error| error.contains("too many steps"))
    };
    let first_ticks = |args: &[&str]| median(15, || ticking(args, ":tick 3")) * 1e3 / 3.0;
    println!(
        "  a tick of the campus: {:.2} ms alone, {:.2} ms with an endless guest, {:.0} ms with that file as the host's",
        first_ticks(&["campus"]),
        first_ticks(&["campus", "--guest", "endless.rhai"]),
        ticking(&["campus", "endless.rhai"], ":tick") * 1e3
    );
}

fn planning() {
    let after = |setup: &str, line: &str| {
        median(5, || {
            let mut estate = Prompt::open(&["estate.rhai"]);
            estate.seconds(setup);
            estate.seconds(line) * 1e3
        })
    };
    println!(
        "  finding a plan of 14 steps: {:.0} ms",
        after("0", "plan_for_wine()")
    );
    println!(
        "  a tick of 50 planners who follow plans: {:.1} ms",
        after("send_out_crowd()", ":tick 8") / 8.0
    );
    let lose_key = r#"destroy(the("brass key"));"#;
    println!(
        "  an impossible goal: {:.0} ms to find that out, and then {:.3} ms a tick",
        after(lose_key, "plan_for_wine()"),
        after(&format!("{lose_key} plan_for_wine()"), ":tick 100") / 100.0
    );
}

/// Plays a series of games, and answers its seconds and its line of results.
fn series(file: &str, args: &[&str]) -> (f64, String) {
    timed(
        &mut askworld(&[&["--max-steps", "100000000000", "run", file], args].concat()),
        "",
    )
    .expect("a game failed")
}

fn scrabble() {
    for (first, games) in [("greedy_player", 100), ("strong_player", 400)] {
        let (seconds, results) = series(
            "scrabble.rhai",
            &[first, "greedy_player", &games.to_string()],
        );
        println!("  {results}; {:.2} s a game", seconds / f64::from(games));
    }
}

fn omok() {
    for opponent in ["omok_random", "omok_scorer"] {
        let (seconds, results) = series("omok.rhai", &[opponent, "100"]);
        let moves: f64 = results.split(' ').nth_back(1).unwrap().parse().unwrap();
        println!("  {results}; {:.0} ms a move", seconds * 1e3 / moves);
    }
}
