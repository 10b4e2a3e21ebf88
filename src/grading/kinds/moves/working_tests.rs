//! Where the line runs between an answer and its working, for outcomes, moves and graphs.

use super::tests::{assert_all, assert_reasons};
use crate::verdict::Status::{Correct, Partial, Unreadable, Wrong};

const OPENING: &str = "Subtraction[1..6](31)";
const HEAPS: &str = "Nim(1, 2, 4, 5, 5)";
const DOUBT: &str = "one of your moves, or working";

#[test]
#[rustfmt::skip]
fn a_failing_move_condemns_only_if_it_is_offered() {
    assert_all("move", OPENING, Correct, &["28, because 1 + 6 makes 7", "28, as 28 divided by 7 leaves 0"]);
    assert_reasons("move", OPENING, Unreadable, &[("28. They take 1, you take 6.", DOUBT), ("28. You can always make 7.", DOUBT)]);
    assert_reasons("move", "Nim(2, 5)", Unreadable, &[("5 - 2 = 3, so take 3 from 5", DOUBT), ("(2, 2)\n(2, 1) -> (1, 1)", DOUBT)]);
    assert_reasons("moves", HEAPS, Unreadable, &[("1 -> 001\n2 -> 010\nWinning moves: 4 -> 3, 5 -> 2", DOUBT)]);
    assert_all("move", OPENING, Wrong, &["28 or 27", "take 3\ntake 4", "29. They take 1, I take 3", "21, because 21 is a multiple of 7"]);
    assert_all("move", "Nim(2, 5)", Wrong, &["(2, 2), or move to (2, 1)", "(2, 2); take 1 from 5", "5 - 3 = 2, so take 2 from 5"]);
    assert_all("moves", HEAPS, Wrong, &["4 -> 3\n5 -> 2\n1 -> 6", "4 -> 3, 5 -> 2, 2 -> 1 because these make the nim-sum 0"]);
}

#[test]
#[rustfmt::skip]
fn no_listed_move_is_dropped() {
    assert_all("moves", HEAPS, Correct, &["4 -> 3, then the nim-sum is 0\n5 -> 2, then the nim-sum is 0"]);
    assert_reasons("moves", HEAPS, Unreadable, &[("4 -> 3 and 5 -> 2, then the nim-sum is 0.\n2 -> 1", DOUBT)]);
    assert_all("moves", HEAPS, Partial, &["4 -> 3, then mirror", "4 -> 3, nim-sum 0"]);
    assert_reasons("moves", HEAPS, Unreadable, &[
        ("(1,2,3,5,5) because 1 xor 2 xor 3 = 0, and (1,2,4,2,5) because 1 xor 4 xor 5 = 0", DOUBT),
        ("(1,2,3,5,5) and (1,2,4,2,5) because the nim-sum is 0, and (1,1,4,5,5)", DOUBT),
    ]);
    assert_reasons("moves", "Powers(100)", Unreadable, &[
        ("take 1; 4; 16; 64", "could mean"), ("(99, 96, 84, 36)", "could mean"), ("1 -> 99\n4 -> 96\n16 -> 84\n64 -> 36", "could mean"),
    ]);
    assert_all("moves", "Subtraction[1, 2, 3](7)", Wrong, &["(4), (0)"]);
    assert_reasons("move", "Lasker(1) + Lasker(2) + Lasker(3)", Unreadable, &[("1, 2, (1, 2)", "could mean")]);
    assert_all("moves", "Nim(2, 2)", Correct, &["0 winning moves"]);
}

#[test]
#[rustfmt::skip]
fn an_outcome_is_not_given_to_the_wrong_player() {
    for position in ["Nim(2, 2)", "Nim(2, 5)"] {
        assert_reasons("outcome", position, Unreadable, &[
            ("The second player can copy, so he wins", "which player"), ("The opponent copies and wins", "which player"),
            ("I go first and they win", "which player"), ("I equalise the heaps, so he loses", "which player"),
            ("Second player: L", "two answers"), ("Second player, who loses", "two answers"),
            ("The second player is in a P-position", "either player"),
        ]);
    }
    assert_all("outcome", OPENING, Correct, &[
        "The first player can copy the opponent, so he wins", "First player, because 31 divided by 7 leaves 3.", "First player: pick 3",
    ]);
    assert_all("outcome", OPENING, Partial, &["First player: take 7", "First player: take 4", "First player wins by leaving 3"]);
    assert_reasons("outcome", OPENING, Unreadable, &[("First player wins by moving to 0 mod 7", "first move, or working")]);
}

#[test]
#[rustfmt::skip]
fn no_name_in_a_graph_is_dropped() {
    assert_reasons("graph", "Subtraction[1, 2](3)", Unreadable, &[
        ("3:\n- 2\n- 1\n2: 1, 0\n1: 0", "where the move"), ("3 -> 2, 1\n2 -> 1, 0\n1 -> 0\n2", "where the move"),
        ("3 -> 2, 1\n2 -> 1, 0\n1 -> ∅", "has no move"), ("3 -> (2, 1)\n2 -> (1, 0)\n1 -> 0", "could be read"),
        ("3 --1--> 2", "no label"), ("digraph { 3 [label=<3>]; 3 -> 2 }", "in quotes"),
    ]);
    assert_all("graph", "Subtraction[1, 2](3)", Correct, &[
        "digraph { 3 -> 2; 3, 2 -> 1; 2, 1 -> 0 }", "digraph { 3 -> 2,\n 1; 2 -> 1,\n 0; 1 -> 0 }", "3 -> 2, 1\n2 -> 1, 0\n1 -> 0\n3, 2, 1, 0",
    ]);
    assert_all("graph", "Nim(2, 2)", Wrong, &["2,2 -> 1,1", "(2) -> (1, 1)"]);
}
