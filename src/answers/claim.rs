//! The grammar of an answer to a `claim` part: `true`, or `false` with the values that refute it.

use crate::answers::reader::Role::*;
use crate::answers::reader::{self, Clause, Force, Grammar, Link, Misread, Shape, Token, tokens};
use crate::answers::text::{after_words, inside_brackets, listed, split_outside_brackets, unwrapped};
use crate::answers::vocabulary::refuse_game_functions;
use crate::games::solve::Solver;
use crate::language::syntax::{self, Scope};
use crate::language::term::Term;
use crate::language::term::TermKind::{Comprehension, Least, Quantified};
use crate::language::value::{Bindings, Name, Value, brief};

const SUBJECTS: &[&str] = &[
    "claim",
    "statement",
    "law",
    "identity",
    "equation",
    "inequality",
    "property",
    "conjecture",
    "formula",
    "rule",
    "pair",
    "values",
    "value",
    "case",
    "exists",
    "exist",
    "one",
    "first",
    "already",
    "smallest",
    "least",
    "every",
    "any",
    "numbers",
    "natural",
    "naturals",
    "works",
    "work",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ClaimAnswer {
    True,
    /// With a value for each of the claim's leading variables, or with none.
    False(Bindings),
}

/// What some clauses say.
#[derive(Default)]
pub(crate) struct Said {
    truth: Option<bool>,
    values: Bindings,
    /// Whether the values were written without their names.
    is_bare: bool,
}

pub(crate) struct ClaimGrammar<'a> {
    /// The claim's leading variables.
    pub variables: &'a [Name],
    pub scope: &'a Scope,
    /// Evaluates the values of a counterexample.
    pub solver: &'a Solver<'a>,
    /// Whether values are to show the claim true, rather than false.
    pub is_example: bool,
}

impl ClaimGrammar<'_> {
    pub fn answer(&self, answer: &str) -> Result<ClaimAnswer, Misread> {
        let said = reader::read(self, answer)?.conclusion;
        match said.truth {
            None => Err(Misread::new("This does not say whether the claim is true.")),
            Some(true) => Ok(ClaimAnswer::True),
            Some(false) if said.values.is_empty() => Ok(ClaimAnswer::False(Vec::new())),
            Some(false) => self.in_order(said.values).map(ClaimAnswer::False),
        }
    }

    /// Values alone, as the answer to "give an example".
    pub fn example(&self, answer: &str) -> Result<Bindings, Misread> {
        let said = reader::read(self, answer)?.conclusion;
        if said.truth == Some(false) {
            return Err(Misread::new("This question asks for an example, not for whether there is one."));
        }
        self.in_order(said.values)
    }

    fn in_order(&self, values: Bindings) -> Result<Bindings, Misread> {
        let given = |name: &Name| values.iter().find(|(given, _)| given == name).cloned();
        self.variables
            .iter()
            .map(|name| given(name).ok_or_else(|| Misread::new(format!("There is no value for `{name}`."))))
            .collect()
    }

    /// The variable that a name stands for. Phones capitalise it.
    fn variable(&self, typed: &str) -> Option<&Name> {
        let mut all = self.variables.iter();
        all.clone().find(|name| ***name == *typed).or_else(|| all.find(|name| ***name == typed.to_lowercase()))
    }

    fn values(&self, text: &str) -> Result<(Bindings, bool), Misread> {
        let text = unwrapped(text);
        // `heaps 2, 2, 1` gives a list.
        if let [only] = self.variables
            && let Some(members) = after_words(text, only)
                .map(|rest| rest.trim_start_matches(['=', ' ']))
                .or(inside_brackets(text).filter(|it| text.starts_with('(') && it.matches(',').count() > 1))
            && members.contains(',')
            && members.chars().all(|sign| sign.is_ascii_digit() || ", ".contains(sign))
            && members.contains(", ")
        {
            return Ok((vec![(only.clone(), self.value(&format!("[{members}]"))?)], false));
        }
        let several = self.variables.len() > 1;
        let entries = listed(inside_brackets(text).filter(|inner| several || inner.contains('=')).unwrap_or(text));
        let entries: Vec<&str> = entries.into_iter().flat_map(spaced_assignments).collect();
        let no_binding =
            |entry: &str| Misread::new(format!("`{}` gives no value to a variable of the claim.", brief(entry)));
        if !text.contains('=') && entries.len() == self.variables.len() {
            let values = self.variables.iter().zip(entries).map(|(name, entry)| Ok((name.clone(), self.value(entry)?)));
            return Ok((values.collect::<Result<_, Misread>>()?, true));
        }
        let mut values = Bindings::new();
        for entry in entries {
            for (name, value) in assignments(unwrapped(entry)).ok_or_else(|| no_binding(entry))? {
                let name = self.variable(name).ok_or_else(|| no_binding(entry))?;
                if values.iter().any(|(given, _)| given == name) {
                    return Err(Misread::unclear(format!("`{name}` is given twice: one set of values is enough.")));
                }
                values.push((name.clone(), self.value(value)?));
            }
        }
        Ok((values, false))
    }

    fn value(&self, text: &str) -> Result<Value, Misread> {
        let term = syntax::parse(text, self.scope).and_then(|term| refuse_game_functions(&term).map(|()| term));
        let term = term.map_err(|error| Misread::new(error.explain(text)))?;
        let binds = |term: &Term| matches!(term.kind(), Quantified(..) | Least(..) | Comprehension(..));
        if term.find(binds).is_some() {
            return Err(Misread::new(format!("`{}` searches for a value instead of giving one.", brief(text))));
        }
        let value = self.solver.evaluate(&term, &[]).map_err(|fault| Misread::without_value(text, fault))?;
        // `25 is a square` is a remark, though it has a value.
        if matches!(value, Value::Bool(_)) && text.contains(|it: char| it.is_ascii_digit()) {
            return Err(Misread::new(format!(
                "`{}` is a statement. Give the value alone, and then the reason.",
                brief(text)
            )));
        }
        Ok(value)
    }
}

fn truth_of(word: &Token) -> Option<bool> {
    let is_true = word.is_any(&[True, Yes]) || word.spells(&["t"]);
    (is_true || word.is_any(&[False, Counterexample]) || word.spells(&["f"])).then_some(is_true)
}

/// What the words around the values say, if anything.
fn verdict(words: &[Token]) -> Result<Option<bool>, Misread> {
    let said: Vec<bool> = words.iter().filter_map(truth_of).collect();
    let opens_with_no =
        words.first().is_some_and(|first| first.is(No)) && !words.iter().any(|word| word.is(Counterexample));
    let denials = words.iter().skip(usize::from(opens_with_no)).filter(|word| word.is(Not)).count();
    let truth = match (denials, &said[..]) {
        (0, []) => None,
        (0, [first, others @ ..]) if others.iter().all(|other| other == first) => Some(*first),
        // `Not for n = 2`.
        (1, []) if matches!(words, [not, at] if not.is(Not) && at.spells(&["for", "at", "when", "if"])) => Some(false),
        (1, [only]) if !words[words.len() - 1].is(Not) => Some(!only),
        _ => return Err(Misread::unclear("This could mean true or false.")),
    };
    match truth {
        Some(true) if opens_with_no => Err(Misread::unclear("This could mean true or false.")),
        _ => Ok(truth.or(opens_with_no.then_some(false))),
    }
}

impl Grammar for ClaimGrammar<'_> {
    type Conclusion = Said;

    fn read(&self, clause: &Clause) -> Result<(Said, Force), Misread> {
        let (text, all) = (&clause.text, tokens(&clause.text).collect::<Vec<_>>());
        let is_word = |index: &usize| {
            let (word, is_assigned) = (&all[*index], all.get(index + 1).is_some_and(|next| next.text == "="));
            let roles = [Filler, Is, Answer, Yes, Not, True, False, Counterexample, Example, If, Where, Also, Pronoun];
            let is_letter = *index == 0 && word.spells(&["t", "f"]) && self.variable(word.text).is_none();
            !is_assigned
                && (word.is_any(&roles) && word.shape != Shape::Name
                    || is_letter
                    || word.spells(SUBJECTS)
                    || word.text == "!")
        };
        // `x = true` ends in a value, not in a verdict.
        let is_value = |index: &usize| !is_word(index) || *index > 0 && all[index - 1].text == "=";
        let (first, last) = ((0..all.len()).find(is_value), (0..all.len()).rfind(is_value));
        let (first, after) = first.zip(last).map_or((all.len(), all.len()), |(first, last)| (first, last + 1));
        let (words, rest) = ([&all[..first], &all[after..]].concat(), &all[first..after]);
        let truth = verdict(&words)?;
        let is_general = words.iter().any(|word| word.spells(&["all", "every", "any"]))
            && rest.iter().all(|word| self.variable(word.text).is_some() || word.text == "," || word.is(And));
        let is_conditional = words.iter().any(|word| word.is(If));
        let (values, is_bare) = match (rest.first().zip(rest.last()), truth) {
            (None, None) => return Err(Misread::new("This does not say whether the claim is true.")),
            (None, _) if is_conditional => return Err(Misread::unclear("This could mean true or false.")),
            (None, _) => Default::default(),
            (Some(_), Some(_)) if is_general => Default::default(),
            (Some(_), Some(true)) if !self.is_example => {
                return Err(Misread::unclear("This could mean true or false."));
            }
            (Some((first, last)), _) => self.values(&text[first.start..last.end()])?,
        };
        Ok((Said { truth, values, is_bare }, Force::Stated))
    }

    fn join(&self, said: &mut Said, other: Said, clause: &Clause) -> bool {
        // The `1` of `true, as a heap of 0 or 1 is left`.
        if said.truth == Some(true)
            && !self.is_example
            && other.truth.is_none()
            && other.is_bare
            && (clause.in_remark || clause.is_reason)
        {
            return true;
        }
        if said.truth.zip(other.truth).is_some_and(|(one, other)| one != other) || clause.link == Link::Or {
            return false;
        }
        // A number after `gives` or in a reason is a result, not another counterexample.
        let is_result =
            clause.is_reason || clause.in_remark || matches!(clause.link, Link::Then | Link::Therefore | Link::But);
        if said.truth == Some(true)
            && !self.is_example
            && !other.values.is_empty()
            && matches!(clause.link, Link::Where | Link::But)
        {
            return false;
        }
        said.truth = said.truth.or(other.truth);
        let restates = self.is_example && clause.link == Link::Therefore && self.variables.len() > 1;
        if other.is_bare && is_result && !restates && !said.values.is_empty() {
            return true;
        }
        other.values.into_iter().all(|(name, value)| match said.values.iter().find(|(given, _)| *given == name) {
            Some((_, given)) => *given == value,
            None => {
                said.values.push((name, value));
                true
            }
        })
    }

    fn is_working(&self, said: &Said, clause: &Clause) -> bool {
        let is_complete = said.values.len() == self.variables.len();
        let assigns = clause.text.split_once('=').is_some_and(|(name, _)| self.variable(name.trim()).is_some());
        let narrows = said.truth == Some(true)
            && !clause.is_reason
            && (clause.is_beside && !clause.has_prose() || clause.has(&[True]) && clause.has_digit());
        let is_result = is_complete && clause.link != Link::Stop;
        (is_complete || !assigns)
            && !narrows
            && (clause.has_prose() || clause.has(&[Relation]) || clause.is_reason || is_result)
    }

    fn refutes(&self, said: &Said) -> bool {
        said.truth != Some(true) && !self.is_example
    }
}

/// Splits `x = 1 y = 2` where a name follows a digit and comes before `=`.
fn spaced_assignments(entry: &str) -> Vec<&str> {
    split_outside_brackets(entry, |at| {
        let (before, rest) = entry.split_at(at);
        let name =
            rest.strip_prefix(' ').filter(|_| before.ends_with(|letter: char| letter.is_ascii_digit()))?.trim_start();
        let after = name.trim_start_matches(char::is_alphanumeric);
        (name.starts_with(char::is_alphabetic) && after.trim_start().starts_with('=')).then_some(1)
    })
}

/// Names with the text of their values, from `x = 1`, `x = y = 1` or `(x, y) = (1, 2)`.
fn assignments(entry: &str) -> Option<Vec<(&str, &str)>> {
    let (names, value) = entry.rsplit_once('=')?;
    let names: Vec<&str> =
        names.split('=').map(|name| name.trim_end_matches(':').trim()).filter(|n| !n.is_empty()).collect();
    if let [only] = names[..]
        && let Some(tuple) = inside_brackets(only)
    {
        let (names, values) = (listed(tuple), listed(inside_brackets(value.trim())?));
        return (names.len() == values.len()).then(|| names.into_iter().zip(values).collect());
    }
    Some(names.into_iter().map(|name| (name, value.trim())).collect())
}
