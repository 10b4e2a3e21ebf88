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

fn claim(claim: &str) -> Asked {
    about(&format!("ask: claim\nclaim: '{claim}'"))
}

#[test]
fn heaps_that_are_given_for_a_position_are_not_added_up() {
    let part = example("exists p in options(Kayles(3)): winning(p)");
    part.grades(Unreadable, "name of its game", &["p = 1 + 1", "1 + 1", "p = 2 * 1", "p = 3 ⊕ 1", "p = (1 + 1, 0)"]);
    part.grades(Correct, "", &["p = 2", "p = 3 - 1", "p = Kayles(1 + 1)"]);
    part.grades(Wrong, "", &["p = Kayles(1) + Kayles(1)"]);
    claim("forall p in options(Kayles(5)): winning(p)").grades(Unreadable, "name of its game", &["false: p = 2 + 2"]);
    example("exists p in options(Nim(3, 7, 12)): losing(p)").grades(Unreadable, "name of its game", &["p = 4"]);
    example("exists p in options(Wythoff(4, 6)): losing(p)").grades(Correct, "", &["p = (3, 3 + 2)"]);
    example("exists p in options(Subtraction[1, 2](4)): losing(p)").grades(Wrong, "", &["p = 0"]);
    let part = ask("ask: formula\nof: winning_moves(Kayles(n))\nfor: n in 5..5");
    part.grades(Unreadable, "could mean", &["{2 + 2}"]);
    part.grades(Wrong, "", &["{1 + 2}"]);
}

#[test]
fn values_for_inner_variables_must_be_right_too() {
    let part = claim("forall x: x > 0 implies forall y: winning(Nim(x, y))");
    part.grades(Correct, "", &["false: x = 1", "false: x = 1, y = 1"]);
    part.grades(Unreadable, "could not be confirmed", &["false: x = 1, y = 2", "false: x = 1, since y = 2"]);
    part.grades(Unreadable, "not understood", &["false: x = 1, y = x + 1"]);
    let part = example("exists x: x > 0 and exists y: losing(Nim(x, y))");
    part.grades(Correct, "", &["x = 2, y = 2"]);
    part.grades(Unreadable, "could not be confirmed", &["x = 1, y = 2"]);
    let part = claim("forall (a, b) in {(1, 2), (3, 3)}: a != b");
    part.grades(Correct, "", &["false", "false: a = 3, b = 3"]);
    part.grades(Unreadable, "could not be confirmed", &["false: a = 1, b = 2", "false: a = 7, b = 7"]);
    let defined = ask("define: {always: 'forall n: n mod 3 = 1'}\nask: claim\nclaim: always");
    for part in [claim("not exists n: n mod 3 = 0"), defined] {
        part.grades(Correct, "", &["false: n = 3"]);
        part.grades(Unreadable, "could not be confirmed", &["false: n = 4", "false: 4"]);
    }
    let part = claim("forall x: x > 0 implies forall integer k: x + k > 0");
    part.grades(Correct, "", &["false: x = 1, k = -1"]);
    part.grades(Unreadable, "could not be confirmed", &["false: x = 1, k = 1"]);
    claim("forall n: exists k: n = 2k").grades(Correct, "", &["false: n = 3, k = 1"]);
}

#[test]
fn a_range_that_is_dear_to_list_makes_no_value_wrong() {
    let part = ask("ask: claim\nclaim: 'forall x, y: forall p in options(Nim(x, y)): winning(p)'");
    part.grades(Correct, "", &["false: x = 20000, y = 1, p = (1, 1)"]);
}

#[test]
fn a_parameter_does_not_capture_a_students_letter() {
    let part = ask("params: {k: [3]}\nask: formula\nof: losing(Subtraction[1..k](n))");
    part.grades(Unreadable, "could mean", &["n = 4k"]);
    part.grades(Correct, "", &["n = 4m", "n mod (k + 1) = 0"]);
    part.grades(Wrong, "", &["n = 5k"]);
    let part = ask("params: {x: [0]}\nask: claim\nclaim: 'forall x, w: x = w implies x = 0'");
    part.grades(Unreadable, "variable of the claim", &["false: x = 1, w = x", "false: w = 1, x = w"]);
    part.grades(Correct, "", &["false: x = w = 1"]);
}

#[test]
fn a_letter_that_may_be_the_losers_initial_is_not_read() {
    let named = |players| ask(&format!("players: {players}\nask: outcome\nposition: Nim(1, 1)"));
    named("[Left, Right]").grades(
        Unreadable,
        "stand for Left",
        &["L", "l", "L, because the second player copies each move"],
    );
    named("[Left, Right]").grades(Correct, "", &["Right", "P", "losing"]);
    named("[Paul, Nina]").grades(Unreadable, "stand for", &["P", "N", "N wins"]);
    named("[Paul, Nina]").grades(Correct, "", &["It is a P-position.", "second player (P)", "losing (P)", "L"]);
    named("[Nina, Paul]").grades(Correct, "", &["P"]);
    named("[Player A, Player B]").grades(Correct, "", &["P"]);
}

#[test]
fn a_name_that_is_bound_twice_is_given_no_value() {
    let part = claim("forall n: forall n: n < 5");
    part.grades(Wrong, "The claim is false.", &["true"]);
    part.grades(Correct, "", &["false"]);
    part.grades(Unreadable, "binds `n` twice", &["false: n = 0", "false: n = 7"]);
    example("exists n: exists n: n = 5").grades(Undecided, "binds `n` twice", &["n = 0", "n = 5"]);
}

#[test]
fn a_position_is_not_wrong_if_its_fields_may_be_meant_otherwise() {
    let part = example("exists a, b: a < b and winning(U(a, b))");
    part.grades(Correct, "", &["U(4, 1), since 4 ⊕ 1 = 5"]);
    part.grades(Wrong, "", &["a = 4, b = 1, since U(4, 1) is winning", "U(4, 4), since 4 = 4"]);
    let games = "games:
  G: {position: [x, y], moves: ['(x - 1, y)']}
  W: {position: [v, w, x, y, z], unordered: true, moves: ['(0, 0, 0, 0, 0) if v + w + x + y + z > 0']}";
    let example = |claim| ask(&format!("{games}\nask: example\nclaim: '{claim}'"));
    let part =
        example("exists a, b, c, d, e in 0..1: a > b and b < c and c > d and d < e and winning(W(a, b, c, d, e))");
    part.grades(Correct, "", &["W(1, 0, 1, 0, 1)"]);
    part.grades(Unreadable, "which order", &["W(0, 0, 1, 1, 1)"]);
    let part = example("exists a, b: winning(G(a, b)) and losing(G(2a, b))");
    part.grades(Correct, "", &["G(1, 0)"]);
    part.grades(Unreadable, "more than one position", &["G(2, 0)"]);
    let part = example("exists a, b: a > 0 and (forall a in 1..1: winning(G(a, b))) and losing(G(b, a + 0))");
    part.grades(Unreadable, "", &["G(0, 1)", "G(1, 0)"]);
}

#[test]
fn bare_fields_in_a_value_belong_to_no_game_of_a_mixed_sum() {
    let value = |of| ask(&format!("ask: value\nof: '{of}'"));
    let mixed = value("winning_moves(Nim(3) + Subtraction[1, 2](3))");
    mixed.grades(Unreadable, "which game", &["{(3, 0)}", "{(0, 3)}"]);
    mixed.grades(Correct, "", &["{Nim(0) + Subtraction[1, 2](3)}"]);
    value("winning_moves(Chomp(2) + Chomp(3))").grades(Unreadable, "which game", &["{(2, 2)}"]);
    value("winning_moves(Nim(3, 7, 12))").grades(Unreadable, "brackets", &["3, 7, 4"]);
    value("[3k for k in 0..3]").grades(Unreadable, "in order", &["{9, 6, 3, 0}"]);
}

#[test]
fn an_inner_value_is_confirmed_only_by_its_own_part_of_the_claim() {
    let claim = |claim| ask(&format!("ask: claim\nclaim: '{claim}'"));
    let halves = claim("(forall x: winning(Nim(x))) and (forall y: y >= 0)");
    halves.grades(Unreadable, "could not be confirmed", &["false: y = 3"]);
    halves.grades(Unreadable, "could not be confirmed", &["false: x = 0, y = 3"]);
    halves.grades(Correct, "", &["false: x = 0"]);
    let lists = claim("forall n: n > 0 implies forall xs in list: len(xs) = n implies winning(Nim(xs))");
    lists.grades(Correct, "", &["false: n = 2, xs = [1, 1]"]);
    let options = claim("forall x, y: x != y implies forall p in options(Nim(x, y)): winning(p)");
    options.grades(Correct, "", &["false: x = 2, y = 1, p = (1, 1)", "false: x = 2, y = 1, p = Nim(1, 1)"]);
    options.grades(Unreadable, "could not be confirmed", &["false: x = 2, y = 1, p = Nim(0, 1)"]);
}

#[test]
fn a_field_in_other_brackets_is_not_wrong() {
    let games = "games:
  Li: {position: s, moves: ['[s[0] - 1, s[1]]', '[s[0], s[1] - 1]']}
  Sp: {position: n, moves: ['sum([Sp(k) for k in [a, n - 1 - a] if k > 0]) for a in 0..n - 1']}";
    let part = |keys| ask(&format!("{games}\n{keys}"));
    let value = part("ask: value\nof: 'winning_moves(Li([2, 1]))'");
    value.grades(Correct, "", &["{[1, 1], [2, 0]}"]);
    value.grades(Unreadable, "unlike the game's field", &["{(1, 1), (2, 0)}"]);
    let strategy = part("ask: strategy\nposition: 'Li([a, b])'\nfor: 'a < 4, b < 4'");
    strategy.grades(Correct, "", &["if a > 0 then [a - 1, b] else [a, b - 1]"]);
    strategy.grades(Unreadable, "other brackets", &["if a > 0 then (a - 1, b) else (a, b - 1)"]);
    part("ask: example\nclaim: 'exists p in options(Li([2, 1])): losing(p)'").grades(Unreadable, "", &["p = Li(1, 1)"]);
    part("ask: value\nof: 'winning_moves(sum([Nim(2, 2), Sp(1)]))'").grades(Unreadable, "which game", &["{(0, 2, 2)}"]);
    part("params: {p: ['Nim(2, 2) + Sp(1)']}\nask: value\nof: winning_moves(p)").grades(
        Unreadable,
        "which game",
        &["{(0, 2, 2)}"],
    );
    let in_a_sum = part("ask: strategy\nposition: 'Li([a, b]) + Nim(c)'\nfor: 'a < 3, b < 3, c < 1'");
    in_a_sum.grades(Unreadable, "other brackets", &["if a > 0 then ((a - 1, b), c) else ((a, b - 1), c)"]);
    part("ask: value\nof: 'winning_moves(Nim(2, 2) + Sp(1))'").grades(Unreadable, "which game", &["{(0, 2, 2)}"]);
    part("ask: example\nclaim: 'exists p in winning_moves(Nim(2, 2) + Sp(1)): true'").grades(
        Unreadable,
        "",
        &["p = (0, 2, 2)"],
    );
}

#[test]
fn a_field_in_other_brackets_is_the_same_move() {
    let game = "games: {Row: {position: [s], moves: ['[s[j] for j in 1..count(s) - 1] if count(s) > 0']}}";
    for kind in ["move", "moves"] {
        let part = ask(&format!("{game}\nask: {kind}\nposition: Row([2, 1, 3])"));
        part.grades(Correct, "", &["Row([1, 3])", "Row((1, 3))", "(1, 3)"]);
        part.grades(Wrong, "not a legal move", &["Row((3, 1))"]);
    }
}

#[test]
fn an_empty_heap_does_not_change_the_place_of_a_position_when_sorted() {
    let claim = "sorted([K(0, 5), K(3)]) = sorted([K(5), K(3)])";
    ask(&format!("games: {{K: {{position: n, moves: [n - 1]}}}}\nask: claim\nclaim: '{claim}'")).grades(
        Correct,
        "",
        &["true"],
    );
}

#[test]
fn a_slip_of_notation_is_not_a_counterexample() {
    let part = ask("ask: formula\nof: 'losing(Subtraction[1, 3, 4](n))'");
    let slips =
        ["n mod 7 = {0, 2}", "n ≡ {0, 2} (mod 7)", "(n mod 7 = 0) xor (n mod 7 = 2)", "n < 3 and n != 1 or n mod 7"];
    part.grades(Unreadable, "", &slips);
    part.grades(Unreadable, "mixes kinds of value: 0 is a number and {0, 2} is a set", &slips[..1]);
    part.grades(Wrong, "no value", &["1/n = 0", "[true][n]"]);
    let part = ask("ask: strategy\nposition: Nim(x, y)");
    part.grades(Unreadable, "mixes kinds", &["if (x > y) xor false then (y, y) else (x, x)"]);
}

#[test]
fn a_root_is_not_taken_for_a_missing_value() {
    let part = ask("ask: formula\nof: losing(Wythoff(x, y))");
    part.grades(Undecided, "", &["min(x, y) = floor(abs(x - y) * (1 + 5^(1/2))/2)"]);
    ask("ask: claim\nclaim: 'forall n: 4^(n/2) = 2^n'").grades(Undecided, "exponent may be a fraction", &["true"]);
}

#[test]
fn a_strategy_does_not_lose_at_a_negative_value_of_its_variable() {
    let part = ask("ask: strategy\nposition: Nim(x + 1, y)\nfrom: Nim(3, 2)");
    part.grades(Undecided, "range leaves out", &["(y, y) if x >= y else (abs(x) + 1, abs(x) + 1)"]);
}

#[test]
fn a_strategy_may_look_its_move_up_in_a_table() {
    let game = "games: {G: {position: [x, y], moves: ['(a, b) for a in 0..x - 1 for b in 0..x']}}";
    let part = ask(&format!("{game}\nask: strategy\nposition: G(x, y)\nwhere: x > 10^3"));
    part.grades(Correct, "", &["[[0, 0], [0, 1]][x mod 2]", "[(0, 0), (0, y mod 2)][x mod 2]"]);
    part.grades(Wrong, "fails at", &["[[0, 0], [1, 1]][x mod 2]"]);
}

#[test]
fn a_witness_is_one_number_throughout_its_brackets() {
    let part = ask("ask: formula\nof: losing(Nim(x, y))");
    part.grades(
        Correct,
        "",
        &["(x = k and y = k for some k)", "(x = 2k and y = 2k for some k) or (x = 2k + 1 and y = 2k + 1 for some k)"],
    );
    ask("ask: formula\nof: odd(x) and odd(y)").grades(
        Wrong,
        "x = 1, y = 3",
        &["(x = 2k + 1 and y = 2k + 1 for some k)"],
    );
    for tail in ["k <= y", "k and x > 0", "k > -1", "k >= -1"] {
        let verdict =
            ask("ask: formula\nof: odd(x) and odd(y)").verdict(&format!("x = 2k + 1 and y = 2k + 1 for some {tail}"));
        assert!(matches!(verdict.status(), Wrong | Unreadable), "{tail}: {verdict:?}");
    }
    ask("ask: formula\nof: odd(x) and odd(y)").grades(
        Correct,
        "",
        &["x = 2k + 1 for some k and y = 2k + 1 for some k", "x = 2j + 1 and y = 2k + 1 for some j, k"],
    );
    let part = ask("ask: formula\nof: losing(Wythoff(x, y))");
    part.grades(Correct, "", &["min(x, y) = floor(phi*k) for some k and max(x, y) = floor(phi^2*k)"]);
    let pairs =
        "(x = floor(n*phi) and y = floor(n*phi^2) for some n) or (y = floor(n*phi) and x = floor(n*phi^2) for some n)";
    part.grades(Correct, "", &[pairs]);
}

#[test]
fn an_infinite_bound_makes_a_name_an_ordinal_wherever_it_stands() {
    let part = ask("ask: formula\nof: losing(Nim(a, b))\nfor: a, b < ω^2");
    part.grades(Correct, "", &["{(k, k) : k < ω^2}", "(k, k) for k < ω^2", "(k, k) for 0 <= k < ω^2"]);
    part.grades(Correct, "", &["a = k and b = k and k < ω^2 for some k"]);
    part.grades(
        Wrong,
        "a = ω, b = ω",
        &["(k, k) for k < ω", "(k, k) for natural k < ω^2", "(k, k) for k ∈ ℕ, k < ω^2"],
    );
    part.grades(
        Unreadable,
        "",
        &[
            "(j, k) for j = k < ω^2",
            "(k, k) for k + 1 < ω^2",
            "(k, k) for k < ω or (k, k) for k = ω",
            "(k + j, k + j) for j in ℕ, k < ω^2",
        ],
    );
    part.grades(Wrong, "a = ω + 1", &["(k, k) for k <= ω"]);
    for range in ["b > 0, b < ω^2", "b > 0, b <= ω", "b > 0, b in {1, ω}", "x in {ω + 1}, b > 0, b < x"] {
        let part = ask(&format!("ask: claim\nclaim: 'forall {range}: 1 + b = b + 1'"));
        part.grades(Wrong, "b = ω", &["true"]);
    }
    ask("ask: claim\nclaim: 'forall b >= ω, b < ω^2: 1 + b = b'").grades(Correct, "", &["true"]);
    for claim in [
        "forall n > 0, k < 12 // n, n < 10: k * n < 12",
        "forall a > 0, b > 0, a < ω, b < ω: a + b = b + a",
        "forall n < 9, k > 0, n != 0, k <= 6 // n: k * n <= 6",
    ] {
        ask(&format!("ask: claim\nclaim: '{claim}'")).grades(Correct, "", &["true"]);
    }
    for (list, reason) in [
        ("b > 0, a < ω^2, b < a", "could be a natural"),
        ("b > 0, c > 0, b < c, c < ω^2", "could be a natural"),
        ("x < ω^2: forall b > 0, b != 3, b < x", "could be a natural"),
        ("x < ω^2, y < x, a > 0, b > 0, a < y, b < y", "could be a natural"),
        ("a > 0, b > 0, a in {1/2, 1}", "could be a natural"),
        ("a > 0, b > 0, a < b < ω^2", "could be a natural"),
        ("k < 9, phi < k", "a condition on"),
        ("a < ω^2, ω <= a", "a condition on `ω`"),
    ] {
        let error = crate::Workbench::new().prove(&format!("forall {list}: true")).unwrap_err().to_string();
        assert!(error.contains(reason), "{list}: {error}");
    }
    let part = ask("ask: formula\nof: n >= 4 and n mod 4 = 0");
    for tail in ["integers k >= -1", "k = -1 or k >= 0", "integer k ≠ -2"] {
        assert_ne!(part.verdict(&format!("n = 4k + 4 for {tail}")).status(), Correct, "{tail}");
    }
    part.grades(Correct, "", &["n = 4k + 4 for k > -1"]);
}

#[test]
fn a_position_that_rests_on_a_citation_says_so() {
    let verdict = ask("ask: outcome\nposition: 'Nim(l(3, 0, 0), ω^ω)'").verdict("second player");
    assert_eq!(verdict.evidence(), Some(crate::verdict::Evidence::Cited));
}
