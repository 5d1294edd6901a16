//! The exhaustive search and the search by novelty, in turns; and then, before the answer may be
//! no, the exhaustive one again with ever more of what a player could type.

use super::coverage::Coverage;
use super::exhaustive_search::ExhaustiveSearch;
use super::novelty_search::{NoveltySearch, Runs};
use super::probe::{Probe, SearchLimit, Setting, Time};
use super::shorten::shorten_steps;
use super::target::{Breadth, CommandCoverage};
use super::{Progress, Search, SearchHost, SearchOptions, SearchResult, SearchTarget, Winnability};
use crate::eval::UntrustedReason;
use crate::report::Outcome;
use crate::session::Session;

/// The effort that the exhaustive search spends before the search by novelty gets a turn.
const FIRST_TURN: u64 = 1_000_000;
/// How many times as much effort each of the novelty search's turns gets.
const NOVELTY_SHARE: u64 = 12;
/// The exhaustive search leaves this share of the time for the other to finish in.
const LAST_SHARE_OF_TIME: f64 = 0.1;

pub(super) fn run(
    search: &Search,
    session: &mut Session,
    target: &SearchTarget,
    host: &mut dyn SearchHost,
) -> Outcome<SearchResult> {
    let options = &search.options;
    let coverage = Coverage::of(target.player);
    let mut both_ways = |breadth| {
        target.search(session, options, &coverage, |setting| {
            Ok(search_both_ways(search, setting, breadth, host))
        })
    };
    let mut findings = both_ways(Breadth::Sensible)?;
    if findings.answer != Winnability::Yes && findings.is_whole() && target.adventure.is_some() {
        let wider = both_ways(Breadth::WithGuesses)?;
        if wider.answer != Winnability::No {
            findings = wider;
        }
    }
    if findings.answer == Winnability::Yes && findings.dead_end.is_some() {
        let verbs = target.unlisted_verbs(session);
        if !verbs.is_empty() {
            findings.add_bound(SearchLimit::Verbs(verbs));
        }
    }
    let progress = &mut |done, total| host.tell_progress(done, total);
    let effort = (options, u64::MAX);
    let mut findings = make_sure_of_no(session, target, effort, &coverage, findings, progress)?;
    target.search(session, options, &coverage, |setting| {
        findings.check_win(setting);
        findings.add_unseen(setting);
        Ok(findings)
    })
}

impl SearchResult {
    /// Whether the search ended for want of moves, and not at a limit of its own.
    fn is_whole(&self) -> bool {
        !self.bounds.iter().any(SearchLimit::ends_search)
    }

    /// Keeps a list of what was never reached only if the answer is unknown.
    pub(super) fn add_unseen(&mut self, setting: Setting) {
        let by_others = self.unseen.take();
        if self.answer == Winnability::Unknown {
            let unseen = self
                .unseen
                .insert(setting.coverage.unseen(setting.me.store()));
            if let Some(by_others) = by_others {
                unseen.narrow(&by_others);
            }
        }
    }

    /// Adds what the runs found. No win is shorter than `least_length`.
    pub(super) fn add_novelty(&mut self, novelty: &NoveltySearch, least_length: usize) {
        self.states = self.states.max(novelty.states);
        self.has_dice |= novelty.has_met_dice;
        self.unseen = novelty.unseen.clone();
        if let Some(win) = novelty.win.as_ref().filter(|_| self.win.is_none()) {
            self.answer = Winnability::Yes;
            self.is_shortest = win.len() <= least_length;
            self.win = Some(win.clone());
        }
        for bound in &novelty.bounds {
            if self.is_whole() || *bound == SearchLimit::Interrupted {
                self.add_bound(bound.clone());
            }
        }
    }
}

struct BothWays<'a> {
    setting: Setting<'a>,
    exhaustive: ExhaustiveSearch<'a>,
    novelty: NoveltySearch,
}

fn search_both_ways(
    search: &Search,
    setting: Setting,
    breadth: Breadth,
    host: &mut dyn SearchHost,
) -> SearchResult {
    let now = setting.me.budget().now();
    let sooner = |deadline: std::time::Duration| {
        deadline - deadline.saturating_sub(now).mul_f64(LAST_SHARE_OF_TIME)
    };
    let options = &SearchOptions {
        deadline: setting.options.deadline.map(sooner),
        ..*setting.options
    };
    let probe = Probe::new(Setting { options, ..setting }, breadth, Time::Ignored);
    let mut both = BothWays {
        setting,
        exhaustive: ExhaustiveSearch::new(probe),
        novelty: NoveltySearch::default(),
    };
    // A puzzle is likely to be small, so there the exhaustive search goes first, to its end.
    while setting.target.adventure.is_none() && !both.exhaustive.is_over() {
        both.exhaust(FIRST_TURN, host);
    }
    if !both.is_settled() {
        let runs = Runs::new(Vec::new(), breadth);
        host.with_helpers(
            &|session| search.help(session, |it| runs.help(it)),
            &mut |host| {
                both.take_turns(&runs, host);
                runs.board.close();
            },
        );
    }
    both.finish(host)
}

impl BothWays<'_> {
    /// Whether the exhaustive search has left nothing for the other to do.
    fn is_settled(&self) -> bool {
        let probe = &self.exhaustive.probe;
        self.exhaustive.first_win.is_some()
            || self.exhaustive.is_over() && !probe.is_stopped
            || probe.bounds.contains(&SearchLimit::Interrupted)
    }

    fn exhaust(&mut self, effort: u64, host: &mut dyn SearchHost) {
        let others = self.novelty.states;
        let progress = &mut |done: usize, total| host.tell_progress(done.max(others), total);
        self.exhaustive.advance(effort, progress);
        self.tell_findings(host);
    }

    fn take_turns(&mut self, runs: &Runs, host: &mut dyn SearchHost) {
        let mut turn = FIRST_TURN;
        loop {
            self.exhaust(turn, host);
            let mut effort = 0;
            while !self.is_settled() && !self.novelty.is_over() && effort / NOVELTY_SHARE < turn {
                let progress = &mut |done, total| host.tell_progress(done, total);
                effort += self.novelty.take_run(runs, self.setting, progress);
                self.tell_findings(host);
            }
            if self.is_settled() || self.novelty.is_over() {
                return;
            }
            turn = turn.saturating_mul(2);
        }
    }

    fn finish(mut self, host: &mut dyn SearchHost) -> SearchResult {
        let setting = self.setting;
        self.novelty.win = self
            .novelty
            .win
            .take()
            .map(|win| shorten_steps(setting, win, 0));
        let goes_on = setting.options.is_exhaustive || setting.options.finds_dead_ends;
        match self.novelty.win.as_ref().map(Vec::len) {
            // It is three fifths of the way to that win's depth, so a proof may be near.
            Some(length)
                if !goes_on
                    && 5 * self.exhaustive.least_length_unseen().min(length) > 3 * length =>
            {
                self.exhaust(FIRST_TURN.max(2 * self.exhaustive.probe.effort), host);
            }
            Some(_) if !goes_on => {}
            None if self.novelty.bounds.iter().any(SearchLimit::ends_search)
                && !self.is_settled() => {}
            _ => {
                while !self.exhaustive.is_over() {
                    self.exhaust(FIRST_TURN, host);
                }
            }
        }
        if !self.exhaustive.is_over() && self.novelty.win.is_some() {
            self.exhaustive.probe.note(SearchLimit::Won);
        }
        let mut findings = self.exhaustive.conclude();
        if findings.answer != Winnability::No || self.novelty.win.is_some() {
            if findings.answer == Winnability::No {
                // The runs tried more moves, so its proof does not hold.
                findings = SearchResult::default();
            }
            let least_length = self.exhaustive.least_length_unseen();
            findings.add_novelty(
                &self.novelty,
                if findings.states > 0 { least_length } else { 0 },
            );
        }
        if let (None, Some(steps)) = (&findings.error, &self.novelty.error) {
            let mut probe = Probe::new(setting, Breadth::WithGuesses, Time::Counted);
            let fault = probe.first_fault_along(steps);
            findings.error = fault.map(|(fault, count)| (fault, steps[..count].into()));
        }
        findings
    }

    fn tell_findings(&self, host: &mut dyn SearchHost) {
        host.tell_findings(&|| {
            let exhaustive = &self.exhaustive;
            let win = exhaustive.first_win.map(|node| exhaustive.steps_to(node));
            let mut findings = SearchResult {
                answer: win
                    .as_ref()
                    .map_or(Winnability::Unknown, |_| Winnability::Yes),
                win,
                states: exhaustive.graph.len(),
                error: exhaustive.error.clone(),
                bounds: vec![SearchLimit::Interrupted],
                ..SearchResult::default()
            };
            findings.add_novelty(&self.novelty, 0);
            findings.add_unseen(self.setting);
            findings
        });
    }
}

/// The exhaustive search alone, on at most this much effort.
pub(super) fn exhaust(
    session: &Session,
    target: &SearchTarget,
    (options, effort): (&SearchOptions, u64),
    coverage: &Coverage,
    breadth: Breadth,
    progress: Progress,
) -> Outcome<SearchResult> {
    target.search(session, options, coverage, |setting| {
        let mut search = ExhaustiveSearch::new(Probe::new(setting, breadth, Time::Ignored));
        search.advance(effort, progress);
        Ok(search.conclude())
    })
}

/// An adventure is searched with the commands that make sense. Before that may count as no, it is
/// searched again with all that a player could type.
pub(super) fn make_sure_of_no(
    session: &mut Session,
    target: &SearchTarget,
    effort: (&SearchOptions, u64),
    coverage: &Coverage,
    mut findings: SearchResult,
    progress: Progress,
) -> Outcome<SearchResult> {
    let unknown = |states, bound| SearchResult {
        states,
        bounds: vec![bound],
        ..SearchResult::default()
    };
    for reach in [CommandCoverage::Commands, CommandCoverage::Lists] {
        if findings.answer != Winnability::No || target.adventure.is_none() {
            break;
        }
        target.widen(session, reach)?;
        let wider = exhaust(
            session,
            target,
            effort,
            coverage,
            Breadth::WithGuesses,
            progress,
        )?;
        findings = match (wider.answer, reach) {
            (Winnability::No, _) => findings,
            // The search with lists allows more in one command than the parser may, so its win
            // may not be playable.
            (Winnability::Yes, CommandCoverage::Lists) => {
                unknown(findings.states, SearchLimit::Lists)
            }
            _ => wider,
        };
    }
    if findings.answer == Winnability::No && target.has_own_parser(session) {
        let reason = UntrustedReason::FreeText("obey".into());
        findings = unknown(findings.states, SearchLimit::SearchStep(reason));
    }
    Ok(findings)
}
