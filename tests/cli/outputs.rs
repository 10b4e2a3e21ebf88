//! No output replaces an input or a person's work, and none is taken for a sheet.

use crate::{EXERCISE, Run, Scratch};

fn class() -> Scratch {
    let scratch = Scratch::with_exercise(EXERCISE);
    scratch.write("in/s1.txt", "## q.winner\nP\n## q.why\nMirror.");
    scratch.write("in/s2.md", "## q.winner\nN");
    scratch
}

#[test]
fn each_command_replaces_its_own_output_and_nothing_else() {
    let formats =
        "text json csv canvas junit html marking".split(' ').map(|format| format!("grade in --format {format}"));
    let others = ["grade in/s2.md --format gradescope", "graph Nim(2)", "graph Nim(2) --format dot", "solutions"];
    for command in formats.chain(others.map(String::from)) {
        let scratch = class();
        for file in ["in/s1.txt", "in/s2.md", "exercises/q.yaml"] {
            let before = scratch.read(file);
            scratch.bouton(&format!("{command} --output {file}")).exits(2).says("overwrite");
            assert_eq!(scratch.read(file), before);
        }
        let twice = [0; 2].map(|_| scratch.bouton(&format!("{command} --output out")).status);
        assert!(twice[0] == twice[1] && twice[0] != Some(2), "{command}");
    }
}

#[test]
fn a_folder_of_feedback_is_written_whole_or_not_at_all() {
    let scratch = class();
    scratch.bouton("grade in --output in/").exits(2).says("in/s1.txt");
    assert!(!scratch.path("in/s2.txt").exists());
    let students = || scratch.bouton("grade in --format json").json()["students"].clone();
    let before = students();
    for output in ["--format html --output in/", "--output in/back/", "--format marking --output in/m.html"] {
        scratch.bouton(&format!("grade in {output}")).exits(1);
    }
    assert_eq!(students(), before);
}

#[test]
fn an_edited_gradebook_is_kept_beside_the_new_one() {
    let scratch = class();
    scratch.bouton("grade in --format csv --output g.csv").exits(1);
    let edited = scratch.read("g.csv").replace("s2,,0", "s2,,5");
    scratch.write("g.csv", &edited);
    scratch.bouton("grade in --format csv --output g.csv").exits(1);
    assert_eq!(scratch.read("g.csv.~1~"), edited);
}

#[test]
fn solutions_show_each_model_answer_with_the_working() {
    let page = class().bouton("solutions").exits(0);
    page.says("second player").says("nim-sum").says("Nim(6, 11, 13)").says("There is no model answer");
}

#[test]
fn a_generated_crates_lock_file_is_up_to_date() {
    let scratch = Scratch::new();
    scratch.bouton("init .").exits(0);
    Run::of(scratch.command(env!("CARGO")).args(["tree", "--locked", "--offline", "--depth", "1"]))
        .exits(0)
        .says("bouton");
}

#[test]
fn a_page_of_answered_parts_shows_each_under_its_own_question() {
    let scratch = class();
    scratch.write("exercises/a.yaml", "title: Other\nask: outcome\nposition: Nim(7, 7)");
    scratch.write("s3.md", "## q.moves\n9 -> 6");
    let page = scratch.bouton("grade s3.md --answered --format html --feedback verdict").exits(1).stdout;
    assert!(page.contains("Nim(9, 11, 13)") && !page.contains("Nim(7, 7)") && !page.contains("Nim(1, 2, 3)"));
}
