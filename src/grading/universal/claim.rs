//! Judges answers of `true` and `false` to a claim.

use std::sync::OnceLock;

use super::candidate::Judgement;
use super::context::{Context, SharedBudget};
use super::inner::{Narrowing, positions_in};
use super::likeness::{Likeness, adds_several_games};
use super::range::first_outside;
use super::shares::{self, Share};
use super::truth::{Truth, for_all, judge, prove, settle, statement_of};
use super::{QuestionError, Setting, proved};
use crate::answers::claim::ClaimAnswer;
use crate::answers::reader::Misread;
use crate::games::induction::{GameTheorem, inline_games};
use crate::games::solve::Solver;
use crate::language::eval::{Host, weight};
use crate::language::fault::Fault;
use crate::language::points::Axis;
use crate::language::syntax::Leading;
use crate::language::term::{GameTerm, Quantifier, Range, Term, TermKind, Variable};
use crate::language::value::{Bindings, GameId, Name, Position, Sort, Value, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Grounds, Verdict, disagreement};

#[derive(Debug)]
pub(crate) struct ClaimQuestion {
    setting: Setting,
    claim: Term,
    variables: Vec<Variable>,
    /// Those that range over the integers.
    signed: Vec<Name>,
    body: Term,
    truth: Truth,
    /// For a false claim with no counterexample to give, the truth of its negation.
    negation: OnceLock<Option<Truth>>,
}

impl ClaimQuestion {
    /// The claim is closed.
    pub fn prepare(setting: Setting, claim: Term) -> Result<Self, QuestionError> {
        let (Leading { variables, signed, body }, meter) = (Leading::of(&claim), Meter::new(setting.budget));
        let truth = settle(&claim, setting.context(), setting.tested_up_to, &meter)?;
        let mut question = ClaimQuestion { setting, body, claim, variables, signed, truth, negation: OnceLock::new() };
        if (question.repeated().is_some() || question.would_reject_its_counterexample(&meter))
            && let Truth::Refuted { at, .. } = &mut question.truth
        {
            at.clear();
        }
        Ok(question)
    }

    /// Values that would be marked wrong must not be shown as right.
    fn would_reject_its_counterexample(&self, meter: &Meter) -> bool {
        let Some((at, _)) = self.refutation().filter(|(at, _)| !at.is_empty() && at.len() == self.variables.len())
        else {
            return false;
        };
        let found = self.check_by_evaluation(at, meter, shares::COUNTEREXAMPLE_FIRST_TRY);
        matches!(found, Ok(Found::True | Found::OutOfRange(_)))
    }

    /// The claim, if it is proved.
    pub fn theorem(&self) -> Option<GameTheorem> {
        if let Truth::Proved(theorem) = &self.truth { Some(theorem.clone()) } else { None }
    }

    /// Why the claim is neither shown true nor shown false, if so.
    pub fn obstacle(&self) -> Option<String> {
        if let Truth::Undecided(reason) = &self.truth { Some(reason.clone()) } else { None }
    }

    /// A right answer, if the claim is settled.
    pub fn expected(&self) -> Option<String> {
        match &self.truth {
            Truth::Proved(_) | Truth::Holds(_) => Some("true".to_owned()),
            Truth::Refuted { at, .. } if at.is_empty() => Some("false".to_owned()),
            Truth::Refuted { at, .. } => Some(format!("false: {}", show_bindings(at))),
            Truth::Undecided(_) => None,
        }
    }

    /// The variables of the leading `forall`s.
    pub fn leading(&self) -> &[Variable] {
        &self.variables
    }

    /// Their names.
    pub fn variables(&self) -> Vec<Name> {
        self.leading().iter().map(|variable| variable.name.clone()).collect()
    }

    /// A name that the opening `forall`s bind twice. A value for it could be either's.
    pub fn repeated(&self) -> Option<Name> {
        let (mut body, leading) = (&self.body, self.variables());
        while let TermKind::Quantified(Quantifier::Forall, binder, inner) = body.kind() {
            match binder.pattern.names().into_iter().find(|name| leading.contains(name)) {
                None => body = inner,
                name => return name,
            }
        }
        None
    }

    /// The variables past the leading ones of which one value can refute the claim.
    pub fn inner_variables(&self, meter: &Meter) -> Result<Vec<Name>, Fault> {
        let (mut walk, mut known) =
            (Narrowing { values: &[], as_position: &|_| None, meter, names: Vec::new() }, self.variables());
        walk.narrowed(&self.body, false)?;
        for name in walk.names {
            known.extend((!known.contains(&name)).then_some(name));
        }
        Ok(known.split_off(self.variables.len()))
    }

    /// Whether the claim is shown false at `at` by these values of its inner variables.
    pub fn is_refuted_by(&self, at: &Bindings, inner: &Bindings) -> bool {
        let meter = &Meter::new(self.setting.budget);
        let refutes = |as_position: &dyn Fn(&Value) -> Option<Value>| {
            let body = Narrowing { values: inner, as_position, meter, names: Vec::new() }.narrowed(&self.body, false);
            let truth = body.map(|body| prove(&body.at(at), &self.setting.rules, None, meter));
            matches!(truth, Ok(Ok(Truth::Refuted { fault: None, .. })))
        };
        let solver = Solver::new(&self.setting.rules, meter);
        let refutes_as = |model: &Position| {
            refutes(&|fields| {
                let position = solver.position(&model.summands.first()?.game, std::slice::from_ref(fields)).ok()?;
                Some(Position { misere: model.misere, ..position }.into())
            })
        };
        refutes(&|_| None) || positions_in(&self.body.at(at), &solver).iter().any(refutes_as)
    }

    /// A student's values, each as its variable's range would write it. Those of `sums` are not taken for heaps.
    pub fn conformed(&self, mut at: Bindings, sums: &[Name]) -> Result<Bindings, Misread> {
        let (meter, context) = (&Meter::new(self.setting.budget), self.setting.context());
        let mut sorts = Vec::new();
        for (place, Variable { name, range }) in self.variables.iter().enumerate().take(at.len()) {
            let given = &at[place].1;
            let conform = |solver: &Solver| {
                let models = models(range, &at[..place], solver)?;
                let likeness =
                    Likeness::of_range(&models, sums.contains(name) || range.bound().is_some_and(adds_several_games));
                weight(given, solver.meter())?;
                let value = likeness.completed(given, solver)?;
                Ok::<_, Fault>(likeness.stranger_in(&value).map(Value::kind).map_or(Ok(value), Err))
            };
            let sort = range.sort(|bound| bound.sort_with(&sorts, Sort::ANY));
            sorts.push((name.clone(), sort));
            let has_positions = sort.may_hold(Sort::POSITION);
            let may_change = has_positions || given.items().is_some();
            let conformed = match context.solve(shares::COUNTEREXAMPLE_FIRST_TRY, meter, conform) {
                Err(fault) if fault.is_undecided() && may_change => {
                    context.solve(shares::COUNTEREXAMPLE_LAST_TRY, meter, conform)
                }
                conformed => conformed,
            };
            match conformed {
                Ok(Ok(value)) => at[place].1 = value,
                Ok(Err(kind)) => {
                    let help = if has_positions { " Write a position in full, with the name of its game." } else { "" };
                    let message = format!("`{name}` cannot be {}: {kind} is out of place there.{help}", given.brief());
                    return Err(Misread::unclear(message));
                }
                Err(fault) if fault.is_undecided() && may_change && !matches!(given, Value::Position(_)) => {
                    return Err(fault.into());
                }
                Err(_) => {}
            }
        }
        Ok(at)
    }

    /// The game of each position that depends on a variable, with its fields if those are all leading variables.
    fn open_positions(&self, meter: &Meter) -> Vec<(GameId, Option<Vec<Name>>)> {
        // Marks tell the leading variables from inner ones of the same names.
        let marks = self.variables().into_iter().map(|name| (name.clone(), Term::var(&format!("#{name}").into())));
        let body = self.body.substitute(&Vec::from_iter(marks));
        let unmarked = |fields: Vec<Name>| fields.iter().map(|name| name.strip_prefix('#').map(Name::from)).collect();
        let mut found = Vec::new();
        inline_games(&body, meter).unwrap_or(body).find(|term| {
            if let TermKind::Position(GameTerm::Fixed(game), arguments) = term.kind()
                && !term.is_closed()
            {
                found.push((game.clone(), field_names(arguments).and_then(unmarked)));
            }
            false
        });
        found
    }

    /// The games whose fields are just the claim's variables or one of its lists, each with those in the order of its fields.
    pub fn games_of_variables(&self, meter: &Meter) -> Vec<(GameId, Vec<Name>)> {
        let names = self.variables();
        let are_variables = |fields: &Vec<Name>| {
            self.variables.iter().any(|it| it.range == Range::Lists && *fields == [it.name.clone()])
                || fields.len() == names.len() && names.iter().all(|name| fields.contains(name))
        };
        let found = self.open_positions(meter).into_iter();
        let found = Vec::from_iter(found.filter_map(|(game, fields)| Some((game, fields.filter(are_variables)?))));
        let is_clear = |(game, fields): &&(GameId, Vec<Name>)| found.iter().all(|it| it.0 != *game || it.1 == *fields);
        found.iter().filter(is_clear).cloned().collect()
    }

    /// Whether a game has open positions with different fields, so that a position given for it could be either.
    pub fn has_two_positions(&self, game: &GameId, meter: &Meter) -> bool {
        let own = Vec::from_iter(self.open_positions(meter).into_iter().filter(|(other, _)| other == game));
        own.iter().any(|position| *position != own[0])
    }

    /// Whether a position of any game depends on a variable.
    pub fn has_open_position(&self) -> bool {
        self.body.find(|term| matches!(term.kind(), TermKind::Position(..)) && !term.is_closed()).is_some()
    }

    /// `x = …, y = …`.
    pub fn blanks(&self) -> String {
        Vec::from_iter(self.variables().iter().map(|name| format!("{name} = …"))).join(", ")
    }

    /// How to answer `false`.
    pub fn form_of_false(&self) -> String {
        if self.takes_values() { format!("false: {}", self.blanks()) } else { "false".to_owned() }
    }

    fn takes_values(&self) -> bool {
        !self.variables.is_empty() && self.repeated().is_none()
    }

    pub fn judge(&self, answer: &ClaimAnswer) -> Verdict {
        let most = self.setting.tested_up_to.unwrap_or_default();
        match (answer, &self.truth) {
            (ClaimAnswer::False(at), _) if !at.is_empty() => self.judge_counterexample(at),
            (ClaimAnswer::True, Truth::Proved(theorem)) => {
                proved(theorem, &statement_of(&self.claim), "The claim is true, and is proved for all values.")
            }
            (ClaimAnswer::True, Truth::Holds(grounds)) => Verdict::correct(
                *grounds,
                match grounds {
                    Grounds::Computed => "The claim is true: every case was worked out.".to_owned(),
                    Grounds::Cited => "The claim is true, by a published closed form.".to_owned(),
                    Grounds::Tested => {
                        format!("The claim holds with each variable up to {most}. That is a test, not a proof.")
                    }
                },
            ),
            (ClaimAnswer::True, Truth::Refuted { at, .. }) if at.is_empty() => Verdict::wrong("The claim is false."),
            (ClaimAnswer::True, Truth::Refuted { at, .. }) => {
                Verdict::wrong(format!("The claim is false at {}.", brief(show_bindings(at))))
                    .with_counterexample(at.clone())
            }
            (ClaimAnswer::False(_), Truth::Refuted { grounds, .. }) if !self.takes_values() => {
                self.confirm_false(*grounds)
            }
            (ClaimAnswer::False(_), Truth::Refuted { .. }) => {
                let form = self.form_of_false();
                Verdict::partial(1, 2, format!("The claim is false, but a counterexample is missing. Write `{form}`."))
            }
            (ClaimAnswer::False(_), Truth::Holds(Grounds::Tested)) => Verdict::undecided(format!(
                "The claim holds with each variable up to {most}. If it fails further out, give a counterexample."
            )),
            (ClaimAnswer::False(_), Truth::Proved(_)) => {
                Verdict::wrong("The claim is true: it is proved for all values.")
            }
            (ClaimAnswer::False(_), Truth::Holds(_)) => Verdict::wrong("The claim is true: it holds in every case."),
            (_, Truth::Undecided(reason)) => Verdict::undecided(format!("The claim could not be settled. {reason}")),
        }
    }

    /// The claim has been refuted on these `grounds`, which a proof of its negation may better.
    fn confirm_false(&self, grounds: Grounds) -> Verdict {
        let (negation, meter) = (self.claim.negated(), Meter::new(self.setting.budget));
        match self.negation.get_or_init(|| prove(&negation, &self.setting.rules, None, &meter).ok()) {
            Some(Truth::Proved(theorem)) => {
                proved(theorem, &statement_of(&negation), "The claim is false: its negation is proved.")
            }
            Some(Truth::Refuted { fault: None, .. }) => {
                Verdict::undecided(disagreement("both the claim and its negation were refuted"))
            }
            _ => Verdict::correct(grounds, "The claim is false."),
        }
    }

    /// Whether the answer `true` is right beyond any test.
    pub fn is_true(&self) -> bool {
        matches!(self.truth, Truth::Proved(_) | Truth::Holds(Grounds::Computed | Grounds::Cited))
    }

    fn judge_counterexample(&self, given: &Bindings) -> Verdict {
        let value_of = |Variable { name, .. }: &Variable| given.iter().find(|(given, _)| given == name).cloned();
        let Some(at) = self.variables.iter().map(value_of).collect::<Option<Bindings>>() else {
            let names = self.variables().join(", ");
            return Verdict::unreadable(format!("A counterexample needs a value for each of {names}."));
        };
        let shown = brief(show_bindings(&at));
        match self.check(&at, Sought::Failure) {
            Ok(Found::False(grounds)) => Verdict::correct(grounds, format!("The claim is indeed false at {shown}.")),
            Ok(Found::True) => Verdict::wrong(format!("{shown} is no counterexample: the claim holds there.")),
            Ok(Found::OutOfRange(why)) => Verdict::wrong(format!("{shown} is no counterexample: {why}.")),
            Ok(Found::Disputed(how)) => Verdict::undecided(how),
            Err(fault) => Verdict::undecided(format!("The claim could not be worked out at {shown}: {fault}.")),
        }
    }

    /// For the claim that denies an `example`, values at which it is false are an example.
    pub fn judge_example(&self, at: &Bindings) -> Verdict {
        let shown = brief(show_bindings(at));
        match self.check(at, Sought::Falsehood) {
            Ok(Found::False(grounds)) => Verdict::correct(grounds, format!("The claim holds at {shown}.")),
            Ok(Found::True) => Verdict::wrong(format!("The claim is false at {shown}.")),
            Ok(Found::OutOfRange(why)) => Verdict::wrong(format!("{shown} is no example: {why}.")),
            Ok(Found::Disputed(how)) => Verdict::undecided(how),
            Err(fault @ (Fault::Undefined(_) | Fault::DivisionByZero)) => {
                Verdict::wrong(format!("The claim has no value at {shown}: {fault}."))
            }
            Err(fault) => Verdict::undecided(format!("The claim could not be worked out at {shown}: {fault}.")),
        }
    }

    /// Where the claim is false, if it is, and what that rests on.
    pub fn refutation(&self) -> Option<(&Bindings, Grounds)> {
        if let Truth::Refuted { at, grounds, .. } = &self.truth { Some((at, *grounds)) } else { None }
    }

    fn check(&self, at: &Bindings, sought: Sought) -> Result<Found, Fault> {
        let meter = Meter::new(self.setting.budget);
        let found = (self.check_by_evaluation(at, &meter, shares::COUNTEREXAMPLE_FIRST_TRY))
            .or_else(|fault| self.check_by_proof(at, sought, &meter).ok_or(fault))
            .or_else(|_| self.check_by_evaluation(at, &meter, shares::COUNTEREXAMPLE_LAST_TRY))?;
        if matches!(found, Found::False(_)) && self.is_true() {
            let how = format!("a proof covers {}, but evaluation finds otherwise", brief(show_bindings(at)));
            return Ok(Found::Disputed(disagreement(how)));
        }
        Ok(found)
    }

    /// The variables, with a range for each signed one that holds its value here, if that is an integer.
    fn ranges_at(&self, at: &Bindings) -> Vec<Variable> {
        let mut variables = self.variables.clone();
        for Variable { name, range } in variables.iter_mut().filter(|variable| self.signed.contains(&variable.name)) {
            if let Some((_, value)) = at.iter().find(|(given, value)| given == name && value.is_integer()) {
                *range = Range::In(Term::literal(Value::set(vec![value.clone()])));
            }
        }
        variables
    }

    fn check_by_evaluation(&self, at: &Bindings, meter: &Meter, share: Share) -> Result<Found, Fault> {
        self.setting.context().solve(share, meter, |solver| {
            if let Some(name) = first_outside(&self.ranges_at(at), at, solver)? {
                return Ok(Found::OutOfRange(format!("the claim is not about that value of {name}")));
            }
            match solver.evaluate(&self.body, at) {
                Ok(Value::Bool(false)) => Ok(Found::False(solver.grounds())),
                Ok(_) => Ok(Found::True),
                Err(Fault::InvalidPosition(why)) => Ok(Found::OutOfRange(why.into())),
                Err(fault) => Err(fault),
            }
        })
    }

    fn check_by_proof(&self, at: &Bindings, sought: Sought, meter: &Meter) -> Option<Found> {
        if self.is_true() {
            return Some(Found::True);
        }
        let judge_here = |claim: &Term| {
            let only_here = for_all(self.ranges_at(at), &Term::equalities(at).implies(claim));
            shares::COUNTEREXAMPLE_PROOF.of(meter, |meter| {
                let context = Context { rules: &self.setting.rules, budget: SharedBudget::ChargedTo(meter) };
                judge(&only_here, context, None, meter).ok()
            })
        };
        match judge_here(&self.body)? {
            // A failure that could not be replayed may be a place where the claim has no value.
            Judgement::Fails(found) if found.mismatch.is_none() && sought == Sought::Falsehood => {
                let is_false = matches!(judge_here(&self.body.negated())?, Judgement::Proved(_) | Judgement::Holds(..));
                is_false.then_some(Found::False(found.grounds))
            }
            Judgement::Fails(found) => Some(Found::False(found.grounds)),
            Judgement::Proved(_) | Judgement::Holds(..) => Some(Found::True),
            Judgement::Disagreement(how) => Some(Found::Disputed(how)),
            Judgement::Open(_) | Judgement::BadQuestion(_) => None,
        }
    }
}

/// Values of each kind that a range holds.
fn models(range: &Range, earlier: &[(Name, Value)], solver: &Solver) -> Result<Vec<Value>, Fault> {
    Ok(match range {
        Range::In(members) if let Axis::Members(members) = Axis::of_members(members, earlier, solver)? => {
            members.to_vec()
        }
        Range::Lists => vec![Value::List([Value::Int(0)].into())],
        Range::Booleans => vec![true.into()],
        _ => vec![Value::Int(0)],
    })
}

/// The variables that are a position's arguments, or the entries of its one list.
fn field_names(arguments: &[Term]) -> Option<Vec<Name>> {
    match arguments {
        [only] if let TermKind::Collection(_, entries) = only.kind() => field_names(entries),
        _ => arguments.iter().map(|argument| argument.as_variable().cloned()).collect(),
    }
}

/// What a student's values must show.
#[derive(Clone, Copy, PartialEq)]
enum Sought {
    /// That the claim is false there or has no value.
    Failure,
    Falsehood,
}

/// What the claim is at a student's values.
enum Found {
    False(Grounds),
    True,
    /// Why the claim is not about them.
    OutOfRange(String),
    /// How two of the engines contradict each other about it.
    Disputed(String),
}
