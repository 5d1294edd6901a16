//! A picture, as every front end is given it: checked, and with nothing left to work out.

use std::fmt;

use serde::{Serialize, Serializer};

use super::Mention;

macro_rules! picture_types {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
        $item
    )*};
}

picture_types! {
    /// Its parts, from top to bottom.
    pub struct Picture {
        pub parts: Vec<PicturePart>,
    }

    #[serde(tag = "part", rename_all = "snake_case")]
    pub enum PicturePart {
        Heading { text: String },
        Label { text: String },
        /// With no line, it cannot be pressed.
        Button { text: String, line: Option<String>, is_primary: bool },
        /// Parts side by side.
        Row { parts: Vec<PicturePart> },
        Grid(PictureGrid),
        Tiles { label: String, tiles: Vec<PictureCell> },
        Chart { label: String, start: i32, series: Vec<ChartSeries> },
    }

    pub struct PictureGrid {
        pub label: String,
        pub width: usize,
        pub height: usize,
        /// Squares that look alike share one.
        pub cells: Vec<PictureCell>,
        /// Row after row, each square's index in `cells`.
        pub squares: Vec<usize>,
        pub pieces: Vec<GridPiece>,
        pub column_names: Vec<String>,
        pub row_names: Vec<String>,
        pub shows_column_names: bool,
        pub shows_row_names: bool,
        /// Whether lines run through the squares' centres, as on a Go board.
        pub has_lines: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub colour: Option<Colour>,
        /// A key pressed on a square types this, the key and the square's `drop`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub typing: Option<String>,
    }

    /// What stands on a square.
    pub struct GridPiece {
        pub x: usize,
        pub y: usize,
        pub cell: PictureCell,
    }

    #[derive(Default)]
    pub struct PictureCell {
        /// For someone who cannot see it.
        pub label: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub colour: Option<Colour>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub stone: Option<Colour>,
        /// Of its text, if that stands on a colour.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub ink: Option<Colour>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub text: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub emoji: Option<String>,
        /// A file's name.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub image: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub corner: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub facing: Option<Facing>,
        #[serde(skip_serializing_if = "std::ops::Not::not")]
        #[cfg_attr(test, ts(as = "Option<bool>"))]
        pub is_marked: bool,
        /// What a click on it types.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub line: Option<String>,
        /// Dragging one cell on to another types the first's `drag`, and then the second's `drop`.
        #[serde(skip_serializing_if = "Option::is_none")]
        pub drag: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub drop: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub object: Option<Mention>,
    }

    #[derive(Copy)]
    #[serde(rename_all = "snake_case")]
    pub enum Facing {
        North,
        East,
        South,
        West,
    }

    pub struct ChartSeries {
        pub name: String,
        pub colour: Colour,
        pub counts: Vec<f64>,
    }
}

/// Red, green and blue. It is written as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0, 0, 0]);
    pub const WHITE: Self = Self([255, 255, 255]);

    /// Black or white, whichever is easier to read on this.
    pub fn contrasting(self) -> Self {
        let [red, green, blue] = self.0.map(|it| (f64::from(it) / 255.0).powf(2.2));
        let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
        if luminance > 0.18 {
            Self::BLACK
        } else {
            Self::WHITE
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(out, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Serialize for Colour {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl Facing {
    /// Clockwise from the top.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    pub fn name(self) -> &'static str {
        ["north", "east", "south", "west"][self as usize]
    }
}

impl ChartSeries {
    /// The bottom and the top of a chart of these. The bottom is 0 or less, and the top is above it.
    pub fn scale_of(series: &[Self]) -> (f64, f64) {
        let counts = series.iter().flat_map(|it| &it.counts).copied();
        let least = counts.clone().fold(0.0, f64::min);
        (least, counts.fold(least + 1.0, f64::max))
    }
}

impl PictureGrid {
    pub fn cell_at(&self, x: usize, y: usize) -> &PictureCell {
        &self.cells[self.squares[y * self.width + x]]
    }
}

impl PicturePart {
    /// A measure of the work of drawing it.
    fn size(&self) -> usize {
        match self {
            Self::Row { parts } => parts.iter().map(Self::size).sum(),
            Self::Grid(grid) => grid.squares.len() + grid.pieces.len(),
            Self::Tiles { tiles, .. } => tiles.len(),
            Self::Chart { series, .. } => series.iter().map(|it| it.counts.len()).sum(),
            _ => 1,
        }
    }
}

impl Picture {
    pub fn of_label(text: String) -> Self {
        Self {
            parts: vec![PicturePart::Label { text }],
        }
    }

    pub fn size(&self) -> usize {
        self.parts.iter().map(PicturePart::size).sum()
    }
}
