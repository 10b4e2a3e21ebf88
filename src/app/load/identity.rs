//! Whose a submission is, and under which id its numbers are drawn.
//!
//! A platform's word counts before the roster's reading of a path, and that before a `Student:` line. Where they
//! contradict each other, the result is in doubt, which keeps it out of every gradebook.

use super::platform::Upload;
use super::submissions::{Opened, Submission};
use crate::grading::class::{Roster, distinct, student_key};
use crate::grading::results::Platform;

/// Whose word counts on who a student is.
#[derive(Clone, Copy)]
pub(crate) struct Identities<'a> {
    /// The ids of the one student who is graded. The first stands, unless the sheet gives another of them.
    pub submitter: &'a [String],
    pub roster: Option<&'a Roster>,
    /// Draws parameters for the `Student:` line even where something else names the student.
    pub draw_by_sheet: bool,
}

#[derive(Default)]
pub(super) struct Identity {
    /// An id that overrides the `Student:` line.
    pub given: Option<String>,
    /// A place on the roster.
    pub author: Option<usize>,
    pub doubt: Option<String>,
}

impl Identities<'_> {
    pub(super) fn of(&self, submissions: &[Submission]) -> Vec<Identity> {
        let named = || submissions.iter().filter_map(|it| Some((it.owner.as_deref()?, it.files.first()?.named()?)));
        let files_are_named_by_id = 2 * named().filter(|(owner, id)| holds(owner, id)).count() > named().count();
        let identity = |submission: &Submission| {
            let opened = submission.files.first();
            if let [first, ..] = self.submitter {
                let is_own = |id: &&str| self.submitter.iter().any(|own| student_key(own) == student_key(id));
                let id = opened.and_then(Opened::named).filter(|id| self.submitter.len() > 1 && is_own(id));
                let id = id.unwrap_or(first);
                // A roster's sheets are made for its own ids and teams.
                let listed = self.roster.and_then(|roster| roster.author_of(id)).map(|author| &*author.id);
                return Identity { given: Some(listed.unwrap_or(id).to_owned()), ..Identity::default() };
            }
            match (opened, self.roster) {
                (Some(opened), Some(roster)) => on_roster(opened, roster),
                (Some(opened), None) => without_roster(submission, opened, files_are_named_by_id),
                (None, _) => Identity::default(),
            }
        };
        submissions.iter().map(identity).collect()
    }
}

fn holds(name: &str, id: &str) -> bool {
    let [name, id] = [name, id].map(str::to_lowercase);
    let is_in_number = |c: char| c.is_ascii_digit();
    name.match_indices(&id)
        .any(|(at, _)| !name[..at].ends_with(is_in_number) && !name[at + id.len()..].starts_with(is_in_number))
}

fn without_roster(submission: &Submission, opened: &Opened, files_are_named_by_id: bool) -> Identity {
    if let Some(Upload { sender, doubt, .. }) = &opened.file.upload {
        let doubt = doubt.map(|doubt| format!("{doubt}; rename the file, or add --roster"));
        return Identity { given: Some(sender.id.clone()), author: None, doubt };
    }
    let shape = |id: &str| id.to_lowercase().replace(|c: char| c.is_ascii_digit(), "0");
    let contradiction = submission.owner.as_deref().zip(opened.named()).filter(|(owner, id)| {
        !holds(owner, id)
            && student_key(owner) != student_key(id)
            && (files_are_named_by_id || shape(owner) == shape(id))
    });
    let doubt = contradiction
        .map(|(owner, id)| format!("the sheet says `Student: {id}`, but is filed under `{owner}`; correct one"));
    Identity { doubt, ..Identity::default() }
}

fn on_roster(opened: &Opened, roster: &Roster) -> Identity {
    let on_the_line = |line: &str| {
        Some(roster.named_in(line)).filter(|found| !found.is_empty()).unwrap_or_else(|| roster.called(line))
    };
    let mut claimed = opened.named().map(on_the_line).unwrap_or_default();
    let upload = opened.file.upload.as_ref().filter(|upload| upload.doubt.is_none());
    let filed = match upload {
        None => roster.named_in(opened.file.inner_path()),
        // A platform's own numbers may happen to be ids on the roster.
        Some(Upload { sender, file, .. }) => {
            let is_nameless = sender.platform == Platform::CanvasAnonymous || sender.name == "Participant";
            let agrees = |place: &usize| is_nameless || !roster.authors()[*place].contradicts(&sender.name);
            let by_id = if sender.platform == Platform::Canvas { roster.named_in(&sender.id) } else { Vec::new() };
            let by_id: Vec<usize> = by_id.into_iter().filter(agrees).collect();
            claimed = distinct([claimed, roster.named_in(file)].concat());
            let by_name = roster.known_as(&sender.name);
            let is_namesake = by_id.iter().any(|place| by_name.contains(place));
            let found = if by_name.is_empty() || is_namesake { by_id } else { by_name };
            claimed.retain(|place| !found.is_empty() || agrees(place));
            found
        }
    };
    let both: Vec<usize> = filed.iter().copied().filter(|place| claimed.contains(place)).collect();
    let author = match (&filed[..], &claimed[..], &both[..]) {
        (_, _, &[place]) | (&[place], [], _) | ([], &[place], _) => Ok(place),
        (&[place], ..) if upload.is_some() => Ok(place),
        ([], [], _) => {
            Err("nobody on the roster is named in the path or on the `Student:` line; add the id to either".to_owned())
        }
        _ => {
            let all = distinct([filed, claimed].concat());
            let ids: Vec<String> = all.iter().map(|&place| format!("`{}`", roster.authors()[place].id)).collect();
            Err(format!("it may be from {}; leave only one in the path and on the `Student:` line", ids.join(" or ")))
        }
    };
    match author {
        Ok(place) => Identity { given: Some(roster.authors()[place].id.clone()), author: Some(place), doubt: None },
        Err(doubt) => Identity { given: upload.map(|it| it.sender.id.clone()), author: None, doubt: Some(doubt) },
    }
}
