//! Exit statuses, streams and flags that every command shares.

use std::process::Stdio;

use pretty_assertions::assert_eq;

use crate::{BINARY, EXERCISE, Scratch};

#[test]
fn exit_statuses_tell_the_result() {
    let scratch = Scratch::with_exercise("title: t\nask: outcome\nposition: Nim(1, 1)\nsolution: P");
    scratch.write("right.md", "## q\nP");
    scratch.write("wrong.md", "## q\nN");
    scratch.write("scan.md", "%PDF-1.7");
    scratch.write("bad/q.yaml", "title: t\nask: outcome\nposition: Nim(1, 1)\nsolution: N");
    for (line, status, words) in [
        ("grade right.md", 0, "correct"),
        ("grade wrong.md", 1, "wrong"),
        ("grade scan.md", 2, "scan.md: the file is a PDF"),
        ("grade missing.md", 2, "no such file"),
        ("grade exercises", 2, "no answer sheets"),
        ("grade right.md --exercises nowhere", 2, "nowhere"),
        ("grade right.md --output right.md", 2, "overwrite"),
        ("grade right.md --format moodle", 2, "--worksheet"),
        ("grade right.md wrong.md --answered", 2, "one sheet"),
        ("check", 0, ""),
        ("check bad", 1, "solution"),
        ("prove x+y=y+x", 0, "roved"),
        ("prove x<y", 1, "x = 0"),
        ("eval 1+", 2, "error"),
        ("solve Chomp(60x70)", 3, "--budget"),
        ("eval count([0]*10^12)", 3, "--budget"),
        ("solve Nim(1) --budget 0", 2, "unlimited"),
    ] {
        scratch.bouton(line).exits(status).says(words);
    }
}

#[test]
fn an_expression_may_begin_with_a_minus() {
    let scratch = Scratch::new();
    assert_eq!(scratch.run(&["eval", "-7 // 2"]).exits(0).stdout, "-4\n");
    assert_eq!(scratch.bouton("prove --format json -x<=0").exits(0).json()["status"], "proved");
}

#[test]
fn one_file_is_read_with_its_course() {
    let scratch = Scratch::new();
    scratch.write("exercises/course.yaml", "games:\n  Down:\n    position: [n]\n    moves: [n - 1]\n");
    for id in ["a", "b", "c"] {
        scratch.write(&format!("exercises/week/{id}.yaml"), "title: t\nask: outcome\nposition: Down(2)\nsolution: P");
    }
    scratch.bouton("check exercises/week/a.yaml").exits(0);
    scratch.bouton("solve Down(3) --rules exercises/week/a.yaml").exits(0).says("Down(2)");
    let sheet =
        scratch.bouton("sheet --exercises exercises/week/c.yaml --exercises exercises/week/a.yaml").exits(0).stdout;
    assert_eq!(sheet.lines().filter(|line| line.starts_with('#')).collect::<Vec<_>>(), ["## a", "## c"]);
}

#[test]
fn the_blank_sheet_grades_as_all_blank() {
    let scratch = Scratch::with_exercise(
        &EXERCISE.replace("parts:", "prompt: |\n  ## q.why\n  Student: s9\n  ```\n\n  P\nparts:"),
    );
    scratch.copy("exercises");
    scratch.write("answers.md", scratch.bouton("sheet --student s1").exits(0).stdout);
    let student = &scratch.bouton("grade answers.md --format json").exits(1).json()["students"][0];
    assert_eq!((&student["student"], &student["warnings"]), (&"s1".into(), &serde_json::json!([])));
    assert!(student["results"].as_array().unwrap().iter().all(|result| result["status"] == "blank"));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.write("answers.md", "## q.winner\nP");
    for line in [
        "completions bash",
        "sheet",
        "check",
        "schema",
        "eval 1",
        "play Nim(1)",
        "grade answers.md",
        "grade answers.md -f csv",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            scratch.command(BINARY).args(line.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{line}");
        assert_eq!(output.status.code(), Some(i32::from(line.starts_with("grade"))), "{line}");
    }
}

#[test]
fn every_command_has_help_with_an_example() {
    let scratch = Scratch::new();
    let help = scratch.bouton("--help").exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.contains(&"grade"));
    for command in commands {
        scratch.run(&[command, "--help"]).exits(0).says("Example");
    }
    scratch.bouton("completions zsh").exits(0).says("--worksheet");
    assert!(scratch.bouton("schema").exits(0).json()["properties"]["ask"].is_object());
}

#[test]
fn check_warns_of_a_typo_in_order_only_when_it_reads_the_whole_course() {
    let scratch = Scratch::with_exercise(crate::EXERCISE);
    scratch.write("exercises/heaps.yaml", crate::EXERCISE);
    scratch.write("exercises/course.yaml", "order: [q, haeps]");
    for whole in ["check", "check ./exercises/"] {
        scratch.bouton(whole).exits(0).says("did you mean `heaps`?").says("1 warning");
    }
    assert!(!scratch.bouton("check exercises/heaps.yaml").exits(0).stdout.contains("warning"));
}
