//! Searches around a walkthrough. One that stops short of a win is first carried on to one.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::coverage::Coverage;
use super::detours::{self, Detour, DetourOutcome, DetoursAtStep};
use super::job_board::JobBoard;
use super::novelty_search::{NoveltySearch, Runs};
use super::probe::{Probe, SearchLimit, Setting, Time};
use super::search_from_start::{exhaust, make_sure_of_no};
use super::shorten::shorten_steps;
use super::target::Breadth;
use super::{
    Search, SearchHost, SearchOptions, SearchResult, SearchStep, SearchTarget, Walkthrough,
    Winnability,
};
use crate::eval::Trace;
use crate::report::{Fault, Outcome};
use crate::session::Session;

/// How many states, and how much effort, may go into proving that one detour is hopeless.
const STATES_FOR_A_PROOF: usize = 800;
const EFFORT_FOR_A_PROOF: u64 = 300_000;

type DetourBoard = JobBoard<Result<DetoursAtStep, Vec<SearchLimit>>>;

pub(super) fn run(
    search: &Search,
    session: &mut Session,
    target: &SearchTarget,
    walkthrough: &Walkthrough,
    host: &mut dyn SearchHost,
) -> Outcome<SearchResult> {
    let coverage = Coverage::of(target.player);
    let mut findings = target.search(session, &search.options, &coverage, |setting| {
        let mut findings = find_win(search, setting, walkthrough, host)?;
        findings.check_win(setting);
        if let Some(win) = findings.win.clone() {
            try_detours(search, setting, &win, &mut findings, host);
        }
        Ok(findings)
    })?;
    settle_doubts(search, session, target, &mut findings, host);
    Ok(findings)
}

fn find_win(
    search: &Search,
    setting: Setting,
    walkthrough: &Walkthrough,
    host: &mut dyn SearchHost,
) -> Outcome<SearchResult> {
    let followed = walkthrough.follow(setting)?;
    let mut findings = SearchResult {
        slips: followed.slips,
        ..SearchResult::default()
    };
    if followed.is_won {
        findings.answer = Winnability::Yes;
        findings.win = Some(followed.steps);
    } else if findings.slips.iter().any(|it| it.is_mistake()) {
        findings.add_bound(SearchLimit::Walkthrough);
    } else {
        let kept = followed.steps.len();
        findings.unfinished_after = Some(kept);
        let runs = Runs::new(followed.steps, Breadth::Sensible);
        let mut novelty = NoveltySearch::default();
        host.with_helpers(
            &|session| search.help(session, |it| runs.help(it)),
            &mut |host| {
                while !novelty.is_over() {
                    novelty.take_run(&runs, setting, &mut |done, total| {
                        host.tell_progress(done, total)
                    });
                }
                runs.board.close();
            },
        );
        novelty.win = novelty
            .win
            .take()
            .map(|win| shorten_steps(setting, win, kept));
        findings.add_novelty(&novelty, 0);
        findings.add_unseen(setting);
    }
    Ok(findings)
}

fn try_detours(
    search: &Search,
    setting: Setting,
    win: &[SearchStep],
    findings: &mut SearchResult,
    host: &mut dyn SearchHost,
) {
    let board = DetourBoard::new(win.len());
    let job = |setting: Setting, after: usize| {
        let is_needless = &|| !board.is_wanted(after);
        Some(detours::find(
            Setting {
                is_needless,
                ..setting
            },
            win,
            after,
        ))
    };
    let help = |session: &mut Session| {
        search.help(session, |setting| {
            while board.do_next(&mut |after| job(setting, after)) {}
        })
    };
    findings.detours = Some(Vec::new());
    let mut limits = Probe::new(setting, Breadth::WithGuesses, Time::Counted);
    let mut errors = FxHashSet::default();
    host.with_helpers(&help, &mut |host| {
        for after in 0..win.len() {
            findings.stopped_after = Some(after);
            host.tell_findings(&|| findings.interrupted());
            let own_job = &mut |after| job(setting, after);
            let found = board.take(after, own_job, &mut || limits.may_go_on());
            let found = match found.unwrap_or_else(|| Err(limits.bounds.clone())) {
                Ok(found) => found,
                Err(bounds) => {
                    findings.add_news(bounds);
                    return board.close();
                }
            };
            findings.states += found.states;
            findings.add_news(found.bounds);
            for detour in found.detours {
                let fault = fault_of(&detour, win, &mut limits);
                // Each error is reported once.
                if fault
                    .as_ref()
                    .is_none_or(|it| errors.insert(it.location().map(|at| at.span())))
                {
                    findings
                        .detours
                        .get_or_insert_default()
                        .push((detour, fault));
                }
            }
            host.tell_progress(after + 1, 2 * win.len());
        }
        findings.stopped_after = None;
    });
}

fn fault_of(detour: &Detour, win: &[SearchStep], probe: &mut Probe) -> Option<Fault> {
    let steps = (detour.fate == DetourOutcome::Error).then(|| detour.steps(win))?;
    probe.last_fault_along(&steps)
}

impl SearchResult {
    fn add_news(&mut self, bounds: Vec<SearchLimit>) {
        for bound in bounds {
            if bound.ends_search() || bound == SearchLimit::Falls {
                self.add_bound(bound);
            }
        }
    }

    fn interrupted(&self) -> Self {
        let mut findings = self.clone();
        findings.add_bound(SearchLimit::Interrupted);
        findings
    }
}

/// Gives each detour after which no win was found a short exhaustive search. Of those in which the
/// player has done the same, the rest get none once one has proved too large.
fn settle_doubts(
    search: &Search,
    session: &mut Session,
    target: &SearchTarget,
    findings: &mut SearchResult,
    host: &mut dyn SearchHost,
) {
    let (Some(detours), Some(win)) = (&findings.detours, &findings.win) else {
        return;
    };
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for (number, (detour, _)) in detours.iter().enumerate() {
        if detour.fate == DetourOutcome::Doubtful {
            let group = groups.entry(detour.player_changes.clone()).or_default();
            group.push((number, detour.steps(win)));
        }
    }
    if groups.is_empty() {
        return;
    }
    host.tell_findings(&|| findings.interrupted());
    let board = JobBoard::new(groups.len());
    let job =
        |session: &mut Session, target: &SearchTarget, options: &SearchOptions, group: usize| {
            let mut fates = Vec::new();
            for (number, steps) in &groups[group] {
                let fate = fate_after(session, target, steps, options);
                if fate == Some(DetourOutcome::Doubtful) || !board.is_wanted(group) {
                    break;
                }
                fates.push((*number, fate));
            }
            Some(fates)
        };
    let help = |session: &mut Session| {
        if let Ok(target) = search.prepare(session) {
            let options = search.helpers_options();
            while board.do_next(&mut |group| job(session, &target, &options, group)) {}
        }
    };
    let mut fates = IndexMap::new();
    let interrupt = session.interrupt().clone();
    let clock = session.setup().host.clone();
    let limit_met = || match search.options.deadline {
        _ if interrupt.is_raised() => Some(SearchLimit::Interrupted),
        Some(deadline) if clock.elapsed() > deadline => Some(SearchLimit::Time),
        _ => None,
    };
    host.with_helpers(&help, &mut |host| {
        for group in 0..groups.len() {
            host.tell_progress(groups.len() + group, 2 * groups.len());
            let own_job = &mut |group| job(session, target, &search.options, group);
            let may_go_on = &mut || limit_met().is_none();
            fates.extend(board.take(group, own_job, may_go_on).unwrap_or_default());
        }
        board.close();
    });
    if let Some(bound) = limit_met() {
        findings.add_bound(bound);
    }
    let detours = findings.detours.take().into_iter().flatten().enumerate();
    let settled = detours.filter_map(|(number, (detour, fault))| {
        let fate = fates.get(&number).copied().unwrap_or(Some(detour.fate))?;
        Some((Detour { fate, ..detour }, fault))
    });
    findings.detours = Some(settled.collect());
}

/// Nothing if it can still be won.
fn fate_after(
    session: &mut Session,
    target: &SearchTarget,
    steps: &[SearchStep],
    options: &SearchOptions,
) -> Option<DetourOutcome> {
    let mark = session.mark();
    let coverage = Coverage::default();
    let options = SearchOptions {
        max_states: STATES_FOR_A_PROOF,
        finds_dead_ends: false,
        ..*options
    };
    let effort = (&options, EFFORT_FOR_A_PROOF);
    let taken = session.run("explore", |me| {
        steps
            .iter()
            .try_for_each(|step| target.take(me, step).map(drop))
    });
    let answers = taken.and_then(|()| {
        let unheard = &mut |_, _| {};
        let narrow = exhaust(
            session,
            target,
            effort,
            &coverage,
            Breadth::Sensible,
            unheard,
        )?;
        let narrow_answer = narrow.answer;
        let wide = make_sure_of_no(session, target, effort, &coverage, narrow, unheard)?;
        Ok((narrow_answer, wide.answer))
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
