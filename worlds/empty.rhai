//! What every world starts from: the core classes and the clock.

import "core/object";
import "core/world_clock";
import "core/person";
import "core/guests_exits";
import "core/perception";
import "core/possessions";
import "core/senses";
import "core/conversation";
import "core/puzzle";
import "core/pictures";
import "play/play";
import "released/forwards";
import "released/old_saves";
