//! One player's file against the players that come with its game.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::entrant_world::own_player_classes;
use super::replay::Recorder;
use super::{BUILT_IN_GAMES, Entrant, Fixture, Game, PlayerSource, Replay};
use crate::library::MatchRequest;
use crate::report::{Fault, Outcome};
use crate::session::Setup;

/// The built-in game that the file has a player for.
fn game_for(setup: &Setup, files: &[PathBuf]) -> Outcome<Game> {
    let mut faults = Vec::new();
    for name in BUILT_IN_GAMES {
        let game = Game(name.into());
        match game.open(setup, files, Recorder::OFF.console(None)) {
            Ok(world) => {
                let classes = world
                    .session
                    .peek(|me| own_player_classes(me, world.game))?;
                if !classes.is_empty() {
                    return Ok(game);
                }
            }
            Err(fault) => faults.push(fault),
        }
    }
    // A file that needs one game's classes fails in the others, so a missing name says least.
    let is_own = |fault: &&Fault| !fault.is_about_missing_name();
    let telling = faults.iter().find(is_own).or(faults.first());
    Err(telling.cloned().unwrap_or_else(|| {
        Fault::new("this file declares no player")
            .help("subclass `rps_player`, `omok_player` or `scrabble_player`")
    }))
}

/// Two games against each, one from either seat. `hear_share` is told how much is done.
pub fn spar(setup: &Setup, file: &Path, hear_share: impl Fn(f64)) -> Outcome<Vec<Replay>> {
    let files = vec![file.to_owned()];
    let game = game_for(setup, &files)?;
    let mut admin_world = game.admin_world(setup)?;
    let mut entrants = vec![Entrant {
        name: file
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        player: PlayerSource::Files(files),
    }];
    let partners: Vec<String> = admin_world.ask(MatchRequest::SparringPartners, json!([]))?;
    for name in partners {
        let player = PlayerSource::Class(admin_world.class_called(&name)?);
        entrants.push(Entrant { name, player });
    }
    super::name_apart(&mut entrants);
    let both_seats = |rival| [Fixture(0, rival, 0), Fixture(rival, 0, 0)];
    let fixtures: Vec<_> = (1..entrants.len()).flat_map(both_seats).collect();
    let replay = |(done, fixture)| {
        hear_share(done as f64 / fixtures.len() as f64);
        game.replay(setup, &entrants, fixture)
    };
    fixtures.iter().enumerate().map(replay).collect()
}
