//! Searches around a walkthrough. One that stops short of a win is first carried on to one.

use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::detours::{self, Detour, DetourOutcome};
use super::novelty_search::NoveltySearch;
use super::probe::{Probe, SearchLimit};
use super::shorten::shorten;
use super::state_cache::{Edge, StateCache};
use super::{
    Progress, SearchOptions, SearchResult, SearchStep, SearchTarget, Walkthrough, Winnability,
    exhaust, make_sure_of_no,
};
use crate::eval::Trace;
use crate::report::Outcome;
use crate::session::Session;

/// How many states, and tries, may go into proving that one detour is hopeless.
const STATES_FOR_A_PROOF: usize = 800;
const TRIES_FOR_A_PROOF: u64 = 10_000;

pub(super) fn explore_around(
    session: &mut Session,
    search_target: &SearchTarget,
    walkthrough: &Walkthrough,
    search_options: &SearchOptions,
    progress: Progress,
) -> Outcome<SearchResult> {
    let coverage = Coverage::of(search_target.player);
    // Time is left out of the states, unless some script turns out to read it.
    session.peek(|me| Ok(me.search_mode().has_read_time.replace(false)))?;
    walkthrough.add_extra_moves(session, search_target, search_options)?;
    let has_read_time = || {
        session
            .peek(|me| Ok(me.search_mode().has_read_time.get()))
            .unwrap_or(true)
    };
    let mut attempt = |counts_time| {
        session.peek(|me| {
            survey(
                StateCache::new(Probe::new(
                    me,
                    search_target,
                    search_options,
                    &coverage,
                    counts_time,
                )),
                walkthrough,
                progress,
            )
        })
    };
    let timeless = (!has_read_time()).then(|| attempt(false));
    let mut findings = timeless
        .filter(|_| !has_read_time())
        .unwrap_or_else(|| attempt(true))?;
    findings.detours = findings
        .detours
        .map(|detours| settle_doubts(session, search_target, detours, search_options, progress));
    Ok(findings)
}

fn survey(
    mut cache: StateCache,
    walkthrough: &Walkthrough,
    progress: Progress,
) -> Outcome<SearchResult> {
    let (start, mut way) = walkthrough.follow(&mut cache)?;
    let end = way.last().and_then(|edge| edge.to).unwrap_or(start);
    let rest = if cache.is_won(end) {
        Some(Vec::new())
    } else {
        NoveltySearch::default().advance(&mut cache, end, u64::MAX, progress)
    };
    let mut findings = SearchResult::default();
    if let Some(rest) = rest {
        way.extend(shorten(&mut cache, end, rest));
        let (detours, stopped_after) = detours::find(&mut cache, start, &way, progress);
        let win = Some(way.iter().map(Edge::step).collect());
        findings = SearchResult {
            answer: Winnability::Yes,
            win,
            detours: Some(detours),
            stopped_after,
            ..findings
        };
    } else {
        findings.unseen = Some(cache.probe.coverage.unseen(cache.probe.me.store()));
    }
    let is_news = |it: &SearchLimit| {
        matches!(
            it,
            SearchLimit::Falls
                | SearchLimit::States
                | SearchLimit::Memory
                | SearchLimit::Time
                | SearchLimit::Interrupted
        )
    };
    Ok(SearchResult {
        states: cache.summaries.len(),
        bounds: cache.probe.bounds.into_iter().filter(is_news).collect(),
        ..findings
    })
}

/// Gives each detour after which no win was found a short exhaustive search.
fn settle_doubts(
    session: &mut Session,
    search_target: &SearchTarget,
    detours: Vec<Detour>,
    search_options: &SearchOptions,
    progress: Progress,
) -> Vec<Detour> {
    let count = detours.len();
    let mut too_large = FxHashSet::default();
    let settled = detours
        .into_iter()
        .zip(count..)
        .filter_map(|(mut detour, done)| {
            progress(done, 2 * count);
            let is_late = session.interrupt().is_raised()
                || search_options
                    .deadline
                    .is_some_and(|it| session.host().elapsed() > it);
            if matches!(detour.fate, DetourOutcome::Doubtful)
                && !is_late
                && !too_large.contains(&detour.player_changes)
            {
                detour.fate = fate_after(session, search_target, &detour.steps, search_options)?;
                too_large.extend(
                    matches!(detour.fate, DetourOutcome::Doubtful)
                        .then(|| detour.player_changes.clone()),
                );
            }
            Some(detour)
        });
    settled.collect()
}

/// Nothing if it can still be won.
fn fate_after(
    session: &mut Session,
    search_target: &SearchTarget,
    steps: &[SearchStep],
    search_options: &SearchOptions,
) -> Option<DetourOutcome> {
    let mark = session.mark();
    let coverage = Coverage::default();
    let effort = (
        &SearchOptions {
            max_states: STATES_FOR_A_PROOF,
            finds_dead_ends: false,
            ..*search_options
        },
        TRIES_FOR_A_PROOF,
    );
    let taken = session.run("explore", |me| {
        steps
            .iter()
            .try_for_each(|step| search_target.take(me, step).map(drop))
    });
    let answers = taken.and_then(|()| {
        let findings = exhaust(session, search_target, effort, &coverage, &mut |_, _| {})?;
        Ok((
            findings.answer,
            make_sure_of_no(
                session,
                search_target,
                effort,
                &coverage,
                findings,
                &mut |_, _| {},
            )?
            .answer,
        ))
    });
    drop(session.peek(|me| Ok(me.tracer().setting.replace(Trace::Off))));
    session.take_back_to(mark);
    match answers {
        Ok((_, Winnability::Yes)) => None,
        Ok((_, Winnability::No)) => Some(DetourOutcome::Hopeless),
        Ok((Winnability::No, Winnability::Unknown)) => Some(DetourOutcome::Stuck),
        _ => Some(DetourOutcome::Doubtful),
    }
}
