//! The lines that introduce variables: `let` and `obtain`.
//!
//! A variable takes a name that stands for nothing else in its scope.

use super::{Checked, Checker, Failure, Title, parse};
use crate::language::syntax::{self, SyntaxError, check_name};
use crate::language::term::{Binder, Pattern, Quantifier, Range, Span, Term, TermKind};
use crate::language::value::{Name, Sort as Values, brief};
use crate::logic::proof::inference::{completed, sort_by_use};
use crate::logic::proof::kernel::{Expr, Head, Known, Sort};
use crate::logic::proof::lines::{Introduction, Labelled, Line, Reason};
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::render::subterms;
use crate::logic::proof::step::{Origin, Reach, Source};
use crate::logic::proof::translate::plain_sort;

/// The share of the budget that an `obtain` may spend on finding which of its variables are naturals.
const SHARE_FOR_NARROWING: u64 = 16;

impl Checker<'_> {
    pub(super) fn fix(&mut self, line: &Line, named: &[Introduction], condition: Option<&Labelled>) -> Checked {
        self.fix_all(line, &Vec::from_iter(named)).map_err(|failure| self.unless_prose(line, named, failure))?;
        self.suppose_bounds(line, named, true)?;
        condition.map_or(Ok(()), |condition| self.assume(line, condition))
    }

    /// Why these names do not suit the goal, unless they are no names, as in `consider two cases`.
    pub(super) fn unless_prose(&self, line: &Line, named: &[Introduction], failure: Failure) -> Failure {
        let mut scope = self.scope.clone();
        scope.variables.extend(named.iter().map(|new| Name::from(line.at(new.name))));
        let check = |new: &Introduction| -> Checked {
            self.sort_called(line, new)?;
            let Some(span) = self.condition_of(line, new) else { return Ok(()) };
            let is_condition =
                |term: Term| term.mentions(line.at(new.name)) && term.sort(Values::ANY).may_be(Values::TRUTH);
            if parse(line, span, &scope, syntax::parse).is_ok_and(is_condition) {
                return Ok(());
            }
            let error = SyntaxError::new(span, "this is not a new name with a sort or a condition");
            Err(error.with_help("write `x`, `x in nat` or `x < n`, and put `#` before a remark").into())
        };
        match failure {
            Failure::Flaw(Flaw::NothingToFix | Flaw::NotWellOrdered) => {
                named.iter().try_for_each(check).err().unwrap_or(failure)
            }
            failure => failure,
        }
    }

    /// Names the goal's leading variables.
    pub(super) fn fix_all(&mut self, line: &Line, named: &[&Introduction]) -> Checked {
        let names = self.new_names(named.iter().map(|new| (line.at(new.name), new.name)))?;
        if self.is_natural() && self.has_conditions_among(names.len()) {
            return named.chunks(1).try_for_each(|one| {
                self.bring_variable_forward()?;
                self.fix_all(line, one)
            });
        }
        let mut quantified = self.derivation.goal();
        for (new, variable) in named.iter().zip(self.derivation.fix(&names, self.meter)?) {
            self.introduce(line, new, variable, quantified)?;
            quantified = self.bound_and_body(quantified).1;
        }
        Ok(())
    }

    pub(super) fn define(&mut self, line: &Line, name: Span, span: Span) -> Checked {
        let (names, term) = (self.new_names([(line.at(name), name)])?, self.read_expr(line, span)?);
        let (variable, known) = self.derivation.named(term, &names[0], self.meter)?;
        // In a bound, the name is read as its term would be. Whether that is whole makes no difference to a proof.
        let sort = syntax::sort_of_name_for(&self.read_term(line, span)?, &self.scope.variable_sorts);
        self.bind_as(names[0].clone(), variable, sort & Values::NUMBER.without(Values::FRACTION) | Values::NATURAL);
        let title = Title::of(line, &Labelled { label: None, formula: Span { end: span.end, ..name } });
        self.state(known, Origin::Assumed, title);
        Ok(())
    }

    pub(super) fn obtain(&mut self, line: &Line, span: Span, statement: &Labelled, reason: &Reason) -> Checked {
        let (mut binders, bare): (Vec<Binder>, Vec<bool>) =
            parse(line, span, &self.scope, syntax::parse_bare_binders)?.into_iter().unzip();
        let names: Vec<Name> = binders.iter().flat_map(|binder| binder.pattern.names()).collect();
        self.new_names(names.iter().map(|name| (&**name, span)))?;
        let outer = self.scope.variables.len();
        self.scope.variables.extend(names.iter().cloned());
        let body = parse(line, statement.formula, &self.scope, syntax::parse);
        self.scope.variables.truncate(outer);
        // The places of the variables that are ordinals unless a natural will do.
        let (mut body, mut open, mut asks_ordinal) = (body?, Vec::new(), false);
        if self.is_natural() {
            body = completed(&body, &self.problem.vocabulary);
            for (place, Binder { pattern, range }) in binders.iter_mut().enumerate() {
                let (Pattern::Name(name), Range::Naturals) = (pattern, &*range) else { continue };
                match sort_by_use(name, &body, &self.problem.vocabulary) {
                    Some(sort @ Sort::Declared(_)) => *range = sort.range(),
                    _ if !bare[place] => {}
                    Some(Sort::Ordinal) if bare.contains(&false) && self.narrowing.is_some() => {
                        open.push(place);
                        asks_ordinal = true;
                    }
                    Some(sort) => *range = sort.range(),
                    None => open.push(place),
                }
            }
        }
        let mut wider = binders.clone();
        open.iter().for_each(|&place| wider[place].range = Range::Ordinals);
        // What is left to obtain, which has these binders.
        let remaining = |checker: &mut Self, binders: &[Binder]| {
            let exists =
                |body, binder: &Binder| Term::new(TermKind::Quantified(Quantifier::Exists, binder.clone(), body));
            let term = binders.iter().rev().fold(body.clone(), exists);
            // The body was read before its variables had sorts.
            let placed = |error| Failure::Syntax(SyntaxError { span: line.whole(), ..error });
            let term = syntax::fit_bounds(&term, &checker.scope.variable_sorts).map_err(placed)?;
            checker.translator(&term)?.statement(&term).map_err(placed)
        };
        let mut step = remaining(self, &binders)?;
        let store = &self.derivation.store;
        let may_widen = !open.is_empty()
            && matches!(reason, Reason::By(_))
            && (asks_ordinal || subterms(store, &[step]).iter().any(|&part| store[part].sort == Sort::Ordinal));
        let mut existence = if may_widen {
            let mut reached = self.witnessed(line, step, reason)?;
            let mut has_narrowed = asks_ordinal && reached.is_ok();
            if let Err(flaw @ (Flaw::False { .. } | Flaw::DoesNotFollow { .. } | Flaw::TooBig(_))) = &reached {
                if let Ok(of_ordinals) = remaining(self, &wider) {
                    let widened = self.witnessed(line, of_ordinals, reason)?;
                    if widened.is_ok() || flaw.may_be_misreading() {
                        (step, binders, reached) = (of_ordinals, wider.clone(), widened);
                    }
                }
                // They cannot all be naturals, but some may, or must.
                for &place in open.iter().filter(|_| open.len() > 1) {
                    let mut narrower = wider.clone();
                    narrower[place].range = Range::Naturals;
                    let steps = self.meter.steps_left() / (SHARE_FOR_NARROWING * open.len() as u64);
                    if (self.narrowing.is_some() || reached.is_err())
                        && let Ok(step) = remaining(self, &narrower)
                        && let Some(known) = self.try_within(steps, line, step, Reach::Witnessing, reason)
                    {
                        (reached, binders, wider, has_narrowed) = (Ok(known), narrower.clone(), narrower, true);
                    }
                }
            }
            self.narrowing.iter().for_each(|narrowing| narrowing.set(narrowing.get() || has_narrowed));
            reached.or_else(|flaw| self.excuse(flaw, step))?
        } else {
            self.justify(line, (step, None), Reach::Witnessing, reason)?
        };
        let (mut found, mut conjuncts, meter) = (Vec::new(), Vec::new(), self.meter);
        for (index, name) in names.into_iter().enumerate() {
            let (variable, known) = self.derivation.obtain(existence, &name, self.meter)?;
            self.bind_from(name, variable, existence.formula());
            let rest = remaining(self, &binders[index + 1..])?;
            found.push(Source::Formula(known, Origin::Derived));
            existence = self.prover().opening(rest, &found[index..], &[], meter)?;
            if let (Some(_), (Head::And, parts)) =
                (binders[index].range.bound(), self.derivation.store.parts(known.formula()))
            {
                let is_bound = |part: &&Expr| **part != rest && !self.derivation.store[rest].arguments.contains(part);
                conjuncts.extend(parts.iter().filter(is_bound));
            }
        }
        // The name stands for the bounds of the variables as well as the formula.
        conjuncts.push(existence.formula());
        let whole = self.derivation.store.apply(Head::And, &conjuncts);
        let known = self.prover().opening(whole, &found, &[], meter)?;
        let title = Title::of(line, statement);
        self.state(
            known,
            Origin::Assumed,
            Title { text: title.text.clone().filter(|_| conjuncts.len() == 1), ..title },
        );
        Ok(())
    }

    /// One reading of an `obtain`'s step, or its flaw, which a review does not yet note.
    fn witnessed(&mut self, line: &Line, step: Expr, reason: &Reason) -> Checked<Result<Known, Flaw>> {
        let excused = self.excused.take();
        let justified = self.justify(line, (step, None), Reach::Witnessing, reason);
        self.excused = excused;
        match justified {
            Err(Failure::Flaw(flaw)) => Ok(Err(flaw)),
            justified => justified.map(Ok),
        }
    }

    /// Checks that variables may take these names.
    pub(super) fn new_names<'n>(&self, names: impl IntoIterator<Item = (&'n str, Span)>) -> Checked<Vec<Name>> {
        let mut new = indexmap::IndexSet::<Name>::new();
        for (name, span) in names {
            check_name(name).map_err(|bad| SyntaxError::new(span, bad.to_string()))?;
            if self.problem.declares(name) || self.variables.get(name).is_some() || !new.insert(name.into()) {
                let error = SyntaxError::new(span, format!("`{}` already stands for something", brief(name)));
                return Err(error.with_help("choose a new name").into());
            }
        }
        Ok(Vec::from_iter(new))
    }

    /// Brings a variable of the goal into scope, if any sort given for it is right.
    pub(super) fn introduce(&mut self, line: &Line, new: &Introduction, variable: Expr, quantified: Expr) -> Checked {
        self.bind_from(line.at(new.name).into(), variable, quantified);
        self.check_sort(line, new, variable)
    }

    /// Names the variable of a quantifier. That of `x < ω` stands in bounds as a natural, as it did in the formula.
    fn bind_from(&mut self, name: Name, variable: Expr, quantified: Expr) {
        let store = &self.derivation.store;
        let is_omega = |limit: Expr| {
            let limit = match store.head(limit) {
                Head::Literal(value) => Term::literal(value.clone()),
                Head::Declared(term, _) => term.clone(),
                _ => return false,
            };
            Range::Below(limit).sort(|_| Values::ORDINAL) == Values::NATURAL
        };
        match self.bound_and_body(quantified).0.map(|bound| store.parts(bound)) {
            Some((Head::Less, &[_, limit])) if is_omega(limit) => self.bind_as(name, variable, Values::NATURAL),
            _ => self.bind(name, variable),
        }
    }

    /// The condition that a quantifier's bound stands for, and the rest of a `forall`'s body.
    pub(super) fn bound_and_body(&self, quantified: Expr) -> (Option<Expr>, Expr) {
        let store = &self.derivation.store;
        let Some(&body) = store[quantified].arguments.first() else { return (None, quantified) };
        match (store[quantified].spelling.as_ref().is_some_and(|spelling| spelling.bounded), store.parts(body)) {
            (true, (Head::Implies | Head::And, &[bound, .., rest])) => (Some(bound), rest),
            _ => (None, body),
        }
    }

    pub(super) fn check_sort(&self, line: &Line, new: &Introduction, variable: Expr) -> Checked {
        let (name, sort) = (Name::from(line.at(new.name)), self.derivation.store[variable].sort.clone());
        let stated = self.sort_called(line, new)?.or_else(|| self.stated_sort(line, new.whole?));
        match stated {
            Some(stated) if stated != sort => Err(Flaw::WrongSort { variable: name, sort: sort.to_string() }.into()),
            _ => Ok(()),
        }
    }

    /// The sort in `x be an ordinal`.
    fn sort_called(&self, line: &Line, new: &Introduction) -> Checked<Option<Sort>> {
        let called = new.noun.map(|noun| {
            let error = SyntaxError::new(noun, format!("`{}` is not a sort", brief(line.at(noun))));
            self.problem
                .vocabulary
                .sort_called(line.at(noun))
                .ok_or(error.with_help("leave out `be …`, or put a condition after `with`"))
        });
        Ok(called.transpose()?)
    }

    /// All of `x < t`, or of anything else that is more than a name and its sort.
    pub(super) fn condition_of(&self, line: &Line, new: &Introduction) -> Option<Span> {
        new.whole.filter(|&span| self.stated_sort(line, span).is_none())
    }

    /// The sort in `x in nat`. A bound has none.
    fn stated_sort(&self, line: &Line, span: Span) -> Option<Sort> {
        plain_sort(&parse(line, span, &self.scope, syntax::parse_binders).ok()?.first()?.range)
    }
}
