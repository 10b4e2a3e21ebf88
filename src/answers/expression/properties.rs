//! Properties in words, and the subjects that they are said of.

use super::phrases::{Vocabulary, is_statement};
use crate::answers::reader::words::{COMPARISONS, PROPERTIES};
use crate::answers::reader::{Role, Token, lists, tokens};
use crate::answers::text::{after_words, listed};
use crate::language::term::{Quantifier, Range, Term};
use crate::language::value::Name;

/// A subject has at most so many words.
const LONGEST_SUBJECT: usize = 8;

/// Whether a bare subject speaks of several heaps one by one. `It`, `a heap` and `the number of heaps` do not.
fn is_of_every_heap(subject: &str) -> bool {
    let is_plural = |word: Token| {
        word.spells(&["they", "them", "both", "all", "those"]) || word.text.ends_with('s') && !word.is(Role::Counter)
    };
    tokens(subject).any(|word| word.spells(&["each"])) || !subject.starts_with("of ") && tokens(subject).any(is_plural)
}

impl Vocabulary<'_> {
    /// `n is one more than a multiple of 4`, `both heaps are odd`, `x and y are equal`.
    pub(super) fn property(&self, text: &str) -> Option<Term> {
        let bare = self.bare(text);
        let mut cuts = [0].into_iter().chain(bare.match_indices(' ').map(|(at, _)| at)).take(LONGEST_SUBJECT);
        cuts.find_map(|cut| self.said_of(&bare[..cut], bare[cut..].trim_start()))
    }

    fn said_of(&self, subject: &str, words: &str) -> Option<Term> {
        let said = words;
        let without =
            |text: &'_ str, leads: &[&str]| leads.iter().find_map(|lead| after_words(text, lead)).map(str::to_owned);
        let (denied, some, none) = (
            without(words, &["not"]),
            without(subject, &["at least 1", "either", "some"]),
            without(subject, &["neither", "none"]),
        );
        let (shared, words) =
            (without(denied.as_deref().unwrap_or(words), &["both", "all"]), denied.as_deref().unwrap_or(words));
        let (words, listing) =
            (shared.as_deref().unwrap_or(words), some.as_deref().or(none.as_deref()).unwrap_or(subject));
        let count = self.variables.len().to_string();
        let is_general = tokens(listing)
            .all(|word| word.spells(lists::ALL_VARIABLES) || word.is(Role::Counter) || word.text == count)
            && listing != count;
        let is_quantified = some.is_some() || none.is_some() || shared.is_some();
        let is_vague = is_general
            && self.has_several_heaps()
            && !is_quantified
            && if subject.is_empty() { !words.contains("s ") } else { !is_of_every_heap(subject) };
        if let Some(list) = self.list().filter(|_| is_general) {
            let heap = Name::from("heap_size");
            let test = self
                .with(std::slice::from_ref(&heap))
                .said_of(&heap, words)
                .filter(|_| denied.is_none() && !is_vague)?;
            let quantifier = if some.is_some() || none.is_some() { Quantifier::Exists } else { Quantifier::Forall };
            let whole = Term::quantified(quantifier, &heap, Range::In(Term::var(list)), test);
            return Some(if none.is_some() { whole.negated() } else { whole });
        }
        if is_general
            && self.variables.len() > 2
            && tokens(&format!("{subject} {said}")).any(|word| word.spells(&["both", "neither", "either"]))
        {
            return None;
        }
        let subjects: Vec<String> = match is_general {
            true if let Some(implied) = self.sense.implied.filter(|_| ["", "it"].contains(&subject)) => {
                vec![implied.to_string()]
            }
            // `Multiples of k` says nothing of `k`.
            true => self
                .variables
                .iter()
                .map(Name::to_string)
                .filter(|name| !subject.is_empty() || tokens(words).all(|word| word.text != name))
                .collect(),
            false => {
                let each = without(listing, &["both", "each of", "all of"]).filter(|_| denied.is_none());
                let each = each.as_deref().unwrap_or(listing).replace(" nor ", ", ").replace(" or ", ", ");
                listed(&each)
                    .iter()
                    .map(|subject| Some(self.expression(subject).filter(|term| !is_statement(term))?.to_string()))
                    .collect::<Option<_>>()?
            }
        };
        let is_any = some.is_some() || listing.contains(" or ");
        let is_plain = !is_any && none.is_none();
        // `The same number of coins` is said of each heap. Without `both`, `an odd number of coins` may be their total.
        let is_of_each = subjects.len() == 1
            || shared.is_some()
            || tokens(subject).any(|word| word.spells(&["both", "each", "neither"]));
        let words = words
            .split_once(" of ")
            .filter(|(number, things)| {
                (is_of_each || *number == "same") && tokens(things).all(|word| word.is(Role::Counter))
            })
            .map_or(words, |(same, _)| same);
        let compared = COMPARISONS
            .iter()
            .find(|(known, _)| *known == words)
            .filter(|(_, meaning)| is_plain && subjects.len() > 1 && (subjects.len() == 2 || *meaning == "@ = #"));
        let whole = match compared {
            Some((_, meaning)) => {
                let pairs = subjects.windows(2).map(|pair| {
                    self.parse(&meaning.replace('@', &format!("({})", pair[0])).replace('#', &format!("({})", pair[1])))
                });
                Term::all(&pairs.collect::<Option<Vec<_>>>()?)
            }
            // `x and y are not odd` could deny it of each, or of the two together.
            None if subjects.len() != 1 && (denied.is_some() && (shared.is_none() || !is_plain) || is_vague) => {
                return None;
            }
            None => {
                let of = |subject: &String| {
                    PROPERTIES.iter().find_map(|(template, meaning)| self.filled([template, meaning], words, subject))
                };
                let each: Vec<Term> =
                    subjects.iter().map(of).collect::<Option<_>>().filter(|each: &Vec<_>| !each.is_empty())?;
                if is_plain { Term::all(&each) } else { Term::any(&each) }
            }
        };
        Some(if denied.is_some() != none.is_some() { whole.negated() } else { whole })
    }
}
