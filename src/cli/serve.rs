//! `askworld serve`.

use std::net::TcpListener;
use std::path::Path;
use std::time::Duration;

use super::arguments::{Options, ServeTask};
use super::{ExitStatus, say};
use crate::host::{Host, PAGES_ADVICE, packed_page};
use crate::report::{Event, Fault, Outcome};
use crate::serve::{PublicAddress, Server, ServerOptions, WebAddress};
use crate::shell::report;

/// While one command runs, everyone waits.
const TIME_FOR_A_COMMAND: Duration = Duration::from_secs(5);

/// `cave`, `cave.rhai` and `cave/world.rhai` are all "cave".
fn name_of_world(host: &dyn Host, world: &Path) -> String {
    let whole = host.resolve(world);
    let folder = whole.parent().filter(|_| whole.ends_with("world.rhai"));
    let stem = folder.unwrap_or(&whole).file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

pub fn run(task: &ServeTask, options: &Options) -> Outcome<ExitStatus> {
    let mut setup = options.setup(std::slice::from_ref(&task.world));
    setup.limits.time.get_or_insert(TIME_FOR_A_COMMAND);
    // A short seed could be worked out from a guest's own dice, and would give away every rack.
    setup.seed = options.seed.unwrap_or_else(rand::random);
    let world_name = name_of_world(&*setup.host, &task.world);
    let data = task
        .data
        .clone()
        .unwrap_or_else(|| format!("{world_name}.db").into());
    let cannot_listen = |error| {
        Fault::new(format!("cannot listen on `{}`: {error}", task.listen))
            .help("give another address, such as --listen 0.0.0.0:4001")
    };
    let listener = TcpListener::bind(&task.listen).map_err(cannot_listen)?;
    let bound = listener.local_addr().map_err(cannot_listen)?;
    let address = PublicAddress {
        url: task
            .public_url
            .clone()
            .unwrap_or_else(|| WebAddress::of_listener(bound)),
        other_origins: task.allow_origin.clone(),
    };
    let url = address.url.to_string();
    let server_options = ServerOptions {
        world_name,
        data: data.clone(),
        tick: task.tick,
        absence: task.away_after,
    };
    let (server, news) = Server::open(&setup, &server_options, url.clone())?;
    for event in news {
        match event {
            Event::Fault { fault } => report(&fault),
            Event::Note { text } => eprintln!("note: {text}"),
            _ => {}
        }
    }
    if packed_page("join.html").is_none() && setup.host.library_checkout().is_none() {
        eprintln!(
            "note: this askworld has no pages, so only `askworld join` can connect; {PAGES_ADVICE}"
        );
    }
    server.run(listener, address, |server| {
        let Server {
            code, host_code, ..
        } = server;
        if options.json {
            return say(serde_json::json!({ "url": url, "code": code, "host_code": host_code }));
        }
        say(format!("Players join at   {url}#code={code}"))?;
        say(format!("The host's page   {url}host#key={host_code}"))?;
        say(format!(
            "The world is kept in {}. Ctrl-C stops the server.",
            data.display()
        ))?;
        if bound.ip().is_loopback() && task.public_url.is_none() {
            say(format!(
                "Only this machine can connect. For a class, add --listen 0.0.0.0:{}",
                bound.port()
            ))?;
        }
        Ok(())
    })?;
    Ok(ExitStatus::Success)
}
