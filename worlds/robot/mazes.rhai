//! The mazes, from the easiest. The robot starts at `S`, facing east, and looks for the flag at `F`.

import "grids/robot";

class("robot_maze", "grid");

const MAZES = [
    #{ title: "The corridor", rows: [
        "#######",
        "#S...F#",
        "#######",
    ] },
    #{ title: "The corner", rows: [
        "######",
        "#S...#",
        "####.#",
        "####.#",
        "#F...#",
        "######",
    ] },
    #{ title: "The stairs", rows: [
        "########",
        "#S.#####",
        "##..####",
        "###..###",
        "####..##",
        "#####.F#",
        "########",
    ] },
    #{ title: "Dead ends", rows: [
        "###########",
        "#S..#.....#",
        "###.#.###.#",
        "#...#...#.#",
        "#.#####.#.#",
        "#.......#.#",
        "#.###.###.#",
        "#...#...#F#",
        "###########",
    ] },
    #{ title: "The island", rows: [
        "###########",
        "#S........#",
        "#.###.###.#",
        "#.#.....#.#",
        "#.#.#F#.#.#",
        "#.#.###.#.#",
        "#.#.....#.#",
        "#.#######.#",
        "#.........#",
        "###########",
    ] },
];

/// Each as `#{ title, rows }`.
fn robot_mazes() { global::MAZES }

/// The start, the flag and the robot's paint.
fn robot_maze.legend() {
    let paint = #{ colour: "#a9cdea", label: "paint" };
    super.legend() + #{ S: #{ label: "start" }, F: #{ emoji: "🚩", label: "flag" }, o: paint }
}
