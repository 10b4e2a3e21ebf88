//! The instructor's list of a class, and who on it is named in a path or on a `Student:` line.

use std::ops::Range;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::student_key;
use super::table::{CsvError, CsvTable, Row};

const ID: &[&str] = &["id", "student id", "student number", "id number", "sis user id", "sid", "username"];
const NAME: &[&str] = &["name", "full name", "student name", "student"];
const FIRST_NAME: &[&str] = &["first name", "given name", "forename"];
const LAST_NAME: &[&str] = &["last name", "family name", "surname"];
const EMAIL: &[&str] = &["email", "email address", "mail"];
/// What people type for a student who is in no team.
const NO_TEAM: &[&str] =
    &["none", "n/a", "na", "#n/a", "no", "no team", "null", "tbd", "solo", "individual", "unassigned"];
/// A short number after one of these counts something other than students.
const COUNTED: &str = "week hw homework sheet set assignment exercise problem question part page chapter lab section \
    tutorial group version attempt copy";
/// A short number after one of these counts copies, as browsers and platforms rename them.
const COPIED: [&str; 3] = ["(", "answers-", "answers "];
/// The most words of a name that are looked for around an id.
const LONGEST_NAME: usize = 5;
/// Not `group`, which in a class list is more often a tutorial.
const TEAM: &[&str] = &["team", "team name"];
const WANTED: &str = "a roster needs a column headed `id`, and may have `name`, `email` and `team`";

pub(crate) struct Roster {
    authors: Vec<Author>,
    /// The places of authors by the words of an id, an email address or a team's name.
    by_words: FxHashMap<Vec<String>, Vec<usize>>,
    most_words: usize,
    /// The same by the letters of a name, starting from each of its words.
    by_name: FxHashMap<String, Vec<usize>>,
}

/// Whoever hands in one sheet: a student, or a team.
#[derive(Debug)]
pub(crate) struct Author {
    /// The student's id or the team's name. It draws the parameters.
    pub id: String,
    pub is_team: bool,
    pub members: Vec<Person>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub id: String,
    pub name: Option<String>,
    pub email: Option<String>,
}

impl Roster {
    pub fn parse(text: &str) -> Result<Roster, CsvError> {
        let mut table = CsvTable::read(text, WANTED, |row| row.has(ID))?;
        let id = table.column(ID)?.ok_or(CsvError::NoHeader(WANTED))?;
        let (email, team) = (table.column(EMAIL)?, table.column(TEAM)?);
        let name = match (table.column(FIRST_NAME)?, table.column(LAST_NAME)?, table.column(NAME)?) {
            (Some(first), Some(last), _) => vec![first, last],
            (first, last, name) => [first, name, last].into_iter().flatten().collect(),
        };
        // Sorting puts students above the header. A title has other cells than theirs.
        let look = |row: &Row| {
            let has = |column: usize, test: fn(char) -> bool| row.cells[column].contains(test);
            let names: Vec<bool> = name.iter().map(|&column| has(column, char::is_alphabetic)).collect();
            (has(id, |c| c.is_ascii_digit()), names, email.map(|column| has(column, |c| c == '@')))
        };
        let looks: Vec<_> = table.rows.iter().map(look).collect();
        let is_id = |cell: &str| !cell.is_empty() && !cell.contains([' ', ':']);
        table.take_rows_from_above(|row| is_id(&row.cells[id]) && (looks.is_empty() || looks.contains(&look(row))))?;

        let mut roster = Roster {
            authors: Vec::new(),
            by_words: FxHashMap::default(),
            most_words: 0,
            by_name: FxHashMap::default(),
        };
        let (mut seen, mut teams) = (FxHashMap::default(), FxHashMap::default());
        // The second row of Canvas's gradebook is no student.
        for row in table.rows.iter().filter(|row| !row.has(&["points possible"])) {
            let cell = |column: Option<usize>| Some(row.cells[column?].clone()).filter(|cell| !cell.is_empty());
            let name = name.iter().filter_map(|&column| cell(Some(column))).reduce(|a, b| a + " " + &b);
            let person = Person { id: checked_id(&table, row, id)?, name, email: cell(email) };
            let is_team = |it: &String| {
                it.contains(char::is_alphanumeric) && !NO_TEAM.iter().any(|word| it.eq_ignore_ascii_case(word))
            };
            let team = cell(team)
                .filter(is_team)
                .map(|it| if it.contains(char::is_alphabetic) { it } else { format!("team {it}") });
            match seen.insert(student_key(&person.id), (row.line, (person.clone(), team.clone()))) {
                Some((_, earlier)) if earlier == (person.clone(), team.clone()) => continue,
                Some((line, _)) => return Err(table.bad_cell(row, id, format!("which is also the id in line {line}"))),
                None => {}
            }
            let next = roster.authors.len();
            let place = team.as_ref().map_or(next, |team| *teams.entry(key_words(team)).or_insert(next));
            roster.add(place, person, team);
        }
        if roster.authors.is_empty() { Err(CsvError::NoRows) } else { Ok(roster) }
    }

    fn add(&mut self, place: usize, person: Person, team: Option<String>) {
        for key in [&person.id].into_iter().chain(&person.email).chain(&team) {
            let words = key_words(key);
            self.most_words = self.most_words.max(words.len());
            self.by_words.entry(words).or_default().push(place);
        }
        for mut words in person.name.iter().chain(&team).map(|name| name_words(name)) {
            for _ in 0..words.len() {
                self.by_name.entry(words.concat()).or_default().push(place);
                words.rotate_left(1);
            }
        }
        if place == self.authors.len() {
            let (is_team, id) = (team.is_some(), team.unwrap_or_else(|| person.id.clone()));
            self.authors.push(Author { id, is_team, members: Vec::new() });
        }
        self.authors[place].members.push(person);
    }

    pub fn authors(&self) -> &[Author] {
        &self.authors
    }

    /// The places of those whose id, email address or team stands in the text as a whole word.
    pub fn named_in(&self, text: &str) -> Vec<usize> {
        let (starts, words): (Vec<usize>, Vec<String>) = words(text).unzip();
        let (mut found, mut covered) = (Vec::new(), 0);
        for first in 0..words.len() {
            let ends = (first + 1..=words.len().min(first + self.most_words)).rev();
            let mut keys = ends.filter_map(|end| Some((end, self.by_words.get(&words[first..end])?)));
            // `ann` is not named in `jo.ann`, if that is an id, or in `jo.ann@example.org`.
            let Some((end, places)) = keys.next().filter(|(end, _)| *end > covered) else { continue };
            let rest = &text[starts[first]..starts.get(end).copied().unwrap_or(text.len())];
            // `answers (2).md` is a second copy, and `week-2` is nobody.
            let is_short = end == first + 1
                && text[starts[first]..].bytes().take_while(u8::is_ascii_digit).count() < 3
                && words[first].parse::<u8>().is_ok();
            let before = text[..starts[first]].to_lowercase();
            let is_counted = |word: &String| COUNTED.split_whitespace().any(|it| it == word);
            let is_count = is_short
                && (COPIED.iter().any(|it| before.ends_with(it)) || words[..first].last().is_some_and(is_counted));
            let is_in_address = before.ends_with('.') && rest.contains('@');
            if !(is_count || is_in_address || self.is_in_anothers_name(&words, first..end, places)) {
                found.extend(places);
                covered = end;
            }
        }
        distinct(found)
    }

    /// The one student or team that an id or an email address stands for.
    pub fn author_of(&self, id: &str) -> Option<&Author> {
        if let [place] = self.named_in(id)[..] { Some(&self.authors[place]) } else { None }
    }

    /// Whether the id of those at `places` stands within someone else's name, as the id `lee` does in `Ann Lee`.
    fn is_in_anothers_name(&self, words: &[String], id: Range<usize>, places: &[usize]) -> bool {
        let ends = |start: usize| (id.end..=words.len().min(start + LONGEST_NAME)).map(move |end| start..end);
        let around = (id.end.saturating_sub(LONGEST_NAME)..=id.start).flat_map(ends).filter(|run| *run != id);
        let mut called = around.map(|run| self.called(&words[run].join(" ")));
        called.any(|called| !called.is_empty() && called.iter().all(|place| !places.contains(place)))
    }

    /// The places of those whom a platform's name for a user or a group may mean. One word of it counts only if it
    /// can be no surname and no group's number, as where a site adds the id to each name.
    pub fn known_as(&self, name: &str) -> Vec<usize> {
        let whole = [self.by_words.get(&key_words(name)).cloned().unwrap_or_default(), self.called(name)].concat();
        let is_code = |word: &&str| {
            word.contains(|c: char| c.is_ascii_digit() || c == '@') && !word.parse::<u16>().is_ok_and(|it| it < 1000)
        };
        let codes = name.split([' ', '_', '(', ')']).filter(is_code).flat_map(|code| self.named_in(code));
        distinct(if whole.is_empty() { codes.collect() } else { whole })
    }

    /// The places of those with just this name, whichever part of it comes first.
    pub fn called(&self, name: &str) -> Vec<usize> {
        distinct(self.by_name.get(&name_words(name).concat()).cloned().unwrap_or_default())
    }
}

impl Author {
    /// Whether a platform's name for someone is clearly not this author's.
    pub fn contradicts(&self, name: &str) -> bool {
        let letters = name_words(name).concat();
        let shares_a_word = |own: &String| name_words(own).iter().any(|word| word.len() > 1 && letters.contains(word));
        let is_id = self.members.iter().any(|person| name_words(&person.id).concat() == letters);
        !self.is_team && !is_id && self.members[0].name.as_ref().is_some_and(|own| !shares_a_word(own))
    }
}

fn checked_id(table: &CsvTable, row: &Row, column: usize) -> Result<String, CsvError> {
    let id = &row.cells[column];
    let is_digits = |text: &str| text.chars().all(|c| c.is_ascii_digit() || ".,".contains(c));
    if !id.contains(char::is_alphanumeric) {
        Err(table.bad_cell(row, column, "but every student needs an id"))
    } else if id.to_uppercase().split_once("E+").is_some_and(|(a, b)| is_digits(a) && is_digits(b)) {
        Err(table.bad_cell(row, column, "which a spreadsheet has rounded; format the column as text"))
    } else {
        Ok(id.clone())
    }
}

pub(crate) fn distinct(mut places: Vec<usize>) -> Vec<usize> {
    places.sort_unstable();
    places.dedup();
    places
}

/// Each run of letters and digits, with its offset, as a key. An accent may be a character of its own.
fn words(text: &str) -> impl Iterator<Item = (usize, String)> {
    let is_gap = |c: char| !c.is_alphanumeric() && !unicode_normalization::char::is_combining_mark(c);
    let pieces = text.split_inclusive(is_gap).scan(0, move |end, piece| {
        *end += piece.len();
        Some((*end - piece.len(), piece.trim_end_matches(is_gap)))
    });
    pieces.filter(|(_, word)| !word.is_empty()).map(|(start, word)| (start, student_key(word)))
}

fn key_words(text: &str) -> Vec<String> {
    words(text).map(|(_, word)| word).collect()
}

/// A name's words, without case, accents and punctuation, which platforms drop from file names.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let plain = |word: &str| word.nfkd().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    name.split([' ', '_', ',']).map(plain).filter(|word: &String| !word.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ids(roster: &Roster, places: Vec<usize>) -> String {
        places.iter().map(|&place| &*roster.authors()[place].id).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_whole_words_name_a_student() {
        let rows = "s10,Zoë O'Hara,,\ns101,,bo@example.org,\nann,,,\njo.ann,,,\n42,,,\nt1,,,7\nt2,,,Team-7";
        let roster = Roster::parse(&format!("id,name,email,team\n{rows}")).unwrap();
        for (text, named) in [
            ("week 3/S101_final.md", "s101"),
            ("s1011.md", ""),
            ("bo@example.org/answers.md", "s101"),
            ("jim.bo@example.org/answers.md", ""),
            ("jo.ann.md", "jo.ann"),
            ("hw-0042.md", "42"),
            ("s10 and ann", "s10 ann"),
            ("t1, t2", "team 7"),
            ("week 7", ""),
        ] {
            assert_eq!(ids(&roster, roster.named_in(text)), named, "{text}");
        }
        assert_eq!(ids(&roster, roster.called("oharazoe")), "s10");
    }

    #[test]
    fn a_surname_or_a_count_is_no_id() {
        let roster = Roster::parse("id,name\nalee,Ann Lee\nlee,Bob Lee\n2,Cy Wu\ns7,Di Wu").unwrap();
        for (path, named) in [
            ("Ann Lee.md", ""),
            ("lee_ann/alee.md", "alee"),
            ("Bob Lee.md", "lee"),
            ("Answers-2.md", ""),
            ("section 2/answers 2.md", ""),
            ("answers_2.md", "2"),
        ] {
            assert_eq!(ids(&roster, roster.named_in(path)), named, "{path}");
        }
        for (sender, known) in
            [("Ann Lee", "alee"), ("Annie Lee", ""), ("lee", "lee"), ("Red 2", ""), ("Diana Wu (s7)", "s7")]
        {
            assert_eq!(ids(&roster, roster.known_as(sender)), known, "{sender}");
        }
    }

    #[test]
    fn sorted_rows_are_kept_and_doubtful_ones_refused() {
        let roster = Roster::parse("Games,\nCourse,MATH101\na1,Ann\nid,name\ns2,Bo\ns2,Bo\n").unwrap();
        assert_eq!(ids(&roster, vec![0, 1]), "a1 s2");
        for (rows, reason) in [
            ("s1,Ann\nS1,Bo", "also the id in line 2"),
            (",Ann", "needs an id"),
            ("2.03E+07,Ann", "rounded"),
            ("", "no rows"),
        ] {
            let error = Roster::parse(&format!("id,name\n{rows}")).err().unwrap().to_string();
            assert!(error.contains(reason), "{error}");
        }
    }
}
