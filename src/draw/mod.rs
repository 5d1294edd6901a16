//! Pictures of the map and of the classes. A name is always drawn as text, whatever is in it.

mod chart;
mod dot;
mod family;
mod layout;
mod map;
mod shapes;

pub use layout::Layout;

use crate::analysis::Atlas;
use crate::report::{Fault, Outcome};
use crate::session::{Command, Session};

pub const MAP_COMMAND: Command =
    Command { usage: ":map", help: "Draws the places, their exits and who is where.", run: show_map };

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Subject {
    /// The places and their exits
    Map,
    /// The classes and their parents
    Classes,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    Svg,
    Dot,
}

pub fn draw(session: &Session, subject: Subject, format: Format) -> Outcome<String> {
    let classes = session.machine().shown_classes();
    Ok(match (subject, format) {
        (Subject::Map, Format::Svg) => map::svg(&atlas(session)?),
        (Subject::Map, Format::Dot) => dot::map(&atlas(session)?),
        (Subject::Classes, Format::Svg) => family::svg(&classes),
        (Subject::Classes, Format::Dot) => dot::classes(&classes),
    })
}

fn atlas(session: &Session) -> Outcome<Atlas> {
    let mut atlas = session.atlas()?;
    for place in &mut atlas.places {
        let labels = place.exits.iter_mut().map(|exit| &mut exit.way).chain(&mut place.people).chain([&mut place.name]);
        // XML forbids most control characters, and a terminal would obey them.
        labels.for_each(|label| {
            *label = label.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
        });
    }
    if atlas.places.is_empty() {
        Err(Fault::new("this world has no places to draw").help("make one with `make_place(name)`"))
    } else {
        Ok(atlas)
    }
}

fn show_map(session: &mut Session, _: &str) -> Outcome<()> {
    session.say(&chart::text(&atlas(session)?))
}
