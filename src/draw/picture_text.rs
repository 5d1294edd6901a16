//! A picture as lines of text, in colour where a terminal has it.

use anstyle::{Effects, RgbColor, Style};
use unicode_width::UnicodeWidthStr;

use super::svg_shapes::shortened;
use crate::report::{ChartSeries, Colour, Picture, PictureCell, PictureGrid, PicturePart};

const SPARKS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const SPARKLINE_LENGTH: usize = 40;
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const WIDEST_SQUARE: usize = 10;

#[derive(Clone, Copy)]
pub struct TextCanvas {
    pub has_colour: bool,
    pub columns: usize,
}

pub fn picture_as_text(picture: &Picture, canvas: TextCanvas) -> String {
    let parts = picture.parts.iter().map(|part| canvas.part(part));
    parts.collect::<Vec<_>>().join("\n")
}

fn style_of(background: Option<Colour>, ink: Option<Colour>) -> Style {
    let rgb = |Colour([red, green, blue])| RgbColor(red, green, blue).into();
    Style::new()
        .bg_color(background.map(rgb))
        .fg_color(ink.map(rgb))
}

fn padded(text: &str, width: usize) -> String {
    let text = shortened(text, width);
    let room = width.saturating_sub(text.width());
    let before = room / 2;
    [" ".repeat(before), text, " ".repeat(room - before)].concat()
}

/// A square, with what its pieces show laid over what its cell does.
fn stacked(grid: &PictureGrid) -> Vec<PictureCell> {
    let squares = grid.squares.iter().map(|&it| grid.cells[it].clone());
    let mut squares: Vec<_> = squares.collect();
    for piece in &grid.pieces {
        let square = &mut squares[piece.y * grid.width + piece.x];
        let top = piece.cell.clone();
        let is_marked = square.is_marked || top.is_marked;
        let is_seen = top.stone.is_some() || top.text.is_some() || top.emoji.is_some();
        let colour = top.colour.or(square.colour);
        if is_seen || top.image.is_some() || top.facing.is_some() {
            *square = top;
        }
        square.colour = colour;
        square.is_marked = is_marked;
    }
    squares
}

impl TextCanvas {
    fn styled(self, text: &str, style: Style) -> String {
        if self.has_colour {
            format!("{style}{text}{style:#}")
        } else {
            text.into()
        }
    }

    fn part(self, part: &PicturePart) -> String {
        match part {
            PicturePart::Heading { text } => self.styled(text, Style::new().bold()),
            PicturePart::Label { text } => text.clone(),
            PicturePart::Button { text, line, .. } => match line {
                None => format!("({text})"),
                Some(line) if line.eq_ignore_ascii_case(text) => format!("[{line}]"),
                Some(line) => format!("[{text}: {line}]"),
            },
            PicturePart::Row { parts } => self.row(parts),
            PicturePart::Grid(grid) => self.grid(grid),
            PicturePart::Tiles { tiles, .. } => {
                let tile = |it| self.square(it, None, self.glyph(it).width() + 2);
                tiles.iter().map(tile).collect::<Vec<_>>().join(" ")
            }
            PicturePart::Chart { label, series, .. } => self.chart(label, series),
        }
    }

    /// It wraps, so that the lines which a frame takes can be counted.
    fn row(self, parts: &[PicturePart]) -> String {
        let mut text = String::new();
        for part in parts.iter().map(|it| self.part(it)) {
            let used = text.rsplit('\n').next().unwrap_or_default().width();
            if !text.is_empty() {
                let fits = !part.contains('\n') && used + part.width() < self.columns;
                text.push(if fits { ' ' } else { '\n' });
            }
            text.push_str(&part);
        }
        text
    }

    /// Without colour, a stone or a colour is told by the first letter of its label.
    fn glyph(self, cell: &PictureCell) -> String {
        let initial = || cell.label.chars().find(|it| it.is_alphanumeric());
        let arrow = cell.facing.map(|it| ARROWS[it as usize].to_string());
        let symbol = cell.emoji.clone().or(cell.text.clone());
        match (symbol, arrow) {
            (Some(symbol), Some(arrow)) => symbol + arrow.as_str(),
            (Some(only), None) | (None, Some(only)) => only,
            _ if cell.stone.is_some() && self.has_colour => "●".into(),
            _ if cell.stone.is_some() || cell.image.is_some() => {
                initial().unwrap_or('o').to_uppercase().collect()
            }
            _ if cell.colour.is_some() && self.has_colour => " ".into(),
            _ if cell.colour.is_some() => initial().unwrap_or('.').to_lowercase().collect(),
            _ => ".".into(),
        }
    }

    fn square(self, cell: &PictureCell, board: Option<Colour>, width: usize) -> String {
        let glyph = self.glyph(cell);
        if !self.has_colour {
            let has_room = cell.is_marked && glyph.width() + 2 <= width;
            return padded(
                &if has_room {
                    format!("({glyph})")
                } else {
                    glyph
                },
                width,
            );
        }
        let background = cell.colour.or(board);
        let is_plain_stone = cell.stone.is_some() && cell.text.is_none() && cell.emoji.is_none();
        let style = match cell.stone {
            stone if is_plain_stone => style_of(background, stone),
            Some(stone) => style_of(Some(stone), cell.ink),
            None => style_of(background, background.map(Colour::contrasting)),
        };
        let effects = Effects::new()
            .set(Effects::UNDERLINE, cell.is_marked)
            .set(Effects::BOLD, cell.is_marked);
        self.styled(&padded(&glyph, width), style.effects(effects))
    }

    fn grid(self, grid: &PictureGrid) -> String {
        let squares = stacked(grid);
        let margin = grid.row_names.iter().map(|it| it.width() + 1).max();
        let margin = margin.filter(|_| grid.shows_row_names).unwrap_or_default();
        let names = grid.column_names.iter().map(|it| it.width() + 1);
        let glyphs = squares.iter().map(|it| self.glyph(it).width());
        let widest = glyphs
            .chain(names.filter(|_| grid.shows_column_names))
            .max();
        let wanted = widest.unwrap_or_default().clamp(3, WIDEST_SQUARE);
        let width = wanted.min(self.columns.saturating_sub(margin) / grid.width);
        if width < 2 {
            return self.miniature(grid, &squares);
        }
        let mut lines = Vec::new();
        if grid.shows_column_names {
            let names = grid.column_names.iter().map(|it| padded(it, width));
            lines.push(" ".repeat(margin) + names.collect::<String>().as_str());
        }
        for (row, name) in squares.chunks(grid.width).zip(&grid.row_names) {
            let name = if grid.shows_row_names {
                format!("{name:>0$} ", margin - 1)
            } else {
                String::new()
            };
            let row = row.iter().map(|it| self.square(it, grid.colour, width));
            lines.push(name + row.collect::<String>().as_str());
        }
        let lines: Vec<_> = lines.iter().map(|it| it.trim_end()).collect();
        lines.join("\n")
    }

    /// For a grid that is too wide: a character shows the colours of two squares, or without colour,
    /// the initial of one.
    fn miniature(self, grid: &PictureGrid, squares: &[PictureCell]) -> String {
        let initial = |cell: &PictureCell| match cell.label.chars().next() {
            Some(letter) if cell.stone.is_some() || cell.object.is_some() => {
                letter.to_ascii_uppercase()
            }
            Some(letter) if cell.text.is_some() => letter,
            _ => '.',
        };
        let colour = |cell: &PictureCell| cell.stone.or(cell.colour).or(grid.colour);
        let lines: Vec<String> = if self.has_colour {
            let two_rows = |pair: &[PictureCell]| {
                let block = |x: usize| {
                    let lower = pair.get(grid.width + x).and_then(colour);
                    self.styled("▀", style_of(lower, colour(&pair[x])))
                };
                (0..grid.width).map(block).collect()
            };
            squares.chunks(2 * grid.width).map(two_rows).collect()
        } else {
            let one_row = |row: &[PictureCell]| row.iter().map(initial).collect();
            squares.chunks(grid.width).map(one_row).collect()
        };
        lines.join("\n")
    }

    fn chart(self, label: &str, series: &[ChartSeries]) -> String {
        let (least, most) = ChartSeries::scale_of(series);
        let range = most - least;
        let name_width = series.iter().map(|it| it.name.width()).max();
        let name_width = name_width.unwrap_or_default();
        let spark = |count: &f64| SPARKS[(((count - least) / range * 8.0) as usize).min(7)];
        let line = |it: &ChartSeries| {
            let step = it.counts.len().div_ceil(SPARKLINE_LENGTH).max(1);
            let sparks: String = it.counts.iter().step_by(step).map(spark).collect();
            let sparks = self.styled(&sparks, style_of(None, Some(it.colour)));
            let latest = it.counts.last().copied().unwrap_or_default();
            format!("\n{:name_width$} {sparks} {latest}", it.name)
        };
        format!("{label}{}", series.iter().map(line).collect::<String>())
    }
}
