//! The pieces that the SVG pictures are made of.

use svg::Document;
use svg::node::element::{Definitions, Marker, Path, Rectangle, Text};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub const INK: &str = "#3b4252";
/// A generous width for one column of text at the picture's font size.
pub const COLUMN: f64 = 7.6;
pub const ARROW: &str = "url(#arrow)";

pub fn document(width: f64, height: f64) -> Document {
    let head = Path::new().set("d", "M0 0L10 5L0 10z").set("fill", INK);
    let marker = Marker::new()
        .set("id", "arrow")
        .set("viewBox", "0 0 10 10")
        .set("refX", 10)
        .set("refY", 5);
    let marker = marker
        .set("markerWidth", 6)
        .set("markerHeight", 6)
        .set("orient", "auto")
        .add(head);
    let paper = Rectangle::new()
        .set("width", width)
        .set("height", height)
        .set("fill", "white");
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("width", width)
        .set("height", height);
    document
        .set("font-family", "sans-serif")
        .set("font-size", 13)
        .set("text-anchor", "middle")
        .add(Definitions::new().add(marker))
        .add(paper)
}

pub fn card((x, y): (f64, f64), (width, height): (f64, f64), fill: &str) -> Rectangle {
    let card = Rectangle::new()
        .set("x", x - width / 2.0)
        .set("y", y - height / 2.0)
        .set("width", width)
        .set("height", height);
    card.set("rx", 6).set("fill", fill).set("stroke", INK)
}

/// Text centred on a point.
pub fn label(text: &str, (x, y): (f64, f64), colour: &str) -> Text {
    Text::new(text)
        .set("x", x.round())
        .set("y", y.round() + 4.0)
        .set("fill", colour)
}

pub fn stroke(data: String) -> Path {
    Path::new()
        .set("d", data)
        .set("fill", "none")
        .set("stroke", INK)
        .set("stroke-width", 1.4)
}

pub fn shortened(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// At most `lines` names, the last of which counts the rest.
pub fn roll_call(people: &[String], lines: usize) -> Vec<String> {
    if people.len() <= lines {
        people.to_vec()
    } else {
        [
            &people[..lines - 1],
            &[format!("and {} more", people.len() - lines + 1)],
        ]
        .concat()
    }
}
