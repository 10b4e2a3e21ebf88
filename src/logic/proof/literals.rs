//! Values as a student would type them.
//!
//! A parameter such as `Nim(1, 1)` or -3 is one literal in a term, but is parsed from a sheet as an operation. A proof
//! sees only the operation, so that both are one expression, and one that general facts cover.

use crate::language::syntax::{Scope, parse};
use crate::language::term::{Function, GameTerm, Operator, Shape, Term, TermKind};
use crate::language::value::{GameId, Position, Summand, Value};

/// The term with its outermost node as the parser would make it from the printed form.
pub(super) fn spelt(term: &Term) -> Term {
    let kind = match term.kind() {
        TermKind::Literal(Value::Tuple(items)) => TermKind::Collection(Shape::Tuple, literals(items)),
        TermKind::Literal(Value::List(items)) => TermKind::Collection(Shape::List, literals(items)),
        TermKind::Literal(Value::Set(items)) => TermKind::Collection(Shape::Set, literals(items)),
        TermKind::Literal(Value::Position(position)) => spelt_position(position).kind().clone(),
        TermKind::Literal(Value::Game(game)) => TermKind::Game(spelt_game(game)),
        TermKind::Literal(Value::Partisan(_)) => reparsed(term).kind().clone(),
        TermKind::Literal(number) if number.is_number() && !number.is_natural() => reparsed(term).kind().clone(),
        TermKind::Position(GameTerm::Fixed(game @ GameId::Subtraction(_)), fields) => {
            TermKind::Position(spelt_game(game), fields.clone())
        }
        _ => return term.clone(),
    };
    Term::spanning(kind, term.span())
}

fn literals(values: &[Value]) -> Vec<Term> {
    values.iter().cloned().map(Term::literal).collect()
}

/// For a literal whose printed form has no name of the exercise's.
fn reparsed(literal: &Term) -> Term {
    let game_values = matches!(literal.kind(), TermKind::Literal(Value::Partisan(_)));
    parse(&literal.to_string(), &Scope { game_values, ..Scope::default() }).unwrap_or_else(|_| literal.clone())
}

fn spelt_game(game: &GameId) -> GameTerm {
    match game {
        GameId::Subtraction(amounts) => GameTerm::Subtraction(amounts.iter().map(|&it| Term::literal(it)).collect()),
        _ => GameTerm::Fixed(game.clone()),
    }
}

fn spelt_position(position: &Position) -> Term {
    let written = |run: &[Summand]| {
        if run[0].game == GameId::Conway {
            return reparsed(&Term::literal(Position::from(run[0].clone())));
        }
        let fields = run.iter().flat_map(|summand| &summand.fields).cloned().map(Term::literal);
        Term::new(TermKind::Position(spelt_game(&run[0].game), fields.collect()))
    };
    let runs = position.summands.chunk_by(|a, b| a.game == b.game && a.game.is_one_heap());
    let sum = runs.map(written).reduce(|sum, next| sum.binary(Operator::Add, &next));
    let sum = sum.unwrap_or_else(|| written(&[Summand::new(GameId::Nim, [Value::Int(0)])]));
    if position.misere { Term::call(Function::Misere, vec![sum]) } else { sum }
}
