//! The robot and its five mazes.

import "robot";

/// A new robot at the `S` of a maze of its own, facing east. In `rows`, `#` is a wall and `F` is the flag.
fn robot_in(rows) {
    let maze = make_robot_maze(#{ rows: rows });
    let start = maze.cells().find(|cell| cell.ground() == 'S');
    let robot = maze.add(make_robot(), start.x(), start.y());
    robot.start_afresh();
    robot
}
