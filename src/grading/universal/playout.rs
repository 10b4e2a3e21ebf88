//! Plays a student's strategy against the solver.

use std::fmt::Write;

use super::likeness::Likeness;
use crate::games::solve::Solver;
use crate::language::eval::{Machine, Program};
use crate::language::fault::Fault;
use crate::language::term::{Function, GameTerm, Operator, Term, TermKind};
use crate::language::value::{Bindings, GameId, Name, Outcome, OutcomeClass, Position, Sort, Summand, Value, brief};
use crate::verdict::Verdict;

/// How many moves of a game are written out.
const MOVES_SHOWN: usize = 14;

/// A strategy, with the pattern that gives its variables their values at a position.
pub(super) struct StudentPlayer<'a> {
    pub pattern: &'a Term,
    pub names: &'a [Name],
    /// Those of the names that range over lists.
    lists: &'a [Name],
    pub answer: &'a Term,
    pub program: Program,
}

/// What a strategy does at one position.
pub(super) enum Reply {
    Move(Position),
    /// What it says instead of a legal move, as the end of a sentence.
    Blunder(String),
    /// Why it cannot be read, as a sentence without its full stop.
    Unreadable(String),
}

/// How a strategy fares against every defence.
pub(super) enum Playout {
    /// It had to move at this many positions.
    Won { turns: usize },
    /// The shortest game that ends where the strategy fails.
    Lost(Vec<Position>),
}

impl<'a> StudentPlayer<'a> {
    pub fn new(pattern: &'a Term, names: &'a [Name], lists: &'a [Name], answer: &'a Term) -> Self {
        StudentPlayer { pattern, names, lists, answer, program: Program::new(answer, names) }
    }

    /// The values of the variables at which the pattern is this position.
    pub fn point_of(&self, position: &Position, solver: &Solver) -> Result<Vec<Value>, Fault> {
        // Empty heaps left by a split may stand where the pattern has a heap that is not empty.
        self.matched(position, solver).or_else(|_| self.matched(&solver.identity(position)?, solver))
    }

    fn matched(&self, position: &Position, solver: &Solver) -> Result<Vec<Value>, Fault> {
        let mut found = Bindings::new();
        let lists = if self.lists.is_empty() || names_a_game_twice(self.pattern) { &[] } else { self.lists };
        match_sum(self.pattern, lists, &mut &position.summands[..], &mut found, solver)?;
        let value_of = |name: &Name| found.iter().find(|(found, _)| found == name).cloned();
        if let Some(at) = self.names.iter().map(value_of).collect::<Option<Bindings>>()
            && at.iter().all(|(name, value)| !self.lists.contains(name) || matches!(value, Value::List(_)))
            && let Ok(Value::Position(matched)) = solver.evaluate(self.pattern, &at)
            && solver.identity(&matched)?.summands == solver.identity(position)?.summands
        {
            return Ok(at.into_iter().map(|(_, value)| value).collect());
        }
        let (position, pattern) = (brief(position), brief(self.pattern));
        Err(Fault::unsettled(format!("play reaches {position}, which is not of the form {pattern}")))
    }

    /// The position that the strategy names at `from`, legal or not.
    pub fn target(&self, from: &Position, point: &[Value], solver: &Solver) -> Result<Reply, Fault> {
        let value = Machine::new(&solver.answering()).run(&self.program, point);
        let reply = |value: Value| {
            let target = match self.refilled(&value, point) {
                Some(sum) => as_position(&solver.evaluate_answer(&sum)?, from, solver)?,
                None => as_position(&value, from, solver)?,
            };
            let Some(target) = target.map(|target| Position { misere: from.misere, ..target }) else {
                return Ok(self.unassigned(&value));
            };
            let has_other_brackets =
                from.summands.iter().flat_map(|summand| &summand.fields).any(|field| !field.is_number())
                    && Likeness::of(&[from.clone().into()]).strange_field_in(&target.clone().into()).is_some();
            Ok(if has_other_brackets && !solver.is_move(from, &target)? {
                self.unassigned(&value)
            } else {
                Reply::Move(target)
            })
        };
        match value.and_then(reply) {
            Err(fault @ (Fault::DivisionByZero | Fault::Undefined(_) | Fault::InvalidPosition(_))) => {
                Ok(Reply::Blunder(format!("your strategy gives no position: {fault}")))
            }
            Err(Fault::WrongKind(slip)) => Ok(Reply::Unreadable(format!("Your strategy mixes kinds of value: {slip}"))),
            reply => reply,
        }
    }

    fn unassigned(&self, fields: &Value) -> Reply {
        let (fields, pattern) = (fields.brief(), brief(self.pattern));
        Reply::Unreadable(format!(
            "{fields} does not say which game each number belongs to, or has other brackets than the fields. Write positions in full, as in {pattern}"
        ))
    }

    /// A pattern that is a sum, with these bare fields for its arguments if they are as many. The position itself may
    /// have fewer, as Chomp drops its empty rows.
    fn refilled(&self, value: &Value, point: &[Value]) -> Option<Term> {
        let (Value::Tuple(fields) | Value::List(fields)) = value else { return None };
        let (mut fields, mut summands, mut pending) = (fields.iter(), Vec::new(), vec![self.pattern]);
        while let Some(term) = pending.pop() {
            match term.kind() {
                TermKind::Call(Function::Misere, _) | TermKind::Binary(Operator::Add, ..) => {
                    pending.extend(term.kind().children().into_iter().rev());
                }
                TermKind::Position(game, arguments) => {
                    let own = written_fields(game, arguments).iter().map(|_| fields.next().cloned().map(Term::literal));
                    summands.push(Term::new(TermKind::Position(game.clone(), own.collect::<Option<_>>()?)));
                }
                _ => return None,
            }
        }
        let sum = Term::joined(Operator::Add, &summands).filter(|_| summands.len() > 1 && fields.next().is_none())?;
        Some(sum.at(&self.bindings(point)))
    }

    pub fn bindings(&self, point: &[Value]) -> Bindings {
        self.names.iter().cloned().zip(point.iter().cloned()).collect()
    }

    /// The verdict, if the strategy's reply at `from` cannot be read.
    pub fn unreadable_at(&self, from: &Position, point: &[Value], solver: &Solver) -> Option<Verdict> {
        let Ok(Reply::Unreadable(why)) = self.target(from, point, solver) else { return None };
        Some(Verdict::unreadable(format!("{why}.")))
    }

    fn choose(&self, from: &Position, point: &[Value], solver: &Solver) -> Result<Reply, Fault> {
        Ok(match self.target(from, point, solver)? {
            Reply::Move(target) if !solver.is_move(from, &target)? => {
                Reply::Blunder(format!("your strategy says {}, which is not a legal move", brief(target)))
            }
            reply => reply,
        })
    }

    /// Tells how the student loses from `start`, where the strategy fails. `point` is its values.
    pub fn tell_defeat(&self, start: &Position, point: &[Value], solver: &Solver) -> String {
        let mut story = String::new();
        if self.play_on(start, point, solver, &mut story).is_err() {
            story.push_str(match story.is_empty() {
                true => "\n  your strategy does not move to a losing position",
                false => "\n  … and your opponent keeps a winning position to the end",
            });
        }
        story
    }

    fn play_on(&self, start: &Position, point: &[Value], solver: &Solver, story: &mut String) -> Result<(), Fault> {
        let mut tell = |line: &str| {
            story.extend(["\n  ", line]);
            Ok(())
        };
        let (mut position, mut point) = (start.clone(), point.to_vec());
        for round in 0..MOVES_SHOWN / 2 {
            let target = match self.choose(&position, &point, solver)? {
                Reply::Move(target) => target,
                Reply::Blunder(why) | Reply::Unreadable(why) => return tell(&why),
            };
            if solver.class(&target)? == OutcomeClass::Draw {
                return tell(&format!("you move to {}, which is only a draw", brief(&target)));
            }
            let remark = if round == 0 { ", which is winning for your opponent" } else { "" };
            tell(&format!("you move to {}{remark}", brief(&target)))?;
            let Some(reply) = solver.winning_moves(&target)?.into_iter().next() else {
                return tell(if target.misere {
                    "your opponent has no move, and so wins in misère play"
                } else {
                    "your opponent has won"
                });
            };
            tell(&format!("your opponent moves to {}", brief(&reply)))?;
            if !solver.has_move(&reply)? {
                return tell("you have no move, and lose");
            }
            point = self.point_of(&reply, solver)?;
            position = reply;
        }
        Err(Fault::unsettled("the game is too long to show"))
    }

    /// Plays against every defence, by breadth-first search. Only a failure that meets `range` loses.
    pub fn play_out(&self, start: &Position, range: &Term, solver: &Solver) -> Result<Playout, Fault> {
        // Each position at the student's turn, with the one before it and the move made there.
        let mut turns = indexmap::IndexMap::<Vec<Summand>, Option<(usize, Position)>>::new();
        let second = solver.outcome(start)? == Outcome::Losing;
        for opening in if second { solver.ordered_options(start)? } else { vec![start.clone()] } {
            turns.insert(opening.summands, None);
        }
        let at = |summands: &Vec<Summand>| Position { misere: start.misere, summands: summands.clone(), mover: None };
        let (mut next, mut outside) = (0, None);
        while let Some(position) = turns.get_index(next).map(|(summands, _)| at(summands)) {
            if solver.has_move(&position)? {
                let point = self.point_of(&position, solver)?;
                match self.choose(&position, &point, solver)? {
                    Reply::Move(target) if solver.is_losing(&target)? => {
                        let target = in_place(&position, target, solver)?;
                        for reply in solver.ordered_options(&target)? {
                            turns.entry(reply.summands).or_insert_with(|| Some((next, target.clone())));
                        }
                    }
                    _ if point.iter().any(|value| Sort::of(value) == Sort::NEGATIVE)
                        || solver.evaluate(range, &self.bindings(&point)) != Ok(true.into()) =>
                    {
                        outside.get_or_insert(position);
                    }
                    _ => {
                        let mut game = vec![position];
                        while let Some((earlier, target)) = &turns[next] {
                            let before = turns.get_index(*earlier).map_or(&target.summands, |(summands, _)| summands);
                            game.extend([target.clone(), at(before)]);
                            next = *earlier;
                        }
                        game.extend(second.then(|| start.clone()));
                        game.reverse();
                        return Ok(Playout::Lost(game));
                    }
                }
            }
            next += 1;
        }
        let left_out = |position| format!("play reaches {}, which the question's range leaves out", brief(position));
        outside.map_or(Ok(Playout::Won { turns: turns.len() }), |position| Err(Fault::unsettled(left_out(position))))
    }
}

/// Writes out a game that ends at the student's turn.
pub(super) fn tell_game(game: &[Position]) -> String {
    let mut story = format!("the game starts at {}", brief(&game[0]));
    let skipped = game.len().saturating_sub(1 + MOVES_SHOWN);
    if skipped > 0 {
        let _ = write!(story, "\n  … {skipped} moves later it is at {}", brief(&game[skipped]));
    }
    for (index, position) in game.iter().enumerate().skip(1 + skipped) {
        let mover = if (game.len() - index) % 2 == 1 { "your opponent moves" } else { "you move" };
        let _ = write!(story, "\n  {mover} to {}", brief(position));
    }
    story
}

/// A legal target as the game has it, with every heap in its place.
fn in_place(from: &Position, target: Position, solver: &Solver) -> Result<Position, Fault> {
    let changed = from.summands.iter().zip(&target.summands).filter(|(before, after)| before != after).count();
    let unordered = |summand: &Summand| summand.game.is_unordered();
    if from.summands.len() == target.summands.len() && changed == 1 && !target.summands.iter().any(unordered) {
        return Ok(target);
    }
    let (options, wanted) = (solver.ordered_options(from)?, solver.identity(&target)?);
    if options.iter().any(|option| option.summands == target.summands) {
        return Ok(target);
    }
    for option in options {
        if solver.identity(&option)?.summands == wanted.summands {
            return Ok(option);
        }
    }
    Ok(target)
}

/// A strategy's value as a position. Fields without a game's name belong to the games of `from`, if they fit those.
fn as_position(value: &Value, from: &Position, solver: &Solver) -> Result<Option<Position>, Fault> {
    let Some(first) = from.summands.first() else { return Err(Fault::undefined("there is no game to move in")) };
    let fields = match (value, &first.fields[..]) {
        (Value::Position(position), _) => return Ok(Some((**position).clone())),
        (_, [only]) if from.summands.len() == 1 && !only.is_number() => std::slice::from_ref(value),
        (Value::Tuple(fields) | Value::List(fields), _) => fields,
        _ => std::slice::from_ref(value),
    };
    if from.summands.len() == 1
        || from.summands.iter().all(|summand| summand.game == first.game && summand.game.is_one_heap())
    {
        return solver.position(&first.game, fields).map(Some);
    }
    if fields.len() != from.summands.iter().map(|summand| summand.fields.len()).sum::<usize>() {
        return Ok(None);
    }
    let (mut sum, mut rest) = (Position::default(), fields);
    for summand in &from.summands {
        let (own, others) = rest.split_at(summand.fields.len());
        sum.summands.extend(solver.position(&summand.game, own)?.summands);
        rest = others;
    }
    Ok(Some(sum))
}

/// A position's arguments, or the entries of the one collection that a built-in game spreads.
fn written_fields<'t>(game: &GameTerm, arguments: &'t [Term]) -> &'t [Term] {
    match arguments {
        _ if matches!(game, GameTerm::Fixed(GameId::Written(_))) => arguments,
        [only] if let TermKind::Collection(_, entries) = only.kind() => entries,
        _ => arguments,
    }
}

/// Then nothing says which of that game's heaps a list stands for.
fn names_a_game_twice(pattern: &Term) -> bool {
    let mut games = Vec::new();
    let is_again = |term: &Term| {
        let TermKind::Position(game, _) = term.kind() else { return false };
        games.push(game.clone());
        games[..games.len() - 1].contains(game)
    };
    pattern.find(is_again).is_some()
}

/// Lines the pattern's arguments up with the summands' fields. The caller checks the result.
fn match_sum(
    pattern: &Term,
    lists: &[Name],
    summands: &mut &[Summand],
    found: &mut Bindings,
    solver: &Solver,
) -> Result<(), Fault> {
    match pattern.kind() {
        TermKind::Call(Function::Misere, _) | TermKind::Binary(Operator::Add, ..) => pattern
            .kind()
            .children()
            .into_iter()
            .try_for_each(|summand| match_sum(summand, lists, summands, found, solver)),
        TermKind::Position(game, arguments)
            if let [only] = &arguments[..]
                && let Some(list) = only.as_variable().filter(|name| lists.contains(name))
                && summands.first().is_none_or(|first| first.fields.iter().all(Value::is_number)) =>
        {
            let is_own = |it: &&Summand| match game {
                GameTerm::Fixed(game) => it.game == *game,
                _ => it.game == summands[0].game,
            };
            let most = if matches!(game, GameTerm::Fixed(game) if !game.is_one_heap()) { 1 } else { summands.len() };
            let (own, rest) = summands.split_at(summands.iter().take(most).take_while(is_own).count());
            *summands = rest;
            found.push((list.clone(), Value::List(own.iter().flat_map(|it| it.fields.iter().cloned()).collect())));
            Ok(())
        }
        TermKind::Position(game, arguments) => {
            let arguments = written_fields(game, arguments);
            let one_heap = !matches!(game, GameTerm::Fixed(game) if !game.is_one_heap());
            let (own, rest) = summands.split_at(summands.len().min(if one_heap { arguments.len() } else { 1 }));
            *summands = rest;
            let fields = own.iter().flat_map(|summand| &summand.fields).chain(std::iter::repeat(&Value::Int(0)));
            arguments.iter().zip(fields).try_for_each(|(argument, field)| match_field(argument, field, found, solver))
        }
        _ => Ok(()),
    }
}

fn match_field(pattern: &Term, field: &Value, found: &mut Bindings, solver: &Solver) -> Result<(), Fault> {
    match (pattern.kind(), field.items()) {
        (TermKind::Var(name), _) => found.push((name.clone(), field.clone())),
        (TermKind::Collection(_, patterns), Some(items)) => {
            patterns.iter().zip(items).try_for_each(|(pattern, item)| match_field(pattern, item, found, solver))?;
        }
        (_, None) if let Some((name, value)) = pattern.solved_for(&Term::literal(field.clone())) => {
            found.push((name, solver.evaluate(&value, &[])?));
        }
        _ => {}
    }
    Ok(())
}
