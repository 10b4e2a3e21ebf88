//! What one layer must hand on to the next: a range, a citation, a kind of value.

use crate::grading::tests::{Asked, ask};
use crate::verdict::Evidence;
use crate::verdict::Status::*;

pub(super) fn formula(of: &str) -> Asked {
    ask(&format!("ask: formula\nof: {of}"))
}

#[test]
fn a_parameter_that_rests_on_a_citation_says_so() {
    let evidence =
        |value, answer| ask(&format!("params: {{a: ['{value}']}}\nask: value\nof: a")).verdict(answer).evidence();
    assert_eq!(evidence("l(3, 0, 0)", "ω^ω"), Some(Evidence::Cited));
    assert_eq!(evidence("ω^ω", "ω^ω"), Some(Evidence::Computed));
}

#[test]
fn a_condition_that_only_an_ordinal_meets_is_not_put_to_the_naturals() {
    let part = formula("n > 0");
    for condition in ["a > ω", "a >= ω", "a = ω"] {
        part.grades(Unreadable, "could be a natural", &[&format!("n > 0 and (forall a > 0, {condition}: false)")]);
    }
    part.grades(Correct, "", &["n > 0 and (forall a > 0, a > 3: a > 2)"]);
}

#[test]
fn a_guard_may_follow_what_it_guards() {
    formula("n = 3").grades(Correct, "", &["6/n = 2 and n > 0"]);
    formula("n = 3").grades(Correct, "", &["n < 5 and 6/n = [0, 0, 0, 2, 0][n] and n > 0"]);
    formula("y > 0 and x >= y * y").grades(Undecided, "", &["x/y >= y and y > 0"]);
    formula("n != 3").grades(Correct, "", &["6/n != 2 or n = 0"]);
    formula("n = 3").grades(Wrong, "no value", &["6/n = 2", "6/n = 2 and n < 5"]);
    formula("n = 3").grades(Wrong, "At n = 2", &["6/n = 3 and n > 0"]);
    formula("a < ω and a = b + 1\nfor: a, b < ω^2").grades(Correct, "", &["b = a - 1 and a < ω"]);
}

#[test]
fn another_notation_refutes_nothing() {
    formula("max(x, y)").grades(Unreadable, "cannot be negative", &["sorted(x, y)[-1]"]);
    formula("x = y").grades(Unreadable, "could mean", &["x <= y xor x < y"]);
    formula("n mod 3 > 0").grades(Unreadable, "entries of the list", &["[n = 1, 2 mod 3][0]"]);
    let residues = formula("n mod 7 in {0, 2}");
    residues.grades(Correct, "", &["n = 7k, or\n- n = 7k + 2", "- n = 7k, or\n- n = 7k + 2"]);
    residues.grades(Unreadable, "", &["-n = 7k\n-n = 7k + 2"]);
    residues.grades(Wrong, "", &["n = 7k, or\n- n = 7k + 3"]);
    let games = ask("ask: value\nof: '[canonical(Nim(2)), canonical(Conway(1*))]'");
    games.grades(Unreadable, "emphasis", &["*2, 1*"]);
    games.grades(Correct, "", &["[*2, 1*]"]);
    ask("ask: value\nof: '[2, 1]'").grades(Correct, "", &["*2, 1*"]);
}

#[test]
fn words_that_say_how_two_things_compare_are_no_reason() {
    let equal = formula("x = y");
    equal.grades(Unreadable, "", &["x = y by one", "x = y, by 1", "x = y as residues mod 2"]);
    equal.grades(
        Correct,
        "",
        &["x = y by symmetry", "x = y by 2 applications of the lemma", "x = y as residues agree"],
    );
    formula("x > y").grades(Unreadable, "", &["x > y by at least 2", "x > y by one counter"]);
}

#[test]
fn a_move_with_no_verb_is_checked_beside_an_outcome() {
    let bar = ask("ask: outcome\nposition: Chomp(3x4)");
    bar.grades(Unreadable, "your first move", &["First player: row 3, column 3", "First player: (4, 4, 3)"]);
    bar.grades(Correct, "", &["First player: row 2, column 3", "First player: (4, 2, 2)"]);
    let heaps = ask("ask: outcome\nposition: Nim(3, 7, 12)");
    heaps.grades(Unreadable, "your first move", &["N, Nim(3, 7, 5)"]);
    heaps.grades(
        Correct,
        "",
        &["N, Nim(3, 7, 4)", "First player (nim-sum 8)", "First player: (3, 7, 12) has nim-sum 8"],
    );
}

#[test]
fn bare_fields_for_an_inner_position_are_checked() {
    for start in ["Nim(n, n + 1)", "misere(Nim(n, n + 1))"] {
        let part =
            ask(&format!("ask: claim\nclaim: 'forall n: n > 0 implies forall p in options({start}): winning(p)'"));
        part.grades(Correct, "", &["false: n = 2, p = (2, 2)"]);
        part.grades(Unreadable, "could not be confirmed", &["false: n = 2, p = (1, 3)", "false: n = 2, p = (3, 3)"]);
    }
}

#[test]
fn a_list_and_a_sum_of_heaps_are_not_taken_for_each_other() {
    let row = "games: {Row: {position: p, moves: ['[1] * k for k in 0..count(p) - 1 if k >= count(p) - 2']}}";
    let part = ask(&format!("{row}\nask: move\nposition: Row([1, 1, 1, 1, 1])"));
    part.grades(Correct, "", &["Row(1, 1, 1)", "Row([1, 1, 1])"]);
    part.grades(Wrong, "", &["Row(1, 1, 1, 1)", "Row(1) + Row(1) + Row(1)"]);
    let sum = ask(&format!("{row}\nask: move\nposition: Row([1, 1, 1, 1, 1]) + Nim(3)"));
    sum.grades(Correct, "", &["Row(1, 1, 1, 1, 1) + Nim(2)"]);
    let table = "games: {T: {position: p, moves: ['t for (s, t) in [([20 * i + 1], 0) for i in 1..5] if p in s']}}";
    let outcome = |start| ask(&format!("{table}\nask: outcome\nposition: {start}"));
    outcome("T([21, 7])").grades(Undecided, "write T(21, 7)", &["first player", "second player"]);
    outcome("T(21, 7)").grades(Correct, "", &["first player"]);
}

#[test]
fn a_name_that_valid_binds_is_not_the_facts_own() {
    for valid in [
        "forall k in n - 1..n: k >= 0",
        "forall k in {-1, 1}: n + k >= 0",
        "count([k for k in n - 1..n if k >= 0]) = 2",
    ] {
        let game = format!("games: {{G: {{position: n, valid: '{valid}', moves: [n - 1]}}}}");
        let fact = "facts: {pos: 'forall n, k: (losing(G(n)) or winning(G(n))) and n + k >= 1'}";
        let part = ask(&format!(
            "{game}\n{fact}\nask: proof\nsteps: natural\nrules: [arithmetic]\nclaim: 'forall n: n * n * n != 123456789^3'"
        ));
        let verdict = part.verdict("(losing(G(0)) or winning(G(0))) and 0 + 0 >= 1 by pos\ncontradiction");
        assert!(matches!(verdict.status(), Wrong | Undecided), "{valid}: {}", verdict.feedback);
    }
}

#[test]
fn misere_play_does_not_pass_over_a_heap_that_has_lost() {
    let games = "games:
  Last: {position: n, lost-if: n = 0, moves: [n - 1]}
  H: {position: n, moves: ['n - 1 if n > 1', 'Last(0) if n = 1']}";
    ask(&format!("{games}\nask: outcome\nposition: misere(H(3))")).grades(Undecided, "no misère play", &["P", "N"]);
}

#[test]
fn a_games_value_is_no_nimber_for_being_a_parameter() {
    let part = ask("params: {g: ['canonical(Conway(3))']}\nask: value\nof: g + 2");
    part.grades(Unreadable, "A star", &["*5"]);
    part.grades(Correct, "", &["5", "*5*"]);
}

#[test]
fn a_definition_is_fitted_to_any_collection() {
    for (body, argument) in
        [("forall a > ω * t[0]: a < ω", "(n, 1)"), ("forall x in t: forall a > ω + x: false", "{n}")]
    {
        let part = ask(&format!("define: {{g(t): '{body}'}}\nask: claim\nclaim: 'forall n: g({argument})'"));
        assert_ne!(part.verdict("true").status(), Correct, "{body}");
    }
}

#[test]
fn a_list_variable_is_all_the_heaps_of_a_start() {
    let part =
        |start| ask(&format!("ask: strategy\nposition: Subtraction[1, 2](heaps)\nfor: heaps in list\nfrom: {start}"));
    let one = part("Subtraction[1, 2](10)");
    one.grades(Correct, "", &["[h - h mod 3 for h in heaps]"]);
    one.grades(Unreadable, "", &["heaps - heaps mod 3"]);
    part("Subtraction[1, 2](4, 3)").grades(Correct, "", &["[h - h mod 3 for h in heaps]"]);
}

#[test]
fn stars_are_not_taken_for_emphasis_where_they_could_be_games() {
    let moves = ask("ask: moves\nposition: 'Conway({2, 1, *2 | 5})'\nmover: left");
    moves.grades(Unreadable, "emphasis", &["*2, 1*", "*; 1*"]);
    let games = ask("ask: value\nof: '[canonical(Conway(2)), canonical(Conway(↑))]'");
    games.grades(Unreadable, "emphasis", &["*2\n↑*", "They are *2 and ↑*."]);
    ask("ask: value\nof: canonical(Conway(*2))").grades(
        Correct,
        "",
        &["***2**", "**`*2`**", "**Answer: *2**", "*2 because it is *not* zero"],
    );
}

#[test]
fn a_theorem_about_one_heap_says_nothing_of_a_list() {
    let part = ask("ask: strategy\nposition: Nim(heaps)\nfor: heaps in list\nfrom: Nim(10^6, 10^6)");
    assert_ne!(part.verdict("0").status(), Correct);
}

#[test]
fn the_greatest_of_no_heaps_is_zero_however_they_are_worked_on() {
    let part = formula("max(heaps) <= 1\nfor: heaps in list");
    part.grades(Correct, "", &["max(floor(h/2) for h in heaps) = 0", "max(h - 1 for h in heaps if h > 0) = 0"]);
}

#[test]
fn a_games_recurrence_is_assumed_if_its_amounts_are_cited() {
    let part = ask("define: {k: 'if winning(Chomp(ω, ω, ω)) then 1 else 2'}
ask: proof
steps: natural
rules: [arithmetic]
claim: losing(Subtraction[1..k](2))
facts: {f: {moves-of: 'Subtraction[1..k](n)'}}");
    let proof = "losing(Subtraction[1..k](0)) by f\nwinning(Subtraction[1..k](1)) by f\nqed by f";
    part.grades(Correct, "ssum", &[proof]);
}

#[test]
fn the_greatest_of_no_heaps_is_zero_under_any_name() {
    let small = formula("max(heaps) <= 1\nfor: heaps in list\nforbid: [if, count]");
    let answers = ["max(r) <= 1 where r = heaps", "max(r) = 0 where r = [floor(h/2) for h in heaps]"];
    small.grades(Correct, "", &answers);
    formula("max(heaps) >= 0\nfor: heaps in list").grades(
        Wrong,
        "[0]",
        &["max(h + d for h in heaps) >= 0 where d = -1"],
    );
    let claim = "claim: 'forall n <= 3: top([grundy(q) for q in options(Nim(3 - n))]) < ω'";
    ask(&format!("define: {{top(xs): max(xs)}}\nask: claim\n{claim}")).grades(Correct, "", &["true"]);
    let nested = (0..30).fold("h".to_owned(), |inner, _| format!("max({inner} - 1/2 for h in heaps)"));
    small.grades(Unreadable, "", &[&format!("{nested} = 0")]);
}

#[test]
fn an_empty_heap_is_the_same_under_any_amounts() {
    let answer = "if n > 10^6 and n <= p then Subtraction[1..n](0) else n - n mod (p + 1)";
    assert_ne!(ask("ask: strategy\nposition: Subtraction[1..p](n)").verdict(answer).status(), Wrong);
}

#[test]
fn a_number_stays_a_number_where_it_is_the_move() {
    let part = ask("games: {T: {position: p, moves: ['0 if p in {[1, 2], [1]}']}}\nask: move\nposition: T([1, 2])");
    part.grades(Correct, "", &["T(0)"]);
    let best = ask("define: {best(xs): max(xs)}\nask: value\nof: '[best(if n = 0 then 3 else [1, n]) for n in 0..2]'");
    best.grades(Correct, "", &["3, 1, 2"]);
}

#[test]
fn a_term_is_fitted_to_every_value_that_it_is_run_on() {
    let example = ask("ask: example\nclaim: 'exists integer k: exists heaps in list: max(h + k for h in heaps) = 0'");
    example.grades(Wrong, "", &["k = -7, heaps = [1, 2]"]);
    example.grades(Correct, "", &["k = -2, heaps = [1, 2]"]);
    let lists = "define: {top(xs): max(xs)}
games: {G: {position: [xs, n], moves: ['(xs, n - 1) if top([n - 5 + h for h in xs]) < 0']}}";
    ask(&format!("{lists}\nask: outcome\nposition: G([1, 2], 1)")).grades(Correct, "", &["first player"]);
    let ordinals = "define: {top: 'max(grundy(q) for p in options(G(0)) for q in options(p))'}
games: {G: {position: [a], moves: ['H(0) if a = 0']}, H: {position: [a], moves: ['Nim(b) for b in {ω}']}}";
    ask(&format!("{ordinals}\nask: claim\nclaim: 'forall a > top: a < 5'")).grades(Correct, "", &["false: a = ω + 1"]);
}

#[test]
fn a_name_above_a_field_is_a_natural() {
    let game = "games: {G: {position: [a, b], moves: ['(a, b - 1) if exists k > a: 2k = b']}}";
    ask(&format!("{game}\nask: outcome\nposition: G(3, 4)")).grades(Correct, "", &["second player"]);
}

#[test]
fn the_least_within_an_infinite_bound_may_be_infinite() {
    let claim = |claim| ask(&format!("define: {{first(x): 'least k <= x: k >= x'}}\nask: claim\nclaim: '{claim}'"));
    claim("forall b > first(ω): b < 0").grades(Correct, "", &["false: b = ω + 1"]);
    assert_ne!(claim("forall b > (least k >= ω: true): b < 0").verdict("true").status(), Correct);
    assert_ne!(claim("forall natural k <= first(ω): k < ω").verdict("false: k = ω").status(), Correct);
}

#[test]
fn a_fact_about_a_sum_of_no_positions_is_only_assumed() {
    let part = ask("ask: proof
steps: natural
claim: 'forall n: n * n != 12345678901234567890^2'
facts:
  a: 'forall n < 1: options(Nim(n)) = {}'
  b: sum(options(Nim(0))) = Nim(0)
  c: sum({}) = 0
  d: not (0 in {Nim(0), 1})
rules: [arithmetic]");
    let steps = "sum(options(Nim(0))) = Nim(0) by b\nsum({}) = 0 by c\noptions(Nim(0)) = {} by a\nNim(0) = 0";
    let verdict = part.verdict(&format!("{steps}\ncontradiction by d"));
    assert!(verdict.status() != Correct || verdict.feedback.contains("ssum"), "{}", verdict.feedback);
}

#[test]
fn a_claim_about_a_sum_of_no_positions_is_not_proved_by_one_of_no_numbers() {
    let (large, false_part) = ("n * n = 12345678901234567890^2", "not (sum(options(Nim(0))) in {Nim(0), 1})");
    let facts = "{a: 'forall n < 1: options(Nim(n)) = {}', c: 'sum({}) = 0', d: 'not (0 in {Nim(0), 1})'}";
    let keys = format!("claim: 'forall n: {large} implies {false_part}'\nfacts: {facts}");
    let part = ask(&format!("ask: proof\nsteps: natural\nrules: [arithmetic]\n{keys}"));
    let steps = "options(Nim(0)) = {} by a\nsum({}) = 0 by c\nsum(options(Nim(0))) = 0";
    let proof = format!("{steps}\n{false_part} by d\nfix n\nassume {large}\n{false_part}");
    part.grades(Undecided, "sum of no positions", &[&proof]);
}

#[test]
fn conditions_with_commas_between_them_are_alternatives() {
    let part = formula("losing(misere(Nim(x, y)))");
    part.grades(Correct, "", &["x = 0, y = 1\nx = 1, y = 0\nx = y, x >= 2", "x = y, x > 1; x + y = 1, x < 2"]);
    part.grades(Wrong, "x = 1, y = 0", &["x = 0, y = 1; x = y, x >= 2"]);
    part.grades(Unreadable, "other cases", &["x = y if max(x, y) > 1, x + y = 1 if max(x, y) = 1"]);
    let both = "n = a if both are even, n = b otherwise";
    assert_eq!(formula("n = (if even(a) and even(b) then a else b)").verdict(both).status(), Unreadable);
}

#[test]
fn a_name_may_be_defined_after_a_comma() {
    let part = ask("ask: strategy\nposition: Nim(x, y)");
    part.grades(Correct, "", &["(m, m), m = min(x, y)", "(m, m): m = min(x, y)", "(m, m) for m = min(x, y)"]);
    part.grades(Wrong, "", &["(m, m), m = max(x, y)"]);
    let capped = "games: {C: {position: [n, cap], moves: ['(n - k, k) for k in 1..min(n, cap)'], decreases: n}}";
    let part = ask(&format!("ask: strategy\nposition: C(n, cap)\nfrom: C(6, 5)\n{capped}"));
    part.grades(Unreadable, "could mean", &["(n - lowbit(n), cap = lowbit(n))"]);
}

#[test]
fn a_usual_shorthand_refutes_nothing() {
    formula("n mod 3 mod 2").grades(Unreadable, "could mean", &["{0, 1, 0}[n mod 3]"]);
    formula("n mod 4 = 1").grades(Unreadable, "could mean", &["n = 1 (4)"]);
    formula("(x mod 5) ⊕ (y mod 6)").grades(Unreadable, "a power or a nim-sum", &["x % 5 ^ y % 6"]);
    formula("n mod 4 in {0, 3}").grades(Unreadable, "could mean", &["n mod 4 in {0, -1}"]);
    let misere = formula("losing(misere(Nim(heaps)))\nfor: heaps in list");
    let reaching = [
        "(forall h in heaps: h < 2 and xor(heaps) = 1) or (max(heaps) >= 2 and xor(heaps) = 0)",
        "xor(heaps) = 1 and forall h in heaps: h < 2 or xor(heaps) = 0 and max(heaps) > 1",
    ];
    misere.grades(Unreadable, "could mean", &reaching);
    let moves = |position: &str| ask(&format!("ask: moves\nposition: {position}"));
    moves("Nim(12, 7, 15)").grades(
        Unreadable,
        "could mean",
        &["12-8, 7-3, 15-11", "12-4, 7-4, 15-4", "12: 8, 7: 3, 15: 11"],
    );
    moves("Subtraction[1, 2, 4](7)").grades(Unreadable, "could mean", &["take 1, 4 -> 6, 3"]);
    moves("Nim(1, 2, 3)").grades(Unreadable, "could mean", &["0 (the nim-sum is zero)"]);
}

#[test]
fn so_is_adds_to_an_answer() {
    let adds = "seems to offer a second answer";
    formula("x = 0").grades(Unreadable, "", &["x is zero and so is x + 1"]);
    ask("ask: value\nof: '{1, 4}'").grades(Unreadable, adds, &["{1, 4}, and so is 7"]);
    ask("ask: moves\nposition: Nim(2, 5)").grades(Unreadable, adds, &["5 -> 2, and so does taking everything"]);
    let part = ask("ask: outcome\nposition: Conway(1)");
    part.grades(Unreadable, "", &["whoever starts, so Left"]);
    part.grades(Correct, "", &["Whoever starts, Left wins"]);
}

#[test]
fn words_before_a_list_do_not_hide_its_first_item() {
    let part = ask("ask: moves\nposition: Wythoff(13, 20)");
    let lead = "The winning moves from (13, 20) are";
    for list in
        ["(12, 20), (13, 8), (11, 18)", "(10, 17), (12, 20), (13, 8), (11, 18)", "(9, 9), (12, 20), (13, 8), (11, 18)"]
    {
        part.grades(Unreadable, "one of your moves", &[&format!("{lead} {list}")]);
    }
    part.grades(Correct, "", &[&format!("{lead}: (12, 20), (13, 8), (11, 18)")]);
    let equated = [
        "(12, 20), (13, 8), (10, 17) = (a, b)",
        "(12, 20), (11, 18), (13, 8) = (8, 13)",
        "(12, 20)\n(13, 8)\n(11, 18)\n(13, 7) = (7, 13)",
    ];
    part.grades(Unreadable, "one of your moves", &equated);
    let worded =
        ["You can move the queen to (12, 20), (13, 8) or (11, 18)", "diagonally to (11, 18)\n(12, 20)\n(13, 8)"];
    part.grades(Unreadable, "one of your moves", &worded);
    let heaps = ask("ask: moves\nposition: Nim(20, 55, 12, 40)");
    let reduced =
        ["20 can be reduced to 19, 55 to 48, 12 to 11", "40 can be reduced to 33, 20 to 19, 55 to 48, 12 to 11"];
    heaps.grades(Unreadable, "one of your moves", &reduced);
    let pairs = ask("ask: value\nof: '{(0, 1), (2, 2)}'");
    pairs.grades(Unreadable, "", &["The player to move loses at (0, 0), (0, 1), (2, 2)"]);
}

#[test]
fn a_condition_after_a_reason_or_a_comma_is_not_lost() {
    let answer = "x is odd because it must split into odd and even, and y is odd";
    formula("odd(x) and odd(y)").grades(Unreadable, "two answers", &[answer]);
    formula("odd(x) and y >= 0").grades(Unreadable, "two answers", &[answer]);
    formula("x = y").grades(Correct, "", &["x = y because you can mirror, and x ⊕ y = 0"]);
    formula("losing(misere(Nim(x, y)))").grades(Unreadable, "could mean", &["x = y, x ≥ 2 or x + y = 1"]);
    formula("x >= y and x > 0").grades(Unreadable, "could mean", &["x ≥ y as rows only shrink and x ≥ 1"]);
    formula("(x = 0 or y = 0) and x + y < 9").grades(Unreadable, "could mean", &["x = 0 or y = 0, where x + y < 9"]);
}

#[test]
fn a_position_in_a_usual_shorthand_is_no_illegal_move() {
    let part = |position: &str| ask(&format!("ask: move\nposition: {position}"));
    part("Nim(3, 5, 7)").grades(Correct, "", &["3+5+7 -> 3+4+7"]);
    part("Nim(3, 5, 7)").grades(Wrong, "", &["3+5+7 -> 3+3+7", "3+5+8 -> 3+4+7"]);
    part("Chomp(3 × ω)").grades(Unreadable, "could mean", &["2 by ω", "Move to the 2 by ω bar", "3×ω -> (ω, ω)"]);
    part("Wythoff(1, 1) + Nim(1)").grades(Unreadable, "could mean", &["Wythoff(1, 0), leaving Nim(1) alone"]);
    part("Wythoff(1, 1) + Nim(1)").grades(Wrong, "", &["Wythoff(0, 0)"]);
    formula("x ⊕ y ⊕ z = 0").grades(Unreadable, "could mean", &["Nim-sum: x + y + z = 0"]);
}
