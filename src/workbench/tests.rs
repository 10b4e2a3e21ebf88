use pretty_assertions::assert_eq;
use serde_json::json;

use super::*;
use crate::language::value::Outcome;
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
    assert_eq!(Workbench::new().eval("forall x: winning(Nim(x, 7))").unwrap().value(), "false");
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
