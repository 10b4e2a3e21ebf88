//! The sort of a term, by abstract interpretation: the evaluator's rules, run on sorts in place of values.
//!
//! If a term has a value, that value lies in its sort. The sort may be wider than it need be, up to
//! [`Sort::ANY`], and it does not promise that there is a value. Finding it takes time in proportion
//! to [`Term::size`].

use super::{Abort, Clause, GameTerm, Operator, Pattern, Range, Shape, Term, TermKind};
use crate::language::value::{GameId, Name, Ordinal, Sort, Value};

impl Term {
    /// The sort when every free variable has the sort `variables`.
    pub fn sort(&self, variables: Sort) -> Sort {
        self.sort_with(&[], variables)
    }

    /// The sort when some free variables have `known` sorts, and the rest have the sort `others`.
    pub fn sort_with(&self, known: &[(Name, Sort)], others: Sort) -> Sort {
        let of = |term: &Term| term.sort_with(known, others);
        match self.kind() {
            TermKind::Var(name) => known.iter().rfind(|(bound, _)| bound == name).map_or(others, |&(_, sort)| sort),
            // Until its bounds are fitted, `least k <= t` and `least k > t` look natural even where t is infinite.
            TermKind::Least(binder, body) => {
                let range = match binder.range.bound().map(Term::kind) {
                    Some(TermKind::Binary(Operator::Range, zero, top)) if zero.is_supplied() => {
                        of(top) & Sort::INFINITE
                    }
                    _ => binder.range.sort(of),
                };
                let above = match body.kind() {
                    TermKind::Binary(Operator::And, guard, _)
                        if guard.is_supplied()
                            && let TermKind::Binary(Operator::Greater | Operator::GreaterOrEqual, _, low) =
                                guard.kind() =>
                    {
                        of(low) & Sort::INFINITE
                    }
                    _ => Sort::NOTHING,
                };
                Sort::NATURAL | range | above
            }
            TermKind::Comprehension(shape, item, clauses) => {
                let mut known = known.to_vec();
                for clause in clauses {
                    if let Clause::For(pattern, source) = clause {
                        pattern.bind(source.sort_with(&known, others).members(), &mut known);
                    }
                }
                shape.sort().holding([item.sort_with(&known, others)])
            }
            TermKind::Defined(definition, arguments) => {
                let parameters: Vec<_> = definition.parameters.iter().cloned().zip(arguments.iter().map(of)).collect();
                definition.body.sort_with(&parameters, Sort::ANY)
            }
            // The parser asks at each link of a chain of `&`, so that chain is not walked.
            TermKind::Binary(Operator::And, ..) => Sort::TRUTH,
            kind => kind.sort(&kind.children().into_iter().map(of).collect::<Vec<_>>()),
        }
    }

    /// Whether it may be the value of a partisan game, though that may turn out to be a number.
    pub fn may_be_a_game_value(&self) -> bool {
        self.find_source_of(Sort::PARTISAN).is_some() && self.sort(Sort::ANY).may_hold(Sort::PARTISAN)
    }

    /// The first constant or call that brings in a value of these kinds, rather than passing one on.
    pub fn find_source_of(&self, kinds: Sort) -> Option<&Term> {
        self.find(|term| match term.kind() {
            TermKind::Literal(value) => Sort::of(value).may_hold(kinds),
            TermKind::Call(function, _) => function.sort(&[Sort::ANY.without(kinds)]).may_be(kinds),
            _ => false,
        })
    }
}

impl TermKind {
    /// The sort of this node, given those of its [children](TermKind::children). Names and binders
    /// need a context, so they may be anything.
    pub fn sort(&self, children: &[Sort]) -> Sort {
        match self {
            TermKind::Literal(value) => Sort::of(value),
            TermKind::Not(_) | TermKind::Quantified(..) | TermKind::Automatic(..) => Sort::TRUTH,
            TermKind::Negate(_) => Operator::Subtract.sort(Sort::NATURAL, children[0]),
            TermKind::Binary(operator, ..) => operator.sort(children[0], children[1]),
            TermKind::If(..) => children[1] | children[2],
            TermKind::Collection(shape, _) => shape.sort().holding(children.iter().copied()),
            TermKind::Index(..) => children[0].members(),
            TermKind::Call(function, _) => function.sort(children),
            TermKind::Position(GameTerm::Fixed(GameId::Conway), _) => Sort::POSITION.holding([Sort::PARTISAN]),
            TermKind::Position(..) => {
                Sort::POSITION.holding(children.iter().map(|&it| (it | it.members()) & Sort::FIELD))
            }
            TermKind::Game(_) => Sort::GAME,
            TermKind::Abort(Abort::InvalidPosition | Abort::NoCase) => Sort::NOTHING,
            TermKind::Var(_) | TermKind::Symbol(..) | TermKind::Defined(..) => Sort::ANY,
            TermKind::Least(..) | TermKind::Comprehension(..) | TermKind::Abort(Abort::SizeFrom(_)) => Sort::ANY,
        }
    }
}

impl Operator {
    pub fn is_comparison(self) -> bool {
        use Operator::*;
        matches!(self, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
    }

    fn sort(self, a: Sort, b: Sort) -> Sort {
        use Operator::*;
        let numbers = if a.may_be(Sort::NUMBER) && b.may_be(Sort::NUMBER) { (a | b).closure() } else { Sort::NOTHING };
        let games = if (a | b).may_be(Sort::PARTISAN) { Sort::GAME_VALUE } else { Sort::NOTHING };
        match self {
            Iff | Implies | Or | And | In | Divides => Sort::TRUTH,
            Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual => Sort::TRUTH,
            Range => Sort::SET.holding([a.closure() & Sort::INTEGER]),
            Union => (a | b).only(Sort::SET),
            Add => numbers | games | (a | b).only(Sort::LIST | Sort::POSITION),
            Subtract => games | Sort::INTEGER | numbers & Sort::RATIONAL | a.only(Sort::SET),
            Multiply => numbers | (a | b).only(Sort::LIST),
            Divide => Sort::RATIONAL,
            FloorDivide => numbers & Sort::INTEGER,
            // A remainder has the sign of the divisor.
            Modulo => (b | a & Sort::FRACTION).closure() & Sort::RATIONAL,
            Power if b.may_be(Sort::NEGATIVE) => numbers | Sort::RATIONAL,
            Power => numbers,
            Xor => numbers.without(Sort::FRACTION),
        }
    }
}

impl Shape {
    pub fn sort(self) -> Sort {
        match self {
            Shape::Tuple => Sort::TUPLE,
            Shape::List => Sort::LIST,
            Shape::Set => Sort::SET,
        }
    }
}

impl Range {
    /// The sort of its members, given a way to find that of its bound.
    pub fn sort(&self, of: impl FnOnce(&Term) -> Sort) -> Sort {
        match self {
            Range::Naturals => Sort::NATURAL,
            Range::Below(bound) if is_omega(bound) => Sort::NATURAL,
            Range::Below(bound) => Sort::NATURAL | of(bound) & Sort::INFINITE,
            Range::In(members) => of(members).members(),
            Range::Ordinals => Sort::ORDINAL,
            Range::Lists => Sort::LIST.holding([Sort::NATURAL]),
            Range::Booleans => Sort::TRUTH,
            Range::Sort(_) => Sort::ANY,
        }
    }
}

fn is_omega(term: &Term) -> bool {
    match term.kind() {
        TermKind::Literal(Value::Ordinal(ordinal)) => **ordinal == Ordinal::omega(),
        TermKind::Defined(definition, _) => is_omega(&definition.body),
        _ => false,
    }
}

impl Pattern {
    /// Adds the sort of each of its names, where the whole has this `sort`.
    pub fn bind(&self, sort: Sort, known: &mut Vec<(Name, Sort)>) {
        match self {
            Pattern::Name(name) => known.push((name.clone(), sort)),
            Pattern::Tuple(parts) => parts.iter().for_each(|part| part.bind(sort.members(), known)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use proptest::prelude::*;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::games::solve::Solver;
    use crate::language::term::Function;
    use crate::meter::Meter;
    use crate::tests::{rules, seeded, term};

    const RULES: &str = "define: {twice(x): x + x, 'second(y, x)': x, far: '[{ω}]'}
games: {G: {position: [a, b], moves: ['Nim(ω) if a = 0']}}";
    const ATOMS: &str = "0; 1; 2; 3; -1; -2; 2^70; 1/2; -3/2; ω; ω + 1; 0 = 0; outcome(Nim(0)); Kayles; Nim(1); Nim(ω); \
        canonical(Conway(↑)); Conway({1 | 0})";
    const FORMS: &str = "x + y; x - y; x * y; x / y; x // y; x mod y; x ** y; x ⊕ y; -x; x..y; x union y; x[y]; x = y; \
        x in y; x[0][0][0][0]; [[[[x]]]][0][0][0][0]; (x, y); if x = y then x else [y]; least k in x: true; \
        least k < x: k > y; {[x, y] for x in x}; [k for (j, k) in [x, y]]; [k for j in x for k in j]; twice(x); \
        second(x, y); far + x; Nim(x); Chomp(x, y); options(G(x, y)); sum(k for k in x); floor(x * phi); l(2, x, y)";

    #[test]
    fn every_value_lies_in_the_sort_of_its_term() {
        let rules = rules(RULES);
        let mut forms: Vec<Term> = FORMS.split("; ").map(|text| term(text, &rules)).collect();
        for &function in Function::ALL {
            let arities = [1, 2].into_iter().filter(|arity| function.arity().contains(arity));
            forms
                .extend(arities.map(|arity| {
                    Term::call(function, ["x", "y"][..arity].iter().map(|it| term(it, &rules)).collect())
                }));
        }
        let atom = prop::sample::select(ATOMS.split("; ").map(|text| term(text, &rules)).collect::<Vec<_>>());
        let nested = atom.clone().prop_recursive(5, 12, 2, |inner| {
            let shape = prop::sample::select(vec![Shape::Tuple, Shape::List, Shape::Set]);
            (shape, prop::collection::vec(inner, 0..3))
                .prop_map(|(shape, items)| Term::new(TermKind::Collection(shape, items)))
        });
        let never_valued = RefCell::new(forms.clone());
        let checked = TestRunner::new(seeded(1500)).run(&prop::array::uniform3(prop_oneof![atom, nested]), |drawn| {
            let evaluate = |term: &Term, at: &[_]| {
                Solver::new(&rules.rulebook, &Meter::with_limits(5000, 1 << 20)).evaluate(term, at)
            };
            let [x, y, other] = drawn.map(|term| evaluate(&term, &[]).unwrap());
            let at = [("x".into(), x), ("y".into(), y)];
            for (form, value) in forms.iter().filter_map(|form| Some((form, evaluate(form, &at).ok()?))) {
                never_valued.borrow_mut().retain(|it| it != form);
                for wider in [Sort::NOTHING, Sort::of(&other), Sort::ANY] {
                    let known = at.each_ref().map(|(name, value): &(Name, _)| (name.clone(), Sort::of(value) | wider));
                    prop_assert!(Sort::of(&value).fits(form.sort_with(&known, Sort::NOTHING)), "{form} is {value}");
                }
            }
            Ok(())
        });
        checked.unwrap();
        assert_eq!(never_valued.take(), []);
    }

    #[test]
    fn sorts_are_narrow_enough_to_be_of_use() {
        let rules = rules(RULES);
        for (text, sort) in [
            ("grundy(Kayles(n)) + (twice(n - 1) mod 3)", Sort::NATURAL),
            ("second(1/2, n - 1)", Sort::INTEGER),
            ("2^(n - 1)", Sort::RATIONAL),
            ("max(far[0]) + n", Sort::ORDINAL),
            ("[outcome(Nim(k)) for k in 0..n][1]", Sort::OUTCOME),
            ("if n = 0 then [losing(Nim(n))] else []", Sort::LIST.holding([Sort::TRUTH])),
        ] {
            assert_eq!(term(text, &rules).sort(Sort::NATURAL), sort, "{text}");
        }
    }
}
