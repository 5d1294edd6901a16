//! Draws the map, the classes, the objects, a world's own picture and a match's report. A name is
//! always drawn as text, whatever is in it.

mod class_tree;
mod dot;
mod layout;
mod map;
mod match_report;
mod objects;
mod picture_svg;
mod picture_text;
mod svg_shapes;
mod text_map;

pub use layout::Layout;
pub use match_report::MatchReport;
pub use picture_text::{TextCanvas, picture_as_text};
pub use svg_shapes::shortened;

use std::rc::Rc;

use crate::analysis::{ObjectGraph, PROMPT, Variables, WorldMap, is_foundation};
use crate::eval::WantedPictures;
use crate::library;
use crate::program::address_of_media;
use crate::report::{Fault, Outcome, Picture, fit_for_xml, on_one_line};
use crate::session::{Command, Session};
use crate::world::{Class, Symbol};

pub const MAP_COMMAND: Command = Command {
    usage: ":map",
    help: "Draws the places, their exits and who is where.",
    run: show_map,
};

pub const PICTURE_COMMAND: Command = Command {
    usage: ":picture [OBJECT]",
    help: "Draws an object's picture, or else the one on view.",
    run: show_picture,
};

/// What a picture may take where the width is not known.
const USUAL_COLUMNS: usize = 80;

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Subject {
    /// The places and their exits
    Map,
    /// The classes and their parents
    Classes,
    /// Your variables and objects, and what refers to what
    Objects,
    /// The picture that the world has on view
    Picture,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    Svg,
    Dot,
}

/// The lines that a class's box has for its slots and for its methods.
type Members = rustc_hash::FxHashMap<Symbol, [Vec<String>; 2]>;

/// As UML writes them. The classes that every world starts with stay folded.
fn members(session: &Session) -> Members {
    let program = session.store().program();
    let classes = session.store().shown_classes();
    let of_class = |class: &Rc<Class>| {
        let is_folded = program
            .declaration(class.name)
            .is_some_and(|it| is_foundation(&it.location.source));
        let slots = class
            .own_slots
            .iter()
            .filter(|_| !is_folded)
            .map(|(slot, _)| format!("- {slot}"));
        let methods = program
            .methods_of(class.name)
            .filter(|it| !is_foundation(&it.source));
        let mut methods: Vec<_> = methods
            .map(|it| format!("{} {}", if it.is_private { '-' } else { '+' }, it.usage()))
            .collect();
        methods.reverse();
        let abstracts = program.abstracts.iter().filter(|it| it.class == class.name);
        methods.extend(abstracts.map(|it| format!("+ {} (abstract)", it.message)));
        (!is_folded || !methods.is_empty()).then(|| (class.name, [slots.collect(), methods]))
    };
    classes.values().filter_map(of_class).collect()
}

pub fn draw(
    session: &Session,
    subject: Subject,
    format: Format,
    has_members: bool,
) -> Outcome<String> {
    let classes = session.store().shown_classes();
    let members = if has_members {
        members(session)
    } else {
        Members::default()
    };
    let picture = match (subject, format) {
        (Subject::Map, Format::Svg) => map::svg(&world_map(session)?),
        (Subject::Map, Format::Dot) => dot::map(&world_map(session)?),
        (Subject::Classes, Format::Svg) => class_tree::svg(&classes, &members),
        (Subject::Classes, Format::Dot) => dot::classes(&classes, &members),
        (Subject::Objects, Format::Svg) => objects::svg(&object_graph(session)?),
        (Subject::Objects, Format::Dot) => dot::objects(&object_graph(session)?),
        (Subject::Picture, Format::Svg) => worlds_picture(session)?,
        (Subject::Picture, Format::Dot) => {
            return Err(Fault::new("a picture is no graph, so it can only be SVG")
                .help("give `-o FILE.svg`, or `--format svg`"));
        }
    };
    // Graphviz too writes its labels into XML.
    Ok(fit_for_xml(&picture))
}

pub fn object_diagram(graph: &ObjectGraph) -> String {
    fit_for_xml(&objects::svg(graph))
}

fn object_graph(session: &Session) -> Outcome<ObjectGraph> {
    let prompt = Variables {
        title: PROMPT.into(),
        values: session.prompt_variables(),
    };
    let graph = ObjectGraph::of(session.store(), &[prompt]);
    if graph.boxes.is_empty() {
        return Err(
            Fault::new("this world has no objects of your own classes to draw")
                .help("name your file, or a save, after `askworld draw objects`"),
        );
    }
    Ok(graph)
}

/// Whether a file that begins so may be written over with a picture.
pub fn begins_as_picture(opening: &str) -> bool {
    opening.is_empty()
        || ["<svg", "<?xml", "digraph"]
            .iter()
            .any(|start| opening.starts_with(start))
}

fn world_map(session: &Session) -> Outcome<WorldMap> {
    let mut world_map = session.world_map()?;
    for place in &mut world_map.places {
        let labels = place
            .exits
            .iter_mut()
            .map(|exit| &mut exit.way)
            .chain(&mut place.people)
            .chain([&mut place.name]);
        // A terminal would obey a control character.
        for label in labels {
            *label = on_one_line(label);
        }
    }
    if world_map.places.is_empty() {
        Err(Fault::new("this world has no places to draw").help("make one with `make_place(name)`"))
    } else {
        Ok(world_map)
    }
}

fn show_map(session: &mut Session, _: &str) -> Outcome<()> {
    session.say(&text_map::text(&world_map(session)?))
}

fn picture_on_view(session: &Session) -> Outcome<Picture> {
    let picture = session.picture_on_view(WantedPictures::All)?;
    picture.ok_or_else(|| {
        Fault::new("this world has no picture on view")
            .help("give an object a `picture` method, and call `show_picture(object)`")
    })
}

fn worlds_picture(session: &Session) -> Outcome<String> {
    let program = session.store().program();
    let missing = std::cell::RefCell::new(None);
    let find_image = |name: &str| {
        let found = address_of_media(session.host(), &program, name);
        let address = found.map(|(address, _)| address);
        address.map_err(|fault| missing.replace(Some(fault))).ok()
    };
    let svg = picture_svg::picture_as_svg(&picture_on_view(session)?, &find_image);
    missing.into_inner().map_or(Ok(svg), Err)
}

fn show_picture(session: &mut Session, argument: &str) -> Outcome<()> {
    let picture = if argument.is_empty() {
        picture_on_view(session)?
    } else {
        let object = session.object(argument)?;
        let picture = session.peek(|me| library::picture_of(me, object))?;
        picture
            .ok_or_else(|| Fault::new("its `picture` answers (), so there is nothing to draw"))?
    };
    let canvas = TextCanvas {
        has_colour: session.has_colour(),
        columns: USUAL_COLUMNS,
    };
    session.say(&picture_as_text(&picture, canvas))
}
