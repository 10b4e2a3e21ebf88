//! Random trees and random text: what is printed parses back, and nothing panics.

use proptest::prelude::*;
use proptest::sample::select;

use super::{implicit, names, scope};
use crate::language::syntax::{parse, parse_any_kinds, parse_binders, parse_rule};
use crate::language::term::{
    Binder, Clause, Function, GameTerm, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind,
};
use crate::language::value::{GameId, Ordinal};

fn variable() -> impl Strategy<Value = Term> {
    select(names("x y n")).prop_map(|name| Term::var(&name))
}

fn pattern() -> impl Strategy<Value = Pattern> {
    select(names("x n")).prop_map(Pattern::Name)
}

/// Any term may stand anywhere, except that the parser insists on statements where it needs them.
fn statement(term: Term) -> Term {
    match term.kind() {
        TermKind::Var(_) | TermKind::Not(_) | TermKind::If(..) | TermKind::Quantified(..) | TermKind::Call(..) => term,
        TermKind::Binary(Operator::Iff | Operator::Implies | Operator::Or | Operator::And, ..) => term,
        TermKind::Binary(Operator::Equal | Operator::In | Operator::Less, ..) => term,
        _ => term.binary(Operator::Equal, &Term::int(1)),
    }
}

fn compound(inner: BoxedStrategy<Term>) -> impl Strategy<Value = Term> {
    use Operator::*;
    let term = || inner.clone();
    let truth = || term().prop_map(statement);
    let terms = |count| prop::collection::vec(term(), count);
    let connective = select(&[Iff, Implies, Or, And][..]);
    let relation = select(&[Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual, In, Divides][..]);
    let operator = select(&[Range, Xor, Add, Subtract, Union, Multiply, Divide, FloorDivide, Modulo, Power][..]);
    let function = select(&[Function::Floor, Function::Max, Function::FloorPhi, Function::FloorPhiSquared][..]);
    let binder = || (pattern(), range(term())).prop_map(|(pattern, range)| Binder { pattern, range });
    let quantifier = select(&[Quantifier::Forall, Quantifier::Exists][..]);
    let clause = prop_oneof![(pattern(), term()).prop_map(|(p, t)| Clause::For(p, t)), truth().prop_map(Clause::If)];
    let clauses = (pattern(), term(), prop::collection::vec(clause, 0..3))
        .prop_map(|(pattern, source, rest)| [vec![Clause::For(pattern, source)], rest].concat());
    let game = prop_oneof![Just(GameTerm::Fixed(GameId::Chomp)), terms(1..3).prop_map(GameTerm::Subtraction)];
    let kind = prop_oneof![
        3 => (connective, truth(), truth()).prop_map(|(o, a, b)| TermKind::Binary(o, a, b)),
        3 => (relation, term(), term()).prop_map(|(o, a, b)| TermKind::Binary(o, a, b)),
        9 => (operator, term(), term()).prop_map(|(o, a, b)| TermKind::Binary(o, a, b)),
        1 => truth().prop_map(TermKind::Not),
        1 => term().prop_map(TermKind::Negate),
        1 => (truth(), term(), term()).prop_map(|(c, a, b)| TermKind::If(c, a, b)),
        2 => (quantifier, binder(), truth()).prop_map(|(q, binder, body)| TermKind::Quantified(q, binder, body)),
        1 => (binder(), truth()).prop_map(|(binder, body)| TermKind::Least(binder, body)),
        1 => (select(&[Shape::Tuple, Shape::List, Shape::Set][..]), terms(0..3)).prop_map(|(s, t)| TermKind::Collection(s, t)),
        1 => (select(&[Shape::List, Shape::Set][..]), term(), clauses).prop_map(|(s, t, c)| TermKind::Comprehension(s, t, c)),
        1 => (term(), term()).prop_map(|(list, index)| TermKind::Index(list, index)),
        1 => (function, terms(1..2)).prop_map(|(function, arguments)| TermKind::Call(function, arguments)),
        1 => (game, terms(1..3)).prop_map(|(game, fields)| TermKind::Position(game, fields)),
    ];
    kind.prop_map(Term::new)
}

fn range(term: BoxedStrategy<Term>) -> impl Strategy<Value = Range> {
    let sort = select(vec![Range::Naturals, Range::Ordinals, Range::Booleans, Range::Sort("position".into())]);
    prop_oneof![sort, term.clone().prop_map(Range::Below), term.prop_map(Range::In)]
}

fn tree() -> impl Strategy<Value = Term> {
    let constant = select(vec![Term::literal(true), Term::literal(Ordinal::omega()), parse("0.25", &scope()).unwrap()]);
    prop_oneof![3 => variable(), 3 => (0..5i64).prop_map(Term::int), 1 => constant].prop_recursive(4, 24, 2, compound)
}

fn soup() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = r"x y n x y 1 2 0.5 ω phi k = = < ≡ != in not and or iff => mod (mod ( ) ( ) [ ] { } | | , + - * /
        ^ ² ₂ _ . .. ⊕ × x5 if then else for some all is even exists least : floor( ⌊ ⌋ Chomp( Maze( Octal[ \frac \pmod \text{
        \begin{cases} \end{cases} \\ otherwise integer are xor( N \ $ > & ' х ∉"
        .split_whitespace()
        .collect();
    let piece = (select(pieces), select(&["", " ", " ", " "][..])).prop_map(|(piece, gap)| [piece, gap].concat());
    prop::collection::vec(piece, 1..9).prop_map(|pieces| pieces.concat())
}

use crate::tests::seeded;

proptest! {
    #![proptest_config(seeded(2_000))]

    #[test]
    fn a_printed_tree_parses_back(term in tree()) {
        let text = term.to_string();
        prop_assert!(parse_any_kinds(&text, &scope()).as_ref() == Ok(&term), "{text}: {:?}", parse(&text, &scope()).map(|t| t.to_string()));
    }
}

proptest! {
    #![proptest_config(seeded(30_000))]

    #[test]
    fn any_text_is_read_or_refused_in_its_bounds(text in soup()) {
        let scope = implicit();
        let errors = [parse_rule(&text, &scope).err(), parse_binders(&text, &scope).err(), parse(&text, &scope).err()];
        for error in errors.into_iter().flatten() {
            prop_assert!(text.get(error.span.start..error.span.end).is_some());
            prop_assert!(error.explain(&text).starts_with(&error.message));
        }
        if let Ok(term) = parse(&text, &scope) {
            prop_assert_eq!(parse(&term.to_string(), &scope), Ok(term));
        }
    }
}
