//! Pictures of the moments within a command.

use crate::eval::{Args, Context, Operand, OutputLevel, Primitive, WantedPictures, primitive};
use crate::library;
use crate::report::{Event, Fault, Outcome, Picture};

const STEPS_PER_FRAME: u64 = 2_000_000;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "show_frame(object?)",
        "Shows this moment as one frame of an animation: the object's picture, or else the one on \
         view.",
        show_frame,
    ),
    primitive(
        "check_picture(data)",
        "Fails, with the cause, if the data is no picture.",
        |me, args| library::read_picture(me, &args.values[0]).map(|_| Operand::NOTHING),
    )
    .for_library(),
];

/// The command must go the same way whether or not anyone is watching. So drawing costs no steps,
/// changes nothing, and its failure is only shown.
fn show_frame(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let object = args.given(0).map(|_| args.object(0)).transpose()?;
    let is_watched = me.events().voice() == OutputLevel::Full
        && !me.imagination().is_active()
        && me.guests().paying().is_none()
        && me.events().console.borrow().wants_frame();
    if !is_watched {
        return Ok(Operand::NOTHING);
    }
    let draw = || match object {
        Some(object) => library::picture_of(me, object),
        None => library::picture_on_view(me, WantedPictures::All),
    };
    let quietly = || me.events().hushed(OutputLevel::Silent, draw);
    let budget = me.budget();
    let drawn = budget.unbilled(STEPS_PER_FRAME, || me.run_and_roll_back(quietly));
    let picture = match drawn {
        Err(fault) if fault.ends_command() => return Err(fault),
        drawn => drawn.unwrap_or_else(|fault| Some(picture_of_fault(&fault))),
    };
    if let Some(picture) = picture {
        me.events().tell(Event::Frame { picture })?;
    }
    Ok(Operand::NOTHING)
}

fn picture_of_fault(fault: &Fault) -> Picture {
    Picture::of_label(format!("error: {}", fault.message()).replace(char::is_control, " "))
}
