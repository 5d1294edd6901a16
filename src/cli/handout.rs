//! `askworld handout`.

use serde_json::json;

use super::arguments::{HandoutTask, Options};
use super::{ExitStatus, say};
use crate::course::{Handout, TEXT_FILE};
use crate::host::{is_zip, zipped};
use crate::report::{Fault, Outcome};

pub fn run(task: &HandoutTask, options: &Options) -> Outcome<ExitStatus> {
    let setup = options.unattended_setup();
    let host = &*setup.host;
    let handout = Handout::gather(&setup, &task.assignment, task.model.as_deref())?;
    let name = host
        .resolve(&task.assignment)
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let output = task
        .output
        .clone()
        .unwrap_or_else(|| format!("{name}-handout.zip").into());
    if !is_zip(&output) {
        return Err(
            Fault::new("a handout is a zip").help("give --output a name that ends in `.zip`")
        );
    }
    let files = handout
        .files
        .iter()
        .map(|(path, bytes)| (format!("{name}/{path}"), bytes));
    host.write_with(&output, &mut |file| file.write_all(&zipped(files.clone())?))?;
    let link = handout.link(host, &task.assignment, &task.workbench);
    let names = Vec::from_iter(handout.files.iter().map(|it| it.0.as_str()));
    if options.json {
        say(json!({ "zip": output, "files": names, "left_out": handout.left_out, "link": link }))?;
        return Ok(ExitStatus::Success);
    }
    say(format!(
        "Wrote {}, with {}.",
        output.display(),
        names.join(", ")
    ))?;
    if !handout.left_out.is_empty() {
        say(format!("Left out: {}.", handout.left_out.join(", ")))?;
    }
    if !names.contains(&TEXT_FILE) {
        say(format!(
            "It has no {TEXT_FILE}, so the workbench will show no text."
        ))?;
    }
    say(match link {
        Some(link) => {
            format!("This link opens it in the workbench (--workbench names another):\n{link}")
        }
        None => "It is too large for a link. Students can drop the zip on the workbench.".into(),
    })?;
    Ok(ExitStatus::Success)
}
