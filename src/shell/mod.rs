//! A session's console at a terminal or on a pipe.

mod completion;
mod editor;
mod json;
mod output;
mod recovery;
mod screen;
mod signals;
mod styles;

use std::io::{self, IsTerminal};

use textwrap::WordSplitter::NoHyphenation;

use editor::Editor;
pub use output::{Output, report};
pub use recovery::{leave_save, state_folder};
use screen::Screen;
pub use signals::{catch_endings, catch_interrupts};

use crate::eval::{Console, Interrupt, WantedPictures};
use crate::host::Lines;
use crate::report::Event;
use crate::session::{EventFormatter, Frontend, OutputItem, Session};

const BANNER: &str = "askworld: a world of objects that talk by messages. Try:";

const MOST_HELD: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    /// One line for each command.
    Json,
}

enum Input {
    Terminal(Box<Editor>),
    Pipe(Lines),
}

pub struct Shell {
    input: Input,
    prose: EventFormatter,
    page: ShellOutput,
}

struct ShellOutput {
    output: Output,
    screen: Screen,
    /// With `--json`.
    reply: Option<json::JsonReply>,
    /// Whether lines go to standard error, since a program wants standard output for its product.
    is_reserved: bool,
    /// What a program printed as it loaded, until it is known where that should go.
    held: Vec<String>,
    is_holding: bool,
}

impl ShellOutput {
    fn line(&mut self, text: &str) -> io::Result<()> {
        if !self.is_reserved {
            return self.output.line(text);
        }
        self.output.aside(text);
        Ok(())
    }

    fn release(&mut self) -> io::Result<()> {
        std::mem::take(&mut self.held)
            .iter()
            .try_for_each(|line| self.line(line))
    }

    fn add(&mut self, piece: OutputItem) -> io::Result<()> {
        match piece {
            OutputItem::Line(text)
                if self.is_holding && self.reply.is_none() && self.held.len() < MOST_HELD =>
            {
                self.held.push(text);
                return Ok(());
            }
            _ => self.release()?,
        }
        let output = &mut self.output;
        match &piece {
            OutputItem::Other(Event::Picture { picture }) if self.reply.is_none() => {
                return self.screen.draw(picture, output);
            }
            OutputItem::Other(Event::Picture { picture }) if !self.screen.takes(picture) => {
                return Ok(());
            }
            OutputItem::Other(Event::Frame { picture }) => {
                return self.screen.draw_frame(picture, output);
            }
            OutputItem::Other(Event::Answer { .. } | Event::Failed { .. }) => {
                self.screen.saw_end_of_command()
            }
            _ => self.screen.saw_text(),
        }
        match (&mut self.reply, piece) {
            (_, OutputItem::Other(Event::Progress { done, total })) => output.progress(done, total),
            (Some(reply), piece) => {
                if let Some(ending) = reply.add(piece) {
                    return output.line_by(|out| std::mem::take(reply).write(&ending, out));
                }
            }
            (
                None,
                OutputItem::Line(text)
                | OutputItem::Other(Event::Answer {
                    text: Some(text), ..
                }),
            ) => {
                return self.line(&text);
            }
            (None, OutputItem::Note(text)) => output.aside(&format!("note: {text}")),
            (None, OutputItem::Repeated(fault, times)) => {
                output.aside(&format!("note: {}", OutputItem::count_of(&fault, times)))
            }
            (None, OutputItem::Fault(fault) | OutputItem::Other(Event::Failed { fault })) => {
                output.fault(&fault)
            }
            (None, OutputItem::Other(_)) => {}
        }
        Ok(())
    }
}

impl Shell {
    pub fn new(format: Format, interrupt: Interrupt) -> Self {
        let editor = (format == Format::Text && io::stdin().is_terminal())
            .then(|| Editor::new(interrupt))
            .flatten();
        let input = editor.map_or_else(
            || Input::Pipe(Lines::new(io::stdin().lock())),
            |editor| Input::Terminal(Box::new(editor)),
        );
        let output = Output::new(matches!(input, Input::Terminal(_)));
        Self {
            input,
            prose: EventFormatter::default(),
            page: ShellOutput {
                output,
                screen: Screen::default(),
                reply: (format == Format::Json).then(Default::default),
                is_reserved: false,
                held: Vec::new(),
                is_holding: false,
            },
        }
    }

    pub fn greet(&mut self, session: &Session) {
        if self.is_terminal() && session.player().is_none() {
            let world = session.store().world();
            let is_person = |&it: &_| world.is_a(it, crate::world::Symbol::new("person"));
            let first_try = match world
                .everything()
                .find(is_person)
                .and_then(|person| session.short_name(person))
            {
                Some(name) => format!("ask {name} look"),
                None => "(define bill (make-object 'bill))".into(),
            };
            self.page
                .output
                .aside(&format!("{BANNER}\n  {first_try}\n  :tick 3\n  :help"));
        }
    }

    pub fn mention_recovery(&mut self) {
        for save in self
            .is_terminal()
            .then(recovery::take_saves)
            .into_iter()
            .flatten()
        {
            let path = save.display();
            self.page.output.aside(&format!(
                "note: a prompt was cut off, and its world was saved. To go on with it:\n  \
                 :restore {path}"
            ));
        }
    }

    /// Sends what was said outside any command, such as while the world loaded, to standard error.
    pub fn set_aside_gathered(&mut self) {
        let gathered = self
            .page
            .reply
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default();
        for line in gathered.output.split_terminator('\n') {
            self.page.output.aside(line);
        }
    }

    /// While this is on, lines wait for the next thing that happens.
    pub fn hold_lines(&mut self, is_holding: bool) {
        self.page.is_holding = is_holding;
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.page.release()?;
        self.page.output.flush()
    }
}

impl Console for Shell {
    fn hear(&mut self, mut event: Event) -> io::Result<()> {
        if let (Event::Narration { text, runs, .. }, Input::Terminal(_)) = (&mut event, &self.input)
        {
            if !runs.is_empty() && self.page.output.has_colour() {
                *text = styles::styled(runs);
            }
            *text = textwrap::fill(
                text,
                textwrap::Options::with_termwidth().word_splitter(NoHyphenation),
            );
        }
        match &event {
            Event::Reserve => self.page.is_reserved = true,
            Event::Product { text } if self.page.reply.is_none() => {
                return self.page.output.line(text);
            }
            _ => {}
        }
        let is_last = matches!(event, Event::Answer { .. } | Event::Failed { .. });
        if let (true, Input::Terminal(editor)) = (is_last, &mut self.input) {
            editor.drop_paste_if_interrupted();
        }
        self.prose.word(event, |piece| self.page.add(piece))?;
        if is_last { self.flush() } else { Ok(()) }
    }

    fn read_line(&mut self, prompt: &str) -> Option<String> {
        self.prose
            .flush(|piece| self.page.add(piece))
            .and_then(|()| self.flush())
            .ok()?;
        self.page.screen.saw_text();
        match &mut self.input {
            Input::Terminal(editor) => editor.read_line(prompt),
            Input::Pipe(lines) => lines.next_line(),
        }
    }

    fn is_terminal(&self) -> bool {
        matches!(self.input, Input::Terminal(_))
    }

    fn has_colour(&self) -> bool {
        self.page.output.has_colour()
    }

    fn wanted_pictures(&self) -> WantedPictures {
        if self.wants_json() {
            WantedPictures::All
        } else if self.is_terminal() && !self.page.is_reserved {
            WantedPictures::Unprinted
        } else {
            WantedPictures::None
        }
    }

    fn wants_frame(&self) -> bool {
        self.has_colour() && !self.page.is_reserved && self.page.screen.has_room_for_frame()
    }

    fn wants_json(&self) -> bool {
        self.page.reply.is_some()
    }
}

impl Frontend for Shell {
    fn offer_help(&mut self, session: Option<&Session>) {
        if let Input::Terminal(editor) = &mut self.input {
            editor.set_helper(completion::Helper {
                completer: session.map(Session::completer),
                has_colour: output::wants_colour(&io::stdin()),
                is_continuing: false,
            });
        }
    }

    /// A terminal that has hung up is no terminal any more, and the signal may still be on its way.
    fn is_gone(&self) -> bool {
        self.is_terminal() && (signals::is_told_to_end() || !io::stdin().is_terminal())
    }
}
