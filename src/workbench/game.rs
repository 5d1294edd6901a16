//! A session as a published page plays it: every line goes to the game, and never to the prompt.

use super::protocol::{Scene, Tappable, Wish};
use super::world_view::chart;
use crate::analysis::WorldMap;
use crate::eval::{Context, Operand};
use crate::library;
use crate::report::{Fault, Outcome};
use crate::session::{Request, Session};
use crate::syntax::LineKind;

/// Answers what the page must do about the line itself, if anything.
pub fn command(session: &mut Session, text: String) -> Outcome<Option<Wish>> {
    let is_over = session.player().is_none() && !session.has_question();
    let colon_line = session
        .colon_line_in_play(&text)
        .or_else(|| is_over.then(|| format!(":{}", text.to_lowercase())));
    let name = text
        .trim()
        .split_once(' ')
        .map(|(_, name)| name.trim().to_owned());
    Ok(Some(
        match colon_line
            .as_deref()
            .and_then(|line| line.split_whitespace().next())
            .map(str::to_lowercase)
            .as_deref()
        {
            _ if LineKind::of(&text) == LineKind::Colon => Wish::Prompt,
            Some(":save") => Wish::Save { name },
            Some(":restore") => Wish::Restore { name },
            Some(":restart") => Wish::Restart,
            Some(":undo") => Wish::Undo,
            Some(":redo") => Wish::Redo,
            Some(":record") => Wish::Transcript,
            _ if is_over => Wish::Quit,
            _ => return play(session, text),
        },
    ))
}

fn play(session: &mut Session, text: String) -> Outcome<Option<Wish>> {
    let mark = session.mark();
    let is_quit = ["quit", "q"].contains(&text.trim().to_lowercase().as_str());
    session.handle(Request::Line { text })?;
    // There is no prompt to go back to.
    let has_left = is_quit && session.player().is_none() && !session.has_question();
    if has_left {
        session.take_back_to(mark);
    }
    Ok(has_left.then_some(Wish::Quit))
}

/// The places that the player has seen and the exits taken, with nobody in them.
fn map_of_travels(me: &Context) -> Outcome<WorldMap> {
    let seen = library::places_on_map(me)?;
    let mut world_map = WorldMap::of(me, seen.clone())?;
    for place in &mut world_map.places {
        place.people_ids.clear();
        for exit in std::mem::take(&mut place.exits) {
            if library::is_passage_on_map(me, place.id, seen[exit.to])? {
                place.exits.push(exit);
            }
        }
    }
    Ok(world_map)
}

impl Tappable {
    /// From what `library::scene_in_play` answered.
    pub fn read(session: &Session, scene: &Operand) -> Outcome<Self> {
        serde_json::from_str(session.to_json(scene)?.get())
            .map_err(|error| Fault::new(error.to_string()))
    }
}

pub fn scene(session: &Session, has_taps: bool) -> Outcome<Scene> {
    let (store, (timeline, done)) = (session.store(), session.timeline());
    let question = session.has_question().then(|| session.prompt());
    let mut scene = Scene {
        question,
        can_undo: done > 0,
        trailing_reports: session.trailing_reports(),
        can_redo: timeline.count() > done,
        ..Scene::default()
    };
    let Some(player) = session.player() else {
        return Ok(scene);
    };
    let (tappable, world_map) =
        session.peek(|me| Ok((library::scene_in_play(me, has_taps)?, map_of_travels(me)?)))?;
    scene.choices = session.peek(library::open_choices)?;
    scene.tappable = Some(Tappable::read(session, &tappable)?);
    (scene.places, scene.passages) = chart(store, &world_map);
    // The player cannot yet know whether there is a way back.
    for passage in &mut scene.passages {
        passage.is_one_way = false;
    }
    scene.here = store
        .world()
        .surroundings(player)
        .last()
        .map(|place| place.number());
    Ok(scene)
}
