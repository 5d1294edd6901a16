//! A container with a lock, too heavy to carry.

import "container";
import "lockable";
import "scenery";

class("chest", ["scenery", "lockable", "container"]);
