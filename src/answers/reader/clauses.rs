//! Cuts an answer into clauses, and sets its remarks in brackets apart.
//!
//! A cut is only a place where a conclusion may end. Neighbouring clauses are tried together first, so cutting too
//! often does no harm.

use std::ops::Range;

use super::tokens::{Shape, Token, tokens};
use super::words::Role::{self, *};
use crate::answers::text::after_words;

/// What joins a clause to the one before it. Of several together, the latest here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Link {
    Comma,
    /// A full stop, line end, semicolon or dash, or the start of the answer.
    #[default]
    Stop,
    Bracket,
    And,
    Colon,
    Where,
    Then,
    Therefore,
    Because,
    But,
    Otherwise,
    Or,
}

const LINKS: [(Role, Link); 8] = [
    (And, Link::And),
    (Where, Link::Where),
    (Then, Link::Then),
    (Therefore, Link::Therefore),
    (Because, Link::Because),
    (But, Link::But),
    (Otherwise, Link::Otherwise),
    (Or, Link::Or),
];

/// Some text of an answer, with what the words around it say of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Clause {
    /// Without its link, and with spaces for its remarks.
    pub text: String,
    /// Its bytes in the answer.
    pub span: Range<usize>,
    /// From 0.
    pub line: usize,
    pub link: Link,
    /// Whether the link has a comma or stop in it, as `, or` has.
    pub is_set_off: bool,
    pub opens_sentence: bool,
    pub in_remark: bool,
    /// It is in a reason: after `because`, or before the `so` of the conclusion.
    pub is_reason: bool,
    /// An `if` earlier in its sentence governs it.
    pub is_conditional: bool,
    /// It tells of play after the first move.
    pub is_later: bool,
    /// Its sentence has told of a move, so that `it` may be the position reached.
    pub follows_move: bool,
    /// Its link says that it is what a move leaves.
    pub is_left: bool,
    /// Only a comma, `and` or `where` parts it from a conclusion.
    pub is_beside: bool,
    /// It comes after the conclusion.
    pub is_after: bool,
    /// Some clause before it has told of a move.
    pub is_past_a_move: bool,
    /// Its link offers it as an example.
    pub is_instance: bool,
}

impl Clause {
    pub fn has(&self, roles: &[Role]) -> bool {
        super::tokens::has(&self.text, roles)
    }

    pub fn has_prose(&self) -> bool {
        tokens(&self.text).any(|token| token.is_prose())
    }

    pub fn has_digit(&self) -> bool {
        self.text.contains(|letter: char| letter.is_ascii_digit())
    }

    /// In digits or in words.
    pub fn has_number(&self) -> bool {
        self.has_digit() || tokens(&self.text).any(|word| super::words::number(word.text).is_some())
    }

    pub fn says(&self, spellings: &[&str]) -> bool {
        tokens(&self.text).any(|word| word.spells(spellings))
    }

    /// The `27` of `19, not 27`.
    pub fn ruled_out(&self) -> Option<&str> {
        after_words(&self.text, "not").filter(|_| matches!(self.link, Link::Comma | Link::Bracket | Link::And))
    }

    /// The `(0, 0)` of `the player loses at (0, 0)`, if a list goes on from there: its words may have hidden the first item.
    pub fn first_item(&self) -> Option<&str> {
        let is_word = |word: &Token| {
            word.depth == 0 && word.is_prose() && !word.spells(&["to"]) && !self.text[word.end()..].starts_with('(')
        };
        let lead = tokens(&self.text)
            .filter(is_word)
            .last()
            .filter(|_| self.is_beside && !self.is_after && !self.is_reason)?;
        let rest = self.text[lead.end()..].strip_prefix(' ')?.trim_start();
        let item = after_words(rest, "to").unwrap_or(rest);
        // `Up to 20` and `from 0` give a range.
        let is_a_bound = item.parse::<u64>().is_ok()
            && (item != rest && self.says(&["up to", "up"])
                || lead.is(Preposition) && !lead.spells(&["at"])
                || lead.is(Quality)
                || lead.spells(&["of", "below", "under", "than", "until"]));
        (!is_a_bound && !super::tokens::has(item, &[Relation])).then_some(item)
    }

    /// Whether it is the `is b` of `and so is b`, which says the same of something else.
    pub fn echoes(&self) -> bool {
        self.link == Link::Therefore
            && tokens(&self.text).next().is_some_and(|verb| verb.spells(&["is", "are", "does", "do", "would", "will"]))
    }

    pub fn starts_with(&self, roles: &[Role]) -> bool {
        super::tokens::after(&self.text, roles).is_some()
    }
}

/// An answer in clauses.
pub(super) struct Outline {
    /// The answer with spaces for its remarks.
    pub main: String,
    pub clauses: Vec<Clause>,
    /// Each with its brackets.
    pub remarks: Vec<(Range<usize>, Vec<Clause>)>,
}

impl Outline {
    pub fn new(answer: &str) -> Outline {
        let spans = remarks(answer);
        let (mut main, mut copied) = (String::with_capacity(answer.len()), 0);
        for span in &spans {
            main += &answer[copied..span.start];
            main.extend(std::iter::repeat_n(' ', span.len()));
            copied = span.end;
        }
        main += &answer[copied..];
        let line_ends: Vec<usize> = answer.match_indices('\n').map(|(at, _)| at).collect();
        let clauses = cut(&main, 0..main.len(), Clause { opens_sentence: true, ..Clause::default() }, &line_ends);
        let remarks = spans.into_iter().map(|span| {
            let host = clauses.partition_point(|clause| clause.span.start < span.start).checked_sub(1);
            let host = host.map(|host| &clauses[host]);
            let around = Clause {
                link: Link::Bracket,
                is_set_off: true,
                in_remark: true,
                is_reason: host.is_some_and(|host| host.is_reason),
                is_later: host.is_some_and(|host| host.is_later),
                follows_move: host.is_some_and(|host| host.follows_move),
                ..Clause::default()
            };
            (span.clone(), cut(answer, span.start + 1..span.end - 1, around, &line_ends))
        });
        Outline { remarks: remarks.collect(), main, clauses }
    }
}

/// The round brackets that hold a remark rather than a tuple, an argument or a part of a formula.
pub(crate) fn remarks(answer: &str) -> Vec<Range<usize>> {
    let all: Vec<Token> = tokens(answer).collect();
    let (mut found, mut open) = (Vec::new(), None);
    for (index, token) in all.iter().enumerate().filter(|(_, token)| token.depth == 0) {
        match (token.text, open.take()) {
            ("(", _) if token.spaced => open = Some(index),
            (")", Some(open)) if is_remark(all[..open].last(), &all[open + 1..index]) => {
                found.push(all[open].start..token.end());
            }
            _ => {}
        }
    }
    found
}

fn is_remark(before: Option<&Token>, inside: &[Token]) -> bool {
    let has = |test: &dyn Fn(&Token) -> bool| inside.iter().any(test);
    let is_operand = |before: &Token| match before.shape {
        Shape::Word if before.text.starts_with('\\') => false,
        Shape::Word => !before.is_any(&[Maths, If, Is, Where, Otherwise]) || before.is_any(&[True, False]),
        _ => before.ends_operand(),
    };
    if inside.first().is_none_or(|first| first.spells(&["mod", "modulo", "\\bmod", "\\mod"])) {
        return false;
    }
    let is_call = |pair: &[Token]| pair[1].text == "(" && !pair[1].spaced;
    let words =
        inside.iter().filter(|token| token.is_prose() && !token.spells(&["\\bmod", "\\oplus", "\\cdot"])).count();
    let has_prose = words > inside.windows(2).filter(|pair| pair[0].is_prose() && is_call(pair)).count();
    let is_tuple = has(&|token| token.text == "," && token.depth == 1) && !has(&|token| token.text.starts_with(".."));
    match before {
        Some(before) if is_operand(before) => {
            has_prose
                || has(&|token| token.is_any(&[Relation, Arrow, Doubt]))
                || matches!(inside, [only] if only.shape != Shape::Number)
                || !is_tuple && (before.shape != Shape::Word || has(&|token| token.text.starts_with("..")))
        }
        Some(before) if !matches!(before.text, "." | "\n" | "!") => false,
        _ => has_prose,
    }
}

/// The clauses of a stretch of text. `next` holds what is known of the first.
fn cut(text: &str, within: Range<usize>, mut next: Clause, line_ends: &[usize]) -> Vec<Clause> {
    let all: Vec<Token> = tokens(&text[within.clone()]).collect();
    let (mut clauses, mut from, mut in_list) = (Vec::<Clause>::new(), 0, false);
    for index in 0..=all.len() {
        let link = if index < all.len() { link_at(&all, index, from, &mut in_list) } else { Some(Link::Stop) };
        if link.is_none() && !(index > from && opens_clause(&all[index - 1], &all[index])) {
            continue;
        }
        if let words @ [first, .., last] | words @ [first @ last] = &all[from..index] {
            let span = within.start + first.start..within.start + last.end();
            let has = |roles: &[Role]| words.iter().any(|word| word.is_any(roles));
            next.is_later |= has(&[Later]) && (next.in_remark || !clauses.is_empty());
            let line = line_ends.partition_point(|&end| end < span.start);
            clauses.push(Clause { text: text[span.clone()].to_owned(), span, line, ..next.clone() });
            next.is_conditional |= first.is(If);
            next.follows_move |= has(&[Take, Leave, Change, Bite, Add, Arrow]) || next.is_left;
            next.is_past_a_move |= next.follows_move && words.iter().any(|word| word.shape == Shape::Number);
            next.link = Link::Comma;
            (next.is_set_off, next.opens_sentence, next.is_left, next.is_instance) = (false, false, false, false);
        }
        let (Some(link), Some(token)) = (link, all.get(index)) else {
            from = index;
            continue;
        };
        // The lines above the rule of a column sum are its working.
        if from == index
            && text[within.start + token.start..].starts_with("---")
            && all[..index].last().is_some_and(|it| it.text == "\n")
        {
            let terms = clauses
                .iter_mut()
                .rev()
                .take_while(|above| !above.is_reason && !above.has_prose() && above.text.ends_with(['0', '1']));
            terms.for_each(|term| (term.link, term.is_reason) = (Link::Because, true));
        }
        // A closing `though` belongs to the clause before it.
        let closes = all.get(index + 1).is_none_or(|after| after.spells(&[".", "!", "\n"]));
        if let Some(last) = clauses.last_mut().filter(|_| closes && token.spells(&["though", "however"])) {
            last.link = Link::But;
        }
        from = index + 1;
        // `Proof:` may stand on a line of its own.
        if link == Link::Stop && token.text != "-" && next.link != Link::Because {
            next =
                Clause { opens_sentence: true, is_reason: false, is_conditional: false, follows_move: false, ..next };
        }
        next.link = next.link.max(link);
        next.is_set_off |= token.shape == Shape::Sign;
        next.is_reason |= link == Link::Because;
        next.is_later |= token.is(Later) && !next.is_conditional;
        next.is_left |= token.is(Leave);
        next.is_instance |= token.is(Example);
    }
    clauses
}

/// The link that a token is, in a clause that began at the token `from`.
fn link_at(all: &[Token], index: usize, from: usize, in_list: &mut bool) -> Option<Link> {
    let (token, before, after) = (&all[index], all[from..index].last(), all.get(index + 1));
    let ends_word = after.is_none_or(|after| after.spaced || after.text == "\n");
    let is_prose = |token: Option<&Token>| token.is_some_and(|it| it.is_prose() || it.is_any(&[True, False]));
    let is_letter = |token: Option<&Token>| token.is_some_and(|it| matches!(it.text, "N" | "P"));
    if token.depth > 0 {
        return None;
    }
    let was_in_list = *in_list;
    *in_list &= token.shape == Shape::Number;
    match token.text {
        // A sentence may be wrapped.
        "\n" if before.is_some_and(|before| before.is_any(&[Not, Is, If, Relation]) && !before.is(No)) => None,
        // The stop of `1.` numbers a line.
        "." if index == from + 1 && all[from].text.len() < 3 && is_numbering(all, from) => None,
        "\n" | ";" => Some(Link::Stop),
        "." | "!" if ends_word || token.text == "." && is_prose(before) && is_prose(after) => Some(Link::Stop),
        ".." if ends_word && before.is_some_and(|it| it.text != "," && it.shape != Shape::Number) => Some(Link::Stop),
        ":" => Some(Link::Colon),
        "-" | "*" | "•" if before.is_none() && ends_word && (index > 0 || is_prose(after)) => Some(Link::Stop),
        "-" if token.spaced && ends_word && (is_prose(before) || is_prose(after) || is_letter(before)) => {
            Some(Link::Stop)
        }
        "-" if after.is_some_and(|after| after.text == "-") => Some(Link::Stop),
        "," if before.is_some_and(|it| it.shape == Shape::Number) && continues_list(&all[index + 1..], was_in_list) => {
            *in_list = true;
            None
        }
        // It may group digits.
        "," if before.zip(after).is_some_and(|(a, b)| {
            a.shape == Shape::Number && b.shape == Shape::Number && !b.spaced && b.text.len() == 3
        }) =>
        {
            None
        }
        "," => Some(Link::Comma),
        _ if token.is(Arrow) && (is_prose(after) || is_letter(after)) => Some(Link::Therefore),
        _ if token.is(And) && was_in_list && after.is_none_or(|after| !after.is(Then)) => None,
        _ if token.is(And) && all[from..index].iter().rev().take(5).any(|it| it.text.ends_with("between")) => None,
        // In `the and of both` it is an operation.
        _ if token.is_any(&[And, Or]) && before.is_some_and(|it| it.spells(&["the", "bitwise"])) => None,
        // `A proof is easy` opens no reason, though `Proof:` does.
        _ if token.spells(&["proof", "reason", "check", "note", "idea", "example"])
            && before.is_some_and(|it| it.spells(&["a", "an", "similar", "same", "earlier", "previous"])) =>
        {
            None
        }
        _ => LINKS.iter().find(|(role, _)| token.is(*role)).map(|(_, link)| *link),
    }
}

/// Whether a lone dash is laid out as punctuation: under a heading, in a list of bullets, or as in `Answer - 19`.
pub(crate) fn is_bullet(all: &[Token], index: usize) -> bool {
    let above = || all[..index].iter().rfind(|it| it.text != "\n");
    all[index].text == "-"
        && match all[..index].last() {
            None => all.windows(2).any(|pair| pair[0].text == "\n" && pair[1].text == "-"),
            Some(before) if before.text == "\n" => !above().is_some_and(|last| last.is_any(&[Is, Relation])),
            Some(before) => before.is(Answer),
        }
}

/// Whether the token is the `1` of a first line `1. …`, or a number at the start of a later line.
fn is_numbering(all: &[Token], index: usize) -> bool {
    let opens_line = if index == 0 { all[0].text == "1" } else { all[index - 1].text == "\n" };
    opens_line && all[index].shape == Shape::Number && all.get(index + 2).is_some_and(|next| next.text != "\n")
}

/// Whether the numbers after a comma make three or more with those before it.
fn continues_list(rest: &[Token], in_list: bool) -> bool {
    let is_number = |at: usize| rest.get(at).is_some_and(|it| it.shape == Shape::Number || it.text.starts_with(".."));
    let is_sign = |at: usize| rest.get(at).is_some_and(|it| it.is_any(&[Relation, Arrow, Maths]) && !it.is(And));
    let goes_on = rest.get(1).is_some_and(|it| it.text == "," || it.is(And)) && is_number(2);
    is_number(0) && (goes_on || in_list && !is_sign(1))
}

/// In `since the sum is 0 the second player wins`, no comma shows the cut.
fn opens_clause(before: &Token, token: &Token) -> bool {
    let opens = token.spells(&[
        "the",
        "it",
        "it's",
        "this",
        "there",
        "we have",
        "we get",
        "we obtain",
        "we find",
        "you get",
        "i get",
    ]) || token.is_any(&[Me, First, Second, Take, Leave]);
    let follows_reason =
        before.is_any(&[Topic, Noun]) && token.spells(&["it", "it's", "we get", "we have", "i get", "you get"]);
    token.depth == 0
        && opens
        && (follows_reason || before.ends_operand() || before.spells(&["zero", "nonzero", "equal", "even", "odd"]))
}
