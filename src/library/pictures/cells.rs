//! Reads a picture's cells, and the grids that are made of them.

use std::collections::BTreeMap;

use super::fields::{Fields, as_list, as_text, wrong};
use crate::eval::Store;
use crate::report::{Facing, Fault, GridPiece, Outcome, PictureCell, PictureGrid};
use crate::world::{Text, Value};

const LONGEST_SIDE: usize = 200;
const MOST_PIECES: usize = 20_000;
pub const GRID_FIELDS: &[&str] = &[
    "grid",
    "legend",
    "pieces",
    "colour",
    "lines",
    "numbered",
    "column_names",
    "row_names",
    "typing",
    "label",
];
/// A piece's. A cell has all but the first two.
const PIECE_FIELDS: &[&str] = &[
    "x", "y", "colour", "text", "emoji", "stone", "image", "corner", "facing", "marked", "label",
    "line", "drag", "drop", "object",
];

pub fn cell(store: &Store, value: &Value) -> Outcome<PictureCell> {
    if let Value::Map(map) = value {
        let fields = Fields::of(store, map, "a cell", &PIECE_FIELDS[2..])?;
        return cell_with(store, &fields);
    }
    if *value == Value::Nothing {
        return Ok(PictureCell::default());
    }
    let text = as_text(value).ok_or_else(|| wrong(store, "a cell", "a map, text or ()", value))?;
    Ok(cell_of_text(text))
}

fn cell_of_text(text: String) -> PictureCell {
    PictureCell {
        text: Some(text.clone()).filter(|it| !it.trim().is_empty()),
        label: text.trim().into(),
        ..PictureCell::default()
    }
}

fn cell_with(store: &Store, fields: &Fields) -> Outcome<PictureCell> {
    let colour = fields.colour("colour")?;
    let stone = fields.colour("stone")?;
    let facing = fields.read("facing", "north, east, south or west", |value| {
        let way = as_text(value)?;
        Facing::ALL.into_iter().find(|it| it.name() == way)
    })?;
    let object = fields.read("object", "an object", |value| match value {
        Value::Object(object) => Some(store.mention(*object)),
        _ => None,
    })?;
    let mut cell = PictureCell {
        label: fields.text("label")?.unwrap_or_default(),
        colour,
        stone,
        ink: stone.or(colour).map(|it| it.contrasting()),
        text: fields.text("text")?,
        emoji: fields.text("emoji")?,
        image: fields.text("image")?,
        corner: fields.text("corner")?,
        facing,
        is_marked: fields.truth("marked")?,
        line: fields.text("line")?,
        drag: fields.text("drag")?,
        drop: fields.text("drop")?,
        object,
    };
    if cell.label.is_empty() {
        cell.label = usual_label(&cell, fields)?;
    }
    Ok(cell)
}

/// What is to be seen in it, in the author's own words for its colours.
fn usual_label(cell: &PictureCell, fields: &Fields) -> Outcome<String> {
    let name = |key| Ok::<_, Fault>(fields.text(key)?.filter(|it| !it.starts_with('#')));
    let stone = match (cell.stone, name("stone")?) {
        (None, _) => None,
        (_, Some(colour)) => Some(format!("{colour} stone")),
        (_, None) => Some("stone".into()),
    };
    let object = cell.object.as_ref().map(|it| it.name.clone());
    let sight = [&object, &cell.text, &cell.emoji, &stone, &cell.image]
        .into_iter()
        .find_map(Clone::clone);
    let words = [
        sight.or(name("colour")?),
        cell.facing.map(|it| format!("facing {}", it.name())),
        cell.is_marked.then(|| "marked".into()),
    ];
    Ok(Vec::from_iter(words.into_iter().flatten()).join(", "))
}

pub fn grid(store: &Store, fields: &Fields) -> Outcome<PictureGrid> {
    let rows = fields.list("grid")?;
    let is_numbered = fields.truth("numbered")?;
    let mut grid = PictureGrid {
        label: fields.text("label")?.unwrap_or_else(|| "Board".into()),
        width: 0,
        height: rows.len(),
        cells: Vec::new(),
        squares: Vec::new(),
        pieces: Vec::new(),
        column_names: names(fields, "column_names")?,
        row_names: names(fields, "row_names")?,
        shows_column_names: is_numbered || fields.get("column_names").is_some(),
        shows_row_names: is_numbered || fields.get("row_names").is_some(),
        has_lines: fields.truth("lines")?,
        colour: fields.colour("colour")?,
        typing: fields.text("typing")?,
    };
    check_side(grid.height)?;
    let mut legend = Legend {
        entries: fields.map("legend")?,
        indexes: BTreeMap::new(),
    };
    for (y, row) in rows.into_iter().enumerate() {
        let width = add_row(store, &mut grid, row, &mut legend)?;
        if y > 0 && width != grid.width {
            return Err(Fault::new(format!(
                "a grid's rows must be equally long, but row {y} has {width} cells and row 0 has {}",
                grid.width
            )));
        }
        grid.width = width;
    }
    number_the_rest(&mut grid.column_names, grid.width);
    number_the_rest(&mut grid.row_names, grid.height);
    fill_in_names(&mut grid);
    let pieces = fields.list("pieces")?;
    if pieces.len() > MOST_PIECES {
        let message = format!("a grid may have at most {MOST_PIECES} pieces");
        return Err(Fault::new(message));
    }
    let pieces = pieces.into_iter().map(|it| piece(store, &grid, it));
    grid.pieces = pieces.collect::<Outcome<_>>()?;
    Ok(grid)
}

/// What the characters of a row that is text stand for.
struct Legend<'a> {
    entries: Option<&'a BTreeMap<Text, Value>>,
    /// Of those that are among the grid's cells already.
    indexes: BTreeMap<char, usize>,
}

impl Legend<'_> {
    fn index_of(&mut self, store: &Store, mark: char, grid: &mut PictureGrid) -> Outcome<usize> {
        if let Some(&index) = self.indexes.get(&mark) {
            return Ok(index);
        }
        let entry = self
            .entries
            .and_then(|it| it.get(mark.to_string().as_str()));
        self.indexes.insert(mark, grid.cells.len());
        grid.cells
            .push(cell(store, entry.unwrap_or(&Value::Char(mark)))?);
        Ok(grid.cells.len() - 1)
    }
}

/// Answers its width.
fn add_row(
    store: &Store,
    grid: &mut PictureGrid,
    row: &Value,
    legend: &mut Legend,
) -> Outcome<usize> {
    if let Value::Text(marks) = row {
        let width = check_side(marks.chars().count())?;
        for mark in marks.chars() {
            let index = legend.index_of(store, mark, grid)?;
            grid.squares.push(index);
        }
        return Ok(width);
    }
    let wanted = "a list of cells, or text";
    let items = as_list(row).ok_or_else(|| wrong(store, "a grid's row", wanted, row))?;
    let width = check_side(items.len())?;
    for item in items {
        grid.squares.push(grid.cells.len());
        grid.cells.push(cell(store, item)?);
    }
    Ok(width)
}

fn check_side(length: usize) -> Outcome<usize> {
    if (1..=LONGEST_SIDE).contains(&length) {
        return Ok(length);
    }
    Err(Fault::new(format!(
        "each side of a grid must have from 1 to {LONGEST_SIDE} cells, not {length}"
    )))
}

fn names(fields: &Fields, key: &str) -> Outcome<Vec<String>> {
    let names = fields.read(key, "a list of texts, or one text", |value| match value {
        Value::Text(_) => Some(as_text(value)?.chars().map(String::from).collect()),
        _ => as_list(value)?.into_iter().map(as_text).collect(),
    });
    Ok(names?.unwrap_or_default())
}

fn number_the_rest(names: &mut Vec<String>, count: usize) {
    names.truncate(count);
    names.extend((names.len() + 1..=count).map(|number| number.to_string()));
}

/// A copy of a cell whose lines name its square, if they have room for that.
fn named_for(cell: &PictureCell, grid: &PictureGrid, x: usize, y: usize) -> Option<PictureCell> {
    let lines = [&cell.line, &cell.drag, &cell.drop];
    if !lines.into_iter().flatten().any(|it| it.contains('{')) {
        return None;
    }
    let [line, drag, drop] = lines.map(|line| {
        let line = line.as_ref()?.replace("{column}", &grid.column_names[x]);
        Some(line.replace("{row}", &grid.row_names[y]))
    });
    Some(PictureCell {
        line,
        drag,
        drop,
        ..cell.clone()
    })
}

fn fill_in_names(grid: &mut PictureGrid) {
    for square in 0..grid.squares.len() {
        let x = square % grid.width;
        let y = square / grid.width;
        if let Some(named) = named_for(grid.cell_at(x, y), grid, x, y) {
            grid.squares[square] = grid.cells.len();
            grid.cells.push(named);
        }
    }
}

fn piece(store: &Store, grid: &PictureGrid, value: &Value) -> Outcome<GridPiece> {
    let Value::Map(map) = value else {
        return Err(wrong(store, "a piece", "a map with `x` and `y`", value));
    };
    let fields = Fields::of(store, map, "a piece", PIECE_FIELDS)?;
    let coordinate = |key: &str, count: usize| {
        let number = fields.integer(key)?.and_then(|it| usize::try_from(it).ok());
        number.filter(|&it| it < count).ok_or_else(|| {
            let found = fields.get(key).unwrap_or(&Value::Nothing);
            let wanted = format!("from 0 to {}", count - 1);
            wrong(store, &format!("a piece's `{key}`"), &wanted, found)
        })
    };
    let x = coordinate("x", grid.width)?;
    let y = coordinate("y", grid.height)?;
    let cell = cell_with(store, &fields)?;
    Ok(GridPiece {
        x,
        y,
        cell: named_for(&cell, grid, x, y).unwrap_or(cell),
    })
}
