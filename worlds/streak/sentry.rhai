//! An officer who never leaves the Green, through which every way to the statue goes. The answer is no.

import "world";

post_officer(make_police_officer("officer-krumpke"), the("green"));
