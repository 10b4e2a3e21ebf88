//! Parsed terms to the kernel's expressions, with sorts checked.
//!
//! `>`, `>=`, `!=`, bounded binders and membership in written-out ranges and sets are expanded.
//! With natural steps, so are `winning` and each definition that names a position. Every other
//! operation is kept, and means nothing.

use std::sync::Arc;

use super::kernel::{Expr, Head, MAX_BINDERS, Signature, Sort, Spelling, Store};
use super::literals::spelt;
use super::names::Names;
use super::render::{is_decisive, placeholders, subterms};
use super::step::Steps;
use super::vocabulary::Vocabulary;
use crate::language::syntax::{SyntaxError, written_top};
use crate::language::term::{
    Binder, Definition, Function, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind,
};
use crate::language::value::{GameId, Name, Sort as Values, Value, brief};

/// The most nodes in one formula, once its abbreviations are expanded.
pub(super) const MAX_SIZE: u64 = 100_000;

type Translated<T = Expr> = Result<T, SyntaxError>;

pub(super) struct Translator<'a> {
    store: &'a mut Store,
    vocabulary: &'a Vocabulary,
    variables: &'a Names<Expr>,
    steps: Steps,
    /// The enclosing binders. One has no name while its own range is read.
    bound: Vec<Option<(Name, Sort)>>,
}

/// The members of a written-out range or set.
enum Members {
    /// `x <= high` gives no lower end.
    Between(Option<Expr>, Expr),
    Listed(Vec<Expr>),
}

impl<'a> Translator<'a> {
    pub fn new(store: &'a mut Store, vocabulary: &'a Vocabulary, variables: &'a Names<Expr>, steps: Steps) -> Self {
        Translator { store, vocabulary, variables, steps, bound: Vec::new() }
    }

    pub fn statement(&mut self, term: &Term) -> Translated {
        self.fitting(term, &Sort::Bool)
    }

    pub fn term(&mut self, term: &Term) -> Translated {
        let too_large = || error_at(term, "this is too large for one statement of a proof");
        if term.size() > MAX_SIZE {
            return Err(too_large());
        }
        let expr = self.expand(&spelt(term))?;
        if self.store[expr].size > MAX_SIZE { Err(too_large()) } else { Ok(expr) }
    }

    fn expand(&mut self, term: &Term) -> Translated {
        use Operator::*;
        let (head, operands) = match term.kind() {
            TermKind::Literal(value) => (Head::Literal(value.clone()), vec![]),
            TermKind::Var(name) => return self.variable(name, term),
            TermKind::Not(operand) => match (self.statement(operand)?, operand.kind()) {
                (winning, TermKind::Call(Function::Winning, of))
                    if self.steps == Steps::Natural && is_decisive(&of[0]) =>
                {
                    return Ok(self.store[winning].arguments[0]);
                }
                (operand, _) => (Head::Not, vec![operand]),
            },
            TermKind::Call(Function::Winning, position)
                if self.steps == Steps::Natural && is_decisive(&position[0]) =>
            {
                (Head::Not, vec![self.statement(&Term::call(Function::Losing, position.clone()))?])
            }
            TermKind::Defined(definition, arguments) if self.steps == Steps::Natural && is_abbreviation(definition) => {
                let body = self.term(&definition.body.substitute(&definition.bindings(arguments)));
                return body.map_err(|error| SyntaxError { span: term.span(), ..error });
            }
            TermKind::Binary(connective @ (And | Or), ..) => {
                let operands = run_of(*connective, term).into_iter().map(|operand| self.statement(operand));
                (if *connective == And { Head::And } else { Head::Or }, operands.collect::<Translated<_>>()?)
            }
            TermKind::Binary(Implies, a, b) => (Head::Implies, vec![self.statement(a)?, self.statement(b)?]),
            TermKind::Binary(kind @ (Iff | Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual), a, b) => {
                let sides = [self.term(a)?, self.term(b)?];
                return self.relate(*kind, sides, term);
            }
            TermKind::Binary(In, member, collection) => {
                let member = self.term(member)?;
                match self.members(collection)? {
                    Some(members) if self.is_discrete(member, &members) => return self.among(member, members, term),
                    _ => (Head::Builtin(placeholders(term)), vec![member, self.fitting(collection, &Sort::Value)?]),
                }
            }
            TermKind::If(condition, a, b) => return self.conditional(condition, [a, b], term),
            TermKind::Quantified(quantifier, binder, body) => return self.quantified(*quantifier, binder, body, term),
            TermKind::Symbol(name, arguments) => {
                let signature = self.vocabulary.signature(name).ok_or_else(|| unknown(name, term))?.clone();
                return self.declared(term, signature, arguments);
            }
            TermKind::Defined(definition, arguments) => {
                let signature = self.signature_of(definition, term)?;
                return self.declared(term, signature, arguments);
            }
            TermKind::Least(..) | TermKind::Comprehension(..) => {
                return Err(error_at(term, "a proof cannot use `least` or a comprehension")
                    .with_help("say it with `forall` and `exists`"));
            }
            kind => {
                let holds_values = matches!(kind, TermKind::Collection(..) | TermKind::Position(..));
                let operands = kind.children().into_iter().map(|operand| match operand.kind() {
                    TermKind::Literal(Value::Bool(_)) if holds_values => self.term(operand),
                    _ => self.fitting(operand, &Sort::Value),
                });
                let operands: Vec<Expr> = operands.collect::<Translated<_>>()?;
                if orders_positions(term) {
                    // It depends on how its operands are written, so that is made a part of the operation.
                    let mut leaves = Vec::new();
                    (Head::Builtin(self.outline(term, &operands, &mut leaves)), [operands, leaves].concat())
                } else {
                    (Head::Builtin(placeholders(term)), operands)
                }
            }
        };
        Ok(self.store.apply(head, &operands))
    }

    /// An operation over the collections and positions in its operands, with placeholders for their `leaves`.
    fn outline(&self, operation: &Term, operands: &[Expr], leaves: &mut Vec<Expr>) -> Term {
        let mut operands = operands.iter();
        operation.map_children(|_| {
            let &operand = operands.next().expect("each child has an operand");
            match self.store.parts(operand) {
                (Head::Builtin(inner) | Head::Declared(inner, _), parts) if self.store[operand].sort == Sort::Value => {
                    self.outline(inner, parts, leaves)
                }
                _ => {
                    leaves.push(operand);
                    Term::int(0)
                }
            }
        })
    }

    fn fitting(&mut self, term: &Term, sort: &Sort) -> Translated {
        let expr = self.term(term)?;
        let found = &self.store[expr].sort;
        // A function of numbers may be applied to `n - 1`, though no fact about naturals covers it.
        let unsure = matches!(found, Sort::Integer | Sort::Number) && sort.fits(&Sort::Number);
        if found.fits(sort) || unsure {
            return Ok(expr);
        }
        let needed = match sort {
            Sort::Bool => "a statement".to_owned(),
            Sort::Value => "a number or another built-in value".to_owned(),
            sort => format!("the sort {sort}"),
        };
        Err(error_at(term, format!("`{}` has the sort {found}, but {needed} is needed here", brief(term))))
    }

    fn variable(&mut self, name: &Name, term: &Term) -> Translated {
        let mut binders = self.bound.iter().rev().enumerate();
        match binders.find_map(|(index, binder)| Some((index, binder.as_ref().filter(|(bound, _)| bound == name)?))) {
            Some((index, (_, sort))) => Ok(self.store.apply(Head::Bound(index, sort.clone()), &[])),
            None => self.variables.get(name).copied().ok_or_else(|| unknown(name, term)),
        }
    }

    /// Compares two expressions. An error points at `place`.
    pub fn relate(&mut self, relation: Operator, [a, b]: [Expr; 2], place: &Term) -> Translated {
        use Operator::*;
        let (left, right) = (&self.store[a].sort, &self.store[b].sort);
        let (head, sides) = match (relation, Sort::joining(&[left, right])) {
            (Iff | Equal | NotEqual, Some(Sort::Bool)) => (Head::Iff, [a, b]),
            (Equal | NotEqual, Some(_)) => (Head::Equal, [a, b]),
            (Less | LessOrEqual | Greater | GreaterOrEqual, Some(sort)) if sort.fits(&Sort::Number) => (
                if matches!(relation, Less | Greater) { Head::Less } else { Head::AtMost },
                if matches!(relation, Less | LessOrEqual) { [a, b] } else { [b, a] },
            ),
            _ => {
                let rule = match relation {
                    Iff => "`iff` joins two statements",
                    Equal | NotEqual => "the sides of an equation have one sort",
                    _ => "only numbers are ordered",
                };
                return Err(error_at(place, format!("{rule}, but these have the sorts {left} and {right}")));
            }
        };
        let related = self.store.apply(head, &sides);
        Ok(if relation == NotEqual { self.store.apply(Head::Not, &[related]) } else { related })
    }

    fn conditional(&mut self, condition: &Term, branches: [&Term; 2], term: &Term) -> Translated {
        let (condition, a, b) = (self.statement(condition)?, self.term(branches[0])?, self.term(branches[1])?);
        match Sort::joining(&[&self.store[a].sort, &self.store[b].sort]) {
            None => Err(error_at(term, "the two branches of this `if` have different sorts")),
            Some(Sort::Bool) => {
                let otherwise = self.store.apply(Head::Not, &[condition]);
                let cases = [[condition, a], [otherwise, b]].map(|case| self.store.apply(Head::Implies, &case));
                Ok(self.store.apply(Head::And, &cases))
            }
            Some(_) => Ok(self.store.apply(Head::Builtin(placeholders(term)), &[condition, a, b])),
        }
    }

    fn declared(&mut self, term: &Term, signature: Arc<Signature>, arguments: &[Term]) -> Translated {
        let operands = arguments.iter().zip(&signature.parameters).map(|(argument, sort)| self.fitting(argument, sort));
        let operands: Vec<Expr> = operands.collect::<Translated<_>>()?;
        Ok(self.store.apply(Head::Declared(placeholders(term), signature), &operands))
    }

    /// A definition is a function of naturals. Its body gives only the sort of its result.
    fn signature_of(&mut self, definition: &Definition, term: &Term) -> Translated<Arc<Signature>> {
        let mut parameters = Names::default();
        let natural = self.store.apply(Head::Bound(0, Sort::Natural), &[]);
        definition.parameters.iter().for_each(|name| parameters.push(name.clone(), natural));
        let unusable = |error| error_at(term, format!("`{}` cannot be used in a proof: {error}", definition.name));
        let body = Translator::new(self.store, self.vocabulary, &parameters, self.steps)
            .term(&definition.body)
            .map_err(unusable)?;
        let parameters = vec![Sort::Natural; definition.parameters.len()];
        Ok(Arc::new(Signature { parameters, result: self.store[body].sort.clone() }))
    }

    fn members(&mut self, collection: &Term) -> Translated<Option<Members>> {
        Ok(match spelt(collection).kind() {
            TermKind::Binary(Operator::Range, low, high) => {
                // The binder `x <= t` is read as `x in 0..t` or `x in 0..floor(t)`, but here it stays as written.
                let low = if low.is_supplied() { None } else { Some(self.fitting(low, &Sort::Number)?) };
                let high = if high.is_supplied() { high.kind().children()[0] } else { high };
                Some(Members::Between(low, self.fitting(high, &Sort::Number)?))
            }
            TermKind::Collection(Shape::Set | Shape::List, items) if !items.is_empty() => {
                Some(Members::Listed(items.iter().map(|item| self.term(item)).collect::<Translated<_>>()?))
            }
            _ => None,
        })
    }

    /// A fraction can lie between the ends of a range and not be in it.
    fn is_discrete(&self, member: Expr, members: &Members) -> bool {
        let sort = &self.store[member].sort;
        matches!(members, Members::Listed(_)) || sort.fits(&Sort::Integer) || sort.fits(&Sort::Ordinal)
    }

    fn among(&mut self, member: Expr, members: Members, place: &Term) -> Translated {
        let (head, relation, pairs): (_, _, Vec<_>) = match members {
            Members::Between(low, high) => {
                let pairs = low.map(|low| [low, member]).into_iter().chain([[member, high]]);
                (Head::And, Operator::LessOrEqual, pairs.collect())
            }
            Members::Listed(items) => (Head::Or, Operator::Equal, items.iter().map(|&item| [member, item]).collect()),
        };
        let parts =
            pairs.into_iter().map(|sides| self.relate(relation, sides, place)).collect::<Translated<Vec<_>>>()?;
        Ok(self.store.apply(head, &parts))
    }

    fn quantified(&mut self, quantifier: Quantifier, binder: &Binder, body: &Term, term: &Term) -> Translated {
        let Pattern::Name(name) = &binder.pattern else {
            return Err(error_at(term, "a quantifier in a proof binds plain names, not tuples"));
        };
        if self.bound.len() == MAX_BINDERS {
            return Err(error_at(term, format!("quantifiers in a proof may nest only {MAX_BINDERS} deep")));
        }
        if binder.range == Range::Lists {
            return Err(error_at(term, "a quantifier in a proof cannot range over lists"));
        }
        self.bound.push(None);
        let (sort, bound) = self.range(&binder.range)?;
        *self.bound.last_mut().expect("it was just pushed") = Some((name.clone(), sort.clone()));
        let mut body = self.statement(body)?;
        self.bound.pop();
        if let Some(bound) = bound {
            let connective = if quantifier == Quantifier::Forall { Head::Implies } else { Head::And };
            body = self.store.apply(connective, &[bound, body]);
        }
        Ok(self.store.quantify(quantifier, sort, Spelling { name: name.clone(), bounded: bound.is_some() }, body))
    }

    /// The sort of the innermost binder, and the condition that its range puts on it.
    fn range(&mut self, range: &Range) -> Translated<(Sort, Option<Expr>)> {
        let Some(term) = range.bound() else { return Ok((plain_sort(range).unwrap_or(Sort::Natural), None)) };
        let refusal = |message| error_at(term, message).with_help("state it as a condition instead");
        if let Range::Below(_) = range {
            // Under cited steps `x < ω` stays a condition on an ordinal, which a proof may `assume`.
            if self.steps == Steps::Natural && range.sort(|_| Values::ORDINAL) == Values::NATURAL {
                return Ok((Sort::Natural, None));
            }
            let (relation, limit) = written_top(range).map_or((Head::Less, term), |top| (Head::AtMost, top));
            let limit = self.fitting(limit, &Sort::Number)?;
            let sort = self.sort_below(limit);
            let variable = self.store.apply(Head::Bound(0, sort.clone()), &[]);
            return Ok((sort, Some(self.store.apply(relation, &[variable, limit]))));
        }
        let members = self.members(term)?.ok_or_else(|| refusal("a range in a proof must be written out"))?;
        let sort = match &members {
            Members::Between(Some(low), _) if !self.store[*low].sort.fits(&Sort::Ordinal) => None,
            Members::Between(_, high) => Some(self.sort_below(*high)),
            Members::Listed(items) => {
                Sort::joining(&items.iter().map(|&item| &self.store[item].sort).collect::<Vec<_>>())
            }
        };
        let sort = sort.filter(|sort| sort.fits(&Sort::Ordinal) || !sort.fits(&Sort::Value));
        let sort = sort.ok_or_else(|| refusal("this range may hold more than naturals or ordinals"))?;
        let variable = self.store.apply(Head::Bound(0, sort.clone()), &[]);
        Ok((sort, Some(self.among(variable, members, term)?)))
    }

    /// Naturals lie below a limit, unless an ordinal in it could make it infinite.
    fn sort_below(&self, limit: Expr) -> Sort {
        let may_be_infinite = |part: Expr| match self.store.head(part) {
            Head::Declared(_, signature) if signature.result == Sort::Ordinal => true,
            Head::Declared(operation, _) => operation.find_source_of(Values::INFINITE).is_some(),
            Head::Variable(_) | Head::Bound(..) => {
                matches!(self.store[part].sort, Sort::Ordinal | Sort::Number | Sort::Value)
            }
            _ => self.store[part].sort == Sort::Ordinal,
        };
        let infinite = match self.store[limit].sort {
            Sort::Number => subterms(self.store, &[limit]).into_iter().any(may_be_infinite),
            ref sort => *sort == Sort::Ordinal,
        };
        if infinite { Sort::Ordinal } else { Sort::Natural }
    }
}

/// The sort that a range names, if it has no bound.
pub(super) fn plain_sort(range: &Range) -> Option<Sort> {
    match range {
        Range::Naturals => Some(Sort::Natural),
        Range::Ordinals => Some(Sort::Ordinal),
        Range::Booleans => Some(Sort::Bool),
        Range::Sort(name) => Some(Sort::Declared(name.clone())),
        Range::Below(_) | Range::In(_) | Range::Lists => None,
    }
}

/// Whether a definition is a short name for a position, or for a statement about one.
pub(super) fn is_abbreviation(definition: &Definition) -> bool {
    definition.body.find(|term| matches!(term.kind(), TermKind::Position(..))).is_some()
}

/// Whether it may tell equal positions apart. `K(0, 5) = K(5)`, but the two have different places in a set.
fn orders_positions(term: &Term) -> bool {
    fn without_symbols(term: &Term) -> Term {
        if let TermKind::Symbol(..) = term.kind() { Term::int(0) } else { term.map_children(without_symbols) }
    }
    let (ordered, shapes) = match term.kind() {
        TermKind::Index(collection, _) => (std::slice::from_ref(collection), Values::SET),
        TermKind::Call(Function::Sorted | Function::Min | Function::Max, operands) => (&operands[..], Values::ANY),
        _ => return false,
    };
    let sort = |operand| without_symbols(operand).sort(Values::NATURAL).only(shapes);
    term.find_game(|game| matches!(game, GameId::Written(_))).is_some()
        && ordered.iter().any(|operand| sort(operand).may_hold(Values::POSITION))
}

/// The operands of `a and b and …`, so that a long run is built once.
pub(super) fn run_of(connective: Operator, term: &Term) -> Vec<&Term> {
    let (mut operands, mut pending) = (Vec::new(), vec![term]);
    while let Some(term) = pending.pop() {
        match term.kind() {
            TermKind::Binary(operator, a, b) if *operator == connective => pending.extend([b, a]),
            _ => operands.push(term),
        }
    }
    operands
}

fn error_at(term: &Term, message: impl Into<String>) -> SyntaxError {
    SyntaxError::new(term.span(), message)
}

fn unknown(name: &str, term: &Term) -> SyntaxError {
    error_at(term, format!("`{name}` has not been introduced"))
}
