//! Between our places and the protocol's. We count characters from 1, and it counts UTF-16 units
//! from 0.

use std::path::PathBuf;

use line_index::{LineCol, LineIndex, TextSize, WideEncoding, WideLineCol};
use lsp_types::{
    CompletionItem, CompletionItemKind, Diagnostic, DiagnosticSeverity, Documentation, Hover,
    HoverContents, MarkupContent, MarkupKind, Position, Range, SymbolKind, TextEdit,
};
use serde_json::{Value, json};

use super::documents::{Document, Documents};
use crate::assist::{NameInfo, NameKind};
use crate::host::{Disk, Host, built_in_files};
use crate::report::{Fault, FaultKind, Location, Origin, Spot};

/// Of a message that many classes have, hover shows this many.
const MOST_SHOWN: usize = 4;

pub fn spot(document: &Document, Position { line, character }: Position) -> Spot {
    let text = document.lines.line(line).map_or("", |range| {
        document.text[range].trim_end_matches(['\r', '\n'])
    });
    // A column beyond the line's end means that end.
    let wide = WideLineCol {
        line,
        col: character.min(text.len() as u32),
    };
    let bytes = document
        .lines
        .to_utf8(WideEncoding::Utf16, wide)
        .map_or(0, |it| it.col as usize);
    let before = &text[..text.floor_char_boundary(bytes)];
    Spot {
        line: line.saturating_add(1),
        column: before.chars().count() as u32 + 1,
    }
}

fn position(lines: &LineIndex, at: LineCol) -> Position {
    let wide = lines.to_wide(WideEncoding::Utf16, at);
    Position::new(at.line, wide.map_or(at.col, |it| it.col))
}

/// Some bytes of the line that has this number, counting from 1.
pub fn range(lines: &LineIndex, line: usize, bytes: std::ops::Range<usize>) -> Range {
    let at = |byte: usize| {
        position(
            lines,
            LineCol {
                line: line as u32 - 1,
                col: byte as u32,
            },
        )
    };
    Range::new(at(bytes.start), at(bytes.end))
}

pub fn word_range(lines: &LineIndex, location: &Location) -> Range {
    range(lines, location.line, location.word())
}

pub fn diagnostic(fault: &Fault, range: Range) -> Diagnostic {
    let severity = if fault.kind() == FaultKind::Warning {
        DiagnosticSeverity::WARNING
    } else {
        DiagnosticSeverity::ERROR
    };
    let message = [vec![fault.message().to_owned()], fault.notes()]
        .concat()
        .join("\n");
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("askworld".into()),
        message,
        ..Diagnostic::default()
    }
}

/// An editor opens only files, so the built-in scripts are copied out, all of them so that their
/// imports are there.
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

/// `from` is the URI of the document that asks.
pub fn location(documents: &Documents, location: &Location, from: &str) -> Option<Value> {
    let path = match &location.source.origin {
        Origin::File(path) => path.clone(),
        Origin::BuiltIn(path) => built_in_copy(documents.host(), path)?,
        Origin::Prompt => return None,
    };
    let range = word_range(&LineIndex::new(&location.source.text), location);
    Some(json!({ "uri": documents.uri_of(&path, from)?, "range": range }))
}

fn markdown(value: String) -> MarkupContent {
    MarkupContent {
        kind: MarkupKind::Markdown,
        value,
    }
}

pub fn hover(meanings: &[NameInfo]) -> Option<Hover> {
    let shown = meanings
        .iter()
        .filter(|it| !it.signature.is_empty())
        .take(MOST_SHOWN);
    let parts: Vec<_> = shown
        .map(|it| format!("```rhai\n{}\n```\n{}", it.signature, it.help))
        .collect();
    (!parts.is_empty()).then(|| Hover {
        contents: HoverContents::Markup(markdown(parts.join("\n\n"))),
        range: None,
    })
}

/// Editors differ on where a word begins, so each offer says what it replaces.
pub fn completion(rank: usize, offer: NameInfo, replaced: Range) -> CompletionItem {
    let kind = match offer.role {
        NameKind::Class => CompletionItemKind::CLASS,
        NameKind::Method => CompletionItemKind::METHOD,
        NameKind::Function => CompletionItemKind::FUNCTION,
        NameKind::Slot => CompletionItemKind::FIELD,
        NameKind::Variable => CompletionItemKind::VARIABLE,
        NameKind::Text => CompletionItemKind::VALUE,
    };
    CompletionItem {
        kind: Some(kind),
        documentation: Some(Documentation::MarkupContent(markdown(offer.help))),
        text_edit: Some(TextEdit::new(replaced, offer.name.clone()).into()),
        sort_text: Some(format!("{rank:05}")),
        ..CompletionItem::new_simple(offer.name, offer.signature)
    }
}

pub fn symbols(outline: &[NameInfo]) -> Value {
    // They all come from one text, which lacks whatever does not parse.
    let text = outline
        .iter()
        .find_map(|it| it.location.as_ref())
        .map_or("", |it| &it.source.text);
    let lines = LineIndex::new(text);
    outline
        .iter()
        .filter_map(|item| symbol(&lines, item))
        .collect()
}

fn symbol(lines: &LineIndex, item: &NameInfo) -> Option<Value> {
    let kind = match item.role {
        NameKind::Class => SymbolKind::CLASS,
        NameKind::Method => SymbolKind::METHOD,
        _ => SymbolKind::FUNCTION,
    };
    let name = word_range(lines, item.location.as_ref()?);
    let extent = item.extent.clone()?;
    let [start, end] = [extent.start, extent.end]
        .map(|byte| position(lines, lines.line_col(TextSize::new(byte as u32))));
    let whole = Range::new(start.min(name.start), end.max(name.end));
    Some(
        json!({ "name": item.name, "detail": item.signature, "kind": kind, "range": whole, "selectionRange": name }),
    )
}
