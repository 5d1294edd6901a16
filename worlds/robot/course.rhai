//! Sets the robot, who is always called robo, at the start of one maze after another.

import "mazes";

class("robot_course", "object", #{ number: 1, maze: (), robot: () });

/// Starts a plain robot in the first maze.
fn robot_course.init() { this.enter("robot"); }

/// Replaces the robot with a new one of that class, at the start of the maze.
fn robot_course.enter(class) {
    if this.robot != () && exists(this.robot) { destroy(this.robot); }
    this.robot = make(class, "robo");
    if !instance_of(this.robot, "robot") { throw `only a subclass of robot can enter, and ${class} is not one`; }
    this.restart();
}

/// Goes to the maze with that number, from 1.
fn robot_course.open(number) {
    let count = robot_mazes().len();
    if type_of(number) != "i64" || number !in 1..=count { throw `the mazes are 1 to ${count}, not ${number}`; }
    this.number = number;
    this.restart();
}

/// Builds the maze afresh, with the robot at its start.
fn robot_course.restart() {
    if this.maze != () { this.maze.demolish(); }
    this.maze = make_robot_maze("maze", #{ rows: robot_mazes()[this.number - 1].rows });
    let start = this.maze.cells().find(|it| it.ground() == 'S');
    this.maze.add(this.robot, start.x(), start.y());
    this.robot.start_afresh();
}

/// The maze, with a button for each of the robot's messages.
fn robot_course.picture() {
    let robot = this.robot;
    let is_there = exists(robot);
    let is_solved = is_there && robot.is_at_flag();
    let has_next = this.number < robot_mazes().len();
    let send = |text, message, is_possible| #{ button: text, line: if is_possible { `ask ${message}` } };
    [
        #{ heading: `Maze ${this.number}: ${robot_mazes()[this.number - 1].title}` },
        this.maze.picture(),
        if is_solved { `Solved, in ${robot.steps()} steps.` } else { "Bring robo to the flag." },
        #{ row: [
            send.call("Turn left", "robo turn-left", is_there),
            send.call("Forward", "robo forward", is_there),
            send.call("Turn right", "robo turn-right", is_there),
            send.call("Solve", "robo solve", is_there) + #{ primary: true },
        ] },
        #{ row: [
            send.call("Start again", "course restart", is_there),
            send.call("Previous maze", `course open ${this.number - 1}`, is_there && this.number > 1),
            send.call("Next maze", `course open ${this.number + 1}`, is_there && has_next),
        ] },
    ]
}
