//! Ticks and timers. Each object's turn is isolated, so one failure spoils no other.

use rhai::Dynamic;

use crate::eval::{
    Args, Context, GUEST_SHARE, Mistake, Operand, OutputLevel, Primitive, TurnOutcome, primitive,
};
use crate::program::refusal;
use crate::report::{Event, Fault, FaultKind, Guest, Outcome};
use crate::world::{ObjectId, Symbol, Text, Timer, TimerId, Value};

const TICK_ADVICE: &str =
    "take this out, since the host ticks it; to act later, use `after` or `clock_tick`";
/// A guest's object or timer that fails this many times running stops.
const MOST_FAILURES: u8 = 3;
/// The library's slot that counts them for an object.
const FAILED_TURNS: &str = "_failed_turns";

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "tick(n?)",
        "Advances the world's clock, once or `n` times.",
        |me, args| tick(me, args.given(0).map_or(Ok(1), |_| args.count(0, 0))?).map(Operand::from),
    )
    .acting()
    .not_for_guests("tick the clock", TICK_ADVICE),
    primitive(
        "after(ticks, object, message, args...)",
        "Sends a message once, that many ticks from now. Answers the timer.",
        |me, args| start_timer(me, args, Repeat::Never),
    )
    .acting(),
    primitive(
        "every(ticks, object, message, args...)",
        "Sends a message again and again, that many ticks apart. Answers the timer.",
        |me, args| start_timer(me, args, Repeat::ForEver),
    )
    .acting(),
    primitive(
        "cancel(timer)",
        "Stops a timer. Answers whether it was still running.",
        |me, args| {
            me.confinement().forbid("use timers")?;
            let timer = args
                .given(0)
                .map(|_| args.get::<TimerId>(0, "a timer"))
                .transpose()?;
            let setter = timer.and_then(|id| Some(me.world().timer(id)?.guest));
            if me.guests().acting().is_some() && setter.is_some_and(|it| it != me.guests().acting())
            {
                return Err(refusal("cancel another's timer", ""));
            }
            Ok(timer
                .is_some_and(|timer| me.world_mut().cancel_timer(timer))
                .into())
        },
    )
    .acting(),
    primitive(
        "clock_add(clock, object)",
        "Puts an object on a clock's list.",
        |me, args| {
            let clock = usable_clock(me, args)?;
            let member = args.object(1)?;
            me.require_own(member, "schedule", "install only what your own code made")?;
            Ok(me.world_mut().join_clock(clock, member)?.into())
        },
    )
    .acting(),
    primitive(
        "clock_remove(clock, object)",
        "Takes an object off a clock's list.",
        |me, args| {
            let clock = usable_clock(me, args)?;
            let member = args.object(1)?;
            me.require_own(member, "unschedule", "")?;
            me.world_mut().leave_clock(clock, member);
            Ok(Operand::NOTHING)
        },
    )
    .acting(),
    primitive(
        "clock_time(clock)",
        "How many ticks a clock has made.",
        |me, args| {
            let clock = usable_clock(me, args)?;
            me.search_mode().has_read_time.set(true);
            Ok((me.world().time(clock) as i64).into())
        },
    ),
    primitive(
        "milliseconds_elapsed()",
        "Real time since some fixed moment, for a protocol with a time limit.",
        |me, _| {
            me.reuse().saw_unrepeatable();
            Ok((me.budget().now().as_millis() as i64).into())
        },
    )
    .for_library(),
    primitive(
        "clock_advance(clock)",
        "Sends the clock `announce(time)`, gives each object on it a turn, and fires the timers.",
        |me, args| advance(me, usable_clock(me, args)?).map(Operand::from),
    )
    .acting(),
];

fn usable_clock(me: &Context, args: &Args) -> Outcome<ObjectId> {
    me.confinement().forbid("use the clock")?;
    args.object(0)
}

#[derive(PartialEq)]
enum Repeat {
    Never,
    ForEver,
}

/// The receiver, the message and the arguments of a send that is to happen later. They start at the
/// second argument.
pub(super) fn later_send(me: &Context, args: &Args) -> Outcome<(ObjectId, Symbol, Vec<Value>)> {
    let ((object, spelling), rest): ((_, Text), _) = (args.send(1)?, &args.values[3..]);
    let class = me.world().class_of(object)?;
    let message = me.store().message(&spelling);
    if !me.understands(class, message) && !me.understands(class, Symbol::new("no_method")) {
        let searched = &me.world().lineage(class).to_vec();
        return Err(me.explain(Mistake::NotUnderstood {
            object,
            spelling: &spelling,
            arity: rest.len(),
            searched,
        }));
    }
    Ok((
        object,
        message,
        rest.iter().map(Operand::to_value).collect::<Outcome<_>>()?,
    ))
}

fn start_timer(me: &Context, args: &Args, repeat: Repeat) -> Outcome<Operand> {
    me.confinement().forbid("use timers")?;
    let (ticks, (target, message, args)) = (args.count(0, 1)?, later_send(me, args)?);
    me.check_may_send(target, message)?;
    let guest = me.guests().acting();
    if let Some(guest) = guest {
        let world = me.world();
        me.budget().spend(world.timers().count() as u64 / 8)?;
        if world.timers_of(guest).count() >= GUEST_SHARE.timers {
            let message = format!("too many timers: a guest's share is {}", GUEST_SHARE.timers);
            return Err(Fault::of(FaultKind::Limit, message)
                .help("`cancel` those that are no longer needed"));
        }
        me.count_stored(target, args.iter().map(Value::bytes).sum())?;
    }
    let timer = Timer {
        guest,
        failures: 0,
        due: me.world().now().saturating_add(ticks),
        period: (repeat == Repeat::ForEver).then_some(ticks),
        maker: me.activation().actor,
        target,
        message,
        args,
    };
    Ok(Dynamic::from(me.world_mut().start_timer(timer)?).into())
}

pub fn tick(me: &Context, times: u64) -> Outcome<()> {
    me.confinement().forbid("use the clock")?;
    let clock = me
        .world()
        .main_clock()
        .ok_or_else(|| Fault::new("the world's clock has been destroyed"))?;
    let outcome = (0..times).try_for_each(|done| {
        if times > 1 {
            me.events().tell(Event::Progress { done, total: times })?;
        }
        me.budget()
            .refunded(|| me.ask(clock, "clock_tick", &mut []))
            .and_then(|_| me.budget().check_limits())
    });
    if times > 1 {
        me.events().tell(Event::Progress {
            done: times,
            total: times,
        })?;
    }
    outcome
}

fn advance(me: &Context, clock: ObjectId) -> Outcome<()> {
    me.require_own(clock, "tick", TICK_ADVICE)?;
    let is_main = me.world().main_clock() == Some(clock);
    if is_main {
        me.forbid_guests("tick the clock", TICK_ADVICE)?;
        me.budget().begin_period();
    }
    let time = me.world_mut().advance(clock);
    let announce = Symbol::new("announce");
    let class = me.world().class_of(clock)?;
    // The library only narrates the number. Anyone else's `announce` might keep it.
    if !me
        .method_for(class, announce, 1)
        .is_some_and(|method| method.source.is_built_in())
    {
        me.search_mode().has_read_time.set(true);
    }
    me.ask_as(Some(clock), clock, announce, &mut [(time as i64).into()])
        .map(drop)?;
    let message = Symbol::new("clock_tick");
    let mut classes = me.world().classes_on_clock(clock);
    classes.retain(|&class| me.acts_on(class, message, 0));
    let turns = me.world().turns(clock, &classes);
    for turn in turns {
        if me.world().still_has_turn(clock, turn) {
            let guest = me.world().guest_of(turn.member);
            let send = |me: &Context| {
                me.ask_reusing(turn.member, message, &[], |_| Ok(Value::Nothing))
                    .map(|_| Operand::NOTHING)
            };
            let verdict = take_turn(
                me,
                guest,
                || me.on_behalf_of(Some(clock), send),
                || format!(" on tick {time}"),
            )?;
            if let Some(guest) = guest {
                count_turn(me, guest, (clock, turn.member), verdict)?;
            }
        }
    }
    if me.world().main_clock() == Some(clock) {
        fire_timers(me, time)?;
    }
    // Loading and searching keep lists of the objects that they have made.
    if me.events().voice() == OutputLevel::Full && me.world().has_much_to_forget() {
        me.world_mut().forget_newly_destroyed();
    }
    Ok(())
}

fn fire_timers(me: &Context, time: u64) -> Outcome<()> {
    loop {
        let Some((id, timer)) = me.world_mut().take_due_timer(time) else {
            return Ok(());
        };
        let mut args: Vec<_> = timer.args.iter().map(Operand::from).collect();
        let guest = timer.guest.or(me.world().guest_of(timer.target));
        let verdict = take_turn(
            me,
            guest,
            || me.ask_as(timer.maker, timer.target, timer.message, &mut args),
            || format!(" through a timer on tick {time}"),
        )?;
        if let Some(guest) = guest {
            count_firing(me, guest, (id, &timer), verdict);
        }
    }
}

/// What a turn means for its guest's count of failures.
#[derive(Clone, Copy)]
enum Verdict {
    Success,
    Failure,
    /// It was skipped, or another guest's code failed.
    Excused,
}

impl Verdict {
    fn failures_after(self, before: u8) -> u8 {
        match self {
            Self::Success => 0,
            Self::Failure => before.saturating_add(1),
            Self::Excused => before,
        }
    }
}

fn take_turn(
    me: &Context,
    guest: Option<Guest>,
    turn: impl FnOnce() -> Outcome<Operand>,
    when: impl FnOnce() -> String,
) -> Outcome<Verdict> {
    let outcome = match guest {
        Some(guest) => me.take_guests_turn(guest, turn)?,
        None => me
            .isolate(turn)?
            .map_or_else(TurnOutcome::Failed, |_| TurnOutcome::Done),
    };
    let fault = match outcome {
        TurnOutcome::Done => return Ok(Verdict::Success),
        TurnOutcome::Skipped => return Ok(Verdict::Excused),
        TurnOutcome::Failed(fault) => fault,
    };
    let fault = fault
        .sent(&when())
        .note("that turn was rolled back, and the tick went on");
    me.search_mode().saw_tick_error(&fault);
    let culprit = fault.guest();
    if culprit.is_none() || me.count_guests_fault(&fault) {
        me.events().tell_contained(fault)?;
    }
    Ok(if culprit == guest {
        Verdict::Failure
    } else {
        Verdict::Excused
    })
}

fn failed_turns(me: &Context, object: ObjectId) -> u8 {
    match me.world().slot(object, Symbol::library_own(FAILED_TURNS)) {
        Ok(&Value::Int(count)) => count as u8,
        _ => 0,
    }
}

fn set_failed_turns(me: &Context, object: ObjectId, count: u8) -> Outcome<()> {
    let slot = Symbol::library_own(FAILED_TURNS);
    Ok(me
        .world_mut()
        .set_slot(object, slot, Value::Int(count.into()))?)
}

fn count_turn(
    me: &Context,
    guest: Guest,
    (clock, member): (ObjectId, ObjectId),
    verdict: Verdict,
) -> Outcome<()> {
    let before = failed_turns(me, member);
    let failures = verdict.failures_after(before);
    if failures == before || !me.world().is_alive(member) {
        return Ok(());
    }
    // An inner object has no such slot, and gets no second chance.
    let is_counted = set_failed_turns(me, member, failures).is_ok();
    if failures >= MOST_FAILURES || !is_counted {
        me.world_mut().leave_clock(clock, member);
        let name = me.world().name(member);
        tell_of_stop(me, guest, format!("{name} leaves the clock"));
    }
    Ok(())
}

fn count_firing(me: &Context, guest: Guest, (id, timer): (TimerId, &Timer), verdict: Verdict) {
    let failures = verdict.failures_after(timer.failures);
    me.world_mut().set_timer_failures(id, failures);
    if failures >= MOST_FAILURES && me.world_mut().cancel_timer(id) {
        let name = me.world().name(timer.target);
        tell_of_stop(
            me,
            guest,
            format!(
                "the timer that sends `{}` to {name} is cancelled",
                timer.message
            ),
        );
    }
}

fn tell_of_stop(me: &Context, guest: Guest, what: String) {
    me.note_about(
        guest,
        format!("{what}, after failing {MOST_FAILURES} times running; `:guests {guest}` shows why"),
    );
}

/// Gives a guest's objects that have left the clock another chance, now that its code is new.
pub fn return_to_clock(me: &Context, guest: Guest) -> Outcome<()> {
    let objects: Vec<_> = me.world().objects_of(guest).collect();
    let clock = me.world().main_clock();
    for object in objects {
        let failures = failed_turns(me, object);
        if failures > 0 {
            set_failed_turns(me, object, 0)?;
        }
        if let Some(clock) = clock.filter(|_| failures >= MOST_FAILURES) {
            me.world_mut().join_clock(clock, object)?;
        }
    }
    Ok(())
}
