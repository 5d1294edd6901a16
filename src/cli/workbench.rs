//! `askworld workbench`.

use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use serde_json::json;

use super::arguments::{Options, WorkbenchTask};
use super::{ExitStatus, say};
use crate::host::{Disk, FileError, Host, PAGES_ADVICE, packed_page};
use crate::report::{Fault, Outcome};
use crate::serve::{LocalWorkbench, whole_site};

/// A browser keeps its desks for each port apart, so this is tried first.
const USUAL_PORT: u16 = 4100;

fn write_site(host: &dyn Host, folder: &Path) -> Outcome<()> {
    let has = |name| host.entry(&folder.join(name)).is_some();
    if has("index.html") && !has("join.html") {
        let text = format!(
            "`{}` has another site's index.html, so nothing was written",
            folder.display()
        );
        return Err(Fault::new(text).help("choose a new folder, which may be inside that one"));
    }
    for (path, bytes) in whole_site() {
        let path = folder.join(path);
        let parent = path.parent().unwrap_or(folder);
        std::fs::create_dir_all(parent)
            .map_err(|error| FileError::Unwritable(parent.into(), error))?;
        host.write_with(&path, &mut |file| file.write_all(&bytes))?;
    }
    Ok(())
}

fn listen(port: Option<u16>) -> Outcome<TcpListener> {
    let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
    match port {
        Some(port) => bind(port),
        None => bind(USUAL_PORT).or_else(|_| {
            eprintln!("note: port {USUAL_PORT} is taken, so this page will not show the work that your browser keeps for that one");
            bind(0)
        }),
    }
    .map_err(|error| Fault::new(format!("cannot listen: {error}")).help("give another --port"))
}

pub fn run(task: &WorkbenchTask, options: &Options) -> Outcome<ExitStatus> {
    let host: &dyn Host = &Disk::default();
    let no_pages = || Fault::new("this askworld has no pages").help(PAGES_ADVICE);
    let has_pages = packed_page("index.html").is_some();
    if let Some(output) = &task.output {
        if !has_pages {
            return Err(no_pages());
        }
        write_site(host, output)?;
        say(match options.json {
            true => json!({ "site": output }).to_string(),
            false => format!(
                "Wrote the workbench to {}. Copy that to any web site, under any path.",
                output.display()
            ),
        })?;
        return Ok(ExitStatus::Success);
    }
    if !has_pages && host.library_checkout().is_none() {
        return Err(no_pages());
    }
    let folder = task.folder.as_deref();
    if let Some(path) = folder.filter(|it| !it.is_dir()) {
        let text = format!("there is no folder `{}`", path.display());
        return Err(Fault::new(text).help("make one, or start a world in one with `askworld new`"));
    }
    let failed = |error| Fault::new(format!("cannot open the workbench there: {error}"));
    let workbench = LocalWorkbench::new(folder, host.library_checkout()).map_err(failed)?;
    let listener = listen(task.port)?;
    let link = workbench.link(&listener).map_err(failed)?;
    if options.json {
        say(json!({ "url": link }))?;
    } else {
        say(format!("The workbench is at {link}"))?;
        say(match folder {
            Some(folder) => format!("It works on the files in {}. Ctrl-C stops it.", host.resolve(folder).display()),
            None => "It keeps your work in the browser; name a folder to work on real files. Ctrl-C stops it.".into(),
        })?;
    }
    if !task.no_open && !options.json {
        // With no browser to be found, the link above will do.
        drop(open::that_detached(&link));
    }
    workbench.run(listener).map_err(failed)?;
    Ok(ExitStatus::Success)
}
