//! How far each member has come in the course, and the errors that they met on the way.

use rusqlite::{Result, params};

use super::data_file::{DataFile, json_in, seconds_now};
use super::protocol::{CommonError, CourseView, Progress, Standing};
use crate::report::on_one_line;

const LONGEST_TEXT: usize = 200;
/// For each member, the latest.
const MOST_LESSONS: u32 = 40;
const MOST_STUMBLES: u32 = 200;
const MOST_ERRORS_LISTED: u32 = 50;

fn short(text: &str) -> String {
    on_one_line(text).chars().take(LONGEST_TEXT).collect()
}

impl DataFile {
    pub fn put_progress(&self, member: &str, progress: &Progress) -> Result<()> {
        let lesson = short(&progress.lesson);
        let step = progress.step.as_deref().map(short);
        let error = progress.error.as_deref().map(short);
        self.execute(
            "INSERT INTO progress VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)
             ON CONFLICT DO UPDATE SET at = iif(step IS ?6, at, ?3), done = ?4, steps = ?5, step = ?6, error = ?7",
            params![member, lesson, seconds_now(), progress.done, progress.steps, step, error],
        )?;
        if let Some((step, error)) = step.zip(error) {
            self.execute(
                "INSERT OR IGNORE INTO stumbles VALUES (?, ?, ?, ?)",
                params![member, lesson, step, error],
            )?;
        }
        for (table, most) in [("progress", MOST_LESSONS), ("stumbles", MOST_STUMBLES)] {
            let sql = format!(
                "DELETE FROM {table} WHERE rowid IN
                 (SELECT rowid FROM {table} WHERE member = ? ORDER BY rowid DESC LIMIT -1 OFFSET ?)"
            );
            self.execute(&sql, params![member, most])?;
        }
        Ok(())
    }

    pub fn course(&self) -> Result<CourseView> {
        let sql = "SELECT member, at, lesson, done, steps, step, error FROM progress ORDER BY at DESC, rowid DESC";
        let standings = self.rows(sql, [], |row| {
            Ok(Standing {
                name: row.get(0)?,
                at: row.get(1)?,
                progress: Progress {
                    lesson: row.get(2)?,
                    done: row.get(3)?,
                    steps: row.get(4)?,
                    step: row.get(5)?,
                    error: row.get(6)?,
                },
            })
        })?;
        let sql = "SELECT lesson, step, error, json_group_array(member) FROM stumbles
                   GROUP BY lesson, step, error ORDER BY count(*) DESC, max(rowid) DESC LIMIT ?";
        let errors = self.rows(sql, [MOST_ERRORS_LISTED], |row| {
            Ok(CommonError {
                lesson: row.get(0)?,
                step: row.get(1)?,
                error: row.get(2)?,
                names: json_in(row, 3)?,
            })
        })?;
        Ok(CourseView { standings, errors })
    }
}
