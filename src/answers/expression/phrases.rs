//! Expressions with English in them, rewritten by the tables of words.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use crate::answers::reader::lists;
use crate::answers::reader::words::{self, QUANTITIES, SIGNS};
use crate::answers::reader::{Role, Shape, Token, cuts, single_words, skipping};
use crate::answers::text::after_words;
use crate::answers::vocabulary::variable;
use crate::language::eval::evaluate;
use crate::language::syntax::{self, Scope};
use crate::language::term::Term;
use crate::language::value::{Commas, Name, Sort, Value};
use crate::meter::Meter;

/// Words for all the question's variables together.
const WHOLE: &[(&str, &str)] =
    &[("nim sum", " ⊕ "), ("nimsum", " ⊕ "), ("xor", " ⊕ "), ("sum", " + "), ("total", " + ")];

/// Reading words backtracks, so one answer may try only so many bytes, and each try counts for some more.
const BYTES_FOR_AN_ANSWER: u64 = 2_000_000;
const BYTES_FOR_A_TRY: u64 = 20;
const STEPS_FOR_A_BYTE: u64 = 20;
const STEPS_FOR_AN_EXAMPLE: u64 = 100_000;
const BYTES_FOR_AN_EXAMPLE: u64 = 1 << 20;

/// The work that has gone into reading one answer.
pub(super) struct Effort {
    pub meter: Meter,
    /// Text that is no condition on the question's variables, at some depth of nesting.
    pub failures: RefCell<FxHashSet<(String, usize)>>,
}

impl Effort {
    pub fn new() -> Effort {
        Effort { meter: Meter::with_limits(BYTES_FOR_AN_ANSWER, 0), failures: RefCell::default() }
    }

    pub fn charge(&self, text: &str) -> Option<()> {
        self.meter.charge(BYTES_FOR_A_TRY + text.len() as u64).ok()
    }
}

/// The names that a text may use.
#[derive(Clone)]
pub(super) struct Vocabulary<'a> {
    pub scope: Scope,
    /// The question's, without any that the answer brings in.
    pub variables: &'a [Name],
    pub effort: &'a Effort,
    pub sense: Sense<'a>,
}

/// How to take what the words of a formula leave open.
#[derive(Clone, Copy, Default)]
pub(super) struct Sense<'a> {
    /// What `it` or a missing subject stands for, if not the variable.
    pub implied: Option<&'a Term>,
    pub reach: Reach,
    /// What the rest of the answer says of its letters.
    pub ranges: &'a [String],
}

/// Which members of a family a range covers, and whether they share their letters. All but the first give rival readings.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Reach {
    /// A range covers the alternatives before it, and a letter is one number on both sides of `and`.
    #[default]
    Usual,
    /// It covers its own alternative alone, and none if it stands in the working.
    Narrow,
    /// It covers later alternatives and other cases too.
    Wide,
    /// A letter that has no range is another number on each side of `and`.
    Apart,
}

impl Vocabulary<'_> {
    pub fn with(&self, names: &[Name]) -> Self {
        let mut wider = self.clone();
        wider.scope.variables.extend_from_slice(names);
        wider
    }

    pub fn parse(&self, text: &str) -> Option<Term> {
        self.effort.charge(text)?;
        syntax::parse(text, &self.scope).ok()
    }

    /// An expression, perhaps with words for its signs.
    pub fn expression(&self, text: &str) -> Option<Term> {
        self.effort.charge(text)?;
        let signed = self.with_signs(text);
        self.parse(&signed).or_else(|| self.parse(Some(text).filter(|text| *text != signed)?))
    }

    pub fn statement(&self, text: &str) -> Option<Term> {
        self.expression(text).filter(is_statement)
    }

    /// Whether a condition holds at these values, if that is quickly found.
    pub fn holds(&self, condition: &Term, at: &[(Name, Value)]) -> Option<bool> {
        let meter = Meter::with_limits(STEPS_FOR_AN_EXAMPLE, BYTES_FOR_AN_EXAMPLE);
        let value = evaluate(condition, at, &meter);
        self.effort.meter.charge(1 + (STEPS_FOR_AN_EXAMPLE - meter.steps_left()) / STEPS_FOR_A_BYTE).ok()?;
        Some(value.ok()? == true.into())
    }

    /// A number in words, such as `the remainder of n on division by 4`.
    pub fn quantity(&self, text: &str) -> Option<Term> {
        let bare = self.bare(text);
        QUANTITIES.iter().find_map(|(template, meaning)| self.filled([template, meaning], &bare, ""))
    }

    /// Whether a word is a letter that means nothing yet.
    pub fn is_new(&self, word: &Token) -> bool {
        word.shape == Shape::Name
            && word.text.len() == 1
            && self.variable(word.text).is_none()
            && self.parse(word.text).is_none()
    }

    pub fn variable(&self, typed: &str) -> Option<&Name> {
        variable(&self.scope.variables, typed)
    }

    /// The one variable, if it stands for a list of heaps.
    pub fn list(&self) -> Option<&Name> {
        let [only] = self.variables else { return None };
        self.scope.variable_sorts.iter().any(|(_, sort)| sort.may_be(Sort::LIST)).then_some(only)
    }

    pub fn has_several_heaps(&self) -> bool {
        self.variables.len() > 1 || self.list().is_some()
    }

    /// The text after the words that lead into it. What is said of `the total of` several heaps is not said of each.
    pub fn after_lead<'t>(&self, text: &'t str, is_lead: impl Fn(&Token) -> bool) -> &'t str {
        skipping(text, |word| is_lead(word) && !(word.spells(&["total of", "in total"]) && self.has_several_heaps()))
    }

    /// `xy` as `(x * y)`.
    fn product(&self, word: &Token) -> Option<String> {
        let [first, second] = word.text.as_bytes() else { return None };
        let factor = |letter: &u8| self.variables.iter().find(|name| name.as_bytes() == [*letter]);
        (!word.is_known() && self.parse(word.text).is_none()).then_some(())?;
        Some(format!("({} * {})", factor(first)?, factor(second)?))
    }

    fn with_signs(&self, text: &str) -> String {
        let text = unhyphenated(text);
        let (mut plain, mut from, mut follows_equals) = (String::new(), 0, false);
        for word in single_words(&text) {
            if word.start < from {
                continue;
            }
            let rest = &text[word.start..];
            plain += &text[from..word.start];
            // `x = 1 more than y` is no chain of comparisons.
            let is_a_difference =
                |(sign, _): &(String, &str)| matches!(&**sign, " > " | " < ") && !word.is(Role::Is) && follows_equals;
            let found = self.sign(&word, rest).filter(|found| !is_a_difference(found));
            let (sign, after) = found.unwrap_or_else(|| (word.text.to_owned(), &text[word.end()..]));
            follows_equals =
                (follows_equals || matches!(sign.trim(), "=" | "==")) && !word.is_any(&[Role::And, Role::Or]);
            plain += &sign;
            from = text.len() - after.len();
        }
        // The French write a modulus in square brackets.
        match plain
            .strip_suffix(']')
            .and_then(|open| open.rsplit_once(" ["))
            .filter(|(left, _)| left.contains('≡') || left.contains("equiv"))
        {
            Some((congruence, modulus)) => format!("{congruence} (mod {modulus})"),
            None => plain,
        }
    }

    /// What to write for the words that open `rest`, and what follows them.
    fn sign<'t>(&self, word: &Token, rest: &'t str) -> Option<(String, &'t str)> {
        let next = &rest[word.text.len()..];
        let in_table = |text: &'t str| {
            SIGNS.iter().find_map(|(words, sign)| Some((format!(" {sign} "), after_words(text, words)?)))
        };
        if word.spells(&["phi", "φ", "\\phi", "\\varphi"])
            && let Some(factor) = Some(next.trim_start_matches([' ', '\\', ','])).filter(|it| it.starts_with('|'))
        {
            return Some(("phi * ".into(), factor));
        }
        if word.shape == Shape::Name {
            // A capital `N` may be an outcome, and then it is not the only `n` in the text.
            return self.variable(word.text).map(|name| (name.to_string(), next));
        }
        if word.spells(&["is", "are"]) {
            let denied = after_words(next.trim_start(), "not")
                .and_then(in_table)
                .map(|(sign, after)| (format!(" not {sign}"), after));
            return denied.or_else(|| in_table(next.trim_start()));
        }
        if let Some((sign, after)) = WHOLE.iter().find_map(|(words, sign)| Some((*sign, after_words(rest, words)?))) {
            let listed = Commas(self.variables).to_string();
            let with_and =
                listed.rsplit_once(", ").map_or(listed.clone(), |(first, last)| format!("{first} and {last}"));
            let count = words::number_word(self.variables.len()).unwrap_or_default();
            let counted = [format!("the {count} heaps"), format!("all {count} heaps"), format!("the {count} piles")];
            let operands: [&str; _] = [
                &counted[0],
                &counted[1],
                &counted[2],
                "the heaps",
                "the piles",
                "the heap sizes",
                "the pile sizes",
                "all heaps",
                "all the heaps",
                "all the piles",
                "all piles",
                "all heap sizes",
                "all pile sizes",
                "all the heap sizes",
                "all the pile sizes",
                &listed,
                &with_and,
            ];
            let named =
                after_words(after, "of").and_then(|after| operands.iter().find_map(|words| after_words(after, words)));
            if named.is_none()
                && let Some((names, after)) = after_words(after, "of").and_then(|after| self.variables_opening(after))
            {
                return Some((format!("({}) ", names.join(sign)), after));
            }
            let stands_alone = single_words(after).next().is_none_or(|next| next.is_any(&[Role::Is, Role::Relation]));
            if let Some(list) = self.list().filter(|_| named.is_some() || stands_alone) {
                return Some((
                    format!("{}({list}) ", if sign == " + " { "sum" } else { "xor" }),
                    named.unwrap_or(after),
                ));
            }
            if (named.is_some() || stands_alone) && self.variables.len() > 1 {
                let names: Vec<&str> = self.variables.iter().map(|name| &**name).collect();
                return Some((format!("({}) ", names.join(sign)), named.unwrap_or(after)));
            }
        }
        let is_article = word.spells(&["the", "their"]).then(|| (String::new(), next));
        in_table(rest).or(is_article).or_else(|| Some((words::number(word.text)?.to_string(), next)))
    }

    /// The variables of `a, c and e …`, and what follows them.
    fn variables_opening<'t>(&self, text: &'t str) -> Option<(Vec<&str>, &'t str)> {
        let (mut names, mut words) = (Vec::new(), single_words(text).peekable());
        loop {
            names.push(&**self.variable(words.next()?.text)?);
            words.next_if(|word| word.text == ",");
            if words.next_if(|word| word.is(Role::And)).is_some() {
                let last = words.next()?;
                names.push(self.variable(last.text)?);
                return Some((names, &text[last.end()..]));
            }
        }
    }

    /// What a template of the tables makes of bare words. `@` in its meaning stands for the subject.
    pub fn filled(&self, [template, meaning]: [&str; 2], words: &str, subject: &str) -> Option<Term> {
        let mut fixed = template.split('#');
        let mut rest = words.strip_prefix(fixed.next()?)?;
        let mut text = meaning.replace('@', &format!("({subject})"));
        for after in fixed {
            let (hole, tail) = if after.is_empty() { (rest, "") } else { rest.split_once(after)? };
            // `Twice n + 1` and `a multiple of 4 + 1` have two readings, though `a multiple of k + 1` has one.
            let is_a_sum = cuts(hole, |sign| sign.spells(&["+", "-"])).next().is_some();
            let is_a_modulus = !subject.is_empty() || template.starts_with("remainder");
            if after.is_empty() && is_a_sum && !(is_a_modulus && hole.contains(char::is_alphabetic)) {
                return None;
            }
            let hole = hole.strip_prefix('{').and_then(|set| set.strip_suffix('}')).unwrap_or(hole);
            let are_residues =
                hole.split([' ', ',']).all(|word| word == "or" || word.bytes().all(|byte| byte.is_ascii_digit()));
            let hole = if are_residues {
                hole.to_owned()
            } else {
                format!("({})", self.parse(hole).filter(|term| !is_statement(term) && term.to_string() != subject)?)
            };
            (text, rest) = (text.replacen('#', &hole, 1), tail);
        }
        rest.is_empty().then(|| self.parse(&text))?
    }

    /// The text in lower case without articles and verbs, and with its small numbers in digits.
    pub fn bare(&self, text: &str) -> String {
        let (text, mut bare) = (unhyphenated(text), String::new());
        let mut after_word = false;
        for word in
            single_words(&text).filter(|word| !(word.shape == Shape::Word && word.spells(lists::IDLE_IN_A_PROPERTY)))
        {
            bare += if word.spaced || after_word && word.shape == Shape::Word { " " } else { "" };
            after_word = word.shape == Shape::Word;
            match (words::number(word.text), self.variable(word.text)) {
                (Some(small), _) => bare += &small.to_string(),
                (_, Some(name)) => bare += name,
                _ if let Some(product) = self.product(&word) => bare += &product.replace(' ', ""),
                _ if word.spells(&["isn't", "aren't"]) => bare += "not",
                _ => bare += &if after_word { word.text.to_lowercase() } else { word.text.to_owned() },
            }
        }
        bare.trim().to_owned()
    }
}

/// The names of all its binders.
pub(super) fn bound_in(term: &Term) -> Vec<Name> {
    let mut names = Vec::new();
    term.find(|it| {
        names.extend(it.kind().bound_names());
        false
    });
    names
}

pub(super) fn is_statement(term: &Term) -> bool {
    term.sort(Sort::ANY) == Sort::TRUTH
}

fn unhyphenated(text: &str) -> String {
    ["nim", "Nim", "non"]
        .iter()
        .fold(text.to_owned(), |text, word| text.replace(&format!("{word}-"), &format!("{word} ")))
}
