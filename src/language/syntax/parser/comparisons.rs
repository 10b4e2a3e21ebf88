//! Comparisons, with their chains and congruences.

use std::ops::Range;

use num_integer::Integer;

use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::error::quoted;
use crate::language::syntax::scope::Declared;
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::term::{Operator, Shape, Term, TermKind};
use crate::language::value::Value;

const MOD: Token = Token::Infix(Operator::Modulo);
const MINUS: Token = Token::Infix(Operator::Subtract);

#[derive(Clone, Copy)]
struct Relation {
    operator: Operator,
    /// Written with `not` before it.
    negated: bool,
    /// Written `≡`, so that it needs a modulus.
    congruent: bool,
}

impl Relation {
    fn is_equation(self) -> bool {
        matches!(self.operator, Operator::Equal | Operator::NotEqual)
    }

    fn chains(self) -> bool {
        !self.negated && !self.congruent && !matches!(self.operator, Operator::In | Operator::Divides)
    }
}

impl Parser<'_> {
    pub(super) fn comparison(&mut self) -> Parsed {
        let start = self.at;
        if let Some(verb) = self.plural_verb() {
            return self.shared_property(verb);
        }
        let mut left = self.range()?;
        let is_reduced = self.sees_modulus() && self.sees(Bracket::Round);
        if is_reduced {
            let modulus = self.modulus()?;
            left = self.binary(start, Operator::Modulo, left, modulus)?;
        }
        self.refuse_factorial()?;
        let is_remainder = self.is_bare_remainder(start, &left);
        let is_equal = Relation { operator: Operator::Equal, negated: false, congruent: false };
        let relation = match self.eat(&Token::Is) {
            true => {
                let (verb, negated) = (self.at, self.eat(&Token::Not));
                if self.end_of_residues(is_equal).is_none() {
                    self.at = verb;
                    return self.property(start, left);
                }
                Some(Relation { negated, ..is_equal })
            }
            false => self.relation(),
        };
        let Some(relation) = relation else { return Ok(left) };
        if relation.is_equation()
            && let Some(end) = self.end_of_residues(relation)
        {
            let (first, residues) = (self.at, self.up_to(end, Self::residues)?);
            let is_bare = *self.peek() == MOD;
            let may_be_remainder = !relation.congruent && residues.len() == 1 && (is_bare || is_reduced);
            let is_past = |modulus: &Term| {
                natural(&residues[0]).is_none_or(|residue| natural(modulus).is_some_and(|it| residue >= it))
            };
            let modulus = self.modulus()?;
            let is_unclear = match left.kind() {
                TermKind::Binary(Operator::Modulo, _, own) => *own != modulus,
                _ => self.source(end..end + 1) == "%" && is_past(&modulus),
            };
            if may_be_remainder && is_unclear {
                let (before, residue) = (self.source(start..first), self.source(first..end));
                let not = if (relation.operator == Operator::Equal) == relation.negated { "not " } else { "" };
                let congruence = format!("{not}{left} ≡ {residue} (mod {modulus})");
                return Err(self.two_readings(start, &congruence, &format!("{before} ({residue} mod {modulus})")));
            }
            return self.congruence(start, left, relation, residues, modulus);
        }
        if relation.operator == Operator::In {
            self.refuse_sort_as_set()?;
        }
        let right_start = self.at;
        let right = match self.bare_modulus().filter(|_| relation.congruent) {
            Some(modulus) => self.up_to(modulus, Self::range)?,
            None => self.range()?,
        };
        let has_modulus = relation.is_equation() && self.sees_modulus();
        // `x (mod 5) = y (mod 3)` compares two remainders. In `x mod 4 = y mod 4 (mod 2)` each side has one already.
        if has_modulus && is_remainder && !relation.congruent && !self.is_bare_remainder(right_start, &right) {
            let modulus = self.modulus()?;
            return self.related(start, relation, left, self.binary(right_start, Operator::Modulo, right, modulus)?);
        } else if has_modulus || relation.congruent {
            if !self.sees_modulus() && *self.peek() != MOD {
                let error = self.error_from(start, "this congruence has no modulus");
                return Err(error.with_help("write `n ≡ 1 (mod 4)` or `n ≡ 0 or 2 (mod 7)`; an equation has `=`"));
            }
            let modulus = self.modulus()?;
            return self.congruence(start, left, relation, vec![right], modulus);
        }
        let is_lone_remainder = matches!(self.token(right_start), Token::Number(_)) && self.is_last(right_start + 2);
        let is_calculation = self.scope.is_proof && *self.peek() == Token::Infix(Operator::Equal);
        if relation.is_equation() && (self.scope.is_answer || !is_lone_remainder) && !is_calculation {
            self.refuse_bare_modulus(start, right_start)?;
        }
        let first = self.related(start, relation, left, right.clone())?;
        self.chain(start, first, relation, (right_start, right))
    }

    /// Whether the term that was just read, from `start`, is a remainder with no brackets around it.
    fn is_bare_remainder(&self, start: usize, term: &Term) -> bool {
        matches!(term.kind(), TermKind::Binary(Operator::Modulo, ..)) && term.span() == self.span(start..self.at)
    }

    /// `n! > 1` is not `n not > 1`.
    fn refuse_factorial(&self) -> Parsed<()> {
        let is_joined =
            *self.peek() == Token::Not && self.gap() == Gap::None && self.source(self.at..self.at + 1) == "!";
        if is_joined && matches!(self.token(self.at + 1), Token::Infix(operator) if operator.is_comparison()) {
            return Err(SyntaxError::new(self.here(), "there is no factorial")
                .with_help("if you mean that two values differ, write `!=` with no space in it"));
        }
        Ok(())
    }

    /// `x = 0 xor y = 0` looks like two statements, but would be a chain through `0 ⊕ y`. A calculation may mean that.
    fn refuse_exclusive_or(&self, start: usize, middle: Range<usize>, term: &Term, last: &Term) -> Parsed<()> {
        let is_numeral = |term: &Term| matches!(term.kind(), TermKind::Literal(_));
        let TermKind::Binary(Operator::Xor, a, b) = term.kind() else { return Ok(()) };
        // Nobody means the `0 <= 3` of `0 <= 3 ⊕ x <= 7` as a statement.
        let is_between_numerals = matches!(self.token(start), Token::Number(_)) && middle.start == start + 2;
        let is_bare = term.span() == self.span(middle);
        if !self.scope.is_proof
            && !is_between_numerals
            && is_bare
            && is_numeral(a)
            && !is_numeral(b)
            && is_numeral(last)
        {
            let error = self.error_from(start, "`xor` is the nim-sum of two numbers, and does not join statements");
            return Err(
                error.with_help("write `(x = 0) != (y = 0)` for one or the other, or put the nim-sum in brackets")
            );
        }
        Ok(())
    }

    fn relation(&mut self) -> Option<Relation> {
        use Operator::*;
        let negated = *self.peek() == Token::Not;
        let (operator, congruent) = match self.token(self.at + usize::from(negated)) {
            Token::Infix(
                operator @ (Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual | In | Divides),
            ) => (*operator, false),
            Token::Congruent => (Equal, true),
            _ => return None,
        };
        self.at += 1 + usize::from(negated);
        Some(Relation { operator, negated, congruent })
    }

    fn related(&self, start: usize, relation: Relation, left: Term, right: Term) -> Parsed {
        let term = self.binary(start, relation.operator, left, right)?;
        self.negated_if(relation.negated, start, term)
    }

    pub(super) fn negated_if(&self, negated: bool, start: usize, term: Term) -> Parsed {
        if negated { self.node(start, TermKind::Not(term)) } else { Ok(term) }
    }

    /// Continues `0 < a` with `<= b`, as a conjunction.
    fn chain(&mut self, start: usize, mut whole: Term, mut last: Relation, mut middle: (usize, Term)) -> Parsed {
        loop {
            let middle_end = self.at;
            let spaced = self.spaced_product.filter(|&token| token > middle.0);
            self.refuse_factorial()?;
            let Some(next) = self.relation() else { return Ok(whole) };
            let (right_start, right) = (self.at, self.range()?);
            let is_residue = matches!(self.token(right_start), Token::Number(_)) && *self.token(right_start + 1) == MOD;
            if is_residue && last.is_equation() && next.is_equation() && !self.scope.is_proof {
                let error = self.error_from(start, "a congruence has only two sides");
                return Err(error.with_help("write `x = 0 (mod 2) and y = 0 (mod 2)`, or put a remainder in brackets"));
            }
            if next.is_equation() && !(self.scope.is_proof && last.is_equation()) {
                self.refuse_bare_modulus(middle.0, right_start)?;
            }
            self.refuse_exclusive_or(start, middle.0..middle_end, &middle.1, &right)?;
            if let Some(token) = spaced.filter(|_| last.is_equation() && next.is_equation()) {
                let (before, after) = (self.source(start..token), self.source(token..self.at));
                return Err(self.two_readings(start, &format!("{before} and {after}"), &format!("{before} * {after}")));
            }
            let both_unequal = last.operator == Operator::NotEqual && next.operator == Operator::NotEqual;
            if !last.chains() || !next.chains() || both_unequal {
                let (first, second) = (self.source(start..middle_end), self.source(middle.0..self.at));
                let help = if self.source(start..self.at).contains('|') {
                    "`|` between two values means `divides`; you may want `or`, or `bitor(x, y)`".to_owned()
                } else {
                    format!("write each one out, as in {}", quoted(&format!("{first} and {second}")))
                };
                return Err(self.error_from(start, "these comparisons cannot be chained").with_help(help));
            }
            let link = self.related(middle.0, next, middle.1, right.clone())?;
            whole = self.binary(start, Operator::And, whole, link)?;
            (last, middle) = (next, (right_start, right));
        }
    }

    /// Whether `(mod` or `\pmod` is next.
    pub(super) fn sees_modulus(&self) -> bool {
        self.is_modulus(self.at)
    }

    fn is_modulus(&self, index: usize) -> bool {
        *self.token(index) == Token::Modulus
            || (*self.token(index) == Token::Open(Bracket::Round) && *self.token(index + 1) == MOD)
    }

    /// The `mod` of `a ≡ b + 1 mod 4`.
    fn bare_modulus(&self) -> Option<usize> {
        let is_other = |token: &Token| token.ends_comparison() || matches!(token, Token::Congruent | Token::Not);
        let last = (self.level_from(self.at).take_while(|(_, token)| !is_other(token)))
            .filter(|&(index, token)| *token == MOD || self.is_modulus(index))
            .last();
        last.filter(|(_, token)| **token == MOD).map(|(index, _)| index)
    }

    /// Where the modulus starts, if numerals such as `0, 2 or 4` lead up to one from here.
    fn end_of_residues(&self, relation: Relation) -> Option<usize> {
        let is_numeral = |index| matches!(self.token(index), Token::Number(_));
        let mut index = self.at;
        loop {
            index += usize::from(*self.token(index) == MINUS);
            if !is_numeral(index) {
                return None;
            }
            let end = index + 1;
            index = self.after_separator(end);
            if index == end {
                let bare = *self.token(end) == MOD && (relation.congruent || self.is_surely_modulus(end));
                return (bare || self.is_modulus(end)).then_some(end);
            }
        }
    }

    /// Whether the `mod` at this index, after numerals on the right of `=`, makes a congruence. It does unless a
    /// remainder could be meant: there are several residues, or the remainder would be a constant or the numeral itself.
    fn is_surely_modulus(&self, index: usize) -> bool {
        let is_above = |residue: &Value| match self.token(index + 1) {
            Token::Word(word) if self.scope.is_answer => {
                matches!(self.declared(word), Some(Declared::Constant(modulus)) if modulus.is_natural() && residue < modulus)
            }
            _ => false,
        };
        self.is_last(index + 1)
            && match (self.token(self.at), self.token(index + 1)) {
                (_, Token::Number(_)) => true,
                (Token::Number(residue), _) if index == self.at + 1 => {
                    matches!(residue, Value::Int(0 | 1)) || is_above(residue)
                }
                _ => index > self.at + 2,
            }
    }

    /// Whether the comparison ends after the token or bracket at this index.
    fn is_last(&self, index: usize) -> bool {
        let beyond = self.token(self.lexeme(index).partner.max(index) + 1);
        beyond.ends_comparison() || matches!(beyond, Token::Close(_) | Token::End)
    }

    /// `n = 0 mod k + 1`, which has just been read as a remainder, is as likely to be a congruence.
    pub(super) fn refuse_bare_modulus(&self, start: usize, right_start: usize) -> Parsed<()> {
        let numeral = right_start + usize::from(*self.token(right_start) == MINUS);
        if !matches!(self.token(numeral), Token::Number(_)) || *self.token(numeral + 1) != MOD {
            return Ok(());
        }
        let (left, residue) = (self.source(start..right_start), self.source(right_start..numeral + 1));
        let modulus = self.source(numeral + 2..self.at);
        Err(self.two_readings(
            start,
            &format!("{left} {residue} (mod {modulus})"),
            &format!("{left} ({residue} mod {modulus})"),
        ))
    }

    fn after_separator(&self, index: usize) -> usize {
        let index = index + usize::from(*self.token(index) == Token::Comma);
        index + usize::from(*self.token(index) == Token::Infix(Operator::Or))
    }

    fn residues(&mut self) -> Parsed<Vec<Term>> {
        let mut residues = Vec::new();
        while *self.peek() != Token::End {
            residues.push(self.range()?);
            self.at = self.after_separator(self.at);
        }
        Ok(residues)
    }

    /// Reads the `(mod m)`, `\pmod{m}` or `mod m` that is next.
    fn modulus(&mut self) -> Parsed {
        if self.sees(Bracket::Round) {
            return self.bracketed(|parser| {
                parser.at += 1;
                parser.range()
            });
        }
        self.at += 1;
        if self.sees(Bracket::Curly) { self.bracketed(Self::range) } else { self.range() }
    }

    /// Compares remainders.
    fn congruence(&self, start: usize, left: Term, relation: Relation, residues: Vec<Term>, modulus: Term) -> Parsed {
        let remainder = |term: Term| match (natural(&term), natural(&modulus)) {
            (Some(residue), Some(modulus)) if modulus.bits() > 0 => {
                self.node(start, TermKind::Literal(residue.mod_floor(&modulus).into()))
            }
            _ => self.binary(start, Operator::Modulo, term, modulus.clone()),
        };
        let left = self.binary(start, Operator::Modulo, left, modulus.clone())?;
        let holds = (relation.operator == Operator::Equal) != relation.negated;
        match <[Term; 1]>::try_from(residues.into_iter().map(remainder).collect::<Parsed<Vec<_>>>()?) {
            Ok([only]) => self.binary(start, if holds { Operator::Equal } else { Operator::NotEqual }, left, only),
            Err(several) => {
                let set = self.node(start, TermKind::Collection(Shape::Set, several))?;
                self.negated_if(!holds, start, self.binary(start, Operator::In, left, set)?)
            }
        }
    }
}

fn natural(term: &Term) -> Option<num_bigint::BigUint> {
    if let TermKind::Literal(value) = term.kind() { value.as_natural() } else { None }
}
