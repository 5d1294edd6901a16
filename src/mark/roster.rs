//! A gradebook's own export: whose row each submission is, and the same file with the marks in it.

use std::path::Path;

use super::MarkSheet;
use crate::host::Host;
use crate::report::{Fault, Outcome, on_one_line};

/// Columns that a submission's id or name may equal, the surest first.
const ID_COLUMNS: [&str; 11] = [
    "id",
    "identifier",
    "username",
    "github_username",
    "roster_identifier",
    "sis login id",
    "sis user id",
    "student id",
    "id number",
    "email address",
    "email",
];
const WHOLE_NAME_COLUMNS: [&str; 5] =
    ["student", "full name", "name", "student name", "identifier"];
const FIRST_NAME_COLUMNS: [&str; 3] = ["first name", "firstname", "given name"];
const LAST_NAME_COLUMNS: [&str; 4] = ["last name", "lastname", "surname", "family name"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum System {
    Canvas,
    /// An assignment's grading worksheet.
    Moodle,
    Blackboard,
    Other,
}

pub struct Roster {
    system: System,
    delimiter: u8,
    heading: Vec<String>,
    /// Each as long as the heading.
    rows: Vec<Vec<String>>,
}

pub struct RosterReport {
    /// The table to import, with its heading.
    pub table: Vec<Vec<String>>,
    pub column: String,
    /// Whether the gradebook had no such column.
    pub is_new_column: bool,
    /// The gradebook's maximum, if the marks were scaled to it.
    pub scaled_to: Option<f64>,
    pub matched: usize,
    /// Students who handed in nothing.
    pub missing: Vec<String>,
    /// Each mark that the gradebook had and this changes, as "Ann Doe, 15 to 0".
    pub replaced: Vec<String>,
    /// Submissions that are nobody's for certain.
    pub unmatched: Vec<String>,
}

/// Without accents, case or punctuation, which systems keep or drop as they please.
fn plain_words(text: &str) -> Vec<String> {
    let text = deunicode::deunicode(text).to_lowercase().replace('\'', "");
    let words = text.split(|c: char| !c.is_ascii_alphanumeric());
    words
        .filter(|it| !it.is_empty())
        .map(String::from)
        .collect()
}

/// Whether it is the name's words run together, starting from any of them, as in `doeann`.
fn is_same_person(squashed: &str, name: &str) -> bool {
    let mut words = plain_words(name);
    (0..words.len()).any(|_| {
        words.rotate_left(1);
        words.concat() == squashed
    })
}

/// Canvas gives each column's maximum in a row.
fn is_points_row(row: &[String]) -> bool {
    plain_words(&row[0]) == ["points", "possible"]
}

fn number_in(text: &str) -> Option<f64> {
    text.trim()
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

impl Roster {
    pub fn read(host: &dyn Host, path: &Path) -> Outcome<Self> {
        let cannot = |why: &str| {
            Fault::new(format!(
                "cannot use `{}` as a roster: {why}",
                path.display()
            ))
            .help("export the gradebook as CSV, with a column of names or usernames")
        };
        let text = host.read_text(path)?;
        if text.starts_with("PK") && text.contains('\0') {
            return Err(cannot("it is a spreadsheet, and not text"));
        }
        // Excel may be told the delimiter on a line of its own.
        let mut lines = text
            .split_inclusive('\n')
            .skip_while(|it| it.trim().is_empty() || it.starts_with("sep="));
        let first = lines.next().ok_or_else(|| cannot("it is empty"))?;
        let delimiter = *b"\t;,"
            .iter()
            .max_by_key(|&&it| first.matches(char::from(it)).count())
            .unwrap_or(&b',');
        let text = String::from_iter([first].into_iter().chain(lines));
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader
            .delimiter(delimiter)
            .flexible(true)
            .has_headers(false)
            .from_reader(text.as_bytes());
        let rows = reader
            .into_deserialize()
            .collect::<Result<Vec<Vec<String>>, _>>();
        let mut rows = rows.map_err(|error| cannot(&error.to_string()))?;
        rows.retain(|row| row.iter().any(|cell| !cell.trim().is_empty()));
        let heading = Vec::from_iter(
            rows.first()
                .into_iter()
                .flatten()
                .map(|it| it.trim().to_owned()),
        );
        let mut rows = rows.split_off(rows.len().min(1));
        for row in &mut rows {
            row.resize(heading.len(), String::new());
        }
        let mut roster = Self {
            system: System::Other,
            delimiter,
            heading,
            rows,
        };
        roster.system = roster.recognise();
        let names_students = roster
            .column(&ID_COLUMNS)
            .or(roster.column(&WHOLE_NAME_COLUMNS));
        match names_students.or(roster.column(&LAST_NAME_COLUMNS)) {
            Some(_) => Ok(roster),
            None => Err(cannot("no column in its first line names the students")),
        }
    }

    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// Canvas knows this variant by its exact first cell, which a byte-order mark would spoil.
    pub fn takes_byte_order_mark(&self) -> bool {
        self.heading.first().is_none_or(|it| it != "LastName")
    }

    fn recognise(&self) -> System {
        let has = |name| self.column(&[name]).is_some();
        if has("id") && has("section") && (has("student") || has("lastname")) {
            System::Canvas
        } else if has("identifier") && has("grade") && has("maximum grade") {
            System::Moodle
        } else if has("username")
            && (has("last access") || self.heading.iter().any(|it| it.contains("[Total Pts")))
        {
            System::Blackboard
        } else {
            System::Other
        }
    }

    fn column(&self, names: &[&str]) -> Option<usize> {
        let position = |name: &&str| {
            self.heading
                .iter()
                .position(|it| it.eq_ignore_ascii_case(name))
        };
        names.iter().find_map(position)
    }

    fn cell(&self, row: usize, names: &[&str]) -> Option<&str> {
        let mut cells = names
            .iter()
            .filter_map(|&name| Some(self.rows[row][self.column(&[name])?].trim()));
        cells.find(|it| !it.is_empty())
    }

    fn name_at(&self, row: usize) -> String {
        let halves = [&FIRST_NAME_COLUMNS[..], &LAST_NAME_COLUMNS].map(|it| self.cell(row, it));
        let halves = Vec::from_iter(halves.into_iter().flatten());
        let whole = self
            .cell(row, &WHOLE_NAME_COLUMNS)
            .or(self.cell(row, &ID_COLUMNS));
        on_one_line(&match halves.is_empty() {
            true => whole.unwrap_or_default().into(),
            false => halves.join(" "),
        })
    }

    /// Canvas has rows about its columns, and one for its own test student.
    fn student_rows(&self) -> Vec<usize> {
        let is_student = |&row: &usize| {
            let name = plain_words(&self.name_at(row)).join(" ");
            !["", "points possible", "student test", "test student"].contains(&name.as_str())
        };
        (0..self.rows.len()).filter(is_student).collect()
    }

    /// Nothing unless just one row fits.
    fn row_of(&self, sheet: &MarkSheet, rows: &[usize]) -> Option<usize> {
        let only = |fits: &dyn Fn(usize) -> bool| match Vec::from_iter(
            rows.iter().filter(|&&it| fits(it)),
        )[..]
        {
            [&row] => Some(row),
            _ => None,
        };
        let by_id = |wanted: &str| {
            ID_COLUMNS.iter().find_map(|&column| {
                only(&|row| {
                    // Moodle writes "Participant 7001".
                    let cell = self.cell(row, &[column]).unwrap_or_default();
                    let cell = cell.strip_prefix("Participant ").unwrap_or(cell);
                    cell.eq_ignore_ascii_case(wanted)
                        || cell
                            .split_once('@')
                            .is_some_and(|it| it.0.eq_ignore_ascii_case(wanted))
                })
            })
        };
        // A namesake's id is in the name.
        let id = sheet.receipt.id.as_deref();
        let name = id
            .and_then(|id| sheet.name.strip_suffix(id))
            .filter(|it| !it.is_empty());
        let squashed = plain_words(name.unwrap_or(&sheet.name)).concat();
        let by_name = || only(&|row| is_same_person(&squashed, &self.name_at(row)));
        // Canvas's download and roster have the same ids, so with another one this is only a namesake.
        if self.system == System::Canvas && id.is_some_and(|it| it.parse::<u64>().is_ok()) {
            return id.and_then(by_id);
        }
        id.and_then(by_id)
            .or_else(by_name)
            .or_else(|| by_id(&sheet.name))
    }

    /// For each sheet, its row. Where two would share one, neither is for certain.
    fn rows_of(&self, sheets: &[MarkSheet]) -> Vec<Option<usize>> {
        let students = self.student_rows();
        let rows = Vec::from_iter(sheets.iter().map(|it| self.row_of(it, &students)));
        let is_alone = |row: &usize| rows.iter().filter(|it| **it == Some(*row)).count() == 1;
        rows.iter().map(|row| row.filter(is_alone)).collect()
    }

    /// Moodle's worksheet tells who was late, and GitHub Classroom's grades when each handed in.
    pub fn complete_receipts(&self, sheets: &mut [MarkSheet]) {
        for (row, sheet) in self.rows_of(sheets).into_iter().zip(sheets) {
            let cell = |name| self.cell(row?, &[name]);
            sheet.receipt.is_late |=
                cell("status").is_some_and(|it| plain_words(it).contains(&"late".into()));
            let time = cell("submission_timestamp").map(String::from);
            sheet.receipt.time = sheet.receipt.time.take().or(time);
        }
    }

    /// How many columns at the start say who a student is. The others' marks are left out of the
    /// file, so that importing it changes none of them.
    fn identity_columns(&self) -> usize {
        let last = match self.system {
            System::Canvas => self.column(&["section"]),
            System::Blackboard => self.column(&["student id", "username"]),
            System::Moodle | System::Other => None,
        };
        last.map_or(self.heading.len(), |at| at + 1)
    }

    /// Nothing if the gradebook has none that is called that.
    fn column_for(&self, title: &str) -> Outcome<Option<usize>> {
        if self.system == System::Moodle {
            return Ok(self.column(&["grade"]));
        }
        let wanted = plain_words(title);
        let titles = self
            .heading
            .iter()
            .enumerate()
            .map(|(at, it)| (at, it.split(['(', '[']).next().unwrap_or(it)));
        let first = if self.system == System::Other {
            0
        } else {
            self.identity_columns()
        };
        let titles = Vec::from_iter(titles.skip(first).map(|(at, it)| (at, plain_words(it))));
        if let Some(at) = self.heading.iter().position(|it| it == title) {
            return Ok(Some(at));
        }
        let has_equal = titles.iter().any(|it| it.1 == wanted);
        let is_total = |words: &[String]| {
            words
                .iter()
                .any(|it| ["current", "final", "unposted"].contains(&it.as_str()))
        };
        let has_words =
            |words: &[String]| words.windows(wanted.len().max(1)).any(|it| it == wanted);
        let near = titles.iter().filter(|it| match has_equal {
            true => it.1 == wanted,
            false => has_words(&it.1) && !is_total(&it.1),
        });
        match Vec::from_iter(near.map(|it| it.0))[..] {
            [] => Ok(None),
            [at] => Ok(Some(at)),
            ref several => {
                let names =
                    Vec::from_iter(several.iter().map(|&at| format!("`{}`", self.heading[at])));
                Err(Fault::new(format!(
                    "the roster's column could be {}",
                    names.join(" or ")
                ))
                .help("name it with --column"))
            }
        }
    }

    fn maximum_of(&self, column: usize) -> Option<f64> {
        let text = match self.system {
            System::Canvas => &self.rows.iter().find(|it| is_points_row(it))?[column],
            System::Moodle => self.cell(*self.student_rows().first()?, &["maximum grade"])?,
            System::Blackboard => self.heading[column]
                .split_once("Total Pts: ")?
                .1
                .split([' ', ']'])
                .next()?,
            System::Other => return None,
        };
        number_in(text).filter(|&it| it > 0.0)
    }

    fn written(&self, number: f64) -> String {
        let text = ((number * 100.0).round() / 100.0).to_string();
        if self.delimiter == b';' {
            text.replace('.', ",")
        } else {
            text
        }
    }

    /// Puts each mark in the column called `title`. A missing student's cell stays as it was.
    pub fn fill(&self, title: &str, sheets: &[MarkSheet]) -> Outcome<RosterReport> {
        let out_of = sheets.first().map_or(0.0, MarkSheet::max_score);
        let existing = self.column_for(title)?;
        let scaled_to = existing
            .and_then(|it| self.maximum_of(it))
            .filter(|&it| it != out_of && out_of > 0.0);
        let mut marks = Vec::from_iter(self.rows.iter().map(|row| match existing {
            Some(column) => row[column].clone(),
            None if is_points_row(row) => self.written(out_of),
            None => String::new(),
        }));
        let rows = self.rows_of(sheets);
        let mut replaced = Vec::new();
        for (sheet, row) in sheets.iter().zip(&rows) {
            if let Some(row) = *row {
                let new = self.written(sheet.score() * scaled_to.map_or(1.0, |it| it / out_of));
                let old = on_one_line(marks[row].trim());
                if !plain_words(&old).is_empty() && number_in(&old) != number_in(&new) {
                    replaced.push(format!("{}, {old} to {new}", self.name_at(row)));
                }
                marks[row] = new;
            }
        }
        let column = existing.map_or(title.into(), |at| self.heading[at].clone());
        let kept = self.identity_columns();
        let with_mark = |(row, mark): (&Vec<String>, String)| {
            let mut row = row[..kept].to_vec();
            match existing.filter(|&at| at < kept) {
                Some(at) => row[at] = mark,
                None => row.push(mark),
            }
            row
        };
        let all_rows = [(&self.heading, column.clone())]
            .into_iter()
            .chain(self.rows.iter().zip(marks));
        let missing = self
            .student_rows()
            .into_iter()
            .filter(|&it| !rows.contains(&Some(it)));
        let unmatched = sheets.iter().zip(&rows).filter(|it| it.1.is_none());
        Ok(RosterReport {
            table: all_rows.map(with_mark).collect(),
            column,
            is_new_column: existing.is_none(),
            scaled_to,
            replaced,
            matched: rows.iter().flatten().count(),
            missing: missing.map(|it| self.name_at(it)).collect(),
            unmatched: unmatched.map(|it| it.0.name.clone()).collect(),
        })
    }
}
