use std::collections::BTreeSet;

use proptest::prelude::*;

use crate::grading::kinds::moves::tests::{ask_about, assert_all, assert_reasons, naive_options, sorted, tuple};
use crate::verdict::Figure;
use crate::verdict::Status::{Correct, Partial, Unreadable, Wrong};

const ORDERED: &str = "(2, 2) -> (0, 2), (1, 2), (2, 0), (2, 1)\n(2, 1) -> (0, 1), (1, 1), (2, 0)\n\
    (2, 0) -> (0, 0), (1, 0)\n(1, 2) -> (0, 2), (1, 0), (1, 1)\n(1, 1) -> (0, 1), (1, 0)\n(1, 0) -> (0, 0)\n\
    (0, 2) -> (0, 0), (0, 1)";

#[test]
#[rustfmt::skip]
fn arrows_have_many_spellings() {
    assert_all("graph", "Nim(2, 1)", Correct, &[
        "(2, 1) -> (1, 1), (1, 0), (2, 0)\n(2, 0) -> (1, 0), (0, 0)\n(1, 1) -> (1, 0)\n(1, 0) -> (0, 0)\n(0, 0) -> none",
        "(2,1) → (2,0) → (1,0) → (0,0); (2,1) → (1,1) → (0,1); (2,1) → (0,1); (2,0) → (0,0)",
        "(2,1) -> (1,1), (2,1) -> (1), (2,1) -> (2), (2) -> (1), (2) -> (), (1,1) -> (1), (1) -> ()",
        "Edges:\n- (2,1): (1,1), (1,0) and (2,0)\n- (2,0): (1,0), (0,0)\n- (1,1): (1,0)\n- (1,0): (0,0)\n- (0,0):",
        "(2,1) -> {(1,1), (1,0), (2,0)}\n(2,0), (1,1) -> (1,0)\n(2,0), (1,0) -> (0,0)\n(0,0) -> {}",
        "(2,1) -> (1,1),\n  (1,0)\n  -> (2,0)\n(2,0) -> (1,0), (0,0)\n(1,1) -> (1,0) -> (0,0)\n(0,0)",
        "2,1 -> 1,1, 1,0, 2,0\n2,0 -> 1,0, 0,0\n1,1 -> 1,0\n1,0 -> 0,0",
        "(2,1) N -> (1,1) P, (1,0) [N], (2,0) # start\n(2,0) -> (1,0), (0,0)\n(1,1) -> (1,0) -> (0,0)\n(0,0) has no moves",
        "21 -> 11, 10, 20\n20 -> 10, 00\n11 -> 10\n10 -> 00",
    ]);
    assert_all("graph", "Maze(a)", Correct, &["a -> b, c\nb -> c", "a: b, c\nb: c\nc:", "Maze(a) -> Maze(b) -> c; a to c"]);
    assert_all("graph", "Kayles(3)", Correct, &["3 -> 2, 1, 1 + 1\n2 -> 1, 0\n(1, 1) -> 1\n1 -> 0"]);
    assert_all("graph", "Subtraction[1, 2](3)", Correct, &["3: 2 1\n2: 1 0\n1: 0"]);
    assert_all("graph", "Nim(1) + Kayles(1)", Correct, &["(1, 1) -> (0, 1), (1, 0)\n(0, 1), (1, 0) -> (0, 0)"]);
    assert_all("graph", "Ring(3)", Correct, &["3 -> 2, 1\n2 -> 1, 0\n1 -> 0"]);
    assert_all("graph", "Chomp(1)", Correct, &["none", "(1)"]);
}

#[test]
#[rustfmt::skip]
fn dot_is_read_with_its_labels_and_attributes() {
    assert_all("graph", "Nim(1, 1)", Correct, &[
        "digraph { \"(1, 1)\" -> \"(1, 0)\" -> \"(0, 0)\" }",
        "digraph { 0 [label=\"(1, 1) P\"]; 1 [label=\"(1, 0) N\"]; \"0, 0\" [label=end]; 0 -> 1 -> \"0, 0\" }",
        "digraph G {\n\"1,1\" -> \"1,0\"\n\"1,0\" -> \"0,0\"\n}",
        "// mine\nstrict digraph \"a game\" {\n rankdir=LR; node [shape=box];\n s [label=\"(1, 1)\\nP\"]; t [color=red, label=\"1\"]\n \
         s -> t [label=\"take 1\"]; /* last */ t -> u\n u [label=\"0\"] }",
        "digraph {\n (1,1) -> { (1,0) (0,1) } -> (0,0);\n subgraph cluster_end { rank=same; (0,0) }\n}",
    ]);
    assert_reasons("graph", "Maze(a)", Unreadable, &[
        ("graph { a -- b }", "direction"), ("digraph { a -> b", "without its `}`"), ("digraph { a -> }", "Expected a node"),
        ("digraph { a -> b } a -> c", "after the `}`"), ("a", "no move here"), ("a -> z", "`z`"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_right_graph_in_another_layout_is_read_or_refused() {
    assert_all("graph", "Nim(2, 1)", Correct, &["{2,1} -> {2}, {1,1}, {1}\n{2} -> {1}, {}\n{1,1} -> {1}\n{1} -> {}\n{} -> {}"]);
    assert_all("graph", "Kayles(3)", Correct, &["[3] -> [2], [1,1], [1]\n[2] -> [1], []\n[1,1] -> [1]\n[1] -> []"]);
    assert_all("graph", "Nim(3)", Correct, &["3 -> {2, 1, 0}\n2 -> {1}\n{2, 1} -> 0\n0 -> {}"]);
    assert_reasons("graph", "Nim(2, 1)", Unreadable, &[
        ("(2,1) -> (2,0), (1,1)\n  (1,0)", "where the move to Nim(1, 0) starts"),
        ("2,1 -> 2 or 1,1 or 1\n2 -> 1 or 0\n1,1 -> 1\n1 -> 0", "with or without the move"),
    ]);
    ask_about("graph", "Nim(2)").grades(Partial, "1 of the 3", &["2 -> 1\n0 -> none", "2 -> 1\n0 has no moves"]);
    assert_reasons("graph", "Nim(2)", Unreadable, &[("2 -> 1 (1), 0 (2)\n1 -> 0 (1)", "could be a product")]);
}

#[test]
fn heaps_are_ordered_throughout_or_not_at_all() {
    let part = ask_about("graph", "Nim(2, 2)");
    part.grades(Correct, "", &[&format!("{ORDERED}\n(0, 1) -> (0, 0)"), &format!("{ORDERED}\n(0, 1) -> 0")]);
    part.grades(Partial, "17 of the 18", &[ORDERED]);
    part.grades(Partial, "2 of the 9", &["(2, 2) -> (2, 1), (2, 0)"]);
    part.grades(Wrong, "keeps its place", &[&format!("{ORDERED}\n(2, 1) -> (0, 2)")]);
    part.grades(Unreadable, "leaves out a heap", &[&format!("{ORDERED}\n(1) -> (0, 0)")]);
}

#[test]
fn a_false_edge_is_named_and_drawn() {
    let part = ask_about("graph", "Nim(2, 2)");
    part.grades(Wrong, "cannot be reached", &["(2, 2) -> (3, 2)", "(2, 2) -> (2, 1)\n(5, 5)"]);
    part.grades(Wrong, "has moves", &["none"]);
    let verdict = part.verdict("(2, 2) -> (2, 1)\n(2, 2) -> (1, 1)");
    assert_eq!(
        (verdict.feedback.as_str(), verdict.line),
        ("Nim(2, 2) -> Nim(1, 1) is not a move.\nRead as: Nim(2, 2) -> Nim(2, 1); Nim(2, 2) -> Nim(1, 1)", Some(1))
    );
    let Some(Figure::Graph { graph, false_edge: Some([0, to]) }) = &verdict.figure else { panic!("{verdict:?}") };
    assert_eq!(graph.nodes[*to].label, "(1, 1)");
}

proptest! {
    #![proptest_config(crate::tests::seeded(64))]

    #[test]
    fn random_graphs_are_graded_as_by_a_naive_search(
        heaps in prop::collection::vec(1..4u8, 2..4),
        dropped in prop::option::of(any::<prop::sample::Index>()),
        added in prop::option::of(any::<[prop::sample::Index; 2]>()),
    ) {
        let (mut nodes, mut edges) = (vec![sorted(&heaps)], BTreeSet::new());
        let mut next = 0;
        while let Some(from) = nodes.get(next).cloned() {
            for to in naive_options(&from, &[1, 2, 3]) {
                nodes.extend((!nodes.contains(&to)).then(|| to.clone()));
                edges.insert((from.clone(), to));
            }
            next += 1;
        }
        let mut given = edges.clone();
        given.retain(|edge| dropped.is_none_or(|index| edges.iter().nth(index.index(edges.len())) != Some(edge)));
        given.extend(added.map(|[from, to]| (from.get(&nodes).clone(), to.get(&nodes).clone())));
        let expected = if given == edges { Correct } else if given.is_subset(&edges) { Partial } else { Wrong };
        let lines: Vec<String> = given.iter().map(|(from, to)| format!("{} -> {}", tuple(from), tuple(to))).collect();
        assert_all("graph", &format!("Nim{}", tuple(&heaps)), expected, &[&lines.join("\n")]);
    }
}
