//! Pictures of the moments within a command, and the loop that draws a large grid.

use crate::eval::{
    Args, Context, Operand, OutputLevel, Primitive, WantedPictures, as_object, primitive,
};
use crate::library;
use crate::report::{Event, Fault, Outcome, Picture, on_one_line};
use crate::world::ObjectId;

const STEPS_PER_FRAME: u64 = 2_000_000;

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "show_frame(object?)",
        "Shows this moment as one frame of an animation: the object's picture, or else the one on \
         view.",
        show_frame,
    ),
    primitive(
        "answers_in_rows(objects, message, width)",
        "Sends a message to each object, and joins the answers into texts of `width` answers each.",
        answers_in_rows,
    )
    .for_library(),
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

fn answers_in_rows(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let message = me.store().message(&args.text(1)?);
    let width = args.count(2, 1)? as usize;
    let objects: Option<Vec<_>> = args.list(0)?.iter().map(as_object).collect();
    let objects = objects.ok_or_else(|| args.wrong(0, "a list of objects"))?;
    let row_of = |objects: &[ObjectId]| {
        let mut row = String::new();
        for &object in objects {
            let answer = me.ask_as(me.activation().this, object, message, &mut [])?;
            match answer.as_dynamic().as_char() {
                Ok(mark) => row.push(mark),
                Err(_) => row.push_str(&me.store().text_of(&answer.as_dynamic())),
            }
        }
        Ok(row)
    };
    let rows = objects.chunks(width).map(row_of);
    Ok(rows.collect::<Outcome<Vec<_>>>()?.into_iter().collect())
}

fn picture_of_fault(fault: &Fault) -> Picture {
    Picture::of_label(on_one_line(&format!("error: {}", fault.message())))
}
