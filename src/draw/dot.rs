//! The pictures for Graphviz. Nodes are numbered, since two places may share a name.

use super::Members;
use super::layout::Layout;
use crate::analysis::{BoxKind, ObjectGraph, WorldMap};
use crate::world::Classes;

/// Graphviz reads backslash escapes and HTML entities even inside quotes.
fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('&', "&amp;")
            .replace('\n', "\\n")
    )
}

fn graph(name: &str, settings: &str, statements: impl Iterator<Item = String>) -> String {
    let body: String = statements
        .map(|statement| format!("  {statement};\n"))
        .collect();
    format!(
        "digraph {name} {{\n  {settings};\n  node [shape=box, style=rounded, \
         fontname=\"sans-serif\"];\n{body}}}"
    )
}

pub fn map(world_map: &WorldMap) -> String {
    let layout = Layout::of(world_map);
    let nodes = world_map.places.iter().zip(&layout.cells).enumerate().map(
        |(index, (place, (column, row)))| {
            let label = [
                std::slice::from_ref(&place.name),
                place.byline().as_slice(),
                &place.people,
            ]
            .concat()
            .join("\n");
            format!(
                "p{index} [label={}, pos=\"{},{}!\"]",
                quoted(&label),
                f64::from(*column) * 2.75,
                f64::from(-row) * 1.25
            )
        },
    );
    let edges = layout.passages.iter().map(|passage| {
        let back = passage
            .back
            .map(|back| format!(", headlabel={}, dir=none", quoted(back)))
            .unwrap_or_default();
        format!(
            "p{} -> p{} [taillabel={}{back}, fontsize=9]",
            passage.from,
            passage.to,
            quoted(passage.way)
        )
    });
    graph("map", "layout=neato; splines=true", nodes.chain(edges))
}

pub fn classes(classes: &Classes, members: &Members) -> String {
    let nodes = classes.keys().map(|name| {
        let compartment = |lines: &Vec<String>| {
            lines
                .iter()
                .map(|line| line.replace(['"', '\\', '{', '}', '|', '<', '>'], "") + "\\l")
                .collect::<String>()
        };
        let record = members.get(name).map(|it| {
            format!(
                " [shape=record, label=\"{{{name}|{}}}\"]",
                it.each_ref().map(compartment).join("|")
            )
        });
        quoted(&name.shown()) + record.unwrap_or_default().as_str()
    });
    let edges = classes.values().flat_map(|class| {
        class.parents.iter().map(|parent| {
            format!(
                "{} -> {}",
                quoted(&class.name.shown()),
                quoted(&parent.shown())
            )
        })
    });
    graph("classes", "rankdir=BT", nodes.chain(edges))
}

pub fn objects(objects: &ObjectGraph) -> String {
    let mut statements = Vec::new();
    for (number, it) in objects.boxes.iter().enumerate() {
        let label = super::objects::lines_of(it).collect::<Vec<_>>().join("\n");
        let style = match it.kind {
            BoxKind::Variables => "solid",
            BoxKind::Object(_) => "rounded",
            BoxKind::Folded(_) => "\"rounded,dashed\"",
        };
        statements.push(format!(
            "o{number} [label={}, style={style}]",
            quoted(&label)
        ));
        for row in &it.rows {
            let arrow = |target| {
                format!(
                    "o{number} -> o{target} [label={}, fontsize=9]",
                    quoted(&row.name)
                )
            };
            statements.extend(row.targets.iter().map(arrow));
        }
    }
    if objects.left_out > 0 {
        statements.push(format!(
            "rest [label=\"and {} more\", shape=plaintext]",
            objects.left_out
        ));
    }
    graph("objects", "rankdir=LR", statements.into_iter())
}
