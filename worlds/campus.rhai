//! Charlottansville with its cast.

import "charlottansville";

install_cast();
