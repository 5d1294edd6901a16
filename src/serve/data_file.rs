//! The server's SQLite file. `docs/serving.md` describes its format, which every later release opens.
//!
//! Snapshots and patches are numbered in one series, and each number is a moment of the world.

use std::path::Path;
use std::time::{Duration, Instant, SystemTime};

use rusqlite::{Connection, ErrorCode, OptionalExtension, Params, Result, Row, params};

use super::protocol::{Files, Moment, SaidLine, Version};
use crate::report::{Fault, Outcome};
use crate::session::StoredWorld;

/// "askw".
const APPLICATION_ID: i32 = 0x6173_6b77;
const VERSION: i32 = 1;

const SCHEMA: &str = "
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE members (
        name TEXT PRIMARY KEY, token TEXT NOT NULL, is_muted INTEGER NOT NULL, is_removed INTEGER NOT NULL);
    CREATE TABLE versions (
        member TEXT, number INTEGER, at INTEGER NOT NULL, has_loaded INTEGER NOT NULL, files TEXT NOT NULL,
        PRIMARY KEY (member, number));
    CREATE TABLE snapshots (
        number INTEGER PRIMARY KEY, at INTEGER NOT NULL, bytes INTEGER NOT NULL, timer_ids TEXT NOT NULL,
        save TEXT NOT NULL);
    CREATE TABLE patches (number INTEGER PRIMARY KEY, patch TEXT NOT NULL);
    CREATE TABLE moments (number INTEGER PRIMARY KEY, at INTEGER NOT NULL, time INTEGER NOT NULL, label TEXT);
    CREATE TABLE progress (
        member TEXT, lesson TEXT, at INTEGER NOT NULL, done INTEGER NOT NULL, steps INTEGER NOT NULL, step TEXT,
        error TEXT, PRIMARY KEY (member, lesson));
    CREATE TABLE stumbles (member TEXT, lesson TEXT, step TEXT, error TEXT, PRIMARY KEY (member, lesson, step, error));
    CREATE TABLE said (
        number INTEGER PRIMARY KEY, at INTEGER NOT NULL, place TEXT, text TEXT NOT NULL, typist TEXT, guest TEXT);
";

/// Recovery applies no more patches than these bytes, or twice the snapshot's.
const PATCH_BYTES_PER_SNAPSHOT: usize = 8 << 20;
const TIME_PER_SNAPSHOT: Duration = Duration::from_secs(600);
const TIME_PER_MOMENT: Duration = Duration::from_secs(60);
/// The patches are kept back to this many snapshots ago.
const SNAPSHOTS_WITH_PATCHES: u32 = 12;
const MOST_SNAPSHOT_BYTES: u32 = 256 << 20;
const MOST_MOMENTS_LISTED: u32 = 500;
const MOST_VERSIONS: u32 = 30;
const MOST_SAID: u32 = 50_000;
const SAID_PER_PAGE: u32 = 100;
/// Deleting more at once would keep the players waiting.
const ROWS_PRUNED_AT_ONCE: u32 = 3000;

pub fn seconds_now() -> u32 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_secs() as u32
}

#[derive(Clone)]
pub struct MemberRecord {
    pub name: String,
    pub token: String,
    pub is_muted: bool,
    pub is_removed: bool,
}

#[derive(Clone, Copy)]
pub enum Setting {
    World,
    Code,
    HostCode,
    IsRunning,
    /// How many times the server has started.
    Runs,
}

impl Setting {
    fn name(self) -> &'static str {
        match self {
            Self::World => "world",
            Self::Code => "code",
            Self::HostCode => "host_code",
            Self::IsRunning => "is_running",
            Self::Runs => "runs",
        }
    }
}

/// Where the series stands. A failed transaction puts it back.
#[derive(Clone, Copy)]
struct Position {
    latest: u32,
    snapshot_bytes: usize,
    patch_bytes: usize,
    snapshot_at: Instant,
    moment_at: Instant,
}

pub struct DataFile {
    connection: Connection,
    position: Position,
}

fn json_error(error: serde_json::Error) -> rusqlite::Error {
    rusqlite::Error::ToSqlConversionFailure(error.into())
}

pub(super) fn json_in<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_str(&row.get::<_, String>(column)?).map_err(json_error)
}

/// Makes a file that is to hold tokens, unless it is there. It is for its owner alone.
pub fn create_private(path: &Path) -> std::io::Result<()> {
    let mut options = std::fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.append(true).create(true).open(path).map(drop)
}

impl DataFile {
    pub fn open(path: &Path) -> Outcome<Self> {
        let cannot = |why: &str| Fault::new(format!("cannot use `{}`: {why}", path.display()));
        let not_ours = || cannot("it is not a server's data file").help("name another with --data");
        let explain = |error: rusqlite::Error| match error.sqlite_error_code() {
            Some(ErrorCode::DatabaseBusy) => cannot("another server is using it"),
            Some(ErrorCode::NotADatabase) => not_ours(),
            _ => cannot(&error.to_string()),
        };
        create_private(path).map_err(|error| cannot(&error.to_string()))?;
        let connection = Connection::open(path).map_err(explain)?;
        connection
            .busy_timeout(Duration::from_secs(1))
            .map_err(explain)?;
        connection
            .pragma_update(None, "locking_mode", "EXCLUSIVE")
            .map_err(explain)?;
        let number = |name| connection.pragma_query_value(None, name, |row| row.get::<_, i32>(0));
        let is_empty = number("schema_version").map_err(explain)? == 0;
        let version = number("user_version").map_err(explain)?;
        if !is_empty && number("application_id").map_err(explain)? != APPLICATION_ID {
            return Err(not_ours());
        }
        if version > VERSION {
            return Err(cannot(&format!(
                "it has format version {version}, from a newer askworld; this one reads up to {VERSION}"
            )));
        }
        Self::prepare(connection, is_empty).map_err(explain)
    }

    fn prepare(connection: Connection, is_empty: bool) -> Result<Self> {
        // A commit is then with the operating system, which outlives the process. Waiting for the
        // disk as well would guard against a power cut, but make every command wait.
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "NORMAL")?;
        connection.set_prepared_statement_cache_capacity(40);
        if is_empty {
            connection.execute_batch(&format!(
                "BEGIN; {SCHEMA} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION}; COMMIT;"
            ))?;
        }
        let latest = "SELECT max((SELECT coalesce(max(number), 0) FROM snapshots),
                                 (SELECT coalesce(max(number), 0) FROM patches))";
        let position = Position {
            latest: connection.query_row(latest, [], |row| row.get(0))?,
            snapshot_bytes: 0,
            patch_bytes: 0,
            snapshot_at: Instant::now(),
            moment_at: Instant::now(),
        };
        Ok(Self {
            connection,
            position,
        })
    }

    pub(super) fn execute(&self, sql: &str, params: impl Params) -> Result<()> {
        self.connection
            .prepare_cached(sql)?
            .execute(params)
            .map(drop)
    }

    pub(super) fn rows<T>(
        &self,
        sql: &str,
        params: impl Params,
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut statement = self.connection.prepare_cached(sql)?;
        statement.query_map(params, read)?.collect()
    }

    /// Stores all that `work` writes, or none of it.
    pub fn transaction(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let before = self.position;
        self.execute("BEGIN", [])?;
        let outcome = work(self).and_then(|()| self.execute("COMMIT", []));
        if outcome.is_err() {
            self.position = before;
            // SQLite may have rolled it back already.
            drop(self.execute("ROLLBACK", []));
        }
        outcome
    }

    pub fn setting(&self, setting: Setting) -> Result<Option<String>> {
        let sql = "SELECT value FROM settings WHERE name = ?";
        let value = self
            .connection
            .query_row(sql, [setting.name()], |row| row.get(0));
        value.optional()
    }

    pub fn set(&self, setting: Setting, value: &str) -> Result<()> {
        self.execute(
            "REPLACE INTO settings VALUES (?, ?)",
            [setting.name(), value],
        )
    }

    pub fn members(&self) -> Result<Vec<MemberRecord>> {
        self.rows(
            "SELECT name, token, is_muted, is_removed FROM members",
            [],
            |row| {
                Ok(MemberRecord {
                    name: row.get(0)?,
                    token: row.get(1)?,
                    is_muted: row.get(2)?,
                    is_removed: row.get(3)?,
                })
            },
        )
    }

    pub fn put_member(&self, member: &MemberRecord) -> Result<()> {
        let values = params![
            member.name,
            member.token,
            member.is_muted,
            member.is_removed
        ];
        self.execute("REPLACE INTO members VALUES (?, ?, ?, ?)", values)
    }

    /// The latest version that loaded is kept, however many have failed since.
    pub fn add_version(&self, member: &str, files: &Files, has_loaded: bool) -> Result<()> {
        let text = serde_json::to_string(files).map_err(json_error)?;
        self.execute(
            "INSERT INTO versions SELECT ?1, coalesce(max(number), 0) + 1, ?2, ?3, ?4 FROM versions WHERE member = ?1",
            params![member, seconds_now(), has_loaded, text],
        )?;
        self.execute(
            "DELETE FROM versions WHERE member = ?1
             AND number <= (SELECT max(number) FROM versions WHERE member = ?1) - ?2
             AND number IS NOT (SELECT max(number) FROM versions WHERE member = ?1 AND has_loaded)",
            params![member, MOST_VERSIONS],
        )
    }

    /// Newest first.
    pub fn versions(&self, member: &str) -> Result<Vec<Version>> {
        let sql =
            "SELECT number, at, has_loaded, (SELECT json_group_array(key) FROM json_each(files))
                   FROM versions WHERE member = ? ORDER BY number DESC";
        self.rows(sql, [member], |row| {
            Ok(Version {
                number: row.get(0)?,
                at: row.get(1)?,
                has_loaded: row.get(2)?,
                paths: json_in(row, 3)?,
            })
        })
    }

    pub fn files(&self, member: &str, version: u32) -> Result<Option<Files>> {
        let sql = "SELECT files FROM versions WHERE member = ? AND number = ?";
        let found = self.rows(sql, params![member, version], |row| json_in(row, 0))?;
        Ok(found.into_iter().next())
    }

    pub fn add_said(&self, line: &SaidLine) -> Result<()> {
        self.execute(
            "INSERT INTO said VALUES (NULL, ?, ?, ?, ?, ?)",
            params![line.at, line.place, line.text, line.typist, line.guest],
        )
    }

    /// Newest first. With a `name`, only those that this member's typing or code made.
    pub fn said(&self, before: Option<u32>, name: Option<&str>) -> Result<Vec<SaidLine>> {
        let sql = "SELECT number, at, place, text, typist, guest FROM said
                   WHERE number < ?1 AND (?2 IS NULL OR ?2 IN (typist, guest)) ORDER BY number DESC LIMIT ?3";
        self.rows(
            sql,
            params![before.unwrap_or(u32::MAX), name, SAID_PER_PAGE],
            |row| {
                Ok(SaidLine {
                    number: row.get(0)?,
                    at: row.get(1)?,
                    place: row.get(2)?,
                    text: row.get(3)?,
                    typist: row.get(4)?,
                    guest: row.get(5)?,
                })
            },
        )
    }

    pub fn add_patch(&mut self, patch: &str) -> Result<()> {
        self.position.latest += 1;
        self.position.patch_bytes += patch.len();
        self.execute(
            "INSERT INTO patches VALUES (?, ?)",
            params![self.position.latest, patch],
        )
    }

    pub fn add_snapshot(&mut self, world: &StoredWorld) -> Result<()> {
        self.position.latest += 1;
        self.position.snapshot_bytes = world.save.len();
        self.position.patch_bytes = 0;
        self.position.snapshot_at = Instant::now();
        let timer_ids = serde_json::to_string(&world.timer_ids).map_err(json_error)?;
        let bytes = world.save.len() as i64;
        self.execute(
            "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)",
            params![
                self.position.latest,
                seconds_now(),
                bytes,
                timer_ids,
                world.save
            ],
        )
    }

    pub fn wants_snapshot(&self) -> bool {
        let Position {
            patch_bytes,
            snapshot_bytes,
            snapshot_at,
            ..
        } = self.position;
        patch_bytes > PATCH_BYTES_PER_SNAPSHOT.max(2 * snapshot_bytes)
            || (patch_bytes > 0 && snapshot_at.elapsed() > TIME_PER_SNAPSHOT)
    }

    /// Offers the present to the host's rewind. `time` is the world's clock's.
    pub fn add_moment(&mut self, time: u64, label: Option<&str>) -> Result<()> {
        self.position.moment_at = Instant::now();
        self.execute(
            "INSERT INTO moments VALUES (?1, ?2, ?3, ?4)
             ON CONFLICT DO UPDATE SET label = coalesce(label || '; ' || ?4, ?4, label)",
            params![self.position.latest, seconds_now(), time as i64, label],
        )
    }

    pub fn wants_moment(&self) -> bool {
        self.position.moment_at.elapsed() > TIME_PER_MOMENT
    }

    /// Before this moment, only snapshots can be gone back to.
    fn horizon(&self) -> Result<u32> {
        let sql = "SELECT number FROM snapshots ORDER BY number DESC LIMIT 1 OFFSET ?";
        let found = self.rows(sql, [SNAPSHOTS_WITH_PATCHES - 1], |row| row.get(0))?;
        Ok(found.first().copied().unwrap_or(0))
    }

    /// Newest first. Every snapshot's is listed, however old.
    pub fn moments(&self) -> Result<Vec<Moment>> {
        let sql = "SELECT number, at, time, label FROM moments
                   WHERE number IN (SELECT number FROM snapshots)
                   OR number IN (SELECT number FROM moments WHERE number >= ?1 ORDER BY number DESC LIMIT ?2)
                   ORDER BY number DESC";
        self.rows(sql, [self.horizon()?, MOST_MOMENTS_LISTED], |row| {
            Ok(Moment {
                number: row.get(0)?,
                at: row.get(1)?,
                time: row.get(2)?,
                label: row.get(3)?,
            })
        })
    }

    pub fn latest_world(&self) -> Result<Option<StoredWorld>> {
        self.world_at(self.position.latest)
    }

    /// Nothing if that moment is no longer kept, or has yet to come.
    pub fn world_at(&self, moment: u32) -> Result<Option<StoredWorld>> {
        let sql = "SELECT number, timer_ids, save FROM snapshots WHERE number <= ? ORDER BY number DESC LIMIT 1";
        let read = |row: &Row| Ok((row.get::<_, u32>(0)?, json_in(row, 1)?, row.get(2)?));
        let Some((start, timer_ids, save)) = self.rows(sql, [moment], read)?.pop() else {
            return Ok(None);
        };
        let sql = "SELECT patch FROM patches WHERE number > ? AND number <= ? ORDER BY number";
        let patches = self.rows(sql, [start, moment], |row| row.get(0))?;
        let is_whole = patches.len() == (moment - start) as usize;
        Ok(is_whole.then_some(StoredWorld {
            save,
            timer_ids,
            patches,
        }))
    }

    /// Deletes a little of what is too old to keep. Beyond the horizon, a snapshot stays for each
    /// ten minutes of the last day, and for each day before.
    pub fn prune(&mut self) -> Result<()> {
        let horizon = self.horizon()?;
        self.transaction(|data| {
            data.execute(
                "DELETE FROM patches WHERE number IN (SELECT number FROM patches WHERE number < ? LIMIT ?)",
                [horizon, ROWS_PRUNED_AT_ONCE],
            )?;
            data.execute(
                "DELETE FROM snapshots WHERE number < ?1 AND (
                     number NOT IN (SELECT min(number) FROM snapshots
                                    GROUP BY iif(at > ?2 - 86400, at / 600, at / 86400))
                     OR number IN (SELECT number FROM
                                   (SELECT number, sum(bytes) OVER (ORDER BY number DESC) AS total FROM snapshots)
                                   WHERE total > ?3))",
                [horizon, seconds_now(), MOST_SNAPSHOT_BYTES],
            )?;
            data.execute(
                "DELETE FROM moments WHERE number < ? AND number NOT IN (SELECT number FROM snapshots)",
                [horizon],
            )?;
            data.execute(
                "DELETE FROM said WHERE number <= (SELECT max(number) FROM said) - ?",
                [MOST_SAID],
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn old_patches_go_and_what_is_listed_can_still_be_reached() {
        let folder = tempfile::tempdir().unwrap();
        let mut data = DataFile::open(&folder.path().join("class.db")).unwrap();
        for round in 0..40 {
            let world = StoredWorld {
                save: format!("save {round}"),
                timer_ids: Default::default(),
                patches: Vec::new(),
            };
            data.add_snapshot(&world).unwrap();
            data.add_moment(round, None).unwrap();
            data.add_patch("patch").unwrap();
            data.add_moment(round, Some("played")).unwrap();
            data.prune().unwrap();
        }
        let moments = data.moments().unwrap();
        assert!((25..=26).contains(&moments.len()), "{}", moments.len());
        assert!(
            moments
                .iter()
                .all(|it| data.world_at(it.number).unwrap().is_some())
        );
        assert_eq!(data.world_at(1).unwrap().unwrap().save, "save 0");
        assert!(data.world_at(2).unwrap().is_none());
        assert_eq!(data.latest_world().unwrap().unwrap().patches, ["patch"]);
    }
}
