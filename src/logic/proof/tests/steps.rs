//! What one step reaches, and what it does not.

use std::sync::Arc;

use super::{SYMBOLS, accepts, check, follows, problem, rejects, try_problem};
use crate::language::syntax::{Scope, parse};
use crate::language::term::Definition;
use crate::meter::Meter;
use crate::verdict::Status;

/// Each line reads `premise; premise |- goal`, or has `|/-` where the step must be refused.
#[track_caller]
fn reach(rule: &str, table: &str) {
    let misjudged = table.lines().map(str::trim).filter(|line| !line.is_empty()).filter(|line| {
        let (premises, goal) = line.split_once("|-").or(line.split_once("|/-")).unwrap();
        let premises: Vec<&str> = premises.split(';').map(str::trim).filter(|premise| !premise.is_empty()).collect();
        follows(&premises, rule, goal) != line.contains("|-")
    });
    assert_eq!(misjudged.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn logic_and_equality_are_free() {
    reach(
        "",
        "|- p(a) or not p(a)
         |/- p(a) or not p(b)
         p(a) iff q(a); not q(a) |- not p(a)
         p(a) = q(a); q(a) |- p(a)
         p(a) != q(a); q(a) |- not p(a)
         a = b; p(f(a)) |- p(f(b))
         f(a) = f(b) |/- a = b
         f(f(f(a))) = a; f(f(f(f(f(a))))) = a |- f(a) = a
         a = b or a = c; p(b); p(c) |- p(a)
         |/- g(a, b) = g(b, a)
         r(a, b) |/- r(b, a)
         if p(a) then q(a) else q(b); not p(a) |- q(b)
         if p(a) then q(a) else q(b); not p(a) |/- q(a)
         a = b |- (if p(a) then a else c) = (if p(b) then b else c)
         false |- p(a)
         |/- false",
    );
}

#[test]
fn operations_mean_nothing_and_numerals_go_by_value() {
    reach(
        "",
        "|- 0b10 = 2
         |- 0 != 1
         |- ω != 3
         n = 1; n = 2 |- false
         |/- 1 < 2
         |/- 1 + 1 = 2
         |/- n + m = m + n
         |/- n <= n
         not n < m |/- m <= n
         n < m; m < k |/- n < k
         |/- 0 ⊕ 0 = 0
         n = m |- n + 1 = m + 1",
    );
}

#[test]
fn abbreviations_and_order_do_not_matter() {
    reach(
        "",
        "n > m |- m < n
         n > m |/- n < m
         n >= m |- m <= n
         n >= m |/- m < n
         n != m |- not m = n
         forall x in thing: p(x) and (q(x) and x = a) |- forall y in thing: (a = y and p(y)) and q(y)
         forall x in thing: p(x) or q(x) |- forall x in thing: q(x) or p(x)
         forall x in thing: p(x) implies q(x) |/- forall x in thing: q(x) implies p(x)
         forall x < n: lost(x) |- forall y: n > y implies lost(y)
         forall x <= n: lost(x) |- forall y: y <= n implies lost(y)
         forall x <= n/2: lost(x) |- forall y: y <= n/2 implies lost(y)
         forall x in 0..n: lost(x) |- forall y: 0 <= y and y <= n implies lost(y)
         exists x < star: good(x) |- exists y in ordinal: good(y) and y < star
         exists x < star: good(x) |/- exists y: good(y) and y < star
         exists x < next(n - 1): good(x) |- exists y in ordinal: good(y) and y < next(n - 1)
         exists x < n / 2: good(x) |- exists y: good(y) and y < n / 2
         exists x in {1, n}: lost(x) |- exists y: (y = 1 or y = n) and lost(y)
         forall x in {a, b}: p(x) |- p(b)
         n in 1..m |- 1 <= n and n <= m
         1 <= n / 2; n / 2 <= m |/- n / 2 in 1..m
         forall x, y in thing: r(x, y) |/- forall x, y in thing: r(y, x)
         forall x: lost(x) |/- not exists x: not lost(x)
         a = b; forall x in thing: r(x, a); exists x in thing: p(x) |- forall x in thing: r(x, b)
         a = b; exists x in thing: x = a or p(x) |- exists x in thing: p(x) or b = x",
    );
}

#[test]
fn one_general_citation_is_opened() {
    reach(
        "",
        "forall x in thing: p(x) |- p(a) and p(f(b))
         forall x in thing: p(x); forall x in thing: p(x) implies q(x) |/- q(a)
         forall x in thing: q(x); forall x in thing: r(x, x); forall x in thing: p(x) |- p(a)
         forall x in thing: p(x) implies p(f(x)); p(a) |- p(f(f(a)))
         forall x, y in thing: r(x, y) |- forall y in thing: r(a, y)
         forall x, y in thing: p(x) implies r(x, y); not p(a) |- forall y in thing: p(a) implies r(a, y)
         forall x, y in thing: r(x, y) |/- forall x in thing: r(x, a)
         forall x in thing: p(x) and q(x) |/- forall x in thing: p(x)
         forall x in thing: p(x) implies forall y in thing: r(x, y); p(a) |- r(a, b)
         forall x in thing: (exists y in thing: r(x, y)) implies p(x); r(a, b) |- p(a)
         forall x in thing: p(x) iff exists y in thing: r(x, y); not p(a) |- not r(a, b)
         forall x in thing: (forall y in thing: r(x, y)) implies p(x); forall y in thing: r(a, y) |- p(a)
         forall x in thing: (forall y in thing: r(x, y)) implies p(x); r(a, a) |/- p(a)
         forall x in thing: (forall y in thing: r(x, y)) implies p(x); forall y in thing: r(a, y) |/- p(a) and r(a, b)
         not exists x in thing: p(x) |- not p(a)
         exists x in thing: p(x) |/- p(a)
         forall x in bool: x implies p(a); q(b) |- p(a)
         |/- (forall x in thing: p(x)) implies p(a)
         not p(a) |/- not forall x in thing: p(x)",
    );
}

#[test]
fn instances_and_witnesses_are_subterms_that_fit() {
    reach(
        "",
        "p(a) |- exists x in thing: p(x)
         r(a, f(b)) |- exists x, y in thing: r(x, y)
         forall x in thing: r(x, f(x)); p(a) |- exists y in thing: r(a, y) or r(a, f(a))
         forall x in thing: r(x, f(x)) |/- exists y in thing: r(a, y)
         forall x in thing: p(x) implies p(f(x)); forall x in thing: q(x); p(a) |/- exists y in thing: p(f(f(f(y))))
         forall x in thing: r(x, f(a)) |- exists y in thing: forall x in thing: r(x, y)
         forall x in thing: g(x, x) = f(x) |- g(g(a, a), g(a, a)) = f(f(a))
         forall x in ordinal: good(x) |- good(n) and good(ω) and good(star + 1)
         forall x: good(x) |/- good(star)
         forall x: good(x) |/- good(ω)
         forall x: good(x) |/- good(n + star)
         forall x: good(x) |/- good(2 ^ star)
         forall x: good(x) |/- good(max(n, star))
         forall x: good(x) |/- good(if lost(0) then 1 else star)
         forall x: good(x) |/- good(grundy(Nim(ω)))
         forall x: good(x); star = n |- good(star)
         forall x: lost(x) |- lost(n ⊕ m) and lost(2 ^ n) and lost(n mod 3) and lost(size(n)) and lost(bit(n, 0))
         forall x: lost(x) |- lost(count({n})) and lost(abs(n)) and lost(if lost(0) then 1 else n)
         forall x: lost(x) |/- lost(n - 1)
         forall x: lost(x) |/- lost(-n)
         forall x: lost(x) |/- lost((n - 1) + 1)
         forall x: lost(x) |/- lost(n / 2)
         forall x: lost(x) |/- lost(0.5)
         forall x: lost(x) |/- lost(floor(n / 2))
         forall x: lost(x) |/- lost(size(n - 1))
         forall x in ordinal: good(x) |/- good(n - 1)
         forall x in ordinal: good(x) |/- good(2 ^ (n - 1))",
    );
}

#[test]
fn the_table_knows_only_digits() {
    reach(
        "table",
        "|- bit(n, k) = 0 or bit(n, k) = 1
         |/- bit(n, k) = 0
         |/- bit(n, k) = 1
         |/- n = 0 or n = 1
         |/- popcount(n) = 0 or popcount(n) = 1
         |/- bit(n / 2, k) = 0 or bit(n / 2, k) = 1
         |- 0 ⊕ 0 = 0 and 0 ⊕ 1 = 1 and 1 ⊕ 0 = 1 and 1 ⊕ 1 = 0
         |/- 2 ⊕ 2 = 0
         |/- n ⊕ n = 0
         |/- bit(0, k) = 0
         |- bit(n, k) ⊕ bit(m, k) = 0 iff bit(n, k) = bit(m, k)
         |- exists i: bit(n, i) ⊕ bit(n, i) = 0
         forall x: bit(x, k) = 0 |/- bit(n, k) ⊕ 1 = 1",
    );
    reach("arithmetic", "|/- bit(n, k) <= 1 \n |/- 1 ⊕ 1 = 0");
}

#[test]
fn arithmetic_is_linear_and_about_whole_numbers() {
    reach(
        "arithmetic",
        "|- 0 <= n
         |/- 0 < n
         n < m |- n + 1 <= m
         n < m |/- n + 2 <= m
         |- 2n != 2m + 1
         |- 3(n + m) = m * 3 + 3n
         |- -n + n = 0
         |- n - 1 < n
         |/- 0 <= n - 1
         |/- 0 <= size(n - 1)
         |/- n * m = m * n
         |- n * m + 1 > n * m
         |- 0 <= n * m
         |- n mod 3 < 3 and n = 3 * (n // 3) + (n mod 3)
         |/- n mod 3 < 2
         |/- n mod 0 < 0
         |/- n mod m <= m
         |- (0 - 1) mod 3 = 2
         |/- 2 * (n / 2) = n
         3n + 5m = 7 |- false
         3n + 5m = 8 |/- false
         27 <= 11n + 13m; 11n + 13m <= 45; 9m <= 7n + 10; 7n <= 9m + 4 |- false
         n + 1 = m + 1; lost(n) |- lost(m)
         n <= m; m <= n |- size(size(n)) = size(size(m))
         size(n) < size(m) |- n != m
         n < 2; lost(0); lost(1) |- lost(n)
         n < 3; lost(0); lost(1) |/- lost(n)
         star = n; moon = m; n + 1 = m + 1 |- star = moon
         star = n; star = m |- n + 1 <= m + 1
         exists x: x < n + 1 + 1 and lost(x) |- exists x: x < n + 2 and lost(x)
         |- exists x: n < x + 1
         n = 2m + 2 |- exists x: n = 2x + 2 and x < n
         |/- star < star + 1
         |/- 0 <= star
         |/- star + 1 = 1 + star
         forall x: size(x) = x |/- size(n) < n + 1",
    );
}

#[test]
fn order_is_linear_with_numerals_in_place() {
    reach(
        "order",
        "|- star < moon or star = moon or moon < star
         |/- star < moon or moon < star
         |- star <= moon iff not moon < star
         star < moon; moon <= n |- star < n
         star <= moon; moon <= n |/- star < n
         star <= moon; moon <= star; good(next(star)) |- good(next(moon))
         |- 0 <= star and 1 < 2 and 7 < ω
         star <= 0 |- star = 0
         |/- 2 < 1
         |/- 0 <= n - 1
         n - 1 < m; m < k |- n - 1 < k
         |/- n < n + 1
         n < 1 |/- n = 0
         1 < n; n < m; m < k; k < 2 |/- false
         |- n < ω
         |/- star < ω
         |- exists x in ordinal: star <= x",
    );
}

#[test]
fn a_step_cites_one_general_fact_or_rule() {
    let facts = "all: forall x in thing: p(x) \n on: forall x in thing: p(x) implies q(x) \n one: p(a) \n two: a = b";
    let exercise = problem("q(b)", facts);
    accepts(&exercise, "qed by on, one, two, on");
    accepts(&exercise, "have again: forall x in thing: p(x) by all\nqed by again, on, one, two");
    rejects(&exercise, "qed by all, on, one, two", 1, "cites both `all` and `on`");
    rejects(&exercise, "qed by on, one, two, order", 1, "cites both `on` and `order`");
    rejects(&exercise, "qed by table, order", 1, "cites both `table` and `order`");
    rejects(&exercise, "have again: forall x in thing: p(x) by all\nqed by again, on", 2, "too big a step");
}

#[test]
fn a_predecessor_is_no_instance_of_the_induction_hypothesis() {
    let exercise = problem("forall x: lost(x)", "up: forall x: lost(x - 1) implies lost(x)");
    let proof = "induct x\nhave less: x - 1 < x by arithmetic\nhave h: lost(x - 1) by smaller, less\nqed by up, h";
    rejects(&exercise, proof, 3, "`x - 1` need not be a natural");
}

#[test]
fn a_half_is_no_witness() {
    let exercise = problem("exists x: 2x = 1", "half: 2 * (1/2) = 1");
    rejects(&exercise, "qed by half", 1, "`1 / 2` need not be a natural");
    rejects(&exercise, "qed by half, arithmetic", 1, "does not follow");
}

#[test]
fn arithmetic_does_not_commute_ordinals() {
    rejects(&problem("1 + ω = ω + 1", ""), "qed by arithmetic", 1, "does not follow");
}

#[test]
fn definitions_and_games_are_operations_like_any_other() {
    let scope = Scope { variables: vec!["x".into()], ..Scope::default() };
    let define = |name: &str, body| {
        Arc::new(Definition { name: name.into(), parameters: vec!["x".into()], body: parse(body, &scope).unwrap() })
    };
    let definitions = vec![define("big", "x > 9"), define("less", "x - 1"), define("total", "sum(y for y in 1..x)")];
    let scope = Scope { definitions, ..Scope::default() };
    let facts = "same: forall x: losing(Nim(x, x)) \n means: forall x: big(x) iff x > 9";
    let exercise = try_problem(SYMBOLS, "losing(Nim(n, n))", facts, &scope).unwrap();
    accepts(&exercise, "have h: big(n) implies 9 < n by means\nqed by same");
    rejects(&exercise, "have h: big(n) implies 9 < n", 1, "does not follow");
    rejects(&exercise, "have h: losing(Nim(less(n), less(n))) by same", 1, "does not follow");
    rejects(&exercise, "have h: total(n) = 0", 1, "`total` cannot be used in a proof");
}

fn steps_for(claim: &str, facts: &str, proof: &str) -> u64 {
    let (exercise, meter) = (problem(claim, facts), Meter::standard());
    let before = meter.steps_left();
    exercise.check(proof, &meter, &|_, _| None).unwrap();
    before - meter.steps_left()
}

#[test]
fn matching_spares_most_instances() {
    let fact = "law: forall u, v, w, x, y, z in thing: g(g(u, v), g(w, x)) = g(y, z) implies r(g(u, z), g(x, y))";
    let claim = "g(g(a, f(a)), g(b, f(b))) = g(c, f(c)) implies r(g(a, f(c)), g(f(b), c))";
    // There are 13^6 instances, nearly five million.
    assert!(steps_for(claim, fact, "qed by law") < 1_000_000);
}

#[test]
fn work_grows_in_proportion_to_length() {
    let steps = |lines: usize| {
        let line = |i| format!("have h{}: lost(n + {}) by up, h{i}, same{i}\n", i + 1, i + 1);
        let same = |i| format!("have same{i}: n + {i} + 1 = n + {} by arithmetic\n", i + 1);
        let middle: String = (0..lines).map(|i| same(i) + &line(i)).collect();
        let claim = format!("lost(n + 0) implies lost(n + {lines})");
        let proof = format!("assume h0: lost(n + 0)\n{middle}qed by h{lines}");
        steps_for(&claim, "up: forall x: lost(x) implies lost(x + 1)", &proof)
    };
    assert!(steps(200) < 11 * steps(20));
}

#[test]
fn a_step_past_the_budget_is_undecided() {
    let exercise =
        problem("g(g(a, b), g(c, f(a))) = g(a, f(b))", "law: forall x, y, z in thing: g(g(x, y), z) = g(x, g(y, z))");
    let verdict = |proof, meter| exercise.check(proof, &meter, &|_, _| None).unwrap_err().verdict();
    for meter in [Meter::with_limits(20_000, 1 << 30), Meter::with_limits(u64::MAX, 100_000)] {
        let verdict = verdict("have h: forall x in thing: x = x\n  fix x\n  qed\nqed by law, h", meter);
        assert_eq!((verdict.status(), verdict.line), (Status::Undecided, Some(3)), "{}", verdict.feedback);
    }
    let verdict = verdict("have h: p(a) sorry\nqed by law", Meter::with_limits(20_000, 1 << 30));
    assert_eq!((verdict.status(), verdict.line), (Status::Wrong, Some(0)));
    assert_eq!(check(&exercise, "qed by law").unwrap_err().verdict().status(), Status::Wrong);
}
