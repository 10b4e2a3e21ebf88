//! An answer rewritten in another usual sense, for the rival readings that its term alone does not show.

use crate::answers::reader::{Role, Shape, Token, after, cuts, has, remarks, single_words, tokens};
use crate::answers::text::edited;

/// Each is followed to its end.
const MOST_QUANTIFIERS: usize = 8;

pub(crate) fn all(answer: &str) -> impl Iterator<Item = String> {
    let ways: [fn(&str) -> Option<String>; _] = [
        without_factors,
        with_longer_moduli,
        with_bare_moduli,
        without_dashes,
        with_shorter_quantifiers,
        with_unshared_bounds,
        |it: &str| with_commas_as(" and ", it),
        |it: &str| with_commas_as(" or ", it),
        with_a_wider_where,
        without_slashes,
    ];
    ways.into_iter().filter_map(|way| way(answer))
}

/// The answer with `or` for each dash that opens a line, as the bullets of a list of alternatives may mean.
fn without_dashes(answer: &str) -> Option<String> {
    let all = Vec::from_iter(tokens(answer));
    let opens_line = |at: &usize| all[*at].text == "-" && all[..*at].last().is_none_or(|it| it.text == "\n");
    let bullets = (0..all.len()).filter(opens_line).enumerate().map(|(earlier, at)| {
        let before = all[..at].iter().rfind(|it| it.text != "\n");
        let is_first = earlier == 0 && before.is_none_or(|it| it.is_prose() || it.text == ":");
        let has_link = before.is_some_and(|it| it.is_any(&[Role::Or, Role::And]));
        (all[at].start..all[at].end(), if is_first || has_link { " " } else { "or " }.to_owned())
    });
    edited(answer, bullets).filter(|_| answer.trim().contains('\n'))
}

/// The answer without the brackets that may be remarks and not factors, as in `multiples of 7 (6 + 1)`.
fn without_factors(answer: &str) -> Option<String> {
    let is_arithmetic = |text: &str| !tokens(text).any(|word| word.is_prose() || word.is(Role::Relation));
    let factors = remarks(answer).into_iter().filter(|remark| is_arithmetic(&answer[remark.clone()]));
    edited(answer, factors.map(|remark| (remark, String::new())))
}

/// The answer with each `mod k + 1` as `mod (k + 1)`.
fn with_longer_moduli(answer: &str) -> Option<String> {
    let goes_on = |run: &&[Token]| {
        run[0].spells(&["mod", "modulo", "%", "\\bmod", "\\mod"])
            && (run[1].shape == Shape::Name || run[1].shape == Shape::Number && !run[2].spaced)
            && run[2].spells(&["+", "-"])
            && matches!(run[3].shape, Shape::Name | Shape::Number)
    };
    let all = Vec::from_iter(tokens(answer));
    let moduli = all.windows(4).filter(goes_on).map(|run| run[1].start..run[3].end());
    edited(answer, moduli.map(|modulus| (modulus.clone(), format!("({})", &answer[modulus]))))
}

/// The answer with `for some k, r < 2` as a bound on r alone.
fn with_unshared_bounds(answer: &str) -> Option<String> {
    let shares = |run: &&[Token]| {
        run[0].shape == Shape::Name
            && run[1].text == ","
            && run[2].shape == Shape::Name
            && (run[3].spells(&["<", "<=", "≤", "\\le", "\\leq"])
                || run[3].spells(&["in", "∈", "\\in"]) && answer[run[3].end()..].contains('{'))
    };
    let all = Vec::from_iter(single_words(answer).skip_while(|word| !word.spells(&["for", "where"])));
    edited(answer, all.windows(4).filter(shares).map(|run| (run[1].start..run[1].end(), " where".to_owned())))
}

/// The answer with one word for each comma among alternatives, as in `x = y, x > 1 or x + y = 1`.
fn with_commas_as(word: &str, answer: &str) -> Option<String> {
    let commas =
        cuts(answer, |word| word.text == ",").filter(|(.., rest)| after(rest, &[Role::And, Role::Or]).is_none());
    edited(answer, commas.map(|(_, comma, _)| (comma.start..comma.end(), word.to_owned())))
        .filter(|_| has(answer, &[Role::Or]))
}

/// The answer with the last condition of `A or B, where C` said of every alternative.
fn with_a_wider_where(answer: &str) -> Option<String> {
    let (before, _, condition) = cuts(answer, |word| word.is(Role::Where)).last()?;
    has(before, &[Role::Or])
        .then(|| format!("{}, and {condition}", before.trim_end_matches(',').replace(", or ", " or ")))
}

/// The answer with ` / ` as `such that` in a set, and as `or` between conditions.
fn without_slashes(answer: &str) -> Option<String> {
    answer.contains(" / ").then(|| answer.replace(" / ", if answer.contains('{') { " | " } else { " or " }))
}

/// The answer with `n = 0 (7)` as a congruence.
fn with_bare_moduli(answer: &str) -> Option<String> {
    let is_modulus =
        |run: &&[Token]| run[0].text == "(" && run[0].spaced && run[1].shape == Shape::Number && run[2].text == ")";
    let all = Vec::from_iter(tokens(answer));
    edited(answer, all.windows(3).filter(is_modulus).map(|run| (run[1].start..run[1].start, "mod ".to_owned())))
}

/// The answer with each opening quantifier ending at the next `and` or `or`, as in `(forall h in heaps: h < 2) and …`.
fn with_shorter_quantifiers(answer: &str) -> Option<String> {
    let all = Vec::from_iter(single_words(answer));
    let is_joint = |word: &Token| word.is_any(&[Role::And, Role::Or]);
    let opens = |at: &usize| {
        all[*at].spells(&["forall", "exists", "∀", "∃", "\\forall", "\\exists", "there", "for"])
            && all[..*at]
                .last()
                .is_none_or(|before| is_joint(before) || before.spells(&["(", "not", "if", "iff", "when", "\n"]))
    };
    let brackets = (0..all.len()).filter(opens).take(MOST_QUANTIFIERS).filter_map(|at| {
        let end = at
            + all[at..]
                .iter()
                .take_while(|it| it.depth >= all[at].depth)
                .position(|it| it.depth == all[at].depth && is_joint(it))?;
        let last = all[..end].iter().rfind(|it| !it.spells(&[",", "\n"]))?;
        Some((all[at].start..all[end].start, format!("({}) ", &answer[all[at].start..last.end()])))
    });
    edited(answer, brackets)
}

/// The answer with `for some k` for `for any k`, and the other way round.
pub(crate) fn with_other_quantifiers(answer: &str) -> impl Iterator<Item = String> {
    let quantifies =
        |pair: &&[Token]| pair[0].spells(&["for"]) && pair[1].spells(&["any", "all", "every", "each", "some"]);
    let other = |word: Token| (word.start..word.end(), if word.spells(&["some"]) { "all" } else { "some" }.to_owned());
    let turned =
        edited(answer, Vec::from_iter(single_words(answer)).windows(2).filter(quantifies).map(|pair| other(pair[1])))
            .or_else(|| Some(answer.replace('∀', "∃").replace("forall", "exists")).filter(|it| it != answer));
    // `For each k, n = 7k and n = 7k + 2` lists two families.
    let listed = turned.as_ref().filter(|it| it.contains(" and ")).map(|it| it.replace(" and ", " or "));
    turned.into_iter().chain(listed)
}
