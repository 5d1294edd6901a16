//! Ticks and timers. Each object's turn is isolated, so one failure spoils no other.

use rhai::Dynamic;

use super::{Args, Primitive, primitive};
use crate::script::console::Voice;
use crate::script::{Fault, Interpreter, Outcome, to_dynamic, to_value};
use crate::world::{ObjectId, Symbol, Timer, TimerId};

pub const PRIMITIVES: &[Primitive] = &[
    primitive("tick(n?)", "Advances the world's clock, once or `n` times.", |me, args| {
        me.tick(args.given(0).map_or(Ok(1), |_| args.count(0, 0))?).map(Dynamic::from)
    }),
    primitive(
        "after(ticks, object, message, args...)",
        "Sends a message once, that many ticks from now. Answers the timer.",
        |me, args| start_timer(me, args, Repeat::Never),
    ),
    primitive(
        "every(ticks, object, message, args...)",
        "Sends a message again and again, that many ticks apart. Answers the timer.",
        |me, args| start_timer(me, args, Repeat::ForEver),
    ),
    primitive("cancel(timer)", "Stops a timer. Answers whether it was still running.", |me, args| {
        me.confinement.forbid("use timers")?;
        let timer = args.given(0).map(|_| args.get::<TimerId>(0, "a timer")).transpose()?;
        Ok(timer.is_some_and(|timer| me.world_mut().cancel_timer(timer)).into())
    }),
    primitive("clock_add(clock, object)", "Puts an object on a clock's list.", |me, args| {
        let (clock, member) = (usable_clock(me, args)?, args.object(1)?);
        Ok(me.world_mut().join_clock(clock, member)?.into())
    }),
    primitive("clock_remove(clock, object)", "Takes an object off a clock's list.", |me, args| {
        let (clock, member) = (usable_clock(me, args)?, args.object(1)?);
        me.world_mut().leave_clock(clock, member);
        Ok(Dynamic::UNIT)
    }),
    primitive("clock_time(clock)", "How many ticks a clock has made.", |me, args| {
        let clock = usable_clock(me, args)?;
        me.rehearsal.has_read_time.set(true);
        Ok((me.world().time(clock) as i64).into())
    }),
    primitive(
        "clock_advance(clock)",
        "Sends the clock `announce(time)`, gives each object on it a turn, and fires the timers.",
        |me, args| me.advance(usable_clock(me, args)?).map(Dynamic::from),
    ),
];

fn usable_clock(me: &Interpreter, args: &Args) -> Outcome<ObjectId> {
    me.confinement.forbid("use the clock")?;
    args.object(0)
}

#[derive(PartialEq)]
enum Repeat {
    Never,
    ForEver,
}

fn start_timer(me: &Interpreter, args: &Args, repeat: Repeat) -> Outcome {
    me.confinement.forbid("use timers")?;
    let (ticks, (target, spelling)) = (args.count(0, 1)?, args.send(1)?);
    let (class, message) = (me.world().class_of(target)?, Symbol::message(&spelling));
    if !me.understands(class, message) && !me.understands(class, Symbol::new("no_method")) {
        let lineage = me.world().lineage(class).to_vec();
        return Err(me.not_understood(target, &spelling, args.values.len() - 3, &lineage));
    }
    let timer = Timer {
        due: me.world().now().saturating_add(ticks),
        period: (repeat == Repeat::ForEver).then_some(ticks),
        maker: me.activation.get().actor,
        target,
        message,
        args: args.values[3..].iter().map(to_value).collect::<Outcome<_>>()?,
    };
    Ok(Dynamic::from(me.world_mut().start_timer(timer)?))
}

impl Interpreter {
    pub fn tick(&self, times: u64) -> Outcome<()> {
        self.confinement.forbid("use the clock")?;
        let clock = self.world().main_clock().ok_or_else(|| Fault::new("the world's clock has been destroyed"))?;
        let outcome = (0..times).try_for_each(|done| {
            if times > 1 {
                self.console.borrow_mut().progress(done, times);
            }
            self.budget.refunded(|| self.ask(clock, "clock_tick", &mut [])).and_then(|_| self.budget.glance())
        });
        if times > 1 {
            self.console.borrow_mut().progress(times, times);
        }
        outcome
    }

    fn advance(&self, clock: ObjectId) -> Outcome<()> {
        let time = self.world_mut().advance(clock);
        let (announce, class) = (Symbol::new("announce"), self.world().class_of(clock)?);
        // The library only narrates the number. Anyone else's `announce` might keep it.
        if !self.answers_from_library(class, announce, 1) {
            self.rehearsal.has_read_time.set(true);
        }
        self.ask_as(Some(clock), clock, announce, &mut [(time as i64).into()]).map(drop)?;
        let message = Symbol::new("clock_tick");
        let mut classes = self.world().classes_on_clock(clock);
        classes.retain(|&class| self.acts_on(class, message, 0));
        let turns = self.world().turns(clock, &classes);
        for turn in turns {
            if self.world().still_has_turn(clock, turn) {
                self.take_turn(
                    || self.ask_as(Some(clock), turn.member, message, &mut []),
                    || format!(" on tick {time}"),
                )?;
            }
        }
        if self.world().main_clock() == Some(clock) { self.fire_timers(time) } else { Ok(()) }
    }

    fn fire_timers(&self, time: u64) -> Outcome<()> {
        loop {
            let Some(timer) = self.world_mut().take_due_timer(time) else { return Ok(()) };
            let mut args: Vec<_> = timer.args.iter().map(to_dynamic).collect();
            self.take_turn(
                || self.ask_as(timer.maker, timer.target, timer.message, &mut args),
                || format!(" through a timer on tick {time}"),
            )?;
        }
    }

    fn take_turn(&self, turn: impl FnOnce() -> Outcome, when: impl FnOnce() -> String) -> Outcome<()> {
        if let Err(fault) = self.isolate(turn)? {
            let fault = fault.sent(&when()).note("that turn was rolled back, and the tick went on");
            self.rehearsal.saw_tick_error(&fault);
            if self.voice.get() != Voice::Silent {
                self.console.borrow_mut().tick_error(&fault);
            }
        }
        Ok(())
    }
}
