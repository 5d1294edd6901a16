//! An officer who stands far away. The win is certain.

import "world";

post_officer(make_police_officer("officer-krumpke"), the("cloakner-stadium"));
