//! Files that must load, and files that must be refused at the right line with the right reason.

use pretty_assertions::assert_eq;

use super::*;

const OUTCOME: &str = "title: t\nask: outcome\nposition: Nim(1, 2, 3)\n";

fn load(files: &[(&str, &str)]) -> Result<Course, LoadError> {
    Course::from_sources("", files.iter().map(|(path, text)| Source::new(path, text)).collect())
}

/// A course of one exercise, whose id is `q`.
pub(crate) fn course(yaml: &str) -> Course {
    load(&[("q.yaml", yaml)]).unwrap()
}

#[track_caller]
fn assert_refused(yaml: &str, line: usize, reasons: &[&str]) {
    let error = load(&[("q.yaml", yaml)]).expect_err(yaml);
    let first = &error.diagnostics()[0];
    let said = format!("{} {}", first.message(), first.help().unwrap_or_default());
    assert!(first.line() == Some(line) && reasons.iter().all(|reason| said.contains(reason)), "{yaml}\n{error}");
}

#[test]
fn notation_that_yaml_would_change_is_refused_with_how_to_quote() {
    for (line, quoted) in [
        ("solution: ! (x != y)", "solution: '! (x != y)'"),
        ("solution: !x", "solution: '!x'"),
        ("solution: *3", "solution: '*3'"),
        ("solution: &a b", "solution: '&a b'"),
        ("solution: |x - y| < 1", "solution: '|x - y| < 1'"),
        ("solution: false: x = 1", "solution: 'false: x = 1'"),
        ("solution: [1, 2]", "solution: '[1, 2]'"),
        ("solution: {1, 2}", "solution: '{1, 2}'"),
        ("solution: {{a}}", "solution: '{{a}}'"),
        ("solution: [0, 1][n mod 2]", "solution: '[0, 1][n mod 2]'"),
        ("solution: \"x \\ne y\"", "solution: 'x \\ne y'"),
        ("solution: \"x \\oplus y\"", "solution: 'x \\oplus y'"),
        ("solution: “forall x: x = x”", "solution: 'forall x: x = x'"),
        ("prompt: Heap #2 is Bob's", "prompt: 'Heap #2 is Bob''s'"),
        ("prompt: 'Bob's heap'", "prompt: 'Bob''s heap'"),
        ("wrong: [Nim(1, 2)]", "quote each entry"),
        ("wrong: [false: x = 1]", "each entry in single quotes"),
    ] {
        assert_refused(&format!("{OUTCOME}{line}\nhint: h\n"), 4, &[quoted]);
    }
    assert_refused(&format!("{OUTCOME}wrong:\n  - false: x = 1\n"), 5, &["- 'false: x = 1'"]);
    assert_refused(&format!("{OUTCOME}params: {{h: [[1, 2], [3]]}}"), 4, &["quotes: '[1, 2]'"]);
    assert_refused("title: t\nask: value\nof: 1 + #S\n", 3, &["comment", "quotes"]);
    let rule = "title: t\nask: text\ngames:\n  G:\n    position: [n]\n    moves:\n      - ";
    assert_refused(&format!("{rule}0 if exists k: n = 2k\n"), 7, &["- '0 if exists k: n = 2k'"]);
    assert_refused(&format!("{rule}n - 1\n       - n - 2\n"), 8, &["joins this line"]);
    assert_refused(&format!("{rule}{{n}}\n"), 7, &["- '{n}'"]);
}

#[test]
fn a_variable_is_compared_as_its_range_says() {
    let question = "title: t\nask: formula\nof: m in winning_moves(Nim(n))\n";
    assert_refused(question, 3, &["a number with a position"]);
    course(&format!("{question}for: n < 5, m in options(Nim(n))"));
}

#[test]
fn faults_of_structure_are_placed() {
    assert_refused(&format!("{OUTCOME}soluton: P"), 4, &["`soluton`", "did you mean `solution`"]);
    assert_refused(&format!("{OUTCOME}title: u"), 4, &["`title` is repeated"]);
    assert_refused(&format!("{OUTCOME}of: 3"), 4, &["`of` does not belong to `ask: outcome`"]);
    assert_refused(&format!("{OUTCOME}parts:\n  a: {{ask: text}}"), 2, &["cannot stand beside `parts`"]);
    assert_refused(&format!("{OUTCOME}---\ntitle: u"), 5, &["second document"]);
    assert_refused(&format!("{OUTCOME}points: 1,000"), 4, &["not a number of points"]);
    assert_refused(&format!("{OUTCOME}budget: 0"), 4, &["whole number from 1"]);
    assert_refused("title: t\nask: outcom", 2, &["did you mean `outcome`"]);
    assert_refused("title: t\nask: formula", 2, &["needs `of`"]);
    assert_refused("title: t\nparts:\n\ta:\n\t\task: text", 3, &["spaces"]);
    assert_refused("title: t\nparts:\n  a b: {ask: text}", 3, &["cannot name a part"]);
    assert_refused("title: t\nparts:\n  a: {ask: text}\n  A: {ask: text}", 4, &["already taken"]);
    assert_refused("title: t\nask: example\nclaim: losing(Nim(a, b))", 3, &["`exists a, b:`"]);
    assert_refused("title: t\nask: choice\noptions: {a: x = x}", 3, &["`forall x:`"]);
    assert_refused("ask: text", 1, &["has no `title`"]);
    assert_refused("", 1, &["has no `title`"]);
    assert_refused("title: t\nask: formula\nof: x = y\nfor: z < 3", 4, &["`z` is not a variable"]);
    assert_refused("title: t\nask: formula\nof: x = y\nforbid: [banana]", 4, &["cannot be forbidden"]);
}

#[test]
fn limits_are_named() {
    assert_refused(&format!("title: {}", "[".repeat(100_000)), 1, &["limit of 200"]);
    assert_refused(&format!("title:\n{}x", "- ".repeat(100_000)), 2, &["limit of 200"]);
    assert_refused(&format!("{OUTCOME}#{}", "x".repeat(MAX_FILE_BYTES)), 1, &["1 MiB"]);
}

#[test]
fn every_fault_of_every_file_is_reported_at_its_column() {
    let first = "title: ω\nparts:\n  a:\n    ask: outcome\n    position: 'Nim(ω) + Nimm(1)'\n  b:\n    ask: value\n    \
        of: |\n      1 +\n      2 * z\n";
    let error = load(&[("a.yaml", first), ("b.yaml", "title: t\nasq: text\nhnt: h")]).unwrap_err();
    let places: Vec<_> = error.diagnostics().iter().map(|it| (it.line().unwrap(), it.column().unwrap())).collect();
    assert_eq!(places, [(5, 25), (10, 11), (2, 1), (3, 1)]);
    assert!(error.to_string().contains("a.yaml:5:25"), "{error}");
}

#[test]
fn scalars_are_the_text_that_was_typed() {
    let course =
        course("\u{feff}title: 1.10\r\nask: Value\r\nof: 2\r\nsolution: 010\r\nwrong: [null, ~, 1e3]\r\nhint:\r\n");
    let keys = &course.exercises()[0].file.top;
    let samples: Vec<&str> = keys.solution.iter().chain(&keys.wrong).map(Text::trimmed).collect();
    assert_eq!((course.exercises()[0].title(), samples), ("1.10", vec!["010", "null", "~", "1e3"]));
}

#[test]
fn a_claim_is_shown_as_typed_but_with_its_parameters() {
    let shown = |keys: &str| {
        course(&format!("title: t\nask: claim\n{keys}")).exercises()[0].draw(0).unwrap().parts[0].statement.clone()
    };
    assert_eq!(shown("claim: (1 ⊕ 2) ⊕ 3 = 0"), ["Claim: (1 ⊕ 2) ⊕ 3 = 0"]);
    for (typed, reading) in [
        ("a > 0", "7 > 0"),
        ("a² > {{a}}", "7^2 > 7"),
        ("losing(Chomp(2xa))", "losing(Chomp(2x7))"),
        ("(0b1) > 0 for all a", "(0b1) > 0 for all a"),
    ] {
        assert_eq!(shown(&format!("params: {{a: [7]}}\nclaim: {typed}")), [format!("Claim: {reading}")]);
    }
}

#[test]
fn points_are_exact() {
    for (typed, exact) in [("0.1", "1/10"), ("2,5", "5/2"), ("1/3", "1/3"), (".5", "1/2"), ("0", "0")] {
        assert_eq!(course(&format!("{OUTCOME}points: {typed}")).part("q").unwrap().points().to_string(), exact);
    }
}

#[test]
fn definitions_come_in_any_order_but_never_in_circles() {
    let start = "title: t\nprompt: '{{f(2)}}'\nask: text\ndefine:\n";
    let course = course(&format!("{start}  f(x): g(x) + k\n  g(f): 10f\n  k: 3"));
    assert_eq!(course.exercises()[0].draw(0).unwrap().prompt.as_deref(), Some("23"));
    assert_refused(&format!("{start}  f(x): g(x)\n  g(x): f(x)"), 5, &["f uses g uses f"]);
    let game = "games:\n  G:\n    position: [n]\n    moves: [n - 1 if f(n)]";
    assert_refused(&format!("{start}  f(x): losing(Nim(x))\n{game}"), 9, &["may not use a game function"]);
}

#[test]
fn an_exercise_may_hide_a_name_that_the_course_does_not_rest_on() {
    let shared = ("course.yaml", "define:\n  a: 1\n  b: a + 1");
    let own = |name| format!("title: t\nask: text\nprompt: '{{{{a}}}} {{{{b}}}}'\ndefine:\n  {name}: 7");
    let course = load(&[shared, ("q.yaml", &own("b"))]).unwrap();
    assert_eq!(course.exercises()[0].draw(0).unwrap().prompt.as_deref(), Some("1 7"));
    assert!(load(&[shared, ("q.yaml", &own("a"))]).unwrap_err().to_string().contains("course.yaml declares `a`"));
    for joined in ["a²", "Chomp(2xa)", "𝑎 + 1"] {
        let shared = format!("define:\n  a: 1\n  b: {joined}");
        let error = load(&[("course.yaml", &shared), ("q.yaml", &own("a"))]).unwrap_err();
        assert!(error.to_string().contains("course.yaml declares `a`"), "{joined}");
    }
    let squared = "title: t\nask: text\nprompt: '{{c}}'\nparams: {b: 5..5}\ndefine: {c: b²}";
    let course = load(&[shared, ("q.yaml", squared)]).unwrap();
    assert_eq!(course.exercises()[0].draw(0).unwrap().prompt.as_deref(), Some("25"));
}

#[test]
fn a_bound_that_leaves_its_range_open_is_refused_in_any_key() {
    let (unsure, fix) = ("x < l(2, 1, 1)", ["`k in nat` or `k in ordinal`"]);
    assert_refused(&format!("title: t\nask: formula\nof: 'exists k > x: k = 3'\nfor: {unsure}"), 3, &fix);
    assert_refused(&format!("title: t\nask: formula\nof: x + y\nfor: '{unsure}, y < (least k > x: true)'"), 4, &fix);
}

#[test]
fn a_course_may_order_the_exercises_within_each_chapter() {
    let files = ["1/a.yaml", "1/b.yaml", "1/c.yaml", "2/d.yaml", "2/e.yaml"].map(|path| (path, OUTCOME));
    let course = load(&[&files[..], &[("course.yaml", "order: [e, C, absent, b]")]].concat()).unwrap();
    assert_eq!(course.exercises().iter().map(|it| it.id()).collect::<Vec<_>>(), ["c", "b", "a", "e", "d"]);
}

#[test]
fn names_in_the_course_file_that_match_nothing_are_warned_of() {
    let shared = "chapters: {1-nim/: Nim, 1-nin: Typo}\norder:\n  - HEAPS\n  - haeps\n  - 1-nim/heaps.yaml";
    let report = crate::check(&load(&[("course.yaml", shared), ("1-nim/heaps.yaml", OUTCOME)]).unwrap());
    let found: Vec<_> = report.diagnostics().map(|it| (it.line().unwrap(), it.help().unwrap())).collect();
    let advice = "name an exercise's file, without folder or `.yaml`";
    assert_eq!(found, [(1, "did you mean `1-nim`?"), (4, "did you mean `heaps`?"), (5, advice)]);
    assert!(report.passed());
}

#[test]
fn an_ending_may_not_be_left_empty() {
    for key in ["lost-if", "won-if", "drawn-if"] {
        let file = format!("{OUTCOME}games:\n  G:\n    position: n\n    moves: [n - 1]\n    valid:\n    {key}:\n");
        assert_refused(&file, 9, &[key, "has an empty value"]);
    }
}

#[test]
fn a_move_may_not_lead_to_a_game_with_rules_that_its_own_lacks() {
    let file = |own: &str, other: &str| {
        format!("{OUTCOME}games:\n  G: {{position: n, moves: [H(n)], {own}}}\n  H: {{position: n, {other}}}")
    };
    assert_refused(&file("", "left: [], right: []"), 5, &["is partisan", "`left` and `right`"]);
    for (own, other, fix) in [
        ("", "won-if: n = 0", "won-if: false"),
        ("won-if: n = 1", "drawn-if: n = 0", "drawn-if: false"),
        ("drawn-if: n = 1", "loops: draw", "loops: draw"),
    ] {
        let other = format!("moves: [n - 1], {other}");
        assert_refused(&file(own, &other), 5, &["leads to H", fix]);
        course(&file(fix, &other));
    }
    course(&file("", "moves: [n - 1], lost-if: n = 1"));
}

#[test]
fn exercises_are_ordered_by_number_and_ids_are_unique() {
    let course = load(&[("10-b/x.yaml", OUTCOME), ("2-a/q10.yaml", OUTCOME), ("2-a/q9.yaml", OUTCOME)]).unwrap();
    let order: Vec<_> = course.exercises().iter().map(|it| (it.chapter().unwrap(), it.id())).collect();
    assert_eq!(order, [("2-a", "q9"), ("2-a", "q10"), ("10-b", "x")]);
    let error = load(&[("a/q.yaml", OUTCOME), ("b/Q.yaml", OUTCOME)]).unwrap_err();
    assert!(error.to_string().contains("already taken, in a/q.yaml"), "{error}");
}

const DRAWN: &str = "title: t\nprompt: '{{a}} and {{b}}'\nask: outcome\nposition: Nim({{a}}, b)\n";

/// Students' questions must not change from one release to the next.
#[test]
fn draws_are_pinned() {
    let prompts = |params: &str| {
        let course = load(&[("course.yaml", "seed: spring"), ("q.yaml", &format!("{DRAWN}{params}"))]).unwrap();
        let prompt = |student| course.exercises()[0].drawn(Some(student)).unwrap().prompt.clone().unwrap();
        assert_eq!(prompt("S1234 "), prompt("s1234"));
        [prompt("s1234"), prompt("s5678")]
    };
    assert_eq!(prompts("params: {a: 10..40, b: 10..40}\nparams-where: a != b"), ["34 and 27", "27 and 28"]);
    assert_eq!(prompts("params: {a: 1..100, b: 1..100}"), ["31 and 29", "15 and 27"]);
    assert_eq!(prompts("params: {a: 1..10^12, b: [3, 5]}"), ["930669625435 and 3", "130576245494 and 3"]);
}

#[test]
fn students_draw_from_all_combinations_or_from_a_thousand() {
    let count = |params: &str| course(&format!("{DRAWN}{params}")).exercises()[0].draw_count();
    assert_eq!(count("params: {a: 1..5, b: 1..5}\nparams-where: winning(Nim(a, b))"), 20);
    assert_eq!(count("params: {a: 1..50, b: 1..50}\nparams-where: a = b"), 50);
    assert_eq!(count("params: {a: 1..50, b: 1..10^9}"), 1_000);
    assert_refused(&format!("{DRAWN}params: {{a: 1..5, b: 6..9}}\nparams-where: a = b"), 6, &["no combination"]);
    assert_refused(&format!("{DRAWN}params: {{a: 1..0, b: 1..2}}"), 5, &["`a` has no values"]);
    assert_refused(&format!("{DRAWN}params: {{a: 1..5, b: 1..a}}"), 5, &["params-where"]);
    assert_refused(&format!("{DRAWN}define: {{top: 1 +}}\nparams: {{a: 1..top, b: 1..2}}"), 5, &["after `+`"]);
    assert_refused(&format!("{DRAWN}params: {{b: 1..2}}"), 2, &["`a`"]);
}

#[test]
fn a_handout_keeps_the_questions_and_no_secret() {
    let yaml = "title: t # SECRET\nparams: {k: 1..3}\ngames:\n  G:\n    position: [n]\n    moves:\n      \
        - {to: n - k, say: 'take {{k}}'}\n    losing: SECRET = 0 for some SECRET\nparts:\n  a:\n    ask: claim\n    \
        claim: 'forall n: losing(G(n))'\n    hint: \"two\\n lines \"\n    solution: SECRET\n    wrong: [SECRET]\n\
        properties: ['forall SECRET: true']";
    let original = load(&[("course.yaml", "seed: 007"), ("ch/q.yaml", yaml)]).unwrap();
    let files = original.handout(Recipient::Student);
    assert!(files.iter().all(|(_, text)| !text.contains("SECRET")), "{files:?}");
    assert!(original.handout(Recipient::Autograder)[1].1.contains("losing: SECRET"));
    let copy = Course::from_sources("", files.iter().map(|(path, text)| Source::new(path, text)).collect()).unwrap();
    let seen = |course: &Course| {
        let drawn = course.exercises()[0].drawn(Some("s1234")).unwrap();
        (drawn.params.clone(), drawn.parts[0].statement.clone(), drawn.parts[0].hint.clone())
    };
    assert_eq!((seen(&copy), copy.handout(Recipient::Student)), (seen(&original), files));
}

#[test]
fn rules_are_read_from_an_exercise_or_from_a_file_of_rules_alone() {
    let games = "games:\n  G: {position: n, moves: [n - 1]}\n";
    for text in [games.to_owned(), format!("{OUTCOME}{games}")] {
        let rules = Rules::from_sources(Source::new("g.yaml", text), None).unwrap();
        assert_eq!(&*rules.scope.games[0].name, "G");
    }
}

#[test]
fn the_schema_describes_every_key() {
    let schema = &exercise_schema();
    let parts = &schema["properties"]["parts"]["additionalProperties"];
    for object in [schema, parts, &schema["properties"]["games"]["additionalProperties"], &course_schema()] {
        assert_eq!(object["additionalProperties"], false);
        assert!(object["properties"].as_object().unwrap().values().all(|key| key["description"].is_string()));
    }
    assert!(Kind::ALL.iter().flat_map(|kind| kind.keys()).all(|key| parts["properties"][key].is_object()));
}

#[test]
fn the_schema_allows_what_the_loader_forgives() {
    course("title: t\nask: Outcome\nposition: Nim(1)\nwrong: P\nproperties:\ndefine:\n");
    let keys = &exercise_schema()["properties"];
    assert_eq!(keys["wrong"]["anyOf"][1]["type"], serde_json::json!(["string", "number", "boolean", "null"]));
    assert_eq!(keys["define"]["type"], serde_json::json!(["object", "null"]));
    assert!(keys["ask"].to_string().contains("[oO][uU][tT][cC][oO][mM][eE]|"));
}

#[test]
fn a_graph_is_listed_unless_the_prompt_has_it_or_asks_for_it() {
    let prompt = |keys: &str| {
        let shared = "games: {G: {graph: {a: [b, c, d], b: [c, d], c: [d]}}, Other: {graph: {x: [y]}}}";
        let course =
            load(&[("course.yaml", shared), ("q.yaml", &format!("title: t\nposition: G(a)\n{keys}"))]).unwrap();
        course.exercises()[0].draw(0).unwrap().prompt.clone().unwrap()
    };
    let list = "These are all the moves of `G`:\n\n- `a -> b, c, d`\n- `b -> c, d`\n- `c -> d`";
    assert_eq!(prompt("ask: outcome"), list);
    assert_eq!(prompt("ask: move\nprompt: On a, b, c and d."), format!("On a, b, c and d.\n\n{list}"));
    assert_eq!(prompt("ask: graph\nprompt: Move to a later letter."), "Move to a later letter.");
    assert!(!prompt("ask: move\nprompt: From a to b, c or d; from b to c or d; from c to d.").contains("->"));
}

#[test]
fn a_parameters_values_cannot_use_rules_that_use_parameters() {
    let rules = "define: {side: size}\ngames: {Rook: {position: [x, y], valid: x <= side, moves: ['(x + 1, y)']}}";
    assert_refused(
        &format!("{OUTCOME}params: {{size: [5], start: ['Rook(1, 2)']}}\n{rules}"),
        4,
        &["cannot use `Rook`"],
    );
}

#[test]
fn a_parameter_that_is_read_as_something_else_is_pointed_out() {
    for (keys, warning) in [
        ("params: {n: [3]}\ngames: {T: {position: n, moves: ['n - t for t in 1..{{n}}']}}", Some("not the parameter")),
        ("params: {n: [3]}\ndefine: {f(n): 'n + {{n}}'}", Some("not the parameter")),
        ("params: {n: [3]}\ngames: {T: {position: n, moves: [{to: n - 1, say: 'leave {{n - 1}}'}]}}", None),
        ("params: {k: [3]}", Some("course.yaml declares `k`")),
        ("params: {spare: [3]}", None),
        ("params: {a: [3]}\ndefine: {d: 'count({{a, 1}})'}", Some("the tuple `(a, 1)`")),
        ("params: {a: [3]}\ndefine: {d: '1 + {{max(a, 1)}}'}", None),
    ] {
        let shared = "define: {k: 2, spare: k + 1}";
        let course = load(&[("course.yaml", shared), ("q.yaml", &format!("{OUTCOME}{keys}"))]).unwrap();
        match (&course.warnings(&course.exercises()[0])[..], warning) {
            ([], None) => {}
            ([found], Some(text)) if found.message().contains(text) => {}
            (found, _) => panic!("{keys}: {found:?}"),
        }
    }
}

#[test]
fn rules_that_yaml_joins_are_not_read_as_one() {
    let game = "title: t\nask: text\ngames:\n  G:\n    position: [n]\n    moves:\n";
    assert_refused(&format!("{game}      n - 1\n      n - 2\n"), 8, &["each entry of a list"]);
    assert_refused(&format!("{game}      - n - k for k in 1..3\n        n // 2\n"), 8, &["each entry of a list"]);
    for joined in [
        "-n - 1\n      -n - 2",
        "- n - 1\n        -n - 2",
        "n - 1\n      - n - 2",
        "– n - 1\n      – n - 2",
        "- to: n - 1\n          - n - 2",
    ] {
        assert_refused(&format!("{game}      {joined}\n"), 8, &["joins this line"]);
    }
    assert_refused(&format!("{} |\n      - n - 1\n      - n - 2\n", game.trim_end()), 8, &["joins this line"]);
    course(&format!("{game}      - 'n\n        - 1'\n"));
    course(&format!(
        "{game}      - n - [1, 2]\n        [k mod 2] -\n        2k\n        for k in 1..3\n        if odd(k)\n        or k = 2\n"
    ));
}

#[test]
fn text_that_would_change_the_game_unseen_is_reported() {
    let with = |keys: &str| format!("{OUTCOME}{keys}\n");
    assert_refused(&with("games: {G: {graph: {a: [c], c: null}}}"), 4, &["a node, or no move", "`[]`"]);
    assert_refused(&with("games: {G: {graph: {01: [2], 1: []}}}"), 4, &["same number as another node"]);
    assert_refused(&with("define: {G: 1}\ngames: {G: {graph: {a: [b]}}}"), 5, &["used twice"]);
    let report = crate::check(&course(&with("params: {a: [3]}\ndefine: {b: '1{{a}}'}"))).to_string();
    assert!(report.contains("read as a factor"), "{report}");
    course(&with("games: {G: {graph: {a: [none]}}}"));
    let report = |keys: &str| crate::check(&course(&format!("title: t\n{keys}"))).to_string();
    let listed = report("games: {G: {position: n, moves: '[n - 1, n - 2]'}}\nask: outcome\nposition: G(4)");
    assert!(listed.contains("could be several moves or one split"), "{listed}");
    let fixed = report("params: {n: [12]}\nask: formula\nof: losing(Nim(n))");
    assert!(fixed.contains("has no variable"), "{fixed}");
    let spread = report("params: {heaps: '[1, 2]'}\nask: outcome\nposition: Nim(heaps)");
    assert!(spread.contains("each entry of this is a value to draw"), "{spread}");
}

#[test]
fn a_game_hides_a_definition_of_the_course() {
    let own = "title: t\ngames: {pile: {position: n, moves: [n - 1]}}\nask: text\nprompt: '{{grundy(Pile(4))}}'";
    let course = load(&[("course.yaml", "define: {Pile(n): Nim(n)}"), ("q.yaml", own)]).unwrap();
    assert_eq!(course.exercises()[0].draw(0).unwrap().prompt.as_deref(), Some("0"));
}
