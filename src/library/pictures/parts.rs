//! Reads a picture's parts. The field that a map has tells which kind of part it is.

use std::collections::BTreeMap;

use super::cells::{self, GRID_FIELDS};
use super::fields::{Fields, as_colour, as_list, as_text, wrong};
use crate::eval::Store;
use crate::report::{ChartSeries, Colour, Fault, Outcome, PicturePart, on_one_line};
use crate::world::{Text, Value};

const MOST_PARTS: usize = 200;
const MOST_GRIDS: usize = 12;
const MOST_DEPTH: usize = 8;
const MOST_TILES: usize = 200;
const MOST_SERIES: usize = 200;
/// Of a longer series, the latest are drawn.
const MOST_COUNTS: usize = 1000;
/// Okabe and Ito's, which stay distinct to colour-blind eyes.
const SERIES_COLOURS: [Colour; 6] = [
    Colour([0, 114, 178]),
    Colour([213, 94, 0]),
    Colour([0, 158, 115]),
    Colour([204, 121, 167]),
    Colour([230, 159, 0]),
    Colour([86, 180, 233]),
];

type ReadPart = fn(&mut Reader, &Fields, usize) -> Outcome<PicturePart>;

/// Each kind's fields, led by the one that names it. Others have a `label` too, so that is last.
const KINDS: [(&[&str], ReadPart); 7] = [
    (GRID_FIELDS, grid),
    (&["tiles", "label"], tiles),
    (&["chart", "colours", "start", "label"], chart),
    (&["button", "line", "primary"], button),
    (&["row"], row),
    (&["heading"], heading),
    (&["label"], label),
];

pub struct Reader<'a> {
    store: &'a Store,
    parts_read: usize,
    grids_read: usize,
}

impl<'a> Reader<'a> {
    pub fn new(store: &'a Store) -> Self {
        Self {
            store,
            parts_read: 0,
            grids_read: 0,
        }
    }

    /// A list stands for its items, so that one picture can hold another.
    pub fn parts(&mut self, value: &Value, depth: usize) -> Outcome<Vec<PicturePart>> {
        self.parts_read += 1;
        if self.parts_read > MOST_PARTS || depth > MOST_DEPTH {
            return Err(Fault::new(format!(
                "it may have at most {MOST_PARTS} parts, nested {MOST_DEPTH} deep"
            )));
        }
        if let Some(items) = as_list(value) {
            let parts = items.into_iter().map(|it| self.parts(it, depth + 1));
            return Ok(parts.collect::<Outcome<Vec<_>>>()?.concat());
        }
        match (value, as_text(value)) {
            (Value::Nothing, _) => Ok(Vec::new()),
            (Value::Map(map), _) => Ok(vec![self.part(map, depth)?]),
            (_, Some(text)) => Ok(vec![PicturePart::Label { text }]),
            _ => Err(wrong(self.store, "a part", "a map, text or a list", value)),
        }
    }

    fn part(&mut self, map: &BTreeMap<Text, Value>, depth: usize) -> Outcome<PicturePart> {
        let Some((known, read)) = KINDS.iter().find(|it| map.contains_key(it.0[0])) else {
            let kinds = KINDS.map(|it| it.0[0]);
            let fault = Fault::new(format!(
                "a part needs one of the fields {}",
                kinds.join(", ")
            ));
            let keys: Vec<_> = map.keys().map(Text::as_str).collect();
            return Err(fault.note(format!("this one has: {}", keys.join(", "))));
        };
        let fields = Fields::of(self.store, map, &format!("a `{}` part", known[0]), known)?;
        read(self, &fields, depth)
    }
}

fn grid(reader: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    reader.grids_read += 1;
    if reader.grids_read > MOST_GRIDS {
        let message = format!("it may have at most {MOST_GRIDS} grids");
        return Err(Fault::new(message));
    }
    cells::grid(reader.store, fields).map(PicturePart::Grid)
}

fn tiles(reader: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    let tiles = fields.list("tiles")?;
    if tiles.len() > MOST_TILES {
        let message = format!("a row may have at most {MOST_TILES} tiles");
        return Err(Fault::new(message));
    }
    let tiles = tiles.into_iter().map(|it| cells::cell(reader.store, it));
    Ok(PicturePart::Tiles {
        label: fields.text("label")?.unwrap_or_else(|| "Tiles".into()),
        tiles: tiles.collect::<Outcome<_>>()?,
    })
}

fn as_count(value: &Value) -> Option<f64> {
    let count = match value {
        Value::Int(count) => *count as f64,
        Value::Float(count) => count.0,
        _ => return None,
    };
    count.is_finite().then_some(count)
}

fn chart(reader: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    let store = reader.store;
    let colours = fields.map("colours")?;
    let named = fields.map("chart")?.into_iter().flatten().take(MOST_SERIES);
    let mut series = Vec::new();
    for ((name, value), usual) in named.zip(SERIES_COLOURS.into_iter().cycle()) {
        let counts = as_list(value).and_then(|it| it.into_iter().map(as_count).collect());
        let what = format!("the chart's `{name}`");
        let chosen = colours.and_then(|it| it.get(name));
        series.push(ChartSeries {
            name: on_one_line(name),
            colour: chosen.map_or(Ok(usual), |it| as_colour(store, it))?,
            counts: counts.ok_or_else(|| wrong(store, &what, "a list of numbers", value))?,
        });
    }
    let longest = series.iter().map(|it| it.counts.len()).max();
    let dropped = longest.unwrap_or_default().saturating_sub(MOST_COUNTS);
    for it in &mut series {
        it.counts.drain(..dropped.min(it.counts.len()));
    }
    let start = fields.integer("start")?.unwrap_or_default();
    Ok(PicturePart::Chart {
        label: fields.text("label")?.unwrap_or_else(|| "Chart".into()),
        start: start.saturating_add(dropped as i32),
        series,
    })
}

fn button(_: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    Ok(PicturePart::Button {
        text: fields.text("button")?.unwrap_or_default(),
        line: fields.text("line")?,
        is_primary: fields.truth("primary")?,
    })
}

fn row(reader: &mut Reader, fields: &Fields, depth: usize) -> Outcome<PicturePart> {
    let parts = reader.parts(fields.get("row").unwrap_or(&Value::Nothing), depth + 1)?;
    Ok(PicturePart::Row { parts })
}

fn heading(_: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    let text = fields.text("heading")?.unwrap_or_default();
    Ok(PicturePart::Heading { text })
}

fn label(_: &mut Reader, fields: &Fields, _: usize) -> Outcome<PicturePart> {
    let text = fields.text("label")?.unwrap_or_default();
    Ok(PicturePart::Label { text })
}
