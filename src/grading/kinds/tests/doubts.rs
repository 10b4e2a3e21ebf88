//! Marks and remarks with two readings, beside their neighbours that have only one.

use super::value_of;
use crate::grading::tests::ask;
use crate::verdict::Status::*;

#[test]
fn a_bullet_is_no_minus_sign() {
    let part = ask("ask: formula\nof: losing(Nim(x, y))");
    part.grades(Correct, "", &["- x = y", "Answer:\n- x = y", "Answer - x = y", "Losing positions:\n- x = y"]);
    part.grades(Correct, "", &["-x + y = 0"]);
    part.grades(Wrong, "", &["Answer:\n- x = y + 1"]);
    part.grades(Unreadable, "a bullet or a minus sign", &["- x + y = 0"]);
    let part = ask("ask: formula\nof: n mod 4 = 1");
    part.grades(Correct, "", &["Answer:\n- n mod 4 = 1"]);
    part.grades(Unreadable, "a bullet or a minus sign", &["Answer:\n- n mod 4 = 3"]);
    part.grades(
        Unreadable,
        "a bullet or a minus sign",
        &["- 1 mod 4", "Answer - 1 + 4k", "n is of the form\n- 1 + 4k"],
    );
    part.grades(Wrong, "", &["− 1 mod 4", "Answer: − 1 + 4k", "\\( - 1 + 4k\\)", "\\[\n- 1 mod 4\n\\]", "`- 1 mod 4`"]);
    part.grades(Unreadable, "one long subtraction", &["- 4k\n- 3", "Answer:\n- 4k + 2\n- 1"]);
    let lists = [
        "- n = 7k\n- n = 7k + 2",
        "- 7k\n- 7k + 2",
        "The P-positions are:\n- 7k\n- 7k + 2",
        "Answer:\n- 0 mod 7\n- 2 mod 7",
    ];
    ask("ask: formula\nof: losing(Subtraction[1, 3, 4](n))").grades(Unreadable, "one long subtraction", &lists);
    let cases = "- take 1 if n mod 3 = 1\n- take 2 if n mod 3 = 2";
    ask("ask: strategy\nposition: Subtraction[1, 2](n)").grades(Correct, "", &[cases]);
    let part = value_of("canonical(Conway(11/8))");
    part.grades(Correct, "", &["Answer:\n- 11/8", "Answer - 11/8"]);
    part.grades(Wrong, "", &["Answer:\n- 5/4", "Answer:\n$- 11/8$", "$$\n- 11/8\n$$"]);
    value_of("canonical(Conway(-11/8))").grades(Unreadable, "punctuation", &["Answer:\n- 11/8"]);
}

#[test]
fn later_play_and_reasons_are_not_first_moves() {
    let part = ask("ask: moves\nposition: Nim(1, 2, 4, 5, 5)");
    part.grades(Unreadable, "or working", &["4 -> 3, 5 -> 2. Then mirror. 5 -> 4"]);
    part.grades(Unreadable, "or working", &["4 -> 3, 5 -> 2, keeping the rest.\nOr 2 -> 1"]);
    part.grades(Unreadable, "a later one", &["4 -> 3. Then the opponent moves. 5 -> 2."]);
    part.grades(Correct, "", &["4 -> 3. Then mirror.\n5 -> 2. Then mirror."]);
    let part = ask("ask: move\nposition: Subtraction[1..6](31)");
    part.grades(Unreadable, "two answers", &["Take 3 since you should leave 21", "28 because you take 7"]);
    part.grades(Correct, "", &["Leave 28, because you can always make 7"]);
    part.grades(Correct, "", &["Leave 28 since the options are 25, 26, 27, 28, 29, and 30."]);
}

#[test]
fn an_outcome_is_held_to_its_move_and_its_player() {
    let part = ask("ask: outcome\nposition: Nim(2, 5)");
    part.grades(Partial, "not a winning move", &["Winning: take 1 from the second heap"]);
    part.grades(Correct, "", &["Winning: take 3 from the second heap", "Equalise, mirror the opponent, and win"]);
    part.grades(
        Unreadable,
        "or working",
        &["Winning, move to (2)", "Winning: take 3 from the first heap, counting from the right"],
    );
    part.grades(Unreadable, "which player", &["Player B copies, so he wins", "The other person copies and wins"]);
    ask("ask: outcome\nposition: Nim(2, 2)").grades(Correct, "", &["The opponent can copy, so it's losing"]);
    ask("ask: outcome\nposition: Nim(2, 2)").grades(
        Unreadable,
        "which player",
        &["Player two can copy, so it's a win"],
    );
    let part = ask("ask: outcome\nposition: Chomp(3x3)");
    part.grades(Partial, "not a winning move", &["First player, by eating row 3, column 3"]);
    part.grades(Correct, "", &["First player, by eating row 2, column 2", "First player: pick (2, 2)"]);
}

#[test]
fn working_may_not_give_a_field_another_value() {
    let rule = "{to: '(n - k, k) for k in 1..cap', say: 'take {{k}}'}";
    let keys = "ask: strategy\nposition: Capped(n, cap)\nwhere: n < 20 and cap < 20";
    let part = ask(&format!("games:\n  Capped: {{position: [n, cap], moves: [{rule}]}}\n{keys}"));
    part.grades(
        Unreadable,
        "another field",
        &[
            "Reduce n to n - lowbit(n). The cap is unchanged. The opponent cannot take it all.",
            "Leave n - lowbit(n). The cap is unchanged. The opponent cannot take it all.",
        ],
    );
    part.grades(Correct, "", &["Take lowbit(n). The cap is then too small for the opponent."]);
    part.grades(Correct, "", &["Leave n - lowbit(n)", "Leave n - lowbit(n). The new cap is lowbit(n)."]);
}

#[test]
fn no_may_lack_its_comma() {
    let part = ask("ask: claim\nclaim: 'forall n: n != 25'");
    part.grades(Correct, "", &["No already fails for n = 25", "False, but n = 25 works as a counterexample"]);
    part.grades(Unreadable, "true or false", &["No statement is false"]);
}

#[test]
fn a_closing_modulus_may_reach_every_case() {
    let part = ask("ask: strategy\nposition: Subtraction[1, 2](n)");
    part.grades(Unreadable, "could mean", &["if n = 1 take 1, if n = 2 take 2 (mod 3)"]);
}
