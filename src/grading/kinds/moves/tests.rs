use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::grading::tests::{Asked, ask};
use crate::verdict::Figure;
use crate::verdict::Status::{self, Correct, Partial, Unreadable, Wrong};

const GAMES: &str = r#"
games:
  Boxes:
    position: [x, y]
    valid: x >= 1 and y >= 1
    moves:
      - to: (a, x - a) for a in 1..x
        say: share the first box, {{a}} first
      - to: (a, y - a) for a in 1..y
        say: share the second box, {{a}} first
  Lasker:
    position: [n]
    moves:
      - k for k in 0..n - 1
      - Lasker(a) + Lasker(n - a) for a in 1..n - 1
  Ring:
    position: [n]
    moves:
      - Nim(n - k) for k in {1, 2}
  Limit:
    position: [n, cap]
    moves:
      - (n - k, k) for k in 1..cap
  Cards:
    position: [hand]
    moves:
      - "hand - {c} for c in hand"
  Row:
    position: [cells]
    moves:
      - "[if j = i then 0 else cells[j] for j in 0..count(cells) - 1] for i in 0..count(cells) - 1 if cells[i] = 1"
  Moore:
    position: [a, b, c]
    moves:
      - (u, v, c) for u in 0..a for v in 0..b if u + v < a + b
      - (u, b, v) for u in 0..a for v in 0..c if u + v < a + c
      - (a, u, v) for u in 0..b for v in 0..c if u + v < b + c
  Total:
    position: [t]
    valid: t <= 23
    moves:
      - to: t + k for k in 1..4
        say: add {{k}}
    decreases: 23 - t
  Powers:
    position: [n]
    moves:
      - to: n - k for k in 1..n if power_of_two(k)
        say: take {{k}}
  Circuit:
    loops: draw
    graph: {x: [y], y: [x]}
  Maze:
    graph: {a: [b, c], b: [c], c: []}
"#;

/// A question about `position`, which may use the games above.
pub(in crate::grading::kinds) fn ask_about(kind: &str, position: &str) -> Asked {
    ask(&format!("ask: {kind}\nposition: \"{position}\"{GAMES}"))
}

#[track_caller]
pub(in crate::grading::kinds) fn assert_all(kind: &str, position: &str, status: Status, answers: &[&str]) {
    ask_about(kind, position).grades(status, "", answers);
}

/// Each answer must have the status, for the reason beside it.
#[track_caller]
pub(in crate::grading::kinds) fn assert_reasons(kind: &str, position: &str, status: Status, cases: &[(&str, &str)]) {
    let part = ask_about(kind, position);
    for (answer, reason) in cases {
        part.grades(status, reason, &[answer]);
    }
}

#[test]
#[rustfmt::skip]
fn a_move_on_heaps_has_many_spellings() {
    assert_all("move", "Nim(3, 7, 12)", Correct, &[
        "(3, 7, 4)", "Nim(3,4,7)", "nim(7, 0, 4, 3)", "3, 7, 4", "3 7 4", "[3, 7, 4]", "{3, 4, 7}", "⟨3, 7, 4⟩",
        "3 + 7 + 4", "Nim(3) + Nim(7) + Nim(4)", "12 -> 4", "12→4", "12 => 4", "$12 \\to 4$", "12 —> 4", "12 to 4",
        "take 8 from 12", "Take 8 coins from the heap of 12.", "remove eight stones from the pile with 12 stones",
        "take away 8 from the largest heap", "take 8 from the third pile", "take 8 from the 12-heap",
        "reduce 12 to 4", "reduce the heap of 12 by 8", "from 12 to 4", "(3, 7, 12) -> (3, 7, 4)", "3,7,12 -> 3,7,4",
        "12 -> (3, 7, 4)", "- 12 -> 4", "1. (3, 7, 4)", "The winning move is (3, 7, 4)", "I would move to (3, 7, 4)",
        "Winning move: 12 -> 4", "take 8 from 12, leaving 4", "take 8 from 12 to get (3, 7, 4)",
        "(3, 7, 4) (take 8 from 12)", "（3，7，4）", "{Nim(3, 7, 4)}", "-> (3, 7, 4)",
        "from the heap of 12, take 8", "heap 12: take 8", "12 becomes 4", "take 8", "Yes, 12 -> 4", "take 8 from 12 and leave 4",
        "(3, 7, 4) because the nim-sum is 0", "The first player wins by moving to (3, 7, 4)",
    ]);
    assert_all("move", "Nim(2, 2, 5)", Correct, &[
        "(2, 2)", "2, 2", "5 -> 0", "take all from 5", "take all 5 from 5", "remove the heap of 5", "take the whole last heap",
    ]);
    assert_all("move", "Subtraction[1, 2, 3](7)", Correct, &["4", "take 3", "(4)", "7 - 3", "take 3 from the heap"]);
    assert_all("move", "misere(Nim(1, 1, 5))", Correct, &["(1, 1, 1)", "Nim(1, 1, 1)", "misere(Nim(1, 1, 1))", "5 -> 1"]);
}

#[test]
#[rustfmt::skip]
fn each_game_has_its_own_spellings() {
    assert_all("move", "Chomp(8, 5, 1)", Correct, &[
        "row 1, column 3", "Row 1 col 3", "column 3, row 1", "eat the square at row 1 and column 3", "r1c3",
        "(row 1, column 3)", "first row, third column", "row one, column three", "(2, 2, 1)", "2, 2, 1", "Chomp(2, 2, 1, 0)",
        "Chomp(2, 2, 1) (row 1, column 3)",
    ]);
    assert_all("move", "Rook(a3)", Correct, &["c3", "C3", "(3, 3)", "Rook(c3)", "a3 -> c3", "a3-c3", "move to c3", "right 2", "2 squares to the right"]);
    assert_all("move", "Kayles(10)", Correct, &["(4, 4)", "4, 4", "4 + 4", "10 -> 4 + 4", "10 -> (4, 4)", "10 -> 4, 4", "split 10 into 4 and 4"]);
    assert_all("move", "Wythoff(4, 6)", Correct, &["(3, 5)", "3, 5", "take 1 from both", "take 1 from each heap"]);
    assert_all("move", "Wythoff(100, 50)", Correct, &["100 -> 81", "take 19 from 100"]);
    assert_all("move", "Boxes(3, 4)", Correct, &["(1, 3)", "share the second box, 1 first", "Share the second box 3 first.", "y = 3, x = 1"]);
    assert_all("move", "Ring(2)", Correct, &["0", "Nim(0)", "2 -> 0", "n = 0"]);
    assert_all("move", "Maze(a)", Correct, &["c", "Maze(c)", "a -> c", "go to c"]);
    assert_all("move", "Cards({1, 2, 3})", Correct, &["{1, 2}", "Cards({2, 3})", "[3, 1]", "1, 2"]);
    assert_all("move", "Cards({1})", Correct, &["{}"]);
    assert_all("move", "Row([1, 0, 1, 1])", Correct, &["[1, 0, 0, 1]", "(0, 0, 1, 1)", "1, 0, 1, 0"]);
    assert_all("move", "Boxes(4, 5) + Nim(2)", Correct, &[
        "Nim(2) + Boxes(1, 4)", "(1, 4) + 2", "((1, 4), 2)", "Boxes(4, 5) -> Boxes(1, 4)", "(4, 5) -> (2, 3)",
        "share the second box, 2 first",
    ]);
}

#[test]
fn huge_and_infinite_heaps_are_no_harder() {
    assert_all("moves", "Nim(2^100 + 1, 2^100)", Correct, &["(2^100, 2^100)", "take 1 from 2^100 + 1"]);
    assert_all("moves", "Nim(ω*2 + 3, ω + 1)", Correct, &["(w + 1, w + 1)", "ω*2 + 3 -> ω + 1"]);
    assert_reasons("move", "Nim(ω, 5)", Wrong, &[("w -> 9", "9 -> 5"), ("(w + 1, 5)", "not a legal move")]);
    assert_all("move", "Chomp(ω, ω, ω)", Correct, &["(w, w)", "row 3, column 1"]);
}

#[test]
#[rustfmt::skip]
fn lists_have_many_separators() {
    assert_all("moves", "Nim(1, 2, 4, 5, 5)", Correct, &[
        "4 -> 3, 5 -> 2", "4 -> 3; 5 -> 2", "4->3\n5->2", "4 to 3 and 5 to 2", "1) 4 -> 3\n2) 5 -> 2", "* 4 -> 3,\n* 5 -> 2",
        "Moves:\n(a) take 1 from 4\n(b) take 3 from 5", "take 1 from 4 or 3 from 5", "(1,2,3,5,5) (1,2,4,2,5)",
        "{(1,2,3,5,5), (1,2,4,2,5), (1,2,4,5,2)}", "[4 -> 3, 5 -> 2]", "1,2,3,5,5\n1,2,4,2,5",
        "{Nim(1, 2, 3, 5, 5),\n Nim(1, 2, 4, 2, 5)}",
    ]);
    assert_all("moves", "Chomp(3, 2, 1)", Correct, &["row 1, column 3, row 2, column 2, row 3, column 1"]);
    assert_all("moves", "Subtraction[1, 3](5)", Correct, &["4, 2", "{2, 4}", "take 1 or 3", "5 -> 4, 2", "2 and 4", "4 2"]);
    assert_all("moves", "Kayles(3, 5)", Correct, &["5 -> 3, 5 -> 1, 2", "5 -> 3, (1, 2)", "5 -> 3 or 1 + 2"]);
    assert_all("moves", "GrundysGame(8)", Correct, &["7 and 1", "1, 7", "split into 7 and 1"]);
    assert_all("moves", "Boxes(3, 4)", Correct, &["share the second box, 1 first, share the second box, 3 first"]);
    assert_reasons("moves", "Nim(1, 2, 4, 5, 5)", Partial, &[("5 -> 2; (1, 2, 4, 5, 2)", "1 of the 2")]);
}

#[test]
#[rustfmt::skip]
fn none_is_right_only_where_no_move_wins() {
    let none = [
        "none", "None.", "no winning move", "There are no winning moves.", "none exist", "{}", "∅", "$\\emptyset$",
        "none (the nim-sum is 0)", "It is a P-position, so there is no winning move", "none: the second player wins",
        "none because 1 ⊕ 2 ⊕ 3 = 0", "none (1 xor 2 xor 3 = 0)",
    ];
    assert_all("moves", "Nim(1, 2, 3)", Correct, &none);
    assert_all("move", "Nim(1, 2, 4)", Wrong, &none);
    assert_all("move", "misere(Nim(0))", Correct, &["none"]);
    assert_all("moves", "Nim(1, 2, 3)", Unreadable, &["not none", "none or (1, 2)", "none\n3 -> 2", "no losing move", "no idea"]);
}

#[test]
fn a_wrong_move_carries_its_reason() {
    let cases = [
        ("(2, 3)", "Nim(2, 2) (3 -> 2)"),
        ("(1, 1)", "only one heap"),
        ("(2, 5)", "as it was"),
        ("4", "not the amount taken"),
        ("7 -> 2", "not one of the heaps"),
        ("take 6 from 5", "only 5"),
        ("(2, -1)", "not a legal move"),
        ("(2, 2), (2, 1)", "Nim(2, 1)"),
        ("(3, 5) -> (2, 2)", "does not start from"),
        ("misere(Nim(2, 2))", "not a legal move"),
        ("none", "Nim(2, 2)"),
    ];
    assert_reasons("move", "Nim(2, 5)", Wrong, &cases);
    let cases = [("row 1, column 1", "poisoned"), ("row 3, column 2", "no square"), ("(2, 3)", "not a legal move")];
    assert_reasons("move", "Chomp(8, 5, 1)", Wrong, &cases);
    assert_reasons("move", "Boxes(3, 4)", Wrong, &[("share the second box, 9 first", "no such move")]);
    assert_reasons("move", "misere(Nim(3))", Wrong, &[("0", "no move, which wins")]);

    let verdict = ask_about("moves", "Chomp(3, 2, 1)").verdict("(2, 2, 1)\n\nrow 1, column 2");
    assert_eq!(verdict.line, Some(2));
    assert_eq!(verdict.figure, Some(Figure::ChompBar { rows: vec![3, 2, 1], left: Some(vec![1, 1, 1]) }));
}

#[test]
fn what_could_mean_two_things_is_unreadable() {
    let cases = [
        ("take 1 from heap 3", "in place 3"),
        ("12 - 8", "could be"),
        ("3-7-4", "could be"),
        ("take 8 from 12, leaving 5", "two answers"),
        ("12 -> 4 -> 3", "more than one arrow"),
        ("winning_moves(Nim(3, 7, 12))", "game function"),
        ("do not take 8 from 12", ""),
    ];
    assert_reasons("move", "Nim(3, 7, 12)", Unreadable, &cases);
    assert_reasons("moves", "Lasker(5)", Unreadable, &[("2, 3", "one move, to Lasker(2, 3), or 2 moves")]);
    assert_reasons("move", "Wythoff(4, 6)", Unreadable, &[("4 -> 3, 6 -> 5", "one move")]);
    assert_reasons("move", "Wythoff(5, 5)", Unreadable, &[("5 -> 3", "could lead to")]);
    assert_reasons("move", "Limit(44, 43)", Unreadable, &[("take 4 from 44", "in full")]);
    assert_reasons("move", "Nim(3) + Kayles(3, 1)", Unreadable, &[("3 -> 2", "could lead to")]);
}

#[test]
#[rustfmt::skip]
fn a_remark_in_brackets_is_no_factor() {
    let part = ask_about("move", "Subtraction[1..6](31)");
    part.grades(Correct, "", &["28 (4*7)", "28 (31 - 3)", "take 3 (31 mod 7)", "28 (0 mod 7)", "28 (3)", "take 3 (28)"]);
    part.grades(Unreadable, "two answers", &["7 (4)", "28 (27)", "27 (4*7)"]);
    assert_all("moves", "Powers(10)", Correct, &["9 (1), 6 (4)"]);
    assert_all("move", "Nim(3, 5, 7)", Correct, &["7 -> 6 (3 xor 5)", "(3, 5, 6) (3 xor 5)"]);
}

#[test]
#[rustfmt::skip]
fn small_words_tell_what_is_left_from_what_is_taken() {
    let part = ask_about("move", "Nim(3, 5, 7)");
    part.grades(Correct, "", &["move to 6 from 7", "go to 2 from 3 or 4 from 5", "pick 1 from 7", "take the last heap down by 1"]);
    part.grades(Wrong, "leaves Nim(3, 5, 1)", &["move to 1 from 7"]);
    part.grades(Unreadable, "not clear what", &["1 from 7 left"]);
    assert_all("move", "Nim(2) + Powers(7)", Correct, &["take 1 from game 1"]);
    assert_reasons("move", "Rook(a3)", Unreadable, &[("right to 2", "a distance or a place"), ("right to 3", "a distance or a place")]);
    assert_all("move", "Total(10)", Correct, &["10 + 3"]);
}

#[test]
#[rustfmt::skip]
fn one_move_is_not_read_as_two_nor_two_as_one() {
    assert_reasons("moves", "Wythoff(13, 20)", Unreadable, &[("take 1 from 13, take 12 from 20, or take 2 from 13 and 2 from 20", "one move, to Wythoff(11, 18)")]);
    assert_reasons("move", "Moore(3, 5, 7)", Unreadable, &[("take 2 from 5 and 4 from 7", "one move, to Moore(3, 3, 3)")]);
    assert_reasons("move", "Wythoff(4, 6)", Wrong, &[("take 1 from 4 or 1 from 6", "leaves Wythoff(3, 6)")]);
    assert_reasons("move", "Kayles(10)", Unreadable, &[("Kayles(4) and Kayles(4)", "`Kayles(4) + Kayles(4)`"), ("4 pins and 4 pins", "`4 + 4`")]);
    ask_about("moves", "Subtraction[1, 2, 3](7)").grades(Wrong, "not a legal move", &["4, 0", "{0, 4}", "7 -> 4, 0"]);
    assert_all("moves", "Subtraction[1, 3](3)", Correct, &["2, 0"]);
}

#[test]
fn a_move_that_wins_only_in_another_usual_sense_is_unreadable() {
    for (start, answer, other) in [
        ("Wythoff(100, 50)", "50, 81", "`81, 50`"),
        ("Wythoff(3, 4) + Nim(3)", "Wythoff(0, 3) + Nim(3)", "`Wythoff(3, 0) + Nim(3)`"),
        ("Chomp(ω, ω, ω)", "2 × ω", "`(ω, ω)`"),
        ("Powers(4) + Nim(3)", "take 2", "`take 2 from Nim(3)`"),
        ("Total(10)", "3", "`add 3`"),
    ] {
        assert_reasons("move", start, Unreadable, &[(answer, other)]);
    }
    ask("ask: move\nposition: Conway({3/2, -1 | -2})\nmover: left").grades(Unreadable, "`3/2`", &["1 1/2"]);
}

#[test]
fn an_outcome_given_for_none_must_be_true() {
    let drawn = ask_about("move", "Circuit(x)");
    drawn.grades(Correct, "", &["none", "none, it is a draw", "None. The first player loses or draws."]);
    drawn.grades(Partial, "not losing", &["The first player loses", "none, the second player wins"]);
    drawn.grades(Unreadable, "two answers", &["It is a draw. The second player wins."]);
    assert_reasons("moves", "Nim(1, 2, 3)", Partial, &[("It is a draw", "not drawn")]);
}

#[test]
#[rustfmt::skip]
fn the_working_of_an_outcome_is_told_from_its_first_move() {
    let part = ask_about("outcome", "Nim(1, 2, 4, 5, 5)");
    part.grades(Correct, "", &[
        "Winning. The two 5s cancel, leaving (1, 2, 4), whose nim-sum is 7.",
        "1 -> 001\n2 -> 010\n4 -> 100\n5 -> 101\n5 -> 101\nThe nim-sum is 111, so winning",
        "The first player wins by equalising and copying, ending at (0, 0)",
    ]);
    part.grades(Partial, "not a winning move", &[
        "First player, by 5 -> 7", "First player wins by leaving (1, 2, 3)", "First player. The nim-sum is 7, so 4 -> 7",
        "Winning. The 5s cancel, leaving (1, 2, 4). Take 2 from 4.",
    ]);
    assert_all("outcome", "Wythoff(4, 6)", Correct, &["First player, by taking 1 from 4 and 1 from 6", "First player: 4 -> 3, 6 -> 5"]);
    assert_reasons("outcome", "Wythoff(13, 20)", Partial, &[("First player, by taking 1 from 13 and 1 from 20", "1 from 20` is not")]);
}

/// The options of sorted heaps without empty ones, when any of `amounts` may be taken from one.
pub(in crate::grading::kinds) fn naive_options(heaps: &[u8], amounts: &[u8]) -> BTreeSet<Vec<u8>> {
    let moves = (0..heaps.len()).flat_map(|heap| amounts.iter().map(move |&amount| (heap, amount)));
    let after = |(heap, amount): (usize, u8)| {
        let mut after = heaps.to_vec();
        after[heap] = after[heap].checked_sub(amount)?;
        Some(sorted(&after))
    };
    moves.filter_map(after).collect()
}

pub(in crate::grading::kinds) fn sorted(heaps: &[u8]) -> Vec<u8> {
    let mut heaps: Vec<u8> = heaps.iter().copied().filter(|&heap| heap > 0).collect();
    heaps.sort_unstable();
    heaps
}

pub(in crate::grading::kinds) fn tuple(heaps: &[u8]) -> String {
    let heaps: Vec<String> = heaps.iter().map(u8::to_string).collect();
    format!("({})", if heaps.is_empty() { "0".to_owned() } else { heaps.join(", ") })
}

fn naive_loses(heaps: &[u8], amounts: &[u8], misere: bool) -> bool {
    let options = naive_options(heaps, amounts);
    if options.is_empty() { !misere } else { !options.iter().any(|option| naive_loses(option, amounts, misere)) }
}

proptest! {
    #![proptest_config(crate::tests::seeded(200))]

    #[test]
    fn random_answers_are_graded_as_by_a_naive_solver(
        heaps in prop::collection::vec(1..6u8, 1..4),
        (game, amounts) in prop::sample::select(vec![("Nim", vec![1, 2, 3, 4, 5]), ("Subtraction[1, 3]", vec![1, 3])]),
        (misere, all) in any::<(bool, bool)>(),
        picks in prop::collection::vec((0..3usize, 1..4u8, 0..4usize), 0..3),
    ) {
        let (mut lines, mut given) = (Vec::new(), BTreeSet::new());
        // With a comma, `(0), 2 -> 1` could be one move, and is rightly unreadable.
        let separator = if picks.iter().all(|pick| pick.2 == picks[0].2) { ", " } else { "; " };
        for (heap, amount, spelling) in picks {
            let (heap, mut after) = (heap % heaps.len(), heaps.clone());
            after[heap] = heaps[heap].saturating_sub(amount);
            lines.push(match spelling {
                0 => tuple(&after),
                1 => format!("{game}{}", tuple(&sorted(&after))),
                2 => format!("{} -> {}", heaps[heap], after[heap]),
                _ => format!("take {} from {}", heaps[heap] - after[heap], heaps[heap]),
            });
            given.insert(sorted(&after));
        }
        // `Nim(1), Nim(1)` could be one position, and is unreadable if that wins.
        prop_assume!(heaps.len() != 2 || lines.len() < 2 || given.iter().any(|left| left.len() > 1));
        let mut winning = naive_options(&heaps, &amounts);
        winning.retain(|option| naive_loses(option, &amounts, misere));
        let expected = match () {
            _ if !given.is_subset(&winning) || given.is_empty() && !winning.is_empty() => Wrong,
            _ if all && given != winning => Partial,
            _ => Correct,
        };
        let start = format!("{}({game}{})", if misere { "misere" } else { "" }, tuple(&heaps));
        let answer = if lines.is_empty() { "none".to_owned() } else { lines.join(separator) };
        assert_all(if all { "moves" } else { "move" }, &start, expected, &[&answer]);
    }

    #[test]
    fn stray_text_is_never_left_undecided(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "take", "from", "to", "->", "(", ")", "{", "}", "[", "]", ",", ";", "\n", "row", "column", "2", "5", "0", "ω",
            "and", "heap", "leaving", "into", "split", "Nim", "a", "\"", ":", "-", "+", "digraph", "none", " ", ".",
        ]), 1..12),
        (kind, start) in (prop::sample::select(vec!["moves", "graph"]), prop::sample::select(vec!["Nim(2, 5)", "Chomp(3, 2)", "Maze(a)", "Boxes(2, 3) + Nim(2)"])),
    ) {
        let part = ask_about(kind, start);
        for verdict in [part.verdict(&pieces.join(" ")), part.verdict(&pieces.concat())] {
            prop_assert_ne!(verdict.status(), Status::Undecided, "{}", verdict.feedback);
        }
    }
}
