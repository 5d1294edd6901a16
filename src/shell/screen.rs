//! Pictures at a terminal. Each frame of an animation is drawn over the one before it.

use std::io::{self, Write};
use std::time::Duration;

use super::output::Output;
use crate::draw::{TextCanvas, picture_as_text};
use crate::eval::MOST_FRAMES;
use crate::report::Picture;

/// The first frames go slowly enough to follow, and the rest soon end.
const SLOW_FRAMES: usize = 30;
const SLOW_PAUSE: Duration = Duration::from_millis(160);
const QUICK_PAUSE: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Screen {
    latest: Option<Picture>,
    /// In the running command.
    frames: usize,
    /// The height of the frame that is the last thing written, if one is.
    frame_height: Option<usize>,
}

impl Screen {
    /// Answers whether the picture differs from the last one, which it then replaces.
    pub fn takes(&mut self, picture: &Picture) -> bool {
        let is_new = self.latest.as_ref() != Some(picture);
        if is_new {
            self.latest = Some(picture.clone());
        }
        is_new
    }

    pub fn has_room_for_frame(&self) -> bool {
        self.frames < MOST_FRAMES
    }

    pub fn saw_text(&mut self) {
        self.frame_height = None;
    }

    pub fn saw_end_of_command(&mut self) {
        self.frames = 0;
        self.frame_height = None;
    }

    pub fn draw(&mut self, picture: &Picture, output: &mut Output) -> io::Result<()> {
        if !self.takes(picture) {
            return Ok(());
        }
        let canvas = TextCanvas {
            has_colour: output.has_colour(),
            columns: textwrap::termwidth(),
        };
        let text = picture_as_text(picture, canvas);
        if let Some(height) = self.frame_height.filter(|_| canvas.has_colour) {
            // Up to the start of the last frame, and clear all below it.
            output.line_by(|out| write!(out, "\x1b[{height}F\x1b[J"))?;
        }
        self.frame_height = Some(text.lines().count().max(1));
        output.line(&text)
    }

    pub fn draw_frame(&mut self, picture: &Picture, output: &mut Output) -> io::Result<()> {
        self.frames += 1;
        self.draw(picture, output)?;
        std::thread::sleep(if self.frames <= SLOW_FRAMES {
            SLOW_PAUSE
        } else {
            QUICK_PAUSE
        });
        Ok(())
    }
}
