//! Reads an answer as a list of moves, and settles what each one is by the rules.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::describe::difference;
use super::position::{Notation, PositionReader, Reading, Readings};
use super::words::{
    after_going_to, essentials, is_lead_in, is_number_from, means_none, without_lead_in, wording_key, wording_pattern,
};
use super::{Misread, attempt, text};
use crate::answers::reader::{Role, after, has, tokens};
use crate::answers::text::split;
use crate::games::rules::Rulebook;
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::syntax::Scope;
use crate::language::value::{GameId, Position, Summand, brief};
use crate::meter::Meter;

/// The most items that one move may span, as `split 13 into 5 and 8` spans two.
const MOST_ITEMS: usize = 4;
/// Lists may be wrapped in this many pairs of brackets.
const MOST_WRAPPINGS: usize = 2;

/// How many moves the question asks for, which decides what `2, 3` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    All,
}

/// One move of an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    /// From 0.
    pub line: usize,
    /// Its bytes in the tidied answer.
    pub span: Range<usize>,
    pub text: String,
    /// The position reached by a legal move, or else why the move is illegal.
    pub target: Reading,
}

/// How the moves from one position are written.
#[derive(Debug)]
pub(crate) struct MoveNotation {
    pub(super) positions: Notation,
    /// The targets of each `say` wording, by its key.
    wordings: FxHashMap<String, Vec<Position>>,
    wording_patterns: FxHashSet<String>,
    most_items: usize,
}

impl MoveNotation {
    pub fn new(start: &Position, scope: &Scope, rules: &Rulebook, meter: &Meter) -> Result<MoveNotation, Fault> {
        let listed = meter.within(meter.steps_left() / 2, |meter| {
            // Only a written-out game leads to other games, and a built-in one may have too many
            // moves to list.
            let solver = Solver::new(rules, meter);
            let mut reached = Vec::new();
            for summand in start.summands.iter().filter(|summand| matches!(summand.game, GameId::Written(_))) {
                reached.extend(solver.options(&Position { mover: start.mover, ..summand.clone().into() })?);
            }
            Ok((reached, solver.worded_moves(start)?))
        });
        let (reached, worded) = match listed {
            Err(Fault::Spent(_)) => Default::default(),
            listed => listed?,
        };
        let (mut wordings, mut most_items) = (FxHashMap::<_, Vec<_>>::default(), MOST_ITEMS);
        for (wording, target) in worded {
            let wording = text::tidy(&wording);
            most_items = most_items.max(text::items(&wording).len());
            wordings.entry(wording_key(&wording)).or_default().push(target);
        }
        let patterns = wordings.keys().map(|key| wording_pattern(key));
        let wording_patterns = patterns.filter(|pattern| pattern.contains(char::is_alphabetic)).collect();
        Ok(MoveNotation { positions: Notation::new(start, &reached, scope), wordings, wording_patterns, most_items })
    }

    /// Learns from `in column $x$ and row $y$` that a position is a square.
    pub fn name_fields(&mut self, prompts: &str) {
        self.positions.name_fields(prompts);
    }

    /// The moves in the order written. There are none if the answer says `none`.
    pub(super) fn read(&self, answer: &str, wanted: Wanted, solver: &Solver) -> Result<Vec<Written>, Misread> {
        let answer = text::tidy(answer);
        let answer = answer.trim_end();
        let is_empty_list = matches!(answer.split_whitespace().collect::<String>().as_str(), "{}" | "[]");
        let is_taken = self.positions.node(answer).is_some() || self.wordings.contains_key(&wording_key(answer));
        if means_none(answer) && !is_taken || is_empty_list && !self.positions.has_collection_fields() {
            return Ok(vec![]);
        }
        if !is_taken && tokens(answer).any(|word| word.is(Role::Then) && word.is(Role::Leave)) {
            return Err(Misread::new("Write a move, or the position that it leaves."));
        }
        let positions = PositionReader { notation: &self.positions, solver };
        let moves = MoveReader { notation: self, positions, wanted, answer }.lines(answer, 0, 0)?;
        if moves.is_empty() {
            return Err(Misread::new("There is no move here. Write the position reached, or `none`.").at(0));
        }
        Ok(moves)
    }

    pub(super) fn is_worded(&self, text: &str) -> bool {
        self.taking(without_lead_in(text)).is_some()
            || !self.wordings.is_empty()
                && [text, without_lead_in(text)]
                    .map(wording_key)
                    .iter()
                    .any(|key| self.wordings.contains_key(key) || self.wording_patterns.contains(&wording_pattern(key)))
    }

    /// The targets of a `say` wording, with or without its lead-in.
    fn worded(&self, text: &str, bare: &str) -> Option<&[Position]> {
        let exact = [text, bare].into_iter().find_map(|text| self.wordings.get(&wording_key(text)));
        exact.or_else(|| self.wordings.get(&self.taking(bare)?)).map(Vec::as_slice)
    }

    /// The key of `take 4` for `remove 4 counters`, if the game words no other kind of move that it could be.
    fn taking(&self, text: &str) -> Option<String> {
        let only_takes = self.wording_patterns.len() == 1 && self.wording_patterns.contains("take#");
        let rest =
            text::after(text, &["take", "takes", "taking", "remove", "removes", "removing"]).filter(|_| only_takes)?;
        // `Counter 3` is a place, not an amount.
        let amount: u64 = essentials(rest, &["away", "either"]).parse().ok()?;
        after(rest, &[Role::Counter]).is_none().then(|| format!("take{amount}"))
    }

    /// Every legal move that one phrase may mean. There is none if the phrase is clear but illegal.
    pub(super) fn legal_readings(&self, text: &str, solver: &Solver) -> Result<Vec<Position>, Misread> {
        let (positions, bare) = (PositionReader { notation: &self.positions, solver }, without_lead_in(text));
        if let Some(targets) = self.worded(text, bare) {
            return Ok(targets.to_vec());
        }
        let readings = positions.deed_or_position(bare)?;
        let mut legal = Vec::new();
        for position in readings.all.into_iter().flatten() {
            legal.extend(solver.is_move(&self.positions.start, &position)?.then_some(position));
        }
        // A lone number may be what is left of one heap among several.
        let is_unclear = readings.is_guess && legal.is_empty() || is_number(text) && self.positions.width() > 1;
        if is_unclear { Err(Misread::unclear("It is not clear which move this is.")) } else { Ok(legal) }
    }
}

struct MoveReader<'a> {
    notation: &'a MoveNotation,
    positions: PositionReader<'a>,
    wanted: Wanted,
    answer: &'a str,
}

impl MoveReader<'_> {
    fn start(&self) -> &Position {
        &self.notation.positions.start
    }

    /// The move, as given by this piece of the answer.
    fn placed(&self, written: Written, piece: &str) -> Written {
        let start = piece.as_ptr().addr().saturating_sub(self.answer.as_ptr().addr());
        Written { span: start..start + piece.len(), ..written }
    }

    fn lines(&self, text: &str, first_line: usize, wrappings: usize) -> Result<Vec<Written>, Misread> {
        let mut moves = Vec::new();
        for (line, statement) in text::statements(text) {
            let line = first_line + line;
            if !self.is_preamble(statement) {
                moves.extend(self.statement(statement, line, wrappings).map_err(|cause| cause.at(line))?);
            }
        }
        Ok(moves)
    }

    fn is_preamble(&self, text: &str) -> bool {
        let text = text::unquoted(text);
        is_lead_in(text)
            && self.notation.positions.node(without_lead_in(text)).is_none()
            && !self.notation.is_worded(text)
    }

    /// Chooses between reading a line as one move and as several.
    fn statement(&self, text: &str, line: usize, wrappings: usize) -> Result<Vec<Written>, Misread> {
        let text = text::unquoted(text);
        if let Some(deeds) = self.positions.for_any_heap(text) {
            let moves = deeds.iter().map(|deed| Ok(self.placed(self.written(deed, line)?, text)));
            let moves: Vec<Written> = moves.collect::<Result<_, Misread>>()?;
            if moves.iter().any(|written| written.target.is_ok() != moves[0].target.is_ok()) {
                return Err(Misread::Ambiguous(format!(
                    "`{}` is legal for only some heaps. Name each one.",
                    brief(text)
                )));
            }
            return Ok(moves);
        }
        let whole = attempt(self.written(text, line))?.map(|whole| self.placed(whole, text));
        let several = match text::inside_brackets(without_lead_in(text)) {
            Some(inner) if wrappings < MOST_WRAPPINGS && !inner.is_empty() && is_list(text, inner, whole.is_ok()) => {
                self.lines(inner, line, wrappings + 1)
            }
            _ if text::items(text).first().is_none_or(|item| item.len() == text.len()) => return Ok(vec![whole?]),
            _ => self.items(text, line),
        };
        let (whole, several) = match (whole, attempt(several)?) {
            (Ok(whole), Ok(several)) => (whole, several),
            (Ok(whole), Err(_)) => return Ok(vec![whole]),
            (Err(_), several) => return several,
        };
        let targets: FxHashSet<&Position> = several.iter().flat_map(|written| &written.target).collect();
        let is_sensible_list = targets.len() == several.len();
        match &whole.target {
            Ok(target) if is_sensible_list && self.wanted == Wanted::All && several.len() > 1 => {
                Err(Misread::Ambiguous(format!(
                    "`{}` could be one move, to {}, or {} moves. Put a position in round brackets, and `;` between moves.",
                    brief(text),
                    brief(target),
                    several.len()
                )))
            }
            Ok(_) => Ok(vec![whole]),
            // A list of the start's own heaps is a position, even if each alone is a move.
            Err(_) if self.notation.positions.width() > 1 && several.iter().all(|written| is_number(&written.text)) => {
                Ok(vec![whole])
            }
            Err(_) => Ok(several),
        }
    }

    /// Reads items in turn, joining neighbours where they only make sense together.
    fn items(&self, text: &str, line: usize) -> Result<Vec<Written>, Misread> {
        let mut items = text::items(text);
        if self.is_preamble(&text[items[0].clone()]) {
            items.remove(0);
        }
        let mut moves = Vec::new();
        let mut next = 0;
        let (mut opening, mut goes_to) = ("", false);
        while next < items.len() {
            let span = |count: usize| &text[items[next].start..items[next + count - 1].end];
            let longest = self.notation.most_items.min(items.len() - next);
            let mut found = None;
            for count in (2..=longest).rev().filter(|&count| self.is_one_phrase(span(count))) {
                let written = attempt(self.written(span(count), line))?;
                if written.is_ok() {
                    found = Some((written?, count));
                    break;
                }
            }
            let (mut written, mut count) = match found {
                Some(found) => found,
                // In `move to 2 from 3 or 4 from 5`, nothing says what is taken.
                None if goes_to && is_number_from(span(1)) => (self.written(&format!("to {}", span(1)), line)?, 1),
                None => (self.continuing(opening, span(1), line)?, 1),
            };
            // In `5 → 3, 5 → 1, 2` the last comma splits a heap.
            if written.target.is_err() && count == 1 && longest > 1 && is_number(&text[items[next + 1].clone()]) {
                let joined = attempt(self.written(span(2), line))?.ok().filter(|joined| joined.target.is_ok());
                (written, count) = joined.map_or((written, 1), |joined| (joined, 2));
            }
            if !is_bare(span(count)) {
                opening = shared_opening(span(count));
                goes_to = after_going_to(without_lead_in(&written.text)).is_some();
            }
            if let Some(before) = moves.last()
                && !has(&text[items[next - 1].end..items[next].start], &[Role::Or])
            {
                self.refuse_halves_of_one_move(before, &written)?;
            }
            moves.push(self.placed(written, span(count)));
            next += count;
        }
        Ok(moves)
    }

    /// Reads an item that may leave out the opening of the one before it.
    fn continuing(&self, opening: &str, item: &str, line: usize) -> Result<Written, Misread> {
        let continued = || self.written(&format!("{opening}{item}"), line);
        // In `take 1 or 3 counters` the unit is shared too, and in `99 by taking 1, 96` nothing may be.
        let may_be_left = is_amount(item) || is_number(item) && opening.ends_with("ing ");
        if has(opening, &[Role::Take]) && !has(opening, &[Role::Heap]) && may_be_left {
            let is_legal = |written: &Written| written.target.is_ok();
            let taken = continued()?;
            if !is_legal(&taken) && self.written(item, line).is_ok_and(|left| is_legal(&left)) {
                return Err(Misread::Ambiguous(format!("`{}` could be what is taken, or what is left.", brief(item))));
            }
            return Ok(taken);
        }
        if opening.is_empty() || !is_bare(item) {
            return self.written(item, line);
        }
        if is_number(item) {
            return continued();
        }
        match attempt(self.written(item, line))? {
            Ok(alone) if alone.target.is_ok() => Ok(alone),
            alone => attempt(continued())?.ok().filter(|continued| continued.target.is_ok()).map_or(alone, Ok),
        }
    }

    /// Whether the commas or `and` in this text may belong to a phrase rather than to a list.
    fn is_one_phrase(&self, text: &str) -> bool {
        let has = |words: &[&str]| split(text, |before, rest| text::word_at(before, rest, words)).len() > 1;
        let is_chomp = self.start().summands.iter().any(|summand| summand.game == GameId::Chomp);
        self.notation.is_worded(text)
            || has(&["into"])
            || text::after(text, &["from"]).is_some()
            || is_chomp && has(&["row", "r"])
    }

    fn refuse_halves_of_one_move(&self, first: &Written, second: &Written) -> Result<(), Misread> {
        let ((one, Ok(a)), (other, Ok(b))) = ((&first.text, &first.target), (&second.text, &second.target)) else {
            return Ok(());
        };
        let Some(both) = self.positions.joint_move([(one, a), (other, b)])? else { return Ok(()) };
        let both = brief(both);
        Err(Misread::Ambiguous(format!(
            "`{one}` and `{other}` could be one move, to {both}, or two. Write each position reached."
        )))
    }

    fn written(&self, text: &str, line: usize) -> Result<Written, Misread> {
        self.positions.charge_for_text(text)?;
        let text = text::unquoted(text);
        let target = self.single(text)?;
        // Where a heap stays one heap, `4, 0` is two moves.
        if !self.notation.positions.has_sums
            && target.as_ref().is_ok_and(|target| target.summands.len() > 1)
            && !without_lead_in(text).contains(|c: char| c.is_alphabetic() || c == '+')
            && (!text.contains('(') || text.contains("),"))
        {
            return Err(Misread::new(format!("`{}` is not one heap. Write `;` between moves.", brief(text))));
        }
        Ok(Written { line, span: 0..0, text: brief(text).replace(text::ARROW, "->"), target })
    }

    fn single(&self, text: &str) -> Result<Reading, Misread> {
        let bare = if self.notation.positions.node(text).is_some() { text } else { without_lead_in(text) };
        let worded = self.notation.worded(text, bare);
        let plain = attempt(self.positions.deed_or_position(bare).and_then(|readings| self.settle(readings, text)))?;
        match (worded, plain) {
            // The author's wording outranks our own phrases, but not a position.
            (Some(targets), Ok(Ok(position))) if !text.contains(char::is_alphabetic) || targets.contains(&position) => {
                let others = targets.iter().filter(|_| !targets.contains(&position)).cloned();
                self.settle([position.clone()].into_iter().chain(others).map(Ok).collect::<Vec<_>>().into(), text)
            }
            (Some(targets), _) => self.settle(targets.iter().cloned().map(Ok).collect::<Vec<_>>().into(), text),
            (None, Err(_)) if self.notation.is_worded(text) => {
                Ok(Err(format!("{} has no such move", brief(self.start()))))
            }
            (None, plain) => plain,
        }
    }

    /// The one legal reading, or else why the likeliest is illegal.
    fn settle(&self, readings: Readings, text: &str) -> Result<Reading, Misread> {
        let solver = self.positions.solver;
        let mut legal: Option<(Position, &Position)> = None;
        for position in readings.all.iter().flatten() {
            self.positions.charge_for(position)?;
            self.positions.charge_for(self.start())?;
            if position.misere != self.start().misere || !solver.is_move(self.start(), position)? {
                continue;
            }
            let identity = solver.identity(position)?;
            match &legal {
                Some((known, other)) if *known != identity => {
                    return Err(Misread::unclear(format!(
                        "`{}` could lead to {} or to {}. Write the position that you mean.",
                        brief(text),
                        brief(other),
                        brief(position)
                    )));
                }
                Some(_) => {}
                None => legal = Some((identity, position)),
            }
        }
        match (legal, readings.all.first()) {
            (Some((_, position)), _) => Ok(Ok(position.clone())),
            (None, Some(Ok(position))) if !readings.is_guess => Ok(Err(self.why_illegal(position, text))),
            (None, Some(Err(reason))) if !readings.is_guess => Ok(Err(reason.clone())),
            _ => Err(Misread::unclear(format!(
                "It is not clear which position `{}` leads to. Write it in full, as the start is written: {}.",
                brief(text),
                brief(self.start())
            ))),
        }
    }

    fn why_illegal(&self, target: &Position, text: &str) -> String {
        let start = self.start();
        let changed = difference(start, target).len();
        let is_like_heap = |summand: &Summand| summand.game == start.summands[0].game && summand.game.is_one_heap();
        let hint = if is_number(text) && start.summands.iter().all(|summand| summand.game.is_one_heap()) {
            " (a number alone is the position reached, not the amount taken)"
        } else if matches!(&start.summands[..], [summand] if summand.game == GameId::Chomp)
            && !text.contains(char::is_alphabetic)
        {
            " (numbers alone are row lengths; write a square as `row 2, column 3`)"
        } else if changed > 1 && start.summands.iter().chain(&target.summands).all(is_like_heap) {
            " (a move changes only one heap)"
        } else if changed > 1 {
            " (a move changes only one part of a sum, and the rest must be written too)"
        } else {
            ""
        };
        if target == start {
            return "it leaves the position as it was".to_owned();
        }
        format!("no move leads from {} to {}{hint}", brief(start), brief(target))
    }
}

/// The summand of a move that a later number repeats, as in `take 1 or 3` and `12 → 9 or 7`.
fn shared_opening(item: &str) -> &str {
    match item.rfind(text::ARROW) {
        Some(arrow) => &item[..arrow + text::ARROW.len()],
        None => {
            Some(item.trim_end_matches(|c: char| c.is_ascii_digit())).filter(|rest| rest.ends_with(' ')).unwrap_or("")
        }
    }
}

/// Whether an item has only numbers and brackets, such as `4`, `(1, 2)` or `1 + 2`.
fn is_bare(item: &str) -> bool {
    !item.contains(|c: char| c.is_ascii_alphabetic() || c == '→')
}

/// `3 counters`.
fn is_amount(item: &str) -> bool {
    matches!(Vec::from_iter(tokens(item).take(3))[..], [count, unit] if is_number(count.text) && unit.is(Role::Counter))
}

pub(super) fn is_number(text: &str) -> bool {
    without_lead_in(text).bytes().all(|b| b.is_ascii_digit())
}

/// Whether brackets may enclose a list of moves. Round ones around a position never do.
fn is_list(text: &str, inner: &str, reads_as_one_move: bool) -> bool {
    !text.ends_with(')') || !reads_as_one_move && inner.contains(['(', '→'])
}
