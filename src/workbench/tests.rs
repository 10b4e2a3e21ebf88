use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;
use crate::language::value::Outcome;
use crate::meter::on_deep_stack;
use crate::verdict::Evidence;

fn transcript(position: &str, first: Player, input: &str) -> (Ending, String) {
    let mut output = Vec::new();
    let ending = Workbench::new().play(position, first, input.as_bytes(), &mut output).unwrap();
    (ending, String::from_utf8(output).unwrap())
}

#[test]
fn nim_is_solved_with_its_binary_table() {
    let solution = Workbench::new().solve("Nim(1, 2, 4, 5, 5)").unwrap();
    let expected = "\
Nim(1, 2, 4, 5, 5) is winning: the player to move wins.
Winning moves:
  Nim(1, 2, 3, 5, 5)   4 -> 3
  Nim(1, 2, 4, 2, 5)   5 -> 2
Grundy value: 7
Evidence: computed

           heap  binary
              1     001
              2     010
              4     100
              5     101
              5     101
  ---------------------
  nim-sum     7     111";
    assert_eq!(solution.to_string(), expected);
}

#[test]
fn a_slip_of_notation_settles_no_claim() {
    for (claim, reason) in [
        ("n < 5 and m < 5 implies m not in options(Nim(n))", "a number with a position"),
        ("forall n: forall k in 0..n/2: 2k <= n", "a range needs whole numbers"),
    ] {
        assert!(Workbench::new().prove(claim).unwrap_err().to_string().contains(reason), "{claim}");
    }
}

#[test]
fn a_partisan_position_has_moves_for_each_side() {
    let solution = Workbench::new().solve("Conway(↑) + Nim(2)").unwrap();
    let moves = "for Left:\n  Conway(↑) + Nim(0)   Nim(2) -> Nim(0)\nWinning moves for Right: none\nValue: ↑*2\n";
    assert!(solution.to_string().contains(moves), "{solution}");
    let keys = serde_json::to_value(solution).unwrap();
    assert_eq!([&keys["winning_moves"], &keys["right_winning_moves"]], [&json!(["Conway(↑) + Nim(0)"]), &json!([])]);
}

#[test]
fn a_grundy_value_is_left_out_where_there_is_none_or_it_is_dear() {
    let bench = Workbench::new();
    let misere = serde_json::to_value(bench.solve("misere(Nim(1, 5))").unwrap()).unwrap();
    let expected = json!({
        "position": "misere(Nim(1, 5))", "outcome": "winning", "grundy": null,
        "winning_moves": ["misere(Nim(1, 0))"], "evidence": "computed",
    });
    assert_eq!(misere, expected);
    let board = bench.solve("Chomp(11x11)").unwrap();
    assert_eq!((board.outcome(), board.grundy()), (Outcome::Winning, None));
    assert!(board.to_string().contains("row 2, column 2"));
    assert_eq!(bench.solve_with_grundy("Chomp(2x2)").unwrap().grundy(), Some("2"));
}

#[test]
fn errors_tell_bad_input_from_limits() {
    let bench = Workbench::new();
    let unusable = |result: Result<Solution, WorkbenchError>| match result {
        Err(WorkbenchError::Unusable(message)) => message,
        other => panic!("{other:?}"),
    };
    assert!(unusable(bench.solve("Nim(1, )) 2")).contains('^'));
    assert!(unusable(bench.solve("(1, 2)")).contains("not a position"));
    assert!(matches!(bench.eval("1/0"), Err(WorkbenchError::Unusable(_))));
    assert!(matches!(bench.eval("l(4, 0, 0)"), Err(WorkbenchError::Unsettled(_))));
    assert!(
        matches!(bench.graph("Subtraction[1](6000)"), Err(WorkbenchError::Unusable(limit)) if limit.contains("5000"))
    );
}

#[test]
fn statements_about_all_positions_are_evaluated_by_proof() {
    let truth = Workbench::new().eval("forall x, y: losing(Nim(x, y)) iff x = y").unwrap();
    assert_eq!((truth.value(), truth.evidence()), ("true", Evidence::Proved));
    for false_claim in ["forall x: winning(Nim(x, 7))", "exists x: losing(Nim(x, x + 1))"] {
        assert_eq!(Workbench::new().eval(false_claim).unwrap().value(), "false");
    }
    let number = Workbench::new().eval("if (forall x: losing(Nim(x, x))) then 1 else 2");
    assert!(number.unwrap_err().is_undecided());
}

#[test]
fn squares_and_w_are_variables_only_in_claims() {
    assert_eq!(Workbench::new().eval("[a2, w]").unwrap().value(), "[(1, 2), ω]");
    let ruling = serde_json::to_value(Workbench::new().prove("a1 != w").unwrap()).unwrap();
    assert_eq!((&ruling["status"], &ruling["counterexample"]), (&json!("refuted"), &json!({"a1": "0", "w": "0"})));
}

#[test]
fn a_drawn_graph_keeps_its_heaps_in_order() {
    let dot = Workbench::new().graph("Nim(2, 1)").unwrap().to_dot();
    assert!(dot.contains(r#""(2, 1)" -> "(1, 0)";"#) && dot.contains(r#""(2, 1)" -> "(1, 1)" [penwidth"#), "{dot}");
}

#[test]
fn the_computer_punishes_a_mistake_and_forgives_a_slip() {
    let (ending, text) = transcript("Nim(2, 3)", Player::Human, "banana\n(1, 1)\nhint\n3 -> 1\n1 -> 0\n");
    assert_eq!(ending, Ending::WonBy(Player::Computer));
    for expected in ["not a legal move", "You win by moving to Nim(2, 2)", "I move to Nim(1, 1) (2 -> 1)", "I win."] {
        assert!(text.contains(expected), "{expected} is not in {text}");
    }
}

#[test]
fn play_handles_undo_misere_and_infinite_heaps() {
    assert_eq!(transcript("Nim(3)", Player::Human, "3 -> 0\n").0, Ending::WonBy(Player::Human));
    assert_eq!(transcript("misere(Nim(3))", Player::Human, "3 -> 0\n").0, Ending::WonBy(Player::Computer));
    assert_eq!(
        transcript("Nim(2, 3)", Player::Human, "3 -> 1\nundo\n(2, 2)\n(1, 1)\n0\n").0,
        Ending::WonBy(Player::Human)
    );
    let (ending, text) = transcript("Nim(w*2, w*2)", Player::Computer, "");
    assert_eq!(ending, Ending::Abandoned);
    assert!(text.contains("I move to Nim(ω, ω*2)"), "{text}");
}

fn under(rules: &str) -> Workbench {
    Workbench::new().with_rules(Source::new("course.yaml", rules)).unwrap()
}

#[test]
fn a_search_that_strays_off_the_board_drops_no_value_from_the_range() {
    let search = "winning(Chomp(n, k, k)) or true";
    for body in [
        format!("(forall k in 1..3: {search}) and grundy(Nim(n)) >= 3"),
        format!("grundy(Nim(count(k for k in 1..3 if {search}))) + n >= 6"),
        "(winning(Chomp(1, 2)) if n < 3 else true) and grundy(Nim(n)) >= 3".to_owned(),
    ] {
        let error = Workbench::new().prove(&format!("forall n in 1..5: {body}")).unwrap_err().to_string();
        assert!(error.starts_with("Chomp(1, 2") && error.contains("is not a position"), "{body}: {error}");
    }
    let narrowed = Workbench::new().prove("forall n in 1..5: grundy(Nim(grundy(Chomp(n, 3, 3)))) > 0 and n >= 3");
    assert_eq!(narrowed.unwrap().status(), ClaimStatus::Proved);
}

#[test]
fn a_move_to_a_sum_of_no_positions_leaves_nothing() {
    let heaps = "G(h) for h in [a, n - t - a] if h >= 1";
    let kayles = "[1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4]";
    for target in [
        format!("sum({heaps})"),
        format!("(if n > 50 then n - 1 else sum({heaps}))"),
        format!("total([{heaps}])"),
        format!("[sum({heaps})][0]"),
        "sum(p for (h, p) in [(h, G(h)) for h in [a, n - t - a] if h >= 1])".to_owned(),
        "sum((if h >= 1 then G(h) else 0) for h in [a, n - t - a])".to_owned(),
        "sum(G(h) for h in [a] if h >= 1) + sum(G(h) for h in [n - t - a] if h >= 1)".to_owned(),
    ] {
        let rule = format!("{target} for t in 1..2 for a in 0..n - t");
        let rules = format!(
            "define: {{total(ps): sum(ps)}}\ngames: {{G: {{position: [n], valid: n >= 1, moves: ['{rule}']}}}}"
        );
        assert_eq!(under(&rules).eval("[grundy(G(n)) for n in 1..12]").unwrap().value(), kayles, "{target}");
    }
    let numbers = under("games: {G: {position: [n], moves: ['sum(1 for k in 2..n) if n > 0']}}");
    assert_eq!(numbers.eval("options(G(1))").unwrap().value(), "{G(0)}");
}

#[test]
fn a_pattern_that_rests_on_a_citation_is_not_proved() {
    let pattern = Workbench::new().discover("Chomp(ω + 1, ω) + Nim(x)").unwrap();
    assert_eq!((pattern.status(), pattern.formula()), (PatternStatus::Conjectured, Some("x = 3")));
    assert!(pattern.to_string().contains("published closed form"), "{pattern}");
}

#[test]
fn moves_that_are_too_many_to_list_may_lead_to_any_game() {
    for (target, winning) in [("Chomp([k + 1] + [1] * p)", "{Chomp(3, 1, 1)}"), ("Chomp(k + 1, 0)", "{Chomp(1)}")] {
        let bench = under(&format!("games: {{G: {{position: [n, p], moves: ['{target} for k in 0..n']}}}}"));
        assert_eq!(bench.eval("winning_moves(G(12000, 2))").unwrap().value(), winning);
    }
    let bench = under("games: {G: {position: [n, p], moves: ['Subtraction[1..k mod 3](p) for k in 0..n']}}");
    let [from, to] = ["G(20000, 3)", "Subtraction[1, 2](3)"].map(|text| bench.read_position(text).unwrap());
    assert_eq!(on_deep_stack(|| Solver::new(&bench.rules, &bench.meter()).is_move(&from, &to)), Ok(true));
}

#[test]
fn a_sum_of_no_positions_is_a_position_wherever_it_stands() {
    let rule = "p for t in 1..2 for a in 0..n - t for p in [sum(G(h) for h in [a, n - t - a] if h >= 1)]";
    let bench = under(&format!("games: {{G: {{position: [n], valid: n >= 1, moves: ['{rule}']}}}}"));
    for (text, value) in [
        ("[grundy(G(n)) for n in 1..6]", "[1, 2, 3, 1, 4, 3]"),
        ("sum(Nim(h) for h in []) in options(Nim(1))", "true"),
        ("winning(misere(sum(Nim(1) for k in 1..0)))", "true"),
        ("sum(k for (k, p) in [(1, Nim(1)), (2, Nim(2))])", "3"),
        ("sum(grundy(Nim(h)) for h in [])", "0"),
    ] {
        assert_eq!(bench.eval(text).unwrap().value(), value, "{text}");
    }
}

#[test]
fn an_empty_heap_counts_for_nothing_in_a_comparison() {
    let bench = under(
        "games:
  G: {position: [n], moves: ['n - 1', '(k, n - 1 - k) for k in 0..n - 1']}
  Lively: {position: [n], moves: ['Nim(0) if n = 0']}",
    );
    for text in [
        "G(0, 1) in options(G(2))",
        "G(1) in options(G(1, 1))",
        "options(G(2)) = {G(1, 0)}",
        "not G(0, 1) != G(1)",
        "not G(2) in options(G(2))",
        "Lively(0, 1) != Lively(1)",
        "count({G(0, 1), G(1)}) = 1",
        "count({p for p in [G(0, 1), G(1)]}) = 1",
        "count({G(k, 1) for k in 0..1} union {G(1)}) = 2",
        "count({G(0, 1), G(2)} - {G(1)}) = 1",
        "count(options(G(2)) union {G(0, 1), G(1)}) = 1",
        "count({Lively(0, 1), Lively(1)}) = 2",
    ] {
        assert_eq!(bench.eval(text).unwrap().value(), "true", "{text}");
    }
}

#[test]
fn a_list_that_a_rule_binds_is_a_sum_of_heaps() {
    let rule = "G(hs) for t in 1..2 for hs in [[a, n - t - a] for a in 0..n - t]";
    let bench = under(&format!("games: {{G: {{position: [n], moves: ['{rule}']}}}}"));
    let text = "G(1, 1) in options(G(3)) and forall n < 30: grundy(G(n)) = grundy(Kayles(n))";
    assert_eq!(bench.eval(text).unwrap().value(), "true");
}

#[test]
fn a_lone_value_is_no_range() {
    let error = Workbench::new().prove("forall x in 3: x = 3").unwrap_err();
    assert!(error.to_string().contains("`in` needs a set or a list"), "{error}");
}

#[test]
fn an_outcome_found_without_its_moves_keeps_what_its_position_rests_on() {
    let solution = Workbench::new().solve("Chomp([grundy(Chomp(ω + 1, ω)) * 40] * 30)").unwrap();
    assert_eq!((solution.winning_moves(), solution.evidence()), (None, Evidence::Cited));
}

#[test]
fn a_search_through_ordinals_stops_at_the_first_in_order() {
    for (text, value) in [
        ("least a < ω^2: a > ω + 5", "ω + 6"),
        ("least a < ω^3: a > ω*7 + 9 or a = ω^2", "ω*7 + 10"),
        ("exists a < ω^2: a = ω + 5 or a = ω*2 and 1/0 = 1", "true"),
    ] {
        assert_eq!(Workbench::new().eval(text).unwrap().value(), value, "{text}");
    }
}

#[test]
fn a_rule_that_makes_no_sense_is_not_taken_for_no_move() {
    for (fields, rule, position, reason) in [
        ("m, n", "(G(m, a), G(m, n - a)) for a in 1..n - 1", "G(1, 2)", "join positions with `+`"),
        ("n", "[G(a), G(n - a)] for a in 1..n - 1", "G(2)", "join positions with `+`"),
        ("n", "{G(n - 1), Nim(n - 1)} if n > 0", "G(2)", "join positions with `+`"),
        ("n", "q if n > 0 for q in [G(n - 1), G(n - 2)]", "G(1)", "fails at G(1): G(-1) is not a position"),
    ] {
        let bench = under(&format!("games: {{G: {{position: [{fields}], moves: ['{rule}']}}}}"));
        let error = bench.eval(&format!("losing({position})")).unwrap_err().to_string();
        assert!(error.contains(reason), "{rule}: {error}");
    }
}

#[test]
fn a_list_is_a_sum_of_heaps_however_the_rules_use_the_heap() {
    for game in [
        "moves: ['0 if n in {1, 2}', '1 if n in {2, 3}']",
        "moves: ['Nim(0) if n in {1, 2}', 'Nim(1) if n in {2}']",
        "moves: ['step(n, k) for k in 1..2']",
        "moves: ['u for u in 0..9 if n in {u + 1, u + 2}']",
        "moves: ['k for k in 0..9 if k < n']",
        "moves: ['k for k in [[], [0], [0, 1]][n]']",
        "moves: ['(a, b) for a in 0..3 for b in 0..3 if (n, a, b) in {(1, 0, 0), (2, 0, 0), (2, 1, 0)}']",
        "moves: ['G(u) for u in 0..3 if (n, u) in {(1, 0), (2, 1), (2, 0)}']",
        "moves: ['Nim(k) for k in 0..1 if k < n and 0 < n']",
        "moves: ['t for (u, ts) in [(1, [0]), (2, [0, 1])] if u = n for t in ts']",
        "moves: ['Nim(t) for row in [[1, 0], [2, 0], [2, 1]] for t in 0..1 if row = [n, t]']",
        "moves: ['(a, b) for (u, a, b) in {(1, 0, 0), (2, 0, 0), (2, 1, 0)} if u = n']",
    ] {
        let bench = under(&format!("define: {{'step(m, k)': m - k}}\ngames: {{G: {{position: [n], {game}}}}}"));
        assert_eq!(bench.eval("[grundy(G([1, 2])), grundy(G((1, 2)))]").unwrap().value(), "[3, 3]", "{game}");
        assert!(bench.eval("G([[1, 2]])").unwrap_err().to_string().contains("needs a number"), "{game}");
    }
}

#[test]
fn a_list_is_one_field_where_the_rules_treat_it_as_one() {
    for game in [
        "lost-if: 's in {0}', moves: ['tail(s) if count(s) > 1', '0 if count(s) = 1']",
        "moves: ['0 if s in {[2, 2, 2]}']",
        "moves: ['Nim(count(s) - 3)']",
        "moves: ['Nim(0) for w in [[a, a, a] for a in 1..3] if s in {w}']",
        "moves: ['Nim(0) for row in [[[2, 2, 2]], [[2, 3]]] if s in row']",
        "moves: ['Nim(k) for k in 0..1 if (s, k) in {([2, 2, 2], 0), ([2, 1], 1)}']",
        "moves: ['t for (u, t) in {([2, 2, 2], [])} if u = s']",
        "moves: ['[] for (u, k) in {([], 0)} if u != s']",
    ] {
        let tail = "define: {tail(s): '[s[j] for j in 1..count(s) - 1]'}";
        let bench = under(&format!("{tail}\ngames: {{G: {{position: [s], {game}}}}}"));
        assert_eq!(bench.eval("outcome(G([2, 2, 2]))").unwrap().value(), "N", "{game}");
    }
}

#[test]
fn no_pattern_is_proved_of_positions_that_the_proof_does_not_reach() {
    for never in ["Rook(x + 9, y)", "Wythoff(x, ω)"] {
        let error = Workbench::new().discover(never).unwrap_err().to_string();
        assert!(error.contains("no values of the variables"), "{never}: {error}");
    }
    let bench = Workbench::new();
    assert_ne!(bench.discover("Chomp(ω^x, ω^y)").unwrap().status(), PatternStatus::Proved);
}

#[test]
fn a_slip_of_notation_does_not_refute_a_claim() {
    for claim in ["x > 0 implies (odd(x + y) iff (odd(x) xor odd(y)))", "n > 0 implies count(S) > 0"] {
        let error = Workbench::new().prove(claim).unwrap_err().to_string();
        assert!(error.contains("needs"), "{claim}: {error}");
    }
}

#[test]
fn an_unknown_word_does_not_refute_a_claim() {
    for claim in [
        "n is even or odd",
        "n > 1 implies n is prime or composite",
        "n > 0 implies n/2 in Q",
        "n > 0 implies exists k in Q: 2k = n",
    ] {
        let error = Workbench::new().prove(claim).unwrap_err().to_string();
        assert!(error.contains("is taken for a natural number"), "{claim}: {error}");
    }
    assert_eq!(Workbench::new().prove("exists x1: x₁ = 5").unwrap().status(), ClaimStatus::Proved);
    let error = Workbench::new().prove("(exists x1: x_1 = 5) implies x_1 = 5").unwrap_err().to_string();
    assert!(error.contains("could be the quantifier's variable"), "{error}");
}

#[test]
fn a_cutoff_does_not_hide_a_missing_value() {
    for (missing, reason) in
        [("1/0", "division by zero"), ("popcount(-1)", "natural number"), ("k + (ω - 1)", "finite")]
    {
        let error = Workbench::new().eval(&format!("exists k: k > 100 and {missing} > 1 and k < 2")).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    let far = "forall n: losing(Nim(n, n)) and (n < 10^9 or count(1..n)/(n - 10^9) > 0)";
    assert!(Workbench::new().eval(far).unwrap_err().is_undecided());
}

#[test]
fn a_ruling_names_the_draw_that_it_is_for() {
    let file = Source::new("q.yaml", "title: t\nparams: {k: 2..5}\nask: value\nof: k");
    let ruling = Workbench::new().with_rules(file).unwrap().prove("k < 3").unwrap().to_string();
    assert!(ruling.ends_with("where the file's parameters are k = 2"), "{ruling}");
}

#[test]
fn every_result_rests_on_what_the_parameters_do() {
    let file =
        Source::new("q.yaml", "title: t\nparams: {p: '{4 if losing(Chomp(ω, ω, 2)) else 3}'}\nask: value\nof: p");
    let (bench, cited) = (Workbench::new().with_rules(file).unwrap(), crate::Evidence::Cited);
    assert_eq!(bench.eval("p").unwrap().evidence(), cited);
    assert_eq!(bench.solve("Nim(p)").unwrap().evidence(), cited);
    assert_eq!(bench.prove("n + p > 2").unwrap().evidence(), Some(cited));
    assert_eq!(bench.discover("Nim(n, p)").unwrap().status(), PatternStatus::Conjectured);
}
