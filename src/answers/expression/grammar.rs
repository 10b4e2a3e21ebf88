//! What a formula is asked to be, and how its name, its value and its verdicts on positions are worded.

use super::cases::is_if;
use super::phrases::{Vocabulary, is_statement};
use super::taking::Taking;
use crate::answers::outcome;
use crate::answers::reader::Role::*;
use crate::answers::reader::{Force, Token, after, cuts, dropping_last, skipping, tokens};
use crate::answers::text::squeezed;
use crate::answers::value::{is_subject, names_the_question};
use crate::answers::vocabulary::variable;
use crate::course::Conventions;
use crate::language::syntax::{self, Forbidden, Scope, SyntaxError};
use crate::language::term::{Domain, Function, Operator, Range, Term, TermKind};
use crate::language::value::{Commas, OutcomeClass, Sort, Value};

/// Longer text is read only as the expression language, which keeps reading linear.
pub(super) const LONGEST_IN_WORDS: usize = 600;
/// Each costs a reading and a decision.
const MOST_PARAMETERS: usize = 3;

/// What an answer stands for, which decides the words that may lead into it.
#[derive(Clone, Debug)]
pub(crate) enum Purpose {
    /// Equal to this term.
    Formula(Term),
    /// Where to move from this position.
    Strategy(Term),
}

/// An answer's term, and any others that it gives as meaning the same.
pub(crate) struct Expression {
    pub term: Term,
    pub restatements: Vec<Term>,
    /// Its own words say who wins where it holds.
    pub(super) is_sided: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct ExpressionGrammar {
    pub(super) purpose: Purpose,
    pub(super) scope: Scope,
    pub(super) forbidden: Vec<Forbidden>,
    pub(super) conventions: Conventions,
    /// The part's own, without spaces.
    prompt: String,
    pub(super) taking: Option<Taking>,
    /// Each rule of the game changes several fields, in a way that `taking` does not know.
    pub(super) has_tied_fields: bool,
}

impl ExpressionGrammar {
    pub fn new(
        purpose: Purpose,
        domain: &Domain,
        scope: &Scope,
        forbidden: &[Forbidden],
        conventions: &Conventions,
        prompt: &str,
    ) -> ExpressionGrammar {
        let (Purpose::Formula(question) | Purpose::Strategy(question)) = &purpose;
        let bounds = domain.variables.iter().filter_map(|variable| variable.range.bound());
        let scope = Scope {
            variables: domain.variables.iter().map(|variable| variable.name.clone()).collect(),
            variable_sorts: syntax::sorts_of(&domain.variables),
            is_answer: true,
            game_values: conventions.is_partisan || question.find_source_of(Sort::PARTISAN).is_some(),
            squares: matches!(purpose, Purpose::Strategy(_)),
            w_is_omega: domain.variables.iter().any(|variable| variable.range == Range::Ordinals)
                || bounds.chain([question]).any(|term| term.find_source_of(Sort::INFINITE).is_some()),
            ..scope.clone()
        };
        ExpressionGrammar {
            purpose,
            scope,
            forbidden: forbidden.to_vec(),
            conventions: conventions.clone(),
            prompt: squeezed(prompt),
            taking: None,
            has_tied_fields: false,
        }
    }

    /// The readings of an answer in which a parameter's letter is the student's own. The sheet may not show that letter.
    pub fn without_parameters(&self, answer: &str) -> Vec<Term> {
        let used = self.scope.constants.iter().filter(|(name, _)| tokens(answer).any(|word| word.text == &**name));
        let used = Vec::from_iter(used.take(MOST_PARAMETERS).cloned());
        let choices = used.chunks(1).chain(Some(&used[..]).filter(|all| all.len() > 1));
        let read = |dropped: &[_]| {
            let mut grammar = self.clone();
            grammar.scope.constants.retain(|constant| !dropped.contains(constant));
            Some(grammar.answer(answer).ok()?.conclusion.term)
        };
        choices.filter_map(read).collect()
    }

    pub fn asks_for_positions(&self) -> bool {
        self.question().sort(Sort::NATURAL).may_hold(Sort::POSITION)
    }

    pub(super) fn question(&self) -> &Term {
        let (Purpose::Formula(question) | Purpose::Strategy(question)) = &self.purpose;
        question
    }

    pub fn asks_for_a_condition(&self) -> bool {
        matches!(&self.purpose, Purpose::Formula(of) if is_statement(of))
    }

    pub fn asks_for_outcomes(&self) -> bool {
        matches!(&self.purpose, Purpose::Formula(of) if !is_statement(of) && of.find_source_of(Sort::OUTCOME).is_some())
    }

    /// Phones capitalise the first letter, and `N` and `P` are outcomes.
    pub(super) fn stray_outcome<'t>(&self, term: &'t Term) -> Option<&'t Term> {
        term.find_source_of(Sort::OUTCOME)
            .filter(|found| !self.asks_for_outcomes() && matches!(found.kind(), TermKind::Literal(_)))
    }

    /// Text in the expression language, perhaps after the question itself.
    pub(super) fn as_typed(&self, text: &str) -> Result<Term, SyntaxError> {
        let term = syntax::parse(text, &self.scope)?;
        if let Some(capital) = self.stray_outcome(&term) {
            return Err(SyntaxError::new(capital.span(), format!("`{capital}` is an outcome, not a variable")));
        }
        let term = match (&self.purpose, term.kind()) {
            (Purpose::Formula(of), TermKind::Binary(Operator::Equal | Operator::Iff, left, right)) if left == of => {
                right.clone()
            }
            _ => term,
        };
        match self.fits(&term) {
            true => Ok(term),
            false => {
                Err(SyntaxError::new(term.span(), "this is not the kind of expression that the question asks for"))
            }
        }
    }

    pub(super) fn fits(&self, term: &Term) -> bool {
        let sort = term.sort(Sort::NATURAL);
        let is_condition = if self.asks_for_a_condition() {
            term.sort(Sort::ANY).may_be(Sort::TRUTH) && term.as_variable().is_none()
        } else {
            sort == Sort::TRUTH
        };
        self.stray_outcome(term).is_none() && is_condition == self.asks_for_a_condition()
    }

    /// The value that words such as `losing` or `the second player wins` give to the question.
    pub(super) fn verdict(&self, text: &str) -> Option<Term> {
        let Purpose::Formula(of) = &self.purpose else { return None };
        let subject = cuts(text, |word| word.is(Is)).next().filter(|(subject, ..)| self.is_position(subject));
        // Where there is one heap, `the losing heaps` are the losing positions.
        let is_one_heap = matches!(&self.scope.variable_sorts[..], [(_, sort)] if !sort.may_be(Sort::LIST));
        let text = dropping_last(subject.map_or(text, |(.., rest)| rest), |word| {
            word.spells(&["those", "ones", "set"])
                || is_one_heap && word.spells(&["heap", "heaps", "pile", "piles", "sizes"])
        });
        if self.asks_for_a_condition() && (text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")) {
            return Some(Term::literal(text.len() == "true".len()));
        }
        // The question is about one player only.
        let text = if text.eq_ignore_ascii_case("the player loses") { "the first player loses" } else { text };
        let is_variable = |word: Token| matches!(word.text, "n" | "p" | "l" | "w");
        let said = outcome::phrase(text, &self.conventions).ok().filter(|_| !tokens(text).any(is_variable))?.class;
        // With a third outcome, to say where a position is winning does not say where it is losing.
        let is_plain = self.conventions.classes().count() == 2 && said <= OutcomeClass::Previous;
        Some(Term::literal(match of.kind() {
            TermKind::Call(Function::Losing, _) if is_plain || said == OutcomeClass::Previous => {
                Value::Bool(said == OutcomeClass::Previous)
            }
            TermKind::Call(Function::Winning, _) if is_plain || said == OutcomeClass::Next => {
                Value::Bool(said == OutcomeClass::Next)
            }
            TermKind::Call(Function::Drawn, _) if said == OutcomeClass::Draw => Value::Bool(true),
            _ if self.asks_for_outcomes() => Value::Outcome(said),
            _ => return None,
        }))
    }

    /// Whether the text is the question's position, with or without its game.
    pub(super) fn is_position(&self, text: &str) -> bool {
        let Some(position) = self.question().find(|term| matches!(term.kind(), TermKind::Position(..))) else {
            return false;
        };
        let text = skipping(text, |word| word.spells(&["the", "a", "position"]) && word.is_prose());
        syntax::parse(text, &self.scope).is_ok_and(|term| match (position.kind(), term.kind()) {
            (TermKind::Position(_, fields), TermKind::Collection(_, typed)) if fields == typed => true,
            (TermKind::Position(_, fields), _) if fields[..] == [term.clone()] => true,
            _ => term == *position || term == *self.question(),
        })
    }

    pub(super) fn condition(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        // In `you lose if your opponent has …` and `when he leaves …`, the condition is on another turn.
        let moves_on = |word: &Token| word.is(If) && word.is(Later) && after(&text[word.end()..], &[Leave]).is_some();
        if tokens(text).any(|word| word.is(If) && word.text.ends_with("opponent") || moves_on(&word)) {
            return None;
        }
        let as_said = |verdict: &Term, condition: Term| {
            if *verdict == Term::literal(true) { condition } else { condition.negated() }
        };
        let is_lead = |word: &Token| {
            word.is_any(&[Filler, Is, Answer, If, Where]) && word.is_prose()
                || word.is(If)
                || word.spells(&[":", "those", "positions", "condition"])
        };
        // `All boards with …`, `the squares (x, y) with …`.
        let described = |text: &str| {
            let (head, _, rest) = cuts(text, |word| word.is(Where)).next()?;
            let point = skipping(head, |word| word.is_prose() && word.is_any(&[Filler, Noun]));
            (point.len() < head.len() && (point.is_empty() || self.is_position(point)))
                .then(|| words.condition(rest))?
        };
        let led_into = |text: &str| {
            words
                .condition(text)
                .or_else(|| words.condition(words.after_lead(text, is_lead)))
                .or_else(|| described(text))
        };
        // `The losing positions are the multiples of 7`.
        let headed = |text: &str| {
            let joints =
                cuts(text, |word| word.is_any(&[Is, If, Unless, Where]) || word.spells(&[":", "=", "for", "at"]));
            // In `N is even`, the `N` is a variable from a phone.
            let is_variable =
                |subject: &str| tokens(subject).last().is_some_and(|last| words.variable(last.text).is_some());
            let joints =
                joints.filter(|(subject, joint, _)| !(is_variable(subject) && (joint.is(Is) || joint.text == "=")));
            joints.take(4).find_map(|(subject, joint, rest)| {
                let (verdict, condition) = (self.verdict(subject)?, led_into(rest)?);
                Some(as_said(&verdict, if joint.is(Unless) { condition.negated() } else { condition }))
            })
        };
        let by_cases = || {
            let found = words.cases(text, &|_, value| self.verdict(value))?;
            let (first, conditions) = (&found.cases[0].1, found.cases.iter().map(|(condition, _)| condition.clone()));
            let is_one_sided =
                found.cases.iter().all(|(_, value)| value == first) && found.otherwise.as_ref() != Some(first);
            Some(if is_one_sided { as_said(first, Term::any(&conditions.collect::<Vec<_>>())) } else { found.nested() })
        };
        // `A if C, and B otherwise`, where A and B are conditions themselves.
        let by_conditions = || {
            let found = words.cases(text, &|_, value| headed(value).or_else(|| led_into(value)))?;
            (found.cases.len() + usize::from(found.otherwise.is_some()) > 1).then_some(())?;
            // `x = 0, y = 1; x = 1, y = 0` lists alternatives.
            let is_a_list = !tokens(text)
                .any(|word| is_if(&word) || word.is_any(&[Otherwise, But, Arrow, Wins, Loses, ClassN, ClassP]));
            let both = |(condition, value): &(Term, Term)| condition.binary(Operator::And, value);
            Some(if is_a_list { Term::any(&Vec::from_iter(found.cases.iter().map(both))) } else { found.nested() })
        };
        headed(text).or_else(by_cases).or_else(|| led_into(text)).or_else(by_conditions)
    }

    /// One value of a formula, after its name if it has one.
    pub(super) fn quantity(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        let text = self.named(text).filter(|(_, force)| *force == Force::Stated).map_or(text, |(rest, _)| rest);
        let rounded = || {
            let ways = [
                ("rounded down", Function::Floor),
                ("integer division", Function::Floor),
                ("ignoring the remainder", Function::Floor),
                ("rounded up", Function::Ceil),
            ];
            let bare = text.trim_end_matches([')', ' ']);
            let (number, way) = ways.into_iter().find_map(|(said, way)| Some((bare.strip_suffix(said)?, way)))?;
            let number = number.trim_end_matches([',', '(', ' ']);
            let number = words.expression(number).or_else(|| words.quantity(number))?;
            matches!(number.kind(), TermKind::Binary(Operator::Divide, ..)).then(|| Term::call(way, vec![number]))
        };
        self.verdict(text)
            .or_else(rounded)
            .or_else(|| words.expression(text).filter(|term| !is_statement(term)))
            .or_else(|| words.quantity(text))
    }

    /// What follows `g(n) =`, `L(2) =` or `the Grundy value is`, and whether that is the question's own subject.
    pub(super) fn named<'t>(&self, text: &'t str) -> Option<(&'t str, Force)> {
        let (head, _, rest) = cuts(text, |word| word.is(Is) || word.spells(&["=", ":=", ":"]))
            .next()
            .filter(|(head, ..)| is_subject(head))?;
        let (subject, of) =
            cuts(head, |word| word.spells(&["of"])).next().map_or((head, ""), |(subject, _, of)| (subject, of));
        let is_asked = names_the_question(subject, self.question())
            && (!of.contains(|c: char| c.is_ascii_digit()) || self.is_position(of));
        if is_asked || syntax::parse(head, &self.scope).is_ok_and(|term| term == *self.question()) {
            return Some((rest, Force::Stated));
        }
        let (name, arguments) = head.split_at(head.find('(').unwrap_or(head.len()));
        let is_name = tokens(name).filter(Token::is_prose).all(|word| !word.is(Noun) || word.spells(&["grundy", "sg"]))
            && syntax::parse(name, &self.scope).is_err()
            && name.starts_with(|first: char| first.is_alphabetic() || first == '\\')
            && !name.contains([' ', '+', '/'])
            && (arguments.is_empty() || arguments.ends_with(')'));
        let lists_variables =
            arguments.is_empty() || squeezed(arguments) == squeezed(&format!("({})", Commas(&self.scope.variables)));
        // `g(1) = 2` gives one value of many, but the prompt may ask for `L(2)` as a formula in something else.
        let is_prompted = self.prompt.contains(&squeezed(head));
        let is_free = self.has_variable(rest) && !self.prompt.contains(&format!("{}(", squeezed(name)));
        let is_fixed = !self.has_variable(arguments) && (is_prompted || is_free) && !name.eq_ignore_ascii_case("g");
        match is_name && (lists_variables || is_fixed) {
            true => Some((rest, Force::Stated)),
            false => (!self.has_variable(head)).then_some((rest, Force::Aside)),
        }
    }

    pub(super) fn has_variable(&self, text: &str) -> bool {
        tokens(text).any(|word| variable(&self.scope.variables, word.text).is_some())
    }
}
