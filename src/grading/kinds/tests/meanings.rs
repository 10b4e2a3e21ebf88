//! Questions and answers whose parts could be taken for something else.

use crate::course::tests::course;
use crate::grading::tests::{Asked, ask};
use crate::verdict::Status::*;

const GAMES: &str = "games:
  U: {position: [x, y], unordered: true, valid: x <= y, moves: ['(a, y) for a in 0..x - 1', '(min(x, b), max(x, b)) for b in 0..y - 1']}
  T: {position: [x, y], unordered: true, moves: ['(x - 1, y)', '(y - 1, x)']}
  H: {position: n, moves: [n - 1, 'H(a) + H(n - 1 - a) for a in 0..n - 1']}
  Ring: {graph: {a: [b], b: [a]}, loops: draw}
";

fn about(keys: &str) -> Asked {
    ask(&format!("{GAMES}{keys}"))
}

#[test]
fn a_players_name_does_not_hide_an_outcome() {
    let named = |players, position| about(&format!("players: {players}\nask: outcome\nposition: {position}"));
    named("[Left, Right]", "Conway(1)").grades(Correct, "", &["Left"]);
    named("[Left, Right]", "Conway(*)").grades(Wrong, "first player", &["Left"]);
    named("[Left, Right]", "Nim(1)").grades(Correct, "Left wins", &["Left"]);
    named("[Alice, Bob]", "Conway(*)").grades(Correct, "", &["Alice"]);
    named("[R, D]", "Ring(a)").grades(Correct, "", &["D"]);
}

#[test]
fn a_parameters_values_use_the_files_own_rules() {
    let keys = "params: {s: ['Kayles(most)'], n: [2]}\ndefine: {most: 3, more: most + n}";
    let games = "games: {Kayles: {position: n, moves: [n - 1, n - 2]}}";
    ask(&format!("{keys}\n{games}\nask: outcome\nposition: s")).grades(Correct, "", &["second player"]);
}

#[test]
fn a_strategys_bare_fields_follow_the_pattern() {
    let strategy = "if a = 2 and b = 1 then (2, 1, 0) else if a + b = 1 or n = 0 then (1, 0, 0) else (a, b, 1)";
    for range in ["for: 'a in 1..2, b in 0..1, n in 0..3'", "from: Chomp(2, 0) + Nim(3)"] {
        let part = ask(&format!("ask: strategy\nposition: Chomp(a, b) + Nim(n)\n{range}"));
        part.grades(Correct, "", &[strategy]);
        part.grades(Wrong, "", &["(a, b, n - 1)"]);
        part.grades(Unreadable, "which game", &["(1, 0, 0, 0)"]);
    }
}

#[test]
fn a_strategy_from_a_start_is_not_wrong_for_what_the_range_leaves_out() {
    for range in ["where: x >= y", "for: y <= x"] {
        let part = ask(&format!("ask: strategy\nposition: Nim(x, y)\nfrom: Nim(5, 3)\n{range}"));
        part.grades(Correct, "", &["(min(x, y), min(x, y))"]);
        part.grades(Undecided, "leaves out", &["(y, y)"]);
        part.grades(Wrong, "", &["if y = 1 then (x, 0) else (y, y)"]);
    }
}

#[test]
fn an_unordered_game_has_no_places_to_keep() {
    let lines = "(2,1) -> (1,1), (2,0)\n(1,1) -> (0,1), (1,0)\n(2,0) -> (1,0)\n(1,0) -> (0,0)\n(0,1) -> (0,0)";
    about("ask: graph\nposition: T(2, 1)").grades(Correct, "", &[lines]);
}

#[test]
fn a_quantifier_over_the_integers_is_shown_and_refuted_with_its_sign() {
    let course =
        course("title: t\nparams: {c: [3]}\nask: claim\nclaim: 'forall integer j, k: exists integer m: j + k > m + c'");
    let shown = &course.exercises()[0].draw(0).unwrap().parts[0].statement;
    assert_eq!(shown, &["Claim: forall j, k in ℤ: exists m in ℤ: j + k > m + 3"]);
    let part = ask("ask: claim\nclaim: 'forall n: forall m in {n, n + 1}: forall integer k: k + m >= 0'");
    part.grades(Wrong, "false at n = 0, m = 0, k = -1", &["true"]);
}

#[test]
fn positions_in_a_formula_may_be_spelt_as_in_a_value() {
    let formula = |of| about(&format!("ask: formula\nof: '{of}'\nfor: n in 2..4"));
    let part = formula("winning_moves(misere(Nim(n, n + 1)))");
    part.grades(Correct, "", &["{Nim(n, n)}", "{(n, n)}", "{misere(Nim(n, n))}"]);
    part.grades(Wrong, "", &["{(n, n - 1)}", "{Kayles(n, n)}", "{}"]);
    formula("winning_moves(Nim(n, n + 1))").grades(Wrong, "", &["{misere(Nim(n, n))}"]);
    formula("options(U(1, n))").grades(Correct, "", &["{U(0, n)} union {U(1, b) for b in 0..n - 1}"]);
    formula("H(n)").grades(Correct, "", &["H(n, 0)"]);
    formula("[(k, n) for k in 0..n]").grades(Unreadable, "holds a list", &["[[k, n] for k in 0..n]"]);
    formula("options(Nim(1) + Kayles(n))").grades(Unreadable, "holds a tuple", &["{(0, n)}"]);
}

fn example(claim: &str) -> Asked {
    about(&format!("ask: example\nclaim: '{claim}'"))
}

#[test]
fn a_value_is_read_like_the_members_of_its_range() {
    let part = example("exists p in options(Nim(3, 4, 5)): losing(p)");
    part.grades(Correct, "", &["p = Nim(5, 4, 1)", "(1, 4, 5)", "p = 1, 4, 5", "Nim(1, 4, 5)"]);
    part.grades(Wrong, "", &["p = Nim(2, 4, 5)", "p = Kayles(1, 4, 5)", "(1, 1)"]);
    part.grades(Unreadable, "a set is out of place", &["p = {1, 4, 5}"]);
    example("exists p in options(Kayles(3)): losing(p)").grades(Wrong, "", &["p = Nim(1, 1)"]);
    example("exists p in options(misere(Nim(2, 3))): losing(p)").grades(Correct, "", &["p = Nim(2, 2)"]);
    example("exists p in options(U(2, 5)): winning(p)").grades(Correct, "", &["U(1, 2)", "p = U(2, 1)", "(1, 2)"]);
    example("exists p in options(H(3)): grundy(p) = grundy(H(2))").grades(Correct, "", &["p = H(2, 0, 0)", "2"]);
    example("exists S in {{1, 2}, {3, 4}}: 3 in S").grades(Correct, "", &["S = {4, 3}", "{3, 4}"]);
    example("exists t in {(1, 2), (3, 4)}: t[0] = 1").grades(Correct, "", &["t = (1, 2)", "[1, 2]"]);
    let part = ask("ask: claim\nclaim: 'forall x, y: forall p in options(Nim(x, y)): winning(p)'");
    part.grades(Correct, "", &["false: x = 1, y = 2, p = (1, 1)"]);
}

#[test]
fn a_position_gives_values_only_to_the_variables_that_are_its_fields() {
    example("exists a, d: a >= 1 and losing(T(a, a + d))").grades(Unreadable, "", &["T(1, 2)"]);
    example("exists y, x: x > y and winning(T(x, y))").grades(Correct, "", &["T(3, 2)", "T(2, 3)"]);
    example("exists a: losing(H(a + 1))").grades(Unreadable, "a position is out of place", &["H(1)"]);
    example("exists xs in list: losing(Nim(xs + [1]))").grades(Unreadable, "", &["Nim(1, 1)"]);
    example("exists xs in list: xor(xs) = 3").grades(Correct, "", &["Nim(1, 2)"]);
    let part = example("exists x, y: x >= 1 and winning(U(x, y))");
    part.grades(Correct, "", &["U(5, 2)", "U(2, 5)"]);
    part.grades(Wrong, "", &["x = 5, y = 2", "U(3, 3)", "U(5, 0)"]);
    let games = "games: {G: {position: [x, y], moves: ['(x - 1, y)']}}";
    let part = ask(&format!("{games}\nask: example\nclaim: 'exists y, x: winning(G(x, y))'"));
    part.grades(Correct, "", &["G(1, 2)"]);
    part.grades(Wrong, "", &["G(2, 1)"]);
}
