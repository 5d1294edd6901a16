//! Text that is not the same each time. Its place is kept with the object that speaks, so it is undone and saved.

/// The next of `texts` each time, round and round.
fn by_turns(texts) { texts[times_told(texts, |count| (count + 1) % texts.len())] }

/// The next of `texts` each time, and from then on the last.
fn in_order(texts) { texts[times_told(texts, |count| min(count + 1, texts.len() - 1))] }

/// `text` the first time, and "" after that.
fn only_once(text) { in_order([text, ""]) }

private fn times_told(texts, next) {
    if type_of(texts) != "array" || texts.is_empty() { throw `text varies over a list of texts, not ${spoken(texts)}`; }
    let teller = speaker() ?? the("clock");
    let key = `told ${joined(texts, "|")}`;
    let count = kept(teller, key) ?? 0;
    let following = next.call(count);
    keep(teller, key, if following > 0 { following });
    count
}
