//! Searches around a walkthrough. One that stops short of a win is first carried on to one.

use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::detours::{self, Detour, Fate};
use super::probe::{Bound, Probe};
use super::scout::Scout;
use super::shorten::shorten;
use super::terrain::{Edge, Terrain};
use super::{Answer, Findings, Progress, Quest, Step, Walkthrough, Wishes, exhaust, make_sure_of_no};
use crate::eval::Trace;
use crate::report::Outcome;
use crate::session::Session;

/// How many states, and tries, may go into proving that one detour is hopeless.
const STATES_FOR_A_PROOF: usize = 800;
const TRIES_FOR_A_PROOF: u64 = 10_000;

pub(super) fn explore_around(
    session: &mut Session,
    quest: &Quest,
    walkthrough: &Walkthrough,
    wishes: &Wishes,
    progress: Progress,
) -> Outcome<Findings> {
    let coverage = Coverage::of(quest.player);
    // Time is left out of the states, unless some script turns out to read it.
    session.peek(|me| Ok(me.rehearsal().has_read_time.replace(false)))?;
    walkthrough.teach(session, quest, wishes)?;
    let has_read_time = || session.peek(|me| Ok(me.rehearsal().has_read_time.get())).unwrap_or(true);
    let mut attempt = |counts_time| {
        session.peek(|me| {
            survey(Terrain::new(Probe::new(me, quest, wishes, &coverage, counts_time)), walkthrough, progress)
        })
    };
    let timeless = (!has_read_time()).then(|| attempt(false));
    let mut findings = timeless.filter(|_| !has_read_time()).unwrap_or_else(|| attempt(true))?;
    findings.detours = findings.detours.map(|detours| settle_doubts(session, quest, detours, wishes, progress));
    Ok(findings)
}

fn survey(mut terrain: Terrain, walkthrough: &Walkthrough, progress: Progress) -> Outcome<Findings> {
    let (start, mut way) = walkthrough.follow(&mut terrain)?;
    let end = way.last().and_then(|edge| edge.to).unwrap_or(start);
    let rest = if terrain.is_won(end) {
        Some(Vec::new())
    } else {
        Scout::default().advance(&mut terrain, end, u64::MAX, progress)
    };
    let mut findings = Findings::default();
    if let Some(rest) = rest {
        way.extend(shorten(&mut terrain, end, rest));
        let (detours, stopped_after) = detours::find(&mut terrain, start, &way, progress);
        let win = Some(way.iter().map(Edge::step).collect());
        findings = Findings { answer: Answer::Yes, win, detours: Some(detours), stopped_after, ..findings };
    } else {
        findings.unseen = Some(terrain.probe.coverage.unseen(terrain.probe.me.store()));
    }
    let is_news =
        |it: &Bound| matches!(it, Bound::Falls | Bound::States | Bound::Memory | Bound::Time | Bound::Interrupted);
    Ok(Findings {
        states: terrain.sights.len(),
        bounds: terrain.probe.bounds.into_iter().filter(is_news).collect(),
        ..findings
    })
}

/// Gives each detour after which no win was found a short exhaustive search.
fn settle_doubts(
    session: &mut Session,
    quest: &Quest,
    detours: Vec<Detour>,
    wishes: &Wishes,
    progress: Progress,
) -> Vec<Detour> {
    let (count, mut too_large) = (detours.len(), FxHashSet::default());
    let settled = detours.into_iter().zip(count..).filter_map(|(mut detour, done)| {
        progress(done, 2 * count);
        let is_late =
            session.interrupt().is_raised() || wishes.deadline.is_some_and(|it| session.host().elapsed() > it);
        if matches!(detour.fate, Fate::Doubtful) && !is_late && !too_large.contains(&detour.deeds) {
            detour.fate = fate_after(session, quest, &detour.steps, wishes)?;
            too_large.extend(matches!(detour.fate, Fate::Doubtful).then(|| detour.deeds.clone()));
        }
        Some(detour)
    });
    settled.collect()
}

/// Nothing if it can still be won.
fn fate_after(session: &mut Session, quest: &Quest, steps: &[Step], wishes: &Wishes) -> Option<Fate> {
    let (mark, coverage) = (session.mark(), Coverage::default());
    let effort = (&Wishes { max_states: STATES_FOR_A_PROOF, finds_dead_ends: false, ..*wishes }, TRIES_FOR_A_PROOF);
    let taken = session.run("explore", |me| steps.iter().try_for_each(|step| quest.take(me, step).map(drop)));
    let answers = taken.and_then(|()| {
        let findings = exhaust(session, quest, effort, &coverage, &mut |_, _| {})?;
        Ok((findings.answer, make_sure_of_no(session, quest, effort, &coverage, findings, &mut |_, _| {})?.answer))
    });
    drop(session.peek(|me| Ok(me.tracer().setting.replace(Trace::Off))));
    session.take_back_to(mark);
    match answers {
        Ok((_, Answer::Yes)) => None,
        Ok((_, Answer::No)) => Some(Fate::Hopeless),
        Ok((Answer::No, Answer::Unknown)) => Some(Fate::Stuck),
        _ => Some(Fate::Doubtful),
    }
}
