//! Between our places and the protocol's. We count characters from 1, and it counts UTF-16 units from 0.

use std::path::PathBuf;

use lsp_types::{
    CompletionItem, CompletionItemKind, Diagnostic, DiagnosticSeverity, Documentation, Hover, HoverContents,
    MarkupContent, MarkupKind, Position, Range, SymbolKind, Uri,
};
use serde_json::{Value, json};
use url::Url;

use crate::assist::{Meaning, Role};
use crate::host::{Disk, Host, built_in_files};
use crate::report::{Fault, Kind, Location, Origin, Spot};

/// Of a message that many classes have, hover shows this many.
const MOST_SHOWN: usize = 4;

/// A buffer that was never saved gets a path in a folder that is not there.
pub fn path_of(uri: &Uri) -> PathBuf {
    let on_disk = Url::parse(uri.as_str()).ok().and_then(|url| url.to_file_path().ok());
    on_disk.unwrap_or_else(|| format!("/unsaved/{}.rhai", uri.as_str().replace(['/', ':'], "-")).into())
}

pub fn spot(text: &str, Position { line, character }: Position) -> Spot {
    let widths = text.lines().nth(line as usize).unwrap_or_default().chars().map(|c| c.len_utf16() as u32);
    let ends = widths.scan(0, |units, width| Some(std::mem::replace(units, *units + width) + width));
    Spot { line: line.saturating_add(1), column: ends.take_while(|&end| end <= character).count() as u32 + 1 }
}

fn range(location: &Location) -> Range {
    let word = location.word();
    let at =
        |end: usize| Position::new(location.line as u32 - 1, location.line_text()[..end].encode_utf16().count() as u32);
    Range::new(at(word.start), at(word.end))
}

pub fn diagnostic(fault: &Fault, place: Option<&Location>) -> Diagnostic {
    let severity = if fault.kind() == Kind::Warning { DiagnosticSeverity::WARNING } else { DiagnosticSeverity::ERROR };
    let message = [vec![fault.message().to_owned()], fault.notes()].concat().join("\n");
    Diagnostic::new(
        place.map(range).unwrap_or_default(),
        Some(severity),
        None,
        Some("askworld".into()),
        message,
        None,
        None,
    )
}

/// An editor opens only files, so the built-in scripts are copied out, all of them so that their imports are there.
fn built_in_copy(host: &dyn Host, path: &str) -> Option<PathBuf> {
    if let Some(checkout) = host.library_checkout() {
        return Some(host.resolve(&checkout.join(path)));
    }
    let (folder, disk): (_, &dyn Host) = (dirs::cache_dir()?.join("askworld"), &Disk::default());
    for (path, text) in built_in_files().map(|(path, text)| (folder.join(path), text)) {
        if disk.read_text(&path).ok().as_deref() != Some(text) {
            std::fs::create_dir_all(path.parent()?).ok()?;
            disk.write_text(&path, text).ok()?;
        }
    }
    Some(folder.join(path))
}

pub fn location(host: &dyn Host, location: &Location) -> Option<lsp_types::Location> {
    let path = match &location.source.origin {
        Origin::File(path) => path.clone(),
        Origin::BuiltIn(path) => built_in_copy(host, path)?,
        Origin::Prompt => return None,
    };
    Some(lsp_types::Location::new(Url::from_file_path(path).ok()?.as_str().parse().ok()?, range(location)))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}

pub fn hover(meanings: &[Meaning]) -> Option<Hover> {
    let shown = meanings.iter().filter(|it| !it.signature.is_empty()).take(MOST_SHOWN);
    let parts: Vec<_> = shown.map(|it| format!("```rhai\n{}\n```\n{}", it.signature, it.help)).collect();
    (!parts.is_empty()).then(|| Hover { contents: HoverContents::Markup(markdown(parts.join("\n\n"))), range: None })
}

pub fn completion((rank, offer): (usize, Meaning)) -> CompletionItem {
    let kind = match offer.role {
        Role::Class => CompletionItemKind::CLASS,
        Role::Method => CompletionItemKind::METHOD,
        Role::Function => CompletionItemKind::FUNCTION,
        Role::Slot => CompletionItemKind::FIELD,
        Role::Variable => CompletionItemKind::VARIABLE,
        Role::Text => CompletionItemKind::VALUE,
    };
    CompletionItem {
        kind: Some(kind),
        documentation: Some(Documentation::MarkupContent(markdown(offer.help))),
        sort_text: Some(format!("{rank:05}")),
        ..CompletionItem::new_simple(offer.name, offer.signature)
    }
}

pub fn symbol(item: &Meaning) -> Option<Value> {
    let kind = match item.role {
        Role::Class => SymbolKind::CLASS,
        Role::Method => SymbolKind::METHOD,
        _ => SymbolKind::FUNCTION,
    };
    let range = range(item.location.as_ref()?);
    Some(json!({ "name": item.name, "detail": item.signature, "kind": kind, "range": range, "selectionRange": range }))
}
