//! Blocks that share out the goal: `case` and `otherwise`, or `base` and `step`.

use super::{Branches, Checked, Checker, Purpose, Title};
use crate::language::syntax::SyntaxError;
use crate::language::term::Operator;
use crate::logic::proof::kernel::{Expr, Head, Known, Rule};
use crate::logic::proof::lines::{Branch, Labelled, Line, Remark};
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::step::Origin;
use crate::logic::proof::tactics::{generalised, negation, replaced, spelling_of};

impl Checker<'_> {
    pub(super) fn branch(&mut self, line: &Line, branch: &Branch, rest: &[Line]) -> Checked {
        match branch {
            Branch::Case(condition) => self.case(line, Some(condition), rest),
            Branch::Otherwise => self.case(line, None, rest),
            Branch::Base(remark) => self.base(line, remark, rest),
            Branch::Step(remark) => self.step(line, remark, rest),
        }
    }

    fn case(&mut self, line: &Line, written: Option<&Labelled>, rest: &[Line]) -> Checked {
        let earlier = match (&self.block().branches, written) {
            (Branches::Cases { conditions, has_otherwise: false, .. }, _) => conditions.clone(),
            (Branches::None, Some(_)) => Vec::new(),
            (Branches::None, None) => {
                return Err(line
                    .error("no case comes before this", "start with `case F:`, indented as this line is")
                    .into());
            }
            _ => {
                return Err(line
                    .error("the branches above leave no room for this case", "indent it inside one of them")
                    .into());
            }
        };
        let (condition, title) = match written {
            Some(written) => (self.read_statement(line, written.formula)?.1, Title::of(line, written)),
            None => {
                self.meter.charge(20 * earlier.len() as u64)?;
                let denials = Vec::from_iter(earlier.iter().map(|&case| negation(&mut self.derivation.store, case)));
                (self.derivation.store.apply(Head::And, &denials), Title::default())
            }
        };
        let statement = self.derivation.implication(&[condition], self.derivation.goal());
        self.derivation.begin(statement)?;
        let branches = &mut self.block().branches;
        let proved = if let Branches::Cases { proved, .. } = branches { std::mem::take(proved) } else { Vec::new() };
        *branches =
            Branches::Cases { conditions: earlier, proved, has_otherwise: written.is_none(), line: line.number };
        self.enter(Purpose::Case(written.map(|_| condition)), Some(line), rest);
        let known = self.derivation.assume(condition)?;
        self.state(known, Origin::Assumed, title);
        Ok(())
    }

    /// The variable of the induction that waits for this branch.
    fn inducted(&mut self, line: &Line, is_base: bool) -> Checked<Expr> {
        match self.block().branches {
            Branches::Induction { variable, base, step, .. } if (if is_base { base } else { step }).is_none() => {
                Ok(variable)
            }
            _ => {
                let help = "put one `base:` and one `step:` straight after `induct n`, for a natural n";
                Err(line.error("no induction waits for this", help).into())
            }
        }
    }

    fn goal_at(&mut self, variable: Expr, term: Expr) -> Checked<Expr> {
        let goal = self.derivation.goal();
        Ok(replaced(&mut self.derivation.store, goal, &[variable], &[term], self.meter)?)
    }

    fn successor(&mut self, term: Expr) -> Expr {
        let one = self.derivation.store.numeral(1);
        self.derivation.store.operate(Operator::Add, [term, one])
    }

    fn base(&mut self, line: &Line, remark: &Remark, rest: &[Line]) -> Checked {
        let (variable, zero) = (self.inducted(line, true)?, self.derivation.store.numeral(0));
        let own = spelling_of(&self.derivation.store, variable).name;
        if !remark.is_apt || remark.name.is_some_and(|name| line.at(name) != &*own) {
            let error = SyntaxError::new(remark.span, format!("the base is the goal at {own} = 0"));
            return Err(error.with_help("write `base:`, and its proof after the colon").into());
        }
        let statement = self.goal_at(variable, zero)?;
        self.derivation.begin(statement)?;
        self.enter(Purpose::Base, Some(line), rest);
        self.bind(own, zero);
        Ok(())
    }

    fn step(&mut self, line: &Line, remark: &Remark, rest: &[Line]) -> Checked {
        let variable = self.inducted(line, false)?;
        let own = spelling_of(&self.derivation.store, variable).name;
        if !remark.is_apt {
            let error = SyntaxError::new(remark.span, format!("the step goes from {own} to {own} + 1"));
            return Err(error.with_help("write `step:`, and its proof after the colon").into());
        }
        let names = match remark.name.filter(|&name| line.at(name) != &*own) {
            Some(name) => self.new_names([(line.at(name), name)])?,
            None => vec![own],
        };
        let next = self.successor(variable);
        let next = self.goal_at(variable, next)?;
        let statement = self.derivation.implication(&[self.derivation.goal()], next);
        let statement = generalised(&mut self.derivation.store, statement, &[variable], self.meter)?;
        let here = self.derivation.goal();
        self.derivation.begin(statement)?;
        self.enter(Purpose::Step, Some(line), rest);
        let new = self.derivation.fix(&names, self.meter)?[0];
        self.bind(names[0].clone(), new);
        let hypothesis = replaced(&mut self.derivation.store, here, &[variable], &[new], self.meter)?;
        let known = self.derivation.assume(hypothesis)?;
        self.state(known, Origin::Assumed, Title::named("ih"));
        Ok(())
    }

    /// Establishes the goal from the branches that have been proved, if there are any.
    pub(super) fn join_branches(&mut self) -> Checked {
        let (goal, blamed) = (self.derivation.goal(), self.blamed);
        let known = match std::mem::take(&mut self.block().branches) {
            Branches::None => return Ok(()),
            Branches::Cases { conditions, mut proved, has_otherwise, line } => {
                self.blamed = line;
                if !has_otherwise {
                    let some = self.derivation.store.apply(Head::Or, &conditions);
                    proved.push(match self.unwritten(some, &[])? {
                        Some(known) => known,
                        None => self.excuse(Flaw::CasesLeft(self.show(some)), some)?,
                    });
                }
                self.derivation.plainly(goal, &proved, &[], self.meter)?
            }
            Branches::Induction { variable, smaller, base, step, line } => {
                self.blamed = line;
                match base.zip(step) {
                    Some((base, step)) => self.by_base_and_step(variable, smaller, base, step)?,
                    None => self.excuse(Flaw::BranchMissing(if base.is_none() { "base" } else { "step" }), goal)?,
                }
            }
        };
        self.blamed = blamed;
        self.state(known, Origin::Derived, Title::default());
        self.block().settled = Some(known);
        Ok(())
    }

    /// The variable is 0, or follows a natural at which `smaller` gives the goal.
    fn by_base_and_step(&mut self, variable: Expr, smaller: Known, base: Known, step: Known) -> Checked<Known> {
        let [zero, one] = [0, 1].map(|n| self.derivation.store.numeral(n));
        let before = self.derivation.store.operate(Operator::Subtract, [variable, one]);
        let (before, guard) = self.derivation.natural(before)?;
        let (next, store) = (self.successor(before), &mut self.derivation.store);
        let later = [store.apply(Head::Equal, &[variable, next]), store.apply(Head::Less, &[before, variable])];
        let cases = [store.apply(Head::Equal, &[variable, zero]), store.apply(Head::And, &later)];
        let (cases, derivation, meter) = (store.apply(Head::Or, &cases), &mut self.derivation, self.meter);
        let cases = derivation.plainly(cases, &[guard], &[Rule::Arithmetic], meter)?;
        let cited = [cases, base, derivation.at(smaller, &[before], meter)?, derivation.at(step, &[before], meter)?];
        Ok(derivation.plainly(derivation.goal(), &cited, &[], meter)?)
    }
}
