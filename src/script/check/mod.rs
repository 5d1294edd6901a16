//! Finds mistakes before they run, by reading each site against the classes that loaded.

mod usage;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::advice::wrong_count;
use super::console::Voice;
use super::contracts::{Contract, Term};
use super::eval::{Callee, closure_code};
use super::source::{Location, Source};
use super::syntax::{Access, Action, Call, Function, Root, SUPER, Site, SiteKind, StepKind};
use super::{Fault, Interpreter, Origin, Outcome};
use crate::text::closest;
use crate::world::{ObjectId, Symbol, Text, WorldError};
use usage::Usage;

/// What loading turns up while it is being checked, when an error does not stop it.
#[derive(Default)]
pub struct Findings {
    pub faults: Vec<Fault>,
    pub birthplaces: FxHashMap<ObjectId, Location>,
    /// Classes with an unknown parent, about which nothing more can be said.
    pub(super) orphans: Vec<Symbol>,
    pub(super) top_level_sites: Vec<Rc<Site>>,
    /// What the top-level statements, and the closures in them, use without declaring.
    pub(super) free_names: Vec<(Text, Location)>,
}

impl Interpreter {
    /// Reports on the user's files, and on the built-in ones too if `origin` is one of them.
    pub fn check(&self, origin: &Origin, overlays: &[Origin]) -> Outcome<Findings> {
        self.loader.findings.replace(Some(Findings::default()));
        let loaded =
            self.hushed(Voice::Silent, || [origin].into_iter().chain(overlays).try_for_each(|it| self.load(it)));
        let mut findings = self.loader.findings.take().unwrap_or_default();
        match loaded {
            Err(fault) if fault.location().is_none() => return Err(fault),
            loaded => findings.faults.extend(loaded.err()),
        }
        let is_checked = |source: &Source| !source.is_built_in() || matches!(origin, Origin::BuiltIn(_));
        let program = self.program();
        let own = || program.methods().chain(program.functions()).filter(|function| is_checked(&function.source));
        let mut usage = Usage::default();
        own().flat_map(|it| &it.body().sites).chain(&findings.top_level_sites).for_each(|site| usage.add(site));
        let mut checker = Checker { interpreter: self, orphans: &findings.orphans, usage, faults: Vec::new() };
        findings.free_names.iter().for_each(|(name, location)| checker.name(name, location.clone(), &[], None));
        findings
            .top_level_sites
            .iter()
            .filter(|site| is_checked(&site.source))
            .for_each(|site| checker.site(site, None));
        own().for_each(|function| checker.function(function));
        program
            .contracts
            .iter()
            .filter(|contract| is_checked(&contract.location.source))
            .for_each(|contract| checker.contract(contract));
        findings.faults.append(&mut checker.faults);
        Ok(findings)
    }
}

struct Checker<'a> {
    interpreter: &'a Interpreter,
    orphans: &'a [Symbol],
    usage: Usage,
    faults: Vec<Fault>,
}

impl Checker<'_> {
    fn function(&mut self, function: &Function) {
        let (me, body) = (self.interpreter, function.body());
        let class = function.class.filter(|&class| {
            me.world().class(class).is_ok() && !self.orphans.iter().any(|&it| me.world().inherits(class, it))
        });
        body.sites.iter().for_each(|site| self.site(site, class));
        for (name, position) in &body.free_names {
            self.name(name, function.source.at(*position), &function.params, class);
        }
        self.faults.extend(class.and_then(|class| self.missed_hook(function, class)));
    }

    fn name(&mut self, name: &str, location: Location, params: &[Text], class: Option<Symbol>) {
        let (me, source) = (self.interpreter, &location.source);
        if name == SUPER || me.function_value(name, source).is_some() {
            return;
        }
        let mut fault = me.unknown_variable(name, source, params.iter().map(ToString::to_string).collect());
        if class.is_some_and(|class| self.declares(class, Symbol::new(name))) {
            fault = fault.help(format!("it is a slot: write `this.{name}`"));
        }
        self.faults.push(fault.at(location));
    }

    /// A hook is there to be overridden, as are a game's methods. Other parameters make another message.
    fn missed_hook(&self, method: &Function, class: Symbol) -> Option<Fault> {
        let (program, lineage) = (self.interpreter.program(), self.interpreter.world().lineage(class).to_vec());
        let methods = || lineage.iter().flat_map(|&it| program.methods_of(it));
        let inherited = || methods().filter(|it| it.message() == method.message() && it.source.is_built_in());
        let hook =
            inherited().find(|it| it.body().is_empty || it.name.starts_with("why_not_") || it.source.is_game())?;
        let arity = method.params.len();
        let is_sent =
            inherited().any(|it| it.params.len() == arity) || self.usage.sends.contains(&(method.message(), arity));
        (!is_sent).then(|| {
            Fault::new(format!("`{}` never runs: it does not override `{}`", method.signature(), hook.signature()))
                .help("give it the same number of parameters")
                .at(method.location())
        })
    }

    /// In a condition, Rhai's `this` is an instance of the contract's class.
    fn contract(&mut self, contract: &Contract) {
        let (Term::Requires(_, condition) | Term::Ensures(_, condition) | Term::Invariant(condition)) = &contract.term
        else {
            return;
        };
        for site in closure_code(&condition.closure).iter().flat_map(|code| &code.body().sites) {
            if let SiteKind::Access(access @ Access { root: Root::This, .. }) = &site.kind {
                self.faults.extend(self.slot(site, access, contract.class));
            }
        }
    }

    /// `class` defines the method that the site stands in.
    fn site(&mut self, site: &Site, class: Option<Symbol>) {
        let fault = match &site.kind {
            SiteKind::Closure { code, .. } => return code.body().sites.iter().for_each(|site| self.site(site, class)),
            SiteKind::Call(call) => self.call(site, call, class),
            SiteKind::Access(access) => class
                .filter(|_| matches!(access.root, Root::Receiver))
                .and_then(|class| self.slot(site, access, class))
                .or_else(|| self.send(site, access, class)),
            _ => None,
        };
        self.faults.extend(fault.map(|fault| fault.at(site.location())));
    }

    /// The lineages that a method of `class` may run in: a mixin can count on what its heirs bring.
    fn lineages(&self, class: Symbol) -> Vec<Vec<Symbol>> {
        self.interpreter
            .world()
            .classes()
            .values()
            .filter(|it| it.lineage.contains(&class))
            .map(|it| it.lineage.clone())
            .collect()
    }

    fn declares(&self, class: Symbol, slot: Symbol) -> bool {
        let world = self.interpreter.world();
        world.classes().values().any(|it| it.lineage.contains(&class) && it.slot_names().any(|name| name == slot))
    }

    fn slot(&self, site: &Site, access: &Access, class: Symbol) -> Option<Fault> {
        let step = access.path.first()?;
        let StepKind::Field { slot, .. } = step.kind else { return None };
        (!self.declares(class, slot)).then(|| {
            self.interpreter.slot_fault(WorldError::UnknownSlot { class, slot }).at(site.source.at(step.position))
        })
    }

    fn send(&self, site: &Site, access: &Access, class: Option<Symbol>) -> Option<Fault> {
        let Action::Send(call) = &access.action else { return None };
        match (&access.root, access.path.is_empty()) {
            (Root::Super, _) => self.super_send(class?, call.message),
            (Root::Receiver, true) => self.own_send(class?, call),
            _ => {
                let me = self.interpreter;
                let is_for_data = me.rhai_functions().contains(call.name.as_str())
                    || matches!(call.name.as_str(), "call" | "curry" | "type_of" | "is_shared")
                    || me.program().functions().any(|function| {
                        function.name.rsplit('.').next() == Some(&call.name) && function.body().uses_this
                    })
                    || self.usage.fields.contains(&call.name);
                let is_asked_first = site.source.text.contains(&format!("responds_to(\"{}\")", call.name));
                if is_for_data || is_asked_first { None } else { self.any_send(&call.name) }
            }
        }
    }

    fn any_send(&self, spelling: &str) -> Option<Fault> {
        let (message, program) = (Symbol::message(spelling), self.interpreter.program());
        // The receiver may be one that answers anything, so then only a likely slip is reported.
        let may_be_forwarded = program.methods().any(|method| method.name == "no_method")
            && closest(spelling, program.methods().map(|method| &method.name)).is_none();
        let is_answered =
            program.methods().any(|method| method.message() == message) || may_be_forwarded || spelling.ends_with('?');
        (!is_answered).then(|| self.no_class_has(spelling))
    }

    fn no_class_has(&self, spelling: &str) -> Fault {
        Fault::new(format!("no class has the message `{spelling}`"))
            .suggest(spelling, self.interpreter.program().methods().map(|method| method.name.clone()))
    }

    fn own_send(&self, class: Symbol, call: &Call) -> Option<Fault> {
        let program = self.interpreter.program();
        let family = self.lineages(class).concat();
        let methods: Vec<_> = family.iter().flat_map(|&it| program.methods_of(it)).collect();
        let named: Vec<_> = methods.iter().filter(|method| method.message() == call.message).collect();
        match named.first() {
            Some(method) => named
                .iter()
                .all(|it| it.params.len() != call.arity)
                .then(|| wrong_count(&method.signature(), method.params.len(), call.arity)),
            None if methods.iter().any(|method| method.name == "no_method") || call.name == "call" => None,
            None => (!program.methods().any(|method| method.message() == call.message))
                .then(|| self.no_class_has(&call.name)),
        }
    }

    fn super_send(&self, class: Symbol, message: Symbol) -> Option<Fault> {
        let program = self.interpreter.program();
        let above: Vec<_> = self
            .lineages(class)
            .into_iter()
            .flat_map(|lineage| lineage.into_iter().skip_while(|&it| it != class).skip(1))
            .collect();
        let is_found = message.as_str() == "no_method"
            || above.iter().flat_map(|&it| program.methods_of(it)).any(|method| method.message() == message);
        let known = above.iter().flat_map(|&it| program.methods_of(it)).map(|method| method.name.clone());
        (!is_found).then(|| {
            Fault::new(format!("`super` has nothing to call: no class above `{class}` has `{message}`"))
                .suggest(message.as_str(), known)
        })
    }

    fn call(&self, site: &Site, call: &Call, class: Option<Symbol>) -> Option<Fault> {
        let me = self.interpreter;
        match me.resolve(&call.name, call.arity, &site.source) {
            Callee::Primitive(primitive) => {
                primitive.check_arity(call.arity).err().or_else(|| match (&call.quoted_message, &call.first_variable) {
                    (Some((message, _)), Some(first)) if first == SUPER => {
                        self.super_send(class?, Symbol::message(message))
                    }
                    (message, _) => self.any_send(&message.as_ref()?.0),
                })
            }
            Callee::Rhai if !me.rhai_functions().contains(call.name.as_str()) && call.name != "type_of" => {
                Some(me.no_such_function(&format!("{} ({})", call.name, vec!["value"; call.arity].join(", "))))
            }
            _ => None,
        }
    }
}
