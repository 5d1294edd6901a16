//! Asks the world for its pictures, and reads them from the data that scripts answer.

mod cells;
mod fields;
mod parts;

use crate::eval::{Context, Operand, WantedPictures};
use crate::report::{Fault, Outcome, Picture};
use crate::world::{ObjectId, Value};

/// The picture that `show_picture` or `offer_picture` has put on view.
pub fn picture_on_view(me: &Context, wanted: WantedPictures) -> Outcome<Option<Picture>> {
    let has_offered = wanted == WantedPictures::All;
    let data = me.call_library("picture_on_view", &mut [has_offered.into()])?;
    read_picture(me, &data)
}

pub fn picture_of(me: &Context, object: ObjectId) -> Outcome<Option<Picture>> {
    read_picture(me, &me.ask(object, "picture", &mut [])?)
}

/// `()` is no picture.
pub fn read_picture(me: &Context, data: &Operand) -> Outcome<Option<Picture>> {
    let explain = |fault: Fault| fault.reworded(|it| format!("the picture cannot be drawn: {it}"));
    let data = data.to_value().map_err(explain)?;
    if data == Value::Nothing {
        return Ok(None);
    }
    let parts = parts::Reader::new(me.store()).parts(&data, 0);
    Ok(Some(Picture {
        parts: parts.map_err(explain)?,
    }))
}
