//! A session as a published page plays it: every line goes to the game, and never to the prompt.

use super::protocol::{Scene, Tappable, Wish};
use super::world_view::chart;
use crate::analysis::WorldMap;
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
    let has_left = is_quit && session.player().is_none();
    if has_left {
        session.take_back_to(mark);
    }
    Ok(has_left.then_some(Wish::Quit))
}

pub fn scene(session: &Session, has_taps: bool) -> Outcome<Scene> {
    let (store, (timeline, done)) = (session.store(), session.timeline());
    let question = session.has_question().then(|| session.prompt());
    let mut scene = Scene {
        question,
        can_undo: done > 0,
        can_redo: timeline.count() > done,
        ..Scene::default()
    };
    let Some(player) = session.player() else {
        return Ok(scene);
    };
    let (tappable, mut world_map) = session.peek(|me| {
        let seen = library::places_on_map(me)?;
        Ok((
            library::scene_in_play(me, has_taps)?,
            WorldMap::of(me, seen)?,
        ))
    })?;
    let tappable = serde_json::from_str::<Tappable>(session.to_json(&tappable)?.get());
    scene.tappable = Some(tappable.map_err(|error| Fault::new(error.to_string()))?);
    // Where the others are now is not something that the player has seen.
    for place in world_map.places.iter_mut() {
        place.people_ids.clear();
    }
    (scene.places, scene.passages) = chart(store, &world_map);
    scene.here = store
        .world()
        .surroundings(player)
        .last()
        .map(|place| place.number());
    Ok(scene)
}
