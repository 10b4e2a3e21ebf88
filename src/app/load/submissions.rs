//! Reads the files of downloads, and sorts them into one submission for each student.
//!
//! Files go together when a platform names one sender, or when each student of the download has a folder.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use rustc_hash::{FxHashMap, FxHashSet};

use super::FileError;
use super::download::{Download, HandedIn};
use crate::grading::class::{ReadSheet, SheetGrader, student_key};
use crate::grading::parallel;

pub(crate) struct Collection {
    pub(super) submissions: Vec<Submission>,
    /// The files that are nobody's sheet.
    pub skipped: Vec<String>,
}

pub(super) struct Submission {
    /// The one to grade comes first. Only a hosted grader's may be empty.
    pub files: Vec<Opened>,
    /// What to call a student who is named nowhere else: after their file or their folder.
    pub owner: Option<String>,
}

pub(super) struct Opened {
    pub file: HandedIn,
    pub read: Result<ReadSheet, FileError>,
}

impl Opened {
    pub fn answered(&self) -> usize {
        self.read.as_ref().map_or(0, ReadSheet::answered)
    }

    pub fn named(&self) -> Option<&str> {
        self.read.as_ref().ok()?.named.as_deref()
    }

    pub fn is_sheet(&self) -> bool {
        self.read.as_ref().is_ok_and(|sheet| sheet.has_headings || sheet.named.is_some() || sheet.answered() > 0)
    }

    fn folders(&self) -> Vec<&str> {
        let mut steps: Vec<&str> = self.file.inner_path().split('/').collect();
        steps.pop();
        steps
    }

    /// The name without the 2 of `answers-2` or `answers (2)`, as platforms and browsers rename a copy, and that number.
    pub fn copy(&self) -> (&str, u8) {
        let stem = self.file.stem();
        let numbered = stem.trim_end_matches(')').rsplit_once(['-', '(']);
        numbered.and_then(|(name, number)| Some((name.trim_end(), number.parse().ok()?))).unwrap_or((stem, 0))
    }

    /// It is higher for a later upload or copy.
    pub fn version(&self) -> (Option<u64>, u8) {
        (self.file.upload.as_ref().and_then(|upload| upload.number), self.copy().1)
    }
}

impl Submission {
    /// The handed-out sheet comes before other files that answer something, and a later copy before an earlier one.
    fn new(mut files: Vec<Opened>, owner: Option<String>) -> Submission {
        let mut most: FxHashMap<String, usize> = FxHashMap::default();
        for opened in &files {
            let most = most.entry(opened.copy().0.to_owned()).or_default();
            *most = opened.answered().max(*most);
        }
        files.sort_by_cached_key(|opened| {
            let (file, fullest) = (&opened.file, most[opened.copy().0]);
            let is_likely =
                (opened.answered() > 0, opened.is_sheet(), file.could_hold_answers(), file.has_stock_name());
            let rank = (is_likely, fullest, opened.version(), Reverse(opened.folders().len()), opened.answered());
            (Reverse(rank), file.path.clone())
        });
        Submission { files, owner }
    }
}

impl Collection {
    pub fn read(downloads: Vec<Download>, grader: &SheetGrader, threads: Option<NonZeroUsize>) -> Collection {
        let mut collection = Collection { submissions: Vec::new(), skipped: Vec::new() };
        let mut by_sender: BTreeMap<_, Vec<Opened>> = BTreeMap::new();
        for Download { files, is_named_one_by_one } in downloads {
            let open = |file: &HandedIn| match is_named_one_by_one || file.upload.is_some() || file.could_hold_answers()
            {
                true => file.sheet().map(|sheet| grader.read(&sheet)),
                false => Err(FileError::Damaged("a sheet is a file such as answers.md or s1234.txt".into())),
            };
            let read = parallel::map(&files, threads, open);
            let opened = files.into_iter().zip(read).map(|(file, read)| Opened { file, read });
            let (sent, plain): (Vec<_>, Vec<_>) = opened.partition(|opened| opened.file.upload.is_some());
            if is_named_one_by_one {
                plain.into_iter().for_each(|opened| collection.add_alone(opened));
            } else {
                collection.add_plain(plain, !sent.is_empty());
            }
            for opened in sent {
                by_sender
                    .entry(opened.file.upload.as_ref().map(|upload| upload.sender.clone()))
                    .or_default()
                    .push(opened);
            }
        }
        collection.submissions.extend(by_sender.into_values().map(|files| Submission::new(files, None)));
        collection
    }

    pub fn len(&self) -> usize {
        self.submissions.len()
    }

    /// Whether these are surely several students' files, rather than one student's upload.
    pub fn is_a_class(&self, named_one_by_one: bool) -> bool {
        let senders = self.submissions.iter().filter(|submission| submission.files[0].file.upload.is_some());
        if named_one_by_one { self.len() > 1 } else { senders.count() > 1 }
    }

    /// Takes every file to be one student's, as in a hosted grader's folder.
    pub fn merge(&mut self) {
        let owner = if let [only] = &self.submissions[..] { only.owner.clone() } else { None };
        self.submissions = vec![Submission::new(self.submissions.drain(..).flat_map(|it| it.files).collect(), owner)];
    }

    fn add_alone(&mut self, opened: Opened) {
        let owner = (!opened.file.has_stock_name()).then(|| opened.file.stem().to_owned());
        self.submissions.push(Submission::new(vec![opened], owner));
    }

    /// Adds the files of one download whose names are no platform's.
    fn add_plain(&mut self, mut files: Vec<Opened>, is_beside_uploads: bool) {
        files.retain(|opened| !matches!(opened.read, Err(FileError::OwnReport)));
        let layout = Layout::of(&files);
        let has_digit = |opened: &Opened| opened.file.stem().contains(|c: char| c.is_ascii_digit());
        let loose: Vec<&Opened> = files.iter().filter(|it| it.is_sheet() && layout.folder_of(it).is_none()).collect();
        let is_mostly_folders = loose.len() < layout.folders.len();
        let ids_have_digits = !loose.is_empty()
            && loose.iter().all(|opened| has_digit(opened) || opened.file.has_stock_name())
            && loose.iter().any(|opened| has_digit(opened));
        let (mut by_folder, mut ids): (BTreeMap<_, Vec<Opened>>, FxHashMap<_, _>) = Default::default();
        // The sheet that makes a folder a student's gives that student's id.
        files.sort_by_key(|opened| !opened.file.has_stock_name());
        for opened in files {
            let depth = layout.depth.filter(|_| is_mostly_folders && !opened.is_sheet());
            let unanswered = depth.and_then(|depth| Some(opened.folders().get(..=depth)?.join("/")));
            let folder = layout.folder_of(&opened).or(unanswered).filter(|folder| {
                opened.named().is_none_or(|id| *ids.entry(folder.clone()).or_insert(student_key(id)) == student_key(id))
            });
            let is_stray =
                is_beside_uploads || is_mostly_folders && !has_digit(&opened) || ids_have_digits && !has_digit(&opened);
            match folder {
                Some(folder) => by_folder.entry(folder).or_default().push(opened),
                None if opened.is_sheet() || opened.file.could_hold_answers() && !is_stray => self.add_alone(opened),
                None => self.skipped.push(opened.file.path),
            }
        }
        for (folder, files) in by_folder {
            let steps: Vec<&str> = folder.split('/').collect();
            let named = layout.depth.and_then(|depth| steps.get(depth)).or(steps.last());
            let owner = named.map(|step| step.strip_suffix(".zip").unwrap_or(step).to_owned());
            self.submissions.push(Submission::new(files, owner));
        }
    }
}

/// Which folders of a download each belong to one student.
struct Layout {
    folders: FxHashSet<String>,
    /// The step of their paths that names the student.
    depth: Option<usize>,
}

impl Layout {
    /// A folder is a student's if it holds a sheet whose name says nothing: the handed-out one, or one that recurs.
    fn of(files: &[Opened]) -> Layout {
        let sheets = || files.iter().filter(|opened| opened.is_sheet());
        let mut uses: FxHashMap<&str, usize> = FxHashMap::default();
        sheets().for_each(|sheet| *uses.entry(sheet.file.stem()).or_default() += 1);
        let total = sheets().count();
        let mut counts: FxHashMap<Vec<&str>, [usize; 2]> = FxHashMap::default();
        for sheet in sheets() {
            let says_nothing = sheet.file.has_stock_name() || 2 * uses[sheet.file.stem()] > total.max(2);
            counts.entry(sheet.folders()).or_default()[usize::from(says_nothing)] += 1;
        }
        // Among many sheets with names of their own, a nameless one is just one more student's.
        let is_own = |folders: &[&str]| {
            !folders.is_empty() && counts.get(folders).is_some_and(|&[named, nameless]| named <= nameless)
        };
        let is_outermost =
            |folders: &&Vec<&str>| is_own(folders) && !(1..folders.len()).any(|end| is_own(&folders[..end]));
        let own: Vec<&Vec<&str>> = counts.keys().filter(is_outermost).collect();
        let distinct = |depth: usize| {
            own.iter().map(|folders| folders.get(depth)).collect::<Option<FxHashSet<_>>>().map(|it| it.len())
        };
        let depths = || (0..).map_while(|depth| Some((depth, distinct(depth)?)));
        let depth = match &own[..] {
            [] => None,
            [only] => only.iter().rposition(|step| !step.eq_ignore_ascii_case("handout")),
            _ => depths().find(|it| it.1 == own.len()).or_else(|| depths().find(|it| it.1 > 1)).map(|(depth, _)| depth),
        };
        // A student's folder starts at the step that names them, unless that would join two sheets.
        let is_unique = depth.is_some_and(|depth| own.len() > 1 && distinct(depth) == Some(own.len()));
        let whole =
            |folders: &&Vec<&str>| folders[..depth.filter(|_| is_unique).map_or(folders.len(), |it| it + 1)].join("/");
        Layout { folders: own.iter().map(whole).collect(), depth }
    }

    fn folder_of(&self, opened: &Opened) -> Option<String> {
        let folders = opened.folders();
        (1..=folders.len()).map(|end| folders[..end].join("/")).find(|folder| self.folders.contains(folder))
    }
}
