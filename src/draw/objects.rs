//! The object diagram as SVG: the variables on the left, and each object to the right of what
//! first refers to it.

use svg::Node;
use svg::node::element::{Circle, Rectangle};
use unicode_width::UnicodeWidthStr;

use super::svg_shapes::{ARROW, COLUMN, INK, card, document, label, shortened, stroke};
use crate::analysis::{BoxKind, GraphBox, ObjectGraph};
use crate::report::on_one_line;

const MARGIN: f64 = 14.0;
const COLUMN_GAP: f64 = 52.0;
const BOX_GAP: f64 = 16.0;
const HEADING: f64 = 26.0;
const ROW: f64 = 20.0;
const PADDING: f64 = 9.0;
const WIDEST_TEXT: usize = 34;
/// A long chain of references goes on downwards in the last column.
const MOST_COLUMNS: usize = 6;
const CHANGED: &str = "#ffe2a8";

#[derive(Clone, Copy, Default)]
struct Frame {
    left: f64,
    top: f64,
    width: f64,
    height: f64,
}

impl Frame {
    fn right(self) -> f64 {
        self.left + self.width
    }

    fn middle_of_row(self, row: usize) -> f64 {
        self.top + HEADING + (row as f64 + 0.5) * ROW
    }
}

pub fn lines_of(it: &GraphBox) -> impl Iterator<Item = String> {
    let rows = it
        .rows
        .iter()
        .map(|row| format!("{} = {}", row.name, row.value));
    let lines = [it.title.clone()].into_iter().chain(rows);
    lines.map(|line| shortened(&on_one_line(&line), WIDEST_TEXT))
}

fn lay_out(graph: &ObjectGraph) -> Vec<Frame> {
    let mut frames = vec![Frame::default(); graph.boxes.len()];
    let mut left = MARGIN;
    for column in 0..MOST_COLUMNS {
        let members = || {
            let numbered = graph.boxes.iter().enumerate();
            numbered.filter(move |(_, it)| it.distance.min(MOST_COLUMNS - 1) == column)
        };
        let Some(widest) = members()
            .flat_map(|(_, it)| lines_of(it))
            .map(|it| it.width())
            .max()
        else {
            continue;
        };
        let width = widest as f64 * COLUMN + 2.0 * PADDING;
        let mut top = MARGIN;
        for (number, it) in members() {
            let height =
                HEADING + it.rows.len() as f64 * ROW + if it.rows.is_empty() { 0.0 } else { 4.0 };
            frames[number] = Frame {
                left,
                top,
                width,
                height,
            };
            top += height + BOX_GAP;
        }
        left += width + COLUMN_GAP;
    }
    frames
}

/// An arrow forwards ends at a heading's left. Any other loops round to its right.
fn arrow(from: Frame, row: usize, to: Frame) -> svg::node::element::Path {
    let (x, y) = (from.right(), from.middle_of_row(row));
    let end_y = to.top + HEADING / 2.0;
    let bend = COLUMN_GAP * 0.6;
    let (end_x, approach) = if to.left > from.left {
        (to.left, to.left - bend)
    } else {
        (to.right(), to.right() + bend)
    };
    stroke(format!(
        "M{x} {y}C{} {y} {approach} {end_y} {end_x} {end_y}",
        x + bend
    ))
    .set("marker-end", ARROW)
}

pub fn svg(graph: &ObjectGraph) -> String {
    let frames = lay_out(graph);
    let width = frames.iter().map(|it| it.right()).fold(160.0, f64::max) + COLUMN_GAP * 0.6;
    let bottom = frames
        .iter()
        .map(|it| it.top + it.height)
        .fold(0.0, f64::max)
        + MARGIN;
    let mut picture = document(width, bottom + if graph.left_out > 0 { ROW } else { 0.0 });
    for (it, &frame) in graph.boxes.iter().zip(&frames) {
        for (number, row) in it.rows.iter().enumerate() {
            for &target in &row.targets {
                picture.append(arrow(frame, number, frames[target]));
            }
        }
    }
    for (it, &frame) in graph.boxes.iter().zip(&frames) {
        draw_box(&mut picture, it, frame);
    }
    if graph.left_out > 0 {
        let text = format!("and {} more", graph.left_out);
        picture.append(label(&text, (MARGIN, bottom + 4.0), INK).set("text-anchor", "start"));
    }
    picture.to_string()
}

fn draw_box(picture: &mut svg::Document, it: &GraphBox, frame: Frame) {
    let Frame {
        left,
        top,
        width,
        height,
    } = frame;
    let fill = match it.kind {
        _ if it.is_new => CHANGED,
        BoxKind::Variables => "#f7f4ec",
        BoxKind::Object(_) => "#eef2f7",
        BoxKind::Folded(_) => "white",
    };
    let outline = card(
        (left + width / 2.0, top + height / 2.0),
        (width, height),
        fill,
    );
    picture.append(match it.kind {
        BoxKind::Variables => outline.set("rx", 0),
        BoxKind::Object(_) => outline,
        BoxKind::Folded(_) => outline.set("stroke-dasharray", "4 3"),
    });
    let mut lines = lines_of(it);
    let title = lines.next().unwrap_or_default();
    picture.append(
        label(&title, (left + width / 2.0, top + HEADING / 2.0), INK).set("font-weight", "bold"),
    );
    if !it.rows.is_empty() {
        picture
            .append(stroke(format!("M{left} {}h{width}", top + HEADING)).set("stroke-width", 0.6));
    }
    for (number, (row, line)) in it.rows.iter().zip(lines).enumerate() {
        let y = frame.middle_of_row(number);
        if row.is_changed {
            let band = Rectangle::new()
                .set("x", left + 1.0)
                .set("y", y + 1.0 - ROW / 2.0);
            picture.append(
                band.set("width", width - 2.0)
                    .set("height", ROW - 1.0)
                    .set("fill", CHANGED),
            );
        }
        picture.append(label(&line, (left + PADDING, y), INK).set("text-anchor", "start"));
        if !row.targets.is_empty() {
            picture.append(
                Circle::new()
                    .set("cx", frame.right())
                    .set("cy", y)
                    .set("r", 3)
                    .set("fill", INK),
            );
        }
    }
}
