//! The input that suits each part. It is found from the question's words and the game's moves, never from the answer.

use serde::Serialize;
use serde_json::Value as Json;

use super::html;
use super::scene::{STEPS, Scene};
use crate::course::{Conventions, Drawn, Exercise, Part, Question};
use crate::games::solve::Solver;
use crate::grading::kinds::start_of;
use crate::language::syntax::characters::capitalised;
use crate::language::syntax::{Leading, denial};
use crate::language::term::{Clause, Shape, Term, TermKind};
use crate::language::value::{Name, Sort, Value};
use crate::meter::Meter;
use crate::output::report::html::prose;

const MOST_COLUMNS: usize = 64;
const MOST_ROWS: usize = 24;
const MOST_MEMBERS: usize = 120;

/// Whatever else it offers, each input writes the text of the answer, which can also be typed.
#[derive(Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub(super) enum Input {
    /// Buttons, of which one is chosen.
    One {
        options: Vec<Choice>,
    },
    /// Buttons, of which any are chosen. The answer lists them between `brackets`, or is `none`.
    Some {
        options: Vec<Choice>,
        brackets: [&'static str; 2],
        none: &'static str,
    },
    Moves {
        scene: Scene,
        many: bool,
    },
    Graph {
        start: String,
    },
    Table {
        columns: Axis,
        rows: Option<Axis>,
    },
    /// True, or false with a value for each variable.
    Claim {
        variables: Vec<String>,
    },
    Example {
        variables: Vec<String>,
    },
    Formula {
        variables: Vec<String>,
    },
    Proof,
    Line,
    /// A line for a value in Conway's notation.
    Game,
    Prose,
}

#[derive(Debug, Serialize)]
pub(super) struct Choice {
    label: Json,
    /// What it writes.
    text: String,
}

/// The headings along one side of a table.
#[derive(Debug, Serialize)]
pub(super) struct Axis {
    name: String,
    labels: Vec<String>,
}

impl Input {
    pub fn of(exercise: &Exercise, drawn: &Drawn, part: &Part) -> Input {
        let (meter, rules) = (Meter::standard(), &drawn.rules.rulebook);
        let names = |names: Vec<&Name>| names.into_iter().map(ToString::to_string).collect::<Vec<_>>();
        let position = |term| meter.within(STEPS, |meter| start_of(part, term, &Solver::new(rules, meter)).ok());
        let moves = |term, many| position(term).map(|start| Input::Moves { scene: Scene::of(&start, rules), many });
        let question = &drawn.parts[part.index()].question;
        let opening = |claim: &Term| names(Leading::of(claim).variables.iter().map(|it| &it.name).collect());
        let input = match question {
            Question::Outcome(_) => Some(winners(&exercise.conventions().for_question(question))),
            Question::Move(start) => moves(start, false),
            Question::Moves(start) => moves(start, true),
            Question::Graph(start) => position(start).map(|start| Input::Graph { start: start.to_string() }),
            Question::Value(of) => meter.within(STEPS, |meter| {
                let solver = Solver::new(rules, meter);
                table(of, &solver)
                    .or_else(|| members(of, &solver))
                    .or(of.sort(Sort::ANY).may_hold(Sort::PARTISAN).then_some(Input::Game))
            }),
            Question::Formula { domain, .. } | Question::Strategy { domain, .. } => {
                Some(Input::Formula { variables: names(domain.variables.iter().map(|it| &it.name).collect()) })
            }
            Question::Claim(claim) => Some(Input::Claim { variables: opening(claim) }),
            Question::Example(claim) => Some(Input::Example { variables: opening(&denial(claim)) }),
            Question::Choice(options) => {
                let options =
                    options.iter().map(|(label, _)| Choice { label: html(prose::heading(label)), text: label.clone() });
                Some(Input::Some { options: options.collect(), brackets: ["", ""], none: "none" })
            }
            Question::Proof(_) => Some(Input::Proof),
            Question::Text => Some(Input::Prose),
        };
        input.unwrap_or(Input::Line)
    }
}

fn winners(conventions: &Conventions) -> Input {
    let by_turn = Conventions { players: None, ..conventions.clone() };
    let choice = |class| {
        let name = capitalised(&conventions.clause_for(class));
        Choice { label: html(prose::heading(&name)), text: by_turn.word_for(class).to_owned() }
    };
    Input::One { options: conventions.classes().map(choice).collect() }
}

fn table(of: &Term, solver: &Solver) -> Option<Input> {
    let (outer, entry) = axis(of, solver)?;
    let (rows, columns, cell) = match entry.and_then(|entry| axis(entry, solver)) {
        Some((inner, cell)) => (Some(outer), inner, cell),
        None => (None, outer, entry),
    };
    let is_nested = |cell: &Term| matches!(cell.kind(), TermKind::Collection(..) | TermKind::Comprehension(..));
    let fits = rows.as_ref().is_none_or(|rows| rows.labels.len() <= MOST_ROWS);
    (fits && !cell.is_some_and(is_nested)).then_some(Input::Table { columns, rows })
}

/// The headings of a list whose length the question states, and the term for each entry if they share one.
fn axis<'t>(list: &'t Term, solver: &Solver) -> Option<(Axis, Option<&'t Term>)> {
    let (name, labels, entry): (_, Vec<String>, _) = match list.kind() {
        TermKind::Comprehension(Shape::List, entry, clauses) => {
            let [Clause::For(name, source)] = &clauses[..] else { return None };
            let values = solver.evaluate(Some(source).filter(|source| is_spelt_out(source))?, &[]).ok()?;
            (name.to_string(), values.items()?.iter().map(Value::to_string).collect(), Some(entry))
        }
        TermKind::Collection(Shape::List, entries) => {
            let nested = entries.iter().find(|entry| matches!(entry.kind(), TermKind::Collection(..)));
            ("entry".to_owned(), (1..=entries.len()).map(|place| place.to_string()).collect(), nested)
        }
        _ => return None,
    };
    (1..=MOST_COLUMNS).contains(&labels.len()).then_some((Axis { name, labels }, entry))
}

/// For `{n for n in 0..22 if …}`, the values that the condition chooses from.
fn members(of: &Term, solver: &Solver) -> Option<Input> {
    let TermKind::Comprehension(Shape::Set, member, clauses) = of.kind() else { return None };
    let ranges: Vec<Clause> = clauses.iter().filter(|clause| matches!(clause, Clause::For(..))).cloned().collect();
    let is_computed = |part: &Term| !matches!(part.kind(), TermKind::Var(_) | TermKind::Collection(Shape::Tuple, _));
    let is_plain = member.find(is_computed).is_none() && ranges.iter().all(|range| is_spelt_out(range.term()));
    if !is_plain || ranges.len() == clauses.len() {
        return None;
    }
    let all = solver.evaluate(&Term::new(TermKind::Comprehension(Shape::List, member.clone(), ranges)), &[]).ok()?;
    let all = all.items().filter(|all| all.len() <= MOST_MEMBERS)?;
    let texts: indexmap::IndexSet<String> = all.iter().map(Value::to_string).collect();
    let options = texts.into_iter().map(|text| Choice { label: html(prose::heading(&text)), text }).collect();
    Some(Input::Some { options, brackets: ["{", "}"], none: "{}" })
}

/// Whether a range can be read off the question, so that showing its values tells nothing.
fn is_spelt_out(range: &Term) -> bool {
    use TermKind::*;
    range.find(|part| !matches!(part.kind(), Literal(_) | Var(_) | Negate(_) | Binary(..) | Collection(..))).is_none()
}
