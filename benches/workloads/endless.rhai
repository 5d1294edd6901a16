//! A character whose turn never ends.

class("thinker", "person");
fn thinker.clock_tick() { let i = 0; while i < 3 {} }
install_object(make_thinker("plato"), the("recursa"));
