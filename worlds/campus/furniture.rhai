//! A container that stays where it is.

import "things/container";
import "things/scenery";

class("campus_furniture", ["scenery", "container"]);
