//! Random steps against finite models and against brute force.

use std::hash::{DefaultHasher, Hash, Hasher};

use proptest::prelude::*;
use proptest::sample::select;

use super::{check, follows, natural, problem, seeded};
use crate::language::term::{Function, Operator, Quantifier, Term, TermKind};
use crate::language::value::{Name, Value};
use crate::logic::proof::LineState;
use crate::logic::proof::kernel::{Expr, Head, Instance, Model, Search, Store};
use crate::logic::proof::render::subterms;
use crate::meter::{Meter, Spent};

/// An interpretation in which everything is a number, and truth is 1.
pub(super) struct World<'a> {
    /// Quantifiers range below this.
    pub size: i64,
    pub symbol: &'a dyn Fn(&str, &[i64]) -> i64,
}

impl World<'_> {
    pub fn holds(&self, term: &Term) -> bool {
        self.value(term, &mut Vec::new()) == 1
    }

    fn value(&self, term: &Term, bound: &mut Vec<(Name, i64)>) -> i64 {
        use Operator::*;
        if let TermKind::Quantified(quantifier, binder, body) = term.kind() {
            let decisive = i64::from(*quantifier == Quantifier::Exists);
            // A witness among the naturals may be larger than the values that it is for.
            let found = (0..if self.size > 3 && decisive == 1 { self.size * self.size } else { self.size }).any(|x| {
                bound.push((binder.pattern.names().remove(0), x));
                (self.value(body, bound), bound.pop()).0 == decisive
            });
            return if found { decisive } else { 1 - decisive };
        }
        let operands: Vec<i64> = term.kind().children().iter().map(|child| self.value(child, bound)).collect();
        match (term.kind(), &operands[..]) {
            (TermKind::Literal(Value::Int(n)), _) => *n,
            (TermKind::Literal(Value::Bool(truth)), _) => i64::from(*truth),
            (TermKind::Var(name), _) => bound.iter().rfind(|(other, _)| other == name).unwrap().1,
            (TermKind::Symbol(name, _), _) => (self.symbol)(name, &operands),
            (TermKind::Call(Function::Bit, _), &[x, i]) => (x >> i) & 1,
            (TermKind::Call(Function::Min, _), &[a, b]) => a.min(b),
            (TermKind::Call(Function::Max, _), &[a, b]) => a.max(b),
            (TermKind::Call(Function::Abs, _), &[a]) => a.abs(),
            (TermKind::Call(parity @ (Function::Even | Function::Odd), _), &[a]) => {
                i64::from((a % 2 == 0) == (*parity == Function::Even))
            }
            (TermKind::Not(_), &[a]) => 1 - a,
            (TermKind::Binary(operator, ..), &[a, b]) => match operator {
                And => a & b,
                Or => a | b,
                Implies | LessOrEqual => i64::from(a <= b),
                Iff | Equal => i64::from(a == b),
                NotEqual => i64::from(a != b),
                Less => i64::from(a < b),
                Greater => i64::from(a > b),
                GreaterOrEqual => i64::from(a >= b),
                Divides => i64::from(b % a == 0),
                Xor => a ^ b,
                Add => a + b,
                Subtract => a - b,
                Multiply => a * b,
                Modulo => a.checked_rem_euclid(b).unwrap_or(a),
                FloorDivide => a.div_euclid(b),
                _ => panic!("{term}"),
            },
            _ => panic!("{term}"),
        }
    }
}

/// Every list of `length` numbers below `size`.
fn tuples(length: u32, size: i64) -> impl Iterator<Item = Vec<i64>> {
    (0..size.pow(length)).map(move |code| (0..length).map(|place| code / size.pow(place) % size).collect())
}

fn read(formula: &str) -> Term {
    problem(formula, "").claim().written.clone()
}

fn combined(atoms: impl Strategy<Value = String> + 'static, depth: u32) -> BoxedStrategy<String> {
    let connect = |inner: BoxedStrategy<String>| {
        let joined = (inner.clone(), select(&["and", "or", "or", "implies", "iff"][..]), inner.clone());
        prop_oneof![4 => joined.prop_map(|(a, c, b)| format!("({a} {c} {b})")), 1 => inner.prop_map(|a| format!("(not {a})"))]
    };
    atoms.prop_recursive(depth, 12, 2, connect).boxed()
}

fn related(terms: impl Strategy<Value = String> + Clone, relations: &'static [&str]) -> impl Strategy<Value = String> {
    (terms.clone(), select(relations), terms).prop_map(|(a, relation, b)| format!("({a}) {relation} ({b})"))
}

fn words(words: &'static [&str]) -> impl Strategy<Value = String> + Clone {
    select(words).prop_map(str::to_owned)
}

fn about_things(terms: &'static [&str]) -> BoxedStrategy<String> {
    prop_oneof![related(words(terms), &["=", "=", "!="]), words(terms).prop_map(|term| format!("p({term})"))].boxed()
}

/// A formula under two quantifiers, the inner one perhaps beside an atom.
fn general() -> impl Strategy<Value = String> {
    let quantifier = || select(&["forall", "forall", "exists"][..]);
    let beside = prop_oneof![
        Just(String::new()),
        (about_things(&["x", "f(x)", "a"]), select(&["implies", "iff", "and"][..]))
            .prop_map(|(a, c)| format!("{a} {c} ")),
    ];
    let body = combined(about_things(&["x", "y", "f(x)", "f(y)", "g(x, y)", "g(y, x)", "a"]), 2);
    (select(&["", "", "not"][..]), quantifier(), beside, quantifier(), body).prop_map(
        |(not, outer, beside, inner, body)| format!("{not} {outer} x in thing: {beside}{inner} y in thing: {body}"),
    )
}

fn particular() -> BoxedStrategy<String> {
    combined(about_things(&["a", "b", "f(a)", "f(b)", "g(a, b)"]), 2)
}

fn goal() -> impl Strategy<Value = String> {
    let body = combined(about_things(&["z", "f(z)", "a", "b"]), 1);
    prop_oneof![2 => particular(), 1 => body.prop_map(|body| format!("exists z in thing: {body}"))]
}

/// One of sixty small worlds in which the statement is false.
fn world_against(statement: &Term) -> Option<i64> {
    (0..60).find(|seed| {
        let size = 1 + seed % 3;
        let symbol = |name: &str, operands: &[i64]| {
            let mut hasher = DefaultHasher::new();
            (seed, name, operands).hash(&mut hasher);
            (hasher.finish() >> 1) as i64 % if name == "p" { 2 } else { size }
        };
        !World { size, symbol: &symbol }.holds(statement)
    })
}

/// Suggests every permitted instance at once.
struct Everything {
    /// Each with the value that it should have, and whether its `forall`s open.
    pending: Vec<(Expr, bool, bool)>,
    terms: Vec<Expr>,
}

impl Search for Everything {
    fn suggest(&mut self, store: &mut Store, _: &Model, meter: &Meter) -> Result<Vec<Instance>, Spent> {
        let mut instances = Vec::new();
        while let Some((formula, wanted, cited)) = self.pending.pop() {
            let parts = store.requirements(formula, wanted).into_iter().flatten().flatten();
            self.pending.extend(parts.map(|(part, wanted)| (part, wanted, cited)));
            let (Head::Quantified(quantifier, sort), &[body]) = store.parts(formula) else { continue };
            let opens = if *quantifier == Quantifier::Forall { wanted && cited } else { !wanted };
            for term in Vec::from_iter(self.terms.iter().copied().filter(|&term| opens && store[term].sort.fits(sort)))
            {
                instances.push(Instance { quantified: formula, term: Some(term) });
                self.pending.push((store.substitute(body, &[term], meter)?, wanted, cited));
            }
        }
        Ok(instances)
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn accepted_steps_hold_in_finite_models(general in general(), premise in particular(), goal in goal()) {
        if follows(&[&general, &premise], "", &goal) {
            let step = read(&format!("({general}) and {premise} implies {goal}"));
            prop_assert_eq!(world_against(&step), None);
        }
    }

    #[test]
    fn the_search_finds_what_trying_every_instance_finds(general in general(), premise in particular(), goal in goal()) {
        let (mut derivation, facts) = problem(&goal, &format!("one: {general} \n two: {premise}")).begin();
        let (step, opened) = (derivation.goal(), facts[0].formula());
        let mut terms = Vec::from_iter(subterms(&derivation.store, &[step, opened, facts[1].formula()]));
        terms.retain(|&term| derivation.store[term].loose == 0);
        let mut everything = Everything { pending: vec![(step, false, false), (opened, true, true)], terms };
        let naive = derivation.step(step, &facts, &[], &mut everything, &Meter::standard());
        prop_assert_eq!(follows(&[&general, &premise], "", &goal), naive.is_ok());
    }

    #[test]
    fn equality_agrees_with_brute_force(formula in combined(about_things(&["a", "b", "f(a)", "f(b)"]), 4)) {
        // Four terms need four things at most, and f matters only at a and b.
        let claim = read(&formula);
        let valid = tuples(4, 4).filter(|v| v[0] == 0 && v[1] < 2).all(|v| (0..16).all(|set| {
            let symbol = |name: &str, operands: &[i64]| match name {
                "a" => v[0],
                "b" => v[1],
                "f" => v[2 + usize::from(operands[0] != v[0])],
                _ => (set >> operands[0]) & 1,
            };
            World { size: 4, symbol: &symbol }.holds(&claim)
        }));
        prop_assert_eq!(follows(&[], "", &formula), valid);
    }

    #[test]
    fn arithmetic_agrees_with_brute_force(formula in combined(related(words(&[
        "n", "m", "0", "1", "4", "n + 1", "n + m", "2n", "3m", "2n - 3m", "n mod 2", "(n + m) // 3", "size(n)", "size(m)",
    ]), &["=", "!=", "<", "<="]), 3)) {
        let claim = read(&formula);
        let valid = tuples(4, 4).all(|v| {
            let symbol = |name: &str, operands: &[i64]| match name {
                "n" => v[0],
                "m" => v[1],
                _ => v[2 + usize::from(operands[0] != v[0])],
            };
            World { size: 0, symbol: &symbol }.holds(&claim)
        });
        prop_assert_eq!(follows(&["n < 4 and m < 4 and size(n) < 4 and size(m) < 4"], "arithmetic", &formula), valid);
    }

    #[test]
    fn order_agrees_with_brute_force(formula in combined(related(words(&["n", "m", "k", "0", "4"]), &["=", "!=", "<", "<="]), 4)) {
        // Three unknowns fit on either side of 4.
        let claim = read(&formula);
        let valid = tuples(3, 8).all(|v| {
            World { size: 0, symbol: &|name, _| v["nmk".find(name).unwrap()] }.holds(&claim)
        });
        prop_assert_eq!(follows(&[], "order", &formula), valid);
    }

    #[test]
    fn the_table_agrees_with_brute_force(formula in combined(related(words(&[
        "bit(n, 0)", "bit(n, 1)", "0", "1", "bit(n, 0) ⊕ bit(n, 1)", "1 ⊕ bit(n, 2)", "bit(n, 2) ⊕ (bit(n, 1) ⊕ bit(n, 0))",
    ]), &["=", "!="]), 3)) {
        let claim = read(&formula);
        let valid = (0..8).all(|n| World { size: 0, symbol: &|_, _| n }.holds(&claim));
        prop_assert_eq!(follows(&[], "table", &formula), valid);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn natural_steps_hold_in_finite_models(
        fact in general(),
        own in general(),
        witness in combined(about_things(&["z", "f(z)", "a"]), 1),
        goal in goal(),
    ) {
        let exercise = natural(&format!("({own}) implies ({goal})"), &format!("fact: {fact}"));
        let proof = format!("suppose own: {own}\nobtain z in thing with {witness} by fact, own\nqed by fact, own");
        let reached = exercise.review(&proof, &Meter::standard(), &|_, _| None).lines;
        let steps = [format!("exists z in thing: {witness}"), goal];
        for (step, _) in steps.iter().zip(&reached[1..]).take_while(|(_, line)| line.state == LineState::Follows) {
            prop_assert_eq!(world_against(&read(&format!("({fact}) and ({own}) implies ({step})"))), None, "{}", step);
        }
    }

    #[test]
    fn wlog_loses_no_generality(
        given in combined(related(words(&["x", "y", "1", "x + y"]), &["=", "!=", "<", "<="]), 1),
        condition in related(words(&["x", "y", "2x", "y + 1"]), &["<", "<=", "<="]),
        other in combined(related(words(&["x", "y", "2", "x + y"]), &["=", "<", "<="]), 1),
    ) {
        // The condition itself gives the goal, so only `wlog` stands in the way.
        let exercise = natural(&format!("forall x, y: ({given}) implies ({condition}) or ({other})"), "");
        let is_accepted = check(&exercise, &format!("let x, y with {given}\nwlog {condition}")).is_ok();
        let is_true = World { size: 8, symbol: &|_, _| 0 }.holds(&exercise.claim().written);
        prop_assert!(is_true || !is_accepted);
    }

    #[test]
    fn differences_are_naturals_only_where_they_are(
        given in related(words(&["n", "m", "1", "2m"]), &["=", "!=", "<", "<="]),
        left in words(&["y", "y + 1", "2y", "y + m", "3y + 2"]),
        right in words(&["n", "n - m", "n - 1", "2n", "n - n mod 2"]),
    ) {
        let exercise = natural(&format!("({given}) implies exists y: {left} = {right}"), "");
        let is_accepted = check(&exercise, &format!("suppose {given}\nobtain y with {left} = {right}")).is_ok();
        let holds = |v: Vec<i64>| World { size: 12, symbol: &|name, _| v[usize::from(name == "m")] }.holds(&exercise.claim().written);
        prop_assert!(!is_accepted || tuples(2, 6).all(holds));
    }

    #[test]
    fn the_background_agrees_with_brute_force(formula in combined(prop_oneof![
        related(words(&["n", "m", "2", "min(n, m)", "max(n, m + 1)", "abs(n - m)"]), &["=", "<"]),
        words(&["even(n)", "odd(n + m)", "odd(n - m)", "3 divides n - m", "2 divides m", "(2 + 1) divides n"]),
    ], 2)) {
        let exercise = natural(&format!("n < 5 and m < 5 implies {formula}"), "");
        let holds = |v: Vec<i64>| World { size: 0, symbol: &|name, _| v[usize::from(name == "m")] }.holds(&exercise.claim().written);
        prop_assert_eq!(check(&exercise, "qed").is_ok(), tuples(2, 5).all(holds));
    }

    #[test]
    fn nim_sums_agree_with_brute_force(formula in combined(related(words(&[
        "n", "m", "0", "n ⊕ m", "(n ⊕ k) ⊕ m", "k ⊕ (m ⊕ k)", "k ⊕ n", "1", "n ⊕ 3", "2",
    ]), &["=", "!="]), 3)) {
        let claim = read(&formula);
        // Three unknowns and two numerals are independent in five digits.
        let valid = tuples(3, 32).filter(|v| v[0] < 8 && v[1] < 16).all(|v| {
            World { size: 0, symbol: &|name, _| v["nmk".find(name).unwrap()] }.holds(&claim)
        });
        prop_assert_eq!(follows(&[], "nim_sum", &formula), valid);
    }
}
