//! Does again what some work did, without running it, for as long as all that it read is unchanged.
//!
//! A search tries the same move in thousands of states that differ only in what the move never
//! looks at, and a planner walks the same way for each plan that it weighs. A reused result is just
//! what running would give, down to the steps that it costs, so no script can tell.

mod input_tree;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::eval::supervision::imagination::ImaginedMeanwhile;
use crate::eval::{Activation, Context, Local, Luck, Operand, Trace};
use crate::report::Outcome;
use crate::world::{Circumstances, Effects, ObjectId, Symbol, Value};
use input_tree::InputTree;

/// Work with fewer sends and calls than this is as quick to do as to look up.
const LEAST_WORK: u64 = 6;
/// Roughly the memory of one input or effect in a record, and of a record itself.
const BYTES_PER_ENTRY: usize = 96;
const BYTES_PER_RECORD: usize = 400;
/// The records are forgotten when they take this fraction of the memory limit.
const MEMORY_SHARES: usize = 8;
/// A message that has gone unreused this many times is judged by how often it was reused.
const FAIR_TRIAL: u32 = 2000;
/// One that seldom is gets only one call of this many recorded.
const SAMPLING_INTERVAL: u32 = 32;
/// A tick or an attempt gets a part of the steps that are left, so work is reused only with room to
/// spare.
const STEPS_TO_SPARE: u64 = 16;

/// A message, with all that is outside the world and could change what it does.
#[derive(PartialEq, Eq, Hash)]
struct Call {
    receiver: ObjectId,
    message: Symbol,
    args: SmallVec<[Value; 2]>,
    sender: Activation,
    circumstances: Circumstances,
    /// While something is imagined: its luck, and how many objects were real.
    imagining: Option<(Luck, u32)>,
    is_isolated: bool,
    is_checking_refusal: bool,
    watches_free_text: bool,
}

/// What work did that the world's journal and inputs do not show.
#[derive(Clone, Copy, Default)]
struct Caveats {
    is_unrepeatable: bool,
    has_read_steps: bool,
    has_read_imagining: bool,
    /// The moment at which the oldest variable was captured, among the closures that ran.
    oldest_variable: Option<u64>,
}

struct Record {
    answer: Value,
    effects: Effects,
    imagined: ImaginedMeanwhile,
    caveats: Caveats,
    has_read_time: bool,
    steps_before: u64,
    steps: u64,
    calls_on_world: u64,
}

#[derive(Default)]
struct Tally {
    calls: u32,
    reused: u32,
    run: u32,
}

#[derive(Default)]
struct Records {
    /// The generation of the program for which they hold.
    generation: u32,
    trees: FxHashMap<Call, InputTree<Rc<Record>>>,
    tallies: FxHashMap<Symbol, Tally>,
    bytes: usize,
}

#[derive(Default)]
pub struct Reuse {
    records: RefCell<Records>,
    /// Of the innermost work that is being recorded.
    caveats: Cell<Caveats>,
    /// The sends and calls that were counted and not run, less what looking them up was worth.
    calls_spared: Cell<u64>,
}

/// What a message answered.
pub struct Reusable {
    pub answer: Value,
    /// All that it changed, if that is known.
    pub effects: Option<Effects>,
}

impl Caveats {
    fn with(self, other: Self) -> Self {
        Self {
            is_unrepeatable: self.is_unrepeatable || other.is_unrepeatable,
            has_read_steps: self.has_read_steps || other.has_read_steps,
            has_read_imagining: self.has_read_imagining || other.has_read_imagining,
            oldest_variable: [self, other]
                .iter()
                .filter_map(|it| it.oldest_variable)
                .min(),
        }
    }
}

impl Tally {
    fn is_worth_trying(&mut self) -> bool {
        self.calls = self.calls.wrapping_add(1);
        self.run < FAIR_TRIAL
            || self.reused >= self.run / 4
            || self.calls.is_multiple_of(SAMPLING_INTERVAL)
    }
}

impl Reuse {
    /// The running work depends on something that no record holds, such as a throw of the dice.
    pub fn saw_unrepeatable(&self) {
        self.add(Caveats {
            is_unrepeatable: true,
            ..Caveats::default()
        });
    }

    pub fn saw_steps_read(&self) {
        self.add(Caveats {
            has_read_steps: true,
            ..Caveats::default()
        });
    }

    /// The running work has looked at all that has been imagined so far.
    pub fn saw_imagining_read(&self) {
        self.add(Caveats {
            has_read_imagining: true,
            ..Caveats::default()
        });
    }

    #[inline(never)]
    pub(in crate::eval) fn saw_captured(&self, variables: &[Local]) {
        self.add(Caveats {
            oldest_variable: variables.iter().filter_map(Local::captured_at).min(),
            ..Caveats::default()
        });
    }

    fn add(&self, caveats: Caveats) {
        self.caveats.set(self.caveats.get().with(caveats));
    }

    /// Runs work with no records but its own, so that its effort does not depend on earlier work.
    pub fn afresh<T>(&self, work: impl FnOnce() -> T) -> T {
        let earlier = self.records.take();
        let answer = work();
        self.records.replace(earlier);
        answer
    }

    /// Frees the records' memory. Answers whether there were any.
    pub fn forget(&self) -> bool {
        self.records.take().bytes > 0
    }
}

impl Context<'_> {
    /// Sends a message, or reuses what it did before. `to_data` makes its answer one that a record
    /// can hold.
    pub fn ask_reusing(
        &self,
        receiver: ObjectId,
        message: Symbol,
        args: &[Value],
        to_data: fn(Operand) -> Outcome<Value>,
    ) -> Outcome<Reusable> {
        let work = || {
            let mut args: SmallVec<[Operand; 2]> = args.iter().map(Operand::from).collect();
            self.deliver(receiver, message, &message.text(), None, &mut args)
                .and_then(to_data)
        };
        let Some(call) = self.call_to_reuse(receiver, message, args) else {
            return work().map(|answer| Reusable {
                answer,
                effects: None,
            });
        };
        let record = self.record_of(&call);
        let mut records = self.reuse().records.borrow_mut();
        let tally = records.tallies.entry(message).or_default();
        match record {
            Some(record) => {
                tally.reused = tally.reused.saturating_add(1);
                drop(records);
                Ok(self.repeat(&record))
            }
            None => {
                tally.run = tally.run.saturating_add(1);
                drop(records);
                self.run_and_record(call, work)
            }
        }
    }

    /// The sends and calls that have really run: a measure of time that repeats on any machine.
    pub fn effort(&self) -> u64 {
        self.load_watch().calls_on_world() - self.reuse().calls_spared.get()
    }

    /// Only work that nobody hears or watches can be left undone.
    #[inline]
    pub fn may_reuse(&self) -> bool {
        (self.search_mode().is_in_step() || self.imagination().is_active())
            && matches!(self.tracer().setting.get(), Trace::Off | Trace::FreeText)
            && !self.store().has_guests()
            && self.confinement().level().is_none()
            && !self.enforcer().is_checking()
    }

    fn call_to_reuse(&self, receiver: ObjectId, message: Symbol, args: &[Value]) -> Option<Call> {
        if !self.may_reuse() {
            return None;
        }
        let mut records = self.reuse().records.borrow_mut();
        let generation = self.store().generation();
        if records.generation != generation
            || records.bytes > self.budget().limits.memory / MEMORY_SHARES
        {
            *records = Records {
                generation,
                ..Records::default()
            };
        }
        if !records
            .tallies
            .entry(message)
            .or_default()
            .is_worth_trying()
        {
            return None;
        }
        Some(Call {
            receiver,
            message,
            args: args.iter().cloned().collect(),
            sender: *self.activation,
            circumstances: self.world().circumstances()?,
            imagining: self.imagination().outlook(),
            is_isolated: self.budget().is_isolated(),
            is_checking_refusal: self.events().is_checking_refusal(),
            watches_free_text: self.tracer().setting.get() == Trace::FreeText,
        })
    }

    fn record_of(&self, call: &Call) -> Option<Rc<Record>> {
        let heeds = |class, message, arity| self.acts_on(class, message, arity);
        let records = self.reuse().records.borrow();
        let record = records.trees.get(call)?.find(&self.world(), &heeds)?;
        let steps_left = self.budget().steps_left();
        let has_room =
            !record.caveats.has_read_steps && record.steps <= steps_left / STEPS_TO_SPARE;
        (has_room || record.steps_before == steps_left).then(|| record.clone())
    }

    fn repeat(&self, record: &Record) -> Reusable {
        self.world_mut().repeat(&record.effects);
        self.imagination().repeat(&record.imagined);
        self.budget().charge(record.steps);
        self.load_watch()
            .count_calls_on_world(record.calls_on_world);
        let spared = &self.reuse().calls_spared;
        spared.set(spared.get() + record.calls_on_world - LEAST_WORK);
        self.reuse().add(record.caveats);
        if record.has_read_time {
            self.search_mode().has_read_time.set(true);
        }
        Reusable {
            answer: record.answer.clone(),
            effects: Some(record.effects.clone()),
        }
    }

    fn run_and_record(
        &self,
        call: Call,
        work: impl FnOnce() -> Outcome<Value>,
    ) -> Outcome<Reusable> {
        let reuse = self.reuse();
        let time_flag = &self.search_mode().has_read_time;
        let outer_caveats = reuse.caveats.take();
        let had_read_time = time_flag.take();
        let generation = self.store().generation();
        let doubts = self.search_mode().surprises();
        let moment = self.world().moment();
        let imagined_before = self.imagination().mark();
        let steps_before = self.budget().steps_left();
        let calls_before = self.load_watch().calls_on_world();
        let recording = self.world_mut().begin_recording();

        let outcome = work();

        let caveats = reuse.caveats.get();
        let has_read_time = time_flag.get();
        reuse.add(outer_caveats);
        time_flag.set(had_read_time || has_read_time);
        let calls_on_world = self.load_watch().calls_on_world() - calls_before;
        let depends_on_more = caveats.is_unrepeatable
            || caveats.oldest_variable.is_some_and(|born| born <= moment)
            || caveats.has_read_imagining && call.imagining.is_some()
            || self.search_mode().surprises() != doubts
            || self.store().generation() != generation;
        let is_worth_keeping = calls_on_world >= LEAST_WORK
            && !depends_on_more
            && self.world().is_repeatable(&recording);
        let answer = match outcome {
            Ok(answer) if is_worth_keeping => answer,
            outcome => {
                self.world_mut().drop_recording(recording);
                return outcome.map(|answer| Reusable {
                    answer,
                    effects: None,
                });
            }
        };

        let (inputs, effects) = self.world_mut().finish_recording(recording);
        let heeds = |class, message, arity| self.acts_on(class, message, arity);
        let read = |input| (input, self.world().reading(input, &heeds));
        let readings = inputs.into_iter().map(read).collect();
        self.world_mut().repeat(&effects);
        let record = Record {
            answer: answer.clone(),
            effects: effects.clone(),
            imagined: self.imagination().since(imagined_before),
            caveats: Caveats {
                oldest_variable: None,
                ..caveats
            },
            has_read_time,
            steps_before,
            steps: steps_before.saturating_sub(self.budget().steps_left()),
            calls_on_world,
        };
        reuse.records.borrow_mut().add(call, readings, record);
        Ok(Reusable {
            answer,
            effects: Some(effects),
        })
    }
}

impl Records {
    fn add(&mut self, call: Call, readings: input_tree::Readings, record: Record) {
        let effect_count = record.effects.count();
        let answer_bytes = record.answer.bytes() as usize;
        let tree = self.trees.entry(call).or_default();
        let new_inputs = tree.insert(readings, Rc::new(record));
        self.bytes +=
            BYTES_PER_RECORD + (new_inputs + effect_count) * BYTES_PER_ENTRY + answer_bytes;
    }
}
