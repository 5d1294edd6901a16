//! The map and the lecturer. The professor, the student and the police officer are yours to write.
//! `askworld test homework --load yours.rhai` marks them.

import "maps/charlottansville";
import "people/lecturer";
import "things/counter";
