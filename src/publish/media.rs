//! Packs a story's pictures, sounds and fonts into its page.

use std::collections::BTreeMap;

use regex_lite::{Captures, Regex};

use crate::host::Host;
use crate::program::{Program, StoryFiles, Unit, address_of_media};
use crate::report::{
    Fault, Location, MediaKind, Origin, Outcome, Owner, RunTarget, Spot, media_kind, runs_in,
};
use crate::syntax::Node;
use crate::world::Text;

#[derive(Default)]
pub struct PackedMedia {
    /// The `data:` address of each file that the story shows or plays.
    pub addresses: BTreeMap<String, String>,
    /// With its own files inside it.
    pub style: Option<String>,
    /// The size of every file packed.
    pub sizes: BTreeMap<String, usize>,
}

impl PackedMedia {
    pub fn of(files: StoryFiles, program: &Program) -> Outcome<Self> {
        let mut packed = Self::default();
        let page = files.page;
        let cover = page
            .text("cover")
            .map(|it| (it.into(), page.location.clone()));
        let shown = page.has_markdown().then(|| named_in_narration(program));
        for (name, at) in cover.into_iter().chain(shown.unwrap_or_default()) {
            let address = packed.pack(files, &name).map_err(|fault| fault.at(at))?;
            packed.addresses.insert(name, address);
        }
        if let Some(name) = page.text("style") {
            let blame = |fault: Fault| {
                fault
                    .note("it is for the game's style sheet")
                    .at(page.location.clone())
            };
            packed.style = Some(packed.pack_style(files, &name).map_err(blame)?);
        }
        Ok(packed)
    }

    /// Packs each image whose name is a text in a script, in case a picture's cell shows it.
    pub fn add_images(&mut self, host: &dyn Host, program: &Program) {
        for (text, _) in hosts_texts(program) {
            if media_kind(&text) == Some(MediaKind::Picture)
                && let Ok((address, size)) = address_of_media(host, program, &text)
            {
                self.sizes.insert(text.to_string(), size);
                self.addresses.insert(text.into(), address);
            }
        }
    }

    fn pack(&mut self, files: StoryFiles, name: &str) -> Outcome<String> {
        let (address, size) = files.address(name)?;
        self.sizes.insert(name.into(), size);
        Ok(address)
    }

    fn pack_style(&mut self, files: StoryFiles, name: &str) -> Outcome<String> {
        let folder = &name[..name.rfind('/').map_or(0, |at| at + 1)];
        // With a colon it is a `data:` or a web address, which needs no packing.
        let reference = Regex::new(r#"url\(\s*["']?([^"'():#?]+?)([?#][^"')]*)?["']?\s*\)"#)
            .map_err(|error| Fault::new(error.to_string()))?;
        let mut failure = None;
        let style = files.text(name)?;
        let style = reference.replace_all(&style, |found: &Captures| {
            let address = self.pack(files, &format!("{folder}{}", &found[1]));
            let address = address.map_err(|fault| failure = Some(fault));
            format!("url(\"{}\")", address.unwrap_or_default())
        });
        failure.map_or(Ok(style.into()), Err)
    }
}

/// Each text that is written in the host's scripts, with its file.
fn hosts_texts(program: &Program) -> Vec<(Text, &Unit)> {
    let mut texts = Vec::new();
    for unit in program.units() {
        let source = unit.source();
        let is_library =
            matches!(&source.origin, Origin::BuiltIn(path) if path.starts_with("scripts/"));
        if is_library || matches!(source.owner, Owner::Guest(_)) {
            continue;
        }
        let mut visit = |_: &_, node: &Node| texts.extend(node.as_text().map(|it| (it, &**unit)));
        unit.script.walk_statements(&mut visit);
        for function in unit.script.functions.iter() {
            function.body().walk(&mut visit);
        }
    }
    texts
}

/// The files that the host's scripts name as `![description](file)`, each with where it does so.
fn named_in_narration(program: &Program) -> Vec<(String, Location)> {
    let mut named = Vec::new();
    let texts = hosts_texts(program).into_iter();
    for (text, unit) in texts.filter(|(text, _)| text.contains("![")) {
        let source = unit.source();
        for run in runs_in(&text) {
            if let Some(RunTarget::Picture { file } | RunTarget::Sound { file }) = run.target {
                named.push((file.clone(), source.at(first_spot_of(&source.text, &file))));
            }
        }
    }
    named
}

fn first_spot_of(source: &str, file: &str) -> Spot {
    let before = &source[..source.find(file).unwrap_or_default()];
    let on_its_line = before.rsplit('\n').next().unwrap_or_default();
    Spot {
        line: before.matches('\n').count() as u32 + 1,
        column: on_its_line.chars().count() as u32 + 1,
    }
}
