//! What askworld has to say, as data: places in scripts, faults, and events. It knows no world and
//! no Rhai.

mod event;
mod fault;
mod markup;
mod media;
mod owner;
mod picture;
mod source;
mod wording;

pub use event::{Event, Mention, Sent};
pub use fault::{FailedStatement, Fault, FaultKind, Outcome};
pub use markup::{RunTarget, TextRun, has_marks, is_marked_up, runs_in, shielded, unshielded};
pub use media::{MediaKind, media_extensions, media_kind, media_type};
pub use owner::{Guest, Owner};
pub use picture::{
    ChartSeries, Colour, Facing, GridPiece, Picture, PictureCell, PictureGrid, PicturePart,
};
pub use source::{Location, Origin, Source, Span, Spot};
pub use wording::{
    abridge, article_for, closest, counted, fit_for_xml, lower_first, numbers_by_value,
    on_one_line, with_article, with_slashes, without_controls,
};
