//! Whose mark it is: layouts of downloads, rosters, teams and hosted graders.

use std::collections::BTreeMap;

use pretty_assertions::assert_eq;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::class::zip;
use crate::{Scratch, csv_rows};

const DRAWN: &str = "title: t\nprompt: Write <{{a}}>.\nparams: {a: 1..900}\nask: value\nof: a";

/// Eight parts of one point each.
fn eight_parts() -> Scratch {
    let parts: String = (0..8).map(|part| format!("  p{part}: {{ask: outcome, position: Nim(0)}}\n")).collect();
    Scratch::with_exercise(&format!("title: t\nparts:\n{parts}"))
}

/// `%` stands for the student's id, `@` for the platform's, `^` for an upload's number, `#` for a small number and `~`
/// for a name.
const LAYOUTS: &str = "%.md; hw_3_%_answers.md; games_3_%_answers.md; week 1/%.txt; %/answers.md; %/week-1/answers.md; \
    all/%/hw.md; section-#/%/answers.md; section-#/%.md; ~_@_^_answers.md; ~_LATE_@_^_answers-1.md; ~_@_^_%_answers.md; \
    team_#_@_^_answers.md; red_#_@_^_answers.md; ~@_question_555_^_answers.md; ~_@_assignsubmission_file/answers.md; \
    ~_@_assignsubmission_file_%.md; Week 1_%_attempt_2026-01-31-23-59-59_answers.md";

/// Each student has a score of their own. So a row of the gradebook shows whose sheet it was given.
#[test]
fn no_arrangement_of_a_download_gives_one_students_score_to_another() {
    let (layouts, mut exported): (Vec<&str>, _) = (LAYOUTS.split("; ").collect(), 0);
    for seed in 0..6 * layouts.len() {
        let mut random = ChaCha8Rng::seed_from_u64(seed as u64);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let (scratch, count, prefix) = (eight_parts(), 2 + below(6), ["s", "2026000", ""][below(3)]);
        let (has_roster, is_mixed, mut owners) = (below(2) == 0, below(4) == 0, BTreeMap::new());
        let (mut files, mut roster) = (Vec::new(), "id,name\n".to_owned());
        for student in 1..=count {
            let (id, number, name) =
                (format!("{prefix}{}", 10 + student), (4020 + student).to_string(), ["aa", "bb", "cc"][below(3)]);
            let layout = layouts[if is_mixed && below(3) == 0 { below(layouts.len()) } else { seed % layouts.len() }];
            let fills = [
                ('%', &*id),
                ('@', &number),
                ('~', name),
                ('^', &format!("900{student}")),
                ('#', &student.to_string()),
            ];
            let path = fills.iter().fold(layout.to_owned(), |path, (hole, text)| path.replace(*hole, text));
            let line = if below(3) == 0 { String::new() } else { format!("Student: {id}\n") };
            let answers: String = (0..student).map(|part| format!("## q.p{part}\nP\n")).collect();
            if below(3) == 0 {
                files.push((
                    path.replace("answers.md", "notes-2.txt").replace(".md", ".pdf"),
                    "Try small heaps.".to_owned(),
                ));
            }
            files.retain(|(other, _)| *other != path);
            files.push((path, line + &answers));
            roster += &format!("{id},{name} x{student}\n");
            owners.extend([(id, student), (number, student)]);
        }
        files.extend((below(2) == 0).then(|| ("instructions.txt".to_owned(), "Due on Monday.".to_owned())));
        scratch.write("in.zip", zip(&files.iter().map(|(path, text)| (&**path, text.as_bytes())).collect::<Vec<_>>()));
        scratch.write("r.csv", roster);
        let grade = |format| {
            scratch
                .bouton(&format!("grade in.zip --format {format}{}", if has_roster { " --roster r.csv" } else { "" }))
        };
        let (listed, export, paths) =
            (grade("json").json(), grade("canvas"), Vec::from_iter(files.iter().map(|file| &file.0)));
        let scores: Vec<u64> =
            listed["students"].as_array().unwrap().iter().map(|it| it["score"].as_u64().unwrap()).collect();
        assert!((1..=count as u64).all(|score| scores.contains(&score)), "a score is lost: {scores:?} from {paths:#?}");
        if export.status == Some(2) {
            export.says("a grade could go to the wrong student");
            continue;
        }
        for row in &csv_rows(&export.stdout)[2..] {
            // Canvas would take a small number for some other user's id.
            assert!(row[1].is_empty() || owners.contains_key(&row[1]), "{row:?} from {paths:#?}");
            for owner in row[1..4].iter().filter_map(|id| owners.get(id)) {
                assert_eq!(row[5], owner.to_string(), "{row:?} from {paths:#?}");
                exported += 1;
            }
        }
    }
    assert!(exported > 10 * layouts.len(), "{exported}");
}

#[test]
fn a_roster_gives_everyone_a_row_and_a_team_one_sheet() {
    let scratch = eight_parts();
    scratch.write("r.csv", "id;name;team\ns1;A;red\ns2;B;red\ns3;C;\ns4;D;\n");
    scratch.write("in/hw s2.md", "## q.p0\nP");
    scratch.write("in/answers.md", "Student: S3\n## q.p0\nP\n## q.p1\nP");
    let rows = csv_rows(&scratch.bouton("grade in --roster r.csv --format csv").exits(1).stdout);
    assert_eq!(
        Vec::from_iter(rows[1..].iter().map(|row| row[..3].join(" "))),
        ["s1 A 1", "s2 B 1", "s3 C 2", "s4 D 0"]
    );
    scratch.write("in/s4.md", "Student: s3\n## q.p0\nP");
    scratch.bouton("grade in --roster r.csv --format canvas").exits(2).says("in/s4.md: it may be from `s3` or `s4`");
    scratch.write("in/s4.md", "");
    scratch.write("in/s9.md", "## q.p0\nP");
    scratch.bouton("grade in --roster r.csv --format canvas").exits(2).says("in/s9.md: nobody on the roster");
}

#[test]
fn a_sheet_filed_under_anothers_id_stops_an_export() {
    let scratch = eight_parts();
    scratch.write("in/s2.md", "Student: s1\n## q.p0\nP");
    scratch.bouton("grade in --format canvas").exits(2).says("says `Student: s1`, but is filed under `s2`");
}

fn filled(sheet: &str) -> String {
    format!("{sheet}{}\n", sheet.split(['<', '>']).find(|piece| piece.parse::<u32>().is_ok()).unwrap())
}

#[test]
fn a_rosters_sheets_are_graded_on_their_own_numbers_whatever_the_platform_calls_them() {
    let scratch = Scratch::with_exercise(DRAWN);
    scratch.write("r.csv", "id,name\ns1,Aa Bb\ns2,Cc Dd\n");
    scratch.bouton("handout out --roster r.csv --dependency 0.1").exits(0);
    scratch.bouton("sheet --roster r.csv").exits(0).says("2 sheets");
    assert_eq!(scratch.read("sheets/s1.md"), scratch.read("out/sheets/s1.md"));
    scratch.write("in/bbaa_4021_9001_answers.md", filled(&scratch.read("sheets/s1.md")));
    scratch.write("in/ddcc_4022_9002_answers.md", filled(&scratch.read("sheets/s2.md")));
    assert_eq!(scratch.bouton("grade in --roster r.csv --format csv").exits(0).stderr, "");

    scratch.write("in/ddcc_4022_9002_answers.md", filled(&scratch.read("sheets/s1.md")));
    scratch.bouton("grade in --roster r.csv").exits(1).says("but is graded on those of whoever handed it in");
    scratch
        .bouton("grade in --draw-by-sheet")
        .exits(0)
        .says("another student's numbers are drawn under the same id, `s1`");
}

#[test]
fn an_id_typed_onto_the_plain_handout_is_noticed() {
    let scratch = Scratch::with_exercise(DRAWN);
    scratch.write("s1.md", filled(&scratch.bouton("sheet").stdout).replace("Student:", "Student: s1"));
    scratch.bouton("grade s1.md").exits(1).says("the plain handout's numbers");
    scratch.bouton("grade s1.md --format marks").exits(1).says("s1,q,");
}

#[test]
fn a_hosted_grader_draws_for_whoever_submitted() {
    let users = r#"[{"email": "a@example.org", "sid": "s1"}]"#;
    for (file, data, format) in [
        ("submission_metadata.json", format!(r#"{{"users": {users}}}"#), "gradescope"),
        (
            "data/data.json",
            r#"{"options": {"user": {"uid": "a@example.org", "uin": "s1"}}}"#.to_owned(),
            "prairielearn",
        ),
    ] {
        let scratch = Scratch::with_exercise(DRAWN);
        scratch.write(file, data);
        for (id, status) in [("a@example.org", 0), ("s1", 0), ("s2", 1)] {
            scratch.write("upload/answers.md", filled(&scratch.bouton(&format!("sheet --student {id}")).stdout));
            scratch.bouton(&format!("grade upload --format {format}")).exits(status);
        }
    }
}

#[test]
fn a_moodle_team_is_matched_by_its_group_and_gets_its_feedback_in_one_zip() {
    let scratch = eight_parts();
    scratch.write("in/Red_13_assignsubmission_file/answers.md", "## q.p0\nP");
    let rows = "Participant 11,A,Red,,8\nParticipant 12,B,Red,3,8\nParticipant 13,C,Blue,,8\n";
    scratch.write("w.csv", format!("Identifier,Full name,Group,Grade,Maximum Grade\n{rows}"));
    let filled = scratch.bouton("grade in --format moodle --worksheet w.csv").says("keeps the grade 3").stdout;
    assert_eq!(Vec::from_iter(csv_rows(&filled)[1..].iter().map(|row| row[3].clone())), ["1", "3", ""]);
    for _ in 0..2 {
        scratch.bouton("grade in --format html --worksheet w.csv --output back.zip").exits(1);
    }
    let mut archive = zip::ZipArchive::new(std::fs::File::open(scratch.path("back.zip")).unwrap()).unwrap();
    let names =
        Vec::from_iter((0..archive.len()).map(|index| archive.by_index(index).unwrap().name().unwrap().into_owned()));
    assert_eq!(names, [11, 12].map(|number| format!("Red_{number}_assignsubmission_file/feedback.html")));
}

#[test]
fn a_placeholder_is_no_team_and_a_count_is_no_id() {
    let scratch = Scratch::with_exercise("title: t\nask: outcome\nposition: Nim(1, 1)");
    scratch.write("roster.csv", "id,name,team\n1,Ann,-\n2,Bo,none\n3,Cy,-\n4,Di,none\n");
    scratch.write("in/week-2/answers (1).md", "Student: Cy\n## q\nP");
    let run = scratch.bouton("grade in --roster roster.csv --format json");
    let report: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    let students = report["students"].as_array().unwrap().iter();
    let scorers: Vec<_> = students.filter(|it| it["score"] == 1).map(|it| it["student"].as_str().unwrap()).collect();
    assert_eq!(scorers, ["3"]);
}

#[test]
fn each_member_of_a_team_has_their_own_row_whoever_uploaded() {
    let scratch = eight_parts();
    scratch.write("r.csv", "id,name,team\ns1,Ann Lee,red\ns2,Bo Wu,red\n");
    scratch.write("marks.csv", "student,part,score\ns2,q.p1,1\n");
    scratch.write("w.csv", "Identifier,Full name,Grade,Maximum Grade\nP 11,Ann Lee,,8\nP 12,Bo Wu,,8\n");
    let rows = |file: &str, format: &str| {
        scratch.write(file, "## q.p0\nP");
        let flags = format!("--roster r.csv --marks marks.csv --format {format}");
        let run = scratch.bouton(&format!("grade {} {flags}", file.split('/').next().unwrap())).exits(1);
        run.stdout.lines().rev().take(2).collect::<Vec<_>>().join("; ")
    };
    assert_eq!(rows("a/leeann_4021_9001_answers.md", "canvas"), "Bo Wu,,s2,s2,,2; Ann Lee,,s1,s1,,1");
    for file in ["b/Ann Lee_11_assignsubmission_file/answers.md", "c/Red_12_assignsubmission_file/answers.md"] {
        assert_eq!(rows(file, "moodle --worksheet w.csv"), "P 12,Bo Wu,2,8; P 11,Ann Lee,1,8");
    }
}

#[test]
fn a_student_who_is_named_by_a_flag_gets_the_numbers_of_their_team() {
    let scratch = Scratch::with_exercise(DRAWN);
    scratch.write("r.csv", "id,team\ns1,red\ns2,red\n");
    scratch.write("answers.md", filled(&scratch.bouton("sheet --roster r.csv --student s2").stdout));
    scratch.bouton("grade answers.md --roster r.csv --student s2").exits(0);
}

#[test]
fn a_platforms_name_is_not_taken_for_anothers_id() {
    let scratch = eight_parts();
    scratch.write("r.csv", "id,name\nalee,Ann Lee\nlee,Bob Lee\n4021,Cy Wu\n4022,Cy Wu\n");
    scratch.write("a/Ann Lee_11_assignsubmission_file/answers.md", "## q.p0\nP");
    scratch.write("b/answers.md", "Student: Ann Lee\n## q.p0\nP");
    scratch.write("c/wucy_4022_9001_answers.md", "## q.p0\nP");
    for (folder, id) in [("a", "alee"), ("b", "alee"), ("c", "4022")] {
        let rows = csv_rows(&scratch.bouton(&format!("grade {folder} --roster r.csv --format csv")).stdout);
        assert_eq!(Vec::from_iter(rows.iter().filter(|row| row[2] == "1").map(|row| &row[0])), [id]);
    }
}

#[test]
fn other_answers_that_are_not_surely_earlier_stop_an_export() {
    let (wrong, right) = ("## q.p0\nN", "## q.p0\nP");
    for (files, status) in [
        ([("a_1_8_answers.md", wrong), ("a_1_9_answers-1.md", right)], 1),
        ([("a_1_8_answers.md", right), ("a_1_9_backup.md", right)], 1),
        ([("a_1_8_answers.md", wrong), ("a_1_9_answers_final.md", right)], 2),
        ([("a_1_8_answers.md", right), ("a_1_9_answers-1.md", "## q.p1\nP")], 2),
        ([("s1/answers.md", wrong), ("s1/corrected/answers.md", right)], 2),
        ([("all/answers.md", "Student: s1\n## q.p0\nP"), ("all/answers (1).md", wrong)], 2),
    ] {
        let scratch = eight_parts();
        files.iter().for_each(|(name, sheet)| scratch.write(&format!("in/{name}"), sheet));
        let reason = if status == 2 { "has other work" } else { "was graded, not" };
        scratch.bouton("grade in --format canvas").exits(status).says(reason);
    }
}
