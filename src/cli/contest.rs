//! `askworld match`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::{MatchTask, Options};
use super::batch::{csv, on_every_core, table, tell_strays};
use super::{ExitStatus, say};
use crate::contest::{Entrant, Game, GameWorld, PlayerSource, Standing};
use crate::host::{FileError, Host};
use crate::load::SubmissionSet;
use crate::mark::printable;
use crate::report::{Fault, Outcome};
use crate::session::Setup;

const DEFAULT_SEED: u64 = 1;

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
    let game = Game(task.game.clone());
    let host = setup().host;
    let mut admin_world = game.admin_world(&setup())?;
    let entrants = entrants(&mut admin_world, &*host, &task.entrants)?;
    let fixtures = admin_world.fixtures(entrants.len(), task.games)?;
    if let Some(folder) = &task.records {
        std::fs::create_dir_all(folder)
            .map_err(|error| FileError::Unwritable(folder.clone(), error))?;
    }
    let absences = on_every_core(&entrants, |entrant| game.why_absent(&setup(), entrant));
    // A fault cannot leave its thread, so one that spoils a game is found again on this one.
    let results = on_every_core(&fixtures, |fixture| {
        game.play(&setup(), &entrants, &absences, fixture).ok()
    });
    let results = results.into_iter().zip(&fixtures);
    let results = results.map(|(played, fixture)| {
        played.map_or_else(|| game.play(&setup(), &entrants, &absences, fixture), Ok)
    });
    let results = results.collect::<Outcome<Vec<_>>>()?;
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
    let standings = admin_world.standings(&entrants, &results)?;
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
    for at in 1..entrants.len() {
        let plain = entrants[at].name.clone();
        let mut names = [plain.clone()]
            .into_iter()
            .chain((2..).map(|number| format!("{plain}-{number}")));
        entrants[at].name = names
            .find(|name| entrants[..at].iter().all(|it| it.name != *name))
            .unwrap_or_default();
    }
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
