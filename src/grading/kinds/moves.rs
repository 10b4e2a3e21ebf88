//! The kinds `move` and `moves`.
//!
//! A move is right when it is legal and leads to a losing position. For `move` that is checked
//! directly, so the question may be one whose winning moves cannot all be found.

#[cfg(test)]
pub(super) mod tests;
#[cfg(test)]
mod working_tests;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::answers::moves::{
    Describer, MoveGrammar, MoveNotation, Said, Wanted, Written, a_winning_move, as_changes, as_one_sum, flattened,
    relistings, respellings, winners_apart, without_shorthands,
};
use crate::answers::outcome::by_turn;
use crate::answers::reader::{Clause, Loose, Misread, Role, has};
use crate::course::Conventions;
use crate::games::solve::Solver;
use crate::grading::universal::Setting;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::syntax::Scope;
use crate::language::value::{GameId, OutcomeClass, Position, Summand, brief};
use crate::meter::Meter;
use crate::verdict::{Figure, GameGraph, Grounds, Hint, Reading, Status, Verdict};

/// The largest game whose graph explains a wrong move, and what looking for it may cost.
const FIGURE_NODES: usize = 16;
const FIGURE_STEPS: u64 = 200_000;
/// The longest side of a Chomp bar that is drawn.
const FIGURE_SIDE: u32 = 40;
/// Feedback names this many of the moves that an answer lacks.
pub(super) const MISSING_SHOWN: usize = 3;

/// Prepared once, then shared between threads. Each answer gets its own meter.
#[derive(Debug)]
pub(crate) struct MoveQuestion {
    setting: Setting,
    start: Position,
    wanted: Wanted,
    notation: MoveNotation,
    outcome: OutcomeClass,
    /// Absent only where one move is wanted and finding them all is too dear.
    winning: Option<WinningMoves>,
    grounds: Grounds,
    graph: Option<Arc<GameGraph>>,
    conventions: Conventions,
}

#[derive(Debug)]
struct WinningMoves {
    targets: Vec<Position>,
    identities: FxHashSet<Position>,
}

fn heap_size(heap: &Summand) -> Option<u64> {
    heap.fields.first().filter(|_| heap.game.is_one_heap())?.as_u64()
}

impl MoveQuestion {
    pub fn with_prompts(mut self, prompts: &str) -> MoveQuestion {
        self.notation.name_fields(prompts);
        self
    }

    pub fn prepare(
        setting: &Setting,
        scope: &Scope,
        start: Position,
        all: bool,
        conventions: Conventions,
    ) -> Result<Self, Fault> {
        let (rules, meter) = (&*setting.rules, Meter::new(setting.budget));
        let share = if all { meter.steps_left() } else { meter.steps_left() / 4 };
        let searched = meter.within(share, |meter| {
            let solver = Solver::new(rules, meter);
            let targets = solver.winning_moves(&start)?;
            let identities = targets.iter().map(|target| solver.identity(target)).collect::<Result<_, _>>()?;
            let outcome = solver.class_given(&start, &targets)?;
            Ok::<_, Fault>((outcome, Some(WinningMoves { targets, identities }), solver.grounds()))
        });
        let (outcome, winning, grounds) = match searched {
            Err(fault) if fault.is_undecided() && !all => {
                let solver = Solver::new(rules, &meter);
                (solver.class(&start)?, None, solver.grounds())
            }
            searched => searched?,
        };
        let meter = Meter::new(setting.budget);
        let notation = MoveNotation::new(&start, scope, rules, &meter)?;
        let graph = meter.within(FIGURE_STEPS, |meter| Solver::new(rules, meter).graph(&start, FIGURE_NODES));
        let graph = graph.ok().flatten().map(|(graph, _)| Arc::new(graph));
        let wanted = if all { Wanted::All } else { Wanted::One };
        Ok(MoveQuestion {
            setting: setting.clone(),
            start,
            wanted,
            notation,
            outcome,
            winning,
            grounds,
            graph,
            conventions,
        })
    }

    /// A correct answer, as the solver finds it.
    pub fn expected(&self) -> String {
        match &self.winning {
            Some(winning) if !winning.targets.is_empty() => {
                let count = if self.wanted == Wanted::All { winning.targets.len() } else { 1 };
                winning.targets[..count].iter().map(Position::to_string).collect::<Vec<_>>().join("\n")
            }
            None if self.outcome == OutcomeClass::Next => "any move to a losing position".to_owned(),
            _ => "none".to_owned(),
        }
    }

    fn grammar<'a>(&'a self, solver: &'a Solver<'a>) -> MoveGrammar<'a> {
        MoveGrammar { notation: &self.notation, wanted: self.wanted, conventions: &self.conventions, solver }
    }

    fn read(&self, answer: &str, solver: &Solver) -> Result<(Said, Reading, Loose), Misread> {
        let (said, loose) =
            self.grammar(solver).with_loose(&by_turn(answer, &self.conventions, 2)).map_err(|error| {
                match self.is_one_bar() {
                    true => error.advising("A square is written as in `row 2, column 3`."),
                    false => error,
                }
            })?;
        let shown = |written: &Written| written.target.as_ref().map_or_else(|_| written.text.clone(), brief);
        let reading = Reading::listing(said.moves.iter().map(shown).collect());
        Ok((said, reading, loose))
    }

    fn is_one_bar(&self) -> bool {
        matches!(&self.start.summands[..], [Summand { game: GameId::Chomp, .. }])
    }

    pub fn reading(&self, answer: &str) -> Result<Reading, Misread> {
        Ok(self.read(answer, &Solver::new(&self.setting.rules, &Meter::new(self.setting.budget)))?.1)
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (verdict, reading, moves) = self.judge_as_written(answer)?;
        match (verdict.status() == Status::Wrong).then(|| self.right_reading(answer, &moves)).flatten() {
            Some(other) => {
                let (written, other) = (&reading.whole, brief(other.trim()));
                let written =
                    if self.is_one_bar() { format!("the row lengths {written}") } else { format!("`{written}`") };
                Err(Misread::unclear(format!("This could mean {written}, or `{other}`. Write the one that you mean.")))
            }
            None => Ok(verdict.read_as(&reading)),
        }
    }

    /// Whether a move that fails as it is written would win in another usual sense.
    pub fn may_win(&self, text: &str) -> bool {
        let read = self.read(text, &Solver::new(&self.setting.rules, &Meter::new(self.setting.budget)));
        read.is_ok_and(|(said, ..)| {
            said.moves.iter().any(|written| self.may_split(written)) || self.right_reading(text, &said.moves).is_some()
        })
    }

    fn right_reading(&self, answer: &str, moves: &[Written]) -> Option<String> {
        let is_right =
            |text: &String| self.judge_as_written(text).is_ok_and(|(verdict, ..)| verdict.status() == Status::Correct);
        self.other_readings(answer, moves).into_iter().filter(|other| other != answer).find(is_right)
    }

    /// What else the answer may mean, both as it stands and without its working.
    fn other_readings(&self, answer: &str, moves: &[Written]) -> Vec<String> {
        let some_is_illegal = moves.iter().any(|written| written.target.is_err());
        let alone = Vec::from_iter(moves.iter().map(|written| &*written.text)).join(", ");
        let heaps = self.start.summands.iter().map(heap_size).collect::<Option<Vec<_>>>();
        let mut others = Vec::new();
        for text in [answer].into_iter().chain(Some(&*alone).filter(|alone| *alone != answer)) {
            others.extend(respellings(text, self.is_one_bar()));
            if let Some(heaps) = heaps.as_ref().filter(|_| some_is_illegal || has(text, &[Role::Leave])) {
                others.extend(as_changes(text, heaps));
            }
        }
        others.extend(without_shorthands(moves, &self.start));
        if some_is_illegal {
            others.extend(relistings(answer, moves, &self.start));
        }
        let is_a_sum = |position: &Position| position.summands.len() > 1;
        if is_a_sum(&self.start) || self.winning.as_ref().is_none_or(|winning| winning.targets.iter().any(is_a_sum)) {
            others.extend(as_one_sum(moves, &self.start));
            others.extend(flattened(answer));
        }
        others
    }

    fn judge_as_written(&self, answer: &str) -> Result<(Verdict, Reading, Vec<Written>), Misread> {
        let meter = Meter::new(self.setting.budget);
        let solver = Solver::new(&self.setting.rules, &meter);
        let (said, reading, loose) = self.read(answer, &solver)?;
        let moves = &said.moves;
        let verdict =
            if moves.is_empty() { self.judge_none(said.class, &meter) } else { self.judge_moves(moves, &solver)? };
        if let Some(written) = moves.iter().find(|written| verdict.status() == Status::Wrong && self.may_split(written))
        {
            return Err(Misread::unclear(format!(
                "`{}` could leave one heap or two. Write the position reached.",
                written.text
            )));
        }
        let verdict = loose.allows(verdict)?;
        match self.doubt(&said, verdict.status(), &solver).filter(|_| !moves.is_empty()) {
            Some((text, line)) => Err(Misread::unclear(format!(
                "It is not clear whether `{text}` is one of your moves, or working. Write only the moves."
            ))
            .at(line)),
            None => Ok((verdict, reading, said.moves)),
        }
    }

    /// A piece of the answer, with its line, that may be a move or working, where the verdict depends on which.
    fn doubt(&self, said: &Said, status: Status, solver: &Solver) -> Option<(String, usize)> {
        let wins = |target: &Position| self.wins(target, solver) == Ok(true);
        let quoted = |clause: &Clause| (brief(&clause.text), clause.line);
        match status {
            Status::Correct => self.grammar(solver).further_move(said, |target| !wins(target)).map(quoted),
            Status::Partial => {
                let given = said.moves.iter().flat_map(|written| &written.target);
                let given = FxHashSet::from_iter(given.flat_map(|target| solver.identity(target)));
                let is_new = |target: &Position| solver.identity(target).is_ok_and(|it| !given.contains(&it));
                let missing = self.grammar(solver).missing_move(said, |target| wins(target) && is_new(target));
                missing.or_else(|| self.grammar(solver).further_move(said, |target| !wins(target))).map(quoted)
            }
            _ => {
                let is_good = |written: &Written| written.target.as_ref().is_ok_and(wins);
                let first = said.moves.iter().find(|written| !is_good(written))?;
                if said.resumed_at.is_some_and(|at| at <= first.span.start) {
                    return Some((first.text.clone(), first.line));
                }
                let apart = winners_apart(&said.text, &said.moves, is_good);
                let is_whole = !apart.is_empty() && self.judge_moves(&apart, solver).ok()?.status() == Status::Correct;
                is_whole.then(|| (first.text.clone(), first.line))
            }
        }
    }

    fn wins(&self, target: &Position, solver: &Solver) -> Result<bool, Fault> {
        Ok(match &self.winning {
            Some(winning) => winning.identities.contains(&solver.identity(target)?),
            None => self.outcome == OutcomeClass::Next && solver.is_losing(target)?,
        })
    }

    /// Whether what a move takes would win if it came from the middle of a heap.
    fn may_split(&self, written: &Written) -> bool {
        let total = |position: &Position| {
            position.summands.iter().map(|heap| heap_size(heap).map(u128::from)).sum::<Option<u128>>()
        };
        let (Ok(target), Some(winning)) = (&written.target, &self.winning) else { return false };
        let splits =
            |other: &Position| other.summands.len() > self.start.summands.len() && total(other) == total(target);
        has(&written.text, &[Role::Take])
            && total(target).is_some()
            && !winning.targets.contains(target)
            && winning.targets.iter().any(splits)
    }

    /// `said` is the outcome that the answer gives the start, if it gives one.
    fn judge_none(&self, said: Option<OutcomeClass>, meter: &Meter) -> Verdict {
        let start = brief(&self.start);
        let turn = self.start.mover.map(|mover| format!(" for {mover} to move")).unwrap_or_default();
        let right = |feedback: String| match said.filter(|said| *said != self.outcome) {
            Some(said) => Verdict::partial(1, 2, format!("{feedback} But it is not {said}."))
                .with_hint(Hint::Says("No move wins, but the outcome that you give is false.")),
            None => Verdict::correct(self.grounds, feedback),
        };
        if self.outcome != OutcomeClass::Next {
            return right(format!("{start} is {}{turn}, so no move wins.", self.outcome));
        }
        let witness = match &self.winning {
            Some(winning) if winning.targets.is_empty() => {
                return right(format!("{start} has no move at all."));
            }
            Some(winning) => Some(winning.targets[0].clone()),
            None => self.reply(&self.start, meter),
        };
        let feedback = match &witness {
            Some(target) => {
                format!("{start} is winning{turn}: the move to {} wins.", self.describe(&self.start, target, meter))
            }
            None => format!("{start} is winning, so it has a winning move."),
        };
        Verdict::wrong(feedback).with_figure(self.figure(witness.as_ref()))
    }

    fn judge_moves(&self, moves: &[Written], solver: &Solver) -> Result<Verdict, Fault> {
        let mut found = FxHashSet::default();
        let mut first = None;
        for (index, Written { line, text, target, .. }) in moves.iter().enumerate() {
            let target = match target {
                Ok(target) => target,
                Err(reason) => {
                    let verdict = Verdict::wrong(format!("`{text}` is not a legal move: {reason}."));
                    return Ok(verdict
                        .with_hint(Hint::AtItem(index, "is not a legal move."))
                        .at_line(*line)
                        .with_figure(self.figure(None)));
                }
            };
            if !self.wins(target, solver)? {
                return Ok(self
                    .beaten(text, target, solver.meter())
                    .with_hint(Hint::AtItem(index, "does not win."))
                    .at_line(*line));
            }
            found.insert(solver.identity(target)?);
            first = first.or(Some(target));
        }
        let grounds = self.grounds.max(solver.grounds());
        let verdict = match (&self.winning, first) {
            (Some(winning), _) if self.wanted == Wanted::All && found.len() < winning.targets.len() => {
                return self.incomplete(winning, &found, solver);
            }
            (_, Some(target)) if found.len() == 1 => {
                let only = if self.wanted == Wanted::All { " No other move wins." } else { "" };
                Verdict::correct(grounds, format!("{} is losing for your opponent.{only}", brief(target)))
            }
            _ if self.wanted == Wanted::All => {
                Verdict::correct(grounds, format!("These {} moves win, and no other does.", found.len()))
            }
            _ => Verdict::correct(grounds, format!("Each of these {} moves wins.", found.len())),
        };
        Ok(verdict.with_figure(self.chomp_bar(first)))
    }

    fn beaten(&self, text: &str, target: &Position, meter: &Meter) -> Verdict {
        let reached = brief(target);
        let opening =
            if text == reached { format!("{reached} is") } else { format!("`{text}` leaves {reached}, which is") };
        let class = meter.within(meter.steps_left() / 2, |meter| {
            (!target.is_impartial()).then(|| Solver::new(&self.setting.rules, meter).class(target))
        });
        if class == Some(Ok(OutcomeClass::Draw)) {
            return Verdict::wrong(format!("{opening} only a draw.")).with_figure(self.figure(Some(target)));
        }
        let reason = match self.reply(target, meter) {
            Some(reply) => format!(": they win by moving to {}", self.describe(target, &reply, meter)),
            None if target.misere && Solver::new(&self.setting.rules, meter).has_move(target) == Ok(false) => {
                ": they have no move, which wins in misère play".to_owned()
            }
            None => String::new(),
        };
        Verdict::wrong(format!("{opening} winning for your opponent{reason}.")).with_figure(self.figure(Some(target)))
    }

    fn incomplete(
        &self,
        winning: &WinningMoves,
        found: &FxHashSet<Position>,
        solver: &Solver,
    ) -> Result<Verdict, Fault> {
        let mut missing = Vec::new();
        for target in &winning.targets {
            if missing.len() < MISSING_SHOWN && !found.contains(&solver.identity(target)?) {
                missing.push(self.describe(&self.start, target, solver.meter()));
            }
        }
        let (right, total) = (found.len(), winning.targets.len());
        let missing = name_missing(&missing, total - right);
        let feedback = format!("You found {right} of the {total} winning moves. {missing}");
        let hint = Hint::Says("Each of these moves wins, but they are not all.");
        Ok(Verdict::partial(right as u64, total as u64, feedback).with_hint(hint).with_figure(self.figure(None)))
    }

    /// A verdict stands without its reply, which gets only a part of the budget.
    fn reply(&self, from: &Position, meter: &Meter) -> Option<Position> {
        meter.within(meter.steps_left() / 4, |meter| a_winning_move(from, &self.setting.rules, meter)).ok()?
    }

    fn describe(&self, from: &Position, to: &Position, meter: &Meter) -> String {
        Describer::new(from, &self.setting.rules, meter).describe(to)
    }

    fn figure(&self, target: Option<&Position>) -> Option<Figure> {
        self.chomp_bar(target).or_else(|| Some(Figure::Graph { graph: self.graph.clone()?, false_edge: None }))
    }

    fn chomp_bar(&self, target: Option<&Position>) -> Option<Figure> {
        let rows = |position: &Position| match &position.summands[..] {
            [Summand { game: GameId::Chomp, fields }] if fields.len() <= FIGURE_SIDE as usize => {
                fields.iter().map(|row| u32::try_from(row.as_u64()?).ok().filter(|&row| row <= FIGURE_SIDE)).collect()
            }
            _ => None,
        };
        Some(Figure::ChompBar { rows: rows(&self.start)?, left: target.and_then(rows) })
    }
}

/// The sentence that names the first few of `count` missing moves.
pub(super) fn name_missing(first: &[String], count: usize) -> String {
    let more = if count > first.len() { format!(" and {} more", count - first.len()) } else { String::new() };
    format!("Missing: {}{more}.", first.join("; "))
}
