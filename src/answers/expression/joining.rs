//! What `and` and `or` mean between conditions in words.

use super::phrases::Vocabulary;
use crate::answers::reader::{Role, Token, lists, single_words, tokens};
use crate::language::term::Operator;

/// What joins these conditions. Between positions or sets of them, `and` means `or`.
fn connective(operator: Operator, items: &[&str]) -> Option<Operator> {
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

impl Vocabulary<'_> {
    /// The connective, unless a denial may reach an item with no subject, as in `n ≠ 7k or 7k + 2`.
    pub(super) fn joining(&self, operator: Operator, items: &[&str]) -> Option<Operator> {
        let denies = |word: Token| {
            word.is(Role::Not) || word.spells(&["≠", "!=", "=/=", "\\ne", "\\neq", "different", "differs"])
        };
        let stands_alone = |item: &str| {
            let item = &item[..self.start_of_tail(item).unwrap_or(item.len())];
            tokens(item).next().is_some_and(|first| first.spells(lists::ALL_VARIABLES))
                || tokens(item).any(|word| {
                    denies(word)
                        || word.is_any(&[Role::Is, Role::Relation, Role::Heap])
                        || self.variable(word.text).is_some()
                })
        };
        let is_denial = |item: &str| tokens(item).any(denies) || item.contains("<>");
        let reaches = |pair: &[&str]| is_denial(pair[0]) && !stands_alone(pair[1]);
        connective(operator, items).filter(|joint| match joint {
            Operator::And => !self.share_a_witness(items),
            _ => operator != Operator::Or || !items.windows(2).any(reaches),
        })
    }

    /// In `x = 2k and y = 2k for some k <= y`, the halves cannot each have a k of their own.
    fn share_a_witness(&self, items: &[&str]) -> bool {
        let opens_tail = |word: &Token| word.spells(&["for", "where"]);
        items.iter().any(|item| {
            let tail = single_words(item).skip_while(|word| !(opens_tail(word) && word.depth == 0));
            let declared = Vec::from_iter(tail.filter(|word| self.is_new(word)).map(|word| word.text));
            items.iter().any(|other| {
                let mut words = single_words(other);
                words.any(|word| declared.contains(&word.text))
                    && !single_words(other)
                        .any(|word| opens_tail(&word) || word.spells(&["exists", "∃", "forall", "∀"]))
            })
        })
    }
}
