//! Who handed in each file, as Canvas, Moodle and Blackboard write it into the names in a bulk download.
//!
//! Canvas's names have no mark of their own, so whether a download has them is decided once, for all of it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grading::results::{Platform, Sender};

/// What an instructor calls a sheet, and no student is called.
const ASSIGNMENTS: &str = "hw homework week sheet ps pset problemset set ex exercise exercises assignment lab quiz test exam \
    answers blatt serie";
/// What Canvas's groups are called, before their numbers.
const GROUPS: &str = "team group grp pair table project gruppe groupe grupo equipe équipe equipo";
/// A number below this, with two more after it, may be a group's.
const MOST_GROUPS: u64 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Upload {
    pub sender: Sender,
    pub late: bool,
    /// A later upload has a higher one.
    pub number: Option<u64>,
    /// The name under which the student uploaded the file.
    pub file: String,
    /// Why the name may mean something else.
    pub doubt: Option<&'static str>,
}

impl Upload {
    fn new(platform: Platform, id: &str, name: &str, file: &str) -> Upload {
        let sender = Sender { platform, id: id.to_owned(), name: name.to_owned() };
        Upload { sender, late: false, number: None, file: file.to_owned(), doubt: None }
    }
}

/// For each path of one download, the upload that its outermost step names, if any does.
pub(super) fn uploads(paths: &[&str]) -> Vec<Option<Upload>> {
    let steps: FxHashSet<&str> = paths.iter().flat_map(|path| path.split('/')).collect();
    let assignment = blackboard_assignment(&steps);
    let marked = |step: &str| moodle(step).or_else(|| blackboard(step, assignment)).or_else(|| canvas_quiz(step));
    let marked: Vec<_> = paths.iter().map(|path| path.split('/').find_map(marked)).collect();
    if marked.iter().any(Option::is_some) {
        return marked;
    }
    let outermost: Vec<_> = paths.iter().map(|path| path.split('/').find(|step| canvas(step, 0).is_some())).collect();
    let mut named = canvas_download(outermost.iter().flatten().copied().collect());
    if 2 * outermost.iter().flatten().count() < paths.len() {
        let doubt = "the name looks like one of Canvas's, but most others here do not";
        named.values_mut().for_each(|upload| upload.doubt = upload.doubt.or(Some(doubt)));
    }
    outermost.iter().map(|step| named.get((*step)?).cloned()).collect()
}

/// `<name>_<participant or group>_assignsubmission_<plugin>…`, where the default team has no number.
fn moodle(step: &str) -> Option<Upload> {
    let (prefix, rest) = step.split_once("_assignsubmission_")?;
    let (name, id) = prefix.rsplit_once('_').filter(|(_, id)| number(id).is_some()).unwrap_or((prefix, prefix));
    Some(Upload::new(Platform::Moodle, id, name, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `<assignment>_<user>`, the time of the attempt as one number, and the file.
fn attempt(step: &str) -> Option<(&str, u64, &str)> {
    let (prefix, rest) = step.split_once("_attempt_")?;
    let (stamp, file) = rest.split_at_checked("2026-01-31-23-59-59".len())?;
    Some((prefix, stamp.replace('-', "").parse().ok()?, file.trim_start_matches('_')))
}

/// The words that all attempts start with, if there are several users. A user's name may hold `_` too.
fn blackboard_assignment<'a>(steps: &FxHashSet<&'a str>) -> Option<&'a str> {
    let prefixes: FxHashSet<&str> = steps.iter().filter_map(|step| Some(attempt(step)?.0)).collect();
    let any = prefixes.iter().next().filter(|_| prefixes.len() > 1)?;
    any.rmatch_indices('_').map(|(at, _)| &any[..=at]).find(|start| prefixes.iter().all(|it| it.starts_with(start)))
}

fn blackboard(step: &str, assignment: Option<&str>) -> Option<Upload> {
    let (prefix, stamp, file) = attempt(step)?;
    let user = assignment.and_then(|it| prefix.strip_prefix(it)).or(prefix.rsplit('_').next())?;
    Some(Upload { number: Some(stamp), ..Upload::new(Platform::Blackboard, user, user, file) })
}

/// `<name><user>_question_<question>_<upload>_<file>`.
fn canvas_quiz(step: &str) -> Option<Upload> {
    let (prefix, rest) = step.split_once("_question_")?;
    let [question, upload, file] = rest.splitn(3, '_').collect::<Vec<_>>()[..] else { return None };
    let (name, id) = prefix.split_at(prefix.trim_end_matches(|c: char| c.is_ascii_digit()).len());
    let is_quiz = number(id).and(number(question)).and(number(upload)).is_some() && !is_among(name, ASSIGNMENTS);
    // In an assignment's download, `question_1_2_3.md` is the student's own name for the file.
    (is_quiz && canvas(&format!("{prefix}_question"), 0).is_none()).then(|| Upload {
        number: number(upload),
        ..Upload::new(Platform::Canvas, id, name.trim_end_matches('_'), file)
    })
}

/// The steps as Canvas's names, or none of them if Canvas cannot have written them all.
fn canvas_download(steps: FxHashSet<&str>) -> FxHashMap<&str, Upload> {
    let mut users_by_name: FxHashMap<String, FxHashSet<String>> = FxHashMap::default();
    for Upload { sender, .. } in
        steps.iter().filter(|step| canvas(step, 1).is_some()).filter_map(|step| canvas(step, 0))
    {
        users_by_name.entry(sender.name).or_default().insert(sender.id);
    }
    let read = |step: &str| {
        let (first, Some(second)) = (canvas(step, 0)?, canvas(step, 1)) else { return canvas(step, 0) };
        let Sender { name, id, .. } = &first.sender;
        let is_small = number(id).is_some_and(|id| id < MOST_GROUPS);
        if first.late || is_among(name, GROUPS) || is_small && users_by_name[name].len() > 1 {
            return Some(if first.late { first } else { second });
        }
        Some(Upload { doubt: is_small.then_some("the first number in the name may be a user's or a group's"), ..first })
    };
    let named: FxHashMap<&str, Upload> = steps.into_iter().filter_map(|step| Some((step, read(step)?))).collect();
    let (mut numbers, mut files, mut names) = (FxHashSet::default(), FxHashSet::default(), FxHashMap::default());
    // No two uploads share a number, and a user has one name and no two files of one name.
    let is_possible = named.values().all(|Upload { sender, number, file, .. }| {
        number.is_none_or(|number| numbers.insert(number))
            && files.insert((&sender.id, file))
            && *names.entry(&sender.id).or_insert(&sender.name) == &sender.name
            && !is_among(&sender.name, ASSIGNMENTS)
    });
    if is_possible { named } else { FxHashMap::default() }
}

/// `<name>[_LATE]_<user>_<upload>_<file>`, `<name>[_LATE]_<user>_text.html` or `[LATE_]anon_<id>_…`, where the name
/// ends in so many `numbers` of its own.
fn canvas(step: &str, numbers: usize) -> Option<Upload> {
    let words: Vec<&str> = step.split('_').collect();
    let is_late = |word: &&str| word.eq_ignore_ascii_case("late");
    let is_anonymous = |at: usize| at <= 2 && words[at - 1] == "anon";
    let upload = |at: usize| match words.get(at + 1..)? {
        _ if !is_anonymous(at) && number(words[at]).is_none() => None,
        ["text.html" | "link.html"] => Some(None),
        [upload, _, ..] => number(upload).map(Some),
        _ => None,
    };
    let first = (1..words.len()).find(|&at| upload(at).is_some())?;
    let at = Some(first + numbers).filter(|_| numbers == 0 || !is_anonymous(first))?;
    let (number, name) =
        (upload(at)?, words[..at].iter().copied().filter(|word| !is_late(word)).collect::<Vec<_>>().join("_"));
    let platform = if is_anonymous(at) { Platform::CanvasAnonymous } else { Platform::Canvas };
    let file = words[at + 1 + usize::from(number.is_some())..].join("_");
    let upload =
        Upload { late: words[..at].iter().any(is_late), number, ..Upload::new(platform, words[at], &name, &file) };
    (!name.contains(|c: char| c.is_ascii_uppercase() || c == ' ' || c == '.')).then_some(upload)
}

/// Whether the name's last word, without any number, is one of these.
fn is_among(name: &str, words: &str) -> bool {
    let last =
        name.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit()).rsplit(['_', '-']).next().unwrap_or(name);
    words.split_whitespace().any(|word| word == last)
}

/// The `01` of a date is not one of a platform's numbers.
fn number(word: &str) -> Option<u64> {
    word.parse().ok().filter(|_| !word.starts_with(['0', '+']))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn senders(download: &str) -> String {
        let shown = |upload: Option<Upload>| {
            let Some(Upload { sender, late, doubt, .. }) = upload else { return "-".to_owned() };
            format!(
                "{} {}{}{}",
                sender.id,
                sender.name,
                if late { " late" } else { "" },
                if doubt.is_some() { "?" } else { "" }
            )
        };
        uploads(&download.split("; ").collect::<Vec<_>>()).into_iter().map(shown).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn a_download_is_read_as_a_whole() {
        for row in crate::tests::rows(
            "s1_4021_77_answers-1.md; s1_4021_76_answers.md; s2_4022_text.html | 4021 s1; 4021 s1; 4022 s2
             week 3/zoë_LATE_4021_77_1_2_sheet.md | 4021 zoë late
             LATE_anon_Qx3aB_77_answers.md; anon_42_78_9_a.md | Qx3aB anon late; 42 anon
             s1_4021_77_work.zip/a_1_2_b.md; s1_4021_77_work.zip/c.md | 4021 s1; 4021 s1
             a_4021_77_20260001_answers.md; a_4022_78_20260002_answers.md | 4021 a; 4022 a
             team_1_4021_77_answers.md; team_2_LATE_4022_78_answers.md | 4021 team_1; 4022 team_2 late
             red_1_4021_77_answers.md; red_2_4022_78_answers.md | 4021 red_1; 4022 red_2
             red_1_4021_77_answers.md | 1 red?
             a_b4021_question_555_77_answers.md | 4021 a_b
             a_4021_77_question_1_2_3.md; b_4022_78_s5_question_1_2_a.md | 4021 a; 4022 b
             Student One_12_assignsubmission_file/a_1_2_b.md; a_1_2_b.md | 12 Student One; -
             Default group_assignsubmission_file/a.md | Default group Default group
             Week_1_s_1_attempt_2026-01-31-23-59-59_a.md; Week_1_t2_attempt_2026-01-30-10-00-00.txt | s_1 s_1; t2 t2
             hw_3_20260001_answers.md | -
             games_3_20260001_answers.md; games_3_20260002_answers.md | -; -
             t_3_1_s5.md; t_3_1_s6.md | -; -
             a_1_2_answers.md; s2.md; s3.md | 1 a?; -; -
             answers.md; s1_2.md; sheet_2026_01_s1.md; Week_3_4_s1.md; _; anon_ | -; -; -; -; -; -",
        ) {
            let (download, expected) = row.split_once(" | ").unwrap();
            assert_eq!(senders(download), expected, "{download}");
        }
    }
}
