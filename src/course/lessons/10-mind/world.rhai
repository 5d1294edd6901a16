//! The campus's map, with nobody on it, and the classes that make up a mind.

import "charlottansville";
import "people/planner";
import "people/witness";
