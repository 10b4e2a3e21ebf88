//! Parts of a value that may lie outside its conclusion: a sign before it, or entries in the working.

use crate::answers::reader::Role::*;
use crate::answers::reader::{Clause, Link, Misread, Token, Understood, dropping_last, is_bullet, skipping, tokens};
use crate::answers::text::{edited, squeezed};
use crate::language::value::{Value, brief};

/// Working is searched for no more entries.
const MOST_MISSING: usize = 12;

/// The answer with `is - 9/8` as `is -9/8`, and among games with `* up` as `*up`. As it stands, each mark is a dash or a bullet.
pub(crate) fn with_signs_joined(answer: &str, has_stars: bool, keeps_bullets: bool) -> Option<String> {
    let all = Vec::from_iter(tokens(answer));
    let mut gaps = Vec::new();
    for (at, pair) in all.windows(2).enumerate() {
        let (mark, next, is_star) = (&pair[0], &pair[1], has_stars && pair[0].text == "*");
        let opens_value = !next.is_prose() || next.spells(&["up", "down", "star", "one", "two", "three"]);
        if (mark.text == "-" && opens_value || is_star && next.text != "-" && (opens_value || next.is(Because)))
            && mark.depth == 0
            && next.spaced
            && !all[..at].last().is_some_and(Token::ends_operand)
            && !(keeps_bullets && is_bullet(&all, at))
        {
            gaps.push((mark.end()..next.start, String::new()));
        }
    }
    edited(answer, gaps)
}

/// Refuses `4, 8 since they are even, and 15`, whose reason may end before another entry.
pub(super) fn refuse_entries(read: &Understood<Value>, written: impl Fn(&str) -> Option<Value>) -> Result<(), Misread> {
    let Some(given) = read.conclusion.items() else { return Ok(()) };
    let is_idle = |word: &Token| word.is_prose() && word.is_any(&[Also, Filler]);
    let adds = |(at, clause): &(usize, &Clause)| {
        // In `take 1, 2, and 3`, it ends a list of the reason's own.
        let follows_words = read.working[..*at].last().is_some_and(|it| it.has_prose() && !it.text.contains(','));
        let is_apart = clause.link == Link::And && clause.is_set_off && follows_words || clause.has(&[Also]);
        let entries = || written(dropping_last(skipping(&clause.text, is_idle), is_idle));
        let is_new =
            |more: Value| more.items().is_some_and(|more| more.iter().take(MOST_MISSING).any(|it| !given.contains(it)));
        clause.is_after && is_apart && entries().is_some_and(is_new)
    };
    read.working.iter().enumerate().find(adds).map_or(Ok(()), |(_, clause)| {
        let message = format!(
            "`{}` could be a part of your answer, or of its reason. List the entries first.",
            brief(&clause.text)
        );
        Err(Misread::unclear(message).at(clause.line))
    })
}

/// The first of the clauses that supply all that a list or set lacks, if it has nothing else wrong with it. One that
/// tells of play, denies, or has a word that `is_of_others` supplies nothing.
pub(super) fn completing<'r>(
    read: &'r Understood<Value>,
    wanted: &Value,
    is_of_others: impl Fn(&Token) -> bool,
) -> Option<&'r Clause> {
    let (given, all) = (read.conclusion.items()?, wanted.items()?);
    let count = all.len().checked_sub(given.len()).filter(|count| (1..=MOST_MISSING).contains(count))?;
    let missing: Vec<&Value> = match wanted {
        Value::Set(_) => all.iter().filter(|member| given.binary_search(member).is_err()).collect(),
        _ => {
            let start = (0..=count).find(|start| all[*start..].starts_with(given))?;
            all[..start].iter().chain(&all[start + given.len()..]).collect()
        }
    };
    let is_plain = |clause: &&Clause| !clause.has(&[Not, Action]) && !tokens(&clause.text).any(|it| is_of_others(&it));
    let supplying = |entry: &&Value| {
        let entry = entry.to_string();
        let is_phrase = tokens(&entry).nth(1).is_some();
        let names = |clause: &&Clause| {
            clause.says(&[&entry]) || is_phrase && squeezed(&clause.text).contains(&squeezed(&entry))
        };
        read.working.iter().filter(is_plain).find(names)
    };
    (missing.len() == count).then(|| missing.iter().map(supplying).collect::<Option<Vec<_>>>())??.into_iter().next()
}
