//! A game as one page: checks a world, gathers what it needs, and writes that into the player.

mod media;

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;
use serde::Serialize;

use crate::analysis::mentions;
use crate::host::Memory;
use crate::program::{GuestRecord, StoryFiles, TitlePage};
use crate::report::{Fault, FaultKind, Origin, Outcome, Owner};
use crate::session::{GuestPath, Request, Session, Setup, WorldName, is_save};
use crate::transcript::{self, Purpose, RunOptions};
use crate::world::Symbol;
use media::PackedMedia;

/// Where `web/player.html` leaves room.
const TITLE_MARK: &str = "ASKWORLD_TITLE";
const GAME_MARK: &str = "ASKWORLD_GAME";

/// What `web/build` makes.
pub struct PlayerAssets<'a> {
    pub page: &'a str,
    /// Scrabble's, packed.
    pub words: &'a str,
}

/// All that the player needs to know.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PublishedGame {
    title: String,
    author: Option<String>,
    headline: Option<String>,
    release: Option<i32>,
    language: Option<String>,
    /// Where there is one, it tells this game's saves from another's.
    ifid: Option<String>,
    /// One of the `media`.
    cover: Option<String>,
    /// The `data:` address of each picture and sound.
    media: BTreeMap<String, String>,
    /// The size of each file that is packed in the `media` or the `style`.
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    pub media_sizes: BTreeMap<String, usize>,
    /// One for each of the game's transcripts that fails.
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    pub warnings: Vec<Fault>,
    /// Without a title page, only the page's address tells this game's saves from another's.
    is_titled: bool,
    /// Differs whenever the same commands might give another world.
    edition: String,
    world: String,
    overlays: Vec<String>,
    /// Each is a folder among the files.
    guests: Vec<String>,
    /// Why each of the other guests is not in the game.
    #[serde(skip)]
    #[cfg_attr(test, ts(skip))]
    pub left_out: Vec<Fault>,
    files: BTreeMap<String, String>,
    style: Option<String>,
    taps: bool,
    words: Option<String>,
}

pub enum PublishOutcome {
    Ready(Box<PublishedGame>),
    /// What `check` found.
    Mistakes(Vec<Fault>),
}

/// `setup` has the overlays, but no world yet.
pub fn prepare(setup: &Setup, world: &Path) -> Outcome<PublishOutcome> {
    let host = &*setup.host;
    let name = WorldName(world.into());
    let origin = name.locate(host, Path::new(""))?;
    if matches!(&origin, Origin::File(path) if is_save(host, path)) {
        return Err(Fault::new(format!(
            "`{}` is a save, and only a world's files can be published",
            world.display()
        )));
    }
    let review = Session::start_quietly(Setup {
        overlays: Vec::new(),
        guests: Vec::new(),
        ..setup.clone()
    })?
    .check(world, &setup.overlays, &[])?;
    if !review.faults.is_empty() {
        return Ok(PublishOutcome::Mistakes(review.faults));
    }
    let mut game = PublishedGame::of(
        &Session::start_quietly(Setup {
            worlds: vec![name],
            ..setup.clone()
        })?,
        &origin,
    )?;
    game.try_out(setup)?;
    game.warnings = failing_transcripts(setup, world, &origin);
    Ok(PublishOutcome::Ready(Box::new(game)))
}

/// A game's own transcripts are those in its folder that open it.
fn failing_transcripts(setup: &Setup, world: &Path, origin: &Origin) -> Vec<Fault> {
    let folder = file_path(origin)
        .and_then(|it| it.parent())
        .unwrap_or(world);
    let cases = transcript::gather(&*setup.host, &[folder.into()]).unwrap_or_default();
    // A transcript may save or record, and publishing must write nothing but the page.
    let setup = Setup {
        host: Rc::new(Memory::over(setup.host.clone())),
        guests: Vec::new(),
        ..setup.clone()
    };
    let terms = RunOptions {
        purpose: Purpose::Test,
        seed: None,
        seeds: None,
    };
    let own = cases
        .iter()
        .filter(|case| case.is_about(&*setup.host, origin));
    let reports = own.map(|case| case.try_out(&setup, terms, None));
    reports
        .filter(|report| !report.verdict.is_pass())
        .map(|report| {
            Fault::of(FaultKind::Warning, format!("`{}` fails", report.name))
                .note(report.verdict.first_thing_wrong())
                .help("`askworld test` shows the difference")
        })
        .collect()
}

/// The deepest folder that holds them all.
fn common_folder<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> PathBuf {
    let shared = |a: &'a Path, b: &'a Path| {
        a.ancestors()
            .find(|it| b.starts_with(it))
            .unwrap_or(Path::new(""))
    };
    paths
        .filter_map(|path| path.parent())
        .reduce(shared)
        .unwrap_or(Path::new(""))
        .into()
}

/// Where a guest's files are in the page. Its name tells the guest's, and nothing of the machine.
fn guests_folder(record: &GuestRecord) -> String {
    format!(
        "./.guests/{}",
        record.guest.name().replace(['/', '\\'], "-")
    )
}

/// The page's name for the file at `path` below `root`, which the page calls `folder`.
fn in_page(folder: &str, root: &Path, path: &Path) -> String {
    format!(
        "{folder}/{}",
        path.strip_prefix(root).unwrap_or(path).display()
    )
    .replace('\\', "/")
}

fn file_path(origin: &Origin) -> Option<&PathBuf> {
    if let Origin::File(path) = origin {
        Some(path)
    } else {
        None
    }
}

/// `cave.rhai` and `cave/world.rhai` are both "cave".
fn name_of_world(origin: &Origin) -> String {
    let path = match origin {
        Origin::File(path) => path.clone(),
        Origin::BuiltIn(path) => path.into(),
        Origin::Prompt => PathBuf::new(),
    };
    let named = path
        .parent()
        .filter(|_| path.ends_with("world.rhai"))
        .unwrap_or(&path);
    named
        .file_stem()
        .map_or("A game".into(), |name| name.to_string_lossy().into())
}

impl PublishedGame {
    fn of(session: &Session, world: &Origin) -> Outcome<Self> {
        let program = session.store().program();
        let hosts = program
            .units()
            .filter(|unit| unit.source().owner == Owner::Host);
        let root = common_folder(hosts.filter_map(|unit| file_path(unit.origin())));
        let name_for = |origin: &Origin| match origin {
            Origin::File(path) => match program.guest_with_file(path) {
                Some(record) if record.root == *path => {
                    in_page(&guests_folder(record), path.parent().unwrap_or(path), path)
                }
                Some(record) => in_page(&guests_folder(record), &record.root, path),
                None => in_page(".", &root, path),
            },
            other => name_of_world(other),
        };
        let mut files = BTreeMap::new();
        for unit in program
            .units()
            .filter(|unit| file_path(unit.origin()).is_some())
        {
            if let Some(import) = unit.script.imports.iter().find(|it| {
                Path::new(it.path.as_str()).has_root() && unit.source().owner == Owner::Host
            }) {
                let fault = Fault::new("a published game cannot import by a path on your machine");
                return Err(fault
                    .help("write the path from this file's folder")
                    .at(unit.source().at(import.spot)));
            }
            files.insert(name_for(unit.origin()), unit.source().text.clone());
        }
        let loads = program.loads();
        let page = program.title_page();
        let fact = |name| page.and_then(|page| page.text(name)).map(String::from);
        let host = session.host();
        let story_files = page.map(|page| StoryFiles { host, page });
        let packed = story_files.map(|it| PackedMedia::of(it, &program));
        let mut packed = packed.transpose()?.unwrap_or_default();
        packed.add_images(host, &program);
        if let (Some(story_files), Some(name)) = (story_files, fact("walkthrough"))
            && let Origin::File(script) = &story_files.page.location.source.origin
        {
            let at = &story_files.page.location;
            let commands = story_files.walkthrough().map_err(|it| it.at(at.clone()))?;
            let text = commands.iter().map(|it| format!("> {it}\n")).collect();
            files.insert(in_page(".", &root, &script.with_file_name(name)), text);
        }
        Ok(Self {
            headline: fact("headline"),
            release: page.and_then(|it| it.facts.get("release")?.as_int().ok()?.try_into().ok()),
            language: fact("language"),
            ifid: fact("ifid"),
            cover: fact("cover"),
            media: packed.addresses,
            media_sizes: packed.sizes,
            warnings: Vec::new(),
            title: fact("title").unwrap_or_else(|| name_of_world(world)),
            author: fact("author"),
            is_titled: page.is_some(),
            edition: String::new(),
            world: name_for(world),
            overlays: loads
                .skip_while(|it| *it != world)
                .skip(1)
                .map(name_for)
                .collect(),
            guests: program.present_guests().map(guests_folder).collect(),
            left_out: session.left_out_guests(),
            files,
            style: packed.style,
            taps: page.and_then(TitlePage::has_taps).unwrap_or(true),
            words: program
                .units()
                .any(|unit| mentions(&unit.script, Symbol::new("lexicon")))
                .then(String::new),
        })
    }

    /// Starts the game as the page will, from the gathered files alone.
    fn try_out(&self, setup: &Setup) -> Outcome<()> {
        let host = Memory::default();
        for (path, text) in self.files.iter() {
            host.put(Path::new(path), text.clone());
        }
        let worlds = [&self.world]
            .into_iter()
            .chain(&self.overlays)
            .map(|it| WorldName(it.into()))
            .collect();
        let mut session = Session::start_quietly(Setup {
            host: Rc::new(host),
            worlds,
            overlays: Vec::new(),
            guests: self
                .guests
                .iter()
                .map(|it| GuestPath::One(it.into()))
                .collect(),
            ..setup.clone()
        })?;
        session.perform(Request::Play { character: None })?;
        if session.player().is_some() || session.has_question() {
            return Ok(());
        }
        let fault =
            Fault::new("there is nobody to play: this world's `play_game` chooses no player");
        Err(fault.help("have it call `play_interactively_as(person)`"))
    }

    pub fn into_page(mut self, player: &PlayerAssets) -> Outcome<String> {
        let parts = player
            .page
            .split_once(TITLE_MARK)
            .and_then(|(head, rest)| Some((head, rest.split_once(GAME_MARK)?)));
        let (head, (middle, tail)) = parts.ok_or_else(|| {
            Fault::new(
                "this askworld has no player to publish with: in its source, run `web/build` and \
                 build it again",
            )
        })?;
        self.edition = format!(
            "{:x}",
            FxBuildHasher.hash_one((player.page, &self.world, &self.overlays, &self.files))
        );
        self.words = self.words.map(|_| player.words.into());
        // Inside a script element, only `<` can begin anything but text.
        let data = serde_json::to_string(&self)
            .map_err(|error| Fault::new(error.to_string()))?
            .replace('<', "\\u003c");
        // The Treaty of Babel's tag, by which archives know a game.
        let identity = self.ifid.as_ref().map_or(String::new(), |ifid| {
            format!(
                "<meta prefix=\"ifiction: http://babel.ifarchive.org/protocol/iFiction/\" \
                 property=\"ifiction:ifid\" content=\"{ifid}\">"
            )
        });
        Ok([
            head,
            &html_escape::encode_text(&self.title),
            &middle.replacen("</title>", &format!("</title>{identity}"), 1),
            &data,
            tail,
        ]
        .concat())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HERO: &str = "install_object(make_person(\"hero\"), make_place(\"hall\"));";

    fn page_of(files: &[(&str, &str)]) -> Outcome<String> {
        let host = Memory::default();
        for (path, text) in files.iter() {
            host.put(&Path::new("/home/ada").join(path), *text);
        }
        let player = PlayerAssets {
            page: "<title>ASKWORLD_TITLE</title><script>ASKWORLD_GAME</script>",
            words: "AARDVARK",
        };
        match prepare(&Setup::new(Rc::new(host), 1), Path::new("/home/ada/game"))? {
            PublishOutcome::Ready(game) => game.into_page(&player),
            PublishOutcome::Mistakes(faults) => Err(faults[0].clone()),
        }
    }

    #[test]
    fn every_import_and_the_style_sheet_are_gathered_without_their_paths() {
        let world = "import \"../cast/hero\"; title_page(\"T\", #{ style: \"look.css\" });";
        let files = [
            ("game/world.rhai", world),
            ("cast/hero.rhai", HERO),
            ("game/look.css", "p{}"),
            ("diary.rhai", ""),
        ];
        let page = page_of(&files).unwrap();
        assert!(
            page.contains("\"./cast/hero.rhai\"") && page.contains("\"style\":\"p{}\""),
            "{page}"
        );
        assert!(
            !["home", "ada", "diary", "AARDVARK"]
                .iter()
                .any(|it| page.contains(it)),
            "{page}"
        );
    }

    #[test]
    fn the_files_that_a_story_names_are_packed_and_no_others() {
        let world = format!(
            r#"{HERO} fn sea() {{ narrate("![Waves](sea.ogg)") }}
            title_page("T", #{{ markdown: true, cover: "art/cover.svg", style: "art/look.css",
                ifid: "ABCD-1234", walkthrough: "win.transcript" }});"#
        );
        let page = page_of(&[
            ("game/world.rhai", &world),
            ("game/sea.ogg", "ogg"),
            ("game/art/cover.svg", "svg"),
            (
                "game/art/look.css",
                "p{background:url( 'paper.png' )}i{mask:url(data:,x)}",
            ),
            ("game/art/paper.png", "png"),
            ("game/private.png", "private"),
            (
                "game/win.transcript",
                ";; world: .\n> play_game()\n...\n> jump\nSpoiler",
            ),
        ])
        .unwrap();
        for part in [
            r#""sea.ogg":"data:audio/ogg;base64,b2dn""#,
            r#""art/cover.svg":"data:image/svg+xml;base64,c3Zn""#,
            r#"url(\"data:image/png;base64,cG5n\")}i{mask:url(data:,x)}"#,
            r#"property="ifiction:ifid" content="ABCD-1234""#,
            r#""./win.transcript":"> jump\n""#,
        ] {
            assert!(page.contains(part), "{part} in {page}");
        }
        assert!(!page.contains("private"));
    }

    #[test]
    fn each_of_the_games_own_transcripts_that_fails_is_warned_of() {
        let host = Memory::default();
        for (path, text) in [
            ("game.rhai", HERO),
            ("right.transcript", ";; world: game.rhai\n> 1 + 1\n2"),
            ("wrong.transcript", ";; world: game.rhai\n> 1 + 1\n3"),
            ("anothers.transcript", ";; world: empty\n> 1 + 1\n3"),
        ] {
            host.put(&Path::new("/ada").join(path), text);
        }
        let outcome = prepare(&Setup::new(Rc::new(host), 1), Path::new("/ada/game.rhai"));
        let Ok(PublishOutcome::Ready(game)) = outcome else {
            panic!("the game was not published");
        };
        let warnings: Vec<_> = game.warnings.iter().map(Fault::message).collect();
        assert_eq!(warnings, ["`/ada/wrong.transcript` fails"]);
    }

    #[test]
    fn only_a_game_that_uses_the_words_carries_them() {
        let world = format!("{HERO} fn is_word(text) {{ lexicon().contains(text) }}");
        assert!(
            page_of(&[("game.rhai", &world)])
                .unwrap()
                .contains("AARDVARK")
        );
    }

    #[test]
    fn a_title_stays_text() {
        let world = format!("{HERO} title_page(\"</script></title><!-- ASKWORLD_GAME\");");
        assert_eq!(
            page_of(&[("game.rhai", &world)])
                .unwrap()
                .matches('<')
                .count(),
            4
        );
    }

    #[test]
    fn what_cannot_be_played_elsewhere_is_refused() {
        let style = format!("{HERO} title_page(\"T\", #{{ style: \"gone.css\" }});");
        for (world, cause) in [
            ("make_place(\"hall\");", "nobody to play"),
            ("fn play_game() {}", "chooses no player"),
            ("import \"/home/ada/hero\";", "path on your machine"),
            (
                "import \"hero\"; fn person.leap() { this.mvoe_to(1) }",
                "mvoe_to",
            ),
            (&style, "gone.css"),
        ] {
            let fault = page_of(&[("game.rhai", world), ("hero.rhai", HERO)]).unwrap_err();
            assert!(fault.message().contains(cause), "{fault}");
        }
    }
}
