//! What a student may have of an assignment. A file is in it only for a reason, so that a second
//! model or last year's marks in the same folder stay behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::{MODEL_FILE, STARTER_FILE, TEXT_FILE};
use crate::host::{Host, MAX_TEXT_BYTES};
use crate::report::{Fault, Outcome, media_type, with_slashes};
use crate::session::Setup;
use crate::transcript::gather;

/// As the workbench's own links. Mail programs and course pages cut longer ones.
const LONGEST_LINK: usize = 30_000;

pub struct Handout {
    /// Each with its path from the assignment's folder.
    pub files: Vec<(String, Vec<u8>)>,
    pub left_out: Vec<String>,
    /// A built-in name, or one of the files.
    world: String,
}

impl Handout {
    pub fn gather(setup: &Setup, folder: &Path, model: Option<&Path>) -> Outcome<Self> {
        let host: &dyn Host = &*setup.host;
        let root = host.resolve(folder);
        let starter = Some(root.join(STARTER_FILE)).filter(|it| host.entry(it).is_some());
        let with_starter = Setup {
            overlays: Vec::from_iter(starter.clone()),
            ..setup.clone()
        };
        let mut wanted = BTreeSet::from([root.join(TEXT_FILE), root.join(STARTER_FILE)]);
        let mut models = BTreeSet::from_iter(model.map(|it| host.resolve(it)));
        let mut world = None;
        for case in gather(host, &[folder.into()])? {
            let test = case.read(host)?;
            // A misspelt `hidden:` must not give a test away.
            if let Some(slip) = test.slips().next() {
                return Err(Fault::new(slip));
            }
            models.extend(test.usual_model(host).map(|it| host.resolve(&it)));
            if !test.headers().is_hidden {
                wanted.insert(host.resolve(Path::new(&test.name)));
                // A starter may be unfinished on purpose.
                let scripts = test
                    .scripts_loaded(&with_starter)
                    .or_else(|_| test.scripts_loaded(setup));
                wanted.extend(scripts?);
                world.get_or_insert(test.world(host));
            }
        }
        let relative = |path: &Path| with_slashes(path.strip_prefix(&root).unwrap_or(path));
        if let Some(outside) = wanted.iter().find(|it| !it.starts_with(&root)) {
            let text = format!(
                "the assignment needs `{}`, which is outside its folder",
                outside.display()
            );
            return Err(Fault::new(text).help("move it in, so that students get it too"));
        }
        for model in &models {
            let is_model = |file: &&PathBuf| {
                file.starts_with(model)
                    || host
                        .read_text(file)
                        .is_ok_and(|it| host.read_text(model).is_ok_and(|own| own == it))
            };
            if let Some(file) = wanted.iter().find(is_model) {
                let text = format!(
                    "`{}` is the model answer, and the handout would need it",
                    relative(file)
                );
                return Err(Fault::new(text).help(format!(
                    "neither the world nor the starter may import {MODEL_FILE}, or be a copy of it"
                )));
            }
        }
        let mut handout = Self {
            files: Vec::new(),
            left_out: Vec::new(),
            world: relative(&world.ok_or_else(|| {
                Fault::new("every test is hidden, so students would have no world")
            })?),
        };
        let mentions = String::from_iter(wanted.iter().filter_map(|it| host.read_text(it).ok()));
        for file in host.files_under(&root, usize::MAX) {
            let name = relative(&file);
            if wanted.contains(&file) || (media_type(&name).is_some() && mentions.contains(&name)) {
                handout
                    .files
                    .push((name, host.read_bytes(&file, MAX_TEXT_BYTES)?));
            } else if !name.starts_with('.') {
                handout.left_out.push(name);
            }
        }
        Ok(handout)
    }

    /// A link that opens it in the workbench at that address. Nothing if it would be too long.
    pub fn link(&self, host: &dyn Host, folder: &Path, workbench: &str) -> Option<String> {
        let texts = self.files.iter().filter(|it| media_type(&it.0).is_none());
        let file = |(path, _): &(String, _)| {
            Some(json!({ "path": path, "text": host.read_text(&folder.join(path)).ok()? }))
        };
        let load = Vec::from_iter(
            self.files
                .iter()
                .map(|it| &it.0)
                .filter(|it| *it == STARTER_FILE),
        );
        let starter = json!({ "world": self.world, "files": Vec::from_iter(texts.filter_map(file)), "load": load });
        let packed = lz_str::compress_to_encoded_uri_component(starter.to_string().as_str());
        Some(format!("{workbench}#starter={packed}")).filter(|it| it.len() <= LONGEST_LINK)
    }
}
