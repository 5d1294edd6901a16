//! Text that is not the same each time. Its place is kept with the object that speaks, so it is undone and saved.

/// The next of `texts` each time, round and round.
fn by_turns(texts) { texts[times_told(texts, |count| (count + 1) % texts.len())] }

/// The next of `texts` each time, and from then on the last.
fn in_order(texts) { texts[times_told(texts, |count| min(count + 1, texts.len() - 1))] }

/// `text` the first time, and "" after that.
fn only_once(text) { in_order([text, ""]) }

private fn times_told(texts, next) {
    if type_of(texts) != "array" || texts.is_empty() { throw `text varies over a list of texts, not ${spoken(texts)}`; }
    (speaker() ?? the("clock"))._count_telling(joined(texts, "|"), next)
}

// Answers how far the texts called `key` have got, and moves on to the count that `next` gives.
fn object._count_telling(key, next) {
    let count = this._times_told[key] ?? 0;
    let following = next.call(count);
    // A count of 0 is left out, so that to a search a full round is the same as none.
    if following == 0 { this._times_told.remove(key); } else { this._times_told[key] = following; }
    count
}
