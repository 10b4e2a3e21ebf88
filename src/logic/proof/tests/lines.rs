//! Each kind of line: what it allows, and a rejected proof for each of its side conditions.

use super::{accepts, check, problem, rejects};
use crate::verdict::Status;

#[test]
fn fix_names_the_leading_variables_afresh() {
    let exercise = problem("forall x: forall y in ordinal: x = x and y = y", "");
    for start in ["fix y, x", "fix u\nfix v", "fix u in nat, v in ordinal", "fix u, v in ordinal"] {
        accepts(&exercise, &format!("{start}\nqed"));
    }
    rejects(&exercise, "fix x, y, z", 1, "does not start with a `forall`");
    rejects(&exercise, "fix x, x", 1, "`x` already stands for something");
    rejects(&exercise, "fix x\nfix x", 2, "`x` already stands for something");
    rejects(&exercise, "fix n", 1, "`n` already stands for something");
    rejects(&exercise, "fix thing", 1, "`thing` already stands for something");
    rejects(&exercise, "fix x, y in nat", 1, "gives `y` the sort ordinal");
    rejects(&exercise, "fix x < 3", 1, "does not let you assume `x < 3`");
    rejects(&exercise, "fix or", 1, "is a keyword");
    rejects(&exercise, "fix (x)", 1, "is not a name");
    rejects(&exercise, "fix", 1, "a name is missing");
    rejects(&exercise, "have h: x = x", 1, "`x`");
    rejects(&problem("exists x: x = x", ""), "fix x", 1, "does not start with a `forall`");
    rejects(&problem("forall x: x = 0 implies forall y: x = 0", ""), "fix x, y", 1, "does not start with a `forall`");
}

#[test]
fn the_bounds_of_fixed_variables_are_left_to_assume() {
    let exercise = problem("forall x, y < n: x < n and y < n", "");
    accepts(&exercise, "fix x, y\nassume h: y < n and x < n\nqed by h");
    accepts(&exercise, "fix x\nassume h: x < n\nfix y\nqed by h");
    rejects(&problem("forall x < n: x < n", ""), "fix x\nhave h: x < n", 2, "does not follow");
}

#[test]
fn induct_gives_the_goal_for_smaller_values_only() {
    let exercise =
        problem("forall x in ordinal: good(x)", "up: forall x in ordinal: (forall y < x: good(y)) implies good(x)");
    accepts(&exercise, "induct z\nqed by up, smaller");
    rejects(&exercise, "induct z\nqed by smaller", 2, "does not follow");
    rejects(&exercise, "induct z\nhave h: z <= z by order\nqed by smaller, h", 3, "does not follow");
    rejects(&exercise, "induct z\nhave h: z < star implies good(star) by smaller", 2, "does not follow");
    rejects(&exercise, "fix z\nqed by up, smaller", 2, "`induct` gives it");
    rejects(&exercise, "induct y, z", 1, "names one variable");
    rejects(&problem("forall x in thing: p(x)", ""), "induct x", 1, "over a natural or an ordinal");
    rejects(&problem("exists x: lost(x)", ""), "induct x", 1, "does not start with a `forall`");
    let pairs = problem("forall x, y: size(x) = y", "");
    rejects(&pairs, "induct x\nhave h: 0 < x implies size(0) = 5 by smaller\nsorry", 3, "leaves a gap");
}

#[test]
fn assume_takes_only_what_the_goal_offers() {
    let exercise = problem("p(a) and q(a) and p(b) implies p(b)", "");
    accepts(&exercise, "assume h: p(b) and q(a) and p(a)\nqed by h");
    accepts(&exercise, "assume h: p(b)\nassume i: p(a) and q(a)\nqed by h");
    accepts(&exercise, "assume h: p(a)\nqed");
    accepts(&exercise, "assume h: not (p(a) and q(a) and p(b) implies p(b))\nqed by h");
    rejects(&exercise, "assume h: p(c)", 1, "does not let you assume");
    rejects(&exercise, "assume h: p(a) and p(c)", 1, "does not let you assume");
    rejects(&exercise, "assume h: p(a)\nassume i: p(a)", 2, "does not let you assume");
    rejects(&exercise, "assume h: p(a) by order", 1, "takes no reason");
    rejects(&problem("p(a) or q(a) implies p(a)", ""), "assume h: p(a)", 1, "does not let you assume");
    rejects(&problem("p(a) iff q(a)", ""), "assume h: p(a)", 1, "does not let you assume");
    rejects(&problem("p(a)", ""), "assume h: p(a)", 1, "does not let you assume");
    rejects(&problem("p(a)", ""), "assume h: not p(b)", 1, "does not let you assume");
    rejects(&problem("p(a) implies q(a)", ""), "assume h: p(a)\nqed by h", 2, "`q(a)` does not follow");
    accepts(&problem("a != b", "fa: p(a) \n fb: not p(b)"), "assume h: b = a\nqed by h, fa, fb");
    rejects(&problem("a != b", ""), "assume h: a = b\nqed by h", 2, "no contradiction follows");
}

#[test]
fn an_inner_proof_keeps_its_names_to_itself() {
    let exercise = problem("p(a)", "");
    let inner = "have all: forall x: lost(x) implies lost(x)\n  fix x\n  assume h: lost(x)\n  qed by h\n";
    rejects(&exercise, &format!("{inner}have i: lost(x)"), 5, "`x`");
    rejects(&exercise, &format!("{inner}qed by h"), 5, "nothing named `h`");
    rejects(&exercise, &format!("{inner}{inner}qed by all"), 9, "does not follow");
    rejects(&exercise, "have h: p(a)\n  qed by h\nqed by h", 2, "nothing named `h`");
    rejects(&exercise, "have h: p(a) by h", 1, "nothing named `h`");
    let hidden = "assume h: p(a)\nhave i: q(a) implies q(a)\n  assume h: q(a)\n  qed by h\nqed by h";
    accepts(&problem("p(a) implies p(a)", ""), hidden);
}

#[test]
fn obtain_names_a_new_witness() {
    let exercise =
        problem("exists x in thing: p(x)", "some: exists x in thing: p(x) \n pair: exists x: exists y < x: lost(y)");
    accepts(&exercise, "obtain z in thing with h: p(z) by some\nqed by h");
    accepts(&exercise, "obtain u in nat, v < u with h: lost(v) by pair\nhave i: v < u and lost(v) by h\nqed by some");
    accepts(&exercise, "obtain u, v in thing with h: u = a and v = b\nhave i: v = b by h\nqed by some");
    rejects(&exercise, "obtain z in thing with h: q(z) by some", 1, "does not follow");
    rejects(&exercise, "obtain z in thing with h: p(z) by some\nhave i: p(a) by h", 2, "does not follow");
    rejects(&exercise, "obtain a in thing with h: p(a) by some", 1, "already stands for something");
    rejects(&exercise, "obtain u, u with h: u = u", 1, "already stands for something");
    rejects(&exercise, "obtain z with h: p(z) by some", 1, "the sort nat, but the sort thing");
    rejects(&exercise, "obtain z with h: z = star", 1, "does not follow");
    rejects(&exercise, "obtain z", 1, "`with` is missing");
    let twice = "obtain y in thing with h: p(y) by some\nobtain z in thing with i: p(z) by some\nhave j: y = z by h, i";
    rejects(&exercise, twice, 3, "does not follow");
}

#[test]
fn a_chain_joins_its_ends_by_the_strictest_relation() {
    let facts = "e: n = m \n le: m <= k \n lt: k < star \n same: star = moon \n pq: p(a) iff q(a)";
    let proves = |claim, chain| check(&problem(claim, facts), &format!("have h: {chain}\nqed by h")).is_ok();
    assert!(proves("n <= k", "n = m by e\n  <= k by le"));
    assert!(!proves("n < k", "n = m by e\n  <= k by le"));
    assert!(!proves("n = k", "n = m by e\n  <= k by le"));
    assert!(proves("m <= k", "m <= k by le\n  = k"));
    assert!(proves("n < moon", "n = m by e\n  <= k by le\n  < star by lt\n  = moon by same"));
    assert!(!proves("n <= moon", "n = m by e\n  <= k by le\n  < star by lt\n  = moon by same"));
    assert!(proves("n < moon", "moon = star by same\n  > k by lt\n  >= m by le\n  = n by e"));
    assert!(proves("n <= k", "k >= m by le\n= n by e"));
    assert!(proves("q(a) iff not not q(a)", "q(a) iff p(a) by pq\n  iff not not q(a) by pq"));
    assert!(!proves("n = m", "n = m by e\n  <= k by le"), "the name stands for the ends alone");
    let exercise = problem("p(a)", facts);
    rejects(&exercise, "have h: n = m by e\n  < k by le", 2, "`m < k` does not follow");
    rejects(&exercise, "have h: n = m\n  <= k by le", 1, "does not follow");
    rejects(&exercise, "have h: n = m by e\n  = m by h", 2, "nothing named `h`");
    rejects(&exercise, "have h: m <= k by le\n  >= m by le", 2, "does not fit the chain");
    rejects(&exercise, "have h: n = m by e\n  iff m = m", 1, "takes no reason");
    rejects(&exercise, "have h: p(a) iff q(a) by pq\n  = q(a)", 2, "does not fit the chain");
    rejects(&exercise, "have h: 0 != 1\n  = 1", 2, "no chain");
    rejects(&exercise, "have h: n = m and m = m by e\n  = m", 2, "no chain");
    rejects(&exercise, "= n", 1, "no chain");
    rejects(&exercise, "have h: a = a\n  < b", 2, "only numbers are ordered");
}

#[test]
fn sorry_is_wrong_but_the_rest_is_checked() {
    let exercise = problem("p(a)", "");
    for proof in
        ["sorry", "qed sorry", "qed by sorry", "have h: p(a) sorry\nqed by h", "obtain x with h: p(a) sorry\nsorry"]
    {
        rejects(&exercise, proof, 1, "leaves a gap");
    }
    rejects(&exercise, "have h: p(a)\n  sorry\nqed by h", 2, "leaves a gap");
    rejects(&exercise, "have h: p(b) sorry\nqed by h", 2, "does not follow");
    rejects(&exercise, "sorry about this", 1, "nothing may follow `sorry`");
    assert_eq!(check(&exercise, "have h: p(b) sorry\n???").unwrap_err().verdict().status(), Status::Wrong);
}

#[test]
fn layout_must_show_the_structure() {
    let exercise = problem("a = a", "");
    rejects(&exercise, "# only a remark", 1, "the proof is unfinished");
    rejects(&exercise, "have h: a = a\n\n# more to come", 1, "the proof is unfinished");
    rejects(&exercise, "have h: a = a\n  have i: a = a", 2, "the proof of `h` is unfinished");
    rejects(&exercise, "have h: a = a\n  have i: a = a\nqed", 3, "the proof of `h` is unfinished");
    rejects(&exercise, "have h: a = a\n    have i: a = a\n  qed\nqed", 3, "does not line up");
    rejects(&exercise, "have h: a = a\n  qed\n  qed", 3, "does not line up");
    rejects(&exercise, "have h: a = a by order\n  qed\nqed", 2, "does not line up");
    rejects(&exercise, "qed\nqed", 2, "already ended");
    rejects(&exercise, "have h: p(a)\nThis is obvious.", 1, "does not follow");
}

#[test]
fn malformed_lines_are_unreadable() {
    let exercise = problem("a = a", "digits: a = a");
    for (line, reason) in [
        ("Clearly both sides agree.", "not a line of a proof"),
        ("asume h: a = a", "did you mean `assume`?"),
        ("have h: a = a by", "nothing is cited"),
        ("qed digits", "does not belong here"),
        ("qed by digit", "did you mean `digits`?"),
        ("have h: n + 1", "a statement is needed"),
        ("have h: a = n", "have one sort"),
        ("have h: p(a) iff n", "joins two statements"),
        ("have h: a + 1 = 2", "a number or another built-in value is needed"),
        ("have h: lost(star)", "the sort ordinal, but the sort nat"),
        ("have h: p(n - 1)", "but the sort thing"),
        ("have h: (if p(a) then a else n) = a", "different sorts"),
        ("have h: (least x: lost(x)) = 0", "cannot use `least`"),
        ("have h: forall x in n - 1..n: 0 <= x", "more than naturals"),
        ("have h: forall x in {n - 1}: 0 <= x", "more than naturals"),
        ("have h: forall x in {1} union {2}: 0 <= x", "must be written out"),
        ("have h: forall (x, y) in {(1, 2)}: x = x", "plain names"),
        (&format!("have h: {} true", "forall x: ".repeat(64)), "nest only 63 deep"),
    ] {
        rejects(&exercise, line, 1, reason);
        assert_eq!(check(&exercise, line).unwrap_err().verdict().status(), Status::Unreadable, "{line}");
    }
    let mut strict = exercise;
    strict.rules.clear();
    rejects(&strict, "qed by order", 1, "does not allow the rule `order`");
}

#[test]
fn proofs_are_read_as_students_type_them() {
    let exercise = problem("forall x: x <= x ⊕ 0", "is_zero: forall x: x ⊕ 0 = x");
    let plain = "fix x\nhave h: x <= x ⊕ 0\n  have s: x <= x by order\n    = x ⊕ 0 by is_zero\n  qed by s\nqed by h";
    for proof in [
        plain.to_owned(),
        plain.replace("  ", "\t"),
        plain.replace("  ", "\u{a0}\u{a0}\u{a0}"),
        plain.replace("  have", "\thave").replace("  qed", "    qed"),
        plain.replace('\n', "\r\n"),
        plain.replace('\n', ".\n") + ".",
        plain.replace('\n', "  # by and by: sorry\n\n   # remark\n"),
        format!("    {}", plain.replace('\n', "\n    ")),
        plain.replace("fix", "Fix").replace("qed", "QED").replace("by", "By").replace("order", "Order"),
        plain.replace("<=", "≤").replace(':', "：").replace("= x ⊕", "＝ x xor"),
        plain.replace("= x ⊕ 0 by is_zero", r"$= x \oplus 0$ by `is\_zero` and is_zero"),
    ] {
        accepts(&exercise, &proof);
    }
    for relation in ["<=", "≤", r"\le", r"\leq"] {
        accepts(&problem("n <= n", ""), &format!("have h: n = n\n  {relation} n by order\nqed by h"));
    }
    for relation in ["IFF", "<=>", "⇔", r"\iff"] {
        accepts(&problem("p(a) iff p(a)", ""), &format!("have h: p(a) iff p(a)\n  {relation} p(a)\nqed by h"));
    }
}

#[test]
fn spaces_after_a_bullet_or_a_dollar_change_nothing() {
    let exercise = problem("forall x: x ⊕ 0 = x ⊕ 0", "");
    for lead in ["-  ", "+    ", "$ ", "` "] {
        accepts(&exercise, &format!("{lead}fix x. have h: x ⊕ 0 = x ⊕ 0. qed by h"));
    }
}
