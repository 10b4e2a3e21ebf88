//! `induct` and `wlog`, which prove the goal for all values of some variables in order to use it at others.
//!
//! The variables pass their names to new ones. What was known of them is restated for the new ones.

use super::{Branches, Checked, Checker, Title};
use crate::language::syntax::SyntaxError;
use crate::language::term::Span;
use crate::logic::proof::kernel::{Expr, Head, Known, Refusal, Sort};
use crate::logic::proof::lines::{Branch, Introduction, Labelled, Line};
use crate::logic::proof::rejection::Flaw;
use crate::logic::proof::render::subterms;
use crate::logic::proof::step::{Origin, Source};
use crate::logic::proof::tactics::{generalised, replaced, spelling_of, variables_in};

impl Checker<'_> {
    pub(super) fn induct(
        &mut self,
        line: &Line,
        named: &[Introduction],
        measure: Option<Span>,
        rest: &[Line],
    ) -> Checked {
        let has_branches = matches!(rest.first().and_then(Line::branch), Some(Branch::Base(_) | Branch::Step(_)));
        if let (true, Some(span)) = (has_branches, named.iter().find_map(|new| self.condition_of(line, new))) {
            let error = SyntaxError::new(span, "`base:` is at 0, so this induction takes no condition");
            return Err(error.with_help("write just the variable, and suppose the condition in each branch").into());
        }
        let started = self.start_induction(line, named, measure, has_branches);
        started.map_err(|failure| self.unless_prose(line, named, failure))?;
        // A cited proof assumes the other bounds itself, and could not do so twice.
        self.suppose_bounds(line, named, self.is_natural())
    }

    fn start_induction(
        &mut self,
        line: &Line,
        named: &[Introduction],
        measure: Option<Span>,
        has_branches: bool,
    ) -> Checked {
        let in_scope = |checker: &Self, new: &Introduction| checker.variables.get(line.at(new.name)).copied();
        let (variable, smaller, places, old) = match (named, measure) {
            ([new], None) if in_scope(self, new).is_none() => {
                let names = self.new_names([(line.at(new.name), new.name)])?;
                let goal = self.derivation.goal();
                let (variable, smaller) = self.derivation.induct(&names[0], self.meter)?;
                self.introduce(line, new, variable, goal)?;
                (variable, smaller, Vec::new(), Vec::new())
            }
            ([_, _, ..], None) => {
                let help =
                    "write `induct n` and name the others after it, or say what gets smaller: `induct x, y on x + y`";
                return Err(line.error("`induct` names one variable", help).into());
            }
            _ => {
                let new = Vec::from_iter(named.iter().filter(|new| in_scope(self, new).is_none()));
                self.fix_all(line, &new)?;
                let old = Vec::from_iter(named.iter().filter_map(|name| in_scope(self, name)));
                named.iter().zip(&old).try_for_each(|(name, &variable)| self.check_sort(line, name, variable))?;
                let old = Vec::from_iter(indexmap::IndexSet::<Expr>::from_iter(old));
                let places = self.places_about(&old, &[Origin::Assumed])?;
                if let Some(measure) = measure {
                    return self.induct_on(line, &old, &places, measure);
                }
                let body = self.goal_given(&places, None);
                let general = generalised(&mut self.derivation.store, body, &old, self.meter)?;
                self.reduce_to(general, vec![old.clone()], self.known_at(&places))?;
                let name = spelling_of(&self.derivation.store, old[0]).name;
                let (variable, smaller) = self.derivation.induct(&name, self.meter)?;
                (variable, smaller, places, old)
            }
        };
        self.pass_names(&old, &[variable])?;
        if has_branches && self.derivation.store[variable].sort == Sort::Natural {
            self.block().branches =
                Branches::Induction { variable, smaller, base: None, step: None, line: line.number };
            return Ok(());
        }
        self.state(smaller, Origin::Induction, Title::named("smaller"));
        self.restate(&places, None, &old, &[variable])
    }

    /// Proves `forall m: forall old: measure = m implies …` by induction on m.
    fn induct_on(&mut self, line: &Line, old: &[Expr], places: &[usize], span: Span) -> Checked {
        let measure = self.read_expr(line, span)?;
        let (sort, meter) = (self.derivation.store[measure].sort.clone(), self.meter);
        if !sort.fits(&Sort::Ordinal) {
            return Err(Flaw::NoMeasure(line.at(span).into()).into());
        }
        let level = self.derivation.named(measure, &"m".into(), meter)?.0;
        let (body, store) = (self.goal_given(places, None), &mut self.derivation.store);
        let at_level = store.apply(Head::Equal, &[measure, level]);
        let levelled = store.apply(Head::Implies, &[at_level, body]);
        let general = generalised(store, levelled, &[&[level], old].concat(), meter)?;
        self.reduce_to(general, vec![[&[measure], old].concat()], self.known_at(places))?;

        let derivation = &mut self.derivation;
        let (level, lower_levels) = derivation.induct(&"m".into(), meter)?;
        let new = derivation.fix_like(old, meter)?;
        let here = replaced(&mut derivation.store, measure, old, &new, meter)?;
        let at_level = derivation.store.apply(Head::Equal, &[here, level]);
        let at_level = derivation.assume(at_level)?;
        let is_lower = derivation.store.apply(Head::Less, &[measure, here]);
        let hypothesis = derivation.store.apply(Head::Implies, &[is_lower, body]);
        let hypothesis = generalised(&mut derivation.store, hypothesis, old, meter)?;
        let smaller = derivation.proving(hypothesis, |derivation| {
            let others = derivation.fix_like(old, meter)?;
            let there = replaced(&mut derivation.store, measure, old, &others, meter)?;
            let is_lower = derivation.store.apply(Head::Less, &[there, here]);
            let is_lower = derivation.assume(is_lower)?;
            let guarded = derivation.at(lower_levels, &[there], meter)?;
            let &[_, at_that_level] = &derivation.store[guarded.formula()].arguments[..] else {
                return Err(Refusal::Misfit);
            };
            let general = derivation.plainly(at_that_level, &[guarded, is_lower, at_level], &[], meter)?;
            let instance = derivation.at(general, &others, meter)?;
            derivation.plainly(derivation.goal(), &[instance], &[], meter)
        })?;
        self.pass_names(old, &new)?;
        self.state(smaller, Origin::Induction, Title::named("smaller"));
        self.restate(places, None, old, &new)
    }

    pub(super) fn wlog(&mut self, line: &Line, statement: &Labelled) -> Checked {
        let ((_, condition), meter) = (self.read_statement(line, statement.formula)?, self.meter);
        let store = &self.derivation.store;
        let (old, swapped) = match variables_in(store, &[condition])[..] {
            [a, b] if store[a].sort == store[b].sort => ([a, b], [b, a]),
            _ => return Err(Flaw::NotTwoVariables.into()),
        };
        let places = self.places_about(&old, &[Origin::Assumed, Origin::Derived, Origin::Induction])?;
        let (goal, mut support) = (self.derivation.goal(), self.known_at(&places));
        let mut mirror = |formula| replaced(&mut self.derivation.store, formula, &old, &swapped, meter);
        let (other_case, other_goal) = (mirror(condition)?, mirror(goal)?);
        let mirrors = support.iter().map(|known| mirror(known.formula())).collect::<Result<Vec<_>, _>>()?;
        let either = self.derivation.store.apply(Head::Or, &[condition, other_case]);
        let mut needs =
            vec![(either, None, format!("one of `{}` and `{}` holds", self.show(condition), self.show(other_case)))];
        for (&place, mirror) in places.iter().zip(mirrors) {
            let own = &self.statements[place];
            needs.push((
                mirror,
                Some(own.source()),
                format!("`{}` holds, as `{}` does", self.show(mirror), self.show_own(own)),
            ));
        }
        let back = self.derivation.implication(&[other_goal], goal);
        needs.push((back, None, format!("`{}` would give the goal", self.show(other_goal))));
        let all: Vec<Source> = places.iter().map(|&place| self.statements[place].source()).collect();
        for (need, source, words) in needs {
            let cited = if self.is_natural() { source.as_slice() } else { &all };
            support.push(match self.unwritten(need, cited)? {
                Some(known) => known,
                None => self.excuse(Flaw::NotSymmetric(words), need)?,
            });
        }
        let body = self.goal_given(&places, Some(condition));
        let general = generalised(&mut self.derivation.store, body, &old, meter)?;
        self.reduce_to(general, vec![old.into(), swapped.into()], support)?;
        let new = self.derivation.fix_like(&old, meter)?;
        self.pass_names(&old, &new)?;
        self.restate(&places, Some((condition, Title::of(line, statement))), &old, &new)
    }

    /// The places of the statements in scope that have one of these origins and mention one of the variables.
    fn places_about(&self, variables: &[Expr], origins: &[Origin]) -> Checked<Vec<usize>> {
        let (store, mut places) = (&self.derivation.store, Vec::new());
        for (place, own) in self.statements.iter().enumerate().filter(|(_, own)| !own.retired) {
            self.meter.charge(10 * store[own.known.formula()].size)?;
            let parts = subterms(store, &[own.known.formula()]);
            places.extend(
                (origins.contains(&own.origin) && variables.iter().any(|it| parts.contains(it))).then_some(place),
            );
        }
        Ok(places)
    }

    fn known_at(&self, places: &[usize]) -> Vec<Known> {
        places.iter().map(|&place| self.statements[place].known).collect()
    }

    fn goal_given(&mut self, places: &[usize], condition: Option<Expr>) -> Expr {
        let given = Vec::from_iter(self.known_at(places).into_iter().map(Known::formula).chain(condition));
        self.derivation.implication(&given, self.derivation.goal())
    }

    fn pass_names(&mut self, old: &[Expr], new: &[Expr]) -> Checked {
        if old.is_empty() {
            return Ok(());
        }
        for place in self.places_about(old, &[Origin::Assumed, Origin::Derived, Origin::Induction])? {
            self.statements[place].retired = true;
            self.block().retired.push(place);
        }
        for &variable in new {
            let name = spelling_of(&self.derivation.store, variable).name;
            match self.scope.variable_sorts.iter().rfind(|(bound, _)| *bound == name) {
                Some(&(_, in_bounds)) => self.bind_as(name, variable, in_bounds),
                None => self.bind(name, variable),
            }
        }
        Ok(())
    }

    /// Assumes the statements at `places` and any condition, which are the goal's antecedent, of the new variables.
    fn restate(&mut self, places: &[usize], condition: Option<(Expr, Title)>, old: &[Expr], new: &[Expr]) -> Checked {
        let earlier = places.iter().map(|&place| &self.statements[place]).map(|own| {
            (own.known.formula(), own.origin, Title { label: own.label.clone(), numeral: None, text: own.text.clone() })
        });
        let mut all =
            Vec::from_iter(earlier.chain(condition.map(|(formula, title)| (formula, Origin::Assumed, title))));
        for (formula, ..) in &mut all {
            *formula = replaced(&mut self.derivation.store, *formula, old, new, self.meter)?;
        }
        if all.is_empty() {
            return Ok(());
        }
        let whole = self.derivation.store.apply(Head::And, &Vec::from_iter(all.iter().map(|(formula, ..)| *formula)));
        let whole = self.derivation.assume(whole)?;
        for (formula, origin, title) in all {
            let known = self.derivation.plainly(formula, &[whole], &[], self.meter)?;
            self.state(known, origin, title);
        }
        Ok(())
    }
}
