//! A member's requests as a player.

use super::delivery::Actor;
use super::mail::ClientId;
use super::members::MemberId;
use super::protocol::{Notice, Refusal, SeatView};
use super::{Failure, Served, Server, refuse};
use crate::draw::{TextCanvas, picture_as_text};
use crate::eval::{Context, OutputLevel, WantedPictures};
use crate::library;
use crate::report::{Fault, Outcome, Picture, on_one_line};
use crate::syntax::LineKind;
use crate::workbench::protocol::Tappable;
use crate::world::ObjectId;

const LONGEST_LINE: usize = 1000;

/// Nothing that is typed may undo the world, or name a file of the server's.
pub fn check_typed(text: &str, most_characters: usize) -> Served<()> {
    if text.chars().count() > most_characters {
        return refuse(
            Refusal::Limit,
            format!("that is longer than the limit of {most_characters} characters"),
        );
    }
    if LineKind::of(text) == LineKind::Colon {
        let fault = Fault::new("a shared world has no colon commands")
            .help("try things with undo in a world of your own, and then send your files");
        return Err(Failure::Refused(Refusal::Right, fault));
    }
    Ok(())
}

impl Server {
    pub(super) fn play(&mut self, client: ClientId, id: MemberId, text: &str) -> Served<Notice> {
        check_typed(text, LONGEST_LINE)?;
        let line = on_one_line(text);
        let typed = Notice::Typed { text: line.clone() };
        self.post.tell(&mut self.members[id], &typed, Some(client));
        let person = match self.present_character(id) {
            Some(person) => person,
            None => self.bring_in(id)?,
        };
        let outcome = self.change(Actor::Player(id), None, |session| {
            session.play_from_seat(person, &line)
        });
        if !self.session.is_seated(person) {
            self.see_out(id)?;
        }
        if let Some(prompt) = self.session.question_of(person) {
            self.post.send(client, &Notice::Question { prompt });
        }
        outcome.map(|()| Notice::done(None))
    }

    /// Runs scripts for their answer alone, with `person` as the current player.
    fn peek_as<T>(
        &self,
        person: ObjectId,
        question: impl FnOnce(&Context) -> Outcome<T>,
    ) -> Outcome<T> {
        self.session.preview_from_seat(person, |me| {
            me.events().hushed(OutputLevel::Silent, || question(me))
        })
    }

    /// One that cannot be drawn is the host's to mend, and no reason to show nothing else.
    fn picture_for(&mut self, person: ObjectId) -> Option<Picture> {
        let picture = self.peek_as(person, |me| {
            library::picture_on_view(me, WantedPictures::All)
        });
        picture.inspect_err(|fault| self.log_error(fault)).ok()?
    }

    pub(super) fn scene(&mut self, id: MemberId) -> Served<SeatView> {
        let Some(person) = self.present_character(id) else {
            return Ok(SeatView::default());
        };
        let members = self.members.ids().map(|it| &self.members[it]);
        let muted = Vec::from_iter(
            members
                .filter(|it| it.record.is_muted)
                .filter_map(|it| it.character),
        );
        let (scene, choices) = self.peek_as(person, |me| {
            let choices = [
                library::answers_to_challenge(me, &muted)?,
                library::open_choices(me)?,
            ];
            Ok((library::scene_in_play(me, self.has_taps)?, choices.concat()))
        })?;
        Ok(SeatView {
            tappable: Some(Tappable::read(&self.session, &scene)?),
            question: self.session.question_of(person),
            choices,
            picture: self.picture_for(person),
        })
    }

    pub(super) fn board(&mut self, id: MemberId) -> Option<String> {
        let picture = self.picture_for(self.present_character(id)?)?;
        let canvas = TextCanvas {
            has_colour: false,
            columns: 80,
        };
        Some(picture_as_text(&picture, canvas))
    }
}
