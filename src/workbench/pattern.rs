//! The pattern of a game's losing positions or Grundy values, found from its rules.

use std::fmt;

use super::picture::Picture;
use super::{Workbench, WorkbenchError, parse};
use crate::digits::Dfa;
use crate::games::discovery::{Check, Describes, Found, Source, length, search};
use crate::games::induction::{Demand, Knowledge, Requirement, Theory, Unproved, inline_games, subject};
use crate::games::solve::{Solver, oracle};
use crate::language::eval::{Machine, Program};
use crate::language::fault::Fault;
use crate::language::term::{Abort, Function, GameTerm, Range, Term, TermKind, Variable};
use crate::language::value::{GameId, Name, Sort, Value, brief};
use crate::logic::decide::{Decision, automaton_of, decide};
use crate::meter::{Meter, on_deep_stack};
use crate::output::draw;
use crate::verdict::Grounds;

/// The share of the budget, as a divisor, for finding a better way to say what is proved.
const RESTATING: u64 = 12;
/// The same for a conjecture, when nothing can be proved.
const CONJECTURING: u64 = 5;
/// The same for the automaton of a formula, and for the picture.
const EXTRAS: u64 = 40;

/// How sure a [`Pattern`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum PatternStatus {
    /// It holds at every position, by induction over the moves.
    Proved,
    /// It holds at the small positions that were solved, or follows from a result that is only cited.
    Conjectured,
    /// No pattern was found.
    None,
}

/// The result of [`Workbench::discover`]. It serialises with the fields `status`, `formula`, `states`,
/// `numeration`, `dot` and `reason`.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Pattern {
    status: PatternStatus,
    formula: Option<String>,
    states: Option<u32>,
    numeration: Option<String>,
    /// Given only in place of a formula.
    dot: Option<String>,
    /// Why nothing was proved.
    reason: Option<String>,
    #[serde(skip)]
    automaton: Option<String>,
    #[serde(skip)]
    position: String,
    #[serde(skip)]
    grundy: bool,
    #[serde(skip)]
    picture: Option<Picture>,
}

impl Pattern {
    /// Whether the pattern is proved, only conjectured, or missing.
    pub fn status(&self) -> PatternStatus {
        self.status
    }

    /// The pattern in the expression language, unless only an automaton was found, or nothing.
    pub fn formula(&self) -> Option<&str> {
        self.formula.as_deref()
    }

    /// The pattern's minimal automaton in the DOT language of Graphviz, if that is within reach.
    pub fn to_dot(&self) -> Option<&str> {
        self.automaton.as_deref()
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (position, grundy) = (&self.position, self.grundy);
        let word = if self.status == PatternStatus::Proved { "proved" } else { "conjectured" };
        let digits = match self.numeration.as_deref() {
            Some(base) if base.parse::<u32>().is_ok() => format!("digits in base {base}"),
            other => format!("{} digits", other.unwrap_or("its")),
        };
        let automaton =
            self.states.map_or("an automaton".to_owned(), |states| format!("this automaton of {states} states"));
        match (&self.formula, self.status) {
            (_, PatternStatus::None) => write!(
                f,
                "none: no pattern was found in the {} of {position}",
                if grundy { "Grundy values" } else { "losing positions" }
            )?,
            (Some(formula), _) if grundy => write!(f, "{word}: the Grundy value of {position} is\n  {formula}")?,
            (Some(formula), _) => write!(f, "{word}: {position} is losing exactly when\n  {formula}")?,
            (None, _) if grundy => {
                write!(f, "{word}: {automaton} accepts the {digits} of {position} beside those of its Grundy value")?
            }
            (None, _) => write!(f, "{word}: {position} is losing exactly when {automaton} accepts its {digits}")?,
        }
        if let Some(reason) = &self.reason {
            write!(f, "\nThere is no proof: {reason}.")?;
        }
        self.dot.iter().try_for_each(|dot| write!(f, "\n\n{}", dot.trim_end()))?;
        self.picture.iter().try_for_each(|picture| write!(f, "\n\n{picture}"))
    }
}

impl Workbench {
    /// Finds the losing positions from the rules alone, and proves the result. Unknown names in the position are
    /// variables over the naturals.
    ///
    /// ```
    /// let pattern = bouton::Workbench::new().discover("misere(Subtraction[1, 2](n))")?;
    /// assert_eq!(pattern.status(), bouton::PatternStatus::Proved);
    /// assert_eq!(pattern.formula(), Some("n mod 3 = 1"));
    /// # Ok::<(), bouton::WorkbenchError>(())
    /// ```
    pub fn discover(&self, position: &str) -> Result<Pattern, WorkbenchError> {
        on_deep_stack(|| self.pattern(position, false))
    }

    /// As [`discover`](Self::discover), for the Grundy values.
    pub fn discover_grundy(&self, position: &str) -> Result<Pattern, WorkbenchError> {
        on_deep_stack(|| self.pattern(position, true))
    }

    fn pattern(&self, text: &str, grundy: bool) -> Result<Pattern, WorkbenchError> {
        let meter = self.meter();
        let written = parse(text, &self.open_scope())?;
        let position = inline_games(&written, &meter).map_err(|spent| WorkbenchError::from_fault(spent.into()))?;
        let names = position.free_variables();
        if !position.sort(Sort::NATURAL).may_be(Sort::POSITION) {
            return Err(WorkbenchError::Unusable("this is not a position: name the game, as in Nim(x, y)".to_owned()));
        } else if names.is_empty() {
            let advice = "put a variable in it, as in Nim(x, y), or use `bouton solve` for one position";
            return Err(WorkbenchError::Unusable(format!("{} has no unknowns: {advice}", brief(&written))));
        }
        let asked = Term::call(if grundy { Function::Grundy } else { Function::Losing }, vec![position.clone()]);
        let variables = names.iter().map(|name| Variable { name: name.clone(), range: Range::Naturals }).collect();
        let question = Question {
            bench: self,
            meter: &meter,
            steps: meter.steps_left().min(1 << 36),
            position,
            asked,
            names,
            variables,
            grundy,
        };
        let proved = question.proved();
        // Where there is no proof, drawing is what finds a cycle or a fault in the rules.
        let picture = question.picture(proved.as_ref().ok()).map_err(WorkbenchError::from_fault)?;
        let (status, description, reason) = match proved {
            Ok(Described { description, grounds, .. }) if grounds.max(self.grounds) == Grounds::Cited => {
                let reason = "it rests on a published closed form, which bouton cites and does not prove";
                (PatternStatus::Conjectured, Some(description), Some(reason.to_owned()))
            }
            Ok(Described { description, .. }) => (PatternStatus::Proved, Some(description), None),
            Err(Unproved::Fault(fault)) if !fault.is_undecided() => return Err(WorkbenchError::from_fault(fault)),
            Err(reason) => {
                let conjecture = question.conjecture();
                let status = if conjecture.is_some() { PatternStatus::Conjectured } else { PatternStatus::None };
                let says_more = conjecture.is_some() || !matches!(reason, Unproved::NoDescription(_));
                (status, conjecture, says_more.then(|| reason.to_string()))
            }
        };
        let automaton = description.as_ref().and_then(|description| question.automaton(description));
        let formula = description.filter(|description| !has_automaton(description)).map(|formula| formula.to_string());
        let dot = automaton.as_ref().map(|(dfa, tracks)| draw::automaton(dfa, tracks, &written.to_string()));
        Ok(Pattern {
            status,
            states: automaton.as_ref().map(|(dfa, _)| dfa.states()),
            numeration: automaton.map(|(dfa, _)| dfa.numeration().to_string()),
            dot: dot.clone().filter(|_| formula.is_none()),
            automaton: dot,
            formula,
            reason,
            position: brief(&written),
            grundy,
            picture,
        })
    }
}

fn has_automaton(term: &Term) -> bool {
    term.find(|part| matches!(part.kind(), TermKind::Automatic(..))).is_some()
}

struct Question<'a> {
    bench: &'a Workbench,
    meter: &'a Meter,
    /// The budget, or a great deal if that has no limit.
    steps: u64,
    position: Term,
    /// `losing` or `grundy` of the position.
    asked: Term,
    names: Vec<Name>,
    variables: Vec<Variable>,
    grundy: bool,
}

struct Described {
    valid: Term,
    description: Term,
    /// What the values of the position's constant summands rest on.
    grounds: Grounds,
}

/// The value at a point, or `None` where that is no position.
fn value_at(program: &Program, solver: &Solver, point: &[Value]) -> Result<Option<Value>, Fault> {
    match Machine::new(solver).run(program, point) {
        Err(Fault::InvalidPosition(_)) => Ok(None),
        value => value.map(Some),
    }
}

impl Question<'_> {
    /// Runs `work` on a share of the budget, with no help from discovery.
    fn share<T>(&self, divisor: u64, work: impl FnOnce(&Meter) -> T) -> T {
        self.meter.within(self.steps / divisor, |meter| {
            meter.limit_reserve(0);
            work(meter)
        })
    }

    /// The position without `misere`.
    fn sum(&self) -> &Term {
        if let TermKind::Call(Function::Misere, inner) = self.position.kind() { &inner[0] } else { &self.position }
    }

    /// An error is a fault in the position or the rules.
    fn picture(&self, described: Option<&Described>) -> Result<Option<Picture>, Fault> {
        // Where it is not valid, working out the position says so.
        let by_description = |it: &Described| it.valid.choose(&it.description, &self.position);
        let program = Program::new(&described.map_or(self.asked.clone(), by_description), &self.names);
        let picture = self.share(EXTRAS, |meter| {
            let solver = Solver::new(&self.bench.rules, meter);
            Picture::new(&self.names, &|point| value_at(&program, &solver, point))
        });
        picture.or_else(|fault| if fault.is_undecided() { Ok(None) } else { Err(fault) })
    }

    fn validity(&self, theory: &mut Theory) -> Result<Term, Unproved> {
        theory.survey(&self.variables, &[&self.asked])?;
        theory
            .condition(&Requirement { reached_when: Term::literal(true), demand: Demand::IsValid(self.sum().clone()) })
    }

    /// Searches for a description of the values of `term`.
    fn search(
        &self,
        valid: &Term,
        term: &Term,
        automata: bool,
        meter: &Meter,
        check: &mut dyn FnMut(&Term, &Meter) -> Check,
    ) -> Found {
        let (rules, program) = (&self.bench.rules, Program::new(term, &self.names));
        let values = |points: &mut dyn Iterator<Item = Vec<Value>>, meter: &Meter| {
            let solver = Solver::new(rules, meter);
            points.map(|point| value_at(&program, &solver, &point)).collect()
        };
        let describes = if self.grundy { Describes::Values } else { Describes::Outcomes };
        let subject = subject(&self.variables, valid.clone(), describes, meter);
        search(&subject, &Source::Function { values: &values, automata }, rules, meter, check)
    }

    /// A proved description, in the plainest words that can be found for it.
    fn proved(&self) -> Result<Described, Unproved> {
        let (valid, description, grounds) = self.meter.within(self.steps / 4, |meter| {
            let mut theory = Theory::new(&self.bench.rules, oracle, meter, Knowledge::default());
            let valid = self.validity(&mut theory)?;
            self.check_reach(&valid, meter)?;
            let description = theory.where_it_is_valid(&self.asked)?;
            Ok::<_, Unproved>((valid, description, theory.into_knowledge().grounds()))
        })?;
        if self.is_as_fitted() && !has_automaton(&description) {
            return Ok(Described { valid, description, grounds });
        }
        let mut check = |guess: &Term, meter: &Meter| match decide(
            &self.variables,
            &valid.implies(&guess.equals(&description)),
            meter,
        ) {
            Ok(Decision::Valid(_)) => Check::Proved,
            Ok(Decision::Fails(at)) => Check::WrongAt(at.into_iter().map(|(_, value)| value).collect()),
            Err(_) => Check::Unproved,
        };
        let description =
            match self.share(RESTATING, |meter| self.search(&valid, &description, false, meter, &mut check)) {
                Found::Proved(formula) if has_automaton(&description) || length(&formula) <= length(&description) => {
                    formula
                }
                _ => description,
            };
        Ok(Described { valid, description, grounds })
    }

    /// A description says nothing if the position is never valid, or is larger than the ordinals that it covers.
    fn check_reach(&self, valid: &Term, meter: &Meter) -> Result<(), Unproved> {
        let always = |claim: Term| meter.within(meter.steps_left() / 4, |meter| decide(&self.variables, &claim, meter));
        if let Ok(Decision::Valid(_)) = always(valid.negated()) {
            return Err(Fault::InvalidPosition("no values of the variables make this a position".into()).into());
        }
        if let Some(limit) = valid.find(|term| matches!(term.kind(), TermKind::Abort(Abort::SizeFrom(_))))
            && let TermKind::Abort(reason) = limit.kind()
            && let Decision::Fails(_) = always(valid.equals(valid))?
        {
            return Err(Fault::unsettled(reason.to_string()).into());
        }
        Ok(())
    }

    /// Whether the position is one that discovery itself describes, so that there is nothing plainer to find.
    fn is_as_fitted(&self) -> bool {
        let TermKind::Position(GameTerm::Fixed(GameId::Written(game)), fields) = self.sum().kind() else {
            return false;
        };
        game.fields.len() > 1
            && fields.len() == self.names.len()
            && fields.iter().all(|field| field.as_variable().is_some())
    }

    fn conjecture(&self) -> Option<Term> {
        self.share(CONJECTURING, |meter| {
            let valid = self.validity(&mut Theory::new(&self.bench.rules, oracle, meter, Knowledge::default()));
            match self
                .search(&valid.unwrap_or(Term::literal(true)), &self.asked, true, meter, &mut |_, _| Check::Unproved)
            {
                Found::Conjectured(guess) => Some(guess),
                Found::Proved(_) | Found::Nothing => None,
            }
        })
    }

    /// The minimal automaton, and what each of its tracks reads.
    fn automaton(&self, description: &Term) -> Option<(Dfa, Vec<Name>)> {
        let (mut variables, mut condition) = (self.variables.clone(), description.clone());
        if self.grundy {
            let name = Name::fresh("grundy");
            condition = Term::var(&name).equals(description);
            variables.push(Variable { name, range: Range::Naturals });
        }
        let steps = self.steps / if has_automaton(description) { RESTATING } else { EXTRAS };
        let dfa = self.meter.within(steps, |meter| automaton_of(&variables, &condition, meter)).ok()?;
        Some((dfa, variables.into_iter().map(|variable| variable.name).collect()))
    }
}
