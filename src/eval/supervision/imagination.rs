//! Lets a character try something and take it back, and learn what that read and what it changed.
//!
//! Nothing imagined is heard, and its dice are not the world's, so it tells nothing of a real throw.

use std::cell::{Cell, RefCell};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::eval::state::scoped_setting::ScopedSetting;
use crate::eval::{Context, OutputLevel, Trace};
use crate::report::Outcome;
use crate::world::{Bookmark, Distribution, Fact};

/// How imagined dice fall.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Luck {
    /// A chance comes up if it is likely, and a roll is in the middle.
    #[default]
    Usual,
    High,
    Low,
}

#[derive(Default)]
pub struct Imagination {
    /// Where the world stood before the outermost imagining.
    start: Cell<Option<Bookmark>>,
    /// All that has been read since then, in order.
    reads: RefCell<Vec<Fact>>,
    throws: Cell<u64>,
    pub luck: ScopedSetting<Luck>,
}

/// What came of imagining some work.
pub struct Imagined<T> {
    /// Nothing if the work failed, or asked the player a question.
    pub value: Option<T>,
    pub read: Vec<Fact>,
    pub changed: Vec<Fact>,
    pub has_thrown: bool,
}

/// What was read and thrown during a part of an imagining.
pub(in crate::eval) struct ImaginedMeanwhile {
    reads: Box<[Fact]>,
    throws: u64,
}

/// How much had been read and thrown at some point.
#[derive(Clone, Copy)]
pub(in crate::eval) struct ImaginationMark {
    reads: usize,
    throws: u64,
}

impl Imagination {
    /// While something is imagined: its luck, and how many objects were made before it.
    pub(in crate::eval) fn outlook(&self) -> Option<(Luck, u32)> {
        Some((self.luck.get(), self.start()?.object_count()))
    }

    pub(in crate::eval) fn mark(&self) -> ImaginationMark {
        ImaginationMark {
            reads: self.reads.borrow().len(),
            throws: self.throws.get(),
        }
    }

    pub(in crate::eval) fn since(&self, mark: ImaginationMark) -> ImaginedMeanwhile {
        let reads = self.reads.borrow();
        let distinct: IndexSet<_, FxBuildHasher> = reads[mark.reads..].iter().copied().collect();
        ImaginedMeanwhile {
            reads: distinct.into_iter().collect(),
            throws: self.throws.get() - mark.throws,
        }
    }

    pub(in crate::eval) fn repeat(&self, imagined: &ImaginedMeanwhile) {
        self.reads.borrow_mut().extend(&imagined.reads);
        self.throws.set(self.throws.get() + imagined.throws);
    }
    #[inline]
    pub fn start(&self) -> Option<Bookmark> {
        self.start.get()
    }

    #[inline]
    pub fn is_active(&self) -> bool {
        self.start.get().is_some()
    }

    #[inline]
    pub fn saw_read(&self, fact: Fact) {
        if self.is_active() {
            self.reads.borrow_mut().push(fact);
        }
    }

    /// The outcome of a throw, while something is imagined.
    pub fn throw(&self, distribution: Distribution) -> Option<u64> {
        self.start()?;
        self.throws.set(self.throws.get() + 1);
        Some(match (self.luck.get(), distribution) {
            (Luck::Usual, Distribution::Chance(p)) => u64::from(p >= 0.5),
            (Luck::Usual, Distribution::Between(..)) => distribution.last() / 2,
            (Luck::High, _) => distribution.last(),
            (Luck::Low, _) => 0,
        })
    }

    /// A panic may have left the last command's imagining behind.
    pub(in crate::eval) fn start_command(&self) {
        self.start.take();
        self.reads.take();
    }
}

impl Context<'_> {
    /// Runs `work` on at most `steps`, and takes back all that it did. A failure is no error,
    /// unless it must end the command.
    pub fn imagine<T>(
        &self,
        steps: u64,
        work: impl FnOnce() -> Outcome<T>,
    ) -> Outcome<Imagined<T>> {
        let imagination = self.imagination();
        let savepoint = self.world_mut().begin();
        let bookmark = self.world().bookmark();
        let outer_start = imagination.start();
        imagination.start.set(outer_start.or(Some(bookmark)));
        let first_read = imagination.reads.borrow().len();
        let throws = imagination.throws.get();
        let program = self.program();
        let had_question = self.world().question().is_some();
        let trace = self.tracer().setting.replace(Trace::Off);

        let outcome = self
            .budget()
            .capped(steps, || self.events().hushed(OutputLevel::Silent, work));

        let has_asked = !had_question && self.world().question().is_some();
        let changed = self.world().facts_changed_since(bookmark);
        let mut read: IndexSet<_, FxBuildHasher> =
            imagination.reads.borrow_mut().drain(first_read..).collect();
        read.retain(|fact| self.world().is_public(*fact));
        if outer_start.is_some() {
            imagination.reads.borrow_mut().extend(&read);
        }
        self.tracer().setting.set(trace);
        self.set_program(program);
        self.world_mut().roll_back(savepoint);
        imagination.start.set(outer_start);
        let value = match outcome {
            Err(fault) if fault.ends_command() => return Err(fault),
            outcome => outcome.ok().filter(|_| !has_asked),
        };
        Ok(Imagined {
            changed: if value.is_some() { changed } else { Vec::new() },
            value,
            read: read.into_iter().collect(),
            has_thrown: imagination.throws.get() > throws,
        })
    }
}
