use pretty_assertions::assert_eq;
use proptest::prelude::*;

use super::*;

fn ids() -> PartIds {
    PartIds::new(["q.a", "q.b", "two-stacks", "2"].map(String::from))
}

fn read(text: &str) -> SheetAnswers {
    Sheet::parse(text).read(&ids())
}

/// The text and first line of the answer to `q.b`.
fn b(sheet: &str) -> (String, usize) {
    match read(sheet).entries.swap_remove(1) {
        Entry::Answered(answer) => (answer.text, answer.first_line),
        other => panic!("{sheet:?} gave {other:?}"),
    }
}

fn warnings(sheet: &str) -> Vec<String> {
    read(sheet).warnings.iter().map(Warning::to_string).collect()
}

#[test]
fn headings_are_found_however_they_are_formatted() {
    for heading in [
        "## q.b",
        "# Q.B",
        "######q.b",
        "  ### q.b ###",
        "## **q.b**",
        "## `q.b`:",
        "\\#\\# q\\.b",
        "**q.b**",
        "__q.b__",
        "## q.b (3 points)",
        "## Exercise q.b",
        "## 2) q.b",
        "## [q.b](http://q.b)",
        "＃＃ ｑ.ｂ",
        "##\u{A0}q.b",
        "q.b",
        "q.b:",
        "**## q.b**",
        "## q.b {#q.b}",
    ] {
        let sheet = format!("Homework\n{heading}\nx = y\n");
        assert_eq!((b(&sheet), warnings(&sheet)), (("x = y".into(), 3), vec![]), "{heading}");
    }
    assert_eq!(b("q.b\n---\nx = y\n\nq.a\n===\nP"), ("x = y".into(), 3));
    assert_eq!(b("## q\n### b\nx = y"), ("x = y".into(), 3));
    assert_eq!(b("## q.b\n### Answer\nx = y"), ("x = y".into(), 3));
    assert_eq!(b("## q.b: x = y"), ("x = y".into(), 1));
    assert!(read("## Two–Stacks\nN").entries.iter().any(|entry| *entry != Entry::Blank));
}

#[test]
fn a_parts_short_name_counts_only_under_its_exercise() {
    for other in ["## r", "# r", "## two-stacks"] {
        let sheet = format!("## q\n### b\nx = y\n{other}\n### b\nP");
        assert_eq!(b(&sheet).0, "x = y", "{other}");
        assert!(warnings(&sheet)[0].starts_with("line 5: no part has the id `b`"), "{other}");
    }
    assert_eq!(b("# q\n## a\n# a comment\nP\n# Proof\nP\n## b\nx = y").0, "x = y");
}

#[test]
fn markdown_around_an_answer_is_dropped() {
    for (body, line) in [
        ("> Which?\n> > Really\n\nx = y", 5),
        ("```text\nx = y\n```", 3),
        ("~~~\nx = y\n~~~\n\n---\n", 3),
        ("```\nx = y", 3),
        ("```x = y```", 2),
        ("`x = y`", 2),
        ("    x = y", 2),
        ("x \\= y\\", 2),
        ("<!-- your\nanswer -->\nx = y", 4),
        ("x = y\n> **Two heaps** (1 point)\n> Which?", 2),
        ("x = y\n---\n\n# Chapter 2\n", 2),
        ("x = y\n\nChapter 2\n=========\n", 2),
        ("x\u{A0}=\u{200B} y", 2),
    ] {
        assert_eq!(b(&format!("## q.b\n{body}\n## q.a\nP")), ("x = y".into(), line), "{body}");
    }
}

#[test]
fn an_editors_escapes_go_and_latex_stays() {
    for (typed, meant) in [
        (r"\[1, 2\]", "[1, 2]"),
        (r"\*3", "*3"),
        (r"power\_of\_two(n) and n \!= 4 and n &lt; 9", "power_of_two(n) and n != 4 and n < 9"),
        (r"12 \-\> 9", "12 -> 9"),
        (r"$x \\oplus y$", r"$x \oplus y$"),
        (r"\[x = \max(y, z)\]", r"\[x = \max(y, z)\]"),
        (r"\(x \le y\)", r"\(x \le y\)"),
        (r"Nim\(1, 2\)", "Nim(1, 2)"),
        ("x\n> y && z", "x\n> y && z"),
        ("**2**", "**2**"),
        ("x&not y &#8853; z", "x&not y ⊕ z"),
        ("1`2", "1`2"),
        ("**two-stacks** is like this", "**two-stacks** is like this"),
    ] {
        assert_eq!(b(&format!("## 2\n## q.b\n{typed}")).0, meant);
    }
}

#[test]
fn a_proof_keeps_its_comments_indentation_and_lines() {
    let proof = "fix x\n# first q.a\n\nhave h: x = x\n\t## why it holds\n\tqed\n## a note\nqed by h";
    assert_eq!(b(&format!("## q.b\n\n```\n{proof}\n```\n")), (proof.into(), 4));
}

#[test]
fn damage_stays_in_its_answer() {
    for damage in ["((((\n```", "<!--", "\0\u{1B}[2J", "```\n```\n```"] {
        assert_eq!(b(&format!("## q.a\n{damage}\n## q.b\n5 --> 2")).0, "5 --> 2");
    }
}

#[test]
fn a_repeated_id_conflicts_only_when_the_answers_differ() {
    assert_eq!(b("## q.b\n## q.b\nx = y\n## q.b\nx=y.").1, 3);
    for other in ["x < y", "xy = y"] {
        let entry = read(&format!("## q.b\nx y = y\n## q.b\n{other}")).entries.swap_remove(1);
        assert!(matches!(entry, Entry::Conflicting { other_line: 4, .. }), "{entry:?}");
    }
}

#[test]
fn what_is_left_unread_is_named() {
    assert_eq!(
        warnings("## Homework 3\n## two-stakcs\nN"),
        ["line 2: no part has the id `two-stakcs`, so nothing is graded under it; the nearest is `two-stacks`"]
    );
    assert!(warnings("# q.bb\nx = y")[0].ends_with("the nearest is `q.b`"));
    assert!(warnings("## q.b: 5 -> 2\n4 -> 3")[0].contains("`5 -> 2` in the heading"));
    let prompt = format!("## q.a\n> Who wins?\n> {}\n>\n", crate::Kind::Outcome.answer_form());
    assert!(warnings(&prompt).is_empty() && warnings(&(prompt + "> P"))[0].starts_with("line 5: a quoted line"));
    assert!(warnings("Student: s1\nStudent: s2\n## q.a\nP")[0].starts_with("line 2: only the first `Student:`"));
    assert!(warnings("x = y")[0].contains("`## q.a`"));
    assert_eq!(warnings(&"## nothing\nP\n".repeat(500)).len(), MAX_WARNINGS + 1);
}

#[test]
fn the_student_line_is_found_and_is_no_answer() {
    for line in ["Student: s_1", "**Student:** s\\_1", "student id :  `s_1`", "# STUDENT: s_1."] {
        let text = format!("## q.b\nx = y\n{line}");
        assert_eq!((Sheet::parse(&text).student(), b(&text).0.as_str()), (Some("s_1"), "x = y"));
    }
    assert_eq!(Sheet::parse("Student:\nStudent: s2").student(), Some("s2"));
    assert_eq!(Sheet::parse("Student: ______\n").student(), None);
}

#[test]
fn typed_text_from_a_platform_is_read() {
    let page = "<!DOCTYPE html><html><head><title>q.a</title></head><body><h1>Homework</h1>\n<p>Student: s1</p>\
        <h3>q.a</h3><blockquote><p>Who?</p></blockquote><p><s>N</s><span style='text-decoration: line-through;'>2</span>&omega;<sup>2</sup> &amp;&amp; x &lt; 3</p>\
        <p>## q.b<br />\nhave h: <img alt='x > y' data-equation-content=\"x \\le x\"></p><p style=\"padding-left: 40px;\">qed</p>";
    let sheet = Sheet::from_bytes(page.as_bytes()).unwrap();
    let entries = sheet.read(&ids()).entries;
    let texts = entries.iter().filter_map(Entry::text);
    assert_eq!(texts.collect::<Vec<_>>(), ["ω^(2) && x < 3", "have h: $x \\le x$\n    qed"]);
    assert_eq!(sheet.student(), Some("s1"));
}

#[test]
fn a_sheet_past_the_limit_is_refused() {
    let error = Sheet::from_bytes(&vec![b'x'; 1 + (1 << 20)]).unwrap_err();
    assert_eq!(error.to_string(), "the file is larger than the limit of 1 MiB");
}

proptest! {
    #![proptest_config(crate::tests::seeded(500))]

    #[test]
    fn nothing_above_a_heading_changes_its_answer(junk in r"(```|~~~|<!--|-->|#|## |> |\*\*|q\.a|---|===|\\|&|é|\n|\n| ){0,30}") {
        let (text, line) = b(&format!("{junk}\n## q.b\nx = y\n"));
        prop_assert_eq!((text.as_str(), line), ("x = y", junk.matches('\n').count() + 3));
    }
}

#[test]
fn prose_keeps_its_headings_and_quotations() {
    let whole = "### Base case\n> a quotation\n\n## Proof\nSo `x = y`.\n### Q.b was like this\ntoo.";
    let form = crate::Kind::Text.answer_form();
    let sheet = format!("## q.a\n> **Why** (1 point)\n>\n> {form}\n\n{whole}\n\n## two-stack\nP\n## q.b\nN");
    let found = Sheet::parse(&sheet).read(&ids().with_prose([0]));
    assert!(matches!(&found.entries[0], Entry::Answered(answer) if answer.text == whole && answer.first_line == 6));
    assert!(matches!(&found.warnings[..], [Warning::UnknownId { id, .. }] if id == "two-stack"));
}
