//! The grammar of a `formula` or `strategy`: a term that the judge may trust to be the student's own.

mod cases;
mod condition;
mod phrases;

use crate::answers::outcome::{self, by_turn};
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    self, Clause, Force, Grammar, Link, Misread, Token, after, cuts, dropping_last, has, skipping, tokens,
};
use crate::answers::text::{after_words, squeezed, unwrapped};
use crate::answers::value::{goes_on_calculating, is_subject, names_the_question};
use crate::answers::vocabulary::{refuse_forbidden, refuse_game_functions, refuse_mixed_sorts};
use crate::course::Conventions;
use crate::language::syntax::{self, Forbidden, Scope, SyntaxError};
use crate::language::term::{Domain, Function, Operator, Range, Shape, Term, TermKind};
use crate::language::value::{Commas, Name, OutcomeClass, Sort, Value, brief};
use cases::Cases;
use phrases::{Vocabulary, is_statement};

/// Longer text is read only as the expression language, which keeps reading linear.
const LONGEST_IN_WORDS: usize = 600;
const MOST_RESTATEMENTS: usize = 3;

/// What an answer stands for, which decides the words that may lead into it.
#[derive(Debug)]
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
    is_sided: bool,
}

#[derive(Debug)]
pub(crate) struct ExpressionGrammar {
    purpose: Purpose,
    scope: Scope,
    forbidden: Vec<Forbidden>,
    conventions: Conventions,
}

impl ExpressionGrammar {
    pub fn new(
        purpose: Purpose,
        domain: &Domain,
        scope: &Scope,
        forbidden: &[Forbidden],
        conventions: &Conventions,
    ) -> ExpressionGrammar {
        let (Purpose::Formula(question) | Purpose::Strategy(question)) = &purpose;
        let bounds = domain.variables.iter().filter_map(|variable| variable.range.bound());
        let scope = Scope {
            variables: domain.variables.iter().map(|variable| variable.name.clone()).collect(),
            variable_sorts: syntax::fit_ranges(&mut domain.variables.clone()),
            is_answer: true,
            game_values: conventions.is_partisan || question.find_source_of(Sort::PARTISAN).is_some(),
            squares: matches!(purpose, Purpose::Strategy(_)),
            w_is_omega: domain.variables.iter().any(|variable| variable.range == Range::Ordinals)
                || bounds.chain([question]).any(|term| term.find_source_of(Sort::INFINITE).is_some()),
            ..scope.clone()
        };
        ExpressionGrammar { purpose, scope, forbidden: forbidden.to_vec(), conventions: conventions.clone() }
    }

    pub fn answer(&self, answer: &str) -> Result<Expression, Misread> {
        let answer = &by_turn(answer, &self.conventions, 2);
        let read = reader::read(self, answer).map(|understood| understood.conclusion);
        // A term of another sort than the question's is the judge's to explain.
        let as_typed = || {
            syntax::parse(answer, &self.scope)
                .ok()
                .filter(|term| self.stray_outcome(term).is_none() && !is_bulleted_list(answer))
        };
        let found = read.or_else(|error| {
            as_typed().map(|term| Expression { term, restatements: Vec::new(), is_sided: false }).ok_or(error)
        })?;
        for term in [&found.term].into_iter().chain(&found.restatements) {
            let is_number = |side: &Term| {
                side.as_variable().is_some_and(|name| {
                    self.scope.variable_sorts.iter().any(|(it, sort)| it == name && !sort.may_be(Sort::TRUTH))
                })
            };
            if term.find(|it| matches!(it.kind(), TermKind::Binary(Operator::Or, a, _) if is_number(a))).is_some()
                && answer.contains(" is ")
            {
                return Err(Misread::new("Write each side of `or` as a condition of its own."));
            }
            let allowed = refuse_game_functions(term).and_then(|()| refuse_forbidden(term, &self.forbidden));
            let explained = |error: SyntaxError| match as_typed() {
                Some(_) => (error.explain(answer), error.line(answer)),
                // The places in a term that was put together from words are not the answer's.
                None => (format!("{}\nThe answer was read as `{}`.", error.explain(""), brief(term)), 0),
            };
            allowed.map_err(explained).map_err(|(message, line)| Misread::new(message).at(line))?;
            let sorted = refuse_mixed_sorts(term, &self.scope.variable_sorts);
            sorted.map_err(explained).map_err(|(message, line)| Misread::unclear(message).at(line))?;
        }
        Ok(found)
    }

    fn question(&self) -> &Term {
        let (Purpose::Formula(question) | Purpose::Strategy(question)) = &self.purpose;
        question
    }

    fn asks_for_a_condition(&self) -> bool {
        matches!(&self.purpose, Purpose::Formula(of) if is_statement(of))
    }

    fn asks_for_outcomes(&self) -> bool {
        matches!(&self.purpose, Purpose::Formula(of) if !is_statement(of) && of.find_source_of(Sort::OUTCOME).is_some())
    }

    /// Phones capitalise the first letter, and `N` and `P` are outcomes.
    fn stray_outcome<'t>(&self, term: &'t Term) -> Option<&'t Term> {
        term.find_source_of(Sort::OUTCOME)
            .filter(|found| !self.asks_for_outcomes() && matches!(found.kind(), TermKind::Literal(_)))
    }

    /// Text in the expression language, perhaps after the question itself.
    fn as_typed(&self, text: &str) -> Result<Term, SyntaxError> {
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

    fn fits(&self, term: &Term) -> bool {
        let sort = term.sort(Sort::NATURAL);
        let is_condition = if self.asks_for_a_condition() {
            term.sort(Sort::ANY).may_be(Sort::TRUTH) && term.as_variable().is_none()
        } else {
            sort == Sort::TRUTH
        };
        self.stray_outcome(term).is_none() && is_condition == self.asks_for_a_condition()
    }

    /// The value that words such as `losing` or `the second player wins` give to the question.
    fn verdict(&self, text: &str) -> Option<Term> {
        let Purpose::Formula(of) = &self.purpose else { return None };
        let subject = cuts(text, |word| word.is(Is)).next().filter(|(subject, ..)| self.is_position(subject));
        let text =
            dropping_last(subject.map_or(text, |(.., rest)| rest), |word| word.spells(&["those", "ones", "set"]));
        if self.asks_for_a_condition() && (text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false")) {
            return Some(Term::literal(text.len() == "true".len()));
        }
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
    fn is_position(&self, text: &str) -> bool {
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

    fn condition(&self, words: &Vocabulary, text: &str) -> Option<Term> {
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
            words.condition(text).or_else(|| words.condition(skipping(text, is_lead))).or_else(|| described(text))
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
            (found.cases.len() + usize::from(found.otherwise.is_some()) > 1).then(|| found.nested())
        };
        headed(text).or_else(by_cases).or_else(|| led_into(text)).or_else(by_conditions)
    }

    /// One value of a formula, after its name if it has one.
    fn quantity(&self, words: &Vocabulary, text: &str) -> Option<Term> {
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
    fn named<'t>(&self, text: &'t str) -> Option<(&'t str, Force)> {
        let (head, _, rest) = cuts(text, |word| word.is(Is) || word.spells(&["=", ":=", ":"]))
            .next()
            .filter(|(head, ..)| is_subject(head))?;
        let words = self.words();
        let variables =
            |text: &'t str| tokens(text).filter_map(|word| words.variable(word.text).cloned()).collect::<Vec<Name>>();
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
            && !name.contains(' ')
            && !name.is_empty()
            && (arguments.is_empty() || arguments.ends_with(')'));
        let lists_variables =
            arguments.is_empty() || squeezed(arguments) == squeezed(&format!("({})", Commas(&self.scope.variables)));
        // `g(1) = 2` gives one value of many, but the argument of Chomp's `L` is none of the question's variables.
        let is_fixed = variables(arguments).is_empty() && (!variables(rest).is_empty() || name == "L");
        match is_name && (lists_variables || is_fixed) {
            true => Some((rest, Force::Stated)),
            false => variables(head).is_empty().then_some((rest, Force::Aside)),
        }
    }

    /// One move of a strategy: the position reached, or what is done to a field.
    fn target(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        let value = |text: &str| {
            let text = dropping_last(skipping(text, |word| word.spells(&["away", "exactly"])), |word| word.is(Counter));
            self.quantity(words, text).or_else(|| words.expression(&format!("({text})")))
        };
        let text = skipping(text, |word| {
            word.is_any(&[Filler, Pronoun, Answer, Is, GoodMove]) && word.is_prose() || word.spells(&["strategy", ":"])
        });
        if let Some((_, _, to)) = cuts(text, |word| word.is(Arrow) || word.spells(&["to"]))
            .next()
            .filter(|(from, ..)| from.is_empty() || self.is_position(from))
        {
            return value(to);
        }
        // `Move right to (y + 4, y)` ends in the whole position, whatever it calls the move.
        let reached =
            cuts(text, |word| word.is(Leave) || word.spells(&["to", "up to", ","])).last().filter(|(deed, _, to)| {
                to.starts_with('(')
                    && has(deed, &[Take, Change, Leave, Plays])
                    && !has(deed, &[Not, Doubt, Or, If, Otherwise, But, Fails, Opponent])
                    && !deed.contains(['.', ';', '\n'])
            });
        if let Some(tuple) = reached
            .and_then(|(.., to)| value(to))
            .filter(|to| matches!(to.kind(), TermKind::Collection(Shape::Tuple, _)))
        {
            return Some(tuple);
        }
        let Some(verb) = tokens(text).next().filter(|verb| verb.is_any(&[Take, Add, Change, Leave, Plays])) else {
            return value(text);
        };
        let rest = text[verb.end()..].trim_start();
        let fields = match self.question().find(|term| matches!(term.kind(), TermKind::Position(..)))?.kind() {
            TermKind::Position(_, fields) if !matches!(self.question().kind(), TermKind::Binary(..)) => fields.clone(),
            _ => Vec::new(),
        };
        let changed = |heap: &str, change: &dyn Fn(&Term) -> Option<Term>| {
            let heap: Vec<Token> =
                tokens(heap).filter(|word| !word.is_any(&[Heap, Filler]) && !word.spells(&["size"])).collect();
            let place = match &heap[..] {
                [] if fields.len() == 1 => 0,
                [only] => fields
                    .iter()
                    .position(|field| field.as_variable().is_some() && field.as_variable() == words.variable(only.text))
                    .or_else(|| reader::words::rank(only.text)?.checked_sub(1))?,
                _ => return None,
            };
            let mut after = fields.clone();
            after[..].get_mut(place)?.clone_from(&change(fields.get(place)?)?);
            Some(if after.len() == 1 { after.remove(0) } else { Term::new(TermKind::Collection(Shape::Tuple, after)) })
        };
        let around =
            |joint: &str| cuts(rest, |word| word.spells(&[joint])).next().map(|(left, _, right)| (left, right));
        if verb.is(Take) {
            let (amount, heap) = around("from").unwrap_or((rest, ""));
            changed(heap, &|field| Some(field.minus(&value(amount)?)))
        } else if verb.is(Add) {
            changed("", &|field| Some(field.plus(&value(rest)?)))
        } else if verb.is(Change) {
            let lowered =
                || around("by").and_then(|(heap, amount)| changed(heap, &|field| Some(field.minus(&value(amount)?))));
            around("to").and_then(|(heap, size)| changed(heap, &|_| value(size))).or_else(lowered)
        } else {
            value(skipping(rest, |word| word.spells(&["the", "position", "total", "to"])))
        }
    }

    fn words(&self) -> Vocabulary<'_> {
        Vocabulary { scope: self.scope.clone(), variables: &self.scope.variables }
    }

    fn in_words(&self, words: &Vocabulary, text: &str) -> Option<Term> {
        let text = unwrapped(text);
        if self.asks_for_a_condition() {
            return self.condition(words, text);
        }
        // `2, for every n`.
        let is_general = |(_, _, rest): &(&str, Token, &str)| {
            let names = ["all", "every", "each", "any"].iter().find_map(|word| after_words(rest, word));
            names.is_some_and(|names| squeezed(names) == squeezed(&Commas(&self.scope.variables).to_string()))
        };
        let text = cuts(text, |word| word.spells(&["for"]))
            .find(is_general)
            .map_or(text, |(rule, ..)| rule.trim_end_matches(','));
        let value = |words: &Vocabulary, text: &str| match self.purpose {
            Purpose::Formula(_) => self.quantity(words, text),
            Purpose::Strategy(_) => self.target(words, text).filter(|term| !is_statement(term)),
        };
        let by_cases = |text: &str| words.cases(text, &value).map(Cases::nested);
        let after_name =
            || self.named(text).filter(|(_, force)| *force == Force::Stated).and_then(|(rest, _)| by_cases(rest));
        value(words, text).or_else(|| by_cases(text)).or_else(after_name)
    }

    /// What to tell the writer of a sentence, to whom a parser's message would mean nothing.
    fn advice(&self) -> String {
        let names = Commas(&self.scope.variables);
        match (&self.purpose, self.scope.variables.first()) {
            (_, None) => "Write an expression.".to_owned(),
            (Purpose::Strategy(_), _) => format!(
                "Write the position to move to, in terms of {names}. Cases may be written `… if …, … otherwise`."
            ),
            (_, Some(first)) if self.asks_for_a_condition() => {
                format!("Write a condition on {names}, in a form such as `{first} > 3 and {first} mod 2 = 1`.")
            }
            (_, Some(first)) => format!("Write an expression in {names}, in a form such as `2{first} + 1`."),
        }
    }
}

/// Whether a later line starts with a dash and states something of its own.
fn is_bulleted_list(text: &str) -> bool {
    text.split_once("\n- ").is_some_and(|(before, after)| has(before, &[Relation]) && has(after, &[Relation]))
}

fn misread(error: &SyntaxError, text: &str) -> Misread {
    Misread::new(error.explain(text)).at(error.line(text))
}

impl Grammar for ExpressionGrammar {
    type Conclusion = Expression;

    fn read(&self, clause: &Clause) -> Result<(Expression, Force), Misread> {
        let text = &clause.text;
        if is_bulleted_list(text)
            && !text.contains("of the following")
            && self.asks_for_a_condition()
            && syntax::parse(text, &self.scope).is_ok()
        {
            return Err(Misread::unclear(
                "These lines could be alternatives, or one long subtraction. Join them with `or` or `and`.",
            ));
        }
        let is_sided = has(text, &[Wins, Loses, ClassN, ClassP]);
        let found = |term, force: Force| Ok((Expression { term, restatements: Vec::new(), is_sided }, force));
        let error = match self.as_typed(text) {
            Ok(_) if clause.is_later || clause.is_left && !matches!(self.purpose, Purpose::Strategy(_)) => {
                return found(Term::int(0), Force::Aside);
            }
            Ok(term) => return found(term, Force::Bare),
            Err(error) => error,
        };
        if text.len() <= LONGEST_IN_WORDS {
            let words = self.words();
            let read = |words: &Vocabulary, text: &str| self.in_words(words, text);
            let found_in =
                |text: &str| read(&words, text).or_else(|| words.defining(text, &read)).filter(|term| self.fits(term));
            let after_lead = || {
                Some(skipping(text, |word| word.is_prose() && word.is_any(&[Filler, Answer, Is])))
                    .filter(|rest| rest.len() < text.len())
            };
            if let Some(term) = found_in(text).or_else(|| found_in(after_lead()?)) {
                let is_stated = has(text, &[Wins, Loses, ClassN, ClassP, Answer, Take, Leave])
                    || self.named(text).is_some_and(|(_, force)| force == Force::Stated);
                let is_aside = clause.is_later || clause.is_left && self.asks_for_a_condition();
                return found(
                    term,
                    if is_aside {
                        Force::Aside
                    } else if is_stated {
                        Force::Stated
                    } else {
                        Force::Bare
                    },
                );
            }
        }
        let is_sentence = tokens(text)
            .filter(|word| word.is_prose() && word.is_any(&[Filler, Is, Plays, Not, Wins, Loses, Action, Noun]))
            .nth(1)
            .is_some();
        Err(if is_sentence {
            Misread::new(format!("This was not understood as a formula. {}", self.advice()))
        } else {
            misread(&error, text)
        })
    }

    fn join(&self, expression: &mut Expression, other: Expression, _: &Clause) -> bool {
        if other.term != expression.term {
            expression.restatements.push(other.term);
        }
        expression.restatements.len() <= MOST_RESTATEMENTS
    }

    fn is_working(&self, expression: &Expression, clause: &Clause) -> bool {
        let words = self.words();
        let has_maths = clause.has_digit() || tokens(&clause.text).any(|word| words.variable(word.text).is_some());
        let is_case = clause.has(&[If, Otherwise]) || clause.is_conditional || clause.link == Link::Otherwise;
        // It may be the very case that the others leave out.
        if is_case && expression.term.find(|term| matches!(term.kind(), TermKind::Abort(_))).is_some() {
            return false;
        }
        // `x = y, so the first player wins` says the opposite of the bare condition.
        let is_about_it =
            clause.link != Link::Otherwise && !clause.has(&[Otherwise]) && (clause.is_beside || !clause.is_conditional);
        if is_about_it
            && self.asks_for_a_condition()
            && clause.text.len() <= LONGEST_IN_WORDS
            && !expression.is_sided
            && self.verdict(&clause.text) == Some(Term::literal(false))
        {
            return false;
        }
        if matches!(self.purpose, Purpose::Formula(_))
            && (goes_on_calculating(clause) || clause.text.starts_with("mod "))
        {
            return false;
        }
        let is_other_side = after(&clause.text, &[Otherwise]).is_none() && clause.link == Link::Otherwise && !has_maths;
        let may_narrow =
            clause.is_beside && (has_maths || clause.has(&[Quality])) || is_case && has_maths && !clause.has(&[Action]);
        let is_other_value = clause.text.len() <= LONGEST_IN_WORDS
            && self.named(&clause.text).is_some_and(|(_, force)| force == Force::Aside)
            && !clause.is_beside;
        let illustrates =
            (clause.in_remark || clause.link == Link::Therefore) && clause.text.ends_with("..") && !clause.has_prose();
        clause.is_reason
            || illustrates
            || clause.is_later
            || is_other_side
            || is_other_value && clause.has_prose()
            || clause.has_prose() && !may_narrow
    }
}
