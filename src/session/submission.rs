//! Loads someone's files over a world that is to test them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Session, WorldName};
use crate::eval::SubmissionRules;
use crate::load::{Loader, load_in_any_order};
use crate::report::{Origin, Outcome};
use crate::world::{Role, Symbol};

fn file_name(origin: &Origin) -> Option<&std::ffi::OsStr> {
    if let Origin::File(path) = origin {
        path.file_name()
    } else {
        None
    }
}

impl Session {
    fn loaded_files(&self) -> HashSet<Origin> {
        self.machine
            .program()
            .units()
            .map(|unit| unit.origin().clone())
            .filter(|it| file_name(it).is_some())
            .collect()
    }

    pub fn take_submission(
        &mut self,
        submission_rules: &SubmissionRules,
        files: Vec<PathBuf>,
    ) -> Outcome<()> {
        let given = self.loaded_files();
        let player = self.player();
        let had_question = self.has_question();
        let locate = |file| WorldName(file).locate(self.host(), Path::new(""));
        let mut waiting = files.into_iter().map(locate).collect::<Outcome<Vec<_>>>()?;
        // A student's folder often holds a copy of the world's own files, perhaps an edited one.
        if waiting.len() > 1 {
            waiting.retain(|own| !given.iter().any(|it| file_name(it) == file_name(own)));
        }
        // An untouched starter goes first, so that the student's own classes replace it.
        let starter = self
            .host()
            .read_text(&self.setup.folder.join("starter.rhai"))
            .ok();
        waiting.sort_by_cached_key(|origin| self.text_of(origin) != starter);
        submission_rules.submitted.replace(
            waiting
                .iter()
                .filter(|it| file_name(it).is_some())
                .cloned()
                .collect(),
        );
        load_in_any_order(waiting, |origin| self.load_submitted(origin))?;
        submission_rules
            .submitted
            .replace(&self.loaded_files() - &given);
        // A game that the submission starts as it loads must not swallow the test.
        self.run("submission", |me| {
            me.store().invalidate_caches();
            let player = player.filter(|&it| me.world().is_alive(it));
            me.world_mut().set_role(Role::Player, player);
            if !had_question {
                me.world_mut().set_question(None);
            }
            Ok(())
        })
    }

    fn text_of(&self, origin: &Origin) -> Option<String> {
        if let Origin::File(path) = origin {
            self.host().read_text(path).ok()
        } else {
            None
        }
    }

    fn load_submitted(&mut self, origin: &Origin) -> Outcome<()> {
        let folder = match origin {
            _ if self.machine.program().is_loaded(origin) => return Ok(()),
            Origin::File(path) => path.with_file_name(""),
            _ => PathBuf::new(),
        };
        self.run("submission", |me| Loader::new(me, &folder).load(origin))
    }

    /// Whether the class or the function of that name is the submission's.
    pub fn is_submitted(&self, name: &str) -> bool {
        let program = self.machine.program();
        let submission_rules = self.setup.submission_rules.as_ref();
        let class = program
            .declaration(Symbol::new(name))
            .map(|it| &it.location.source);
        let source = class.or(program.functions_named(name).last().map(|it| &it.source));
        source
            .zip(submission_rules)
            .is_some_and(|(source, it)| it.is_submitted(&source.origin))
    }

    /// Each class that the submission declares, with the files that do. The last file's is in
    /// force.
    pub fn submitted_classes(&self) -> Vec<(Symbol, Vec<String>)> {
        let program = self.machine.program();
        let world = self.machine.world();
        let files_of = |class: &Symbol| {
            let sources = program
                .declarations
                .get(class)?
                .iter()
                .map(|it| &it.location.source);
            let own = sources.filter(|source| {
                self.setup
                    .submission_rules
                    .iter()
                    .any(|it| it.is_submitted(&source.origin))
            });
            let names =
                own.filter_map(|source| Some(file_name(&source.origin)?.to_string_lossy().into()));
            Some((*class, names.collect::<Vec<_>>())).filter(|(_, files)| !files.is_empty())
        };
        world.classes().keys().filter_map(files_of).collect()
    }

    /// The prompt's variables that hold plain data, each as `name = value`.
    pub fn plain_variables(&self) -> Vec<String> {
        let values = self
            .variables
            .iter()
            .filter_map(|it| Some((&it.name, it.local.get()?)));
        let plain =
            values.filter(|(_, value)| value.as_object().is_none() && value.to_value().is_ok());
        plain
            .map(|(name, value)| format!("{name} = {}", self.machine.store().show_briefly(&value)))
            .collect()
    }
}
