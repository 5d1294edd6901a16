//! A robot in a maze. Tell it what to do, as in `ask robo forward`, and then teach it to `solve` any maze.

import "course";
import "wall_follower";

show_picture(make_robot_course("course"));
