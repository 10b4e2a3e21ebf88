//! Natural steps and the words of a proof: what each allows, and each side condition.

use super::{accepts, check, natural, problem, rejects};
use crate::logic::proof::review::LineState::{self, *};
use crate::meter::Meter;
use crate::verdict::Status;

const STEPS: &str = "
    empty: lost(0)
    three: forall x: lost(x) implies lost(x + 3)";
const THINGS: &str = "
    pq: forall x in thing: p(x) implies q(x)
    qr: forall x in thing: q(x) implies exists y in thing: r(x, y)
    every: (forall x in thing: q(x)) implies p(a)";

#[test]
fn a_step_uses_the_statements_in_scope_but_names_its_fact() {
    let exercise = natural("p(a) implies q(a)", THINGS);
    accepts(&exercise, "suppose p(a)\nq(a) by pq");
    rejects(&exercise, "suppose p(a)\nq(a)", 2, "It would follow `by pq`");
    rejects(&exercise, "suppose p(a)", 1, "stops here, but `q(a)` does not follow yet. End with `qed by pq`");
    rejects(&exercise, "suppose p(a)\nexists y: r(a, y) by pq, qr", 2, "cites both `pq` and `qr`");
    rejects(&exercise, "claim p(a) implies p(a)\n  suppose p(a)\nq(a) by pq", 3, "does not follow");
    let exercise = natural("forall x: lost(3x)", STEPS);
    rejects(&exercise, "lost(0)", 1, "`by empty`");
    rejects(&exercise, "induct x\ncase x > 0:\n  so lost(3(x - 1))", 3, "`by smaller`");
}

#[test]
fn two_statements_are_opened_only_if_both_are_named() {
    let exercise = natural("(forall x in thing: p(x)) implies q(a)", THINGS);
    accepts(&exercise, "suppose all: forall x: p(x)\nq(a) by pq, all");
    accepts(&exercise, "suppose forall x: p(x)\nso q(a) by pq");
    rejects(&exercise, "suppose all: forall x: p(x)\nq(a) by pq", 2, "`by pq, all`");
}

#[test]
fn a_difference_is_an_instance_only_where_it_is_not_negative() {
    let exercise = natural("forall x: x > 0 implies lost(x - 1)", "all: forall x: lost(x)");
    accepts(&exercise, "let x > 0\nlost(x - 1) by all");
    rejects(&exercise, "let x\nlost(x - 1) by all", 2, "only where that is known not to be negative");
    rejects(&exercise, "let x > 0\nlost(x - 2) by all", 2, "not to be negative");
    accepts(&exercise, "let x > 0\nobtain y with x = y + 1\nlost(y) by all");
    rejects(&exercise, "let x\nobtain y with x = y + 1", 2, "does not follow");
    rejects(&exercise, "let x > 0\nobtain y with x = 2y", 2, "does not follow");
    rejects(&exercise, "let x\nlet y = x - 1\nlost(y) by all", 3, "not to be negative");
    rejects(
        &natural("forall x in ordinal: good(x)", "all: forall x: lost(x)"),
        "let x\nlost(x - 1) by all",
        2,
        "does not follow",
    );
}

#[test]
fn only_obtain_names_the_witness_of_a_fact() {
    let exercise = natural("q(a) implies exists y in thing: r(a, y) or p(y)", THINGS);
    accepts(&exercise, "suppose q(a)\nobtain y such that r(a, y) or p(y), by qr");
    rejects(&exercise, "suppose q(a)\nexists y: r(a, y) or p(y) by qr", 2, "does not follow");
    rejects(&exercise, "obtain y such that r(a, y), by qr", 1, "does not follow");
    rejects(&exercise, "suppose q(a)\nobtain y such that r(a, y) and r(y, y), by qr", 2, "does not follow");
    let swapped =
        natural("exists y in thing: forall x in thing: r(x, y)", "each: forall x in thing: exists y in thing: r(x, y)");
    rejects(&swapped, "obtain y such that forall x: r(x, y), by each", 1, "does not follow");
}

#[test]
fn a_supposition_is_the_antecedent_or_denies_the_goal() {
    let exercise = natural("forall x, y: x > 0 and y <= x implies y < 2x", "");
    accepts(&exercise, "let x, y\nsuppose x >= 1\nsuppose not x < y");
    accepts(&exercise, "let x, y with x > 0 and y <= x\nsuppose for contradiction that y >= 2x\ncontradiction");
    accepts(&exercise, "let x, y\nsuppose not\ncontradiction");
    rejects(&exercise, "let x, y\nsuppose x > 1", 2, "stops here, but `not (0 < x and y <= x)`");
    rejects(&natural("lost(n)", ""), "suppose lost(n)", 1, "does not let you assume");
    rejects(&natural("lost(n)", ""), "suppose not\ncontradiction", 2, "no contradiction follows");
}

#[test]
fn cases_must_cover_the_goal_and_keep_their_assumptions() {
    let exercise = natural("forall x: x < 2 implies lost(x)", "zero: lost(0) \n one: lost(1)");
    accepts(&exercise, "let x < 2\ncase x = 0:\n  qed by zero\ncase x = 1:\n  qed by one");
    accepts(&exercise, "Let x < 2.\nCase 1: x = 0.\nThen lost(x) by zero.\nCase 2: x = 1.\nThen lost(x) by one.\n∎");
    accepts(&exercise, "let x < 2\ncase x = 0: qed by zero\notherwise: lost(x) by one\nso lost(x)\nqed");
    rejects(&exercise, "let x < 2\ncase x = 0:\n  qed by zero", 2, "need not cover everything: `x = 0`");
    rejects(&exercise, "let x < 2\ncase x = 0:\n  qed by zero\notherwise:\n  qed by zero", 5, "does not follow");
    rejects(&exercise, "let x < 2\ncase x = 0:\n  x < 1\notherwise:\n  qed by one", 3, "the proof of this case stops");
    rejects(&exercise, "let x < 2\notherwise:", 2, "no case comes before");
    rejects(&exercise, "let x < 2\ncase x = 0: sorry\notherwise: sorry\ncase x = 1:", 4, "leave no room");
}

#[test]
fn suffices_must_give_the_goal() {
    let exercise = natural("(forall x in thing: p(x)) implies p(a) and q(b)", THINGS);
    accepts(&exercise, "suppose forall x: p(x)\np(a) and p(b)\nit suffices to show p(b), by pq");
    rejects(&exercise, "suppose forall x: p(x)\nsuffices p(a)", 2, "does not follow");
    rejects(&exercise, "suffices false", 1, "stops here, but `false`");
}

#[test]
fn base_and_step_are_both_needed_and_lack_smaller() {
    let exercise = natural("forall x: lost(3x)", STEPS);
    let (base, step) = ("base:\n  lost(0) by empty", "step:\n  lost(3x + 3) by three");
    accepts(&exercise, &format!("induct x\n{base}\n{step}"));
    accepts(&exercise, &format!("let x\nby induction on x\n{step}\n{base}"));
    accepts(
        &exercise,
        "Induction on x.\nBase case (x = 0): lost(3x) by empty.\nInductive step:\n  Suppose lost(3x). Then lost(3(x + 1)) by three and the induction hypothesis.",
    );
    rejects(&exercise, &format!("induct x\n{base}"), 1, "has no `step:`");
    rejects(&exercise, &format!("induct x\n{step}"), 1, "has no `base:`");
    rejects(&exercise, "induct x\nbase:\n  qed by smaller", 3, "nothing named `smaller`");
    rejects(&exercise, &format!("induct x\n{base}\n{base}"), 4, "no induction waits");
    rejects(&exercise, &format!("induct x\n{base}\nstep:\n  lost(3x + 6) by three"), 5, "does not follow");
    rejects(&natural("forall x in ordinal: good(x)", ""), "induct x\nbase:", 2, "for a natural n");
}

#[test]
fn no_words_are_passed_over() {
    let exercise = natural("forall x: lost(3x)", STEPS);
    let proof = |induct, base, step| format!("{induct}\n{base}:\n  qed by empty\n{step}:\n  qed by three");
    for (base, step) in [("Base case, x = 0", "Step (x → x + 1)"), ("Basis for x=0", "step from y to y + 1")] {
        accepts(&exercise, &proof("induct x in nat", base, step));
    }
    for base in ["base case x = 1", "base y = 0", "base 1 = 2 by nothing"] {
        rejects(&exercise, &proof("induct x", base, "step"), 2, "the base is the goal at x = 0");
    }
    for step in ["step from x to x + 2", "step (x - 1 → x)", "step lost(3x + 3) by three"] {
        rejects(&exercise, &proof("induct x", "base", step), 4, "the step goes from x to x + 1");
    }
    rejects(&exercise, &proof("induct x >= 1", "base", "step"), 1, "takes no condition");

    let exercise = natural("forall x >= 1: lost(x)", "all: forall x >= 1: lost(x)");
    for start in ["induct x >= 1", "let x be a natural number", "let x\ninduct x > 0", "induct x > 0 on 2x"] {
        accepts(&exercise, &format!("{start}\nqed by all"));
    }
    rejects(&exercise, "induct x since 1 = 2", 1, "since");
    rejects(&natural("forall x: lost(x)", ""), "induct x < 5", 1, "does not let you assume `x < 5`");
    rejects(&exercise, "let x\ninduct x in ordinal", 2, "the sort nat");
    rejects(&exercise, "let x be a number less than 0", 1, "`number less than 0` is not a sort");
    rejects(&exercise, "suppose not\nforall x >= 1: lost(x) by all\ncontradiction\nsorry", 4, "leaves a gap");
    let settled = "suppose not\nforall x >= 1: lost(x) by all\ncontradiction\nqed by";
    accepts(&exercise, &format!("{settled} all"));
    rejects(&exercise, &format!("{settled} magic"), 4, "nothing named `magic`");
}

#[test]
fn what_lies_above_an_ordinal_is_an_ordinal() {
    for claim in ["forall x > star: good(x)", "forall x >= next(0): good(x)", "forall x > star + 1: good(x)"] {
        rejects(&natural(claim, "all: forall x: good(x)"), "let x\nqed by all", 2, "does not follow");
        accepts(&natural(claim, "all: forall x in ordinal: good(x)"), "let x\nqed by all");
    }
    let facts = "all: forall x in ordinal: good(x) \n some: exists x in ordinal: forall y > x: lost(0)";
    let exercise = natural("forall x in ordinal: forall y > x: good(y)", facts);
    accepts(&exercise, "let x\nforall y > x: good(y) by all");
    let exercise = problem("exists x in ordinal: forall y > x: lost(0)", facts);
    accepts(&exercise, "obtain z in ordinal with h: forall y > z: lost(0) by some\nqed by h");
    let exercise = problem("forall x in ordinal: forall y <= x: y <= x", "");
    assert_eq!(exercise.statement().lines().next(), Some("Claim: forall x in ordinal: forall y <= x: y <= x"));
    accepts(&exercise, "fix x, y\nassume h: y <= x\nqed by h");
}

#[test]
fn a_name_stands_in_a_bound_as_its_term_would() {
    let exercise = natural("lost(0)", "all: forall x: good(x) \n zero: lost(0)");
    let proof = |term| format!("let s = {term}\nforall y >= s: good(y) by all\nqed by zero");
    accepts(&exercise, &proof("n / 2"));
    rejects(&exercise, &proof("star + 1"), 2, "does not follow");
    rejects(&exercise, &proof("max(ω, 1/2)"), 2, "`y in nat` or `y in ordinal`");
}

#[test]
fn what_lies_below_omega_is_a_natural() {
    let scope = crate::language::syntax::Scope::default();
    let vocabulary = super::Vocabulary::declare(&[("lost", "(nat) -> bool")]).unwrap();
    let read = |text| crate::language::syntax::parse(text, &vocabulary.scope(&scope)).unwrap();
    let (claim, facts) = (read("forall x < ω: lost(x)"), vec![("all".into(), read("forall x: lost(x)"))]);
    let exercise =
        super::Problem::new(vocabulary.clone(), vocabulary.scope(&scope), claim, facts, vec![], super::Steps::Natural);
    for proof in ["let x\nqed by all", "let x < ω\nqed by all", "let x\nsuppose x < ω\nqed by all"] {
        accepts(exercise.as_ref().unwrap(), proof);
    }
    accepts(&problem("forall x < ω: x < ω", ""), "fix x in ordinal\nassume h: x < ω\nqed by h");
    rejects(&natural("star < ω", ""), "qed", 1, "does not follow");
}

#[test]
fn with_cited_steps_what_lies_below_omega_stands_in_bounds_as_in_the_claim() {
    let above = "forall a > x: a > 0";
    let exercise = problem(&format!("forall y, x < ω: ({above}) implies ({above})"), "");
    let end = format!("assume x < ω\nassume h: {above}\nqed by h");
    accepts(&exercise, &format!("fix y\nassume y < ω\nfix x\n{end}"));
    accepts(&exercise, &format!("fix y, x\nassume y < ω\n{end}"));
    accepts(&exercise, &format!("fix y\nassume y < ω\ninduct x\n{end}"));
    let claim = format!("exists x < ω: {above}");
    accepts(&problem(&claim, &format!("some: {claim}")), &format!("obtain x < ω with h: {above} by some\nqed by some"));
}

#[test]
fn a_word_of_a_line_cannot_name_its_variable() {
    let exercise = natural("forall x, y: x = x", "");
    for line in ["let be", "let x, be", "let where", "let x, where", "induct on on", "obtain where with true"] {
        rejects(&exercise, line, 1, "cannot name a variable");
    }
    rejects(&exercise, "induct on", 1, "`on` cannot name");
    accepts(&exercise, "let on, y be naturals");
}

#[test]
fn a_full_stop_may_end_a_binder_and_any_word_may_be_a_name() {
    let facts = "all: forall x, y: lost(x + y)";
    for proof in [
        "have h: forall x. ∀y. lost(x + y) by all\nqed by h",
        "have that: forall x, y: lost(x + y) by all\nqed by that",
        "fix x, so\nassume wlog: not lost(x + so)\nhave h: lost(x + so) and so = so by all\nqed by h, wlog",
    ] {
        accepts(&problem("forall x, y: lost(x + y)", facts), proof);
    }
    accepts(&natural("lost(n + m)", facts), "y = y for all y. There exists z with z = n. QED by all.");
}

#[test]
fn a_measure_must_get_smaller_and_be_well_ordered() {
    let facts = "down: forall x, y: (x > 0 implies lost(size(x - 1) + y)) and (y > 0 implies lost(size(x) + (y - 1))) implies lost(size(x) + y)";
    let exercise = natural("forall x, y: lost(size(x) + y)", facts);
    let rest =
        "x > 0 implies lost(size(x - 1) + y) by smaller\ny > 0 implies lost(size(x) + (y - 1)) by smaller\nqed by down";
    accepts(&exercise, &format!("induct x, y on x + y\n{rest}"));
    accepts(&exercise, &format!("let x, y\ninduct x, y on 2x + y\n{rest}"));
    rejects(&exercise, "induct x, y on x\ny > 0 implies lost(size(x) + 0) by smaller", 2, "does not follow");
    // Here the search gives up before it has tried all that it may.
    let meter = Meter::with_limits(100_000_000, 16 << 20);
    let given_up = exercise.check(&format!("induct x, y on x\n{rest}"), &meter, &|_, _| None).unwrap_err();
    assert_eq!((given_up.line, given_up.verdict().status()), (2, Status::Undecided));
    rejects(&exercise, "induct x, y on x - y", 1, "could get smaller for ever");
    rejects(&exercise, "induct x, y on x + y\nqed by smaller", 2, "does not follow");
    rejects(&exercise, "induct x, y", 1, "say what gets smaller");
    // What was assumed of a variable is a condition of `smaller` too.
    let exercise = natural("forall x: x > 5 implies lost(x)", "up: forall x: lost(x) implies lost(x + 1)");
    rejects(&exercise, "let x > 5\ninduct x\nlost(x - 1) by smaller", 3, "does not follow");
}

#[test]
fn wlog_needs_the_cases_the_statements_and_the_goal_to_be_symmetric() {
    let facts = "less: forall x, y: x <= y implies lost(x + y)";
    let proof = "wlog x <= y\nqed by less";
    accepts(&natural("forall x, y: lost(x + y)", facts), &format!("let x, y\n{proof}"));
    accepts(
        &natural("forall x, y: x + y > 1 implies lost(x + y)", facts),
        &format!("let x, y with x + y > 1\n{proof}"),
    );
    rejects(&natural("forall x, y: lost(x + y)", facts), "let x, y\nwlog x < y", 2, "one of `x < y` and `y < x` holds");
    let exercise = natural("forall x, y: x > 1 implies lost(x + y)", facts);
    rejects(&exercise, &format!("let x, y with x > 1\n{proof}"), 2, "`1 < y` holds, as `x > 1` does");
    rejects(&natural("forall x, y: x <= y", ""), "let x, y\nwlog x <= y", 2, "`y <= x` would give the goal");
    rejects(&exercise, "let x, y\nwlog x = 0", 2, "exactly two");
    rejects(&natural("forall x: forall y in ordinal: x <= y or y <= x", ""), "let x, y\nwlog x <= y", 2, "of one sort");
}

#[test]
fn each_link_of_a_chain_uses_one_fact() {
    let exercise =
        natural("f(f(a)) = c", "one: forall x in thing: f(x) = g(x, x) \n two: forall x in thing: g(x, x) = c");
    accepts(&exercise, "f(f(a)) = g(f(a), f(a)) = c by one, two");
    accepts(&exercise, "f(f(a)) = g(f(a), f(a)) by one\n  = c = c by two, one");
    rejects(&exercise, "f(f(a)) = c = c by one, two", 1, "`f(f(a)) = c` does not follow");
    rejects(&exercise, "f(f(a)) = g(f(a), f(a)) and g(f(a), f(a)) = c by one, two", 1, "cites both");
}

#[test]
fn layout_changes_nothing() {
    let exercise = natural("forall x in thing: p(x) implies exists y in thing: r(x, y)", THINGS);
    for proof in [
        "Proof.\n- Take x.\n- Assume that p(x).\n- Hence q(x) (by pq).\n- Therefore there is y with r(x, y), by qr. ∎",
        "1. let x be a thing\n2. suppose p(x)\n3. q(x) by PQ, 2\n4. qed by qr and line 3",
        "Let x be such that p(x). By pq, we have q(x), so exists y: r(x, y) by the fact qr, as required.",
        "fix x\r\n\tassume h: p(x)\r\n\thave i: q(x) by pq, h\r\n\tqed by qr, i\r\nQ.E.D.",
    ] {
        accepts(&exercise, proof);
    }
}

#[test]
fn the_words_are_read_under_cited_steps_too() {
    let exercise = problem("forall x in thing: p(x) implies q(x)", THINGS);
    accepts(&exercise, "let x\nsuppose p(x)\nso q(x) by pq\nso qed");
    rejects(&exercise, "let x\nsuppose p(x)\nq(x) by pq", 3, "does not follow");
    rejects(&exercise, "let x\nsuppose p(x)\nso q(x) by pq", 3, "must end with `qed`");
    accepts(&exercise, "let x\ncase p(x):\n  so qed by pq\notherwise:\n  so qed");
    rejects(&problem("a = a", THINGS), "have h: forall x in thing: p(x) and q(b) implies q(x) by pq", 1, "`fix`");
    assert_eq!(check(&exercise, "let x\nIt is obvious.").unwrap_err().verdict().status(), Status::Unreadable);
}

#[test]
fn a_review_goes_on_past_a_faulty_line() {
    let exercise = natural("forall x in thing: p(x) implies exists y in thing: r(x, y)", THINGS);
    let review = |proof| exercise.review(proof, &Meter::standard(), &|_, _| None);
    let states = |proof| review(proof).lines.iter().map(|line| line.state).collect::<Vec<LineState>>();
    assert_eq!(states("let x\nsuppose p(x)\nq(x)\nq(b)\nqed by qr"), [Follows, Follows, Wrong, Wrong, Follows]);
    assert_eq!(
        states("let x\nq(x) sorry\nclaim q(\n  q(x)\nq(b)\nq(x)"),
        [Follows, Gap, Unreadable, Unchecked, Unchecked, Follows]
    );
    let seen = review("let x\n\nclaim p(x) implies q(x)\n  suppose h: p(x)\n  qed by pq\nsuppose p(x)");
    let goals: Vec<_> = seen.lines.iter().map(|line| (line.line, line.goal.as_deref().unwrap())).collect();
    assert_eq!(goals[1..3], [(2, "p(x) implies q(x)"), (3, "q(x)")]);
    let known: Vec<_> = seen.known.iter().map(|it| (it.name.as_deref(), &*it.text, it.from, it.until)).collect();
    assert_eq!(known, [(Some("h"), "p(x)", 3, Some(4)), (None, "p(x) implies q(x)", 4, None), (None, "p(x)", 5, None)]);
    assert_eq!((&*seen.variables[0].text, seen.variables[0].from), ("thing", 0));
    assert!(seen.unfinished.unwrap().contains("End with `qed by qr`"));
}

#[test]
fn supposing_that_the_conclusion_fails_leaves_the_contrapositive() {
    let exercise = natural("forall x, y: x != y implies size(x) != size(y)", "back: forall x: size(size(x)) = x");
    accepts(&exercise, "let x, y\nsuppose size(x) = size(y)\nx = size(size(x)) = size(size(y)) = y by back");
    rejects(&exercise, "let x, y\nsuppose size(x) = size(y)\nqed", 3, "`x = y` does not follow");
}
