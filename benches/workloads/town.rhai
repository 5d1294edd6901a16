//! Plain message passing, on classes of its own. The files in `benches/peers` do the same work.

class("named", "object", #{ label: "", count: 0 });
fn named.label() { this.label }
fn named.bump() { this.count += 1; }

class("square", "named", #{ crowd: [], roads: #{} });
fn square.admit(who) { this.crowd.push(who); }
fn square.dismiss(who) { this.crowd.remove(this.crowd.index_of(who)); }
fn square.pave(roads) { this.roads = roads; }
fn square.ways() { this.roads.keys() }
fn square.beyond(way) { this.roads[way] }

class("mover", "named", #{ at: () });
fn mover.move_to(square) {
    narrate(`${this.label()} moves from ${this.at.label()} to ${square.label()}`);
    this.at.dismiss(this);
    square.admit(this);
    this.at = square;
}

class("stroller", "mover");
fn stroller.go(way) { this.move_to(this.at.beyond(way)); }
fn stroller.clock_tick() { if chance(0.5) { this.go(pick(this.at.ways())); } }

/// Sends one message `sends` times to an object whose class is `depth` classes below the method's.
fn counter(sends, depth) {
    let kind = "named";
    for level in 0..depth {
        class(`level_${level}`, kind);
        kind = `level_${level}`;
    }
    let object = make(kind);
    for i in 0..sends { object.bump(); }
}

/// Lets 1,000 people stroll on a torus of 20 by 20 squares.
fn town(ticks) {
    let squares = [];
    for i in 0..400 { squares.push(make_square(#{ label: `s${i}` })); }
    for (square, i) in squares {
        square.pave(#{
            north: squares[(i + 380) % 400], south: squares[(i + 20) % 400],
            east: squares[(i + 1) % 400], west: squares[(i + 399) % 400],
        });
    }
    for i in 0..1000 {
        let stroller = make_stroller(#{ label: `w${i}`, at: squares[i % 400] });
        squares[i % 400].admit(stroller);
        the("clock").add(stroller);
    }
    tick(ticks);
}
