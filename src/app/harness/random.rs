//! Seeded random answers, each with the status that the naive solver says it deserves.
//!
//! The naive solver knows only the moves, so a fault in a faster solver or in the grader shows as a
//! disagreement.

use libtest_mimic::{Completion, Failed};

use crate::course::{Conventions, Course, DrawnPart, Part, Question};
use crate::games::solve::Solver;
use crate::grading::kinds::{Prepared, start_of};
use crate::language::fault::Fault;
use crate::language::points::{Sampler, random_failure, scaled};
use crate::language::term::{Domain, Quantifier, Term};
use crate::language::value::{Bindings, OutcomeClass, Position, Value, show_bindings};
use crate::meter::{Meter, on_deep_stack};
use crate::verdict::Status;

const CASES: usize = 32;
/// Each answer about all positions needs a proof or a search of its own.
const COSTLY_CASES: usize = 4;
const LARGEST_VALUE: u64 = 7;
/// An answer takes a coin toss and two picks among moves, besides a choice for each variable.
const OWN_CHOICES: usize = 3;
const NAIVE_STEPS: u64 = 60_000_000;

/// An answer, and the statuses that would be fair.
struct RandomAnswer {
    answer: String,
    fair: &'static [Status],
}

impl RandomAnswer {
    fn correct_if(is_right: bool, answer: impl ToString) -> Option<Self> {
        Some(Self { answer: answer.to_string(), fair: if is_right { &[Status::Correct] } else { &[Status::Wrong] } })
    }
}

/// Formulas and strategies are made by changing the solution at one point.
pub(super) fn applies(part: &DrawnPart) -> bool {
    match part.question {
        Question::Proof(_) | Question::Text | Question::Strategy { from: Some(_), .. } => false,
        Question::Formula { .. } | Question::Strategy { .. } => part.solution.is_some(),
        Question::Claim(ref claim) => !claim.opening(Quantifier::Forall).0.is_empty(),
        _ => true,
    }
}

pub(super) fn agree_with_naive_solver(course: &Course, part: &Part) -> Result<Completion, Failed> {
    let exercise = course.exercise_of(part);
    let drawn = exercise.draw(0)?;
    let (keys, question) = (&drawn.parts[part.index()], Prepared::new(course, part, drawn)?);
    let variables = match &keys.question {
        Question::Claim(claim) => claim.opening(Quantifier::Forall).0,
        Question::Example(claim) => claim.opening(Quantifier::Exists).0,
        other => other.domain().map(|domain| domain.variables.clone()).unwrap_or_default(),
    };
    let largest = part.tested_up_to.map_or(LARGEST_VALUE, |(bound, _)| bound.min(LARGEST_VALUE));
    let meter = Meter::with_limits(NAIVE_STEPS, Meter::standard().bytes_left());
    let solution = keys.solution.as_ref().map(|sample| sample.filled(exercise.file(), drawn)).transpose()?;
    let naive = Solver::naive(&drawn.rules.rulebook, &meter);
    let oracle = NaiveOracle {
        naive: &naive,
        sampler: Sampler { variables: &variables, largest, host: &naive },
        solution: solution.and_then(|solution| question.read_expression(&solution.text)),
        question: &question,
        part,
        conventions: exercise.conventions().for_question(&keys.question),
    };
    let mut graded = false;
    let disagreement = |choices: &[u64]| {
        // Where the naive solver cannot reach, other choices are tried a few times.
        let turned = |turn: usize| Vec::from_iter(choices.iter().map(|choice| choice.rotate_left(5 * turn as u32)));
        let mut attempts = (0..CASES).filter_map(|turn| oracle.case(&keys.question, &turned(turn)).transpose());
        let RandomAnswer { answer, fair } =
            match attempts.find(|case| !case.as_ref().is_err_and(Fault::is_undecided))? {
                Ok(case) => case,
                Err(fault) => return Some(fault.to_string()),
            };
        graded = true;
        let verdict = question.judge(&answer);
        let (status, feedback) = (verdict.status(), &verdict.feedback);
        (!fair.contains(&status))
            .then(|| format!("`{answer}` is {} by the naive solver, but was graded {status}: {feedback}", fair[0]))
    };
    let cases = std::iter::repeat_n(u64::BITS, if keys.question.domain().is_some() { COSTLY_CASES } else { CASES });
    match on_deep_stack(|| random_failure(OWN_CHOICES + variables.len(), cases, disagreement)) {
        Some(message) => Err(message.into()),
        None if graded => Ok(Completion::Completed),
        None => Ok(Completion::ignored_with("beyond the naive solver")),
    }
}

/// The term's value at a point, or `None` if the point lies outside the question's range.
pub(super) fn value_in_range(
    term: &Term,
    domain: &Domain,
    point: &Bindings,
    solver: &Solver,
) -> Result<Option<Value>, Fault> {
    let value = match domain.condition.as_ref().map(|condition| solver.evaluate(condition, point)) {
        None | Some(Ok(Value::Bool(true))) => solver.evaluate(term, point).map(Some),
        Some(unmet) => unmet.map(|_| None),
    };
    if matches!(value, Err(Fault::InvalidPosition(_))) { Ok(None) } else { value }
}

struct NaiveOracle<'a> {
    naive: &'a Solver<'a>,
    sampler: Sampler<'a>,
    solution: Option<Term>,
    question: &'a Prepared,
    part: &'a Part,
    conventions: Conventions,
}

impl NaiveOracle<'_> {
    fn case(&self, question: &Question, choices: &[u64]) -> Result<Option<RandomAnswer>, Fault> {
        let Some(point) = self.sampler.chosen(&choices[OWN_CHOICES..])? else { return Ok(None) };
        let (heads, picks) = (choices[0] <= u64::MAX / 2, &choices[1..OWN_CHOICES]);
        let position = |term| start_of(self.part, term, self.naive);
        Ok(match question {
            Question::Outcome(start) => {
                let classes: Vec<OutcomeClass> = self.conventions.classes().collect();
                let guess = *picked(picks[0], &classes);
                RandomAnswer::correct_if(self.naive.class(&position(start)?)? == guess, guess.letter())
            }
            Question::Move(start) => self.moves(&position(start)?, &picks[..1], heads, false)?,
            Question::Moves(start) => self.moves(&position(start)?, picks, heads, true)?,
            Question::Graph(start) => self.edge(&position(start)?, picks[0], heads)?,
            Question::Value(of) => match self.naive.evaluate(of, &[])? {
                value if heads => RandomAnswer::correct_if(true, value),
                value => another(&value).and_then(|other| RandomAnswer::correct_if(false, other)),
            },
            Question::Formula { of, domain } => value_in_range(of, domain, &point, self.naive)?
                .and_then(|value| self.solution_except_at(&point, &another(&value)?, &[Status::Wrong])),
            Question::Strategy { position, domain, .. } => {
                match value_in_range(position, domain, &point, self.naive)? {
                    Some(Value::Position(from)) => self.strategy(&point, &from, picks[0])?,
                    _ => None,
                }
            }
            Question::Claim(claim) => match self.naive.evaluate(claim.opening(Quantifier::Forall).1, &point) {
                Err(Fault::InvalidPosition(_)) => None,
                holds => {
                    RandomAnswer::correct_if(holds? != Value::Bool(true), format!("false: {}", show_bindings(&point)))
                }
            },
            Question::Example(claim) => match self.naive.evaluate(claim.opening(Quantifier::Exists).1, &point) {
                Err(Fault::InvalidPosition(_)) => None,
                holds => RandomAnswer::correct_if(holds? == Value::Bool(true), show_bindings(&point)),
            },
            Question::Choice(options) => {
                let (label, claim) = picked(picks[0], options);
                let holds = self.naive.evaluate(claim, &[])? == Value::Bool(true);
                Some(RandomAnswer {
                    answer: label.clone(),
                    fair: if holds { &[Status::Partial, Status::Correct] } else { &[Status::Wrong] },
                })
            }
            Question::Proof(_) | Question::Text => None,
        })
    }

    /// Some options, taken from the winning ones alone if `careful`.
    fn moves(&self, from: &Position, picks: &[u64], careful: bool, all: bool) -> Result<Option<RandomAnswer>, Fault> {
        let winning = self.naive.winning_moves(from)?;
        let pool = if careful { winning.clone() } else { self.naive.options(from)? };
        if pool.is_empty() {
            return Ok(RandomAnswer::correct_if(winning.is_empty(), "none"));
        }
        let chosen: Vec<&Position> = picks.iter().map(|&pick| picked(pick, &pool)).collect();
        let answer = chosen.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n");
        let are_winning = chosen.iter().all(|to| winning.contains(to));
        if are_winning && all && !winning.iter().all(|to| chosen.contains(&to)) {
            return Ok(Some(RandomAnswer { answer, fair: &[Status::Partial] }));
        }
        Ok(RandomAnswer::correct_if(are_winning, answer))
    }

    /// One true edge, or the same edge backwards.
    fn edge(&self, from: &Position, pick: u64, forwards: bool) -> Result<Option<RandomAnswer>, Fault> {
        let options = self.naive.options(from)?;
        Ok((!options.is_empty()).then(|| match picked(pick, &options) {
            to if forwards => {
                RandomAnswer { answer: format!("{from} -> {to}"), fair: &[Status::Partial, Status::Correct] }
            }
            to if self.naive.is_move(to, from) == Ok(true) => {
                RandomAnswer { answer: format!("{to} -> {from}"), fair: &[Status::Partial, Status::Correct] }
            }
            to => RandomAnswer { answer: format!("{to} -> {from}"), fair: &[Status::Wrong] },
        }))
    }

    /// The solution, with a random move from one winning position.
    fn strategy(&self, point: &Bindings, from: &Position, pick: u64) -> Result<Option<RandomAnswer>, Fault> {
        let options = self.naive.options(from)?;
        if options.is_empty() || self.naive.class(from)? != OutcomeClass::Next {
            return Ok(None);
        }
        let to = picked(pick, &options);
        let fair: &[Status] =
            if self.naive.is_losing(to)? { &[Status::Correct, Status::Undecided] } else { &[Status::Wrong] };
        Ok(self.solution_except_at(point, &Position { misere: false, ..to.clone() }.into(), fair))
    }

    /// `None` where the part forbids the words that this takes.
    fn solution_except_at(&self, point: &Bindings, value: &Value, fair: &'static [Status]) -> Option<RandomAnswer> {
        let equations: Vec<String> = point.iter().map(|(name, value)| format!("{name} = {value}")).collect();
        let answer = format!("if {} then {value} else ({})", equations.join(" and "), self.solution.as_ref()?);
        self.question.read_expression(&answer).map(|_| RandomAnswer { answer, fair })
    }
}

fn picked<T>(choice: u64, options: &[T]) -> &T {
    &options[usize::try_from(scaled(choice, options.len())).unwrap_or_default()]
}

/// A value of the same kind that differs.
fn another(value: &Value) -> Option<Value> {
    match value {
        Value::Bool(truth) => Some(Value::Bool(!truth)),
        Value::Outcome(OutcomeClass::Next) => Some(Value::Outcome(OutcomeClass::Previous)),
        Value::Outcome(_) => Some(Value::Outcome(OutcomeClass::Next)),
        Value::List(items) if items.len() > 1 => Some(Value::List(items[1..].into())),
        Value::Set(items) if items.len() > 1 => Some(Value::Set(items[1..].into())),
        Value::Ordinal(_) | Value::Partisan(_) | Value::Fraction(_) => Some(Value::Int(0)),
        _ => value.as_integer().map(|number| (number + 1u8).into()),
    }
}
