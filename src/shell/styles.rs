//! A story's Markdown, as a terminal can show it.

use anstyle::{Effects, Style};

use crate::report::{RunTarget, TextRun};

pub fn styled(runs: &[TextRun]) -> String {
    runs.iter().map(styled_run).collect()
}

fn styled_run(run: &TextRun) -> String {
    let is_link = matches!(
        run.target,
        Some(RunTarget::Web { .. } | RunTarget::Command { .. })
    );
    let effects = Effects::new()
        .set(Effects::ITALIC, run.is_emphasised)
        .set(Effects::BOLD, run.is_strong)
        .set(Effects::UNDERLINE, is_link)
        .set(Effects::DIMMED, run.target.is_some() && !is_link);
    let style = Style::new().effects(effects);
    format!("{style}{}{style:#}", run.plain())
}
