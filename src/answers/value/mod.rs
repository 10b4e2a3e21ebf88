//! The grammar of a value: a literal or a table, with what may lead up to it.

mod further;
mod literal;
mod subject;
mod table;

use crate::answers::outcome;
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    self, Clause, Force, Form, Grammar, Link, Misread, Shape, Token, Understood, cuts, dropping_last, skipping, tokens,
    words,
};
use crate::answers::text::{squeezed, unwrapped};
use crate::language::syntax::{self, Scope};
use crate::language::term::{Function, Term, TermKind};
use crate::language::value::{OutcomeClass, Value};

pub(crate) use further::with_signs_joined;
pub(crate) use literal::{Literals, is_literal, with_mixed_numbers};
pub(crate) use subject::{Asked, is_subject, names_the_question};
pub(crate) use table::{Labels, transposed, width};

/// A calculation with more steps is not taken for one phrase.
const MOST_STEPS: usize = 12;

pub(crate) struct ValueGrammar<'a> {
    pub literals: Literals<'a>,
    /// Guides only the shape that is looked for, and what is loose.
    pub like: &'a Value,
    pub labels: &'a Labels,
    pub question: &'a Term,
    pub asked: &'a Asked,
    /// The question's own, for recognising it in front of an answer.
    pub scope: &'a Scope,
}

/// The number whose binary digits are this one's decimal digits.
pub(crate) fn as_binary(value: &Value) -> Option<Value> {
    let digits = value.as_natural().filter(|number| number.bits() < 4000)?.to_string();
    num_bigint::BigUint::parse_bytes(digits.as_bytes(), 2).map(Value::from)
}

/// The one number that two stand for, as `19` and `10011` do.
fn same_number(one: &Value, other: &Value) -> Option<Value> {
    let spells = |digits: &Value, number: &Value| (as_binary(digits).as_ref() == Some(number)).then(|| number.clone());
    (one == other).then(|| one.clone()).or_else(|| spells(one, other)).or_else(|| spells(other, one))
}

fn is_marked_decimal(numeral: &str) -> bool {
    ["_10", "_{10}", "₁₀"].iter().any(|mark| numeral.ends_with(mark))
}

fn is_marked_binary(numeral: &str) -> bool {
    reader::has(numeral, &[Base]) || ["0b", "_2", "_{2}", "₂"].iter().any(|mark| numeral.contains(mark))
}

/// Whether a clause does something more to the number before it, as `then add 1` does.
pub(super) fn goes_on_calculating(clause: &Clause) -> bool {
    let verb = tokens(skipping(&clause.text, |word| word.is(Filler))).next();
    let is_short = tokens(&clause.text).count() <= 4 && clause.link >= Link::Then || clause.is_beside;
    let has_object = (clause.has_number() || clause.says(&["it", "that", "this", "them"]))
        && !clause.says(&["columns", "digits", "bits"]);
    let is_order = clause.is_after && !clause.is_reason && clause.form() == Form::Order && has_object;
    let words: Vec<Token> = tokens(&clause.text).collect();
    let is_worked_on = words
        .windows(3)
        .any(|run| run[0].is(Maths) && run[1].spells(&["of"]) && run[2].spells(&["this", "that", "it"]));
    is_worked_on && clause.is_after
        || verb.is_some_and(|verb| {
            let calculates = verb.is(Add) || verb.spells(&["subtract", "double", "halve", "multiply", "divide", "mod"]);
            calculates && is_short
                || is_order && (calculates || verb.is_any(&[Change, Take]) || verb.spells(&["make", "make it", "swap"]))
        })
}

impl ValueGrammar<'_> {
    pub fn answer(&self, answer: &str) -> Result<Understood<Value>, Misread> {
        // Otherwise the title `AND` would be passed over as a link.
        if let (Value::List(_), Some(title)) = (self.like, tokens(answer).next().filter(|first| first.is(And))) {
            table::refuse_other_titles(&[title.text], self.asked)?;
        }
        let read = reader::read(self, answer)?;
        further::refuse_entries(&read, |text| self.written(text).ok())?;
        let completing = further::completing(&read, self.like, |word| self.is_of_members(word) == Some(false));
        Ok(Understood { loose: read.loose.clone().or(completing), ..read })
    }

    fn force(&self, subject: &str) -> Force {
        // Among partisan values, the nimber 2 is not the number 2.
        let is_nimber = self.literals.scope.game_values && tokens(subject).any(|word| word.spells(&["nimber"]));
        let is_single = self.like.items().is_none();
        if is_nimber { Force::Aside } else { self.asked.force(subject, is_single, self.literals.conventions) }
    }

    fn is_of_members(&self, word: &Token) -> Option<bool> {
        self.asked.is_of_members(word, self.literals.conventions)
    }

    /// A value with at most its unit or base after it.
    fn written(&self, text: &str) -> Result<Value, Misread> {
        let read = |text: &str| match table::read(text, self.like, self.labels, self.asked, &self.literals)? {
            Some(table) => Ok(table),
            None => self.literals.read(text, self.like),
        };
        read(text).or_else(|error| {
            // The members of a set may be listed as the things that one could choose.
            if let (Value::Set(_), Some((members, last))) = (self.like, text.rsplit_once(" or "))
                && members.trim_end_matches(',').matches(',').count() > 1
            {
                return read(&format!("{}, {last}", members.trim_end_matches(','))).map_err(|_| error);
            }
            let is_base = |word: &Token| word.is(Base) || word.spells(&["decimal"]);
            let ends_in_base = tokens(text.trim_end_matches(')')).last().is_some_and(|last| is_base(&last));
            let changes_value = |word: &Token| {
                word.is_any(&[Maths, Alters, Turns]) && !(word.spells(&["in"]) && ends_in_base)
                    || self.literals.scope.game_values && word.spells(&["right", "nimber"])
                    || self.like.is_number() && word.spells(&["square"])
            };
            let is_unit = |word: &Token| {
                let is_a_thing = word.is(Noun) || word.spells(&["moves"]);
                (word.is_any(&[Filler, Is, Answer]) || is_a_thing && self.asked.may_be_unit(word, self.like))
                    && !changes_value(word)
                    || word.spells(&["ones", "(", ")", "!"])
                    || word.spells(&["moves"]) && self.literals.scope.game_values
                    || self.is_of_members(word) == Some(true)
            };
            let number = dropping_last(text, |word| is_unit(word) || is_base(word));
            let is_binary = reader::has(&text[number.len()..], &[Base]);
            let bare = match words::number(number) {
                Some(small) => small.to_string(),
                None if is_binary => format!("0b{number}"),
                None => {
                    dropping_last(text, |word| is_unit(word) && word.shape == Shape::Word || is_base(word)).to_owned()
                }
            };
            let bare = if self.like.is_number() && !is_binary && number.bytes().all(|byte| byte.is_ascii_digit()) {
                number
            } else {
                &bare
            };
            if bare.is_empty() || bare == text { Err(error) } else { read(bare).map_err(|_| error) }
        })
    }

    /// The value of sums and products of numerals. Nothing else is worked out, so reading tells nothing of the answer.
    fn arithmetic(&self, text: &str) -> Option<Value> {
        let is_plain =
            text.len() < 200 && text.chars().all(|sign| sign.is_ascii_digit() || " +-*/^()×·".contains(sign));
        let term = is_plain.then(|| syntax::parse(text, &Scope::default()).ok())??;
        self.literals.solver.evaluate(&term, &[]).ok()
    }

    /// The same for `1011 + 1110`, with its digits in base 2.
    fn binary_arithmetic(&self, text: &str) -> Option<Value> {
        let terms = text.split('+').map(|digits| u64::from_str_radix(digits.trim(), 2).ok().map(|it| it.to_string()));
        self.arithmetic(&terms.collect::<Option<Vec<_>>>()?.join(" + "))
    }

    /// Whether a later clause may give another value, another entry, or another meaning to the whole.
    fn may_correct(&self, value: &Value, clause: &Clause) -> bool {
        let words: Vec<Token> = tokens(&clause.text).collect();
        let is_of_others = words.iter().any(|word| self.is_of_members(word) == Some(false));
        let of_the_rest = clause.says(&["other", "others", "rest", "remaining"]);
        if is_of_others
            && clause.link != Link::Otherwise
            && !of_the_rest
            && !clause.has_digit()
            && !clause.has(&[Action])
        {
            return true;
        }
        let is_of_members = words.iter().any(|word| self.is_of_members(word) == Some(true));
        let is_of_more = of_the_rest
            || clause.is_after
                && clause.opens_sentence
                && clause.form() == Form::Sentence
                && !clause.says(&["these", "those", "they", "them", "each"]);
        if is_of_members && is_of_more && !clause.has(&[Not, Action, Opponent]) {
            return true;
        }
        if clause.is_after
            && clause.link == Link::Then
            && clause.is_later
            && clause.has(&[Action])
            && value.is_number()
            && !clause.says(&["repeats"])
        {
            return true;
        }
        let edits = clause.is_after && clause.form() == Form::Order && clause.starts_with(&[Take, Add]);
        if edits && value.items().is_some() && !clause.is_later && !clause.says(&["mex"]) {
            return true;
        }
        if clause.is_after && clause.says(&["base"]) && !clause.says(&["10", "ten"]) {
            return true;
        }
        // The `2` of `2 and 5 are missing` is only the first of a list.
        if clause.link == Link::And
            && clause.is_beside
            && matches!(words[..], [first, verb, ..] if first.shape == Shape::Number && verb.spells(&["are"]))
        {
            return true;
        }
        // `For n = 1 to 6:` must be the question's range.
        if let Some(wanted) = self.labels.outer.as_deref().filter(|_| !clause.is_after)
            && let [.., first, to, last] = &words[..]
            && to.spells(&["to", ".."])
            && first.shape == Shape::Number
        {
            let ends = [wanted.first(), wanted.last()].map(|end| end.map(Value::to_string).unwrap_or_default());
            return ends != [first.text, last.text];
        }
        if self.literals.scope.game_values && clause.form() == Form::Empty && clause.says(&["right"]) {
            return true;
        }
        let is_later_sentence = clause.is_after
            && (clause.opens_sentence || clause.in_remark || clause.is_beside)
            && matches!(clause.form(), Form::Sentence | Form::Notation);
        is_later_sentence
            && !clause.starts_with(&[Me])
            && match value.items() {
                Some(_) => {
                    clause.opens_sentence
                        && clause.has_number()
                        && !clause.has(&[Action])
                        && !clause.says(&["mex", "period", "periodic", "pattern", "multiples"])
                }
                None => {
                    let is_about_it = clause.says(&["sum", "least", "smallest"])
                        || words.first().is_some_and(|first| first.spells(&["it", "that"]))
                        || words.iter().any(|word| {
                            word.is(Noun) && !word.text.ends_with('s') && names_the_question(word.text, self.question)
                        });
                    let compares = clause.says(&["larger", "smaller", "more", "less", "bigger", "higher", "lower"]);
                    let ends_in_another = !clause.text.contains(',')
                        && words.iter().rfind(|word| word.shape == Shape::Number).is_some_and(|last| {
                            self.literals
                                .read(last.text, self.like)
                                .is_ok_and(|last| same_number(value, &last).is_none())
                        });
                    clause.has_prose()
                        && is_about_it
                        && (compares || ends_in_another || clause.has(&[Not]) && clause.has_digit())
                }
            }
    }

    /// `Yes, the first player wins`, of a position that is asked to be losing.
    fn names_another_winner(&self, value: &Value, clause: &Clause) -> bool {
        let is_of_the_start =
            !(clause.is_past_a_move || clause.is_conditional || clause.is_later || clause.link == Link::Then);
        let said = || outcome::phrase(&clause.text, self.literals.conventions).ok();
        is_of_the_start
            && clause.has(&[Wins, Loses, ClassN, ClassP])
            && self.asked.winner(value).is_some_and(|winner| {
                said().is_some_and(|said| said.class != winner && said.class != OutcomeClass::Draw)
            })
    }

    /// `P means that the player to move wins`.
    fn redefines(&self, clause: &Clause) -> bool {
        let class = |text: &str| outcome::phrase(text, self.literals.conventions).ok().map(|said| said.class);
        cuts(&clause.text, |word| word.spells(&["means"]))
            .next()
            .and_then(|(name, _, meaning)| class(name).zip(class(meaning)))
            .is_some_and(|(usual, meant)| usual != meant)
    }

    fn is_question(&self, text: &str) -> bool {
        syntax::parse(text, self.scope).is_ok_and(|term| term == *self.question)
    }

    /// `22 ⊕ 5 = 10011 = 19`, or `the value is 19`.
    fn calculation(&self, text: &str) -> Option<Result<(Value, Force), Misread>> {
        let signs: Vec<Token> =
            cuts(text, |word| word.text == "=" || word.is(Is)).map(|(_, sign, _)| sign).take(MOST_STEPS).collect();
        let starts = [0].into_iter().chain(signs.iter().map(Token::end));
        let steps: Vec<&str> = starts.zip(&signs).map(|(from, sign)| text[from..sign.start].trim()).collect();
        let head = *steps.first().filter(|_| steps.iter().all(|step| is_subject(step)))?;
        let last = skipping(&text[signs.last()?.end()..], |word| {
            (word.is(Filler) || word.spells(&["switch", "number", "fraction", "value"])) && word.shape == Shape::Word
                || matches!(word.text, ":" | "\n")
        });
        let mut value = match self.written(unwrapped(last)) {
            Ok(value) => value,
            Err(error) => return Some(Err(error)),
        };
        // Each step that is a number, or a sum of numerals, must be the same number.
        for step in
            steps.iter().rev().filter(|step| self.like.is_number() && !step.is_empty() && !self.is_question(step))
        {
            if let Some(earlier) = self.literals.read(step, self.like).ok().or_else(|| self.arithmetic(step)) {
                let in_binary = || self.binary_arithmetic(step).filter(|sum| *sum == value && is_marked_binary(last));
                let same = same_number(&value, &earlier).or_else(in_binary)?;
                if [(*step, &earlier), (last, &value)]
                    .iter()
                    .any(|(text, read)| is_marked_decimal(text) && **read != same)
                {
                    return Some(Err(Misread::unclear(
                        "The two sides of this differ in base 10. Give the value alone.",
                    )));
                }
                value = same;
            }
        }
        let reordered = |text: &str| {
            let mut operands = Vec::from_iter(text.replace("xor", "⊕").split('⊕').map(squeezed));
            operands.sort();
            operands
        };
        let is_asked = self.is_question(head) || reordered(head) == reordered(&self.question.to_string());
        // In `it is periodic from n = 3`, the value is given to the last subject and not the first.
        let last_subject = steps[1..].last().map(|step| self.force(step));
        let force = match last_subject {
            _ if is_asked => Force::Stated,
            Some(other @ Force::Step { may_be_asked: false, .. }) => other,
            _ => self.force(head),
        };
        // `g(3) = 2` gives one entry, not a list of one.
        if force != Force::Stated && value.items().is_some_and(|items| items.len() == 1) && !last.ends_with([']', '}'])
        {
            return None;
        }
        Some(Ok((value, force)))
    }
}

impl Grammar for ValueGrammar<'_> {
    type Conclusion = Value;

    fn read(&self, clause: &Clause) -> Result<(Value, Force), Misread> {
        let text = clause.text.trim();
        // `The others are N` goes without saying.
        let is_of_others = |word: Token| self.is_of_members(&word) == Some(false);
        if clause.link == Link::Otherwise && tokens(text).all(is_of_others) {
            return Ok((Value::set(Vec::new()), Force::Aside));
        }
        if self.like.items().is_some() && clause.link == Link::Therefore && clause.starts_with(&[Is, Auxiliary]) {
            return Err(Misread::unclear("This seems to add to entries that are not written out. List them all."));
        }
        let error = match self.written(text) {
            // A winner counts even in a reason.
            Ok(value @ Value::Outcome(_)) if clause.has(&[Verb]) && !clause.is_past_a_move && !clause.is_later => {
                return Ok((value, Force::Stated));
            }
            Ok(value) => return Ok((value, Force::Bare)),
            // A reason may take the entries in any order.
            Err(Misread::Ambiguous(_)) if clause.is_reason => return Ok((Value::set(Vec::new()), Force::Aside)),
            Err(error) if error.is_final() => return Err(error),
            Err(error) => error,
        };
        // `Grundy value 3`, or `I get 19`.
        let rest = skipping(text, |word| {
            (word.is_any(&[Filler, Answer, Noun]) || self.like.items().is_some() && word.spells(&["even", "odd"]))
                && word.shape == Shape::Word
                || word.text == ":"
                || self.is_of_members(word).is_some()
        });
        let head = text[..text.len() - rest.len()].trim_end_matches([' ', ':']);
        if let Some(value) = (!head.is_empty() && !rest.is_empty()).then(|| self.written(rest).ok()).flatten() {
            return Ok((value, if head.eq_ignore_ascii_case("a") { Force::Bare } else { self.force(head) }));
        }
        // `In binary: 10011`.
        if let Some(digits) = reader::after(skipping(text, |word| word.spells(&["in"])), &[Base]) {
            let digits = skipping(digits, |word| word.is_any(&[Filler, Is]) || word.spells(&[":", ","]));
            if let Ok(value) = self.literals.read(&format!("0b{digits}"), self.like) {
                return Ok((value, Force::Bare));
            }
        }
        self.calculation(text).unwrap_or(Err(error))
    }

    fn join(&self, value: &mut Value, other: Value, clause: &Clause) -> bool {
        // In `2, 10` nothing says that the second is the first in binary.
        let is_listed =
            clause.link == Link::Or || matches!(clause.link, Link::Comma | Link::And) && !clause.has_prose();
        let same = same_number(value, &other).filter(|_| !is_listed || *value == other);
        let same = same.filter(|same| *same == other || !is_marked_decimal(&clause.text));
        same.map(|same| *value = same).is_some()
    }

    fn is_idle(&self, _: &Value, fragment: &Clause) -> bool {
        let is_base_ten = fragment.says(&["base"]) && fragment.says(&["10", "ten"]);
        let is_method = fragment.says(&["decimal", "periodic", "carry", "carries", "carrying"]);
        (is_base_ten || is_method) && !fragment.has(&[Turns]) && fragment.link != Link::And
    }

    fn may_label(&self, label: &Clause) -> bool {
        !matches!(label.form(), Form::Fragment | Form::Description)
            || label.starts_with(&[Preposition])
            || self.force(&label.text).may_conclude()
    }

    fn is_contrast(&self, value: &Value, before: &Clause, denial: &Clause) -> bool {
        if !value.is_number() {
            return false;
        }
        if let Some(other) = denial.ruled_out().and_then(|text| self.literals.read(text, self.like).ok()) {
            return other.is_number() && same_number(value, &other).is_none();
        }
        // `2, since 0 and 1 are in the set but 2 isn't`.
        let is_of_members = tokens(&before.text)
            .last()
            .is_some_and(|last| last.spells(&["set", "present", "appear", "appears", "occur", "occurs"]));
        let is_missing = ["isn't", "is not", "doesn't", "does not", "is missing", "is absent"]
            .iter()
            .any(|words| denial.text == format!("{value} {words}"));
        matches!(self.question.kind(), TermKind::Call(Function::Mex | Function::Grundy, _))
            && denial.link == Link::But
            && before.is_reason
            && is_of_members
            && is_missing
    }

    /// A sentence that could correct a single value is not working at all.
    fn may_complete(&self, value: &Value, clause: &Clause) -> bool {
        clause.says_more()
            && (value.items().is_some()
                || !matches!(clause.form(), Form::Sentence | Form::Description)
                || clause.has(&[Turns]))
    }

    fn is_working(&self, value: &Value, clause: &Clause) -> bool {
        if self.names_another_winner(value, clause) || self.redefines(clause) {
            return false;
        }
        // An entry that cannot be read must not fall out of a list.
        let opens_with_entry =
            clause.link != Link::Where && tokens(&clause.text).next().is_some_and(|first| !first.is_prose());
        let may_be_an_entry = value.items().is_some()
            && clause.is_beside
            && (!clause.has_prose()
                || tokens(&clause.text).count() == 1
                || opens_with_entry
                || clause.first_item().is_some());
        let is_sum = || self.is_question(&clause.text) || self.arithmetic(&clause.text).as_ref() == Some(value);
        clause.is_reason
            || !may_be_an_entry
                && !self.may_correct(value, clause)
                && !goes_on_calculating(clause)
                && (clause.has_prose() || clause.has(&[Relation]) || is_sum())
    }
}
