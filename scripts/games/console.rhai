//! What the games share at the console: options, the choice of players, and colour.

/// Splits `args` into options and the `rest`. `defaults` names every option, and each default fixes a type:
/// `false` makes a switch, an integer takes a number, and anything else takes text. `--help` is always a switch.
fn read_options(args, defaults) {
    let options = defaults + #{ help: false, rest: [] };
    while !args.is_empty() {
        let arg = args.shift();
        if !arg.starts_with("--") {
            options.rest.push(arg);
            continue;
        }
        let parts = arg.sub_string(2).split("=", 2);
        let name = parts[0];
        if name !in defaults && name != "help" {
            wrong_call(`there is no option --${name}; the options are --${joined(defaults.keys(), ", --")}`);
        }
        let is_switch = type_of(options[name]) == "bool";
        if is_switch && parts.len() > 1 { wrong_call(`--${name} takes no value`); }
        let value = if is_switch { true } else { parts.get(1) ?? args.shift() };
        if value == () { wrong_call(`--${name} needs a value`); }
        let is_number = type_of(options[name]) == "i64";
        options[name] = if is_number { whole_number(value) ?? not_a_number(name, value) } else { value };
    }
    options
}

private fn not_a_number(name, value) { wrong_call(`--${name} needs a whole number, not "${value}"`); }

/// Reads whole lines until they hold at least `count` words, or the input ends. Answers the words.
fn read_words(prompt, count) {
    let words = [];
    while words.len() < count {
        let line = read_line(prompt);
        if line == () { break; }
        if line != "" { words += line.split(); }
    }
    words
}

/// The number that a text of digits stands for, or `()`.
fn whole_number(text) {
    if text.len() in 1..16 && text.to_chars().all(|c| c in "0123456789") { parse_int(text) }
}

/// As `whole_number`, but it may start with a sign.
fn signed_number(text) {
    let size = whole_number(if text.starts_with("-") || text.starts_with("+") { text.sub_string(1) } else { text });
    if size != () && text.starts_with("-") { -size } else { size }
}

/// Makes a player of the class that `class_of_kind` answers.
fn player_of_kind(kind, base, short_names, name) { make(class_of_kind(kind, base, short_names), name) }

/// The subclass of `base` that `kind` names: in full, by one of the `short_names`, or by the loaded file that has it.
fn class_of_kind(kind, base, short_names) {
    if kind.to_lower().ends_with(".rhai") { return class_in_file(kind, base); }
    let wanted = joined(words_in(short_names[kind.to_lower()] ?? kind), "");
    let class = classes(base).find(|it| joined(words_in(it), "") == wanted);
    if class == () {
        let others = classes(base).filter(|it| it !in short_names.values());
        let choices = joined(short_names.keys() + others, ", ");
        wrong_call(`there is no player "${kind}"; choose from ${choices}, or --load your own ${base}`);
    }
    class
}

private fn class_in_file(path, base) {
    let found = classes_in_file(path, base);
    if found.is_empty() { wrong_call(`${path} declares no subclass of ${base}`); }
    if found.len() > 1 { wrong_call(`${path} has ${joined(found, " and ")}; --load it, and name one of them`); }
    found[0]
}

/// `text` in the ANSI style of that `code`, where the output may have colour.
fn painted(text, code) { if has_colour() { "\x1b[" + code + "m" + text + "\x1b[0m" } else { `${text}` } }

/// Keeps standard output for `print_result` alone. All else that is printed goes to standard error.
fn reserve_output() { reserve_standard_output(); }

/// Writes to standard output, even after `reserve_output`.
fn print_result(text) { print_product(text); }
