//! A door with a lock.

import "door";
import "lockable";

class("locked_door", ["door", "lockable"]);
