//! What a value is said to be the value of. A subject counts only if the question could mean it.

use rustc_hash::FxHashSet;

use crate::answers::outcome;
use crate::answers::reader::Role::*;
use crate::answers::reader::{Force, Shape, Token, cuts, lists, single_words, tokens};
use crate::answers::text::squeezed;
use crate::course::Conventions;
use crate::language::term::{Clause, Function, Operator, Term, TermKind};
use crate::language::value::{Outcome, OutcomeClass, Value};

/// Words are the same if so many of their first letters are.
const STEM: usize = 5;
/// The most words that name what `how many` counts.
const COUNTED_WORDS: usize = 3;

/// What a question speaks of.
#[derive(Debug)]
pub(crate) struct Asked {
    question: Term,
    /// The stems and numerals of the question and its prompts.
    words: FxHashSet<String>,
    /// Those of the question and its own prompt, without the rules of the game.
    own_words: FxHashSet<String>,
    /// The question and its own prompt, without spaces.
    text: String,
    /// The words after `how many` in its own prompt, in the singular.
    counted: Vec<String>,
    /// The fields of the position, if its Grundy value is asked for and they are numerals.
    fields: Option<Vec<String>>,
    /// The outcome of the members, if the question gathers the positions that have one.
    class: Option<OutcomeClass>,
}

fn stem(word: &Token) -> String {
    let length = if word.shape == Shape::Word && !word.is(Quality) { STEM } else { usize::MAX };
    word.text.chars().take(length).flat_map(char::to_lowercase).collect()
}

fn singular(word: &Token) -> String {
    word.text.to_lowercase().trim_end_matches('s').to_owned()
}

/// Whether a word is in a list, in the singular or the plural.
fn is_among(word: &Token, nouns: &[&str]) -> bool {
    word.spells(nouns) || nouns.contains(&&*singular(word))
}

impl Asked {
    /// `prompts` includes the exercise's, and `prompt` is the part's own.
    pub fn new(question: &Term, prompts: &str, prompt: &str) -> Asked {
        let stems = |text: &str| single_words(&format!("{question} {text}")).map(|word| stem(&word)).collect();
        let numeral = |field: &Term| Some(field.to_string()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
        let (mut fields, mut class) = (None, None);
        match question.kind() {
            TermKind::Call(Function::Grundy, of) if let TermKind::Position(_, all) = of[0].kind() => {
                fields = all.iter().map(numeral).collect();
            }
            TermKind::Comprehension(_, _, clauses) if let [.., Clause::If(test)] = &clauses[..] => {
                class = match test.kind() {
                    TermKind::Call(Function::Losing, _) => Some(OutcomeClass::Previous),
                    TermKind::Call(Function::Winning, _) => Some(OutcomeClass::Next),
                    _ => None,
                };
            }
            _ => {}
        }
        let text = squeezed(&format!("{question} {prompt}"));
        let said = Vec::from_iter(single_words(prompt).filter(|word| word.shape == Shape::Word));
        let asks_for_a_count = |at: &usize| said[*at].spells(&["many"]);
        let count = (0..said.len()).find(asks_for_a_count).map_or(&[][..], |at| &said[at + 1..]);
        let counted =
            count.iter().take(COUNTED_WORDS).take_while(|word| !word.is_any(&[Filler, Is])).map(singular).collect();
        let (words, own_words) = (stems(prompts), stems(prompt));
        Asked { question: question.clone(), words, own_words, text, counted, fields, class }
    }

    /// Whether a noun after a value leaves it the one that is asked for, as `counters` does after a count of them.
    pub(super) fn may_be_unit(&self, noun: &Token, like: &Value) -> bool {
        let (one, is_single) = (singular(noun), like.items().is_none());
        let entry = match self.question.kind() {
            TermKind::Comprehension(_, entry, _) => entry,
            _ => &self.question,
        };
        let counts_nothing = matches!(
            entry.kind(),
            TermKind::Call(Function::Grundy | Function::Mex | Function::NimSum | Function::Canonical, _)
                | TermKind::Binary(Operator::Xor, ..)
        );
        let is_general = names_the_question(&one, entry) || is_among(noun, lists::THE_VALUE);
        match () {
            () if is_general && !(is_single && noun.text.ends_with('s')) => true,
            () if !is_single && is_among(noun, lists::A_COLLECTION) => !(counts_nothing && noun.is(Heap)),
            () if is_single && !self.counted.is_empty() => self.counted.contains(&one),
            () if counts_nothing || noun.is(Heap) => false,
            () => noun.is(Counter) || self.words.contains(&stem(noun)),
        }
    }

    /// Whether a word names the outcome of the members, if it names one and the question shows which.
    pub(super) fn is_of_members(&self, word: &Token, conventions: &Conventions) -> Option<bool> {
        let names_one = word.is_any(&[Wins, Loses, ClassN, ClassP]) || matches!(word.text, "N" | "P");
        Some(self.class.filter(|_| names_one)? == outcome::phrase(word.text, conventions).ok()?.class)
    }

    /// Who wins, if the question is about one position and this is its value.
    pub(super) fn winner(&self, value: &Value) -> Option<OutcomeClass> {
        let TermKind::Call(function, _) = self.question.kind() else { return None };
        let losing_if = |is_losing: bool| Outcome::losing_if(is_losing).into();
        match (function, value) {
            (_, Value::Outcome(class)) => Some(*class),
            (Function::Losing, Value::Bool(holds)) => Some(losing_if(*holds)),
            (Function::Winning, Value::Bool(holds)) => Some(losing_if(!holds)),
            (Function::Grundy, value) => Some(losing_if(*value == Value::Int(0))),
            _ => None,
        }
    }

    /// Whether an entry may be for this number. Only a question that writes out a call for each entry can tell.
    pub(super) fn may_be_entry_for(&self, index: usize, number: u64) -> bool {
        let TermKind::Collection(_, entries) = self.question.kind() else { return true };
        let call = entries.get(index).map(Term::to_string).filter(|entry| entry.contains('(')).unwrap_or_default();
        let numerals = Vec::from_iter(tokens(&call).filter_map(|word| word.text.parse::<u64>().ok()));
        numerals.is_empty() || numerals.contains(&number)
    }

    /// A label that names another entry of a written-out list than the one in its place.
    pub(super) fn misplaced<'l>(&self, labels: &[&'l str]) -> Option<&'l str> {
        let TermKind::Collection(_, entries) = self.question.kind() else { return None };
        (labels.len() == entries.len()).then_some(())?;
        let names = |text: &str| {
            let all = tokens(text).filter(|word| word.shape != Shape::Sign);
            Vec::from_iter(all.map(|word| match word.spells(&["start", "starts", "offset", "n0", "n_0"]) {
                true => (true, Function::Preperiod.name().to_owned()),
                false => (word.shape == Shape::Word, squeezed(word.text).replace('-', "")),
            }))
        };
        let entries = Vec::from_iter(entries.iter().map(|entry| names(&entry.to_string())));
        let asked: FxHashSet<_> = entries.iter().flatten().collect();
        // `1, 2, 3` and `a, b, c` only count the entries, unless each of them is in the question.
        let are_asked = labels.iter().all(|label| names(label).iter().any(|name| !name.0 && asked.contains(name)));
        let is_of_another = |(label, own): &(&&str, &Vec<_>)| {
            names(label).iter().any(|name| (name.0 || are_asked) && asked.contains(name) && !own.contains(name))
        };
        labels.iter().zip(&entries).find(is_of_another).map(|(label, _)| *label)
    }

    /// Whether a table's title has no operation and no strange word that the question lacks.
    pub(super) fn may_have_title(&self, title: &str) -> bool {
        let question = self.question.to_string();
        single_words(title).all(|word| match word.shape {
            Shape::Number => self.text.contains(&squeezed(title)),
            _ if tokens(&question).any(|own| own.spells(&[word.text])) => true,
            Shape::Sign => !"∧∨×·+".contains(word.text),
            Shape::Word if is_among(&word, lists::A_COLLECTION) => true,
            Shape::Word if word.is(Maths) => word.is_any(&[Noun, Topic, Preposition]),
            Shape::Word => word.is_known() || word.spells(&["input", "output"]) || self.words.contains(&stem(&word)),
            Shape::Name => true,
        })
    }

    /// Whether a subject is only a part of the sum whose Grundy value is asked for, as `the first game` is.
    fn is_of_one_summand(&self, subject: &[Token]) -> bool {
        let TermKind::Call(Function::Grundy, of) = self.question.kind() else { return false };
        let (sum, says) = (of[0].to_string(), |word: &Token| subject.iter().any(|it| it.spells(&[word.text])));
        let games = Vec::from_iter(tokens(&sum).filter(|word| word.shape == Shape::Word && word.depth == 0));
        let has_arguments = subject.iter().any(|word| word.text == "(");
        matches!(of[0].kind(), TermKind::Binary(Operator::Add, ..))
            && (has_arguments && games.iter().any(says) && !games.iter().all(says)
                || subject.iter().any(|word| word.is_any(&[First, Second])))
    }

    /// Whether a word names a quantity that comes up in working, and that the question does not ask for.
    fn is_another_quantity(&self, word: &Token) -> bool {
        let others: &[&str] = match self.question.kind() {
            TermKind::Call(Function::Period, _) => &["mex", "grundy", "nimber", "option", "sum", "max", "min"],
            TermKind::Call(Function::Count, _) => &["nim sum", "nim-sum", "nimsum", "xor", "⊕", "mex", "nimber"],
            TermKind::Call(Function::Grundy | Function::Mex | Function::Canonical | Function::NimSum, _)
            | TermKind::Binary(Operator::Xor, ..) => {
                &["option", "left's", "right's", "difference", "carry", "carries", "max", "min"]
            }
            _ => &[],
        };
        word.spells(others)
    }

    /// Whether a value of this subject may be the one that is asked for.
    fn may_ask_for(&self, subject: &str, is_single: bool) -> bool {
        let question = self.question.to_string();
        let is_of_a_sum = question.contains(['+', '⊕']) || subject.contains("nim");
        let is_another_thing = |word: Token| {
            word.is_any(&[Noun, Topic])
                && !(self.own_words.contains(&stem(&word))
                    || word.spells(lists::THE_VALUE)
                    || !is_single && (is_among(&word, lists::THE_VALUE) || is_among(&word, lists::A_COLLECTION))
                    || !is_single && word.is(Counter)
                    || word.spells(&["sum"]) && is_of_a_sum
                    || word.spells(&["cycle", "length"])
                        && matches!(self.question.kind(), TermKind::Call(Function::Period, _)))
        };
        // A prompt with `g(n)` or `n = 2` has another use for the letter.
        let is_taken = |letter: &Token| {
            let (name, is_used) = (letter.text.to_lowercase(), |form: String| self.text.contains(&form));
            let is_own = question.to_lowercase().starts_with(&name) || tokens(&question).any(|it| it.spells(&[&name]));
            let is_given = |digit| is_used(format!("${name}={digit}"));
            !is_own && (is_used(format!("({name})")) || is_used(format!("${name}(")) || (0..10).any(is_given))
        };
        let head = cuts(subject, |word| word.spells(&["of", "for"])).next().map_or(subject, |(head, ..)| head);
        !single_words(head).filter(|word| word.depth == 0).any(is_another_thing)
            && !tokens(head).last().is_some_and(|last| is_single && last.shape == Shape::Name && is_taken(&last))
    }

    /// How firmly a value that is given to this subject answers the question.
    pub(super) fn force(&self, subject: &str, is_single: bool, conventions: &Conventions) -> Force {
        let all: Vec<Token> = tokens(subject).collect();
        let is_mentioned = |word: &Token| single_words(word.text).all(|part| self.words.contains(&stem(&part)));
        let picks_one = all.iter().any(|word| word.spells(&["simplest", "smallest", "least"]));
        let asks_for_draws = self.question.find(|it| matches!(it.kind(), TermKind::Call(Function::Drawn, _))).is_some();
        let is_foreign = |word: &Token| match self.is_of_members(word, conventions) {
            Some(agrees) => !agrees,
            None if word.spells(&["switch"]) && subject.contains('{') => false,
            None if word.is(Turns) => !is_mentioned(word),
            None if word.spells(&["try", "tried", "trying"]) => true,
            None if word.is_any(&[Wins, Loses]) && asks_for_draws => true,
            None if word.depth == 0 && self.is_another_quantity(word) => {
                !picks_one && !all.iter().any(|it| it.spells(&["it"]))
            }
            None if word.spells(&["even", "odd"]) || picks_one => false,
            None if word.is(Quality) || word.is_prose() && !word.is_known() => !is_mentioned(word),
            None => false,
        };
        // In `g(5)` and `the value of 5` a numeral says which is meant. In `9 ⊕ 6` and `mex{0, 1}` it is worked on.
        let is_call = matches!(&all[..], [name, open, .., close] if name.shape == Shape::Name && open.text == "(" && close.text == ")" && subject.matches('(').count() == 1);
        let is_named = is_call
            || all.iter().any(|word| word.spells(&["of"]))
                && !all.iter().any(|word| word.is(Maths) || word.spells(&["nim sum", "nim-sum", "sum"]));
        let numerals = Vec::from_iter(all.iter().filter(|word| {
            is_named && word.shape == Shape::Number && !subject.contains('[') && !subject.contains("..")
        }));
        // `mex + 1 = 3` does not make the mex 3.
        let is_worked_on =
            cuts(subject, |sign| sign.spells(&["+", "-", "/"]) && sign.spaced).any(|(left, _, right)| {
                [left, right].iter().any(|side| !side.is_empty() && names_the_question(side, &self.question))
            });
        match &self.fields {
            _ if all.iter().any(is_foreign)
                || is_worked_on
                || self.is_of_one_summand(&all)
                || all.last().is_some_and(|last| last.spells(&["from"])) =>
            {
                Force::Aside
            }
            _ if names_the_question(subject, &self.question) => Force::Stated,
            Some(fields) if numerals.iter().map(|it| it.text).eq(fields) => Force::Stated,
            Some(_) if !numerals.is_empty() => Force::Aside,
            _ if is_call && numerals.len() == 1 && !self.text.contains(&squeezed(subject)) => Force::Aside,
            _ if !numerals.into_iter().all(is_mentioned) => Force::Aside,
            _ if all.iter().any(|word| self.is_of_members(word, conventions).is_some()) => Force::Stated,
            _ => Force::Step {
                subject: squeezed(subject),
                may_be_asked: picks_one || self.may_ask_for(subject, is_single),
            },
        }
    }
}

/// Whether the words name what the question asks for, as `the nim-sum` may.
pub(crate) fn names_the_question(head: &str, question: &Term) -> bool {
    let own: &[&str] = match question.kind() {
        TermKind::Binary(Operator::Xor, ..) | TermKind::Call(Function::NimSum, _) => &["nimsum", "xor"],
        TermKind::Call(Function::Grundy, of) if matches!(of[0].kind(), TermKind::Binary(Operator::Add, ..)) => {
            &["grundy", "grundyvalue", "grundynumber", "nimvalue", "nimber", "sgvalue", "nimsum", "total", "totalvalue"]
        }
        TermKind::Call(Function::Grundy, _) => {
            &["grundy", "grundyvalue", "grundynumber", "nimvalue", "nimber", "sgvalue"]
        }
        TermKind::Call(Function::Canonical, _) => &["canonicalform", "gamevalue", "game"],
        TermKind::Call(Function::Mex, _) => &["mex", "minimumexcludant"],
        TermKind::Call(function, _) => &[function.name()],
        _ => &[],
    };
    let nouns: String = tokens(head)
        .filter(|word| !word.is_any(&[Filler, Answer, Is, True]) && !word.spells(&["real", "actual"]))
        .map(|word| word.text)
        .collect();
    let nouns = squeezed(&nouns).replace('-', "");
    ["", "value", "values", "list", "table", "sequence", "set"].contains(&&*nouns) || own.contains(&&*nouns)
}

/// Whether text can be what a value is given to: `x*`, `g(5)`, `the nim-sum of 1, 2 and 4`.
pub(crate) fn is_subject(head: &str) -> bool {
    let all: Vec<Token> = tokens(head).collect();
    let lists_operands = all.iter().any(|word| word.spells(&["of", "between"]));
    let lists_operands = lists_operands || head.contains("..");
    all.iter().all(|word| match word.shape {
        _ if word.is_any(&[Doubt, Or, Not, But, Because, Therefore, If, Fails, Then, Otherwise]) => false,
        _ if word.depth > 0 => true,
        _ if word.text == "," || word.is(And) => lists_operands,
        Shape::Sign => !matches!(word.text, "\n" | ";" | "." | ":") && !word.is(Relation),
        Shape::Word => !word.is_any(&[Unless, Also, Opponent]),
        Shape::Name | Shape::Number => true,
    })
}
