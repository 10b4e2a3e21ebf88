//! Comparisons and congruences.

use num_integer::Integer;

use super::chains::Relation;
use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::scope::Declared;
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::term::{Operator, Shape, Term, TermKind};
use crate::language::value::Value;

const MOD: Token = Token::Infix(Operator::Modulo);
const MINUS: Token = Token::Infix(Operator::Subtract);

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
            if is_bare && !relation.congruent && self.may_be_entries(start, first..end) {
                let error = self.error_from(start, "these commas could part residues, or the entries of the list");
                return Err(error.with_help("write `n ≡ 1 or 2 (mod 3)`, or put each entry in round brackets"));
            }
            let is_unclear = match left.kind() {
                TermKind::Binary(Operator::Modulo, _, own) => *own != modulus,
                _ => self.source(end..end + 1) == "%" && is_past(&modulus),
            };
            if may_be_remainder && is_unclear {
                let (before, residue) = (self.source(start..first), self.source(first..end));
                let congruence = format!("{}{left} ≡ {residue} (mod {modulus})", relation.denial());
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
            let (is_marked, modulus) = (self.sees_modulus() && !is_reduced, self.modulus()?);
            // `x mod 4 ≡ y mod 3` more likely compares two remainders than reduces the first again. By a larger
            // modulus, that changes nothing.
            if let TermKind::Binary(Operator::Modulo, _, own) = left.kind()
                && *own != modulus
                && natural(own).zip(natural(&modulus)).is_none_or(|(own, modulus)| own > modulus)
                && !matches!(right.kind(), TermKind::Literal(_) | TermKind::Binary(Operator::Modulo, ..))
                && !(is_marked && (relation.congruent && !is_remainder || divides(&modulus, own)))
            {
                let (not, remainder) = (relation.denial(), right.binary(Operator::Modulo, &modulus));
                let congruence = format!("{not}({left}) ≡ {right} (mod {modulus})");
                return Err(self.two_readings(start, &format!("{not}{left} = {remainder}"), &congruence));
            }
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

    /// Whether the `residues` have commas, and their comparison, which began at `start`, opens a list.
    fn may_be_entries(&self, start: usize, mut residues: std::ops::Range<usize>) -> bool {
        let opens_list = |at| *self.token(at) == Token::Open(Bracket::Square);
        start.checked_sub(1).is_some_and(opens_list) && residues.any(|at| *self.token(at) == Token::Comma)
    }

    /// Whether the term that was just read, from `start`, is a remainder with no brackets around it.
    fn is_bare_remainder(&self, start: usize, term: &Term) -> bool {
        matches!(term.kind(), TermKind::Binary(Operator::Modulo, ..)) && term.span() == self.span(start..self.at)
    }

    /// `n! > 1` is not `n not > 1`. But `n!≡1` is written as `n!=1` is.
    pub(super) fn refuse_factorial(&self) -> Parsed<()> {
        let is_joined =
            *self.peek() == Token::Not && self.gap() == Gap::None && self.source(self.at..self.at + 1) == "!";
        let is_factorial = match self.token(self.at + 1) {
            Token::Congruent | Token::Infix(Operator::In | Operator::Divides) => {
                self.lexeme(self.at + 1).gap != Gap::None || !matches!(self.token(self.at - 1), Token::Word(_))
            }
            next => matches!(next, Token::Infix(operator) if operator.is_comparison()),
        };
        if is_joined && is_factorial {
            return Err(SyntaxError::new(self.here(), "there is no factorial")
                .with_help("if you mean `not`, write that word, or `!=` with no space in it"));
        }
        Ok(())
    }

    pub(super) fn relation(&mut self) -> Option<Relation> {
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

    pub(super) fn related(&self, start: usize, relation: Relation, left: Term, right: Term) -> Parsed {
        let term = self.binary(start, relation.operator, left, right)?;
        self.negated_if(relation.negated, start, term)
    }

    pub(super) fn negated_if(&self, negated: bool, start: usize, term: Term) -> Parsed {
        if negated { self.node(start, TermKind::Not(term)) } else { Ok(term) }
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

/// Whether `multiple` is written with that factor, as `6`, `2m` and `2^k` are with 2. Exponents are not compared.
fn divides(factor: &Term, multiple: &Term) -> bool {
    let factor = if let TermKind::Binary(Operator::Power, base, _) = factor.kind() { base } else { factor };
    let mut pending = vec![multiple];
    while let Some(part) = pending.pop() {
        if part == factor
            || natural(factor).zip(natural(part)).is_some_and(|(factor, part)| part.is_multiple_of(&factor))
        {
            return true;
        }
        match part.kind() {
            TermKind::Binary(Operator::Multiply, a, b) => pending.extend([a, b]),
            TermKind::Binary(Operator::Power, base, _) => pending.push(base),
            _ => {}
        }
    }
    false
}

fn natural(term: &Term) -> Option<num_bigint::BigUint> {
    if let TermKind::Literal(value) = term.kind() { value.as_natural() } else { None }
}
