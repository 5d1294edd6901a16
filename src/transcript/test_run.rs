//! One transcript run against one submission, under each of its seeds.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use super::format::Transcript;
use super::headers::{Compare, Headers};
use super::judge::{Judge, swallowed_error};
use super::replay::{
    DEFAULT_WORLD, MissingOwnDefinition, Reply, StopConditions, replay, setup_for,
};
use crate::analysis::CheckReport;
use crate::eval::SubmissionRules;
use crate::host::{Entry, Host};
use crate::report::{Fault, Origin, Outcome};
use crate::session::{Session, Setup, WorldName};

const SEEDS_AGAINST_A_MODEL: u64 = 20;
/// What each further seed adds to the time that marking allows a test.
const TIME_PER_SEED: Duration = Duration::from_millis(100);

pub struct Test {
    pub name: String,
    /// Nothing for a built-in one.
    pub(super) path: Option<PathBuf>,
    pub(super) transcript: Transcript,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Test,
    /// Output that differs is written to the transcript.
    Update,
    /// Always strict, with the submission kept to its own files and a limit on the whole test's
    /// time.
    Mark,
}

#[derive(Clone, Copy)]
pub struct RunOptions {
    pub purpose: Purpose,
    /// These replace the transcript's `seed:` and `seeds:`.
    pub seed: Option<u64>,
    pub seeds: Option<u64>,
}

/// What the model got back under each seed. It is empty if there is no model.
#[derive(Default)]
pub struct ModelReplies(Vec<Vec<Reply>>);

/// One command whose output was not what the transcript expects.
#[derive(serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mismatch {
    pub line: usize,
    pub input: String,
    pub diff: String,
}

pub struct Verdict {
    /// Of several seeds, the first that failed.
    pub seed: Option<u64>,
    pub outcome: Outcome<Vec<Mismatch>>,
    pub warnings: Vec<String>,
}

impl Verdict {
    pub fn failed(fault: Fault) -> Self {
        Self {
            seed: None,
            outcome: Err(fault),
            warnings: Vec::new(),
        }
    }

    pub fn is_pass(&self) -> bool {
        self.outcome.as_ref().is_ok_and(Vec::is_empty)
    }

    pub fn first_thing_wrong(&self) -> String {
        let seed = self
            .seed
            .map(|seed| format!("With seed {seed}:\n"))
            .unwrap_or_default();
        match self.outcome.as_deref() {
            Ok([first, ..]) => format!("{seed}> {}\n{}", first.input, first.diff.trim_end()),
            Ok([]) => String::new(),
            Err(fault) => fault.to_string(),
        }
    }

    /// What went wrong in one line, which is the same for all who made that mistake.
    pub fn headline(&self) -> Option<String> {
        match self.outcome.as_deref() {
            Ok([]) => None,
            Ok([first, ..]) => {
                let lines = || first.diff.lines().map(str::trim);
                let error = lines().find(|it| it.starts_with("error:"));
                let contrast =
                    lines().filter(|it| it.starts_with("expected:") || it.starts_with("but got:"));
                let contrast =
                    Some(Vec::from_iter(contrast.take(2)).join(", ")).filter(|it| !it.is_empty());
                let command = || format!("`{}` gave other output", first.input);
                Some(error.map(String::from).or(contrast).unwrap_or_else(command))
            }
            Err(fault) => Some(format!("error: {}", fault.message())),
        }
    }

    /// Why the test could not even begin.
    pub fn load_error(&self) -> Option<&Fault> {
        self.outcome
            .as_ref()
            .err()
            .filter(|fault| fault.evidence::<MissingOwnDefinition>().is_none())
    }
}

impl Test {
    pub fn headers(&self) -> &Headers {
        &self.transcript.headers
    }

    pub fn title(&self) -> String {
        let stem = || {
            Path::new(&self.name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy()
                .into()
        };
        self.headers().title.clone().unwrap_or_else(stem)
    }

    pub fn points(&self) -> f64 {
        let headers = self.headers();
        headers.sum_of_credits().or(headers.points).unwrap_or(1.0)
    }

    /// All its points or none, unless it gives credit in parts.
    pub fn score(&self, verdict: &Verdict) -> f64 {
        let headers = self.headers();
        let Ok(mismatches) = &verdict.outcome else {
            return 0.0;
        };
        let lost = mismatches.iter().map(|it| headers.part_at(it.line));
        let Some(lost) = lost.collect::<Option<std::collections::BTreeSet<_>>>() else {
            return 0.0;
        };
        self.points()
            - lost
                .iter()
                .map(|&part| headers.credits[part].1)
                .sum::<f64>()
    }

    /// The first thing wrong in each part, with its hint.
    pub fn feedback(&self, verdict: &Verdict) -> String {
        let hint = |hint: Option<&str>| hint.map(|it| format!("\nhint: {it}")).unwrap_or_default();
        let mut text = verdict.first_thing_wrong();
        text.push_str(&hint(self.hint(verdict)));
        for mismatch in verdict.outcome.iter().flatten().skip(1) {
            let hint = hint(self.headers().hint_at(mismatch.line));
            text.push_str(&format!(
                "\n> {}\n{}{hint}",
                mismatch.input,
                mismatch.diff.trim_end()
            ));
        }
        text
    }

    pub fn needs_model(&self) -> bool {
        self.headers().compare == Compare::Model
    }

    pub fn hint(&self, verdict: &Verdict) -> Option<&str> {
        let line = verdict
            .outcome
            .iter()
            .flatten()
            .next()
            .map_or(0, |mismatch| mismatch.line);
        self.headers()
            .hint_at(line)
            .filter(|_| !verdict.is_pass() && verdict.load_error().is_none())
    }

    pub fn seed(&self) -> u64 {
        self.transcript.seed.unwrap_or(super::replay::DEFAULT_SEED)
    }

    /// Each command, after the number of its line.
    pub fn commands(&self) -> impl Iterator<Item = (usize, String)> {
        self.transcript
            .exchanges
            .iter()
            .skip(1)
            .map(|it| (it.line, it.input.join("\n")))
    }

    pub fn slips(&self) -> impl Iterator<Item = String> {
        self.headers()
            .slips
            .iter()
            .map(|slip| format!("{}:{slip}", self.name))
    }

    fn folder(&self) -> &Path {
        self.path
            .as_ref()
            .and_then(|path| path.parent())
            .unwrap_or(Path::new(""))
    }

    /// Tests with the same setting load a submission in the same way.
    pub fn setting(&self) -> (&Path, &[String]) {
        (self.folder(), &self.transcript.worlds)
    }

    /// The `model.rhai` beside it, or in the folder above.
    pub fn usual_model(&self, host: &dyn Host) -> Option<PathBuf> {
        let folders = self.path.as_ref()?.ancestors().skip(1).take(2);
        folders
            .map(|it| it.join("model.rhai"))
            .find(|it| host.entry(it) == Some(Entry::File))
    }

    /// Whether only the teacher can run it.
    pub fn lacks_model(&self, host: &dyn Host) -> bool {
        self.needs_model() && self.usual_model(host).is_none()
    }

    /// Fails if its world does not load even with no submission.
    pub fn try_world(&self, setup: &Setup) -> Outcome<()> {
        Session::start_quietly(setup_for(&self.transcript, self.folder(), setup, None)).map(drop)
    }

    /// Fails if the submission does not load over its world.
    pub fn try_loading(&self, setup: &Setup, terms: RunOptions) -> Outcome<()> {
        Session::start_quietly(self.setup(setup, terms, terms.seed)).map(drop)
    }

    /// The paths of the scripts that its world and the overlays are made of.
    pub fn scripts_loaded(&self, setup: &Setup) -> Outcome<Vec<PathBuf>> {
        let session =
            Session::start_quietly(setup_for(&self.transcript, self.folder(), setup, None))?;
        let program = session.store().program();
        let path = |origin: &Origin| match origin {
            Origin::File(path) => Some(path.clone()),
            _ => None,
        };
        Ok(program.units().filter_map(|it| path(it.origin())).collect())
    }

    /// The first that it opens, as a built-in name or a path.
    pub fn world(&self, host: &dyn Host) -> PathBuf {
        let name = self
            .transcript
            .worlds
            .first()
            .map_or(DEFAULT_WORLD, String::as_str);
        match WorldName(name.into()).locate(host, self.folder()) {
            Ok(Origin::File(path)) => path,
            _ => name.into(),
        }
    }

    /// What `check` finds once the submission is loaded over its world.
    pub fn check_submission(&self, setup: &Setup, terms: RunOptions) -> Outcome<CheckReport> {
        Session::start_quietly(self.setup(setup, terms, terms.seed))?.check_as_loaded()
    }

    fn seeds(&self, terms: RunOptions) -> impl ExactSizeIterator<Item = Option<u64>> {
        let count = terms
            .seeds
            .or(self.headers().seeds)
            .or(self.needs_model().then_some(SEEDS_AGAINST_A_MODEL));
        let count = count.filter(|_| terms.purpose != Purpose::Update);
        let nth = move |offset: usize| terms.seed.unwrap_or(1).wrapping_add(offset as u64);
        (0..count.unwrap_or(1) as usize)
            .map(move |offset| count.map_or(terms.seed, |_| Some(nth(offset))))
    }

    fn is_strict(&self, terms: RunOptions) -> bool {
        terms.purpose == Purpose::Mark || self.headers().is_strict()
    }

    fn run(
        &self,
        setup: &Setup,
        terms: RunOptions,
        seed: Option<u64>,
        deadline: Option<Duration>,
    ) -> Outcome<Vec<Reply>> {
        let patience = StopConditions {
            stops_at_error: self.is_strict(terms) && terms.purpose != Purpose::Update,
            deadline,
            last_line: None,
        };
        Ok(replay(&self.transcript, &self.setup(setup, terms, seed), patience)?.0)
    }

    /// Its world, just after the command on that line.
    pub fn run_up_to(&self, line: usize, setup: &Setup, terms: RunOptions) -> Outcome<Session> {
        let patience = StopConditions {
            last_line: Some(line),
            ..StopConditions::default()
        };
        Ok(replay(
            &self.transcript,
            &self.setup(setup, terms, terms.seed),
            patience,
        )?
        .1)
    }

    fn setup(&self, setup: &Setup, terms: RunOptions, seed: Option<u64>) -> Setup {
        let own = self.headers().own.clone();
        let is_strict = self.is_strict(terms);
        let submission_rules = (is_strict || !own.is_empty()).then(|| {
            let has_own_dice = self.needs_model();
            let restricts_imports = terms.purpose == Purpose::Mark;
            Rc::new(SubmissionRules {
                own,
                has_own_dice,
                restricts_imports,
                ..SubmissionRules::default()
            })
        });
        Setup {
            submission_rules,
            ..setup_for(&self.transcript, self.folder(), setup, seed)
        }
    }

    /// Runs the model, which `setup` has as its overlays. The verdict is the model's own.
    pub fn key(&self, setup: &Setup, terms: RunOptions) -> Result<ModelReplies, Verdict> {
        // The teacher's own solution may import what it likes.
        let trusted = RunOptions {
            purpose: Purpose::Test,
            ..terms
        };
        let judge = Judge {
            transcript: &self.transcript,
            is_strict: self.is_strict(terms),
        };
        let run = |seed| {
            let replies = self
                .run(setup, trusted, seed, None)
                .map_err(Verdict::failed)?;
            match self.mismatches(&judge, &replies, Some(&replies)) {
                none if none.is_empty() => Ok(replies),
                some => Err(Verdict {
                    seed,
                    outcome: Ok(some),
                    warnings: Vec::new(),
                }),
            }
        };
        self.seeds(terms)
            .map(run)
            .collect::<Result<_, _>>()
            .map(ModelReplies)
    }

    pub fn run_submission(&self, setup: &Setup, terms: RunOptions, key: &ModelReplies) -> Verdict {
        if self.needs_model() && key.0.is_empty() {
            let fault = Fault::new("`compare: model` needs the teacher's solution");
            return Verdict::failed(
                fault.help("give `--model FILE`, or put `model.rhai` beside the transcript"),
            );
        }
        let seeds = self.seeds(terms);
        let mut warnings = self.slips().collect::<Vec<_>>();
        let allowed = setup.limits.time.filter(|_| terms.purpose == Purpose::Mark);
        let deadline = allowed.and_then(|time| {
            (setup.host.elapsed() + TIME_PER_SEED * seeds.len() as u32).checked_add(time)
        });
        let judge = Judge {
            transcript: &self.transcript,
            is_strict: self.is_strict(terms),
        };
        let mut failure = None::<(Option<u64>, Vec<Mismatch>)>;
        for (at, seed) in seeds.enumerate() {
            let outcome = self.run(setup, terms, seed, deadline).and_then(|replies| {
                let mismatches = self.mismatches(&judge, &replies, key.0.get(at));
                if terms.purpose == Purpose::Update && !mismatches.is_empty() {
                    self.update(&judge, &replies, setup, seed)?;
                    warnings.extend(self.recorded_errors(&replies));
                } else if at == 0 && !judge.is_strict {
                    warnings.extend(self.swallowed_errors(&replies, &mismatches));
                }
                Ok(mismatches)
            });
            match (outcome, &mut failure) {
                (Err(fault), _) => {
                    let outcome = Err(fault);
                    return Verdict {
                        seed,
                        outcome,
                        warnings,
                    };
                }
                (Ok(mismatches), _) if mismatches.is_empty() => continue,
                (Ok(mismatches), None) => failure = Some((seed, mismatches)),
                (Ok(mismatches), Some((_, earlier))) => {
                    self.add_other_parts(earlier, mismatches, seed)
                }
            }
            // A part that has passed so far must pass under the other seeds too.
            if failure
                .as_ref()
                .is_some_and(|it| !self.has_part_standing(&it.1))
            {
                break;
            }
        }
        if let Some((seed, mismatches)) = failure {
            let outcome = Ok(mismatches);
            return Verdict {
                seed,
                outcome,
                warnings,
            };
        }
        Verdict {
            seed: terms.seed.filter(|_| terms.seeds.is_none()),
            outcome: Ok(Vec::new()),
            warnings,
        }
    }

    fn has_part_standing(&self, mismatches: &[Mismatch]) -> bool {
        let headers = self.headers();
        mismatches.len() < headers.credits.len()
            && mismatches
                .iter()
                .all(|it| headers.part_at(it.line).is_some())
    }

    fn add_other_parts(
        &self,
        earlier: &mut Vec<Mismatch>,
        found: Vec<Mismatch>,
        seed: Option<u64>,
    ) {
        let part = |it: &Mismatch| self.headers().part_at(it.line);
        for mut mismatch in found {
            if earlier.iter().all(|it| part(it) != part(&mismatch)) {
                let seed = seed.map(|it| format!("with seed {it}:\n"));
                mismatch.diff.insert_str(0, &seed.unwrap_or_default());
                earlier.push(mismatch);
            }
        }
    }

    /// After the first in a part, a strict test's further mismatches would tell a student nothing.
    fn mismatches(
        &self,
        judge: &Judge,
        replies: &[Reply],
        model: Option<&Vec<Reply>>,
    ) -> Vec<Mismatch> {
        let found = self
            .transcript
            .exchanges
            .iter()
            .zip(replies)
            .enumerate()
            .filter_map(|(at, (exchange, reply))| {
                let mut diff = judge.complaint(exchange, reply, model.map(|model| &model[at]))?;
                if !reply.variables.is_empty() {
                    diff.insert_str(0, &format!("    with: {}\n", reply.variables.join(", ")));
                }
                diff.extend(replies[0].clashes.iter().map(|it| format!("note: {it}\n")));
                Some(Mismatch {
                    line: exchange.line,
                    input: exchange.input.join("\n+ "),
                    diff,
                })
            });
        let mut found: Vec<_> = found.collect();
        let part = |it: &Mismatch| self.headers().part_at(it.line);
        if judge.is_strict {
            found.dedup_by_key(|it| part(it));
            if found.first().is_some_and(|it| part(it).is_none()) {
                found.truncate(1);
            }
        }
        found
    }

    fn swallowed_errors(&self, replies: &[Reply], mismatches: &[Mismatch]) -> Vec<String> {
        let exchanges = self.transcript.exchanges.iter().zip(replies);
        let passed =
            exchanges.filter(|(exchange, _)| mismatches.iter().all(|it| it.line != exchange.line));
        let swallowed = passed.filter_map(|(exchange, reply)| {
            Some((exchange.line, swallowed_error(exchange, reply)?))
        });
        swallowed
            .map(|(line, error)| format!("{}:{line}: `...` swallowed this {error}", self.name))
            .collect()
    }

    /// A slip in a command would otherwise become what the test expects.
    fn recorded_errors(&self, replies: &[Reply]) -> Vec<String> {
        let exchanges = self.transcript.exchanges.iter().zip(replies);
        let new = exchanges.filter_map(|(exchange, reply)| {
            Some((exchange.line, swallowed_error(exchange, reply)?))
        });
        new.map(|(line, error)| {
            format!(
                "{}:{line}: the transcript now expects this {error}",
                self.name
            )
        })
        .collect()
    }

    fn update(
        &self,
        judge: &Judge,
        replies: &[Reply],
        setup: &Setup,
        seed: Option<u64>,
    ) -> Outcome<()> {
        let path = self
            .path
            .as_ref()
            .ok_or_else(|| Fault::new("a built-in transcript cannot be updated"))?;
        if self.needs_model() {
            return Err(Fault::new(
                "a transcript with `compare: model` has no expected lines to update",
            ));
        }
        let exchanges = self.transcript.exchanges.iter().zip(replies);
        let outputs: Vec<_> = exchanges
            .map(|(it, reply)| {
                judge
                    .complaint(it, reply, None)
                    .map(|_| judge.recorded(reply))
            })
            .collect();
        let mut transcript = self.transcript.clone();
        // The new output holds for this seed alone.
        if let Some(seed) = seed.filter(|&seed| transcript.seed != Some(seed)) {
            transcript.set_seed(seed);
        }
        Ok(setup.host.write_text(path, &transcript.updated(&outputs))?)
    }
}
