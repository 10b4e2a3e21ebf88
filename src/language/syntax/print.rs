//! Terms to text. Whatever the parser can build is printed so that it parses back to itself.
//!
//! Feedback shows how an answer was read, so brackets are also put where only a reader needs them.

use std::fmt::{self, Display, Formatter};

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::bounds::top;
use super::numeral::MAX_DECIMAL_DIGITS;
use crate::language::term::{
    Binder, Clause, Function, GameTerm, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind,
};
use crate::language::value::{Commas, GameId, Ordinal, Value};

/// How tightly a term holds together, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// Reaches as far right as it can.
    Open,
    Iff,
    Implies,
    Or,
    And,
    Not,
    Comparison,
    Range,
    Xor,
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

pub(super) fn spelling(operator: Operator) -> &'static str {
    layout(operator).0
}

pub(super) fn quantifier_word(quantifier: Quantifier) -> &'static str {
    match quantifier {
        Quantifier::Forall => "forall",
        Quantifier::Exists => "exists",
    }
}

/// An operator's spelling, its level, and the loosest levels that its operands may have unbracketed.
fn layout(operator: Operator) -> (&'static str, Level, Level, Level) {
    let comparison = |spelling| (spelling, Level::Comparison, Level::Range, Level::Range);
    let sum = |spelling| (spelling, Level::Sum, Level::Sum, Level::Product);
    let product = |spelling| (spelling, Level::Product, Level::Product, Level::Negation);
    match operator {
        Operator::Iff => ("iff", Level::Iff, Level::Or, Level::Or),
        Operator::Implies => ("implies", Level::Implies, Level::Or, Level::Implies),
        Operator::Or => ("or", Level::Or, Level::Or, Level::And),
        Operator::And => ("and", Level::And, Level::And, Level::Not),
        Operator::Equal => comparison("="),
        Operator::NotEqual => comparison("!="),
        Operator::Less => comparison("<"),
        Operator::LessOrEqual => comparison("<="),
        Operator::Greater => comparison(">"),
        Operator::GreaterOrEqual => comparison(">="),
        Operator::In => comparison("in"),
        Operator::Divides => comparison("divides"),
        Operator::Range => ("..", Level::Range, Level::Xor, Level::Xor),
        Operator::Xor => ("⊕", Level::Xor, Level::Xor, Level::Product),
        Operator::Add => sum("+"),
        Operator::Subtract => sum("-"),
        Operator::Union => sum("union"),
        Operator::Multiply => product("*"),
        Operator::Divide => product("/"),
        Operator::FloorDivide => product("//"),
        Operator::Modulo => ("mod", Level::Product, Level::Power, Level::Power),
        Operator::Power => ("^", Level::Power, Level::Atom, Level::Atom),
    }
}

fn level(term: &Term) -> Level {
    match term.kind() {
        TermKind::If(..) | TermKind::Quantified(..) | TermKind::Least(..) => Level::Open,
        TermKind::Not(_) => Level::Not,
        TermKind::Negate(_) => Level::Negation,
        TermKind::Binary(Operator::Modulo, left, _) if is_numeral(left) => Level::Atom,
        TermKind::Binary(operator, ..) => layout(*operator).1,
        TermKind::Literal(Value::Fraction(q)) if decimal(q).is_none() => Level::Product,
        TermKind::Literal(value @ (Value::Int(_) | Value::Big(_))) if !value.is_natural() => Level::Negation,
        TermKind::Literal(Value::Ordinal(ordinal)) if **ordinal != Ordinal::omega() => Level::Sum,
        TermKind::Literal(Value::Position(position)) if position.summands.len() > 1 => Level::Sum,
        // `-1↑` is not the negative of `1↑`.
        TermKind::Literal(Value::Partisan(game)) if game.name().is_some_and(|name| !name.number.is_zero()) => {
            Level::Sum
        }
        TermKind::Call(Function::Simplified, form) if matches!(form[0].kind(), TermKind::Call(Function::NamedGame, parts) if parts[0] != Term::int(0)) => {
            Level::Sum
        }
        _ => Level::Atom,
    }
}

fn is_numeral(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Literal(_))
}

fn starts_with_set(mut term: &Term) -> bool {
    while let TermKind::Index(first, _) | TermKind::Binary(Operator::Power, first, _) = term.kind() {
        term = first;
    }
    matches!(term.kind(), TermKind::Collection(Shape::Set, _) | TermKind::Comprehension(Shape::Set, ..))
}

/// The rows and columns of `[5] * 3`.
fn board(fields: &[Term]) -> Option<(i64, i64)> {
    let [only] = fields else { return None };
    let TermKind::Binary(Operator::Multiply, row, rows) = only.kind() else { return None };
    let TermKind::Collection(Shape::List, lengths) = row.kind() else { return None };
    let [columns] = &lengths[..] else { return None };
    match (rows.kind(), columns.kind()) {
        (&TermKind::Literal(Value::Int(rows @ 0..)), &TermKind::Literal(Value::Int(columns @ 0..))) => {
            Some((rows, columns))
        }
        _ => None,
    }
}

/// A positive fraction as a decimal numeral, if it has one.
fn decimal(fraction: &BigRational) -> Option<String> {
    let shifted = |places: usize| fraction.numer() * BigInt::from(10).pow(places as u32);
    let is_exact = |places: &usize| (shifted(*places) % fraction.denom()).is_zero();
    if fraction.is_negative() || !is_exact(&MAX_DECIMAL_DIGITS) {
        return None;
    }
    let places = (1..=MAX_DECIMAL_DIGITS).find(is_exact)?;
    let digits = format!("{:0width$}", shifted(places) / fraction.denom(), width = places + 1);
    let (whole, part) = digits.split_at(digits.len() - places);
    Some(format!("{whole}.{part}"))
}

/// A term in a place that needs at least this level.
struct At<'a>(Level, &'a Term);

impl Display for At<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let At(needed, term) = *self;
        if level(term) < needed { write!(f, "({term})") } else { term.fmt(f) }
    }
}

/// An operand, bracketed also where the parser would refuse it or a reader might misjudge it.
fn operand(parent: Operator, needed: Level, term: &Term) -> At<'_> {
    let unclear = match term.kind() {
        TermKind::Binary(Operator::Modulo, ..) => layout(parent).1 >= Level::Xor,
        TermKind::Binary(Operator::And, ..) => parent == Operator::Or,
        _ => parent == Operator::Xor && level(term) == Level::Sum,
    };
    At(if unclear { Level::Atom } else { needed }, term)
}

fn binary(f: &mut Formatter, operator: Operator, left: &Term, right: &Term) -> fmt::Result {
    let (spelling, _, left_level, right_level) = layout(operator);
    let has_variable = |term: &Term| term.find(|part| matches!(part.kind(), TermKind::Var(_))).is_some();
    let (a, b) = (operand(operator, left_level, left), operand(operator, right_level, right));
    match operator {
        // Here braces would be LaTeX's brackets.
        Operator::Modulo if is_numeral(left) && starts_with_set(right) => write!(f, "({a} mod ({right}))"),
        Operator::Power | Operator::Modulo if starts_with_set(right) => {
            write!(f, "{a} {} ({right})", if operator == Operator::Power { "**" } else { spelling })
        }
        Operator::Power if has_variable(right) && has_variable(left) => write!(f, "{a} ** {b}"),
        Operator::Power | Operator::Range => write!(f, "{a}{spelling}{b}"),
        // After `=`, a numeral before `mod` could make a congruence.
        Operator::Modulo if is_numeral(left) => write!(f, "({a} mod {b})"),
        _ => write!(f, "{a} {spelling} {b}"),
    }
}

fn quantified(f: &mut Formatter, quantifier: Quantifier, binder: &Binder, mut body: &Term) -> fmt::Result {
    write!(f, "{} ", quantifier_word(quantifier))?;
    let mut last = binder;
    while let TermKind::Quantified(same, next, inner) = body.kind()
        && *same == quantifier
        && next.range.bound().is_none()
        && next.range == last.range
    {
        write!(f, "{}, ", last.pattern)?;
        (last, body) = (next, inner);
    }
    write!(f, "{last}: {body}")
}

fn brackets(shape: Shape) -> (char, char) {
    match shape {
        Shape::Tuple => ('(', ')'),
        Shape::List => ('[', ']'),
        Shape::Set => ('{', '}'),
    }
}

fn comprehension(f: &mut Formatter, (open, close): (char, char), item: &Term, clauses: &[Clause]) -> fmt::Result {
    write!(f, "{open}{}", At(Level::Iff, item))?;
    clauses.iter().try_for_each(|clause| write!(f, " {clause}"))?;
    write!(f, "{close}")
}

fn call(f: &mut Formatter, name: impl Display, arguments: &[Term]) -> fmt::Result {
    write!(f, "{name}")?;
    match arguments {
        [only] if let TermKind::Comprehension(Shape::List, item, clauses) = only.kind() => {
            comprehension(f, brackets(Shape::Tuple), item, clauses)
        }
        _ => write!(f, "({})", Commas(arguments)),
    }
}

fn write_kind(f: &mut Formatter, kind: &TermKind) -> fmt::Result {
    let multiplier = |term| operand(Operator::Multiply, Level::Product, term);
    match kind {
        TermKind::Literal(Value::Fraction(q)) if let Some(numeral) = decimal(q) => f.write_str(&numeral),
        TermKind::Literal(value) => write!(f, "{value}"),
        TermKind::Var(name) => write!(f, "{name}"),
        TermKind::Not(inner) => match inner.kind() {
            TermKind::Binary(Operator::In, a, b) => write!(f, "{} not in {}", At(Level::Range, a), At(Level::Range, b)),
            _ => write!(f, "not {}", At(Level::Atom, inner)),
        },
        TermKind::Negate(inner) => write!(f, "-{}", At(Level::Power, inner)),
        TermKind::Binary(operator, left, right) => binary(f, *operator, left, right),
        TermKind::If(condition, yes, no) => {
            write!(f, "if {} then {} else {no}", At(Level::Iff, condition), At(Level::Iff, yes))
        }
        TermKind::Quantified(quantifier, binder, body) => quantified(f, *quantifier, binder, body),
        TermKind::Least(binder, body) => write!(f, "least {binder}: {body}"),
        TermKind::Collection(shape, items) => {
            let (open, close) = brackets(*shape);
            let comma = if *shape == Shape::Tuple && items.len() == 1 { "," } else { "" };
            // A range without brackets could stand for its members.
            let is_range = |item: &Term| level(item) == Level::Range;
            let items = items.iter().map(|item| At(if is_range(item) { Level::Atom } else { Level::Open }, item));
            write!(f, "{open}{}{comma}{close}", Commas(&items.collect::<Vec<_>>()))
        }
        TermKind::Comprehension(shape, item, clauses) => comprehension(f, brackets(*shape), item, clauses),
        TermKind::Index(list, index) if matches!(list.kind(), TermKind::Literal(value) if value.items().is_none()) => {
            write!(f, "({list})[{index}]")
        }
        TermKind::Index(list, index) => write!(f, "{}[{index}]", At(Level::Atom, list)),
        TermKind::Call(Function::FloorPhi, terms) if let [t] = &terms[..] => {
            write!(f, "floor({} * phi)", multiplier(t))
        }
        TermKind::Call(Function::FloorPhiSquared, terms) if let [t] = &terms[..] => {
            write!(f, "floor({} * phi^2)", multiplier(t))
        }
        TermKind::Call(Function::Simplified, form) => write!(f, "{}", Notation(&form[0])),
        TermKind::Position(GameTerm::Fixed(GameId::Conway), summands) => {
            let summands: Vec<String> = summands.iter().map(|summand| Notation(summand).to_string()).collect();
            write!(f, "Conway({})", summands.join(" + "))
        }
        TermKind::Call(function, arguments) => call(f, function.name(), arguments),
        TermKind::Defined(definition, arguments) if arguments.is_empty() => f.write_str(&definition.name),
        TermKind::Defined(definition, arguments) => call(f, &definition.name, arguments),
        TermKind::Symbol(name, arguments) if arguments.is_empty() => f.write_str(name),
        TermKind::Symbol(name, arguments) => call(f, name, arguments),
        TermKind::Position(GameTerm::Fixed(GameId::Chomp), fields) if let Some((rows, columns)) = board(fields) => {
            write!(f, "Chomp({rows}x{columns})")
        }
        TermKind::Position(game, arguments) => call(f, game, arguments),
        TermKind::Game(game) => game.fmt(f),
        TermKind::Automatic(_, arguments) => call(f, "automaton", arguments),
        TermKind::Abort(_) => f.write_str("undefined"),
    }
}

/// A term in Conway's notation.
struct Notation<'a>(&'a Term);

impl Display for Notation<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let side =
            |list: &Term| Commas(&list.kind().children().into_iter().map(Notation).collect::<Vec<_>>()).to_string();
        let index = |term: &Term| {
            if level(term) == Level::Atom && is_numeral(term) { term.to_string() } else { format!("({term})") }
        };
        match self.0.kind() {
            TermKind::Call(Function::Braces, sides) => write!(f, "{{{} | {}}}", side(&sides[0]), side(&sides[1])),
            TermKind::Call(Function::NamedGame, parts) if let [number, ups, star] = &parts[..] => {
                let number = if *number == Term::int(0) { String::new() } else { Notation(number).to_string() };
                let ups = match ups.kind() {
                    &TermKind::Literal(Value::Int(ups @ -2..=2)) => {
                        ["⇓", "↓", "", "↑", "⇑"][(ups + 2) as usize].to_owned()
                    }
                    TermKind::Negate(times) => format!("↓{}", index(times)),
                    _ => format!("↑{}", index(ups)),
                };
                let star = [(0, ""), (1, "*")]
                    .into_iter()
                    .find(|(known, _)| *star == Term::int(*known))
                    .map_or_else(|| format!("*{}", index(star)), |(_, sign)| sign.to_owned());
                let name = number + &ups + &star;
                f.write_str(if name.is_empty() { "0" } else { &name })
            }
            TermKind::Negate(inner) if is_unsigned(inner) => write!(f, "-{}", Notation(inner)),
            TermKind::Negate(inner) => write!(f, "-({})", Notation(inner)),
            TermKind::Binary(Operator::Add, a, b) => write!(f, "({} + {})", Notation(a), Notation(b)),
            TermKind::Binary(Operator::Subtract, a, b) => write!(f, "({} - {})", Notation(a), Notation(b)),
            // A `*` in brackets is a product only where they hold part of a number.
            TermKind::Binary(operator @ (Operator::Divide | Operator::FloorDivide), a, b) => {
                write!(f, "{} {} {}", At(Level::Negation, a), spelling(*operator), At(Level::Power, b))
            }
            TermKind::Binary(operator @ (Operator::Modulo | Operator::Xor), a, b) => {
                write!(f, "({} {} {})", At(Level::Power, a), spelling(*operator), At(Level::Power, b))
            }
            // `2n` has no star.
            TermKind::Binary(Operator::Multiply, a, b) => write!(f, "{}({b})", At(Level::Atom, a)),
            _ => At(Level::Iff, self.0).fmt(f),
        }
    }
}

/// Whether it is a number, or a quotient, that starts with a digit.
fn is_unsigned(term: &Term) -> bool {
    match term.kind() {
        TermKind::Literal(value) => value.as_rational().is_some_and(|number| !number.is_negative()),
        TermKind::Binary(Operator::Divide, top, _) => is_unsigned(top),
        _ => false,
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        super::with_room_to_recurse(|| write_kind(f, self.kind()))
    }
}

impl Display for GameTerm {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            GameTerm::Fixed(game) => game.fmt(f),
            GameTerm::Subtraction(amounts) => write!(f, "Subtraction[{}]", Commas(amounts)),
        }
    }
}

impl Display for Pattern {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Pattern::Name(name) => write!(f, "{name}"),
            Pattern::Tuple(parts) if parts.len() == 1 => write!(f, "({},)", parts[0]),
            Pattern::Tuple(parts) => write!(f, "({})", Commas(parts)),
        }
    }
}

impl Display for Binder {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.pattern.fmt(f)?;
        match &self.range {
            Range::Naturals => Ok(()),
            range if let Some(top) = top(range) => write!(f, " <= {}", At(Level::Range, top)),
            Range::Below(bound) => write!(f, " < {}", At(Level::Range, bound)),
            Range::In(members) => write!(f, " in {}", At(Level::Range, members)),
            Range::Ordinals => f.write_str(" in ordinal"),
            Range::Lists => f.write_str(" in list"),
            Range::Booleans => f.write_str(" in bool"),
            Range::Sort(sort) => write!(f, " in {sort}"),
        }
    }
}

impl Display for Clause {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Clause::For(pattern, source) => write!(f, "for {pattern} in {}", At(Level::Range, source)),
            Clause::If(condition) => write!(f, "if {}", At(Level::Iff, condition)),
        }
    }
}
