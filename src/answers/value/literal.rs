//! Reads a value that is written out in full, as people type one.
//!
//! The true value guides only the shape that is looked for, such as a list of outcomes. Whatever
//! must be worked out, and whatever has two readings, is refused.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Zero};

use crate::answers::outcome;
use crate::answers::reader::{Misread, Role, Shape, Token, has, lists, tokens};
use crate::answers::text::{edited, inside_brackets, listed, split_outside_brackets, unwrapped};
use crate::course::Conventions;
use crate::games::solve::Solver;
use crate::language::eval::{Host, as_game};
use crate::language::fault::Fault;
use crate::language::syntax::{self, Scope, SyntaxError, characters::unescape};
use crate::language::term::{Function, GameTerm, Operator, Span, Term, TermKind};
use crate::language::value::{Ordinal, Position, Value, brief};

const OPENING: [char; 5] = ['(', '[', '{', '⟨', '<'];

#[derive(Debug, thiserror::Error)]
enum ValueError {
    #[error("{0}")]
    Syntax(String),
    #[error(
        "`{0}` has still to be worked out. Write the value itself: a number, a fraction in lowest terms, \
         or an ordinal in normal form such as ω^2*3 + ω + 1."
    )]
    NotLiteral(String),
    #[error("`{0}` has still to be simplified. Write the canonical form, such as `3/4`, `*2`, `↑*` or `{{2 | -1/2}}`.")]
    NotCanonical(String),
    #[error("`{typed}` was found where {wanted} is needed.")]
    OtherKind { typed: String, wanted: &'static str },
    #[error(
        "`{0}` could be one number or several, or have a decimal point. Write a number without separators, \
         a fraction as 3/2, and a list with a comma and a space after each entry."
    )]
    Separators(String),
    #[error("`{0}` could be a bullet or a part of the value. Leave it out, or write the sign next to the number.")]
    Dash(String),
    #[error("`{0}` does not say which game each number belongs to. Name the games, as in `Nim(1) + Kayles(2)`.")]
    NoGame(String),
    #[error(transparent)]
    Fault(#[from] Fault),
}

pub(crate) struct Literals<'a> {
    pub scope: &'a Scope,
    pub solver: &'a Solver<'a>,
    pub conventions: &'a Conventions,
    /// Whether a position may go without the name of its game.
    pub bare_fields: bool,
}

impl Literals<'_> {
    pub fn read(&self, answer: &str, like: &Value) -> Result<Value, Misread> {
        self.whole(answer, like).map_err(|error| match error {
            ValueError::Fault(fault) => Misread::without_value(answer, fault),
            ValueError::Separators(_) | ValueError::Dash(_) | ValueError::NoGame(_) => Misread::unclear(error),
            error => Misread::new(error),
        })
    }

    fn whole(&self, answer: &str, like: &Value) -> Result<Value, ValueError> {
        let layout = [("\\left", ""), ("\\right", ""), ("\\,", " "), ("\\ ", " "), ("$", "")];
        let text = layout.into_iter().fold(unescape(answer), |text, (typed, plain)| text.replace(typed, plain));
        let text = with_braced_fractions(&text);
        let is_single = like.items().is_none() && !matches!(like, Value::Position(_));
        let text = mixed_number(&text).filter(|_| is_single).unwrap_or(text);
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let bulleted: Option<Vec<&str>> =
            lines.iter().map(|line| ["- ", "* ", "• "].iter().find_map(|mark| line.strip_prefix(mark))).collect();
        let text = match (bulleted, like.is_number()) {
            (Some(_), _) if is_single && self.scope.game_values && text.trim_start().starts_with(['*', '-']) => {
                return Err(ValueError::Dash(brief(text.trim())));
            }
            (Some(_), true) if text.trim_start().starts_with('-') => return Err(ValueError::Dash(brief(text.trim()))),
            (bulleted, _) => bulleted.unwrap_or(lines).join("\n"),
        };
        match grouped_digits(&text, like.items().is_some() || matches!(like, Value::Position(_))) {
            // Where the answer is a fraction, `1.125` groups no thousands.
            Some(number) if number.contains(',') || !like.is_number() || like.as_integer().is_some() => {
                Err(ValueError::Separators(brief(number)))
            }
            _ => self.value(&text, Some(like)).map_err(|error| match (&error, self.parsed(&text)) {
                // Cut into entries, an expression makes less sense than it does whole.
                (ValueError::Syntax(_), Err(whole @ ValueError::NotLiteral(_))) => whole,
                _ => error,
            }),
        }
    }

    fn value(&self, text: &str, like: Option<&Value>) -> Result<Value, ValueError> {
        let text = unwrapped(text);
        let Some((like, members)) = like.and_then(|like| Some((like, like.items()?))) else {
            return self.single(text, like);
        };
        let member = typical(members);
        let entries = entries(text, member)?;
        // A square such as `a1` is a whole tuple.
        if let (Value::Tuple(_), [only]) = (like, &entries[..])
            && let Ok(square @ Value::Tuple(_)) = self.single(only, None)
        {
            return Ok(square);
        }
        let values = entries.iter().enumerate().map(|(index, entry)| {
            self.value(entry, members.get(index).filter(|_| !matches!(like, Value::Set(_))).or(member))
        });
        let values: Vec<Value> = values.collect::<Result<_, _>>()?;
        Ok(match like {
            Value::Set(_) => Value::set(values),
            Value::Tuple(_) => Value::Tuple(values.into()),
            _ if is_run_of_digits(&entries, members) => return Err(ValueError::Separators(brief(text))),
            _ => Value::List(values.into()),
        })
    }

    fn single(&self, text: &str, like: Option<&Value>) -> Result<Value, ValueError> {
        let other_kind = |like: &Value| ValueError::OtherKind { typed: brief(text), wanted: like.kind() };
        let bare = inside_brackets(text).unwrap_or(text);
        match like {
            Some(like @ Value::Bool(_)) => truth(bare).map(Value::Bool).ok_or_else(|| other_kind(like)),
            Some(like @ Value::Outcome(_)) => outcome::phrase(bare, self.conventions)
                .map(|said| Value::Outcome(said.class))
                .map_err(|_| other_kind(like)),
            Some(Value::Position(like)) => Ok(self.position(text, like)?.into()),
            Some(like) if self.scope.game_values && like.is_like(&Value::Int(0)) => self.game_value(text),
            Some(like) if like.is_number() && listed(bare).len() > 1 => Err(other_kind(like)),
            Some(like) if like.is_number() => {
                let number = match bare.strip_prefix(['*', '⋆', '★']).or(bare.strip_prefix("\\ast")) {
                    Some("") => Value::Int(1),
                    nimber => self.parsed(nimber.map_or(bare, |index| inside_brackets(index).unwrap_or(index)))?,
                };
                if number.is_number() { Ok(number) } else { Err(other_kind(like)) }
            }
            Some(like @ Value::Node(_)) if is_digits(bare) => {
                Some(self.parsed(text)?).filter(|node| !node.is_number()).ok_or_else(|| other_kind(like))
            }
            _ => self.parsed(text),
        }
    }

    /// A canonical form, in Conway's notation.
    fn game_value(&self, text: &str) -> Result<Value, ValueError> {
        let position = format!("Conway({text})");
        let term = syntax::parse(&position, self.scope).map_err(|error| {
            let span = Span {
                start: error.span.start.saturating_sub("Conway(".len()),
                end: error.span.end.saturating_sub("Conway(".len()),
            };
            ValueError::Syntax(SyntaxError { span, ..error }.explain(text))
        })?;
        let unsimplified = || ValueError::NotCanonical(brief(text));
        let TermKind::Position(_, summands) = term.kind() else { return Err(unsimplified()) };
        let is_switch = summands.len() == 2
            && is_literal(&summands[0])
            && text.contains(['±', '+'])
            && !text.contains('{')
            && matches!(summands[1].kind(), TermKind::Call(Function::Braces, _));
        if !summands.iter().all(is_notation) || summands.len() > 1 && !is_switch {
            return Err(unsimplified());
        }
        let first = self.solver.evaluate(&summands[0], &[])?;
        // A number that no game has is still a number, and wrong.
        if first.is_number() && summands.len() == 1 && is_literal(&summands[0]) {
            return Ok(first);
        }
        let value = self.solver.evaluate(&Term::call(Function::Canonical, vec![term.clone()]), &[])?;
        let meter = self.solver.meter();
        if is_switch && !value.is_number() || as_game(&first, meter)? == as_game(&value, meter)? {
            Ok(value)
        } else {
            Err(unsimplified())
        }
    }

    /// A position, with or without the name of its game.
    fn position(&self, text: &str, like: &Position) -> Result<Position, ValueError> {
        let position = match (self.parsed(text)?, like.summands.first()) {
            (Value::Position(position), _) => (*position).clone(),
            _ if !self.bare_fields => return Err(ValueError::NoGame(brief(text))),
            (fields, Some(part)) => self.solver.position(&part.game, &[fields])?,
            _ => return Err(ValueError::OtherKind { typed: brief(text), wanted: "a position" }),
        };
        Ok(Position { misere: position.misere || like.misere, ..position })
    }

    fn parsed(&self, text: &str) -> Result<Value, ValueError> {
        let term = syntax::parse(text, self.scope).map_err(|error| ValueError::Syntax(error.explain(text)))?;
        if is_literal(&term) {
            Ok(self.solver.evaluate_answer(&term)?)
        } else {
            Err(ValueError::NotLiteral(brief(text)))
        }
    }
}

fn truth(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "true" | "t" | "yes" | "⊤" => Some(true),
        "false" | "f" | "no" | "⊥" => Some(false),
        _ => None,
    }
}

/// A member that shows the shape of the others. An empty collection shows none, and sorts first.
fn typical(members: &[Value]) -> Option<&Value> {
    members.first().filter(|first| first.items() != Some(&[])).or(members.last())
}

/// The entries of a collection whose members are like `member`.
fn entries<'t>(text: &'t str, member: Option<&Value>) -> Result<Vec<&'t str>, ValueError> {
    if lists::EMPTY_SET.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return Ok(Vec::new());
    }
    let is_nested = member.is_some_and(|member| member.items().is_some());
    let is_position = matches!(member, Some(Value::Position(_)));
    let body = match inside_brackets(text) {
        Some(inner) if inner.starts_with(char::is_alphabetic) => inner,
        // In `(1, 2)` for a set of pairs, it is the outer brackets that were left out.
        Some(inner) if is_position && text.starts_with('(') && !inner.starts_with(OPENING) => text,
        Some(inner) if !is_nested || inner.is_empty() || inner.contains(OPENING) || inner.contains([';', '\n']) => {
            inner
        }
        _ => text,
    };
    // Rows of a table need no brackets.
    if is_nested && !body.starts_with(OPENING) && body.starts_with(|c: char| !c.is_alphabetic() || c.is_uppercase()) {
        return Ok(split_outside_brackets(body, |at| body[at..].starts_with([';', '\n']).then_some(1)));
    }
    let mut entries = listed(body);
    if is_nested || !body.contains(',') {
        let in_words = |entry: &str| matches!(member, Some(Value::Outcome(_))) && names_a_player(entry);
        entries =
            entries.into_iter().flat_map(|entry| if in_words(entry) { vec![entry] } else { spaced(entry) }).collect();
    }
    let letters = match member {
        Some(Value::Outcome(_)) => "NPWLRDnpwl",
        Some(Value::Bool(_)) => "TFtf",
        _ => "",
    };
    let spelled = entries.into_iter().flat_map(|entry| {
        let is_run = entry.chars().all(|letter| letters.contains(letter));
        if is_run { (0..entry.len()).map(|at| &entry[at..=at]).collect() } else { vec![entry] }
    });
    let entries: Vec<&str> = spelled.collect();
    match entries.iter().skip(1).find(|entry| entry.len() == 3 && entry.starts_with('0') && is_digits(entry)) {
        Some(_) => Err(ValueError::Separators(brief(body))),
        None => Ok(entries),
    }
}

/// Whether an outcome is a phrase such as `Left wins`, where `win lose win` is three outcomes.
fn names_a_player(entry: &str) -> bool {
    let is_subject = |first: Token| first.shape == Shape::Word && !first.is_any(&[Role::Wins, Role::Loses, Role::Draw]);
    entry.contains("player") || has(entry, &[Role::Verb]) && tokens(entry).next().is_some_and(is_subject)
}

/// Splits at bars, and at spaces that stand beside no operator.
fn spaced(text: &str) -> Vec<&str> {
    split_outside_brackets(text, |at| {
        let (before, rest) = text.split_at(at);
        if !rest.starts_with([' ', '\t']) || before.ends_with([' ', '\t']) {
            return rest.starts_with('|').then_some(1);
        }
        let after = rest.trim_start();
        let is_prefix = after.starts_with(['-', '*']) && !after[1..].starts_with(' ') && !before.ends_with(['ω', 'w']);
        let continues = |letter: char| !letter.is_alphanumeric() && !"()[]{}⟨⟩<>|".contains(letter);
        let joined = before.ends_with(continues) || (after.starts_with(continues) && !is_prefix);
        (!joined).then_some(1)
    })
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a list of single digits was typed as one number, such as `0102`.
fn is_run_of_digits(entries: &[&str], members: &[Value]) -> bool {
    let all_small = members.iter().all(|member| member.as_u64().is_some_and(|digit| digit < 10));
    matches!(entries, [only] if only.len() > 1 && is_digits(only)) && members.len() > 1 && all_small
}

/// The first number that seems to have thousands separators or a decimal comma. In a list, commas
/// separate entries unless others, followed by a space, already do.
fn grouped_digits(text: &str, is_list: bool) -> Option<&str> {
    // In `(1,200), (3,400)` the brackets show what the commas do.
    let is_nested = text.get(1..).is_some_and(|rest| rest.contains(['(', '[']));
    let has_other_separators = !is_nested && (text.contains(", ") || text.contains(';'));
    let numbers =
        text.split(|letter: char| !(letter.is_ascii_digit() || ",.'".contains(letter) || (letter == ' ' && !is_list)));
    numbers.map(|number| number.trim_matches([',', '.', ' '])).find(|number| {
        let grouped_by = |mark: char| {
            let mut groups = number.split(mark);
            let leads =
                groups.next().is_some_and(|first| is_digits(first) && first.len() <= 3 && !first.starts_with('0'));
            leads && number.contains(mark) && groups.all(|group| group.len() == 3 && is_digits(group))
        };
        let decimal_comma = number.split_once(',').is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest));
        ['.', '\'', ' '].into_iter().any(grouped_by)
            || if is_list { has_other_separators && grouped_by(',') } else { decimal_comma || grouped_by(',') }
    })
}

pub(crate) fn is_literal(term: &Term) -> bool {
    let all = |terms: &[Term]| terms.iter().all(is_literal);
    let is_position = |term: &Term| matches!(term.kind(), TermKind::Position(..) | TermKind::Binary(Operator::Add, ..));
    match term.kind() {
        TermKind::Literal(_) | TermKind::Game(GameTerm::Fixed(_)) => true,
        TermKind::Negate(inner) => is_fraction(inner) || matches!(inner.kind(), TermKind::Literal(_)),
        TermKind::Binary(Operator::Divide, ..) => is_fraction(term),
        TermKind::Collection(_, items) | TermKind::Call(Function::Misere, items) => all(items),
        TermKind::Position(..) => term.kind().children().into_iter().all(is_literal),
        TermKind::Binary(Operator::Add, left, right) if matches!(right.kind(), TermKind::Position(..)) => {
            is_position(left) && is_literal(left) && is_literal(right)
        }
        _ => normal_form(term).is_some(),
    }
}

/// Whether a game is spelt out, with nothing to add.
fn is_notation(term: &Term) -> bool {
    match term.kind() {
        TermKind::Call(Function::Braces | Function::NamedGame, parts) | TermKind::Collection(_, parts) => {
            parts.iter().all(is_notation)
        }
        TermKind::Negate(inner) => is_notation(inner),
        _ => is_literal(term),
    }
}

fn natural(term: &Term) -> Option<BigUint> {
    if let TermKind::Literal(value) = term.kind() { value.as_natural() } else { None }
}

/// Whether it is a fraction in lowest terms that is not whole.
fn is_fraction(term: &Term) -> bool {
    let TermKind::Binary(Operator::Divide, above, below) = term.kind() else { return false };
    let above = if let TermKind::Negate(inner) = above.kind() { inner } else { above };
    natural(above)
        .zip(natural(below))
        .is_some_and(|(above, below)| below > BigUint::one() && above.gcd(&below).is_one())
}

/// The ordinal that a term spells, if it is a sum of `ω^e*c` with falling exponents.
fn normal_form(term: &Term) -> Option<Ordinal> {
    match term.kind() {
        TermKind::Literal(value) => value.as_ordinal(),
        TermKind::Binary(Operator::Add, left, right) => {
            let (left, right) = (normal_form(left)?, normal_form(right)?);
            let falls = left.monomials().last()?.exponent > right.monomials().first()?.exponent;
            falls.then(|| left.plus(&right))
        }
        TermKind::Binary(Operator::Multiply, power, coefficient) => {
            let (power, coefficient) = (normal_form(power)?, natural(coefficient).filter(|c| !c.is_zero())?);
            let [only] = power.monomials() else { return None };
            let is_power = only.coefficient.is_one() && power.as_finite().is_none();
            is_power.then(|| Ordinal::monomial(only.exponent.clone(), coefficient))
        }
        TermKind::Binary(Operator::Power, base, exponent) => (normal_form(base)? == Ordinal::omega())
            .then_some(Ordinal::monomial(normal_form(exponent)?, BigUint::one())),
        _ => None,
    }
}

/// `1 3/8`, `1 and 3/8` or `1\frac{3}{8}` as `11/8`.
fn mixed_number(text: &str) -> Option<String> {
    let text = text.trim();
    let (sign, digits) = text.strip_prefix('-').map_or(("", text), |rest| ("-", rest));
    let (whole, rest) = digits.split_at(digits.find(|c: char| !c.is_ascii_digit())?);
    let fraction = rest.trim_start().trim_start_matches("and ");
    let (above, below) = match fraction.strip_prefix("\\frac{").and_then(|it| it.strip_suffix('}')) {
        Some(parts) => parts.split_once("}{")?,
        None => fraction.split_once('/')?,
    };
    let number = |digits: &str| digits.parse::<u32>().ok().filter(|_| is_digits(digits)).map(u64::from);
    let (whole, above, below) = (number(whole)?, number(above)?, number(below)?);
    (0 < above && above < below).then(|| format!("{sign}{}/{below}", whole * below + above))
}

/// The text with each `1 1/2` as `3/2`, if it has one. In a list, that could also be two entries.
pub(crate) fn with_mixed_numbers(text: &str) -> Option<String> {
    let all = Vec::from_iter(tokens(text));
    let runs = all.windows(4).filter(|run| run[0].shape == Shape::Number).map(|run| run[0].start..run[3].end());
    edited(text, runs.filter_map(|run| Some((run.clone(), mixed_number(&text[run])?))))
}

/// LaTeX lets `\frac12` stand for `\frac{1}{2}`.
fn with_braced_fractions(text: &str) -> String {
    let braced = |piece: &str| match piece.as_bytes() {
        [above @ b'0'..=b'9', below @ b'0'..=b'9', ..] => {
            format!("{{{}}}{{{}}}{}", *above as char, *below as char, &piece[2..])
        }
        _ => piece.to_owned(),
    };
    let mut pieces = text.split("frac");
    pieces.next().map(str::to_owned).into_iter().chain(pieces.map(braced)).collect::<Vec<_>>().join("frac")
}
