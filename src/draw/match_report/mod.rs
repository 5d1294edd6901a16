//! A match as one web page: the standings, each pair's results, and replays.

use std::collections::{BTreeMap, BTreeSet};

use html_escape::encode_text;
use indexmap::IndexMap;

use super::picture_svg::{Drawing, Layer};
use crate::contest::{Entrant, GameResult, Replay, Standing};
use crate::report::{counted, fit_for_xml};

/// Enough for two of each entrant's games in a class of 120, in a page of a few megabytes.
const MOST_REPLAYS: usize = 240;

pub struct MatchReport<'a> {
    pub game: &'a str,
    pub entrants: &'a [Entrant],
    pub standings: &'a [Standing],
    pub results: &'a [GameResult],
}

/// A game for one of its players, from the most to be learnt from to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    Forfeited,
    Lost,
    Drew,
    Won,
}

impl Fate {
    fn of(result: &GameResult, seat: usize) -> Self {
        match result.winner {
            _ if result.forfeits[seat].is_some() => Self::Forfeited,
            None => Self::Drew,
            Some(winner) if winner == seat => Self::Won,
            Some(_) => Self::Lost,
        }
    }

    fn in_words(self) -> &'static str {
        match self {
            Self::Forfeited => "forfeited to",
            Self::Lost => "lost to",
            Self::Drew => "drew with",
            Self::Won => "beat",
        }
    }
}

/// One entrant's side of a game.
struct Appearance {
    fate: Fate,
    number: usize,
    rival: usize,
}

/// The HTML of each replay, by the number of its game.
type Replays = BTreeMap<usize, String>;

/// An element's attributes for being seen from one frame to another.
fn seen_during(first: usize, last: usize) -> String {
    format!("data-first=\"{first}\" data-last=\"{last}\"")
}

impl MatchReport<'_> {
    /// For each entrant, with its forfeits and its losses first.
    fn appearances(&self) -> Vec<Vec<Appearance>> {
        let mut appearances: Vec<_> = self.entrants.iter().map(|_| Vec::new()).collect();
        for (number, result) in self.results.iter().enumerate() {
            for (seat, &entrant) in result.seats.iter().enumerate() {
                appearances[entrant].push(Appearance {
                    fate: Fate::of(result, seat),
                    number,
                    rival: result.seats[1 - seat],
                });
            }
        }
        for own in &mut appearances {
            own.sort_by_key(|it| it.fate);
        }
        appearances
    }

    /// The entrants choose in turn, so that each has its worst games shown.
    pub fn games_to_replay(&self) -> Vec<usize> {
        let appearances = self.appearances();
        let mut ranked = Vec::new();
        for own in &appearances {
            let played = own.iter().filter(|it| self.results[it.number].was_played);
            ranked.extend(played.map(|it| it.number).enumerate());
        }
        ranked.sort_unstable();
        let mut chosen = BTreeSet::new();
        for (_, number) in ranked {
            if chosen.len() < MOST_REPLAYS.max(self.entrants.len()) {
                chosen.insert(number);
            }
        }
        chosen.into_iter().collect()
    }

    /// A shape that stays from frame to frame is written once.
    pub fn replay_as_html(replay: &Replay) -> String {
        let mut lifetimes = IndexMap::<(Layer, String), Vec<(usize, usize)>>::new();
        let (mut width, mut height) = (0.0_f64, 0.0_f64);
        let mut printed = String::new();
        for (index, frame) in replay.frames.iter().enumerate() {
            let drawing = Drawing::of(&frame.picture, &|_| None);
            width = width.max(drawing.size.0);
            height = height.max(drawing.size.1);
            for shape in drawing.shapes {
                let spans = lifetimes.entry(shape).or_default();
                match spans.last_mut() {
                    Some((_, last)) if *last + 1 >= index => *last = index,
                    _ => spans.push((index, index)),
                }
            }
            for (name, lines) in replay.names.iter().zip(&frame.printed) {
                if !lines.is_empty() {
                    printed += &format!(
                        "<div {}><h4>{} printed</h4><pre>{}</pre></div>",
                        seen_during(index, index),
                        encode_text(name),
                        encode_text(&lines.join("\n"))
                    );
                }
            }
        }
        let mut groups = BTreeMap::<_, String>::new();
        for ((layer, shape), spans) in lifetimes {
            for span in spans {
                groups.entry((layer, span)).or_default().push_str(&shape);
            }
        }
        let group =
            |((_, (first, last)), shapes)| format!("<g {}>{shapes}</g>", seen_during(first, last));
        format!(
            "<summary>{first} against {second}. {result}</summary><template>\
             <p class=\"controls\"><button data-step=\"-1\">Back</button>\
             <input type=\"range\" aria-label=\"Step\" min=\"0\" max=\"{last}\" value=\"{opening}\">\
             <button data-step=\"1\">Next</button><output></output></p>\
             <div class=\"frame\"><svg role=\"img\" aria-label=\"The game at this step\" \
             viewBox=\"0 0 {width} {height}\" width=\"{width}\">{shapes}</svg>\
             <div aria-live=\"polite\">{printed}</div></div></template>",
            first = encode_text(&replay.names[0]),
            second = encode_text(&replay.names[1]),
            result = encode_text(&replay.result),
            opening = replay.opening,
            last = replay.frames.len().saturating_sub(1),
            shapes = groups.into_iter().map(group).collect::<String>(),
        )
    }

    pub fn page(&self, replays: &Replays) -> String {
        let number_of = |it: &Standing| self.entrants.iter().position(|own| own.name == it.name);
        let order: Vec<_> = self.standings.iter().filter_map(number_of).collect();
        let appearances = self.appearances();
        let own_games = |&it: &usize| self.games_of(it, &appearances[it], replays);
        let replay = |(number, html)| format!("<details id=\"game-{number}\">{html}</details>\n");
        let page = format!(
            "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>A match of {game}</title><style>{style}</style></head><body><main>\n\
             <h1>A match of {game}</h1><p>{entrants} played {games}, and {shown} can be replayed.</p>\n\
             <h2>Standings</h2>{standings}\n<h2>Head to head</h2>\
             <p>A row's wins, losses and any draws against the entrant with the column's rank.</p>{pairs}\n\
             <h2>Each entrant's games</h2>{own_games}\n<h2>Replays</h2>{replays}\
             </main><script>{script}</script></body></html>\n",
            game = encode_text(self.game),
            style = include_str!("page.css"),
            script = include_str!("stepper.js"),
            entrants = counted(self.entrants.len(), "entrant"),
            games = counted(self.results.len(), "game"),
            shown = replays.len(),
            standings = self.standings_table(&order),
            pairs = self.head_to_head(&order, &appearances, replays),
            own_games = order.iter().map(own_games).collect::<String>(),
            replays = replays.iter().map(replay).collect::<String>(),
        );
        fit_for_xml(&page)
    }

    fn name(&self, entrant: usize) -> String {
        encode_text(&self.entrants[entrant].name).into()
    }

    fn row_heading(&self, rank: usize, entrant: usize) -> String {
        let name = self.name(entrant);
        format!("<th scope=\"row\">{rank}. <a href=\"#entrant-{entrant}\">{name}</a></th>")
    }

    fn standings_table(&self, order: &[usize]) -> String {
        let row = |((it, &entrant), rank): ((&Standing, &usize), usize)| {
            format!(
                "<tr>{}<td>{}<td>{}<td>{}<td>{}<td>{} ± {}<td class=\"reason\">{}",
                self.row_heading(rank, entrant),
                it.won,
                it.drawn,
                it.lost,
                it.forfeited,
                it.rating,
                it.margin,
                encode_text(it.reason.as_deref().unwrap_or_default())
            )
        };
        let rows = self.standings.iter().zip(order).zip(1..).map(row);
        let heading = "<th>Name<th>Won<th>Drawn<th>Lost<th>Forfeited<th>Rating<th>First forfeit";
        table("Standings", heading, rows.collect())
    }

    fn head_to_head(
        &self,
        order: &[usize],
        appearances: &[Vec<Appearance>],
        replays: &Replays,
    ) -> String {
        let cell = |entrant: usize, rival: usize| {
            let games = appearances[entrant].iter().filter(|it| it.rival == rival);
            let wins = games.clone().filter(|it| it.fate == Fate::Won).count();
            let losses = games.clone().filter(|it| it.fate <= Fate::Lost).count();
            let class = match wins.cmp(&losses) {
                std::cmp::Ordering::Greater => "ahead",
                std::cmp::Ordering::Less => "behind",
                std::cmp::Ordering::Equal => "level",
            };
            let score = match games.clone().count() - wins - losses {
                0 => format!("{wins}–{losses}"),
                draws => format!("{wins}–{losses}–{draws}"),
            };
            match games.clone().find(|it| replays.contains_key(&it.number)) {
                Some(game) => format!(
                    "<td class=\"{class}\"><a href=\"#game-{}\">{score}</a>",
                    game.number
                ),
                None if games.count() == 0 => "<td>".into(),
                None => format!("<td class=\"{class}\">{score}"),
            }
        };
        let row = |(&entrant, rank): (&usize, usize)| {
            let cells: String = order.iter().map(|&rival| cell(entrant, rival)).collect();
            format!("<tr>{}{cells}", self.row_heading(rank, entrant))
        };
        let ranks: String = (1..=order.len()).map(|it| format!("<th>{it}")).collect();
        let rows = order.iter().zip(1..).map(row);
        table("Head to head", &format!("<th>Name{ranks}"), rows.collect())
    }

    fn games_of(&self, entrant: usize, own: &[Appearance], replays: &Replays) -> String {
        let link = |it: &Appearance| {
            let (fate, rival) = (it.fate.in_words(), self.name(it.rival));
            format!("<li><a href=\"#game-{}\">{fate} {rival}</a>", it.number)
        };
        let shown = own.iter().filter(|it| replays.contains_key(&it.number));
        let links: String = shown.map(link).collect();
        let name = self.name(entrant);
        format!("<h3 id=\"entrant-{entrant}\">{name}</h3><ul>{links}</ul>\n")
    }
}

fn table(label: &str, heading: &str, rows: String) -> String {
    format!(
        "<div class=\"scroller\" tabindex=\"0\" role=\"region\" aria-label=\"{label}\">\
         <table><thead><tr>{heading}<tbody>{rows}</table></div>"
    )
}
