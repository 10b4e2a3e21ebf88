//! Proves or refutes a claim.

use super::candidate::{Candidate, Counterexample, Judgement};
use super::context::{Context, SharedBudget};
use super::goal::{GoalKind, UniversalGoal};
use super::{QuestionError, shares, stages};
use crate::games::induction::{Assertion, GameTheorem, Statement};
use crate::games::rules::Rulebook;
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::syntax::mirrored_halves;
use crate::language::term::{Binder, Domain, Operator, Pattern, Quantifier, Range, Term, TermKind, Variable};
use crate::language::value::{Bindings, Name, Sort, Value};
use crate::meter::{Meter, on_deep_stack};
use crate::verdict::Grounds;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    Proved(GameTheorem),
    /// True by a complete search, or up to `tested_up_to`.
    Holds(Grounds),
    /// The values are those of the free variables and leading `forall`s. The claim is false there,
    /// or has no value for the reason given.
    Refuted {
        at: Bindings,
        fault: Option<Fault>,
        /// Unless it was evaluated there, it may have no value although no reason is given.
        is_replayed: bool,
        grounds: Grounds,
    },
    /// The text says why, and how far the search went.
    Undecided(String),
}

/// Proves or refutes a claim. Free variables range over the naturals. An error is a fault in the
/// games' rules, or a claim that is not a statement.
pub(crate) fn prove(claim: &Term, rules: &Rulebook, tested_up_to: Option<u64>, meter: &Meter) -> Result<Truth, Fault> {
    if let Some(name) = misused_natural(claim) {
        return Err(Fault::undefined(format!(
            "`{name}` is unknown, so is taken for a natural number, but is not used as one"
        )));
    }
    let context = Context { rules, budget: SharedBudget::ChargedTo(meter) };
    match on_deep_stack(|| settle(claim, context, tested_up_to, meter)) {
        Ok(truth) => Ok(truth),
        Err(QuestionError::EmptyRange) => {
            Err(Fault::InvalidPosition("no values of the variables make the claim's positions valid".into()))
        }
        Err(QuestionError::Fault { fault, .. }) if fault.is_undecided() => {
            Ok(Truth::Undecided(format!("It could not be examined: {fault}.")))
        }
        Err(QuestionError::Fault { fault: fault @ Fault::DivisionByZero, at }) => {
            Ok(Truth::Refuted { at, fault: Some(fault), is_replayed: true, grounds: Grounds::Computed })
        }
        // A fault at the very first values is a slip in the claim, such as a wrong number of fields.
        Err(QuestionError::Fault { fault: fault @ Fault::Undefined(_), at })
            if at.iter().any(|(_, value)| *value != Value::Int(0)) =>
        {
            Ok(Truth::Refuted { at, fault: Some(fault), is_replayed: true, grounds: Grounds::Computed })
        }
        Err(QuestionError::Fault { fault, .. }) => Err(fault),
    }
}

/// A free variable that stands as a statement or a set, as the `composite` of `n is prime or composite` does.
fn misused_natural(claim: &Term) -> Option<Name> {
    use Operator::{And, Iff, Implies, In, Or};
    let free = on_deep_stack(|| claim.free_variables());
    let marks = Vec::from_iter(free.into_iter().map(|name| (name.clone(), Term::var(&Name::fresh(&name)))));
    let mut misused = Vec::new();
    on_deep_stack(|| claim.substitute(&marks)).find(|term| {
        let operands = match term.kind() {
            TermKind::Binary(And | Or | Implies | Iff, a, b) => vec![a, b],
            TermKind::Not(operand) | TermKind::If(operand, ..) | TermKind::Binary(In, _, operand) => vec![operand],
            TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _)
                if let Range::In(members) = &binder.range =>
            {
                vec![members]
            }
            _ => vec![],
        };
        misused.extend(operands.into_iter().filter(|operand| operand.as_variable().is_some()).cloned());
        false
    });
    marks.into_iter().find(|(_, mark)| misused.contains(mark)).map(|(name, _)| name)
}

/// Whether a search through an axis can reach every member of the range.
fn is_searchable(range: &Range, earlier: &[Variable]) -> bool {
    let Range::In(members) = range else { return true };
    let sort = |Variable { name, range }: &Variable| (name.clone(), range.sort(|bound| bound.sort(Sort::ANY)));
    let is_interval = matches!(members.kind(), TermKind::Binary(Operator::Range, ..));
    let sorts: Vec<_> = earlier.iter().map(sort).collect();
    members.is_closed() || (is_interval && members.sort_with(&sorts, Sort::ANY).members().fits(Sort::NATURAL))
}

/// That `body` holds at all values of the variables.
pub(super) fn for_all(variables: Vec<Variable>, body: &Term) -> Statement {
    Statement { domain: Domain { variables, condition: None }, assertion: Assertion::Holds(body.clone()) }
}

/// What a theorem must state, to prove this claim.
pub(super) fn statement_of(claim: &Term) -> Statement {
    let (variables, body) = claim.opening_while(Quantifier::Forall, is_searchable);
    for_all(variables, body)
}

pub(super) fn settle(
    claim: &Term,
    context: Context,
    tested_up_to: Option<u64>,
    meter: &Meter,
) -> Result<Truth, QuestionError> {
    let statement = statement_of(claim);
    let signed = |body: &Term, at: Bindings| match mirrored_halves(body) {
        Some(halves) => with_signs(halves, at, context, meter).unwrap_or_default(),
        None => at,
    };
    let placed = |error| match error {
        QuestionError::Fault { fault, at } => {
            QuestionError::Fault { fault, at: signed(statement.assertion.subject(), at) }
        }
        other => other,
    };
    let judgement = judge(&statement, context, tested_up_to, meter).map_err(placed)?;
    if matches!(judgement, Judgement::Open(_))
        && statement.domain.variables.is_empty()
        && let Some(truth) = settle_by_example(claim, context, meter)?
    {
        return Ok(truth);
    }
    Ok(match truth_of(&statement, judgement).map_err(placed)? {
        Truth::Refuted { at, fault, is_replayed, grounds } => {
            let extend = |solver: &Solver| with_inner_witnesses(statement.assertion.subject(), at, solver);
            let (rest, at) = context.solve(shares::INNER_WITNESSES, meter, extend);
            Truth::Refuted { at: signed(rest, at), fault, is_replayed, grounds }
        }
        truth => truth,
    })
}

/// A counterexample whose last variable ranges over the integers, with that one's sign and the values of any after it.
fn with_signs(halves: [Term; 2], mut at: Bindings, context: Context, meter: &Meter) -> Option<Bindings> {
    let (is_negative, inner) = [false, true].into_iter().zip(halves).find_map(|(is_negative, half)| {
        match settle(&half.at(&at), context, None, meter) {
            Ok(Truth::Refuted { at, .. }) | Err(QuestionError::Fault { at, .. }) => Some((is_negative, at)),
            _ => None,
        }
    })?;
    if is_negative {
        let (_, size) = at.last_mut()?;
        *size = (-size.as_integer()?).into();
    }
    Some([at, inner].concat())
}

/// An example settles `exists`, and the search for a counterexample is the way to find one.
fn settle_by_example(claim: &Term, context: Context, meter: &Meter) -> Result<Option<Truth>, QuestionError> {
    let (variables, body) = claim.opening_while(Quantifier::Exists, is_searchable);
    if variables.is_empty() {
        return Ok(None);
    }
    let refuted = |grounds| Some(Truth::Refuted { at: vec![], fault: None, is_replayed: true, grounds });
    Ok(match judge(&for_all(variables, &body.negated()), context, None, meter)? {
        Judgement::Fails(Counterexample { mismatch: Some(()), grounds, .. }) => Some(Truth::Holds(grounds)),
        // A counterexample that was not replayed may be a place where the claim has no value.
        Judgement::Fails(_) | Judgement::Open(_) => None,
        Judgement::Proved(_) => refuted(Grounds::Computed),
        Judgement::Holds(grounds, _) => refuted(grounds),
        Judgement::Disagreement(how) => Some(Truth::Undecided(how)),
        Judgement::BadQuestion(error) => return Err(error),
    })
}

fn truth_of(statement: &Statement, judgement: Judgement<()>) -> Result<Truth, QuestionError> {
    let (variables, body) = (&statement.domain.variables, statement.assertion.subject());
    let is_quantified = |term: &Term| matches!(term.kind(), TermKind::Quantified(..) | TermKind::Least(..));
    Ok(match judgement {
        // With nothing quantified, the decision procedure has only worked a value out.
        Judgement::Proved(_) if variables.is_empty() && body.find(is_quantified).is_none() => {
            Truth::Holds(Grounds::Computed)
        }
        Judgement::Proved(theorem) => Truth::Proved(theorem),
        Judgement::Holds(grounds, _) => Truth::Holds(grounds),
        Judgement::Fails(Counterexample { point, mismatch, grounds }) => {
            let at = variables.iter().map(|variable| variable.name.clone()).zip(point).collect();
            Truth::Refuted { at, fault: None, is_replayed: mismatch.is_some(), grounds }
        }
        Judgement::Open(reason) | Judgement::Disagreement(reason) => Truth::Undecided(reason),
        Judgement::BadQuestion(error) => return Err(error),
    })
}

pub(super) fn judge(
    statement: &Statement,
    context: Context,
    tested_up_to: Option<u64>,
    meter: &Meter,
) -> Result<Judgement<()>, QuestionError> {
    let Statement { domain, assertion } = statement;
    let goal = UniversalGoal::new(context, GoalKind::Claim, assertion.subject(), domain.clone(), tested_up_to)?;
    let compare = &|_: &Solver, _: &[Value], truth: &Value| Ok((*truth != Value::Bool(true)).then_some(()));
    match stages::judge(&goal, context, meter, &Candidate { statement, compare }) {
        holds @ (Judgement::Proved(_) | Judgement::Holds(..)) => match goal.has_a_position_that_is_never_valid(context)
        {
            Some(false) => Ok(holds),
            Some(true) => Err(QuestionError::EmptyRange),
            None => Ok(Judgement::Open("No values were found that make the claim's positions valid.".into())),
        },
        judgement => Ok(judgement),
    }
}

/// Extends a counterexample over the leading `forall`s that are still in `body`, and gives what follows those.
fn with_inner_witnesses<'t>(mut body: &'t Term, mut at: Bindings, solver: &Solver) -> (&'t Term, Bindings) {
    while let TermKind::Quantified(Quantifier::Forall, binder @ Binder { pattern: Pattern::Name(name), .. }, inner) =
        body.kind()
        && at.iter().all(|(earlier, _)| earlier != name)
        && let Ok(witness) = solver.evaluate(&Term::new(TermKind::Least(binder.clone(), inner.negated())), &at)
    {
        at.push((name.clone(), witness));
        body = inner;
    }
    (body, at)
}
