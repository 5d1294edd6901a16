//! Generated programs answer the same on a stock Rhai engine and here: at the top level, in a
//! method and on slots.

use askworld::World;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PROGRAMS: u64 = 1500;
const STATEMENTS: usize = 8;

/// The state of a program. `@` marks a name that is a variable in one setting and a slot in
/// another.
const STATE: [(&str, &str); 6] = [
    ("n", "3"),
    ("s", "\"take the lamp\""),
    ("l", "[4, 1, 3, 1]"),
    ("w", "[\"look\", \"take\", \"pop\"]"),
    ("m", "#{ a: 1, b: 2 }"),
    ("g", "#{ rows: [[1, 2], [3]], inner: #{ text: \"é\" } }"),
];
const FUNCTIONS: &str = "fn double(x) { x * 2 } fn is_small(x) { x < 3 } fn grow(x) { this.push(x); this.len() }
    fn bump() { this += 1; } fn spoil(list) { list.clear(); 0 } fn first_big(list) { for x in list { if x > 2 { return x; } } -1 }";
/// `k` and `c` are for closures to capture, and `e` counts the statements that failed.
const LOCALS: &str = "let k = 2; let c = 0; let e = 0; let count = |x| { c += x; c };";
const ANSWER: &str = "[@n, @s, @l, @w, @m, @g, k, c, e].to_debug()";

/// Each kind of phrase, with the ways to write it. `<kind>` stands for another phrase; the first
/// three ways have none.
#[rustfmt::skip]
const GRAMMAR: [(&str, &[&str]); 10] = [
    ("small", &["0", "1", "2", "-1", "3", "7"]),
    ("key", &["\"a\"", "\"b\"", "\"z\""]),
    ("int", &[
        "@n", "k", "5", "<small>", "(<int> + <int>)", "(<int> * <small>)", "(<int> - <int>)", "(<int> / <int>)",
        "(<int> % <int>)", "(<int> << <small>)", "(<int> & <int>)", "(<small> ** <small>)", "abs(<int>)",
        "max(<int>, <int>)", "<list>.len()", "<list>.len", "<text>.len", "@l[<small>]", "(@m[<key>] ?? 9)", "@m.a",
        "@g.rows[<small>][<small>]", "@g.inner.text.len()", "(@g.none?.len() ?? 4)", "<list>.index_of(<int>)",
        "<list>.index_of(<test>)", "<text>.index_of(<text>)", "(<list>.get(<small>) ?? 0)", "double(<int>)",
        "<list>.reduce(|sum, x| sum + x, k)", "<list>.reduce_rev(|sum, x, i| sum * 2 + x - i, 0)",
        "(<list>.find(<test>) ?? 0)", "first_big(<list>)", "spoil(@l)", "<change>.call(<int>)",
        "(if <bool> { <int> } else { <int> })", "(switch <int> { 0 | 1 => <int>, 2..5 if <bool> => 7, _ => <int> })",
        "({ let k = <int>; k + 1 })", "(<int>.to_float() / 2.0).floor().to_int()", "parse_int(`${<int>}`)",
        "(loop { break <int>; })", "<map>.len()", "(-<int>)", "<int>.sign()",
    ]),
    ("bool", &[
        "true", "false", "(k > 1)", "(<int> < <int>)", "(<int> == <int>)", "(<text> != <text>)", "(<text> <= <text>)",
        "(<list> == <list>)", "(<map> == <map>)", "(<bool> && <bool>)", "(<bool> || <bool>)", "(!<bool>)",
        "(<int> in <list>)", "(<int> !in 1..4)", "(<key> in <map>)", "(<text> in @w)", "<list>.some(<test>)",
        "<list>.all(<test>)", "<list>.is_empty()", "<text>.starts_with(<text>)", "<text>.contains('a')",
        "(<int> == <text>)", "(<int> < 2.5)", "<int>.is_even", "(@m.z == ())",
    ]),
    ("text", &[
        "@s", "\"take\"", "\"\"", "\"a é\"", "(<text> + <text>)", "(<text> + <int>)", "(<int> + <text>)", "(<text> + 'x')",
        "`<${<int>}|${<list>}|${<map>}>`", "<text>.to_upper()", "<text>.sub_string(<small>, <small>)", "@w[<small>]",
        "@s[1..3]", "@s[<small>].to_string()", "@g.inner.text", "type_of(<int>)", "type_of(<change>)",
        "<list>.to_string()", "<text>.to_debug()", "<map>.to_json()", "#\"a \"raw\" text\"#", "(<text> - \"a\")",
    ]),
    ("list", &[
        "@l", "[]", "[2, 2, 9]", "[<int>, <int>]", "(<list> + <list>)", "<list>.map(<change>)", "<list>.filter(<test>)",
        "<list>.map(|x, i| x * i)", "<list>.map(|| this + k)", "<list>.extract(<small>, <small>)", "<map>.values()",
        "<list>.zip(<list>, |a, b| a - b)", "@g.rows[<small>]", "<text>.split(\" \").map(|it| it.len)",
        "<text>.to_chars().map(|it| it.to_int())",
    ]),
    ("map", &["@m", "#{}", "#{ z: 0 }", "#{ a: <int>, z: <int> }", "(<map> + <map>)", "<map>.filter(|key, x| x > k)"]),
    ("change", &["(|x| x + k)", "Fn(\"double\")", "double", "(|a, x| a * x).curry(<int>)", "(|x| [x, k].map(|y| y + x)[1])"]),
    ("test", &["(|x| x > k)", "Fn(\"is_small\")", "(|x| x % 2 == 0)", "(|a, x| a == x).curry(<int>)"]),
    ("statement", &[
        "k += 1;", "@n = -@n;", "@l.reverse();", "@n = <int>;", "@n += <int>;", "@n *= <int>;", "k = <int>;",
        "@s = <text>;", "@s += <text>;", "@s += <int>;", "@l = <list>;", "@l += <list>;", "@l += <int>;", "@m = <map>;",
        "@m += <map>;", "@l[<small>] = <int>;", "@l[<small>] += <int>;", "@m[<key>] = <int>;", "if \"a\" in @m { @m.a += <int>; }",
        "@g.rows[<small>].push(<int>);", "@g.rows[<small>][<small>] = <int>;", "@g.inner.text += <text>;",
        "@g.inner.more = <list>;", "@g.rows.push(<list>);", "@s[<small>] = 'y';", "@w[<small>] += <text>;",
        "@l.push(<int>);", "@l.insert(<small>, <int>);", "@n = @l.pop() ?? 0;", "@n = @l.shift() ?? 0;",
        "@l.remove(<small>);", "@l.append(<list>);", "@l.pad(5, <int>);", "@l.truncate(<small>);", "@l.chop(<small>);",
        "@l.splice(<small>, <small>, <list>);", "@l.set(<small>, <int>);", "@l.sort();", "@l.sort(|a, b| b - a);",
        "@l.dedup();", "@l.retain(<test>);", "@n = @l.drain(<test>).len();", "@l.for_each(|| this += k);",
        "@l.for_each(|i| this *= i);", "@g.rows.for_each(|| this.push(k));", "@w.push(<text>);", "@w.sort();",
        "@s.trim();", "@s.replace(<text>, \"o\");", "@s.crop(<small>, 4);", "@s.make_upper();", "@s.pop();",
        "@m.remove(<key>);", "@m.mixin(<map>);", "@m.fill_with(<map>);", "@m.set(<key>, <int>);", "@m.clear();",
        "@n = @l.grow(<int>);", "@n.bump();", "if \"a\" in @m { @m.a.bump(); }", "@l.call(Fn(\"push\"), <int>);",
        "@l.call(|x| push(this, x), <int>);", "@n.call(|| this *= k);", "{ let copy = @l; copy.push(1); k = copy.len; }",
        "{ let own = <list>; push(own, <int>); @l = own; }", "{ let by = <int>; let added = count.call(by); @n = added; }",
        "{ let list = <list>; list.for_each(|| c += this); }", "{ let seen = []; let see = |x| seen.push(x); see.call(<int>); @l = seen; }",
        "{ let all = []; for i in 0..3 { let j = i; all.push(|| j + k); } @l = all.map(|f| f.call()); }",
        "{ let it = #{ v: <int>, add: |x| this.v += x }; it.add(<int>); @n = it.v; }",
        "if <bool> { <statement> } else { <statement> }", "for x in <list> { @n += x; <statement> }",
        "for (x, i) in <text> { if i == 1 { continue; } if i > 3 { break; } @s += x; }",
        "for i in range(<small>, 0, -2) { <statement> }", "{ let i = 0; while i < 2 { i += 1; <statement> } }",
        "{ let i = 0; do { i += 1; <statement> } until i > 1; }", "switch <int> { 3 => { <statement> } _ => { <statement> } }",
        "try { <statement> if <bool> { throw <int>; } } catch (thrown) { if type_of(thrown) == \"i64\" { @n = thrown; } }",
    ]),
];

fn phrase(kind: &str, depth: u32, dice: &mut ChaCha8Rng) -> String {
    let ways = GRAMMAR.iter().find(|it| it.0 == kind).unwrap().1;
    let mut text = ways[..if depth == 0 { 3 } else { ways.len() }]
        .choose(dice)
        .unwrap()
        .to_string();
    for (kind, _) in GRAMMAR {
        let hole = format!("<{kind}>");
        while text.contains(&hole) {
            text = text.replacen(&hole, &phrase(kind, dice.random_range(0..depth), dice), 1);
        }
    }
    text
}

#[test]
fn generated_programs_mean_what_they_mean_in_rhai() {
    let mut engine = rhai::Engine::new();
    engine.set_max_expr_depths(0, 0);
    let mut world = World::new(1).unwrap();
    let slots = STATE
        .map(|(name, value)| format!("{name}: {value}"))
        .join(", ");
    let variables = STATE
        .map(|(name, value)| format!("let {name} = {value};"))
        .concat();
    world
        .execute::<()>(&format!(
            "{FUNCTIONS} class(\"probe\", \"object\", #{{ {slots} }});"
        ))
        .unwrap();

    let mut without_failure = 0;
    for seed in 0..PROGRAMS {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let statements = (0..STATEMENTS).map(|_| {
            format!(
                "try {{ {} }} catch {{ e += 1; }}\n",
                phrase("statement", 3, dice)
            )
        });
        let body = format!("{LOCALS}\n{}{ANSWER}", statements.collect::<String>());
        let plain = format!("{variables} {}", body.replace('@', ""));
        let expected = engine
            .eval::<String>(&format!("{FUNCTIONS} {plain}"))
            .unwrap_or_else(|it| panic!("{it}\n{plain}"));
        without_failure += u64::from(expected.ends_with(" 0]"));

        let in_method = |body: &str| format!("fn probe.run() {{ {body} }} make_probe().run()");
        for program in [
            in_method(&plain),
            in_method(&body.replace('@', "this.")),
            plain,
        ] {
            let answer = world
                .execute::<String>(&program)
                .map_err(|error| error.to_string());
            assert_eq!(answer.as_ref(), Ok(&expected), "seed {seed}:\n{program}");
        }
    }
    assert!(
        without_failure > PROGRAMS / 3,
        "only {without_failure} programs ran to the end of each statement"
    );
}
