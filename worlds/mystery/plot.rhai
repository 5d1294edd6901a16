//! The dice choose the thief, where the key is kept, and where the sapphire is to go. The rest is played out.

import "case";
import "aunt";
import "butler";
import "maid";
import "major";
import "niece";
import "sergeant";

let suspects = shuffled([the("Crane"), the("Major Pike"), the("Miss Vane")]);
install_object(the("steel key"), the(pick(["bureau", "sideboard", "tea caddy", "potting box"])));
suspects[0].turn_thief(the(pick(["toy box", "hamper", "cabin trunk"])));

// A red herring: somebody else wants a light too, for the cellar.
suspects[1].pursue(#{ holds: the("port") });
