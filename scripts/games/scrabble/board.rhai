//! A board is a list of 15 strings, with `.` for an empty square. A square is `[x, y]`, from 0.

/// A board with nothing on it.
fn empty_board() {
    let board = [];
    board.pad(15, "...............");
    board
}

/// Whether `x` and `y` are the integers of a square.
fn is_square(x, y) { type_of(x) == "i64" && type_of(y) == "i64" && x >= 0 && x < 15 && y >= 0 && y < 15 }

/// Whether there is a tile at a square. Off the board there is none.
fn has_tile(board, x, y) { x >= 0 && x < 15 && y >= 0 && y < 15 && board[y][x] != '.' }

/// The board with a letter on each of `squares`.
fn with_letters(board, squares, letters) {
    for (square, i) in squares { board[square[1]][square[0]] = letters[i]; }
    board
}

/// All the letters on the board.
fn letters_on(board) {
    let letters = joined(board, "");
    letters.remove('.');
    letters
}

/// Whether the squares lie in one row or in one column.
fn is_one_line(squares) {
    let first = squares[0];
    squares.all(|it| it[0] == first[0]) || squares.all(|it| it[1] == first[1])
}

/// The step along the line of some squares: `[1, 0]` across or `[0, 1]` down. A lone square follows its neighbours.
fn direction_of(board, squares) {
    let x = squares[0][0];
    let y = squares[0][1];
    if squares.len() > 1 { return if squares[1][1] == y { [1, 0] } else { [0, 1] }; }
    let has_tile_beside = has_tile(board, x - 1, y) || has_tile(board, x + 1, y);
    if has_tile_beside || !has_tile(board, x, y - 1) && !has_tile(board, x, y + 1) { [1, 0] } else { [0, 1] }
}

/// The squares of the unbroken run of tiles through `square`, in the order of `step`.
fn run_through(board, square, step) {
    let x = square[0];
    let y = square[1];
    while has_tile(board, x - step[0], y - step[1]) {
        x -= step[0];
        y -= step[1];
    }
    let run = [];
    while has_tile(board, x, y) {
        run.push([x, y]);
        x += step[0];
        y += step[1];
    }
    run
}

/// Whether new tiles on `squares` join the tiles on `board`, or cover the middle square.
fn is_connected(board, squares) {
    [7, 7] in squares || squares.some(|it| {
        let x = it[0];
        let y = it[1];
        has_tile(board, x - 1, y) || has_tile(board, x + 1, y) || has_tile(board, x, y - 1) || has_tile(board, x, y + 1)
    })
}

/// The words, in capitals, that pass through `squares` on a board that has their tiles. A lone tile is a word itself.
fn words_through(board, squares) {
    let runs = [];
    for square in squares {
        for step in [[1, 0], [0, 1]] {
            let run = run_through(board, square, step);
            if run.len() > 1 && run !in runs { runs.push(run); }
        }
    }
    if runs.is_empty() { runs = [squares]; }
    runs.map(|run| joined(run.map(|it| board[it[1]][it[0]]), "").to_upper())
}
