//! Which proof a line belongs to, and what is left when one ends.

use super::{Block, Branches, Checked, Checker, Purpose, Reduction, Title};
use crate::language::value::brief;
use crate::logic::proof::kernel::{Expr, Known};
use crate::logic::proof::lines::{Command, Line, Reason};
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::step::Origin;

impl Block {
    fn holds(&self, line: &Line) -> bool {
        self.heading.is_none_or(|at| line.indent > at || line.indent == at && self.is_flush && line.branch().is_none())
    }

    fn name(&self) -> Option<String> {
        match &self.purpose {
            Purpose::Claim => None,
            Purpose::Statement(Title { label: Some(label), .. }) => Some(format!("`{}`", brief(label))),
            Purpose::Statement(Title { text, .. }) => Some(format!("`{}`", text.as_deref().unwrap_or_default())),
            Purpose::Case(_) => Some("this case".into()),
            Purpose::Base => Some("the base".into()),
            Purpose::Step => Some("the step".into()),
        }
    }
}

impl Checker<'_> {
    /// Opens a block below `heading`. The kernel's proof of it has begun.
    pub(super) fn enter(&mut self, purpose: Purpose, heading: Option<&Line>, rest: &[Line]) {
        let below = heading.and_then(|heading| rest.iter().find(|line| line.number > heading.number));
        self.blocks.push(Block {
            is_flush: heading
                .zip(below)
                .is_some_and(|(heading, below)| heading.branch().is_some() && below.indent == heading.indent),
            purpose,
            heading: heading.map(|heading| heading.indent),
            indent: rest.first().map_or(0, |line| line.indent),
            variables: self.variables.all().len(),
            names: self.names.all().len(),
            statements: self.statements.len(),
            retired: Vec::new(),
            reductions: Vec::new(),
            branches: Branches::None,
            settled: None,
            doubtful_case: None,
        });
    }

    /// Notes a heading that could lie inside the innermost open case or beside it.
    pub(super) fn doubt_case(&mut self, line: &Line) {
        if line.is_loose_case
            && let Some(case) = self.blocks.iter().rposition(|block| matches!(block.purpose, Purpose::Case(_)))
        {
            // The claim's block is below every case.
            self.blocks[case - 1].doubtful_case.get_or_insert(line.number);
        }
    }

    /// The flaw, unless it may come from such a heading's having been put in the wrong place.
    pub(super) fn unless_case_is_doubtful(&self, flaw: Flaw) -> Flaw {
        let is_of_cases = flaw.may_be_misreading() || matches!(flaw, Flaw::Stops { .. } | Flaw::CasesLeft(_));
        match self.blocks.iter().find_map(|block| block.doubtful_case).filter(|_| is_of_cases) {
            Some(number) => Flaw::Unreadable(format!(
                "a case on line {} could lie inside the case before it or beside it, and as it is read the proof fails \
                 here. Start each case on a line of its own, and indent the inner ones.",
                number + 1
            )),
            None => flaw,
        }
    }

    /// Ends the blocks that this line lies outside, and any run of branches that it does not continue.
    pub(super) fn find_block(&mut self, line: &Line) -> Checked {
        while self.blocks.last().is_some_and(|block| !block.holds(line)) {
            if !self.is_natural() && !self.blocks.iter().any(|outer| outer.indent == line.indent) {
                break;
            }
            self.end_unasked(line.number)?;
        }
        self.blamed = line.number;
        let error = |message, help| Err(line.error(message, help).into());
        match self.blocks.last() {
            None if self.is_natural()
                && matches!(&line.command, Ok(Command::Qed(Reason::By(none))) if none.is_empty()) =>
            {
                Ok(())
            }
            None => error("the proof has already ended", "remove this line, or move it above the last `qed`"),
            Some(Block { purpose: Purpose::Claim | Purpose::Statement(_), indent, .. })
                if !self.is_natural() && *indent != line.indent =>
            {
                error(
                    "this line does not line up with the rest of its proof",
                    "indent only the proof of a statement that has no `by`, from its first line to its `qed`",
                )
            }
            Some(_) if line.branch().is_some() => Ok(()),
            Some(_) => self.join_branches(),
        }
    }

    pub(super) fn end_all(&mut self) -> Checked {
        while !self.blocks.is_empty() {
            self.end_unasked(self.previous)?;
        }
        Ok(())
    }

    /// Ends a block that has no `qed`, which is noticed at the line `next`.
    pub(super) fn end_unasked(&mut self, next: usize) -> Checked {
        self.join_branches()?;
        let (goal, name) = (self.derivation.goal(), self.block().name());
        let known = match self.settled() {
            Some(known) => known,
            None if self.is_natural() => {
                self.blamed = self.previous;
                self.last_step(name)?
            }
            None => {
                self.blamed = next;
                self.excuse(Flaw::Unfinished(name), goal)?
            }
        };
        self.leave(known)
    }

    /// The goal of the present block, if it has been established.
    pub(super) fn settled(&self) -> Option<Known> {
        self.blocks.last()?.settled.filter(|known| known.formula() == self.derivation.goal())
    }

    /// Makes `statement` the goal. The present one will follow from it at these `instances`, with `support`.
    pub(super) fn reduce_to(&mut self, statement: Expr, instances: Vec<Vec<Expr>>, support: Vec<Known>) -> Checked {
        let goal = self.derivation.goal();
        self.derivation.begin(statement)?;
        self.block().reductions.push(Reduction { goal, instances, support });
        Ok(())
    }

    /// Ends the innermost block, whose goal is known.
    pub(super) fn leave(&mut self, mut known: Known) -> Checked {
        while let Some(Reduction { goal, instances, mut support }) = self.block().reductions.pop() {
            let general = self.derivation.end(known)?;
            for terms in instances {
                support.push(self.derivation.at(general, &terms, self.meter)?);
            }
            known = self.derivation.plainly(goal, &support, &[], self.meter)?;
        }
        let Some(block) = self.blocks.pop().filter(|block| !matches!(block.purpose, Purpose::Claim)) else {
            self.conclusion = Some(known);
            return Ok(());
        };
        let statement = self.derivation.end(known)?;
        self.unbind(block.variables);
        self.names.truncate(block.names);
        block.retired.iter().for_each(|&place| self.statements[place].retired = false);
        self.statements.truncate(block.statements);
        match (block.purpose, &mut self.block().branches) {
            (Purpose::Statement(title), _) => self.state(statement, Origin::Derived, title),
            (Purpose::Case(condition), Branches::Cases { conditions, proved, .. }) => {
                conditions.extend(condition);
                proved.push(statement);
            }
            (Purpose::Base, Branches::Induction { base, .. }) => *base = Some(statement),
            (Purpose::Step, Branches::Induction { step, .. }) => *step = Some(statement),
            _ => {}
        }
        Ok(())
    }
}
