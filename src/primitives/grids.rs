//! Line scanning, for scripts. A grid is a text of a square number of cells, with `.` for an empty
//! one.

use std::cell::RefCell;

use rhai::{Dynamic, Map};

use crate::eval::{Args, Context, Operand, Primitive, primitive};
use crate::kit::{Grade, Grading, Grid, Shape, Threat, best_cell};
use crate::report::Outcome;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "grid_runs(cells, stone, least)",
        "The cell numbers of each whole run of `stone` in a row, column or diagonal, if it is \
         long enough.",
        |me, args| {
            let cells = args.text(0)?;
            let stone = args.text_of(1);
            let &[stone] = stone.as_bytes() else {
                return Err(args.wrong(1, "one letter"));
            };
            me.budget().spend(cells.len() as u64)?;
            let runs = grid(&cells, args)?.runs(stone, args.count(2, 1)? as usize);
            Ok(runs
                .into_iter()
                .map(|run| run.into_iter().map(|cell| cell as i64).collect::<Dynamic>())
                .collect())
        },
    ),
    primitive(
        "grid_weights(cells, shapes)",
        "`[cell, weight]` for each empty cell, heaviest first. `shapes` maps lines such as \
         \".OO*.\" to weights; `o` is anything but `O`.",
        |me, args| {
            let cells = args.text(0)?;
            let shapes = args.values[1]
                .read::<Map>()
                .and_then(|shapes| shapes_in(&shapes));
            let mut shapes = shapes.ok_or_else(|| {
                args.wrong(
                    1,
                    &format!(
                        "a map from lines of at most {} cells, each with one `*`, to integers",
                        Shape::MAX_LENGTH
                    ),
                )
            })?;
            me.budget()
                .spend((cells.len() * (1 + shapes.len() / 16)) as u64)?;
            Ok(grid(&cells, args)?
                .weigh(&mut shapes)
                .into_iter()
                .map(|(cell, weight)| Dynamic::from_iter([cell as i64, weight]))
                .collect())
        },
    ),
    primitive(
        "grid_search(cells, stone, grades, positions, bars_two_threats)",
        "The best cell for `stone`, or `()`. Each grade is `#{ shapes, threat, worth, synergy }`, \
         from the weakest.",
        search,
    )
    .for_library(),
];

/// No step interrupts the search, so it is paid for first.
const STEPS_PER_POSITION: u64 = 10;

thread_local! {
    /// The latest grading, kept for the next move because it caches its line grades as they are
    /// computed.
    static GRADING: RefCell<Option<Grading>> = const { RefCell::new(None) };
}

fn shapes_in(shapes: &Map) -> Option<Vec<Shape>> {
    shapes
        .iter()
        .map(|(pattern, weight)| Shape::new(pattern, weight.as_int().ok()?))
        .collect()
}

fn grade_of(grade: &Dynamic) -> Option<Grade> {
    let grade = grade.read_lock::<Map>()?;
    let number = |key: &str| {
        grade
            .get(key)?
            .as_int()
            .ok()
            .filter(|it| (0..10_000).contains(it))
            .map(|it| it as i32)
    };
    let threat = match grade.get("threat")?.to_string().as_str() {
        "idle" => Threat::Idle,
        "prepares" => Threat::Prepares,
        "threatens" => Threat::Threatens,
        "forces" => Threat::Forces,
        "unstoppable" => Threat::Unstoppable,
        "wins" => Threat::Wins,
        _ => return None,
    };
    let shapes = shapes_in(&*grade.get("shapes")?.read_lock::<Map>()?)?;
    Some(Grade {
        shapes,
        threat,
        worth: number("worth")?,
        synergy: number("synergy")?,
    })
}

fn search(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let cells = args.text(0)?;
    let stone = args.text_of(1);
    let bars_two_threats = args.truth(4)?;
    let positions = u32::try_from(args.count(3, 0)?).unwrap_or(u32::MAX);
    me.budget()
        .spend(u64::from(positions) * STEPS_PER_POSITION + cells.len() as u64)?;
    let grades = args
        .list(2)?
        .iter()
        .map(grade_of)
        .collect::<Option<Vec<_>>>();
    let grading = grades.and_then(|grades| {
        let known = GRADING
            .take()
            .filter(|it| it.grades == grades && it.bars_two_threats == bars_two_threats);
        known.or_else(|| Grading::new(grades, bars_two_threats))
    });
    let grading = grading
        .ok_or_else(|| args.wrong(2, "at most 14 grades, whose shapes reach at most 5 cells"))?;
    let best = best_cell(
        &grid(&cells, args)?,
        stone.bytes().next().unwrap_or_default(),
        &grading,
        positions,
    );
    GRADING.set(Some(grading));
    Ok(best.map(|cell| cell as i64).into())
}

fn grid<'a>(cells: &'a str, args: &Args) -> Outcome<Grid<'a>> {
    Grid::new(cells).ok_or_else(|| args.wrong(0, "plain text whose length is a square number"))
}
