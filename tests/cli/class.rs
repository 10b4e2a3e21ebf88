//! Grading folders and bulk downloads.

use std::io::{Cursor, Write};

use pretty_assertions::assert_eq;
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{EXERCISE, Scratch};

const RIGHT: &[u8] = b"## q.winner\nP\n";
const WRONG: &[u8] = b"## q.winner\nN\n";

pub(crate) fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn students(scratch: &Scratch, arguments: &str) -> Vec<Value> {
    scratch.bouton(&format!("grade {arguments} --format json")).exits(1).json()["students"].as_array().unwrap().clone()
}

fn scores(students: &[Value]) -> String {
    let score = |student: &Value| format!("{}={}", student["student"].as_str().unwrap(), student["score"]);
    students.iter().map(score).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_canvas_download_is_graded_as_it_comes() {
    let scratch = Scratch::with_exercise(EXERCISE);
    let project =
        zip(&[("work/README.md", b"## q.winner\nN"), ("work/answers.md", RIGHT), ("work/target/x.md", WRONG)]);
    let download = zip(&[
        ("a_101_900_answers.md", WRONG),
        ("a_101_950_answers-1.md", RIGHT),
        ("b_LATE_102_901_answers.md", b"Student: s2\n## q.winner\nP"),
        ("c_103_902_answers.docx", b"PK\x03\x04"),
        ("d_104_text.html", b"<div><h1>Week 1</h1><p>## q.winner</p><p>P</p></div>"),
        ("e_105_903_work.zip", &project),
        ("f_106_904_broken.zip", b"not a zip"),
        ("g_107_905_answers.md", RIGHT),
        ("g_107_906_scratch.pdf", b"%PDF-1.4"),
        ("__MACOSX/._a_101_999_answers.md", b"\0\x05\x16\x07"),
    ]);
    scratch.write("submissions.zip", download);
    let class = students(&scratch, "submissions.zip");
    assert_eq!(scores(&class), "101=1 102=1 103=0 104=1 105=1 106=0 107=1");
    assert!(class[0]["warnings"][0].as_str().unwrap().contains("answers-1.md was graded"));
    assert_eq!(class[1]["late"], true);
    assert_eq!(class[1]["warnings"][0], "the sheet says `Student: s2`, but is graded as `102`");
    assert!(class[2]["error"].as_str().unwrap().contains("Word"));
    assert!(class[5]["error"].as_str().unwrap().contains("zip archive cannot be read"));
}

#[test]
fn a_moodle_download_is_graded_zipped_or_unpacked() {
    let scratch = Scratch::with_exercise(EXERCISE);
    let files: [(&str, &[u8]); 5] = [
        ("week/D_11_assignsubmission_file/exercises.html", b"<html></html>"),
        ("week/Zoë A_7_assignsubmission_file/deep/answers.md", RIGHT),
        ("week/B_8_assignsubmission_onlinetext_/onlinetext.html", b"<html><body><p>q.winner: P</p></body></html>"),
        ("week/C_10_assignsubmission_file_answers.md", WRONG),
        ("week/.DS_Store", b"\0\0\0\x01"),
    ];
    scratch.write("download.zip", zip(&files));
    files.iter().for_each(|(name, contents)| scratch.write(name, contents));
    for input in ["download.zip", "week"] {
        let class = students(&scratch, input);
        assert_eq!((scores(&class), &class[0]["name"]), ("7=1 8=1 10=0 11=0".into(), &"Zoë A".into()));
    }
}

#[test]
fn plain_files_are_named_by_their_student_line_their_name_or_their_folder() {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.write("in/answers (1).md", b"Student: s1\n## q.winner\nP");
    scratch.write("in/s2.txt", WRONG);
    scratch.write("in/s3/answers.md", RIGHT);
    scratch.write("in/s3/README.md", "# Games");
    scratch.write("in/s3/drawing.png", b"\x89PNG");
    scratch.write("in/s4.md", vec![b'x'; 2 << 20]);
    scratch.write("in/t_3_1_s5.md", RIGHT);
    scratch.write("in/t_3_1_s6.md", WRONG);
    let class = students(&scratch, "in");
    assert_eq!(scores(&class), "s1=1 s2=0 s3=1 s4=0 t_3_1_s5=1 t_3_1_s6=0");
    assert!(class[3]["error"].as_str().unwrap().contains("limit of 1 MiB"));
}

#[test]
fn the_report_is_the_same_for_any_number_of_threads() {
    let scratch = Scratch::with_exercise(EXERCISE);
    for student in 0..60 {
        scratch.write(&format!("in/s{student}.md"), format!("## q.moves\n9 -> {}\n13 -> {}", student % 9, student % 7));
    }
    let report = |jobs| scratch.bouton(&format!("grade in --format json --jobs {jobs}")).exits(1).stdout;
    assert_eq!(report(1), report(7));
}

#[test]
fn an_archive_past_a_limit_is_refused_and_its_paths_are_never_used() {
    let scratch = Scratch::with_exercise(EXERCISE);
    let names: Vec<String> = (0..20_001).map(|number| format!("{number}.md")).collect();
    let mut many = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    names.iter().for_each(|name| many.start_file(name, stored).unwrap());
    scratch.write("many.zip", many.finish().unwrap().into_inner());
    scratch.bouton("grade many.zip").exits(2).says("limit of 20,000 files");

    let declaring = |size: u32| {
        let mut bytes = zip(&[("s1.md", RIGHT), ("s2.md", RIGHT)]);
        let entry = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
        bytes[entry + 24..entry + 28].copy_from_slice(&size.to_le_bytes());
        bytes
    };
    scratch.write("huge.zip", declaring(2 << 30));
    scratch.bouton("grade huge.zip").exits(2).says("limit of 1 GiB");
    scratch.write("lying.zip", declaring(3));
    assert_eq!(scores(&students(&scratch, "lying.zip")), "s1=0 s2=1");

    scratch.write("paths.zip", zip(&[("../s1.md", b"Student: ../../s1\n## q.winner\nP"), ("index.md", WRONG)]));
    scratch.bouton("grade paths.zip --output out/back/").exits(1);
    let written: Vec<_> = crate::files_below(&scratch.path("out"))
        .iter()
        .map(|file| file.strip_prefix(scratch.path("out")).unwrap().to_owned())
        .collect();
    assert_eq!(written, ["back/______s1.txt", "back/index.2.txt", "back/index.txt"].map(std::path::PathBuf::from));
}

#[test]
fn parameters_are_drawn_for_the_id_that_the_sheet_was_made_for() {
    let scratch = Scratch::with_exercise("title: t\nprompt: Write <{{a}}>.\nparams: {a: 1..900}\nask: value\nof: a");
    let filled = |arguments| {
        let sheet = scratch.bouton(arguments).exits(0).stdout;
        let number = sheet.split(['<', '>']).find(|piece| piece.parse::<u32>().is_ok()).unwrap();
        format!("{sheet}{number}\n")
    };
    scratch.write("in/s1.md", filled("sheet --student s1"));
    scratch.write("in/s2.md", filled("sheet"));
    scratch.bouton("grade in").exits(0);
    scratch.bouton("grade in/s1.md --student s3").exits(1).says("graded as `s3`");
    scratch.write("in/c_103_900_answers.md", filled("sheet --student s3"));
    scratch.bouton("grade in").exits(1).says("add --draw-by-sheet");
    scratch.bouton("grade in --draw-by-sheet").exits(0);
}

#[test]
fn many_differing_ids_are_one_warning() {
    let scratch = Scratch::with_exercise(EXERCISE);
    for number in 1..=9 {
        scratch.write(&format!("in/a_{number}_9{number}_answers.md"), "Student: s1\n## q.winner\nP");
    }
    let report = scratch.bouton("grade in").exits(1).says("9 sheets name another id").stdout;
    assert_eq!(report.matches("warning").count(), 1);
}

#[test]
fn two_sheets_with_one_id_never_reach_a_gradebook() {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.write("in/a.md", "Student: s1\n## q.winner\nP");
    scratch.write("in/b.md", "Student: S1\n## q.winner\nN");
    scratch.bouton("grade in").exits(1).says("several sheets have the id");
    scratch.bouton("grade in --format canvas").exits(2).says("in/a.md and in/b.md");
    scratch.bouton("grade in/a.md in/b.md --student s1").exits(2).says("for one student");
}
