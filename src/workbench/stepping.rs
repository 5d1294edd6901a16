//! Runs the latest command again, for the page to step through: its messages and its lines, in order.

use std::cell::RefCell;
use std::rc::Rc;

use super::page_wording::for_page;
use super::protocol::{CodeStep, MethodSource, Reply, Step, Stepping};
use super::world_view::slots_of;
use crate::debug::{self, Run, WhoseCode};
use crate::draw::object_diagram;
use crate::eval::Store;
use crate::report::{Event, Fault, Outcome, Sent, abridge};
use crate::session::{MOST_TRACED_MESSAGES, PastCommand, Session};
use crate::world::Symbol;

/// Past this many, only the lines of code are added.
const MOST_ROWS: usize = 16_000;

/// The command that the page is stepping through.
pub struct Stepped {
    command: Rc<PastCommand>,
    run: Run,
}

struct TraceBuilder {
    store: Rc<Store>,
    stepping: Stepping,
    messages: usize,
    /// The receivers of the messages in progress. Nothing for one that was not recorded.
    open: Vec<Option<usize>>,
}

impl Stepped {
    pub fn record(session: &mut Session) -> Outcome<(Self, Stepping)> {
        let command = debug::focus_of(session)?.command;
        let builder = Rc::new(RefCell::new(TraceBuilder {
            store: session.store().clone(),
            stepping: Stepping::default(),
            messages: 0,
            open: Vec::new(),
        }));
        let hearer = builder.clone();
        let listener = Box::new(move |event| hearer.borrow_mut().hear(&event));
        let run = Run::record(session, &command, WhoseCode::Own, Some(listener))?;
        let stepping = Stepping {
            code: (0..run.steps.len()).map(|it| code_step(&run, it)).collect(),
            is_code_cut: run.is_cut,
            failing: run.failing_step,
            ..std::mem::take(&mut builder.borrow_mut().stepping)
        };
        Ok((Self { command, run }, stepping))
    }

    pub fn evaluate(&self, session: &mut Session, step: usize, code: &str) -> Outcome<Reply> {
        let text = debug::evaluate_at(session, &self.command, (WhoseCode::Own, step), code)?;
        Ok(Reply::Text { text })
    }

    pub fn diagram(&self, session: &mut Session, step: usize) -> Outcome<Reply> {
        let graph = debug::objects_at(session, &self.command, &self.run, step)?;
        Ok(Reply::Diagram {
            svg: object_diagram(&graph),
            description: graph.in_words(),
        })
    }
}

fn code_step(run: &Run, number: usize) -> CodeStep {
    let step = &run.steps[number];
    let call = &run.calls[step.call];
    CodeStep {
        kind: step.kind,
        title: call.title.clone(),
        is_in_method: call.receiver.is_some(),
        caller: call.caller,
        depth: call.depth,
        span: step.location.span(),
        text: abridge(step.source_text().into()),
        variables: step.variables.to_vec(),
        changes: step.changes.clone(),
        outcome: for_page(&run.event_at(number).unwrap_or_else(|| step.effects())),
    }
}

pub fn why(session: &mut Session, id: usize, slot: Option<&str>) -> Outcome<Reply> {
    let object = session.store().world().by_number(id);
    let object = object.ok_or_else(|| Fault::new("that object has not been made"))?;
    let slot = slot.map(|name| session.store().symbol(name));
    let explanation = debug::explain(session, object, slot)?;
    let change = explanation
        .change
        .filter(|it| it.command.is_some() && !it.is_whole_world);
    Ok(Reply::Why {
        text: for_page(&explanation.text),
        span: explanation.location.map(|it| it.span()),
        steps_ago: change.map(|it| it.steps_ago),
        step: explanation.step,
    })
}

impl TraceBuilder {
    fn hear(&mut self, event: &Event) {
        let step = self.step_for(event);
        self.stepping.trace.extend(step);
    }

    /// The method may have been edited since, so its code goes along.
    fn keep_source(&mut self, sent: &Sent) -> Option<usize> {
        let program = self.store.program();
        let class = sent.tried.last()?;
        let own_name = Symbol::message(&sent.message);
        let method = [own_name, Symbol::new("no_method")]
            .into_iter()
            .flat_map(|message| program.all_methods_for(message))
            .filter(|it| it.class.is_some_and(|it| it.to_string() == *class))
            .filter(|it| {
                it.source.name == sent.method.file && it.location().line == sent.method.line
            })
            .max_by_key(|it| (it.params.len() == sent.args.len(), it.serial))?;
        let source = MethodSource {
            file: method.source.name.clone(),
            line: method.location().line,
            text: method.text(),
        };
        let sources = &mut self.stepping.sources;
        let known = sources.iter().position(|it| *it == source);
        Some(known.unwrap_or_else(|| {
            sources.push(source);
            sources.len() - 1
        }))
    }

    fn step_for(&mut self, event: &Event) -> Option<Step> {
        let store = self.store.clone();
        let slots = |id| {
            let object = store.world().by_number(id);
            object
                .map(|object| slots_of(&store, object))
                .unwrap_or_default()
        };
        let has_room =
            self.messages < MOST_TRACED_MESSAGES && self.stepping.trace.len() < MOST_ROWS;
        Some(match event {
            &Event::Stepped { number } => Step::Code { number },
            Event::Answered { value } => Step::Answered {
                value: value.clone(),
                slots: slots(self.open.pop()??),
            },
            Event::Sent(_) if !has_room => {
                self.open.push(None);
                self.stepping.is_trace_cut = true;
                return None;
            }
            _ if !has_room => return None,
            Event::Sent(sent) => {
                self.messages += 1;
                self.open.push(Some(sent.receiver.id));
                Step::Sent {
                    sent: sent.clone(),
                    source: self.keep_source(sent),
                    is_library: sent.method.file.starts_with("scripts/"),
                    slots: slots(sent.receiver.id),
                }
            }
            Event::SlotChanged { object, slot, .. } => Step::Changed {
                object: object.clone(),
                slot: slot.clone(),
                slots: slots(object.id),
            },
            Event::Narration { text, .. } | Event::Print { text } if !self.open.is_empty() => {
                Step::Said {
                    text: abridge(text.clone()),
                }
            }
            _ => return None,
        })
    }
}
