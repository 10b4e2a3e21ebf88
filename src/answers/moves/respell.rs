//! Other usual readings of a move, which are tried when it is wrong as it was read.

use crate::answers::reader::{Role, Shape, Token, has, single_words};
use crate::answers::text::inside_brackets;
use crate::language::value::Commas;

/// Each costs two more readings.
const MOST_HEAPS: usize = 8;
/// No more moves win in Wythoff's game.
const MOST_PAIRS: usize = 3;

/// The answer with `1,000,000` as one number, with its numerals in binary, with `-2`, `pick 2` or `2 coins` as `take 2`,
/// with `44` or `4-4` as two heaps, with `0 + 3` added up and, on a Chomp bar, with each bare pair as a square, either way round.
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
    let whole = |text: String| vec![(0..answer.len(), text)];
    match &all[..] {
        [run] if is_number(run) && (2..=MOST_HEAPS).contains(&run.text.len()) => {
            edits.push(whole(format!("({})", Commas(&Vec::from_iter(run.text.chars())))));
        }
        [one, sign, other] if let (Ok(one), Ok(other)) = (one.text.parse::<u32>(), other.text.parse::<u32>()) => {
            match sign.text {
                "-" | "/" | ":" => edits.push(whole(format!("({one}, {other})"))),
                "+" if one == 0 => edits.push(whole(other.to_string())),
                _ => {}
            }
        }
        _ => {}
    }
    // A dash before a space is read as a bullet.
    if answer.starts_with("- ") {
        edits.push(vec![(1..2, String::new())]);
    }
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
        edits.push(match &all[..] {
            [one, comma, other] if comma.text == "," => Vec::from_iter(square(&all, one, other)),
            _ => bracketed.collect(),
        });
    }
    let edited = edits.into_iter().filter(|edits| !edits.is_empty()).map(|edits| {
        let (mut text, mut copied) = (String::new(), 0);
        for (span, words) in edits {
            text = text + &answer[copied..span.start] + &words;
            copied = span.end;
        }
        text + &answer[copied..]
    });
    edited.collect()
}

/// Bare numbers as amounts taken or sizes left: one of any heap, one of each, or one of the heap that the other names.
pub(crate) fn as_changes(answer: &str, heaps: &[u64]) -> Vec<String> {
    let words = single_words(answer).filter(|word| !word.spells(&["(", ")", ","]) && !word.is(Role::Leave));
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
    pairings.iter().map(|pairs| written(pairs, false)).chain(amounts).collect()
}

/// The answer with the pair that ends each of some illegal moves turned round, as books list Wythoff's pairs.
pub(crate) fn with_pairs_swapped(answer: &str, illegal: &[String]) -> Option<String> {
    let swap = |text: String, written: &String| {
        let pair = &written[written.rfind('(')?..];
        let (one, other) = inside_brackets(pair)?.split_once(',')?;
        Some(text.replace(pair, &format!("({}, {one})", other.trim())))
    };
    illegal.iter().take(MOST_PAIRS).try_fold(answer.to_owned(), swap).filter(|swapped| swapped != answer)
}
