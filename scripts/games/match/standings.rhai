//! The table of a round robin. Ratings are the Bradley-Terry fit to all the games, on the Elo scale.

const AVERAGE = 1500.0;
const ELO_PER_LOG = 173.7178;
// Standard errors in a margin of 95%.
const SPREAD = 1.96;
const MOST_ROUNDS = 300;
const SETTLED = 0.00001;

/// A row for each of `names`, the best first. Each of `results` is `#{ seats, winner, forfeits }`.
fn match_standings(names, results) {
    let rows = names.map(|name| #{ name: name, won: 0, drawn: 0, lost: 0, forfeited: 0, reason: () });
    // Each entrant is given one draw, spread over its rivals, so that a perfect score has a finite rating.
    let share = 1.0 / (names.len() - 1);
    let met = names.map(|a, i| names.map(|b, j| if i == j { 0.0 } else { share }));
    let points = names.map(|name| 0.5);
    for result in results {
        let is_void = () !in result.forfeits;
        for (entrant, seat) in result.seats {
            let is_draw = result.winner == () && !is_void;
            let outcome = if result.winner == seat { "won" } else if is_draw { "drawn" } else { "lost" };
            rows[entrant][outcome] += 1;
            if result.forfeits[seat] != () {
                rows[entrant].forfeited += 1;
                rows[entrant].reason = rows[entrant].reason ?? result.forfeits[seat];
            }
            if is_void { continue; }
            met[entrant][result.seats[1 - seat]] += 1.0;
            points[entrant] += #{ won: 1.0, drawn: 0.5, lost: 0.0 }[outcome];
        }
    }
    let strengths = fitted_strengths(met, points);
    for (strength, i) in strengths {
        rows[i].rating = (global::AVERAGE + global::ELO_PER_LOG * strength.ln()).round().to_int();
        rows[i].margin = margin_of(strength, met[i], strengths);
    }
    rows.sort(|a, b| if halves(a) != halves(b) { halves(b) - halves(a) } else { b.rating - a.rating });
    rows
}

private fn halves(row) { 2 * row.won + row.drawn }

private fn fitted_strengths(met, points) {
    let strengths = points.map(|it| 1.0);
    for round in 0..global::MOST_ROUNDS {
        let change = 0.0;
        for (games, i) in met {
            let expected = 0.0;
            for (count, j) in games { expected += count / (strengths[i] + strengths[j]); }
            change = max(change, abs(points[i] / expected / strengths[i] - 1.0));
            strengths[i] = points[i] / expected;
        }
        if change < global::SETTLED { break; }
    }
    let middle = (strengths.reduce(|sum, it| sum + it.ln(), 0.0) / strengths.len()).exp();
    strengths.map(|it| it / middle)
}

private fn margin_of(strength, games, strengths) {
    let information = 0.0;
    for (count, j) in games { information += count * strength * strengths[j] / (strength + strengths[j]) ** 2; }
    (global::SPREAD * global::ELO_PER_LOG / information.sqrt()).round().to_int()
}
