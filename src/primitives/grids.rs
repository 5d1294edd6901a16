//! Line scanning, for scripts. A grid is a text of a square number of cells, with `.` for an empty one.

use rhai::{Dynamic, Map};

use crate::eval::{Args, Primitive, primitive};
use crate::kit::{Grid, Shape};
use crate::report::Outcome;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "grid_runs(cells, stone, least)",
        "The cell numbers of each whole run of `stone` in a row, column or diagonal, if it is long enough.",
        |me, args| {
            let (cells, stone) = (args.text(0)?, args.text_of(1));
            let &[stone] = stone.as_bytes() else { return Err(args.wrong(1, "one letter")) };
            me.budget.spend(cells.len() as u64)?;
            let runs = grid(&cells, args)?.runs(stone, args.count(2, 1)? as usize);
            Ok(runs.into_iter().map(|run| run.into_iter().map(|cell| cell as i64).collect::<Dynamic>()).collect())
        },
    ),
    primitive(
        "grid_weights(cells, shapes)",
        "`[cell, weight]` for each empty cell, heaviest first. `shapes` maps lines such as \".OO*.\" to weights; `o` is anything but `O`.",
        |me, args| {
            let cells = args.text(0)?;
            let shapes = args.values[1].read::<Map>().and_then(|shapes| {
                shapes
                    .iter()
                    .map(|(pattern, weight)| Shape::new(pattern, weight.as_int().ok()?))
                    .collect::<Option<Vec<_>>>()
            });
            let mut shapes = shapes.ok_or_else(|| {
                args.wrong(
                    1,
                    &format!("a map from lines of at most {} cells, each with one `*`, to integers", Shape::MAX_LENGTH),
                )
            })?;
            me.budget.spend((cells.len() * (1 + shapes.len() / 16)) as u64)?;
            Ok(grid(&cells, args)?
                .weigh(&mut shapes)
                .into_iter()
                .map(|(cell, weight)| Dynamic::from_iter([cell as i64, weight]))
                .collect())
        },
    ),
];

fn grid<'a>(cells: &'a str, args: &Args) -> Outcome<Grid<'a>> {
    Grid::new(cells).ok_or_else(|| args.wrong(0, "plain text whose length is a square number"))
}
