//! Restates a claim about lists as one about their folds.
//!
//! A fold adds up one natural for each member of a list, by an operation that is commutative and associative and for which
//! 0 changes nothing. What a member contributes may depend on the claim's other variables and on the final values of
//! earlier folds. Those are held fixed while the list grows.

use crate::language::term::{
    Abort, Binder, Clause, Function, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind, Variable,
};
use crate::language::value::{Name, Value};
use crate::logic::decide::refine;
use crate::logic::decide::search::Want;
use crate::logic::decide::undecided::{Obstacle, Undecided};
use crate::meter::{Meter, Spent};

const MOST_FOLDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Sum,
    NimSum,
    Greatest,
    /// The least that is not 0.
    LeastPositive,
}

impl Operation {
    fn apply(self, a: &Term, b: &Term) -> Term {
        match self {
            Operation::Sum => a.plus(b),
            Operation::NimSum => a.binary(Operator::Xor, b),
            Operation::Greatest => a.max(b),
            Operation::LeastPositive => a.min(b).equals(&Term::int(0)).choose(&a.max(b), &a.min(b)),
        }
    }
}

pub(super) struct Fold {
    list: Name,
    pub operation: Operation,
    /// What [`Folded::member`] contributes.
    item: Term,
    /// Its value for the whole list, and for the members so far.
    pub total: Name,
    pub running: Name,
}

pub(super) struct Folded {
    /// With each fold's `total` in its place.
    pub claim: Term,
    pub folds: Vec<Fold>,
    pub member: Name,
    lists: Vec<Name>,
    others: Vec<Variable>,
    /// Terms that must be naturals at all values of the variables.
    items: Vec<Term>,
}

type Restated = Result<Term, Undecided>;
/// What a member contributes to a fold.
type Item<'a> = &'a dyn Fn(&Term) -> Term;

fn outside<T>(term: &Term, obstacle: Obstacle) -> Result<T, Undecided> {
    Err(Undecided::Outside { term: term.clone(), obstacle })
}

pub(super) fn naturals<'a>(names: impl Iterator<Item = &'a Name>) -> impl Iterator<Item = Variable> {
    names.map(|name| Variable { name: name.clone(), range: Range::Naturals })
}

impl Folded {
    pub fn new(variables: &[Variable], claim: &Term, meter: &Meter) -> Result<Folded, Undecided> {
        let (lists, others): (Vec<_>, Vec<_>) = variables.iter().cloned().partition(|it| it.range == Range::Lists);
        let (lists, member) = (lists.into_iter().map(|list| list.name).collect(), Name::fresh("h"));
        let mut folded = Folded { claim: claim.clone(), folds: Vec::new(), member, lists, others, items: Vec::new() };
        if let Some(bound) = variables.iter().filter_map(|it| it.range.bound()).find(|it| folded.mentions_list(it)) {
            return outside(bound, Obstacle::ListUse);
        }
        folded.claim = folded.restate(claim, &[], meter)?;
        for item in &folded.items {
            let is_whole = Term::call(Function::Floor, vec![item.clone()]).equals(item);
            if !folded.is_valid(&Term::all(&[item.at_least(&Term::int(0)), is_whole]), meter)? {
                return outside(item, Obstacle::ListItem);
            }
        }
        Ok(folded)
    }

    pub fn is_valid(&self, obligation: &Term, meter: &Meter) -> Result<bool, Undecided> {
        meter.charge(obligation.size().saturating_mul(100))?;
        let names = self.folds.iter().flat_map(|fold| [&fold.total, &fold.running]).chain([&self.member]);
        let variables: Vec<Variable> = self.others.iter().cloned().chain(naturals(names)).collect();
        Ok(refine::failure(&variables, obligation, Want::Any, meter)?.is_none())
    }

    /// A condition on the running values, at other values.
    pub fn at(&self, condition: &Term, values: impl IntoIterator<Item = Term>) -> Term {
        condition.substitute(&self.folds.iter().map(|fold| fold.running.clone()).zip(values).collect::<Vec<_>>())
    }

    pub fn at_start(&self, invariant: &Term) -> Term {
        self.at(invariant, self.folds.iter().map(|_| Term::int(0)))
    }

    /// For each list, the running values once `member` is added to it.
    pub fn steps(&self) -> impl Iterator<Item = Vec<Term>> {
        self.lists.iter().map(|list| {
            let next = |fold: &Fold| match Term::var(&fold.running) {
                running if fold.list == *list => fold.operation.apply(&running, &fold.item),
                running => running,
            };
            self.folds.iter().map(next).collect()
        })
    }

    pub fn is_kept(&self, invariant: &Term) -> Term {
        invariant.implies(&Term::all(&self.steps().map(|next| self.at(invariant, next)).collect::<Vec<_>>()))
    }

    pub fn suffices(&self, invariant: &Term) -> Term {
        self.at(invariant, self.folds.iter().map(|fold| Term::var(&fold.total))).binary(Operator::Implies, &self.claim)
    }

    fn mentions_list(&self, term: &Term) -> bool {
        self.lists.iter().any(|list| term.mentions(list))
    }

    /// Whether it is a collection with a member for some members of a list.
    fn is_of_list(&self, term: &Term) -> bool {
        match term.kind() {
            TermKind::Var(name) => self.lists.contains(name),
            TermKind::Binary(Operator::Add, a, b) => self.is_of_list(a) || self.is_of_list(b),
            TermKind::Call(Function::Sorted, of) => of.len() == 1 && self.is_of_list(&of[0]),
            TermKind::Comprehension(_, _, clauses) => {
                clauses.first().is_some_and(|first| self.is_of_list(first.term()))
            }
            _ => false,
        }
    }

    /// `body`, with no value where one of the arguments has none, as in a call.
    fn after(&self, arguments: &[Term], body: Term) -> Term {
        let may_fail = arguments.iter().filter(|it| !matches!(it.kind(), TermKind::Var(_) | TermKind::Literal(_)));
        let worked_out = |argument: &Term| match self.is_of_list(argument) {
            true => {
                Term::quantified(Quantifier::Forall, &self.member, Range::In(argument.clone()), Term::literal(true))
            }
            false => argument.equals(argument),
        };
        let conditions: Vec<Term> = may_fail.map(worked_out).collect();
        if conditions.is_empty() { body } else { Term::all(&conditions).choose(&body, &body) }
    }

    /// `bound` has the names of the binders around the term.
    fn restate(&mut self, term: &Term, bound: &[Name], meter: &Meter) -> Restated {
        meter.charge(term.size().saturating_mul(10))?;
        if !self.mentions_list(term) {
            return Ok(term.clone());
        }
        let (zero, one) = (Term::int(0), Term::int(1));
        let any = |this: &mut Self, source: &Term, test: Item| {
            let found =
                this.fold(Operation::Greatest, source, &|it| test(it).choose(&one, &zero), true, bound, meter)?;
            Ok(found.at_least(&one))
        };
        let names = match term.kind() {
            TermKind::Call(function, of)
                if let [source] = &of[..]
                    && self.is_of_list(source) =>
            {
                let mut fold =
                    |operation, item: Item, repeats| self.fold(operation, source, item, repeats, bound, meter);
                let extreme =
                    |above: Term| above.equals(&zero).choose(&Term::abort(Abort::InvalidPosition), &above.minus(&one));
                return match function {
                    Function::Sum => fold(Operation::Sum, &Term::clone, false),
                    Function::NimSum => fold(Operation::NimSum, &Term::clone, false),
                    Function::Count => fold(Operation::Sum, &|_| one.clone(), false),
                    // An entry of -1 would pass for no entry, so it is sent further down, and refused.
                    Function::Max | Function::Min => {
                        let operation =
                            if *function == Function::Max { Operation::Greatest } else { Operation::LeastPositive };
                        fold(operation, &|it| it.below(&zero).choose(it, &it.plus(&one)), true).map(extreme)
                    }
                    _ => outside(term, Obstacle::ListUse),
                };
            }
            // Beside a constant, it matters only whether the extreme is below, at or above it, which leaves few values.
            TermKind::Binary(operator, extreme, constant)
                if let TermKind::Call(function @ (Function::Max | Function::Min), of) = extreme.kind()
                    && let ([source], TermKind::Literal(_)) = (&of[..], constant.kind())
                    && operator.is_comparison()
                    && self.is_of_list(source) =>
            {
                let operation = if *function == Function::Max { Operation::Greatest } else { Operation::LeastPositive };
                let (at, above) = (Term::int(2), Term::int(3));
                let side = |it: &Term| it.below(constant).choose(&one, &constant.below(it).choose(&above, &at));
                let side = self.fold(operation, source, &side, true, bound, meter)?;
                return Ok(side
                    .equals(&zero)
                    .choose(&Term::abort(Abort::InvalidPosition), &side)
                    .binary(*operator, &at));
            }
            TermKind::Binary(Operator::In, value, source) if self.is_of_list(source) => {
                let found = any(self, source, &|member| member.equals(value))?;
                let value = self.restate(value, bound, meter)?;
                return Ok(Term::all(&[value.equals(&value), found]));
            }
            TermKind::Quantified(
                quantifier,
                Binder { pattern: Pattern::Name(name), range: Range::In(source) },
                body,
            ) if self.is_of_list(source) => {
                let at = |member: &Term| body.substitute(&[(name.clone(), member.clone())]);
                return match quantifier {
                    Quantifier::Exists => any(self, source, &at),
                    Quantifier::Forall => {
                        any(self, source, &|member| at(member).negated()).map(|found| found.negated())
                    }
                };
            }
            TermKind::Defined(definition, arguments) if arguments.iter().any(|it| self.is_of_list(it)) => {
                let body = definition.body.substitute(&definition.bindings(arguments));
                return self.restate(&self.after(arguments, body), bound, meter);
            }
            TermKind::Var(_) => return outside(term, Obstacle::ListUse),
            kind => kind.bound_names(),
        };
        if names.iter().any(|name| self.lists.contains(name)) {
            return outside(term, Obstacle::InnerVariable);
        }
        term.try_map_children(|child| self.restate(child, &[bound, &names].concat(), meter))
    }

    /// The operation over `item` of each member of `source`. Only if it `ignores_repeats` may the source be a set.
    fn fold(
        &mut self,
        operation: Operation,
        source: &Term,
        item: Item,
        ignores_repeats: bool,
        bound: &[Name],
        meter: &Meter,
    ) -> Restated {
        let zero = Term::int(0);
        // A member is worked out even if its value is not needed.
        let strictly = |member: &Term| member.equals(member).choose(&item(member), &zero);
        match source.kind() {
            TermKind::Var(list) if self.lists.contains(list) => {
                let member = Name::fresh("h");
                let item =
                    self.restate(&item(&Term::var(&member)), &[bound, std::slice::from_ref(&member)].concat(), meter)?;
                let item = self.noted(item.substitute(&[(member, Term::var(&self.member))]), bound, source)?;
                self.total(list, operation, item)
            }
            TermKind::Collection(Shape::List, entries) => entries.iter().try_fold(zero.clone(), |total, entry| {
                let item = self.restate(&strictly(entry), bound, meter)?;
                Ok(operation.apply(&total, &self.noted(item, bound, source)?))
            }),
            TermKind::Literal(Value::List(entries)) => {
                let written =
                    Term::new(TermKind::Collection(Shape::List, entries.iter().cloned().map(Term::literal).collect()));
                self.fold(operation, &written, item, ignores_repeats, bound, meter)
            }
            TermKind::Defined(definition, arguments) if arguments.is_empty() => {
                self.fold(operation, &definition.body, item, ignores_repeats, bound, meter)
            }
            TermKind::Binary(Operator::Add, a, b) => {
                let first = self.fold(operation, a, item, false, bound, meter)?;
                Ok(operation.apply(&first, &self.fold(operation, b, item, false, bound, meter)?))
            }
            TermKind::Call(Function::Sorted, of) if of.len() == 1 && of[0].as_variable().is_some() => {
                self.fold(operation, &of[0], item, ignores_repeats, bound, meter)
            }
            TermKind::Comprehension(shape, entry, clauses)
                if let [Clause::For(Pattern::Name(name), inner), conditions @ ..] = &clauses[..]
                    && conditions.iter().all(|clause| matches!(clause, Clause::If(_)))
                    && (ignores_repeats || *shape == Shape::List) =>
            {
                let condition = Term::all(&conditions.iter().map(|clause| clause.term().clone()).collect::<Vec<_>>());
                let through = |member: &Term| {
                    let at = |term: &Term| term.substitute(&[(name.clone(), member.clone())]);
                    let kept = if entry.as_variable().is_some() { item(&at(entry)) } else { strictly(&at(entry)) };
                    if conditions.is_empty() { kept } else { at(&condition).choose(&kept, &zero) }
                };
                self.fold(operation, inner, &through, ignores_repeats, bound, meter)
            }
            _ => outside(source, Obstacle::ListUse),
        }
    }

    fn noted(&mut self, item: Term, bound: &[Name], source: &Term) -> Restated {
        if bound.iter().any(|name| item.mentions(name)) {
            return outside(source, Obstacle::InnerVariable);
        }
        if !self.items.contains(&item) {
            self.items.push(item.clone());
        }
        Ok(item)
    }

    fn total(&mut self, list: &Name, operation: Operation, item: Term) -> Restated {
        if let Some(known) =
            self.folds.iter().find(|it| it.list == *list && it.operation == operation && it.item == item)
        {
            return Ok(Term::var(&known.total));
        }
        if self.folds.len() == MOST_FOLDS {
            return Err(Spent::Memory.into());
        }
        let (total, running) = (Name::fresh("total"), Name::fresh("running"));
        self.folds.push(Fold { list: list.clone(), operation, item, total: total.clone(), running });
        Ok(Term::var(&total))
    }
}
