//! A place where people reach only what they carry, unless something here answers `gives_light()` with true.

class("dark_place", "place");

/// Whether a light shows here.
fn dark_place.is_lit() {
    with_visible_contents(this.things()).some(|it| it.responds_to("gives_light") && it.gives_light())
}
