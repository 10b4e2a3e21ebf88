//! What `and` and `or` mean between conditions in words.

use super::phrases::Vocabulary;
use crate::answers::reader::{Role, Token, lists, tokens};
use crate::answers::text::after_words;
use crate::language::term::Operator;

/// What joins these conditions. Between positions or sets of them, `and` means `or`.
pub(super) fn connective(operator: Operator, items: &[&str]) -> Option<Operator> {
    let lists_positions = |item: &&&str| {
        let opening =
            tokens(item).skip(1).take_while(|word| word.depth > 0).any(|word| word.text == "," && word.depth == 1);
        let is_stated = tokens(item)
            .find(|word| word.depth == 0 && !"(){}".contains(word.text))
            .is_some_and(|word| word.is_any(&[Role::Relation, Role::Is]) || word.spells(&["in"]));
        let is_family = item.trim_end().ends_with("..")
            || tokens(item).any(|word| word.spells(&["multiples", "powers"]))
            || item.trim_start().starts_with(|it: char| it.is_ascii_digit())
                && !tokens(item)
                    .any(|word| word.is_prose() || word.is_any(&[Role::Relation, Role::Maths]) || word.text == "|");
        let has_subject = tokens(item).any(|word| word.is(Role::Is));
        (item.trim_start().starts_with('(') && opening
            || item.trim_start().starts_with('{')
            || is_family && !has_subject)
            && !is_stated
    };
    let is_illustrated = items.last().is_some_and(|last| last.contains("including "));
    match items.iter().filter(lists_positions).count() {
        _ if operator == Operator::Or => Some(operator),
        // The example must meet them all.
        0 if is_illustrated => None,
        0 => Some(operator),
        count if count == items.len() => Some(Operator::Or),
        // `(n, n) with n > 1` is read as a whole, elsewhere.
        _ => None,
    }
}

/// The lines below `one of the following` or `all of the following`, and what joins them.
pub(super) fn following(text: &str) -> Option<(Operator, Vec<&str>)> {
    let (head, lines) = text.split_once(':').filter(|(head, _)| head.contains("of the following"))?;
    let is_any = ["one of", "any of", "at least one of"].iter().any(|lead| after_words(head, lead).is_some());
    let operator = if is_any { Operator::Or } else { after_words(head, "all").map(|_| Operator::And)? };
    let lines = lines.lines().map(|line| line.trim_start_matches(['-', '*', ' ']));
    Some((operator, lines.filter(|line| !line.trim().is_empty()).collect()))
}

pub(super) fn is_denial(item: &str) -> bool {
    let denies = |word: Token| {
        word.is(Role::Not) || word.spells(&["≠", "!=", "=/=", "\\ne", "\\neq", "∉", "\\notin", "different", "differs"])
    };
    tokens(item).any(denies) || item.contains("<>")
}

impl Vocabulary<'_> {
    /// The connective, unless a denial may reach an item with no subject, as in `n is not odd or prime`.
    pub(super) fn joining(&self, operator: Operator, items: &[&str]) -> Option<Operator> {
        let reaches = |pair: &[&str]| is_denial(pair[0]) && !self.stands_alone(pair[1]);
        connective(operator, items).filter(|_| operator != Operator::Or || !items.windows(2).any(reaches))
    }

    /// Whether a denial before the item cannot be meant for it too.
    pub(super) fn stands_alone(&self, item: &str) -> bool {
        let has_subject =
            |word: Token| word.is_any(&[Role::Is, Role::Relation, Role::Heap]) || self.variable(word.text).is_some();
        tokens(item).next().is_some_and(|first| first.spells(lists::ALL_VARIABLES))
            || is_denial(item)
            || tokens(item).any(has_subject)
    }
}
