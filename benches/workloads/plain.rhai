//! Rhai with no objects in it, so that a stock engine can run it too. `benches/peers/plain.py` does the same work.

fn fib(n) { if n < 2 { n } else { fib(n - 1) + fib(n - 2) } }

/// Goes through Rhai's own functions: text, maps, sorting and closures.
fn tally(rounds) {
    let total = 0;
    for round in 0..rounds {
        let counts = #{};
        for word in `the cat and the dog and the bird ${round}`.split(" ") {
            counts[word] = (counts[word] ?? 0) + 1;
        }
        let words = counts.keys().filter(|word| word.len() > 2).map(|word| word.to_upper());
        words.sort();
        total += switch words.len() { 5 => 1, 6 => 2, _ => 0 };
    }
    total
}
