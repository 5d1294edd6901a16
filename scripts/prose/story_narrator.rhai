//! The voice of a world that declares a `story`: prose, with its reader as "you" or "I".
//! To change how a story is told, subclass it, and name the subclass in `person.narrator_class()`.

import "game_reports";
import "scene";

// Prose is what `narrator` itself writes. It is the other two voices that depart from it.
class("story_narrator", "narrator");

sole_instance("story_narrator");
