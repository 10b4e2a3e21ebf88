//! Other usual readings of a move or a graph, which are tried when it is not right as it was read.

use super::list::Written;
use super::words::without_lead_in;
use super::{dot, text};
use crate::answers::reader::{Role, Shape, Token, has, single_words, tokens};
use crate::answers::text::{after_words, edited};
use crate::language::value::{Commas, GameId, Position, Summand};

/// Each costs two more readings.
const MOST_HEAPS: usize = 8;
/// The tallest Chomp bar that is tried by columns.
const MOST_ROWS: usize = 100;

/// The answer with `1,000,000` as one number, with its numerals in binary, with `-2`, `pick 2` or `2 coins` as `take 2`,
/// with `1 1/2` as `3/2`, with a shorthand written out and, on a Chomp bar, with each bare pair as a square, either way round.
pub(crate) fn respellings(answer: &str, is_chomp: bool) -> Vec<String> {
    let all: Vec<Token> = single_words(answer).collect();
    let is_number = |token: &Token| token.shape == Shape::Number;
    let commas = all.windows(3).filter_map(|run| match run {
        [before, comma, group] if is_number(before) && comma.text == "," && is_number(group) => {
            (!group.spaced && group.text.len() == 3).then(|| (comma.start..comma.end(), String::new()))
        }
        _ => None,
    });
    let mut edits: Vec<Vec<_>> = vec![commas.collect()];
    let mixed = all.windows(4).filter(|run| run[2].text == "/").filter_map(|run| {
        let [whole, top, bottom] = [0, 1, 3].map(|at| run[at].text.parse::<u32>().ok().map(u64::from));
        Some((run[0].start..run[1].end(), (whole? * bottom? + top?).to_string()))
    });
    edits.push(mixed.collect());
    let binary = all
        .iter()
        .filter(|token| is_number(token) && token.text.len() > 1)
        .map(|numeral| Some((numeral.start..numeral.end(), u64::from_str_radix(numeral.text, 2).ok()?.to_string())));
    edits.extend(binary.collect::<Option<Vec<_>>>());
    if let [amount] = all.iter().copied().filter(is_number).collect::<Vec<_>>()[..] {
        let may_take = |word: &Token| word.spells(&["-", "pick", "choose", "play", "move"]) || word.is(Role::Counter);
        let says_what_is_left = all.iter().any(|word| word.spells(&["to", "leave", "left", "from"]));
        if all.iter().any(may_take) && !says_what_is_left {
            edits.push(vec![(0..answer.len(), format!("take {}", amount.text))]);
        }
    }
    edits.extend(spelt_out(without_lead_in(answer)).into_iter().map(|text| vec![(0..answer.len(), text)]));
    // `12-8, 7-3` and `12: 8, 7: 3` name a heap, and what it becomes or what is taken from it.
    let pairs = all.windows(3).filter(|run| is_number(&run[0]) && run[1].spells(&["-", ":"]) && is_number(&run[2]));
    let changes = |put: fn(&str, &str) -> String| {
        pairs.clone().map(move |run| (run[0].start..run[2].end(), put(run[0].text, run[2].text)))
    };
    if pairs.clone().count() > 1 {
        edits.push(changes(|heap, size| format!("{heap} -> {size}")).collect());
        edits.push(changes(|heap, amount| format!("take {amount} from {heap}")).collect());
    }
    // It may count the winning moves.
    if answer == "0" {
        edits.push(vec![(0..1, "none".to_owned())]);
    }
    // A dash before a space is read as a bullet.
    if answer.starts_with("- ") {
        edits.push(vec![(1..2, String::new())]);
    }
    // `2 by ω` and `3×4` are bars.
    let is_a_side = |word: &Token| is_number(word) || word.spells(&["ω", "w", "omega", "\\omega"]);
    let bars = (0..all.len().saturating_sub(2)).filter(|_| is_chomp).filter_map(|at| {
        let (rows, sign, columns) = (&all[at], &all[at + 1], &all[at + 2]);
        let last = all.get(at + 3).filter(|next| next.spells(&["bar", "board"])).unwrap_or(columns);
        let is_a_bar = is_a_side(rows) && sign.spells(&["by", "×", "\\times"]) && is_a_side(columns);
        is_a_bar.then(|| (rows.start..last.end(), format!("Chomp({} × {})", rows.text, columns.text)))
    });
    edits.push(bars.collect());
    for is_swapped in [false, true].into_iter().filter(|_| is_chomp) {
        let square = |run: &[Token], one: &Token, other: &Token| {
            let (row, column) = if is_swapped { (other, one) } else { (one, other) };
            let words = format!("row {}, column {}", row.text, column.text);
            (is_number(one) && is_number(other)).then(|| (run[0].start..run[run.len() - 1].end(), words))
        };
        let bracketed = all.windows(5).filter_map(|run| match run {
            [open, one, comma, other, close]
                if (open.text, comma.text, close.text) == ("(", ",", ")") && open.spaced =>
            {
                square(run, one, other)
            }
            _ => None,
        });
        edits.push(bracketed.collect());
    }
    edits.into_iter().filter_map(|edits| edited(answer, edits)).collect()
}

/// The moves with their shorthands written out: each that is illegal, or else all.
pub(crate) fn without_shorthands(moves: &[Written], start: &Position) -> Vec<String> {
    let is_chomp = matches!(&start.summands[..], [Summand { game: GameId::Chomp, .. }]);
    let has_wythoff = start.summands.iter().any(|summand| summand.game == GameId::Wythoff);
    let some_is_illegal = moves.iter().any(|written| written.target.is_err());
    let spellings = |written: &Written| {
        let text = without_lead_in(&written.text);
        let last = ["->", " to ", " into "].iter().find_map(|sign| text.rsplit_once(sign));
        let (deed, reached) = text.split_at(text.len() - last.map_or(text, |(_, it)| it.trim_start()).len());
        let mut all = if some_is_illegal && written.target.is_ok() { Vec::new() } else { spelt_out(reached) };
        if is_chomp && written.target.is_err() {
            all.extend(by_columns(reached));
        }
        if is_chomp && let Some((one, other)) = reached.split_once(',').map(|(one, other)| (one, other.trim_start())) {
            all.extend([format!("row {one}, column {other}"), format!("row {other}, column {one}")]);
        }
        if has_wythoff && written.target.is_err() {
            all.extend(with_a_pair_swapped(reached));
        }
        if deed.is_empty() && written.target.is_err() {
            all.extend(with_the_other_games(reached, start));
        }
        // In a sum, one game's own `take 2` may be meant of another.
        if start.summands.len() > 1 && has(text, &[Role::Take]) && !text.contains(" from ") {
            all.extend(start.summands.iter().take(MOST_HEAPS).map(|heap| format!("{reached} from {heap}")));
        }
        Vec::from_iter(all.into_iter().map(|position| format!("{deed}{position}")))
    };
    let each = Vec::from_iter(moves.iter().take(MOST_HEAPS).map(spellings));
    let answer = |choice: usize| {
        let texts =
            each.iter().zip(moves).map(|(all, written)| all.get(choice).or(all.first()).unwrap_or(&written.text));
        Vec::from_iter(texts.map(String::as_str)).join("; ")
    };
    (0..each.iter().map(Vec::len).max().filter(|_| each.len() == moves.len()).unwrap_or(0)).map(answer).collect()
}

/// `Boxes(1, 4)` as what becomes of the one summand of that game, with the rest of the start beside it.
fn with_the_other_games(text: &str, start: &Position) -> Option<String> {
    let is_of_it = |summand: &&Summand| after_words(text, &summand.game.to_string()).is_some();
    let (same, others): (Vec<_>, Vec<_>) = start.summands.iter().partition(is_of_it);
    let rest = Vec::from_iter(others.iter().take(MOST_HEAPS).map(|summand| summand.to_string()));
    (same.len() == 1 && !rest.is_empty()).then(|| format!("{text} + {}", rest.join(" + ")))
}

/// `44`, `4-4`, `(4)(4)`, `2*4` or `1111001111` as two heaps, `2 × ω` as two rows, and `28/31` as what is left of 31.
fn spelt_out(text: &str) -> Vec<String> {
    let mut all = Vec::from_iter(text.contains(")(").then(|| text.replace(")(", ", ")));
    match &Vec::from_iter(single_words(text))[..] {
        [run] if run.shape == Shape::Number && (2..=MOST_HEAPS).contains(&run.text.len()) => {
            all.push(format!("({})", Commas(&Vec::from_iter(run.text.chars()))));
        }
        [one, sign, other] if sign.spells(&["*", "×"]) => {
            all.extend([(one, other), (other, one)].into_iter().filter_map(|(count, size)| {
                let count = count.text.parse().ok().filter(|count| (2..=MOST_HEAPS).contains(count))?;
                Some(format!("({})", Commas(&vec![size.text; count])))
            }));
        }
        [one, sign, other] if let (Ok(one), Ok(other)) = (one.text.parse::<u32>(), other.text.parse::<u32>()) => {
            all.extend((sign.text == "/").then(|| format!("{other} -> {one}")));
            all.extend(sign.spells(&["-", "/", ":"]).then(|| format!("({one}, {other})")));
        }
        _ => {}
    }
    if text.contains('1') && text.contains('0') && text.bytes().all(|byte| matches!(byte, b'0' | b'1')) {
        let rows = Vec::from_iter(text.split('0').map(str::len).filter(|length| *length > 0));
        all.push(format!("({})", Commas(&rows)));
    }
    all
}

/// Bare numbers as amounts taken or sizes left: one of any heap, one of each, or one of the heap that the other names.
/// A lone number may be an amount added, too.
pub(crate) fn as_changes(answer: &str, heaps: &[u64]) -> Vec<String> {
    let words = single_words(without_lead_in(answer).trim_start_matches('+'))
        .filter(|word| !word.spells(&["(", ")", ",", "-"]));
    let numbers: Vec<u64> = words.map(|word| word.text.parse().ok()).collect::<Option<_>>().unwrap_or_default();
    let mut pairings: Vec<Vec<(u64, u64)>> = Vec::new();
    match numbers[..] {
        _ if heaps.len() > MOST_HEAPS => return Vec::new(),
        [only] => pairings.extend(heaps.iter().map(|heap| vec![(*heap, only)])),
        [heap, number] => {
            let ranked = (1..).zip(heaps).find(|(rank, _)| *rank == heap).map(|(_, heap)| *heap);
            pairings.extend([heap].into_iter().chain(ranked).map(|heap| vec![(heap, number)]));
        }
        _ => {}
    }
    let is_added = numbers.len() == 1 && !has(answer, &[Role::Leave]) && !answer.contains('-');
    let added = is_added.then(|| format!("add {}", numbers[0]));
    if numbers.len() == heaps.len() && heaps.len() > 1 {
        pairings.push(heaps.iter().copied().zip(numbers).filter(|(_, number)| *number > 0).collect());
    }
    let written = |pairs: &[(u64, u64)], is_amount: bool| {
        let change = |(heap, number): &(u64, u64)| match is_amount {
            true => format!("take {number} from {heap}"),
            false => format!("{heap} -> {number}"),
        };
        Vec::from_iter(pairs.iter().map(change)).join("; ")
    };
    let amounts = pairings.iter().filter(|_| !has(answer, &[Role::Leave])).map(|pairs| written(pairs, true));
    let sizes = pairings.iter().filter(|_| !answer.contains('-')).map(|pairs| written(pairs, false));
    sizes.chain(amounts).chain(added).collect()
}

/// A position with each two neighbouring numbers in turn swapped, since books list Wythoff's pairs in rising order.
fn with_a_pair_swapped(text: &str) -> Vec<String> {
    let words = Vec::from_iter(single_words(text).filter(|word| !word.spells(&[",", "and"])));
    let pairs = words.windows(2).filter(|pair| pair.iter().all(|word| word.shape == Shape::Number));
    let swap = |pair: &[Token]| {
        let (one, other) = (pair[0], pair[1]);
        [&text[..one.start], other.text, &text[one.end()..other.start], one.text, &text[other.end()..]].concat()
    };
    pairs.take(MOST_HEAPS).map(swap).collect()
}

/// An answer with an illegal move, with its list cut or continued in other ways.
pub(crate) fn relistings(answer: &str, moves: &[Written], start: &Position) -> Vec<String> {
    let answer = text::tidy(answer);
    let bare = without_lead_in(&answer);
    let mut others = vec![continued(moves), bare.replace('^', " xor ")];
    others
        .extend(GROUPINGS.iter().filter_map(|grouping| grouped(bare, *grouping)).filter(|list| list.contains("), (")));
    let words = Vec::from_iter(single_words(bare));
    let numbers = Vec::from_iter(words.iter().filter_map(|word| word.text.parse::<u64>().ok()));
    let has_only = |signs: &[&str]| words.iter().all(|word| word.shape == Shape::Number || word.spells(signs));
    let each = |put: &dyn Fn(&u64) -> String| Vec::from_iter(numbers.iter().map(put)).join("; ");
    let [Summand { fields, .. }] = &start.summands[..] else { return others };
    let Some(size) = fields.first().and_then(|size| size.as_u64()).filter(|_| numbers.len() > 1) else { return others };
    if has_only(&["(", ")", ",", "/", "-"]) {
        others.push(each(&u64::to_string));
    }
    // Where a position has other fields, a list may give only amounts, or only what is left of the heap.
    if fields.len() > 1 && has_only(&[",", "and", "or"]) {
        others.push(each(&|amount| format!("take {amount}")));
        others.push(each(&|left| format!("take {}", size.saturating_sub(*left))));
    }
    // In `1. 99 2. 96` and `1 -> 99, 4 -> 96`, every other number is a label.
    let labels = words.iter().filter(|word| word.spells(&[".", ":", text::ARROW])).count();
    if labels > 1 && labels == numbers.len() / 2 && has_only(&[".", ":", text::ARROW, "-", ",", ";", "\n"]) {
        others.push(Vec::from_iter(numbers.iter().rev().step_by(2).rev().map(u64::to_string)).join("; "));
    }
    // In `take 1, 4 -> 99, 96`, the results follow all the amounts.
    let (amounts, results) = numbers[numbers.len() % 2..].split_at(numbers.len() / 2);
    if results.len() > 1 && amounts.iter().zip(results).all(|(taken, left)| taken.checked_add(*left) == Some(size)) {
        others.push(Vec::from_iter(results.iter().map(u64::to_string)).join("; "));
    }
    // `Knock down 5 and 6` may name pins by their places.
    if let [first, last] = numbers[..]
        && (1..size).contains(&first)
        && last.checked_sub(first) == Some(1)
        && has(bare, &[Role::Take])
    {
        others.push(format!("({}, {})", first - 1, size - last));
    }
    others
}

/// `(1, 2, 1 + 2)` or `1, 2, (1, 2)` as four heaps, of which the last two are the pieces of one.
pub(crate) fn flattened(answer: &str) -> Option<String> {
    let bare = without_lead_in(answer);
    let words = Vec::from_iter(single_words(bare).filter(|word| !word.spells(&["(", ")", ",", "+"])));
    let is_nested = bare.trim_start_matches('(').contains(['(', '+']) && !bare.contains("),");
    (is_nested && words.iter().all(|word| word.shape == Shape::Number))
        .then(|| format!("({})", Commas(&Vec::from_iter(words.iter().map(|word| word.text)))))
}

/// The moves, each with the last verb or left side before it if it has none, as in `take 1; 4`.
fn continued(moves: &[Written]) -> String {
    let mut opening = "";
    let texts = moves.iter().map(|written| {
        let text = without_lead_in(&written.text);
        let verb = tokens(text).next().filter(|verb| verb.is(Role::Action));
        match text.rfind("->").map(|arrow| arrow + "->".len()).or(verb.map(|verb| verb.end())) {
            Some(end) => {
                opening = &text[..end];
                text.to_owned()
            }
            None => format!("{opening} {text}"),
        }
    });
    Vec::from_iter(texts).join("; ")
}

/// What parts the positions of a list that has no brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Grouping {
    /// `2, 1 or 2, 0`.
    Words,
    /// `2 1, 2 0`.
    Commas,
    /// `21, 20`.
    Digits,
}

const GROUPINGS: [Grouping; 3] = [Grouping::Words, Grouping::Commas, Grouping::Digits];

/// A list of bare numbers, with brackets round each position.
fn grouped(list: &str, grouping: Grouping) -> Option<String> {
    let words = Vec::from_iter(single_words(list));
    let parts =
        |word: &Token| word.spells(&["and", "or", "\n", ";"]) || word.text == "," && grouping != Grouping::Words;
    let position = |words: &[Token]| {
        let numerals = Vec::from_iter(words.iter().map(|word| word.text).filter(|text| *text != ","));
        match grouping {
            Grouping::Digits => format!("({})", Commas(&Vec::from_iter(numerals.concat().chars()))),
            _ => format!("({})", Commas(&numerals)),
        }
    };
    let is_bare = words.iter().all(|word| word.shape == Shape::Number || word.text == "," || parts(word));
    is_bare.then(|| Vec::from_iter(words.split(parts).filter(|words| !words.is_empty()).map(position)).join(", "))
}

/// Several moves as the summands of one position, as in `Kayles(4) and Kayles(4)` or `(2, 2) and (2, 2)`.
pub(crate) fn as_one_sum(moves: &[Written], start: &Position) -> Option<String> {
    let summands = moves.iter().map(|written| match (without_lead_in(&written.text), &start.summands[..]) {
        (fields, [only]) if fields.starts_with('(') && only.fields.len() > 1 => format!("{}{fields}", only.game),
        (summand, _) => summand.to_owned(),
    });
    (2..=MOST_HEAPS).contains(&moves.len()).then(|| Vec::from_iter(summands).join(" + "))
}

/// The row lengths of a Chomp bar that is given by the heights of its columns.
fn by_columns(answer: &str) -> Option<String> {
    let words = single_words(answer).filter(|word| !word.spells(&["(", ")", "[", "]", ",", "chomp"]));
    let heights: Vec<usize> = words.map(|word| word.text.parse().ok()).collect::<Option<_>>()?;
    let tallest = *heights.first().filter(|first| **first <= MOST_ROWS && heights.iter().rev().is_sorted())?;
    let rows = Vec::from_iter((0..tallest).map(|row| heights.iter().filter(|height| **height > row).count()));
    Some(format!("({})", Commas(&rows)))
}

/// A graph with its commas read in other ways: `2,1` as one node and, outside DOT, `a → b, c → d` with a move from `a`
/// to `c`, and then with one from `b` to `d` too.
pub(crate) fn regroupings(answer: &str) -> Vec<String> {
    let answer = text::tidy(answer);
    let bracketed = |piece: &str| {
        let run = piece.trim_end_matches(|sign: char| !sign.is_ascii_digit());
        let is_bare = run.starts_with(|sign: char| sign.is_ascii_digit()) && !piece.ends_with([')', '"']);
        if is_bare && run.contains(',') { format!("({run}){}", &piece[run.len()..]) } else { piece.to_owned() }
    };
    let pieces = answer.split_inclusive(|sign: char| !sign.is_ascii_digit() && sign != ',');
    let mut others = Vec::from_iter(Some(pieces.map(bracketed).collect::<String>()).filter(|other| *other != answer));
    if dot::is_dot(&answer) {
        return others;
    }
    let chains = Vec::from_iter(text::statements(&answer).into_iter().map(|(_, line)| (line, text::sides(line))));
    let is_open =
        |sides: &[&str]| sides.len() > 2 && sides[1..sides.len() - 1].iter().any(|side| text::items(side).len() > 1);
    let regrouped = |from_all: bool| {
        let step = |(index, pair): (usize, &[&str])| {
            let last = text::items(pair[0]).pop().filter(|_| index > 0 && !from_all);
            format!("{} -> {}\n", last.map_or(pair[0], |last| &pair[0][last]), pair[1])
        };
        let written = chains.iter().map(|(line, sides)| match is_open(sides) {
            true => sides.windows(2).enumerate().map(step).collect(),
            false => format!("{line}\n"),
        });
        written.collect()
    };
    if chains.iter().any(|(_, sides)| is_open(sides)) {
        others.extend([regrouped(false), regrouped(true)]);
    }
    others
}

/// A graph with its bare numbers grouped in each way, and with `(3, 2)` as a list.
pub(crate) fn rebracketings(answer: &str) -> Vec<String> {
    let answer = text::tidy(answer);
    let respelt = |respell: &dyn Fn(&str) -> Option<String>| {
        let line = |(_, line): (usize, &str)| {
            let sides = Some(text::sides(line)).filter(|sides| sides.len() > 1);
            let sides = sides.unwrap_or_else(|| line.split(':').map(str::trim).collect());
            Vec::from_iter(sides.iter().map(|side| respell(side).unwrap_or_else(|| (*side).to_owned()))).join(" -> ")
        };
        Vec::from_iter(text::statements(&answer).into_iter().map(line)).join("\n")
    };
    let mut others = Vec::from(GROUPINGS.map(|grouping| respelt(&|side| grouped(side, grouping))));
    others.push(respelt(&|side| text::inside_brackets(side).map(str::to_owned)));
    others.retain(|_| !dot::is_dot(&answer));
    others
}
