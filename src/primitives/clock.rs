//! Ticks and timers. Each object's turn is isolated, so one failure spoils no other.

use rhai::Dynamic;

use crate::eval::{Args, Context, Mistake, Operand, OutputLevel, Primitive, primitive};
use crate::report::{Event, Fault, Outcome};
use crate::world::{ObjectId, Symbol, Text, Timer, TimerId, Value};

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "tick(n?)",
        "Advances the world's clock, once or `n` times.",
        |me, args| tick(me, args.given(0).map_or(Ok(1), |_| args.count(0, 0))?).map(Operand::from),
    )
    .acting(),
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
        |me, _| Ok((me.budget().now().as_millis() as i64).into()),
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
    let timer = Timer {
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
            take_turn(
                me,
                || me.ask_as(Some(clock), turn.member, message, &mut []),
                || format!(" on tick {time}"),
            )?;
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
        let Some(timer) = me.world_mut().take_due_timer(time) else {
            return Ok(());
        };
        let mut args: Vec<_> = timer.args.iter().map(Operand::from).collect();
        take_turn(
            me,
            || me.ask_as(timer.maker, timer.target, timer.message, &mut args),
            || format!(" through a timer on tick {time}"),
        )?;
    }
}

fn take_turn(
    me: &Context,
    turn: impl FnOnce() -> Outcome<Operand>,
    when: impl FnOnce() -> String,
) -> Outcome<()> {
    if let Err(fault) = me.isolate(turn)? {
        let fault = fault
            .sent(&when())
            .note("that turn was rolled back, and the tick went on");
        me.search_mode().saw_tick_error(&fault);
        me.events().tell_contained(fault)?;
    }
    Ok(())
}
