//! The tasks that talk with the user: the prompt, play, and a world's `main`.

use std::cell::RefCell;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::rc::Rc;

use super::Status;
use super::arguments::Options;
use crate::runtime::{Answer, Ending, Frontend, Reply, Runtime};
use crate::script::{Console, Dynamic, Fault, Interrupt, Outcome};
use crate::shell::Shell;

pub struct Session {
    pub runtime: Runtime,
    pub shell: Rc<RefCell<Shell>>,
}

/// Makes Ctrl-C stop the running command instead of the process.
pub fn catch_interrupts(interrupt: &Interrupt) {
    let interrupt = interrupt.clone();
    drop(ctrlc::set_handler(move || {
        // A second one before the first was noticed means that we are waiting for input, or stuck.
        if interrupt.is_raised() && !std::io::stdin().is_terminal() {
            std::process::exit(130);
        }
        interrupt.raise();
    }));
}

impl Session {
    pub fn open(worlds: &[PathBuf], options: &Options) -> Outcome<Self> {
        let setup = options.setup(worlds);
        let shell = Rc::new(RefCell::new(Shell::new(options.format(), setup.interrupt.clone())));
        let runtime = Runtime::start(setup, shell.clone());
        shell.borrow_mut().set_aside_gathered();
        shell.borrow_mut().flush().map_err(Fault::from_output)?;
        Ok(Self { runtime: runtime?, shell })
    }

    fn converse(mut self, ending: Ending) -> Status {
        catch_interrupts(self.runtime.interrupt());
        let all_succeeded = self.runtime.converse(&self.shell, ending);
        let status = Status::of(all_succeeded || self.shell.borrow().is_terminal());
        // The process is about to end, and freeing a large world object by object takes seconds.
        std::mem::forget(self.runtime);
        status
    }

    fn answer(&self, reply: &Reply) -> Outcome<()> {
        match reply {
            Err(fault) if fault.is_output_closed() => Err(fault.clone()),
            _ => self.shell.borrow_mut().reply(&self.runtime, reply).map_err(Fault::from_output),
        }
    }
}

pub fn converse(worlds: &[PathBuf], options: &Options) -> Outcome<Status> {
    let session = Session::open(worlds, options)?;
    session.shell.borrow_mut().greet(&session.runtime);
    Ok(session.converse(Ending::EndOfInput))
}

pub fn play(world: PathBuf, character: Option<&str>, options: &Options) -> Outcome<Status> {
    let mut session = Session::open(&[world], options)?;
    session.runtime.begin_play(character)?;
    session.shell.borrow_mut().set_aside_gathered();
    Ok(session.converse(Ending::EndOfPlay))
}

pub fn run_main(world: PathBuf, args: &[String], options: &Options) -> Outcome<Status> {
    let mut session = Session::open(std::slice::from_ref(&world), options)?;
    let program = session.runtime.interpreter().program();
    let Some(main) = program.functions_named("main").last() else {
        return Err(Fault::new(format!("`{}` has no `fn main(args)` to run", world.display()))
            .help(format!("open it at the prompt with `askworld {}`", world.display())));
    };
    let mut passed: Vec<_> = [args.iter().cloned().collect::<Dynamic>()].into_iter().take(main.params.len()).collect();
    session.runtime.interpreter().allow_arguments(args);
    let outcome = session.runtime.run("main", |interpreter| interpreter.call("main", &mut passed));
    let outcome = outcome.map_err(Fault::for_player);
    let status = match outcome.as_ref().map(Dynamic::as_int) {
        Ok(Ok(code)) => Status::Code(u8::try_from(code).unwrap_or(1)),
        other => Status::of(other.is_ok()),
    };
    session.answer(&outcome.map(|value| Some(Answer { value, notation: None })))?;
    Ok(if session.runtime.player().is_some() { session.converse(Ending::EndOfPlay) } else { status })
}
