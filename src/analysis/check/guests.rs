//! Finds what a guest would be refused: by reading its code, and by letting the world run a little.

use crate::eval::{Context, OutputLevel};
use crate::primitives::tick;
use crate::report::Fault;
use crate::syntax::{Call, Node, Place, Root};
use crate::world::Symbol;

const TICKS_TRIED: u64 = 10;

/// For `the("alyssa").say(...)` and `current_player().win_game(...)` in a guest's code.
pub fn refused_send(here: &Context, receiver: &Place, send: &Call) -> Option<Fault> {
    let guest = here.unit().source().owner.guest()?;
    let (Root::Expression(Node::Call(call)), []) = (&receiver.root, &receiver.steps[..]) else {
        return None;
    };
    let world = here.world();
    let (class, whom) = match (call.name.as_str(), &call.args[..]) {
        ("current_player", []) => (Symbol::new("person"), "the player".into()),
        ("the", [name]) => {
            let object = world.find_for(Some(guest), &name.as_text()?)?;
            let others = Some(object).filter(|&it| world.guest_of(it) != Some(guest))?;
            (world.class_of(others).ok()?, here.with_owner(others))
        }
        _ => return None,
    };
    let program = here.program();
    Some(
        program
            .owner_only(&world, class, send.message)?
            .refusal(send.message, &whom),
    )
}

/// The faults of the guests' turns and hooks in the first few ticks, and while each place is shown.
pub fn faults_in_play(me: &Context) -> Vec<Fault> {
    let program = me.program();
    if program.present_guests().next().is_none() {
        return Vec::new();
    }
    // A failure of the host's own is for its tests to find.
    drop(me.run_and_roll_back(|| {
        tick(me, TICKS_TRIED)?;
        me.events()
            .hushed(OutputLevel::PrintOnly, || crate::library::visit_guests(me))
    }));
    let accounts = program
        .present_guests()
        .map(|it| me.guests().account(it.guest));
    accounts
        .flat_map(|it| it.faults)
        .map(|(fault, _)| fault)
        .collect()
}
