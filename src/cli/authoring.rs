//! `askworld check`, `draw` and `publish`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::arguments::{DrawTask, Options};
use super::batch::{table, tell_left_out};
use super::{ExitStatus, say};
use crate::analysis::CheckReport;
use crate::course::world_under;
use crate::draw::{self, Format};
use crate::host::{built_text, zipped};
use crate::publish::{self, PlayerAssets, PublishOutcome};
use crate::report::{Fault, FaultKind, Guest, Outcome, counted};
use crate::session::{Session, Setup};
use crate::shell::report;

/// One guest's line in the report on a class.
#[derive(serde::Serialize)]
struct GuestStanding {
    guest: Guest,
    has_loaded: bool,
    problems: usize,
    warnings: usize,
}

impl GuestStanding {
    fn row(&self) -> Vec<String> {
        vec![
            self.guest.to_string(),
            if self.has_loaded { "yes" } else { "no" }.into(),
            self.problems.to_string(),
            self.warnings.to_string(),
        ]
    }
}

/// Each file is checked in a world of its own, since it may be one submission among many.
/// But a file that another imports is judged only there, among the classes that it was written for.
pub fn check(files: &[PathBuf], options: &Options) -> Outcome<ExitStatus> {
    let bare = Setup {
        overlays: Vec::new(),
        guests: Vec::new(),
        ..options.unattended_setup()
    };
    let guests = options.guest_paths();
    let review = |file: &PathBuf| {
        let mut session = Session::start_quietly(bare.clone())?;
        match world_under(&*bare.host, file) {
            Some(world) => session.check(
                &world,
                &[std::slice::from_ref(file), &options.load].concat(),
                &guests,
            ),
            None => session.check(file, &options.load, &guests),
        }
    };
    let reviews = files.iter().map(review).collect::<Outcome<Vec<_>>>()?;
    let is_part = |part: &CheckReport| {
        reviews
            .iter()
            .any(|whole| whole.includes(part) && !part.includes(whole))
    };
    let mut seen = std::collections::HashSet::new();
    let faults = reviews
        .iter()
        .filter(|review| !is_part(review))
        .flat_map(|it| it.faults.iter().chain(&it.warnings));
    let (warnings, problems): (Vec<_>, Vec<_>) = faults
        .filter(|it| seen.insert(it.to_string()))
        .partition(|it| it.kind() == FaultKind::Warning);
    let standings = reviews.first().map(CheckReport::guests).unwrap_or_default();
    let standings = standings.into_iter().map(|(guest, has_loaded)| {
        let count =
            |faults: &[&Fault]| faults.iter().filter(|it| it.guest() == Some(guest)).count();
        GuestStanding {
            guest,
            has_loaded,
            problems: count(&problems),
            warnings: count(&warnings),
        }
    });
    let standings: Vec<_> = standings.collect();
    if options.json {
        let mut report =
            json!({ "ok": problems.is_empty(), "problems": problems, "warnings": warnings });
        if !guests.is_empty() {
            report["guests"] = json!(standings);
        }
        say(report)?;
    } else if !standings.is_empty() {
        let mut all: Vec<_> = warnings.iter().chain(&problems).collect();
        all.sort_by_cached_key(|fault| fault.guest().map(|it| it.name().to_lowercase()));
        for fault in all {
            say(format!("{fault}\n"))?;
        }
        let heading = ["guest", "loads", "problems", "warnings"]
            .map(String::from)
            .to_vec();
        let rows = standings.iter().map(GuestStanding::row);
        say(table(&Vec::from_iter([heading].into_iter().chain(rows))))?;
    } else if !problems.is_empty() || !warnings.is_empty() {
        for fault in warnings.iter().chain(&problems) {
            say(format!("{fault}\n"))?;
        }
        let counts = [(problems.len(), "problem"), (warnings.len(), "warning")]
            .into_iter()
            .filter(|it| it.0 > 0);
        say(counts
            .map(|(count, noun)| counted(count, noun))
            .collect::<Vec<_>>()
            .join(", "))?;
    } else if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        say("No problems found.")?;
    }
    Ok(ExitStatus::of(problems.is_empty()))
}

pub fn draw(task: &DrawTask, options: &Options) -> Outcome<ExitStatus> {
    let extension = task
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .map(|it| it.to_string_lossy().to_lowercase());
    let format = match (task.format, extension.as_deref()) {
        (Some(format), _) => format,
        (None, Some("svg")) => Format::Svg,
        (None, None) if matches!(task.subject, draw::Subject::Picture) => Format::Svg,
        (None, None | Some("dot" | "gv")) => Format::Dot,
        (None, Some(other)) => {
            return Err(Fault::new(format!("cannot draw a `.{other}` file"))
                .help("name it `.svg` or `.dot`, or give `--format`"));
        }
    };
    let session = Session::start_quietly(options.setup(&task.worlds))?;
    tell_left_out(&session.left_out_guests());
    if let Some(path) = &task.output {
        let is_picture = draw::begins_as_picture(&session.host().opening_of(path));
        if !is_picture || extension.as_deref() == Some("rhai") {
            return Err(Fault::new(format!(
                "`{}` is not a picture, so it is left alone",
                path.display()
            ))
            .help("choose another name, which ends in `.svg` or `.dot`"));
        }
    }
    let picture = draw::draw(&session, task.subject, format, task.members)?;
    match &task.output {
        Some(path) => session.host().write_text(path, &format!("{picture}\n"))?,
        None => say(picture)?,
    }
    Ok(ExitStatus::Success)
}

pub fn publish(world: &Path, output: &Path, options: &Options) -> Outcome<ExitStatus> {
    let ends_in = |ending| {
        output
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(ending))
    };
    if !["html", "htm", "zip"].into_iter().any(ends_in) {
        return Err(Fault::new(format!(
            "a game is a web page, so `{}` must end in `.html`, or in `.zip` for a hosting site",
            output.display()
        )));
    }
    let setup = options.unattended_setup();
    let (media, warnings, page) = match publish::prepare(&setup, world)? {
        PublishOutcome::Ready(game) => {
            tell_left_out(&game.left_out);
            game.warnings.iter().for_each(report);
            (
                game.media_sizes.clone(),
                game.warnings.clone(),
                game.into_page(&PlayerAssets {
                    page: built_text("player.html"),
                    words: built_text("words.txt"),
                })?,
            )
        }
        PublishOutcome::Mistakes(problems) => {
            problems.iter().for_each(report);
            report(&Fault::new(format!(
                "nothing was published, because of {}",
                counted(problems.len(), "problem")
            )));
            return Ok(ExitStatus::Failure);
        }
    };
    let bytes = if ends_in("zip") {
        zipped([("index.html", page)]).map_err(|error| Fault::new(error.to_string()))?
    } else {
        page.into_bytes()
    };
    setup
        .host
        .write_with(output, &mut |file| file.write_all(&bytes))?;
    if options.json {
        say(json!({
            "ok": true, "file": output, "bytes": bytes.len(), "media": media, "warnings": warnings,
        }))?;
        return Ok(ExitStatus::Success);
    }
    for (file, size) in &media {
        say(format!("Packed {file} ({} kB).", size.div_ceil(1000)))?;
    }
    let advice = if ends_in("zip") {
        "It holds the game as index.html."
    } else {
        "Open it in a browser."
    };
    let megabytes = bytes.len() as f64 / 1e6;
    say(format!(
        "Wrote {} ({megabytes:.1} MB). {advice}",
        output.display()
    ))?;
    Ok(ExitStatus::Success)
}
