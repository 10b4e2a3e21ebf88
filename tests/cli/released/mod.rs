//! Holds the promises to users. `v1/` has files written for format version 1, with what the first
//! release made of them. They are never edited: a new format version gets a folder of its own.

mod api;

use serde_json::{Value, json};

use crate::Scratch;

const V1: &str = "tests/cli/released/v1";

fn version_1() -> Scratch {
    let scratch = Scratch::new();
    scratch.copy(V1);
    std::fs::rename(scratch.path(V1), scratch.path("v1")).unwrap();
    scratch
}

/// Later releases may add keys, and nothing else.
#[track_caller]
fn assert_holds(now: &Value, released: &Value, place: &str) {
    match (now, released) {
        (Value::Object(now), Value::Object(released)) => {
            for (key, value) in released {
                let found = now.get(key).unwrap_or_else(|| panic!("{place} has lost `{key}`"));
                assert_holds(found, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(released)) if now.len() == released.len() => {
            for (index, (now, released)) in now.iter().zip(released).enumerate() {
                assert_holds(now, released, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, released, "{place}"),
    }
}

#[test]
fn the_course_passes_its_check() {
    version_1().bouton("check v1/course").exits(0).says("4 exercises checked");
}

#[test]
fn sheets_and_marks_give_the_same_grades() {
    let scratch = version_1();
    let released = serde_json::from_str(&scratch.read("v1/grades.json")).unwrap();
    for marks in ["commas.csv", "semicolons.csv", "tabs.txt"] {
        let mut grade = scratch.command(crate::BINARY);
        grade.current_dir(scratch.path("v1")).args(["grade", "sheets", "-e", "course", "-f", "json"]);
        let now = crate::Run::of(grade.arg(format!("--marks=marks/{marks}"))).exits(1).json();
        assert_holds(&now, &released, marks);
        let student = &now["students"][0];
        assert!(student["warnings"].is_array() && student["results"][0]["feedback"].is_string());
    }
}

#[test]
fn released_proofs_pass_in_the_shipped_course() {
    let (scratch, sheet) = (Scratch::new(), include_str!("proofs.md"));
    scratch.copy("exercises");
    scratch.write("proofs.md", sheet);
    let graded = scratch.bouton("grade proofs.md -f json").json();
    let results = graded["students"][0]["results"].as_array().unwrap();
    let answered: Vec<&Value> = results.iter().filter(|result| result["status"] != "blank").collect();
    assert_eq!(answered.len(), sheet.matches("\n## ").count());
    assert_eq!(answered.into_iter().find(|result| result["status"] != "correct"), None);
}

#[test]
fn students_draw_the_same_parameters() {
    let scratch = version_1();
    for line in scratch.read("v1/draws.tsv").lines() {
        let (student, released) = line.split_once('\t').unwrap();
        let flag = if student.is_empty() { String::new() } else { format!(" --student {student}") };
        let sheet = scratch.bouton(&format!("sheet -e v1/course{flag}")).exits(0).stdout;
        let drawn: Vec<&str> = sheet.lines().filter_map(|line| line.strip_prefix("> drawn ")).collect();
        assert_eq!(drawn.join("\t"), released, "{student}");
    }
}

#[test]
fn commands_keep_their_flags_and_values() {
    let scratch = version_1();
    for line in scratch.read("v1/flags.txt").lines() {
        let command = line.split(' ').next().unwrap();
        let help = scratch.run(&[command, "-h"]).exits(0).stdout;
        let offered = help.split("Example").next().unwrap();
        let words: Vec<&str> = offered.split(|c: char| !c.is_alphanumeric() && c != '-').collect();
        assert_eq!(line.split(' ').find(|word| !words.contains(word)), None, "{command}");
    }
}

/// `shipped/` is the first release's own `exercises/`, as an instructor may have copied it.
#[test]
#[ignore = "takes ten seconds"]
fn the_released_course_passes_its_check_and_keeps_its_ids() {
    let load = |folder: &str| bouton::Course::load(std::path::Path::new(crate::REPOSITORY).join(folder)).unwrap();
    let (released, current) = (load("tests/cli/released/shipped"), load("exercises"));
    let report = bouton::check(&released);
    assert!(report.passed(), "{report}");
    assert_eq!(report.exercises().len(), 69);
    assert_eq!(released.parts().map(bouton::Part::id).find(|id| current.part(id).is_none()), None);
}

#[test]
fn the_workbench_keeps_its_json() {
    let solved = json!({
        "position": "Nim(1, 2, 4)", "outcome": "winning", "grundy": "7", "winning_moves": ["Nim(1, 2, 3)"],
        "evidence": "computed",
    });
    let refuted = json!({
        "status": "refuted", "evidence": null, "counterexample": {"x": "1", "y": "1"},
        "explanation": "false at x = 1, y = 1",
    });
    for (command, text, status, released) in [
        ("solve", "Nim(1, 2, 4)", 0, solved),
        ("eval", "22 xor 5", 0, json!({"value": "19", "evidence": "computed"})),
        ("prove", "x xor y = x + y", 1, refuted),
    ] {
        assert_holds(
            &Scratch::new().run(&[command, text, "--format", "json"]).exits(status).json(),
            &released,
            command,
        );
    }
}
