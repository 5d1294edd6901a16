//! `askworld match`.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::{MatchTask, Options};
use super::batch::{csv, on_every_core, table, tell_strays};
use super::{ExitStatus, say};
use crate::contest::{
    Entrant, Fixture, Game, GameWorld, PlayerSource, Standing, name_apart, play_in_rounds,
};
use crate::draw::MatchReport;
use crate::host::{FileError, Host};
use crate::load::SubmissionSet;
use crate::mark::printable;
use crate::report::{Fault, Outcome};
use crate::session::Setup;
use crate::shell::Output;

const DEFAULT_SEED: u64 = 1;
/// With more, a match of every pair takes minutes.
const LARGE_CLASS: usize = 50;

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Json,
}

pub fn run(task: &MatchTask, options: &Options) -> Outcome<ExitStatus> {
    let setup = || Setup {
        seed: options.seed.unwrap_or(DEFAULT_SEED),
        ..options.unattended_setup()
    };
    if let Some(path) = &task.report {
        check_report_path(path)?;
    }
    let game = Game(task.game.clone());
    let host = setup().host;
    let mut admin_world = game.admin_world(&setup())?;
    let entrants = entrants(&mut admin_world, &*host, &task.entrants)?;
    let rivals = task.rivals.filter(|&it| (it as usize) < entrants.len() - 1);
    let fixtures = admin_world.fixtures(entrants.len(), task.games, rivals)?;
    if task.rivals.is_none() && entrants.len() > LARGE_CLASS && std::io::stderr().is_terminal() {
        let count = fixtures.len();
        let note = format!("note: every pair makes {count} games; `--rivals 12` would play fewer");
        Output::new(false).aside(&note);
    }
    if let Some(folder) = &task.records {
        std::fs::create_dir_all(folder)
            .map_err(|error| FileError::Unwritable(folder.clone(), error))?;
    }
    let absences = on_every_core(&entrants, |entrant| game.why_absent(&setup(), entrant));
    let results = play_in_rounds(&fixtures, absences, |round, absences| {
        play_on_every_core(round, |it| game.play(&setup(), &entrants, absences, it))
    })?;
    if let Some(folder) = &task.records {
        let extension = admin_world.record_extension()?;
        let digits = fixtures.len().to_string().len();
        for ((fixture, played), number) in fixtures.iter().zip(&results).zip(1..) {
            let name = format!(
                "{number:0digits$}-{}-{}.{extension}",
                entrants[fixture.0].name, entrants[fixture.1].name
            );
            host.write_text(
                &folder.join(name.replace(['/', '\\'], "-")),
                &format!("{}\n", played.record),
            )?;
        }
    }
    let mut standings = admin_world.standings(&entrants, &results)?;
    if rivals.is_some() {
        // Some have met stronger rivals than others, which only the rating allows for.
        standings.sort_by_key(|it| std::cmp::Reverse(it.rating));
    }
    if let Some(path) = &task.report {
        let report = MatchReport {
            game: &task.game.file_stem().unwrap_or_default().to_string_lossy(),
            entrants: &entrants,
            standings: &standings,
            results: &results,
        };
        let numbers = report.games_to_replay();
        let chosen: Vec<_> = numbers.iter().map(|&it| fixtures[it]).collect();
        let replays = play_on_every_core(&chosen, |it| {
            let replay = game.replay(&setup(), &entrants, it)?;
            Ok(MatchReport::replay_as_html(&replay))
        })?;
        host.write_text(
            path,
            &report.page(&numbers.into_iter().zip(replays).collect()),
        )?;
    }
    say(
        match if options.json {
            Format::Json
        } else {
            task.format
        } {
            Format::Text => text(&standings),
            Format::Csv => csv(&rows(&standings)),
            Format::Json => json!({ "standings": standings }).to_string(),
        },
    )?;
    Ok(ExitStatus::Success)
}

/// Before the games, so that none is played for nothing.
fn check_report_path(path: &Path) -> Outcome<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if extension != "html" && extension != "htm" {
        let name = path.display();
        return Err(Fault::new(format!(
            "a report is a web page, so `{name}` must end in `.html`"
        )));
    }
    match path
        .parent()
        .filter(|it| *it != Path::new("") && !it.is_dir())
    {
        Some(folder) => Err(Fault::new(format!(
            "there is no folder `{}` for the report",
            folder.display()
        ))),
        None => Ok(()),
    }
}

/// A fault cannot leave its thread, so one that spoils a game is found again on this one.
fn play_on_every_core<T: Send>(
    fixtures: &[Fixture],
    play: impl Fn(&Fixture) -> Outcome<T> + Sync,
) -> Outcome<Vec<T>> {
    let outcomes = on_every_core(fixtures, |fixture| play(fixture).ok());
    let outcomes = outcomes.into_iter().zip(fixtures);
    outcomes
        .map(|(outcome, fixture)| outcome.map_or_else(|| play(fixture), Ok))
        .collect()
}

fn entrants(
    admin_world: &mut GameWorld,
    host: &dyn Host,
    words: &[PathBuf],
) -> Outcome<Vec<Entrant>> {
    let mut entrants = Vec::new();
    let mut paths = Vec::new();
    for word in words {
        let name = word.to_string_lossy();
        let is_path = name.contains(['.', '/', '\\']);
        match admin_world.class_called(&name) {
            Ok(class) if !is_path => entrants.push(Entrant {
                name: name.into(),
                player: PlayerSource::Class(class),
            }),
            Err(fault) if !is_path && host.entry(Path::new(word)).is_none() => return Err(fault),
            _ => paths.push(word.clone()),
        }
    }
    let pile = SubmissionSet::gather(host, &paths)?;
    tell_strays(&pile);
    entrants.extend(pile.submissions.into_iter().map(|it| Entrant {
        name: it.name,
        player: PlayerSource::Files(it.files),
    }));
    name_apart(&mut entrants);
    if entrants.len() < 2 {
        return Err(Fault::new(format!(
            "a match needs two entrants or more, not {}",
            entrants.len()
        )));
    }
    Ok(entrants)
}

fn rows(standings: &[Standing]) -> Vec<Vec<String>> {
    let heading = [
        "name",
        "won",
        "drawn",
        "lost",
        "forfeited",
        "rating",
        "margin",
    ]
    .map(String::from)
    .to_vec();
    let row = |it: &Standing| {
        let counts = [it.won, it.drawn, it.lost, it.forfeited].map(|count| count.to_string());
        [
            &[it.name.clone()][..],
            &counts,
            &[it.rating.to_string(), it.margin.to_string()],
        ]
        .concat()
    };
    [heading]
        .into_iter()
        .chain(standings.iter().map(row))
        .collect()
}

fn text(standings: &[Standing]) -> String {
    let reasons = standings
        .iter()
        .filter_map(|it| Some(format!("\n{} forfeits: {}", it.name, it.reason.as_ref()?)));
    let reasons = printable(&reasons.collect::<String>());
    format!(
        "{}{}{reasons}",
        table(&rows(standings)),
        if reasons.is_empty() { "" } else { "\n" }
    )
}
