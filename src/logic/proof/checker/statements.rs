//! The lines that take a step: a statement, `suffices`, `contradiction` and `qed`.

use indexmap::IndexMap;

use super::chain::{first_doubt, is_equivalence, is_in_brackets};
use super::{Checked, Checker, Failure, Purpose, Title, Wording};
use crate::language::syntax::{SyntaxError, nearest};
use crate::language::term::{Quantifier, Span, Term};
use crate::language::value::{Name, brief};
use crate::logic::proof::diagnosis::Diagnosis;
use crate::logic::proof::kernel::{Expr, Head, Known, Refusal, Rule};
use crate::logic::proof::lines::{Doubt, Labelled, Line, Opener, Reason, not_a_line};
use crate::logic::proof::rejection::{Advice, Flaw};
use crate::logic::proof::render::render;
use crate::logic::proof::step::{self, Citation, Origin, Prover, Reach, Source};

/// After `by`, these name nothing unless a statement is called so.
const IDLE_WORDS: [&str; 19] = [
    "the",
    "fact",
    "rule",
    "lemma",
    "line",
    "lines",
    "of",
    "assumption",
    "assumptions",
    "hypothesis",
    "above",
    "definition",
    "this",
    "case",
    "our",
    "claim",
    "step",
    "cases",
    "previous",
];
/// These name what the innermost induction gives.
const INDUCTION_WORDS: [&str; 5] = ["smaller", "ih", "induction", "inductive", "i.h"];

impl Checker<'_> {
    pub(super) fn have(
        &mut self,
        line: &Line,
        statement: &Labelled,
        reason: Option<&Reason>,
        opener: Opener,
        rest: &[Line],
    ) -> Checked {
        let (written, formula) = self.read_statement(line, statement.formula).map_err(|failure| {
            let is_prose =
                opener == Opener::Nothing && statement.label.is_none() && matches!(failure, Failure::Syntax(_));
            not_a_line(line, statement.formula).filter(|_| is_prose).map_or(failure, Failure::from)
        })?;
        let title = Title::of(line, statement);
        if reason.is_none() && rest.first().is_some_and(|next| !next.is_link() && next.indent > line.indent) {
            self.derivation.begin(formula)?;
            self.enter(Purpose::Statement(title), Some(line), rest);
            return Ok(());
        }
        if reason.is_none() && self.start_equivalences(&title, &written, formula, rest)? {
            return Ok(());
        }
        let is_above_iff = rest.first().is_some_and(Line::is_iff_link);
        if is_above_iff && !is_equivalence(&written) {
            let message = "this is only the left side of the `iff` below, so it takes no reason";
            return Err(line.error(message, "put `by …` on the line of the `iff` that needs it").into());
        }
        let (none, has_modulus) = (Reason::NONE, self.has_modulus(line.at(statement.formula), &written, rest));
        let (reason, is_free) = (reason.unwrap_or(&none), self.is_natural() || opener != Opener::NamedHave);
        if is_free && self.chain_on_one_line(line, (&written, has_modulus), &title, reason, rest)? {
            return Ok(());
        }
        let reach = if is_free { Reach::Introducing } else { Reach::AsStated };
        let may_be_left_side = is_above_iff && is_in_brackets(line.at(statement.formula), &written);
        let doubt = first_doubt(&written, has_modulus).or(may_be_left_side.then_some(Doubt::Continued));
        let wording = title.text.clone().map(|text| Wording { text, term: written.clone(), doubt });
        let known = self.justify(line, (formula, wording), reach, reason)?;
        if !rest.first().is_some_and(Line::is_link) || !self.start_chain(&title, (&written, has_modulus), known)? {
            self.state(known, Origin::Derived, title);
        }
        Ok(())
    }

    pub(super) fn suffices(&mut self, line: &Line, statement: &Labelled, reason: &Reason) -> Checked {
        let (_, enough) = self.read_statement(line, statement.formula)?;
        let step = self.derivation.implication(&[enough], self.derivation.goal());
        let known = self.justify(line, (step, None), Reach::Introducing, reason)?;
        self.reduce_to(enough, vec![Vec::new()], vec![known])
    }

    pub(super) fn contradiction(&mut self, line: &Line, reason: &Reason) -> Checked {
        let absurd = self.derivation.store.truth(false);
        let absurd = self.justify(line, (absurd, None), Reach::AsStated, reason)?;
        let goal = self.derivation.plainly(self.derivation.goal(), &[absurd], &[], self.meter)?;
        self.state(absurd, Origin::Derived, Title::default());
        self.block().settled = Some(goal);
        Ok(())
    }

    pub(super) fn qed(&mut self, line: &Line, reason: &Reason) -> Checked {
        if self.blocks.is_empty() {
            return Ok(());
        }
        let reach = if self.is_natural() { Reach::Introducing } else { Reach::AsStated };
        let known = match (self.settled(), reason) {
            (Some(known), Reason::By(names)) => self.citations(line, names).map(|_| known)?,
            _ => self.justify(line, (self.derivation.goal(), None), reach, reason)?,
        };
        self.leave(known)
    }

    /// The unwritten `qed` of the proof of `name`.
    pub(super) fn last_step(&mut self, name: Option<String>) -> Checked<Known> {
        let goal = self.derivation.goal();
        self.attempt((goal, None), Reach::Introducing, &[], None).or_else(|flaw| {
            let advice = match flaw {
                Flaw::Spent(_) => return self.excuse(flaw, goal),
                Flaw::DoesNotFollow { advice: Advice::Cite(names), .. } => Advice::End(names),
                _ => Advice::None,
            };
            self.excuse(Flaw::Stops { name, goal: self.show(goal), advice }, goal)
        })
    }

    /// Takes one step to a formula, which may have the student's wording with it, or notes a gap.
    pub(super) fn justify(
        &mut self,
        line: &Line,
        step: (Expr, Option<Wording>),
        reach: Reach,
        reason: &Reason,
    ) -> Checked<Known> {
        let formula = step.0;
        let Reason::By(names) = reason else {
            self.gap = self.gap.take().or_else(|| Some(self.reject(Flaw::Sorry)));
            return self.excuse(Flaw::Sorry, formula).or_else(|_| Ok(self.derivation.admit(formula)));
        };
        let cited = self.citations(line, names)?;
        let mut rationed =
            cited.iter().filter(|(_, source)| source.is_rationed(&self.derivation.store, self.problem.steps));
        if let (Some((first, _)), Some((second, _)), false) = (rationed.next(), rationed.next(), reach == Reach::Link) {
            return self.excuse(Flaw::TwoGeneral(first.clone(), second.clone()), formula);
        }
        let before = self.before(line, &cited);
        let doubt = step.1.as_ref().and_then(|wording| wording.doubt).or(line.doubt);
        self.attempt(step, reach, &cited, before).or_else(|flaw| {
            let doubt = doubt.filter(|_| flaw.may_be_misreading());
            self.excuse(doubt.map_or(flaw, |doubt| Flaw::Unreadable(doubt.error(line).explain(&line.text))), formula)
        })
    }

    /// Another reading of a step whose citations have been checked, if that follows too within so many `steps`.
    pub(super) fn try_within(
        &mut self,
        steps: u64,
        line: &Line,
        formula: Expr,
        reach: Reach,
        reason: &Reason,
    ) -> Option<Known> {
        let Reason::By(names) = reason else { return None };
        let cited = self.citations(line, names).ok()?;
        let (meter, by) =
            (self.meter, Vec::from_iter(step::sources(&cited).into_iter().chain(self.before(line, &cited))));
        meter.within(steps, |meter| self.prover().reach(formula, reach, &by, meter)).ok()
    }

    /// The statement that a `so` names, unless it is cited anyway.
    fn before(&self, line: &Line, cited: &[Citation]) -> Option<Source> {
        let before = self.statements.last().filter(|own| line.continues && own.origin != Origin::Induction);
        before.map(|own| own.source()).filter(|source| cited.iter().all(|(_, it)| it != source))
    }

    /// A step that no line states, or `None` if it does not follow. Under cited steps it cites `also`.
    pub(super) fn unwritten(&mut self, formula: Expr, also: &[Source]) -> Checked<Option<Known>> {
        let meter = self.meter;
        match self.prover().reach(formula, Reach::Introducing, also, meter) {
            Err(Refusal::DoesNotFollow) => Ok(None),
            settled => Ok(Some(settled?)),
        }
    }

    fn attempt(
        &mut self,
        (formula, wording): (Expr, Option<Wording>),
        reach: Reach,
        cited: &[Citation],
        before: Option<Source>,
    ) -> Result<Known, Flaw> {
        let (meter, by) = (self.meter, Vec::from_iter(step::sources(cited).into_iter().chain(before)));
        let mut result = self.prover().reach(formula, reach, &by, meter);
        if self.is_natural() && matches!(result, Err(Refusal::Spent(_))) {
            // Every quick way has failed, so the line is refused unless a slow one works. A review goes on after it.
            let mut prover = Prover { is_patient: true, ..self.prover() };
            result = meter.within(meter.steps_left() / 2, |meter| prover.reach(formula, reach, &by, meter));
        }
        let refusal = match result {
            Ok(known) => return Ok(known),
            Err(refusal) => refusal,
        };
        let is_general = matches!(self.derivation.store.head(formula), Head::Quantified(Quantifier::Forall, _));
        let (text, written) = match wording {
            Some(Wording { text, term, .. }) => (text, self.with_kernel_names(&term)),
            None => (self.show(formula), render(&self.derivation.store, formula)),
        };
        let diagnosis = Diagnosis {
            text,
            written,
            fallback: if is_general { Advice::ProveForall(self.fixes_with) } else { Advice::None },
            available: self
                .names
                .visible()
                .filter(|(name, _)| !name.starts_with(|it: char| it.is_ascii_digit()))
                .cloned()
                .collect(),
            refuter: self.refuter,
            step: formula,
            reach,
            cited,
            before,
            unshared: self.unshared_bounds(),
            prover: self.prover(),
        };
        Err(diagnosis.flaw(refusal))
    }

    /// A student's term, with its free variables as they are rendered.
    fn with_kernel_names(&self, term: &Term) -> Term {
        let rendered = |name: Name| Some((name.clone(), render(&self.derivation.store, *self.variables.get(&name)?)));
        term.substitute(&Vec::from_iter(term.free_variables().into_iter().filter_map(rendered)))
    }

    fn citations(&self, line: &Line, names: &[Span]) -> Result<Vec<Citation>, SyntaxError> {
        let cited = names.iter().filter_map(|&span| self.citation(line.at(span), span).transpose());
        cited.collect::<Result<IndexMap<_, _>, _>>().map(Vec::from_iter)
    }

    fn citation(&self, name: &str, span: Span) -> Result<Option<Citation>, SyntaxError> {
        if let Some(&source) = self.names.get(name) {
            return Ok(Some((name.into(), source)));
        }
        let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(name));
        let called = |words: &[&str]| {
            let mut found =
                self.names.visible().filter(|(other, _)| words.iter().any(|word| word.eq_ignore_ascii_case(other)));
            found.next_back().cloned()
        };
        // A lemma may be cited with its exercise, as `uses` names it.
        let found = called(&[name, name.rsplit('.').next().unwrap_or(name)])
            .or_else(|| called(&INDUCTION_WORDS[..2]).filter(|_| is_among(&INDUCTION_WORDS)));
        if found.is_some() || is_among(&IDLE_WORDS) {
            return Ok(found);
        } else if let Some(rule) = Rule::named(name) {
            return Err(SyntaxError::new(span, format!("this exercise does not allow the rule `{}`", rule.name())));
        }
        let help = match nearest(name, self.names.visible().map(|(name, _)| &**name)) {
            Some(close) => format!("did you mean `{close}`?"),
            None if is_among(&INDUCTION_WORDS) => {
                format!("`induct` gives it, in place of `{}`, but not in a `base:`", self.fixes_with)
            }
            None => "cite a fact, a rule, or an earlier line that is not inside a finished proof".to_owned(),
        };
        Err(SyntaxError::new(span, format!("nothing named `{}` is in scope", brief(name))).with_help(help))
    }
}
