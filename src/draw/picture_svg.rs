//! A picture as SVG. It comes as separate shapes, so that a replay can keep those that stay.

use svg::node::Blob;
use svg::node::element::{Circle, Image, Polygon, Rectangle, Text};
use unicode_width::UnicodeWidthStr;

use super::svg_shapes::{COLUMN, INK, card, document, label, stroke};
use crate::report::{ChartSeries, Picture, PictureCell, PictureGrid, PicturePart};

const MARGIN: f64 = 12.0;
const GAP: f64 = 8.0;
const LINE_HEIGHT: f64 = 22.0;
const TILE: f64 = 32.0;
const WIDEST_GRID: f64 = 840.0;
const CHART_SIZE: (f64, f64) = (420.0, 120.0);
const PLAIN_SQUARE: &str = "#f3eee3";
const MARK: &str = "#d92b2b";

type Point = (f64, f64);

/// From the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    Board,
    Squares,
    SquaresText,
    Pieces,
    PiecesText,
    Marks,
}

/// The `data:` address of an image's file.
pub type ImageFinder<'a> = &'a dyn Fn(&str) -> Option<String>;

pub struct Drawing<'a> {
    pub size: Point,
    /// Each is one element.
    pub shapes: Vec<(Layer, String)>,
    find_image: ImageFinder<'a>,
}

pub fn picture_as_svg(picture: &Picture, find_image: ImageFinder) -> String {
    let mut drawing = Drawing::of(picture, find_image);
    drawing.shapes.sort_by_key(|it| it.0);
    let page = document(drawing.size.0, drawing.size.1);
    let shapes = drawing.shapes.into_iter();
    let page = shapes.fold(page, |page, (_, shape)| page.add(Blob::new(shape)));
    page.to_string()
}

fn rectangle((x, y): Point, (width, height): Point, fill: impl ToString) -> Rectangle {
    Rectangle::new()
        .set("x", x)
        .set("y", y)
        .set("width", width)
        .set("height", height)
        .set("fill", fill.to_string())
}

fn sized_text(text: &str, (x, y): Point, size: f64, ink: &str) -> Text {
    let size = size.round();
    label(text, (x, y + 0.35 * size - 4.0), ink).set("font-size", size)
}

fn text_from(text: &str, (x, y): Point, ink: &str) -> Text {
    label(text, (x, y + LINE_HEIGHT / 2.0), ink).set("text-anchor", "start")
}

fn width_of(text: &str) -> f64 {
    (text.width() as f64 * COLUMN).ceil()
}

impl<'a> Drawing<'a> {
    pub fn of(picture: &Picture, find_image: ImageFinder<'a>) -> Self {
        let mut drawing = Self {
            size: (0.0, MARGIN),
            shapes: Vec::new(),
            find_image,
        };
        for part in &picture.parts {
            let (width, height) = drawing.part(part, (MARGIN, drawing.size.1));
            drawing.size.0 = drawing.size.0.max(width + 2.0 * MARGIN);
            drawing.size.1 += height + GAP;
        }
        drawing
    }

    fn add(&mut self, layer: Layer, shape: impl ToString) {
        self.shapes.push((layer, shape.to_string()));
    }

    /// Each of these draws from a top left corner, and answers the size of what it drew.
    fn part(&mut self, part: &PicturePart, at: Point) -> Point {
        match part {
            PicturePart::Heading { text } => {
                let heading = text_from(text, at, INK).set("font-weight", "bold");
                self.add(Layer::SquaresText, heading);
                (width_of(text) * 1.1, LINE_HEIGHT)
            }
            PicturePart::Label { text } => {
                self.add(Layer::SquaresText, text_from(text, at, INK));
                (width_of(text), LINE_HEIGHT)
            }
            PicturePart::Button { text, .. } => {
                let size = (width_of(text) + 2.0 * GAP, TILE);
                let centre = (at.0 + size.0 / 2.0, at.1 + size.1 / 2.0);
                self.add(Layer::Squares, card(centre, size, PLAIN_SQUARE));
                self.add(Layer::SquaresText, label(text, centre, INK));
                size
            }
            PicturePart::Row { parts } => parts.iter().fold((0.0, 0.0), |so_far, part| {
                let (width, height) = self.part(part, (at.0 + so_far.0, at.1));
                (so_far.0 + width + GAP, height.max(so_far.1))
            }),
            PicturePart::Grid(grid) => self.grid(grid, at),
            PicturePart::Tiles { tiles, .. } => {
                let pitch = TILE + 4.0;
                for (index, tile) in tiles.iter().enumerate() {
                    let corner = (at.0 + index as f64 * pitch, at.1);
                    self.add(Layer::Board, rectangle(corner, (TILE, TILE), PLAIN_SQUARE));
                    self.cell(tile, corner, TILE, Layer::Pieces);
                }
                (tiles.len() as f64 * pitch, TILE)
            }
            PicturePart::Chart {
                label,
                start,
                series,
            } => self.chart(label, *start, series, at),
        }
    }

    fn grid(&mut self, grid: &PictureGrid, at: Point) -> Point {
        let side = (WIDEST_GRID / grid.width as f64).floor().min(TILE);
        let has_names = grid.shows_column_names || grid.shows_row_names;
        let margin = if has_names { LINE_HEIGHT } else { 0.0 };
        let (left, top) = (at.0 + margin, at.1 + margin);
        let size = (grid.width as f64 * side, grid.height as f64 * side);
        let corner_of = |x: usize, y: usize| (left + x as f64 * side, top + y as f64 * side);
        let fill = grid.colour.map_or(PLAIN_SQUARE.into(), |it| it.to_string());
        self.add(Layer::Board, rectangle((left, top), size, fill));
        self.add(Layer::SquaresText, rules(grid, (left, top), side));
        for (x, name) in grid
            .column_names
            .iter()
            .enumerate()
            .filter(|_| grid.shows_column_names)
        {
            let centre = (corner_of(x, 0).0 + side / 2.0, at.1 + margin / 2.0);
            self.add(Layer::Board, label(name, centre, INK));
        }
        for (y, name) in grid
            .row_names
            .iter()
            .enumerate()
            .filter(|_| grid.shows_row_names)
        {
            let centre = (at.0 + margin / 2.0, corner_of(0, y).1 + side / 2.0);
            self.add(Layer::Board, label(name, centre, INK));
        }
        for y in 0..grid.height {
            for x in 0..grid.width {
                self.cell(grid.cell_at(x, y), corner_of(x, y), side, Layer::Squares);
            }
        }
        for piece in &grid.pieces {
            self.cell(
                &piece.cell,
                corner_of(piece.x, piece.y),
                side,
                Layer::Pieces,
            );
        }
        (size.0 + margin, size.1 + margin)
    }

    fn cell(&mut self, cell: &PictureCell, corner: Point, side: f64, layer: Layer) {
        let centre = (corner.0 + side / 2.0, corner.1 + side / 2.0);
        let is_flat = layer == Layer::Squares && cell.stone.is_none();
        let text_layer = if is_flat {
            Layer::SquaresText
        } else {
            Layer::PiecesText
        };
        let ink = cell.ink.map_or(INK.into(), |it| it.to_string());
        let disc = |radius: f64| {
            let disc = Circle::new().set("cx", centre.0).set("cy", centre.1);
            disc.set("r", (radius * side).round())
        };
        if let Some(colour) = cell.colour {
            self.add(layer, rectangle(corner, (side, side), colour));
        }
        if let Some(colour) = cell.stone {
            let stone = disc(0.44).set("fill", colour.to_string());
            self.add(Layer::Pieces, stone.set("stroke", INK));
        }
        if let Some(address) = cell.image.as_deref().and_then(self.find_image) {
            let image = Image::new().set("x", corner.0).set("y", corner.1);
            let image = image.set("width", side).set("height", side);
            self.add(text_layer, image.set("href", address));
        }
        if let Some(emoji) = &cell.emoji {
            self.add(text_layer, sized_text(emoji, centre, side * 0.65, &ink));
        }
        if let Some(text) = &cell.text {
            let size = side * (1.2 / (text.width() as f64 + 1.0)).min(0.6);
            self.add(text_layer, sized_text(text, centre, size, &ink));
        }
        if let Some(text) = &cell.corner {
            let spot = (corner.0 + side * 0.82, corner.1 + side * 0.8);
            self.add(text_layer, sized_text(text, spot, side * 0.28, &ink));
        }
        if let Some(facing) = cell.facing {
            let (x, y) = (centre.0, corner.1);
            let wing = (side / 6.0).round();
            let points = vec![(x, y), (x + wing, y + wing), (x - wing, y + wing)];
            let turn = format!("rotate({} {x} {})", 90 * facing as usize, centre.1);
            let arrow = Polygon::new().set("points", points).set("transform", turn);
            self.add(Layer::Marks, arrow.set("fill", MARK));
        }
        if cell.is_marked {
            let ring = rectangle(corner, (side, side), "none").set("rx", 6);
            self.add(
                Layer::Marks,
                ring.set("stroke", MARK).set("stroke-width", 2),
            );
        }
    }

    fn chart(&mut self, title: &str, start: i32, series: &[ChartSeries], at: Point) -> Point {
        let (width, height) = CHART_SIZE;
        let top = at.1 + LINE_HEIGHT;
        let (least, most) = ChartSeries::scale_of(series);
        let longest = series.iter().map(|it| it.counts.len()).max();
        let steps = longest.unwrap_or_default().saturating_sub(1);
        let end = i64::from(start) + steps as i64;
        let title = format!("{title} ({least} to {most}), steps {start} to {end}");
        self.add(Layer::SquaresText, text_from(&title, at, INK));
        self.add(
            Layer::Board,
            rectangle((at.0, top), CHART_SIZE, PLAIN_SQUARE),
        );
        let mut bottom = top + height;
        for it in series {
            let point = |(index, count): (usize, &f64)| {
                let x = at.0 + width * index as f64 / steps.max(1) as f64;
                let y = top + height * (most - count) / (most - least);
                format!("{}{x:.1} {y:.1}", if index == 0 { 'M' } else { 'L' })
            };
            let line = stroke(it.counts.iter().enumerate().map(point).collect());
            self.add(Layer::Pieces, line.set("stroke", it.colour.to_string()));
            let key = rectangle((at.0, bottom + 6.0), (10.0, 10.0), it.colour);
            self.add(Layer::Squares, key);
            let latest = it.counts.last().copied().unwrap_or_default();
            let name = text_from(&format!("{} {latest}", it.name), (at.0 + 16.0, bottom), INK);
            self.add(Layer::SquaresText, name);
            bottom += LINE_HEIGHT;
        }
        (width, bottom - at.1)
    }
}

/// The lines between a grid's squares, or through their centres.
fn rules(grid: &PictureGrid, (left, top): Point, side: f64) -> impl ToString {
    let inset = if grid.has_lines { side / 2.0 } else { 0.0 };
    let extra = usize::from(!grid.has_lines);
    let (left, top) = (left + inset, top + inset);
    let width = grid.width as f64 * side - 2.0 * inset;
    let height = grid.height as f64 * side - 2.0 * inset;
    let down =
        (0..grid.width + extra).map(|x| format!("M{} {top}v{height}", left + x as f64 * side));
    let across =
        (0..grid.height + extra).map(|y| format!("M{left} {}h{width}", top + y as f64 * side));
    let opacity = if grid.has_lines { 0.8 } else { 0.15 };
    let rules = stroke(down.chain(across).collect());
    rules.set("stroke-width", 1).set("opacity", opacity)
}
