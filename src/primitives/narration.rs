//! Who is played, who hears what, and the telling of it.

use rhai::Array;
use smallvec::SmallVec;

use crate::eval::{Args, Context, Operand, OutputLevel, Primitive, as_object, primitive};
use crate::report::{Event, Mention, Outcome, TextRun, has_marks, runs_in, shielded, unshielded};
use crate::world::{ObjectId, Role, Seat, Symbol, World};

const PLAY_ADVICE: &str = "take this out, and start play with `askworld play --as NAME`";

pub const PRIMITIVES: &[Primitive] = &[
    primitive(
        "narrate(text, where?)",
        "Tells what happens, unless a file is loading. `where` is an object or a list; the \
         default is where the speaker is.",
        narrate,
    ),
    primitive(
        "set_player(object)",
        "Puts the prompt in play: each line goes to `object.obey(line)`. `()` ends play.",
        |me, args| assign(me, args, Role::Player),
    )
    .acting()
    .not_for_guests("choose who is played", PLAY_ADVICE),
    primitive(
        "current_player()",
        "The character whose command is running, or the only one played, or `()`.",
        |me, _| Ok(me.world().current_player().into()),
    ),
    primitive(
        "set_listener(object)",
        "Limits narration to the place where `object` is. `()` lets all of it through.",
        |me, args| assign(me, args, Role::Listener),
    )
    .acting()
    .not_for_guests("choose what is heard", PLAY_ADVICE),
    primitive(
        "hearers(where?)",
        "Who would hear `narrate` there: each a person, or `()` for the prompt.",
        hearers,
    )
    .for_library(),
    primitive(
        "narrate_to(hearer, text, where?)",
        "As `narrate`, for one of the `hearers` alone.",
        narrate_to,
    )
    .for_library(),
    primitive(
        "narrate_display(text, heading, hearer?)",
        "Narrates what a page sets apart: a place's heading, or with `()` the title.",
        narrate_display,
    )
    .for_library(),
    primitive(
        "privately(person, closure)",
        "Calls a closure, whose narration reaches only the person if they are played.",
        |me, args| {
            let closure = args.get(1, "a closure")?;
            let spot = args.spot();
            let seat = args.values[0]
                .as_object()
                .and_then(|person| seat_of(&me.world(), person));
            let only_seat = &me.events().only_seat;
            only_seat.during(seat.or(only_seat.get()), || {
                me.call_procedure(&closure, None, &mut [], spot)
            })
        },
    )
    .for_library(),
    primitive(
        "is_published()",
        "Whether the narration goes to the reader of a published page.",
        |me, _| Ok(me.events().console.borrow().is_published().into()),
    )
    .for_library(),
    primitive(
        "is_served()",
        "Whether `askworld serve` is sharing this world.",
        |me, _| Ok(me.events().console.borrow().is_served().into()),
    ),
    primitive(
        "fall_silent(is_silent, person?)",
        "Stops one seat's narration for the rest of the command, or lets it go on.",
        |me, args| {
            // No rollback would take this back.
            if !me.imagination().is_active() {
                me.events().set_ended(seat_in(me, args, 1)?, args.truth(0)?);
            }
            Ok(Operand::NOTHING)
        },
    )
    .for_library(),
    primitive(
        "seat_player(person)",
        "Has a further person played, from a seat of their own.",
        |me, args| {
            me.confinement().forbid("take over the prompt")?;
            let person = args.object(0)?;
            me.world().class_of(person)?;
            me.world_mut().seat(person);
            Ok(Operand::NOTHING)
        },
    )
    .acting()
    .for_library()
    .not_for_guests("choose who is played", PLAY_ADVICE),
    primitive(
        "unseat_player(person)",
        "Ends a further player's play.",
        |me, args| {
            me.confinement().forbid("take over the prompt")?;
            let person = args.object(0)?;
            me.world_mut().unseat(person);
            Ok(Operand::NOTHING)
        },
    )
    .acting()
    .for_library()
    .not_for_guests("choose who is played", PLAY_ADVICE),
    primitive(
        "seated_players()",
        "The further players, oldest first.",
        |me, _| Ok(me.world().seated_players().collect()),
    )
    .for_library(),
    primitive(
        "has_seated_players()",
        "Whether there are any further players.",
        |me, _| Ok(me.world().seated_players().next().is_some().into()),
    )
    .for_library(),
    primitive(
        "is_seated(person)",
        "Whether the person is one of the further players.",
        |me, args| {
            let person = args.values[0].as_object();
            let seat = person.and_then(|person| me.world().seat_of(person));
            Ok(matches!(seat, Some(Seat::Of(_))).into())
        },
    )
    .for_library(),
    primitive(
        "is_played(person)",
        "Whether anyone plays the person.",
        |me, args| {
            Ok(args.values[0]
                .as_object()
                .and_then(|person| me.world().seat_of(person))
                .is_some()
                .into())
        },
    )
    .for_library(),
];

fn assign(me: &Context, args: &Args, role: Role) -> Outcome<Operand> {
    me.confinement().forbid("take over the prompt")?;
    let object = args.optional_object(0)?;
    let mut world = me.world_mut();
    match (world.acting_seat(), role, object) {
        (Seat::Main, ..) => world.set_role(role, object),
        // A further player always hears just what is near.
        (Seat::Of(_), Role::Listener, _) => {}
        (Seat::Of(player), Role::Player, Some(next)) if next == player => {}
        (Seat::Of(player), Role::Player, next) => {
            world.unseat(player);
            if let Some(next) = next {
                world.seat(next);
            }
        }
    }
    Ok(Operand::NOTHING)
}

/// The seat of the hearer in an argument. With no such argument it is the acting seat.
fn seat_in(me: &Context, args: &Args, index: usize) -> Outcome<Seat> {
    let world = me.world();
    if index >= args.values.len() {
        return Ok(world.acting_seat());
    }
    Ok(args
        .optional_object(index)?
        .and_then(|person| seat_of(&world, person))
        .unwrap_or_default())
}

/// One who has just quit keeps the seat until the command ends, to hear the farewell.
fn seat_of(world: &World, person: ObjectId) -> Option<Seat> {
    Some(Seat::Of(person))
        .filter(|&seat| seat == world.acting_seat())
        .or_else(|| world.seat_of(person))
}

/// With none, the seat hears everything.
fn listener_at(world: &World, seat: Seat) -> Option<ObjectId> {
    match seat {
        Seat::Main => world.role(Role::Listener),
        Seat::Of(player) => Some(player),
    }
}

/// The objects around which something is heard. With none, it is heard everywhere.
struct Earshot(SmallVec<[ObjectId; 2]>);

impl Earshot {
    fn in_argument(me: &Context, args: &mut Args, index: usize) -> Outcome<Self> {
        if let Some(speaker) = me.activation().actor {
            me.check_reach(speaker, "speak or act for")?;
        }
        let world = me.world();
        Ok(Self(match args.given(index) {
            Some(_) if args.is::<Array>(index) => {
                args.list(index)?.iter().filter_map(as_object).collect()
            }
            Some(other) if world.role(Role::Listener).is_none() => {
                other.as_object().into_iter().collect()
            }
            Some(_) => [args.object(index)?].into_iter().collect(),
            // A speaker that is nowhere, such as the clock, is heard everywhere.
            None => {
                let is_somewhere = |&it: &_| {
                    matches!(world.location(it), Ok(Some(_)))
                        || world.is_a(it, Symbol::new("place"))
                };
                me.activation()
                    .actor
                    .filter(is_somewhere)
                    .into_iter()
                    .collect()
            }
        }))
    }

    /// The place of the scene that a seat can hear.
    fn place_for(&self, world: &World, seat: Seat) -> Option<ObjectId> {
        let outermost = |object| world.surroundings(object).last();
        let listener = listener_at(world, seat);
        let is_in_earshot =
            |place: &ObjectId| listener.is_none_or(|listener| outermost(listener) == Some(*place));
        self.0
            .iter()
            .rev()
            .filter_map(|&object| outermost(object))
            .find(is_in_earshot)
    }

    fn audience(&self, me: &Context) -> SmallVec<[Seat; 2]> {
        if me.events().voice() != OutputLevel::Full {
            return SmallVec::new();
        }
        let world = me.world();
        let outermost = |object| world.surroundings(object).last();
        let places = SmallVec::<[_; 2]>::from_iter(self.0.iter().map(|&it| outermost(it)));
        let hears = |&seat: &Seat| {
            let is_near =
                || listener_at(&world, seat).is_none_or(|it| places.contains(&outermost(it)));
            (places.is_empty() || is_near()) && me.events().takes_narration(seat)
        };
        match me.events().only_seat.get() {
            Some(Seat::Of(player)) if world.seat_of(player).is_none() => SmallVec::new(),
            Some(seat) => Some(seat).into_iter().filter(hears).collect(),
            None => {
                let further = world.seated_players().map(Seat::Of);
                [Seat::Main]
                    .into_iter()
                    .chain(further)
                    .filter(hears)
                    .collect()
            }
        }
    }

    fn tell(&self, me: &Context, seat: Seat, text: String) -> Outcome<()> {
        let Some(text) = me.narration_for(seat, text) else {
            return Ok(());
        };
        let place = self
            .place_for(&me.world(), seat)
            .map(|place| me.store().mention(place));
        let speaker = me
            .activation()
            .actor
            .map(|speaker| me.store().mention(speaker));
        let (text, runs) = typeset(me, text);
        me.events().tell_from(
            me.guests().speaking(),
            Event::Narration {
                text,
                runs,
                place,
                speaker,
                hearer: hearer_at(me, seat),
            },
        )
    }
}

/// The text as a pipe shows it, and its runs if it has any Markdown.
fn typeset(me: &Context, mut text: String) -> (String, Vec<TextRun>) {
    if !has_marks(&text) || !me.program().has_markdown() {
        return (unshielded(text), Vec::new());
    }
    let world = me.world();
    let names = world.everything().map(|it| world.name(it));
    for name in names.filter(|name| has_marks(name) && name.contains(char::is_alphanumeric)) {
        text = text.replace(name.as_str(), &shielded(&name));
    }
    let runs = runs_in(&text);
    let plain = runs.iter().map(TextRun::plain).collect();
    let is_styled = |it: &TextRun| it.is_emphasised || it.is_strong || it.target.is_some();
    let is_set = runs.iter().any(is_styled);
    (plain, if is_set { runs } else { Vec::new() })
}

fn hearer_at(me: &Context, seat: Seat) -> Option<Mention> {
    match seat {
        Seat::Main => None,
        Seat::Of(player) => Some(me.store().mention(player)),
    }
}

fn narrate(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let scene = Earshot::in_argument(me, args, 1)?;
    if let Some((&last, others)) = scene.audience(me).split_last() {
        let text = args.printed(0)?;
        for &seat in others.iter() {
            scene.tell(me, seat, text.clone())?;
        }
        scene.tell(me, last, text)?;
    }
    Ok(Operand::NOTHING)
}

fn hearers(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let person_at = |seat| match seat {
        Seat::Main => me.world().role(Role::Player),
        Seat::Of(player) => Some(player),
    };
    let seats = Earshot::in_argument(me, args, 0)?.audience(me);
    Ok(seats
        .into_iter()
        .map(|seat| Operand::from(person_at(seat)).into_dynamic())
        .collect())
}

fn narrate_to(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let seat = seat_in(me, args, 0)?;
    if me.events().takes_narration(seat) {
        Earshot::in_argument(me, args, 2)?.tell(me, seat, args.printed(1)?)?;
    }
    Ok(Operand::NOTHING)
}

fn narrate_display(me: &Context, args: &mut Args) -> Outcome<Operand> {
    let seat = seat_in(me, args, 2)?;
    let text = args.text_of(0);
    if me.events().takes_narration(seat)
        && !text.is_empty()
        && let Some(text) = me.narration_for(seat, text)
    {
        let heading = args.given(1).map(|_| args.text_of(1));
        me.events().tell_from(
            me.guests().speaking(),
            Event::Display {
                text,
                heading,
                hearer: hearer_at(me, seat),
            },
        )?;
    }
    Ok(Operand::NOTHING)
}
