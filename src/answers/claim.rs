//! The grammar of an answer to a `claim` part: `true`, or `false` with the values that refute it.

mod values;

use crate::answers::reader::Role::*;
use crate::answers::reader::lists;
use crate::answers::reader::{
    self, Clause, Force, Form, Grammar, Link, Loose, Misread, Shape, Token, Understood, cuts, has, tokens,
};
use crate::answers::text::unwrapped;
use crate::answers::value::{as_binary, goes_on_calculating};
use crate::answers::vocabulary::variable;
use crate::games::solve::Solver;
use crate::language::syntax::Scope;
use crate::language::value::{Bindings, GameId, Name, Value, brief};

pub(crate) use values::Spelling;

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
    /// Where they start, if they are bare and follow `take`.
    taken_at: Option<usize>,
    spelling: Spelling,
}

pub(crate) struct ClaimGrammar<'a> {
    /// The claim's leading variables.
    pub variables: &'a [Name],
    /// The variables further in, whose values a counterexample may give too.
    pub inner: &'a [Name],
    /// The leading ones that stand for lists.
    pub lists: &'a [Name],
    /// The games whose fields are just the variables or one of the lists, each with those in the order of its fields.
    pub games: &'a [(GameId, Vec<Name>)],
    pub scope: &'a Scope,
    /// Evaluates the values of a counterexample.
    pub solver: &'a Solver<'a>,
    /// Whether values are to show the claim true, rather than false.
    pub is_example: bool,
}

impl ClaimGrammar<'_> {
    pub fn answer(&self, answer: &str) -> Result<(ClaimAnswer, Spelling, Loose), Misread> {
        let Understood { conclusion: said, loose, working } = self.understood(answer)?;
        let answer = match said.truth {
            None => return Err(Misread::new("This does not say whether the claim is true.")),
            Some(true) => ClaimAnswer::True,
            Some(false) if said.values.is_empty() && leaves_counterexample_blank(answer) => {
                return Err(Misread::unclear("This may say that there is no counterexample."));
            }
            Some(false) if said.values.is_empty() => match working.iter().find(|clause| self.may_give_values(clause)) {
                Some(clause) => {
                    let message = format!(
                        "`{}` may be a counterexample, but its values are not understood.",
                        brief(&clause.text)
                    );
                    return Err(Misread::unclear(message).at(clause.line));
                }
                None => ClaimAnswer::False(Vec::new()),
            },
            Some(false) => ClaimAnswer::False(self.in_order(said.values)?),
        };
        Ok((answer, said.spelling, loose))
    }

    /// Whether unread working speaks of particular numbers or heaps, or is offered as a case.
    fn may_give_values(&self, clause: &Clause) -> bool {
        let is_particular = clause.has_number()
            || clause.has(&[Heap, Counter, Counterexample, Example, Quality])
            || tokens(&clause.text).any(|word| self.variable(word.text).is_some());
        !self.variables.is_empty() && is_particular && self.read(clause).is_err()
    }

    /// Values alone, as the answer to "give an example".
    pub fn example(&self, answer: &str) -> Result<(Bindings, Spelling, Loose), Misread> {
        let Understood { conclusion: said, loose, .. } = self.understood(answer)?;
        if said.truth == Some(false) {
            return Err(Misread::new("This question asks for an example, not for whether there is one."));
        }
        Ok((self.in_order(said.values)?, said.spelling, loose))
    }

    /// Refuses values whose digits may be binary, or may number the answer.
    fn understood(&self, answer: &str) -> Result<Understood<Said>, Misread> {
        let mut read = reader::read(self, answer)?;
        if self.is_example || read.conclusion.truth == Some(false) {
            read.conclusion.spelling.inner = self.inner_values(&read.working)?;
        }
        let is_numbered = matches!(Vec::from_iter(tokens(answer).take(2))[..], [number, mark] if number.shape == Shape::Number && mark.spells(&[".", ")"]));
        if read.conclusion.is_bare && is_numbered && !self.is_example {
            return Err(Misread::unclear("The first number could be a counterexample, or the number of the question."));
        }
        if read.conclusion.is_bare && self.has_another_order(answer) {
            return Err(Misread::unclear("It is not clear in which order these values are meant."));
        }
        let numbers = Vec::from_iter(
            read.conclusion.values.iter().flat_map(|(_, it)| it.items().unwrap_or(std::slice::from_ref(it))),
        );
        let is_factor = |clause: &Clause| {
            let mut before = answer[..clause.span.start].split_whitespace().rev().map(str::to_lowercase);
            before.next().is_some_and(|link| link == "by")
                && before.next().is_some_and(|verb| verb.starts_with("multipl"))
        };
        // In `35 is winning: take 1`, the number after `take` is a move.
        let is_another_case = |clause: &&Clause| {
            Some(clause.span.start) < read.conclusion.taken_at
                && clause.has_digit()
                && !(clause.has(&[True]) || clause.says(&["works"]))
                && !is_factor(clause)
                && !numbers.iter().all(|number| clause.says(&[&number.to_string()]))
        };
        if let Some(other) = read.working.iter().find(is_another_case) {
            let message = format!("The values could be those in `{}`, or those after `take`.", brief(&other.text));
            return Err(Misread::unclear(message).at(other.line));
        }
        let is_padded = |word: Token| word.shape == Shape::Number && word.text.len() > 1 && word.text.starts_with('0');
        let is_typed =
            |number: &Value| tokens(answer).any(|word| word.text.trim_start_matches('0') == number.to_string());
        if numbers.iter().all(|number| as_binary(number).is_some())
            && numbers
                .iter()
                .find(|number| as_binary(number).as_ref() != Some(**number))
                .is_some_and(|number| is_typed(number))
            && (has(answer, &[Base]) || tokens(answer).any(is_padded))
        {
            return Err(Misread::unclear(
                "These digits could be binary. Write in decimal, or mark them as in `0b101`.",
            ));
        }
        Ok(read)
    }

    fn in_order(&self, values: Bindings) -> Result<Bindings, Misread> {
        let given = |name: &Name| values.iter().find(|(given, _)| given == name).cloned();
        self.variables
            .iter()
            .map(|name| given(name).ok_or_else(|| Misread::new(format!("There is no value for `{name}`."))))
            .collect()
    }

    fn variable(&self, typed: &str) -> Option<&Name> {
        variable(self.variables, typed)
    }
}

fn truth_of(word: &Token) -> Option<bool> {
    let is_true = word.is_any(&[True, Yes]) || word.spells(&["t"]);
    (is_true || word.is_any(&[False, Counterexample]) || word.spells(&["f"])).then_some(is_true)
}

/// Whether `counterexample` is only a heading, as in `counterexample: none`, in an answer that gives no values.
fn leaves_counterexample_blank(answer: &str) -> bool {
    cuts(answer, |word| word.is(Counterexample)).next().is_some_and(|(before, _, after)| {
        !has(before, &[False, Not]) && !has(after, &[False]) && (after.starts_with(':') || has(after, &[NoMove]))
    })
}

/// Whether the words around `true` pick out some cases, or a part of the claim.
fn is_of_some_cases(words: &[Token]) -> bool {
    let follows = |first: &[&str], later: &[&str]| {
        words.iter().skip_while(|word| !word.spells(first)).any(|word| word.spells(later))
    };
    words.iter().any(|word| word.spells(lists::ONE_CASE))
        || words.iter().any(|word| word.spells(&["one"])) && !follows(&["this", "that"], &["one"])
        || follows(&["only", "just"], lists::AROUND_A_VERDICT)
        || follows(&["right"], &["inequality", "equation"])
        || follows(&["for", "in"], &["these", "those", "given"])
}

/// What the words around the values say, if anything.
fn verdict(words: &[Token], has_values: bool) -> Result<Option<bool>, Misread> {
    let said: Vec<bool> = words.iter().filter_map(truth_of).collect();
    // The `no` of `no pair fails` is not a reply.
    let precedes = |nouns: &[&str]| words.get(1).is_some_and(|next| next.spells(nouns));
    let counts = precedes(&["pair", "value", "values", "case", "cases", "numbers", "natural", "naturals"]);
    let opens_with_no =
        words.first().is_some_and(|first| first.is(No)) && !counts && !words.iter().any(|word| word.is(Counterexample));
    // `No claim is false` may lack a comma.
    if opens_with_no && !has_values && precedes(lists::AROUND_A_VERDICT) && !precedes(&["works", "already"]) {
        return Err(Misread::unclear("This could mean true or false."));
    }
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
            // The `T` of a game's `T(1, 2)` does not say `true`.
            let is_game = text[word.end()..].trim_start().starts_with('(')
                && self.scope.games.iter().any(|game| game.name.eq_ignore_ascii_case(word.text));
            !is_assigned
                && !is_game
                && (word.is_any(&roles) && word.shape != Shape::Name
                    || is_letter
                    || word.spells(lists::AROUND_A_VERDICT)
                    || word.text == "!")
        };
        // `x = true` ends in a value, not in a verdict.
        let is_value = |index: &usize| !is_word(index) || *index > 0 && all[index - 1].text == "=";
        let (first, last) = ((0..all.len()).find(is_value), (0..all.len()).rfind(is_value));
        let (first, after) = first.zip(last).map_or((all.len(), all.len()), |(first, last)| (first, last + 1));
        let (words, rest) = ([&all[..first], &all[after..]].concat(), &all[first..after]);
        let is_always = clause.span.start == 0 && !self.is_example && unwrapped(text).eq_ignore_ascii_case("always");
        let truth = verdict(&words, !rest.is_empty())?.or(is_always.then_some(true));
        if words.iter().any(|word| word.spells(&["my"])) && words.last().is_some_and(|last| last.is(Fails)) {
            return Err(Misread::unclear("This speaks of your answer, not of the claim."));
        }
        let is_general = words.iter().any(|word| word.spells(&["all", "every", "any"]))
            && rest.iter().all(|word| self.variable(word.text).is_some() || word.text == "," || word.is(And));
        if truth == Some(true) && !self.is_example && is_of_some_cases(&words) && !is_general {
            return Err(Misread::unclear("This may say that the claim holds in one case only."));
        }
        let is_conditional = words.iter().any(|word| word.is(If));
        let Said { values, is_bare, spelling, .. } = match (rest.first().zip(rest.last()), truth) {
            (None, None) => return Err(Misread::new("This does not say whether the claim is true.")),
            (None, _) if is_conditional => return Err(Misread::unclear("This could mean true or false.")),
            (None, _) => Default::default(),
            (Some(_), Some(_)) if is_general => Default::default(),
            (Some(_), Some(true)) if !self.is_example => {
                return Err(Misread::unclear("This could mean true or false."));
            }
            (Some((first, last)), _) => self.values(&text[first.start..last.end()])?,
        };
        // Numbers with no names are values only where they are offered as such, and not where they are worked out.
        let is_offered = words.iter().any(|word| word.is_any(&[Example, Counterexample])) || clause.is_instance;
        let is_result = clause.is_reason && !clause.in_remark
            || clause.link == Link::Then
            || words.iter().any(|word| word.spells(&["we get", "you get", "i get", "we obtain", "we have"]));
        let is_a_count = all.get(after).is_some_and(|next| next.is(Counterexample) && next.text.ends_with('s'));
        let is_aside = is_bare && truth.is_none() && is_result && !is_offered;
        if is_bare && is_a_count {
            return Err(Misread::unclear("This may count the counterexamples. Give one."));
        }
        let taken_at = (is_bare && all[..first].iter().any(|word| word.is(Take))).then_some(clause.span.start);
        Ok((Said { truth, values, is_bare, taken_at, spelling }, if is_aside { Force::Aside } else { Force::Stated }))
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
        // In `false, although n = 0 works`, it may be the claim that works.
        let concedes = clause.link == Link::But && other.truth.is_none() && !self.is_example;
        if concedes
            && said.values.is_empty()
            && (clause.in_remark && !clause.has(&[Example]) || clause.says(&["works", "work"]))
        {
            return false;
        }
        said.truth = said.truth.or(other.truth);
        said.is_bare |= said.values.is_empty() && other.is_bare;
        let restates = self.is_example && clause.link == Link::Therefore && self.variables.len() > 1;
        if other.is_bare && is_result && !restates && !said.values.is_empty() {
            return true;
        }
        said.spelling.is_named |= other.spelling.is_named;
        if said.values.is_empty() {
            said.taken_at = other.taken_at;
            said.spelling.game = other.spelling.game;
            said.spelling.is_set = other.spelling.is_set;
        }
        said.spelling.sums.extend(other.spelling.sums);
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
            && (clause.is_beside && !clause.has_prose()
                || clause.has(&[True]) && clause.has_digit()
                || (clause.text.contains("must be") || clause.says(&["numbers"])) && clause.has(&[Quality])
                || clause.says(&["sides"])
                    && (clause.has(&[Not]) || clause.says(&["differ", "differ by", "different", "unequal"]))
                || !self.is_example && clause.has(&[Counterexample]) && !clause.has(&[Not, NoMove]));
        let is_result = is_complete && clause.link != Link::Stop;
        let names_a_variable = tokens(&clause.text).any(|word| self.variable(word.text).is_some());
        let changes_values = !said.values.is_empty()
            && clause.is_after
            && !clause.is_reason
            && (goes_on_calculating(clause)
                && (names_a_variable
                    || clause.says(&["them", "each", "both"]) && !clause.has_digit() && clause.link != Link::Stop)
                || names_a_variable && clause.says(&["really", "should"]) && !clause.has(&[Relation])
                || clause.link == Link::Therefore && !self.is_example && clause.has(&[True]) && !clause.has(&[Not]));
        // The `2` of `number of counterexamples: 2`.
        let labels_values =
            said.is_bare && (!clause.is_after || clause.has(&[Counterexample])) && clause.has(&[Turns, Source]);
        (is_complete || !assigns)
            && !changes_values
            && !labels_values
            && !narrows
            && (clause.has_prose() || clause.has(&[Relation]) || clause.is_reason || is_result)
    }

    /// Only a limit or a base could change a verdict or its values.
    fn is_idle(&self, said: &Said, fragment: &Clause) -> bool {
        let is_false_alone = said.truth == Some(false) && said.values.is_empty();
        is_false_alone
            || !fragment.starts_with(&[Preposition]) && !fragment.says(&["base"])
            || fragment.has(&[Base])
            || fragment.says(&["column", "bit", "digit"])
    }

    /// `True, otherwise no heap would have that bit` argues by contradiction, and leaves out no case.
    fn is_contrast(&self, said: &Said, before: &Clause, denial: &Clause) -> bool {
        if before.link == Link::Otherwise && denial.text == "a contradiction" {
            return true;
        }
        said.truth == Some(true)
            && !self.is_example
            && tokens(&before.text).all(|word| word.is_any(&[True, Yes]))
            && denial.link == Link::Otherwise
            && denial.says(&["would", "wouldn't"])
            && denial.has(&[Heap, Topic])
            && !denial.has(&[True, False, Fails, Counterexample, Answer, Me, If])
    }

    fn may_complete(&self, said: &Said, clause: &Clause) -> bool {
        let names_a_variable = tokens(&clause.text).any(|word| self.variable(word.text).is_some());
        !said.values.is_empty()
            && clause.form() != Form::Notation
            && clause.has_number()
            && (names_a_variable || said.is_bare)
    }

    fn refutes(&self, said: &Said) -> bool {
        said.truth != Some(true) && !self.is_example
    }
}
