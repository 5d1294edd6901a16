//! The sliding puzzle of eight tiles, from a position that cannot be solved, so that all 181,440 states are seen.

class("sliding_tiles", "puzzle", #{ tiles: [2, 1, 3, 4, 5, 6, 7, 8, 0] });

fn sliding_tiles.moves() {
    let gap = this.tiles.index_of(0);
    [gap - 3, gap + 3, gap - 1, gap + 1].filter(|at| at in 0..9 && (at / 3 == gap / 3 || at % 3 == gap % 3))
}

fn sliding_tiles.perform(at) {
    this.tiles[this.tiles.index_of(0)] = this.tiles[at];
    this.tiles[at] = 0;
}

fn sliding_tiles.is_won() { this.tiles == [1, 2, 3, 4, 5, 6, 7, 8, 0] }

make_sliding_tiles();
