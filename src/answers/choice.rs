//! The grammar of an answer to a `choice` part: some labels, or `none`.

use std::collections::BTreeSet;

use crate::answers::reader::Role::*;
use crate::answers::reader::lists;
use crate::answers::reader::{
    self, Clause, Force, Form, Grammar, Link, Loose, Misread, Shape, Token, single_words, tokens,
};
use crate::language::value::{Commas, brief};

const MARKS: &[&str] = &[",", ":", "(", ")", "[", "]", "{", "}", "*", "&"];

/// What some clauses say.
#[derive(Default)]
pub(crate) struct Said {
    chosen: BTreeSet<usize>,
    denied: BTreeSet<usize>,
    /// Each place as often as it is chosen, in order.
    mentions: Vec<usize>,
    /// The last labels were denied, so `and so is d` would deny another.
    ends_in_denial: bool,
    /// Its last label starts a new sentence or line, so what follows may be said of that label alone.
    is_open: bool,
    /// A heading `false` has labels in its own sentence and in just one more, which may be meant as the answer.
    runs_on: bool,
}

/// An answer that was read.
pub(crate) struct Choice {
    /// The places of the options.
    pub chosen: BTreeSet<usize>,
    pub loose: Loose,
    /// Why it may choose more, which matters unless it has chosen a false one already.
    pub unsettled: Option<Misread>,
}

/// What matters in a text, in order.
#[derive(Clone, PartialEq)]
enum Item {
    Labels(Vec<usize>),
    /// `all`, or `none`.
    Whole(bool),
    /// It is a heading if a colon follows.
    Verdict {
        is_true: bool,
        is_heading: bool,
    },
    Not,
    But,
    Stop,
}

impl Item {
    fn is_labels(&self) -> bool {
        matches!(self, Item::Labels(_))
    }
}

/// What follows the last verdict, if that is a heading `false`.
fn under_false(items: &[Item]) -> &[Item] {
    let Some(at) = items.iter().rposition(|item| matches!(item, Item::Verdict { .. })) else { return &[] };
    match (items[..at].last(), &items[at]) {
        (None | Some(Item::Stop | Item::But), Item::Verdict { is_true: false, .. })
        | (_, Item::Verdict { is_true: false, is_heading: true }) => &items[at + 1..],
        _ => &[],
    }
}

fn two_ways() -> Misread {
    Misread::unclear("This could be read in two ways.")
}

pub(crate) struct ChoiceGrammar<'a> {
    pub labels: &'a [String],
}

impl ChoiceGrammar<'_> {
    pub fn answer(&self, answer: &str) -> Result<Choice, Misread> {
        let advice = format!("Write the labels of the true ones among {}, or `none`.", Commas(self.labels));
        let read = reader::read(self, answer).map_err(|error| error.advising(&advice))?;
        let Said { chosen, denied, mentions, runs_on, .. } = read.conclusion;
        if chosen.is_empty() && (denied.len() < self.labels.len() || runs_on) {
            return Err(Misread::new("This does not say which are true.").advising(&advice));
        }
        // `a-d: a, c` lists some and picks from those. With a reason, it may only be going through them.
        let (listed, again) = mentions.split_at(chosen.len());
        let picks = BTreeSet::from_iter(listed).len() == chosen.len()
            && (1..chosen.len()).contains(&BTreeSet::from_iter(again).len())
            && !read.working.iter().any(|clause| clause.is_reason || clause.in_remark);
        if picks || self.opens_with_count(answer) {
            return Err(two_ways().advising(&advice));
        }
        let unclear = |clause: &Clause| {
            Misread::unclear(format!("It is not clear whether `{}` is chosen.", brief(&clause.text))).advising(&advice)
        };
        // In `a because …, and c because …` the first reason must not swallow `c`.
        let is_open = |place: &usize| !chosen.contains(place) && !denied.contains(place);
        let is_lost = |clause: &&Clause| self.read(clause).is_ok_and(|(said, _)| said.chosen.iter().any(is_open));
        if let Some(lost) = read.working.iter().find(is_lost) {
            return Err(unclear(lost));
        }
        let unsettled = read.working.iter().find(|clause| self.favoured(clause).iter().any(is_open)).map(unclear);
        Ok(Choice { chosen, loose: read.loose, unsettled })
    }

    /// Whether the first label may count the others, as in `2 are true: 1 and 3`.
    fn opens_with_count(&self, answer: &str) -> bool {
        let mut words = single_words(answer).skip_while(|word| self.named(word).is_none());
        let (Some(first), Some(next), Some(third)) = (words.next(), words.next(), words.next()) else { return false };
        first.shape == Shape::Number
            && (next.spells(&["are", "of", "statements", "options", "claims"])
                || next.spells(&[":", "("]) && self.named(&third).is_some())
    }

    /// The options that some working names with nothing against them. Letters and numbers in a formula name none.
    fn favoured(&self, clause: &Clause) -> Vec<usize> {
        let words: Vec<Token> = single_words(&clause.text).collect();
        let is_sign = |word: &Token| word.shape == Shape::Sign && !word.spells(&["(", ")"]) || word.is(Maths);
        let is_against = clause.has(&[Not, False, Fails, Counterexample, Example])
            || clause.says(&["would", "unlike"])
            || clause.says(&["fuzzy", "confused", "confused with"]) && !clause.has(&[Also, True])
            || words.windows(2).any(|pair| pair[0].spells(&["too"]) && pair[1].is(Quality));
        let is_label = |at: &usize| {
            let (word, beside) = (&words[*at], [words[..*at].last(), words.get(at + 1)]);
            let opens_item = *at == 0 && clause.link == Link::And && clause.is_set_off;
            let is_english = word.is_prose() && (word.is_known() || !self.labels.iter().any(|it| it == word.text));
            !is_english
                && !beside.into_iter().flatten().any(is_sign)
                && (opens_item || !clause.has_digit() && !clause.has(&[Relation]))
        };
        (0..words.len())
            .filter(|at| !is_against && is_label(at))
            .filter_map(|at| self.named(&words[at]))
            .flatten()
            .collect()
    }

    /// The options that a word names: `b`, or `ab` where all labels are letters.
    fn named(&self, word: &Token) -> Option<Vec<usize>> {
        let find = |typed: &str| self.labels.iter().position(|label| label.to_lowercase() == typed.to_lowercase());
        let run = || word.text.chars().map(|letter| find(&letter.to_string())).collect::<Option<Vec<_>>>();
        let is_run = |run: &Vec<usize>| {
            word.text.starts_with(char::is_alphabetic)
                && run.is_sorted_by(|a, b| a < b)
                && !word.is_any(&[Is, Filler, And])
        };
        find(word.text).map(|only| vec![only]).or_else(|| run().filter(is_run))
    }

    fn items(&self, text: &str) -> Result<Vec<Item>, Misread> {
        let is_idle = |word: &Token| {
            word.is_any(&[Filler, Is, Answer, And]) && !word.spells(&["either"])
                || word.spells(lists::OPTIONS)
                || word.spells(MARKS)
        };
        let mut words = Vec::new();
        for phrase in tokens(text).filter(|phrase| !(phrase.text.contains(' ') && is_idle(phrase))) {
            let is_whole = phrase.is(Unless) || !phrase.text.contains(' ');
            words.extend(if is_whole { vec![phrase] } else { single_words(phrase.text).collect() });
        }
        let (mut items, mut before_answer) = (Vec::new(), 0);
        for (index, word) in words.iter().enumerate() {
            let (before, after) = (words[..index].last(), words.get(index + 1));
            let is_article = word.text == "a"
                && before.is_some_and(|it| it.is(Is))
                && after.is_some_and(|it| it.is_any(&[True, False]));
            let verb = words[index + 1..].iter().take(3).find(|it| !it.is(Filler) || it.spells(&["have"]));
            let is_pronoun = word.is(Me) && verb.is_some_and(|it| it.spells(&["choose", "pick", "answer", "have"]));
            // `Of a-d` and `a-d except b` name options without choosing them.
            let is_of_some = word.spells(&["of"])
                && !before.is_some_and(|it| it.spells(&["all", "both", "none"]))
                && words[index + 1..]
                    .iter()
                    .take(3)
                    .find(|it| self.named(it).is_some() || !is_idle(it) || it.is(Is) || it.text == ":")
                    .is_some_and(|it| self.named(it).is_some());
            let follows_all = matches!(items[..], [.., Item::Whole(_)] | [.., Item::Whole(_), Item::Verdict { .. }]);
            // In `neither a, b nor c`, the denial is of `b` too.
            let ends_denial = word.spells(&["nor"])
                && matches!(items[..], [Item::Labels(_)] | [.., Item::Labels(_), Item::Labels(_)]);
            if is_of_some || ends_denial || word.is(Unless) && !follows_all {
                return Err(two_ways());
            }
            let ends = [before, after].map(|end| self.named(end?).filter(|places| places.len() == 1));
            // `(a)` is a label, and any other bracket holds a remark.
            let is_remark = word.text == "("
                && words.get(index + 2).is_none_or(|it| it.text != ")")
                && before.is_some_and(|it| !it.is(Is) && it.text != ":");
            items.push(match (self.named(word).filter(|_| !is_article && !is_pronoun), ends) {
                (Some(places), _) => Item::Labels(places),
                (_, [Some(low), Some(high)]) if word.spells(&["-", "..", "to", "through"]) => {
                    match low < high && (word.text != "-" || !word.spaced) {
                        true => Item::Labels((low[0] + 1..high[0]).collect()),
                        false => return Err(two_ways()),
                    }
                }
                _ if word.spells(&["all"]) || word.is(Nothing) => Item::Whole(!word.is(Nothing)),
                _ if word.is_any(&[True, False]) => {
                    Item::Verdict { is_true: word.is(True), is_heading: after.is_some_and(|it| it.text == ":") }
                }
                _ if word.is(Answer) || word.spells(&["choose", "pick"]) => {
                    before_answer = items.len();
                    continue;
                }
                _ if word.is(Not) => Item::Not,
                _ if word.is(But) || word.is(Unless) && !word.spells(&["unless"]) => Item::But,
                _ if is_remark || word.spells(&[";", ".", "\n"]) => Item::Stop,
                _ if word.text == "-" && before.is_none_or(|it| it.text == "\n") || is_idle(word) => continue,
                _ if word.text == "-" && after.is_some_and(|it| it.is_any(&[True, False])) => continue,
                _ => return Err(Misread::new(format!("`{}` is not one of the labels.", brief(word.text)))),
            });
        }
        // `true, false` is a row of verdicts, whose labels are elsewhere.
        if items.windows(2).any(|pair| matches!(pair, [Item::Verdict { is_true: one, .. }, Item::Verdict { is_true, is_heading: false }] if one != is_true)) {
            return Err(two_ways());
        }
        // A heading `false` does not reach the answer, so the two are left to be read apart.
        if under_false(&items[..before_answer]).iter().any(Item::is_labels) { Err(two_ways()) } else { Ok(items) }
    }
}

impl Said {
    fn take(&mut self, places: impl IntoIterator<Item = usize>, is_true: bool) {
        for place in places {
            (if is_true { &mut self.chosen } else { &mut self.denied }).insert(place);
            self.mentions.extend(is_true.then_some(place));
            self.ends_in_denial = !is_true;
        }
    }
}

impl Grammar for ChoiceGrammar<'_> {
    type Conclusion = Said;

    /// A verdict is about the labels before it in its sentence, or if there are none, about those that follow it.
    fn read(&self, clause: &Clause) -> Result<(Said, Force), Misread> {
        use Item::*;
        let (items, all) = (self.items(&clause.text)?, 0..self.labels.len());
        // `The others are false` goes without saying.
        if clause.link == Link::Otherwise && matches!(items[..], [Verdict { is_true: false, .. }]) {
            return Ok((Said::default(), Force::Aside));
        }
        let (mut said, mut heading, mut rest) = (Said::default(), None, &items[..]);
        while !rest.is_empty() {
            let count = rest.iter().take_while(|item| item.is_labels()).count();
            let places = |items: &[Item]| {
                Vec::from_iter(items.iter().map_while(|it| if let Labels(it) = it { Some(it.clone()) } else { None }))
            };
            let labels = places(rest).concat();
            let (is_true, used) = match (&rest[count..], count) {
                ([Stop | But, ..], 0) => (true, 1),
                ([Whole(true), Labels(_), ..], 0) => (true, 1),
                (
                    [Whole(true), But, others @ ..] | [Whole(true), Verdict { is_true: true, .. }, But, others @ ..],
                    0,
                ) => {
                    let (left_out, after) = (places(others).concat(), &others[places(others).len()..]);
                    if left_out.is_empty() || !matches!(after, [] | [Stop, ..] | [Verdict { is_true: true, .. }]) {
                        return Err(two_ways());
                    }
                    said.take(all.clone().filter(|place| !left_out.contains(place)), true);
                    said.take(left_out, false);
                    (true, rest.len() - after.len() + after.len().min(1))
                }
                ([Whole(is_all), after @ ..], 0) if heading != Some(false) || matches!(after, [] | [Stop, ..]) => {
                    let verdict = if let [Verdict { is_true, .. }, ..] = after { Some(*is_true) } else { None };
                    said.take(all.clone(), *is_all == verdict.or(heading).unwrap_or(true));
                    (true, 1 + usize::from(verdict.is_some()))
                }
                ([Not, Labels(one), after @ ..], _) if heading.is_none() && matches!(after, [] | [Stop | Not, ..]) => {
                    said.take(one.clone(), false);
                    (true, count + 2)
                }
                ([Verdict { is_true, .. }, ..], 0) => {
                    heading = Some(*is_true);
                    (true, 1)
                }
                ([Verdict { is_heading: true, .. }, ..], _) if heading.is_some() => (heading == Some(true), count),
                ([Verdict { is_true, is_heading: false }, ..], _) if heading.is_none() => (*is_true, count + 1),
                ([Not, Verdict { is_true, .. }, ..], 1..) if heading.is_none() => (!is_true, count + 2),
                ([] | [Stop | But, ..], _) => (heading.unwrap_or(true), count),
                _ => return Err(two_ways()),
            };
            said.take(labels, is_true);
            rest = &rest[used..];
        }
        if said.chosen.is_empty() && said.denied.is_empty()
            || matches!(items[..], [.., Stop | But, Verdict { .. }] | [.., But])
        {
            return Err(Misread::new("This does not say which are true."));
        } else if !said.chosen.is_disjoint(&said.denied) {
            return Err(two_ways());
        }
        said.is_open = matches!(items[..], [.., Labels(_)]) && items.iter().any(|item| !item.is_labels());
        let mut sentences = under_false(&items).split(|item| *item == Stop).map(|it| it.iter().any(Item::is_labels));
        said.runs_on = sentences.next() == Some(true) && sentences.filter(|has_labels| *has_labels).count() == 1;
        Ok((
            said,
            if clause.starts_with(&[Is]) || items.iter().any(|item| matches!(item, Verdict { .. })) {
                Force::Stated
            } else {
                Force::Bare
            },
        ))
    }

    fn join(&self, said: &mut Said, other: Said, clause: &Clause) -> bool {
        // Had the two been one list, they would have been read together.
        let splits_a_list = matches!(clause.link, Link::And | Link::Comma | Link::Colon)
            && said.denied.is_empty() != other.denied.is_empty();
        let echoes_denial =
            said.ends_in_denial && clause.link == Link::Therefore && clause.starts_with(&[Is, Auxiliary]);
        said.ends_in_denial = other.ends_in_denial;
        said.mentions.extend(other.mentions);
        said.chosen.extend(other.chosen);
        said.denied.extend(other.denied);
        said.is_open |= other.is_open;
        said.runs_on |= other.runs_on;
        clause.link != Link::Or && !splits_a_list && !echoes_denial && said.chosen.is_disjoint(&said.denied)
    }

    fn is_working(&self, said: &Said, clause: &Clause) -> bool {
        let opens_with_label =
            single_words(&clause.text).next().is_some_and(|first| self.named(&first).is_some() && !first.is_prose());
        let judges = clause.has(&[True, False, Not, Counterexample])
            && (opens_with_label || !clause.is_reason && !clause.has_digit());
        let goes_on = opens_with_label && clause.is_beside && clause.is_after && !clause.is_reason;
        let may_be_of_one_label =
            said.is_open && matches!(clause.link, Link::And | Link::Comma | Link::Colon) && !clause.is_reason;
        let words: Vec<Token> = single_words(&clause.text).collect();
        let adds_one = words.len() <= 4 && words.last().is_some_and(|last| self.named(last).is_some())
            || clause.has(&[First, Second]) && !clause.is_reason;
        // `Remove c from the list`.
        let edits =
            clause.form() == Form::Order && words.iter().any(|word| !word.is_prose() && self.named(word).is_some());
        !(judges || goes_on || adds_one || edits || may_be_of_one_label)
            && (clause.is_reason || clause.has_prose() || clause.has(&[Relation]))
    }
}
