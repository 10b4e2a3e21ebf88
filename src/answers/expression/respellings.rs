//! An answer rewritten in another usual sense, for the rival readings that its term alone does not show.

use crate::answers::reader::{Role, Shape, remarks, single_words, tokens};

pub(crate) fn all(answer: &str) -> impl Iterator<Item = String> {
    [without_factors(answer), with_longer_moduli(answer)].into_iter().flatten()
}

/// The answer without the brackets that may be remarks and not factors, as in `multiples of 7 (6 + 1)`.
fn without_factors(answer: &str) -> Option<String> {
    let is_arithmetic = |text: &str| !tokens(text).any(|word| word.is_prose() || word.is(Role::Relation));
    let (mut plain, mut from) = (String::new(), 0);
    for remark in remarks(answer).into_iter().filter(|remark| is_arithmetic(&answer[remark.clone()])) {
        plain += &answer[from..remark.start];
        from = remark.end;
    }
    (from > 0).then(|| plain + &answer[from..])
}

/// The answer with each `mod k + 1` as `mod (k + 1)`.
fn with_longer_moduli(answer: &str) -> Option<String> {
    let (mut plain, mut from) = (String::new(), 0);
    for run in Vec::from_iter(tokens(answer)).windows(4) {
        if run[0].spells(&["mod", "modulo", "%", "\\bmod", "\\mod"])
            && (run[1].shape == Shape::Name || run[1].shape == Shape::Number && !run[2].spaced)
            && run[2].spells(&["+", "-"])
            && matches!(run[3].shape, Shape::Name | Shape::Number)
            && run[1].start >= from
        {
            plain += &format!("{}({})", &answer[from..run[1].start], &answer[run[1].start..run[3].end()]);
            from = run[3].end();
        }
    }
    (from > 0).then(|| plain + &answer[from..])
}

/// The answer with `for some k` for `for any k`, and the other way round.
pub(crate) fn with_other_quantifiers(answer: &str) -> Option<String> {
    let (mut plain, mut from) = (String::new(), 0);
    for pair in Vec::from_iter(single_words(answer)).windows(2) {
        if pair[0].spells(&["for"]) && pair[1].spells(&["any", "all", "every", "each", "some"]) {
            plain = plain + &answer[from..pair[1].start] + if pair[1].spells(&["some"]) { "all" } else { "some" };
            from = pair[1].end();
        }
    }
    (from > 0).then(|| plain + &answer[from..])
}
