//! How the lines of a proof are read, through the whole grader.

use crate::grading::tests::ask;
use crate::verdict::Status::*;

fn by_arithmetic(claim: &str) -> String {
    format!("ask: proof\nsteps: natural\nrules: [arithmetic, order]\nclaim: '{claim}'")
}

#[test]
fn names_share_a_bound_in_any_words() {
    for claim in ["forall x, y: x > 0 and y > 0 implies x + y >= 2", "forall x, y > 0: x + y >= 2"] {
        let part = ask(&by_arithmetic(claim));
        for start in [
            "Let x, y >= 1",
            "Let x and y > 0",
            "Let x > 0, y > 0",
            "Let x, y with x > 0 and y > 0",
            "Let x, y >= 1\nSuppose x > 0",
            "Induct x, y > 0 on x + y",
            "Induct x, y >= 1 on x + y\nSuppose x > 0",
        ] {
            part.grades(Correct, "", &[&format!("{start}\nThen x + y >= 2")]);
        }
        part.grades(Wrong, "false at x = 1, y = 1", &["Let x, y >= 1\nThen x + y >= 3"]);
        part.grades(Wrong, "false at x = 0, y = 0", &["Let x, y\nThen x + y >= 2"]);
        part.grades(Wrong, "does not start with a `forall`", &["Let x, y, z > 0"]);
    }
    ask(&by_arithmetic("forall n, m > 0: forall a, b < n: a + b + 2 <= 2n + m")).grades(
        Correct,
        "",
        &["Let n, m > 0, a, b <= n - 1\na + b + 2 <= 2n"],
    );
}

#[test]
fn no_counterexample_breaks_a_bound_that_could_not_be_shared() {
    let part = ask(&by_arithmetic("forall x, y: y > 0 implies x + y >= 1"));
    part.grades(Correct, "", &["Let x, y >= 1\nx + y >= 1"]);
    part.grades(Wrong, "does not follow", &["Let x, y >= 1\nx + y >= 2", "Let x, y >= 1\nInduct x\nx >= 1"]);
    let inner = "Claim forall x, y: y > 0 implies y >= 1\n  Let x, y >= 1";
    part.grades(Wrong, "false at x = 0", &[&format!("{inner}\nLet x, y\nx >= 1"), "Let x in nat, y >= 1\nx >= 1"]);
}

#[test]
fn a_step_that_may_have_been_misread_is_not_called_false() {
    let part = ask(&by_arithmetic("forall n, m: odd(n) and m > 0 implies odd(n + 2)"));
    for (status, reason, lines) in [
        (Unreadable, "could be a congruence", "n + 2 = 2k + 3\n  = 1 (mod 2)"),
        (Unreadable, "could be a congruence", "n + 2 = 2k + 3\n  = 1 mod 2"),
        (Unreadable, "could be a congruence", "n + 2 = 2k + 3\n  = 3 + 2k = 1 (mod 2)"),
        (Unreadable, "could be a congruence", "n + 4 = n + 2 (mod 2)\n  = 2 + n"),
        (Unreadable, "could be a congruence", "n = 3 (mod 2)\n  = 2 + 1"),
        (Correct, "", "n + 4 = n + 2 (mod 2)\n  = n (mod 2)\n  = 1"),
        (Wrong, "is false", "n + 4 = n + 2 (mod 2)\n  = n + 1 (mod 2)"),
        (Wrong, "is false", "n = 2k + 1\n  = n mod 2"),
        (Unreadable, "a bullet or a minus sign", "- n <= 0"),
        (Correct, "", "- n > 0"),
        (Wrong, "is false", "- n > 0\n- n <= 0"),
        (Correct, "", "(3) - 1 = 2"),
        (Correct, "", "(1) - n > 0\n(2) - n + 1 > 1"),
        (Wrong, "is false", "(0) - 1 = 1"),
        (Unreadable, "the rest of the line above", "  and m > 0"),
        (Correct, "", "  and n > 0"),
        (Wrong, "is false", "n > 0\nand m > 0"),
    ] {
        part.grades(status, reason, &[&format!("Let n, m\nSuppose odd(n)\nObtain k such that n = 2k + 1\n{lines}")]);
    }
}

#[test]
fn among_ordinals_a_witness_is_an_ordinal_unless_a_natural_will_do() {
    let part = ask(&by_arithmetic("forall x, y in ordinal: x < y implies 0 < y"));
    let after = |lines| format!("Let x, y with x < y\n{lines}");
    part.grades(
        Correct,
        "",
        &[&after("Obtain a such that x <= a and a < y"), &after("Obtain a with a = 0 and a < y\na + 1 = 1 + a")],
    );
    part.grades(Wrong, "false at x = ω", &[&after("Obtain a in nat such that x <= a and a < y")]);
    part.grades(
        Wrong,
        "`exists a in ordinal: x < a and a < y` does not follow",
        &[&after("Obtain a such that x < a and a < y")],
    );
}

#[test]
fn a_witness_keeps_its_sort_however_that_is_written() {
    let part = ask(&by_arithmetic("forall x in ordinal: exists a in ordinal: x <= a"));
    for names in [r"k \in \mathbb{N}", "natural k", "natural numbers j, k", "k IN nat", "k\tin\tnat"] {
        part.grades(Wrong, "false at x = ω", &[&format!("Let x\nObtain {names} such that x <= k")]);
    }
    part.grades(Wrong, "does not follow", &["Let x\nObtain k in nat, j such that x <= k"]);
    part.grades(Correct, "", &["Let x\nObtain j in nat, k such that x <= k and j = 0"]);
}

#[test]
fn each_witness_is_a_natural_if_it_can_be() {
    let facts = "facts: {div: 'forall x in ordinal: exists q in ordinal, r in nat: x = ω * q + r'}";
    let part = ask(&format!("{}\n{facts}", by_arithmetic("forall x in ordinal: x = x")));
    let start = |names| format!("Let x\nObtain {names} such that x = ω * q + r by div");
    for names in ["q, r", "r, q", "r in nat, q", "q in ordinal, r"] {
        part.grades(Correct, "", &[&format!("{}\n1 + r = r + 1", start(names))]);
        part.grades(Wrong, "q = ω", &[&format!("{}\n1 + q = q + 1", start(names))]);
    }
    part.grades(Correct, "", &["Let x\nObtain a, b such that x <= a or x <= b\nWlog a <= b"]);
}

#[test]
fn the_first_line_of_a_chain_of_equivalences_may_be_only_its_left_side() {
    let facts = "facts: {f: 'forall n: losing(Nim(n)) iff n = 0'}";
    let part = ask(&format!("{}\n{facts}", by_arithmetic("forall n: winning(Nim(n)) iff n > 0")));
    let chain = "winning(Nim(n))\n  iff n != 0 by f\n  iff n > 0";
    for (status, reason, lines) in [
        (Correct, "", chain),
        (Correct, "", &format!("0 < n < 2\n<=> n = 1\n(forall k: k >= n)\n iff (forall j: n <= j)\n{chain}")),
        (Wrong, "`winning(Nim(n))` is false at n = 0", &format!("{chain}\nSo winning(Nim(n))")),
        (Wrong, "is false at n = 1", "n > 0\n  iff n > 1"),
        (Unreadable, "run on into the next line", "n = 0\nor n > 0"),
        (Unreadable, "run on into the next line", "n > 1\n=> n > 0"),
    ] {
        part.grades(status, reason, &[&format!("Let n\n{lines}")]);
    }
}

#[test]
fn prose_after_let_is_no_list_of_names() {
    let part = ask(&by_arithmetic("forall n: n > 0 implies n + n >= 2"));
    for start in [
        "Let n be a natural number and suppose n > 0",
        "Fix n, and assume that n > 0",
        "Let n. Let us suppose n > 0",
        "Let n > 0 and let m = n",
    ] {
        part.grades(Correct, "", &[&format!("{start}.\nThen n + n >= 2.")]);
    }
    part.grades(
        Correct,
        "",
        &[
            "Let us be a natural",
            "Let assume > 0\n0 = 0 and assume - 1 >= 0",
            "Let n > 0\nFor contradiction, suppose n + n < 2",
        ],
    );
    for line in ["We consider two cases", "Take cases on n", "Consider Nim(n, n)", "Induct on the size of n"] {
        part.grades(Unreadable, "not a new name", &[&format!("Let n > 0\n{line}")]);
    }
    part.grades(Unreadable, "is not a sort", &["Let n > 0\nLet m be the largest heap"]);
    part.grades(Wrong, "does not start with a `forall`", &["Let n > 0\nLet m < n", "Let n, m in nat"]);
}

#[test]
fn a_final_modulus_puts_the_whole_chain_in_doubt() {
    let part = ask(&by_arithmetic("forall n: odd(n) implies odd(n + 2)"));
    for (status, reason, lines) in [
        (Unreadable, "could be a congruence", "n + 2 = 2k + 3 = 1 mod 2"),
        (Unreadable, "could be a congruence", "n + 2 = n = 1 mod 2"),
        (Unreadable, "could be a congruence", "n + 2 = 2k + 3\n  = 3\n  = 1 (mod 2)"),
        (Unreadable, "could be a congruence", "n + 2 = n\n  = 2k + 1 = 1 mod 2"),
        (Wrong, "is false", "n + 2 = 2k + 3 = (1 mod 2)"),
        (Wrong, "is false", "n = 0 (mod 2)\n  = 2 (mod 2)"),
        (Wrong, "is false", "n + 2 = n\nn = 1 (mod 2)"),
        (Correct, "", "n mod 2 = 3 mod 2 = 1"),
    ] {
        part.grades(status, reason, &[&format!("Let n\nSuppose odd(n)\nObtain k such that n = 2k + 1\n{lines}")]);
    }
}

#[test]
fn headings_that_share_a_line_stand_side_by_side() {
    let part = ask(&by_arithmetic("forall n: n + n >= n"));
    part.grades(
        Correct,
        "",
        &[
            "Let n.\nCase n = 0: n + n = 0. Case n > 0: n + n > n.",
            "Let n. Case n = 0: n + n = 0. Otherwise: n + n > n.",
            "Let n. Case 1: n = 0. Then n < 1. Case 2: n > 0.\n  Then n >= 1.",
            "Induct n. Base: 0 = 0. Step: Case n = 0: n < 1. Otherwise: n > 0.",
            "Let n.\nCase n < 2: Case n < 3: n < 2.\nOtherwise: n > 1.",
        ],
    );
    part.grades(Wrong, "is false", &["Let n.\nCase n = 0: n < 1. Otherwise: n < 1.", "Let n. Case n = 0: n > 1."]);
    part.grades(Unreadable, "inner cases", &["Let n.\nCase n < 2: Case n = 0: n < 1. Case n = 1: n > 0."]);
}

#[test]
fn a_word_that_is_a_name_stays_before_a_minus() {
    let part = ask(&format!("{}\nsymbols: {{first: nat}}", by_arithmetic("forall n: n + n >= n")));
    let start = "Let n. Let next = n + 1.";
    part.grades(Correct, "", &[&format!("{start} Then next - 1 = n. So -1 < n."), "Let n. next -1 < 0."]);
    part.grades(Wrong, "is false", &[&format!("{start} next - 1 < 0")]);
    part.grades(Wrong, "does not follow", &["Let n. first - 1 < 0"]);
}

#[test]
fn comparisons_side_by_side_are_not_multiplied() {
    let part = ask(&by_arithmetic("forall x, y: x + y + 2 > 1"));
    for (status, reason, line) in [
        (Wrong, "y = 1", "$x >= 0$ $y <= 0$"),
        (Wrong, "y = 1", r"`x \ge 0` `y \le 0`"),
        (Correct, "", "$x + 1 > 0$ $y + 1 > 1 - 1$ $y >= 0$"),
        (Correct, "", "$x$ <= $2$ $x$ <= $3x$"),
        (Correct, "", "$x <= x$ $+ 1 <= x + 2$"),
        (Correct, "", r"$x = 0 \lor$ $x > 0$"),
        (Correct, "", "$x = 0$ $or x > 0$"),
        (Correct, "", r"$x = 0 \text{ or }$ $x > 0$"),
        (Correct, "", "$$x >= 0$$ $$y >= 0$$"),
        (Correct, "", "x <= 2 x <= 3 x"),
        (Wrong, "is false", "$x >= 0$ $(y + 1) <= 0$"),
        (Wrong, "y = 1", "$x >= 0$ $|y| <= 0$"),
        (Wrong, "y = 1", "$x >= 0$$y <= 0$"),
        (Unreadable, "is ambiguous", "x >= 0 y <= 0"),
    ] {
        part.grades(status, reason, &[&format!("Let x, y.\nThen {line}.")]);
    }
}

#[test]
fn an_iff_that_may_reach_further_is_not_called_false() {
    let facts = "facts: {f: 'forall n: losing(Nim(n)) iff n = 0'}";
    let part = ask(&format!("{}\n{facts}", by_arithmetic("forall n: n + 1 > 0")));
    for (status, reason, lines) in [
        (Unreadable, "the second `iff`", "n + 1 > 1\n  iff n < 0 iff n = 0"),
        (Unreadable, "the second `iff`", "n + 1 > 1\n  iff (n > 0) iff (n != 0)"),
        (Correct, "", "n + 1 > 1\n  iff (n < 0 iff n = 0)"),
        (Unreadable, "takes no reason", "By f, winning(Nim(n))\n  iff n != 0"),
        (Correct, "", "By f, winning(Nim(n)) iff n != 0\n  iff n > 0"),
        (Wrong, "is false", "n > 0 iff n > 1\n  iff n >= 2"),
        (Unreadable, "run on", "(n > 0 iff n > 1)\n  iff n != 1"),
        (Unreadable, "run on", "n + 1 = 1\n  iff n >= 0\n  and n <= 0"),
        (Wrong, "is false", "n + 1 = 1\n  iff n >= 0\nand so n <= 0"),
        (Unreadable, "run on", "n > 0\n\\Longrightarrow n != 0"),
        (Unreadable, "run on", "n > 0\n|| n = 0"),
    ] {
        part.grades(status, reason, &[&format!("Let n\n{lines}")]);
    }
}

#[test]
fn a_heading_whose_depth_is_in_doubt_makes_no_proof_wrong() {
    let part = ask(&by_arithmetic("forall n, m: n + m >= n"));
    part.grades(
        Unreadable,
        "inside the case before it or beside it",
        &[
            "Let n, m.\nCase n = 0: Then 2n = 0. Case m = 0: n + m = 0. Otherwise: n + m = m.\nOtherwise: n >= 1.",
            "Let n, m.\nCase n = 0:\n  n < 1. Case n > 0: n >= 1.",
        ],
    );
    part.grades(Wrong, "is false", &["Let n, m.\nClaim n >= 0\n  Case n = 0: n < 1. Case n > 0: n >= 1.\nn > 0"]);
    part.grades(Correct, "", &["Induct on n.\nBase: Induct on m. Base: m = 0.\n Step: m >= 0.\nStep: Let m."]);
    part.grades(
        Unreadable,
        "inner cases",
        &["Induct on n.\nBase: Let m.\nStep: Induct on m. Base: m = 0. Step: m >= 0."],
    );
}

#[test]
fn a_witness_is_an_ordinal_whatever_an_uncited_fact_gives() {
    let facts = "symbols: {p: '(ordinal) -> bool'}\nfacts: {one: 'exists a in ordinal: p(a)', two: 'exists n: p(n)'}";
    let part = ask(&format!("{}\n{facts}", by_arithmetic("exists a in ordinal: p(a)")));
    let start = "Obtain k < 3, a such that p(a) and k = 0";
    let below = "Claim forall b < a: b = b\n  Let b be an ordinal.";
    part.grades(Correct, "", &[&format!("{start} by one"), &format!("{start} by two\n{below}")]);
    part.grades(Wrong, "It would follow `by two`", &[start]);
    part.grades(Wrong, "cites both", &[&format!("{start} by one, two")]);
}

#[test]
fn one_witness_may_have_to_be_a_natural_and_another_an_ordinal() {
    for more in ["small(r)", "small(r + 1)", "(forall i < r: 1 + i = i + 1)"] {
        let claim = format!("forall x in ordinal: exists q in ordinal, r in nat: x = ω * q + r and {more}");
        let keys = format!("define: {{small(n): n < n + 1}}\nfacts: {{div: '{claim}'}}");
        let proof = format!("Let x\nObtain q, r such that x = ω * q + r and {more} by div");
        ask(&format!("{}\n{keys}", by_arithmetic(&claim))).grades(Correct, "", &[&proof]);
    }
}

#[test]
fn a_condition_may_be_supposed_before_the_rest_of_the_goal_is_taken() {
    let part = ask(&by_arithmetic("forall x, y: x > 0 and y > 0 implies x + y > 1"));
    part.grades(
        Correct,
        "",
        &["Let x > 0 and let y > 0.", "Let x and suppose x > 0. So x >= 1. Let y and suppose y > 0."],
    );
    part.grades(Wrong, "false at x = 1, y = 1", &["Let x > 0. Let y > 0. Then x + y > 2."]);
    let keys = "symbols: {p: '(nat) -> bool'}\nfacts: {all: 'forall n: p(n)'}";
    let part = ask(&format!("{}\n{keys}", by_arithmetic("forall x, y: x > 0 and y > 0 implies p(x + y)")));
    part.grades(Correct, "", &["Let x > 0 and let y > 0. Then p(x + y) by all."]);
    part.grades(Wrong, "does not let you assume", &["Let x > 1 and let y > 0.", "Let x > 0 and let y > 1."]);
    let proof = "Let x, y. Suppose for contradiction that x < y and assume y < x. Contradiction.";
    ask(&by_arithmetic("forall x, y: not (x < y and y < x)")).grades(Correct, "", &[proof]);
}
