//! Who is told each event of the world. A fault goes only to the author of the code, and the host.

use std::io;

use super::Server;
use super::data_file::seconds_now;
use super::members::MemberId;
use super::protocol::{LoggedError, Notice, SaidLine, ServedFault};
use super::world_files::folder_of;
use crate::eval::Console;
use crate::report::{Event, Fault, Guest, Mention, without_controls};

const MOST_ERRORS: usize = 200;

/// The session's console. It keeps each event, with the guest that it comes from or concerns, until
/// the request's writes are stored.
#[derive(Default)]
pub struct Heard(pub Vec<(Option<Guest>, Event)>);

impl Console for Heard {
    fn hear(&mut self, event: Event) -> io::Result<()> {
        self.0.push((None, event));
        Ok(())
    }

    fn hear_from(&mut self, guest: Guest, event: Event) -> io::Result<()> {
        self.0.push((Some(guest), event));
        Ok(())
    }

    fn is_served(&self) -> bool {
        true
    }
}

/// For whom the world is running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// A tick, or a coming or going.
    Server,
    /// A line of play.
    Player(MemberId),
    /// A script, or files.
    Author(MemberId),
    Host,
}

impl Actor {
    fn member(self) -> Option<MemberId> {
        match self {
            Self::Player(member) | Self::Author(member) => Some(member),
            Self::Server | Self::Host => None,
        }
    }
}

/// An author knows their files by the paths that they sent, and has no colon commands here.
pub fn in_authors_terms(text: &str, name: &str) -> String {
    let folder = format!("{}/", folder_of(name).display());
    let text = text
        .replace(&folder, "")
        .replace(&folder[1..], "")
        .replace(
            &format!("; `:guests {name}` shows why"),
            "; it is back when you next send your files",
        )
        .replace("`:replay`", "sending afresh")
        .replace("`:restart`", "sending afresh");
    without_controls(&text)
}

pub fn fault_for_author(fault: &Fault, name: &str) -> ServedFault {
    let mut served = ServedFault::from(fault);
    let problem = &mut served.problem;
    let files = problem.spans.iter_mut().map(|span| &mut span.file);
    let texts = [&mut problem.message, &mut problem.report].into_iter();
    for text in texts
        .chain(&mut problem.notes)
        .chain(files)
        .chain(&mut served.file)
    {
        *text = in_authors_terms(text, name);
    }
    served
}

impl Server {
    fn author_of(&self, guest: Option<Guest>) -> Option<MemberId> {
        self.members.called(&guest?.name())
    }

    pub(super) fn tell(&mut self, member: MemberId, notice: &Notice) {
        self.post.tell(&mut self.members[member], notice, None);
    }

    pub(super) fn tell_everyone(&mut self, text: &str) {
        for member in self.members.ids() {
            let text = text.into();
            self.tell(member, &Notice::Note { text });
        }
    }

    /// The lines of the latest request that the host's log keeps. The main seat hears all that is
    /// public, and every whisper.
    pub(super) fn said_lines(&self, actor: Actor) -> Vec<SaidLine> {
        let typist = actor.member().map(|it| &self.members[it].record.name);
        let line = |(guest, event): &(Option<Guest>, Event)| match event {
            Event::Narration {
                text,
                place,
                hearer: None,
                ..
            } if guest.is_some() || typist.is_some() => Some(SaidLine {
                number: 0,
                at: seconds_now(),
                place: place.as_ref().map(|it| it.name.clone()),
                text: text.clone(),
                typist: typist.cloned(),
                guest: guest.map(|it| it.to_string()),
            }),
            _ => None,
        };
        self.heard.borrow().0.iter().filter_map(line).collect()
    }

    /// What a request said before it failed is told to its maker alone, since it never happened.
    pub(super) fn deliver(&mut self, actor: Actor, has_happened: bool) {
        for (guest, event) in self.heard.take().0 {
            let source = guest.map(|it| it.to_string());
            let (hearer, notice) = match event {
                Event::Narration {
                    text,
                    runs,
                    place,
                    speaker,
                    hearer,
                } => {
                    let hearer = self.hearer_of(actor, hearer, place.as_ref());
                    let text = without_controls(&text);
                    let guest = source;
                    (
                        hearer,
                        Notice::Narration {
                            text,
                            runs,
                            place,
                            speaker,
                            guest,
                        },
                    )
                }
                Event::Display {
                    text,
                    heading,
                    hearer: Some(hearer),
                } => {
                    let text = without_controls(&text);
                    let hearer = self.members.playing(hearer.id).map(Actor::Player);
                    (hearer, Notice::Display { text, heading })
                }
                Event::Print { text } => {
                    let own_turn = self.author_of(guest).map_or(Actor::Host, Actor::Author);
                    let hearer = if actor == Actor::Server {
                        own_turn
                    } else {
                        actor
                    };
                    let text = without_controls(&text);
                    (
                        Some(hearer),
                        Notice::Print {
                            text,
                            guest: source,
                        },
                    )
                }
                Event::Note { text } => {
                    self.pass_on_note(actor, guest, &text);
                    continue;
                }
                Event::Fault { fault } => {
                    self.report(&fault);
                    continue;
                }
                _ => continue,
            };
            match hearer.map(Actor::member) {
                Some(Some(member)) => {
                    let is_own = actor.member() == Some(member);
                    if (has_happened || is_own) && !self.is_muted_for(member, actor, guest) {
                        self.tell(member, &notice);
                    }
                }
                Some(None) => self.post.tell_host(&notice),
                None => {}
            }
        }
    }

    /// Whoever runs a script hears what comes of it anywhere, as at a prompt.
    fn hearer_of(
        &self,
        actor: Actor,
        hearer: Option<Mention>,
        place: Option<&Mention>,
    ) -> Option<Actor> {
        match (hearer, actor) {
            (Some(person), _) => self.members.playing(person.id).map(Actor::Player),
            (None, Actor::Host) => Some(actor),
            (None, Actor::Author(member)) => {
                let has_heard = self
                    .place_of(member)
                    .is_some_and(|own| place.is_none_or(|it| *it == own));
                (!has_heard).then_some(actor)
            }
            (None, _) => None,
        }
    }

    /// Nothing if the character is away.
    pub(super) fn place_of(&self, member: MemberId) -> Option<Mention> {
        let store = self.session.store();
        let person = self.members[member].character?;
        let place = store.world().surroundings(person).skip(1).last()?;
        Some(store.mention(place))
    }

    /// Nothing that a muted member's typing or code gives is told to anyone else.
    fn is_muted_for(&self, hearer: MemberId, actor: Actor, guest: Option<Guest>) -> bool {
        let mut sources = [actor.member(), self.author_of(guest)]
            .into_iter()
            .flatten();
        sources.any(|it| it != hearer && self.members[it].record.is_muted)
    }

    fn pass_on_note(&mut self, actor: Actor, guest: Option<Guest>, text: &str) {
        let author = match (guest, actor) {
            (None, Actor::Author(member)) => Some(member),
            _ => self.author_of(guest),
        };
        match author {
            Some(member) => {
                let text = in_authors_terms(text, &self.members[member].record.name);
                self.tell(member, &Notice::Note { text });
            }
            None => self.post.tell_host(&Notice::Note {
                text: without_controls(text),
            }),
        }
    }

    /// Tells the author of the code that failed, and keeps the fault for the host.
    pub(super) fn report(&mut self, fault: &Fault) {
        self.log_error(fault);
        if let Some(member) = self.author_of(fault.guest()) {
            let fault = fault_for_author(fault, &self.members[member].record.name);
            self.tell(member, &Notice::Fault { fault });
        }
    }

    pub(super) fn log_error(&mut self, fault: &Fault) {
        let problem = ServedFault::from(fault).problem;
        let is_same = |it: &LoggedError| it.guest == problem.guest && it.message == problem.message;
        let earlier = self.errors.iter().position(is_same);
        let earlier = earlier.and_then(|at| self.errors.remove(at));
        self.errors.push_front(LoggedError {
            at: seconds_now(),
            guest: problem.guest,
            message: problem.message,
            report: problem.report,
            times: earlier.map_or(1, |it| it.times.saturating_add(1)),
        });
        self.errors.truncate(MOST_ERRORS);
    }

    /// A request's failure as its maker may see it. Another's code and its values stay private.
    pub(super) fn fault_for_maker(&mut self, member: MemberId, fault: &Fault) -> ServedFault {
        let name = self.members[member].record.name.clone();
        let summary = match fault.guest() {
            Some(_) if self.author_of(fault.guest()) == Some(member) => {
                self.log_error(fault);
                return fault_for_author(fault, &name);
            }
            Some(guest) => Fault::new(format!("{guest}'s code failed, so nothing happened"))
                .note(format!("{guest} has been shown why")),
            None => Fault::of(fault.kind(), fault.message())
                .note("nothing happened, and the host has been shown why"),
        };
        self.report(fault);
        (&summary).into()
    }
}
