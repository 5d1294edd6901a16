//! The files beside a world's scripts: its pictures, sounds, style sheet and walkthrough.

use std::path::{Component, Path};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Program, TitlePage};
use crate::host::{Host, MAX_TEXT_BYTES};
use crate::report::{Fault, Origin, Outcome, Owner, media_extensions, media_type};

#[derive(Clone, Copy)]
pub struct StoryFiles<'a> {
    pub host: &'a dyn Host,
    pub page: &'a TitlePage,
}

impl StoryFiles<'_> {
    /// `name` is a path from the script that has the title page.
    pub fn text(&self, name: &str) -> Outcome<String> {
        text_beside(self.host, &self.page.location.source.origin, name)
    }

    /// A picture, a sound or a font as a `data:` address, with its size in bytes.
    pub fn address(&self, name: &str) -> Outcome<(String, usize)> {
        address_beside(self.host, &self.page.location.source.origin, name)
    }

    /// The player's commands in the transcript that the title page names.
    pub fn walkthrough(&self) -> Outcome<Vec<String>> {
        let Some(name) = self.page.text("walkthrough") else {
            return Ok(Vec::new());
        };
        let text = self.text(&name)?;
        let commands = text.lines().filter_map(|line| line.strip_prefix("> "));
        // Those with a bracket or a colon went to the prompt.
        let played = commands.filter(|it| !it.starts_with(':') && !it.contains('('));
        Ok(played.map(|it| it.trim().to_owned()).collect())
    }
}

fn text_beside(host: &dyn Host, script: &Origin, name: &str) -> Outcome<String> {
    match script {
        Origin::File(script) => Ok(host.read_text(&script.with_file_name(name))?),
        Origin::BuiltIn(script) => {
            let folder = script.rsplit_once('/').unwrap_or_default().0;
            let text = host.built_in_text(&format!("{folder}/{name}"));
            text.map(String::from)
                .ok_or_else(|| Fault::new(format!("there is no file `{name}`")))
        }
        Origin::Prompt => Err(Fault::new(format!(
            "there is no script for `{name}` to be beside"
        ))),
    }
}

fn address_beside(host: &dyn Host, script: &Origin, name: &str) -> Outcome<(String, usize)> {
    let media_type = media_type(name).ok_or_else(|| {
        let extensions: Vec<_> = media_extensions().collect();
        Fault::new(format!("`{name}` is no picture, sound or font"))
            .note(format!("those end in {}", extensions.join(", ")))
    })?;
    let bytes = match script {
        Origin::File(script) => host.read_bytes(&script.with_file_name(name), MAX_TEXT_BYTES)?,
        _ => text_beside(host, script, name)?.into(),
    };
    let encoded = BASE64_STANDARD.encode(&bytes);
    Ok((format!("data:{media_type};base64,{encoded}"), bytes.len()))
}

/// As `StoryFiles::address`. The file is beside the title page, or else one of the host's files.
pub fn address_of_media(
    host: &dyn Host,
    program: &Program,
    name: &str,
) -> Outcome<(String, usize)> {
    let titled = program.title_page().map(|it| &it.location.source.origin);
    let own = program.users_units();
    let own = own.filter(|it| it.source().owner == Owner::Host);
    let scripts = titled.into_iter().chain(own.map(|it| it.origin()));
    let is_beside = |script: &&Origin| match script {
        Origin::File(script) => host.entry(&script.with_file_name(name)).is_some(),
        _ => text_beside(host, script, name).is_ok(),
    };
    let script = scripts.filter(|_| stays_inside(name)).find(is_beside);
    let script = script
        .ok_or_else(|| Fault::new(format!("there is no file `{name}` beside your scripts")))?;
    address_beside(host, script, name)
}

/// Whether a path stays in the folder that it starts from.
pub fn stays_inside(path: &str) -> bool {
    Path::new(path)
        .components()
        .all(|it| matches!(it, Component::Normal(_) | Component::CurDir))
}

/// The contents of a `data:` address in base 64.
pub fn bytes_in_address(address: &str) -> Option<Vec<u8>> {
    let (_, encoded) = address.strip_prefix("data:")?.split_once(";base64,")?;
    BASE64_STANDARD.decode(encoded).ok()
}
