//! A claim, with the facts and rules that may be used to prove it.
//!
//! The claim comes from the exercise and never from an answer. Every statement here is closed and
//! sort-checked.

use std::fmt::Write;
use std::sync::Arc;

use super::kernel::{Derivation, Expr, Head, Known, Rule, Sequent, Store};
use super::lines;
use super::render::{Printer, is_built_in};
use super::search::Opening;
use super::step::Steps;
use super::translate::{Translator, is_abbreviation};
use super::vocabulary::Vocabulary;
use crate::language::syntax::{Scope, SyntaxError};
use crate::language::term::{Definition, Span, Term, TermKind};
use crate::language::value::{Commas, Name, Value};
use crate::meter::{Meter, on_deep_stack};

impl Rule {
    /// Those that an exercise may list.
    pub const ALL: [Rule; 4] = [Rule::Table, Rule::Arithmetic, Rule::Order, Rule::NimSum];

    pub fn name(self) -> &'static str {
        match self {
            Rule::Table => "table",
            Rule::Arithmetic | Rule::Functions => "arithmetic",
            Rule::NimSum => "nim_sum",
            Rule::Order => "order",
        }
    }

    pub fn named(name: &str) -> Option<Rule> {
        Rule::ALL.into_iter().find(|rule| rule.name().eq_ignore_ascii_case(name))
    }

    /// Whether it holds in every natural step, rather than counting as a step's fact.
    pub(super) fn is_background(self) -> bool {
        matches!(self, Rule::Arithmetic | Rule::Order | Rule::Functions)
    }

    pub(super) fn summary(self) -> &'static str {
        match self {
            Rule::Table => "each bit is 0 or 1, and the table of ⊕ on 0 and 1",
            Rule::Arithmetic | Rule::Functions => "linear arithmetic on naturals",
            Rule::NimSum => "any equation or inequation between nim-sums that follows by regrouping and cancelling",
            Rule::Order => "< and <= are a linear order, with 0 least and numerals in place",
        }
    }
}

/// One of the statements of an exercise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Claim,
    /// By its place in `facts`, from 0.
    Fact(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{error}")]
pub(crate) struct ProblemError {
    pub place: Place,
    /// Its span lies in the statement's text.
    pub error: SyntaxError,
}

/// The claim or a fact.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub name: Name,
    pub written: Term,
    pub(super) formula: Expr,
}

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(super) vocabulary: Vocabulary,
    pub(super) scope: Scope,
    pub(super) rules: Vec<Rule>,
    pub(super) steps: Steps,
    store: Store,
    claim: Statement,
    facts: Vec<Statement>,
    /// For each parameter that is typed as an operation, that this equals its literal, whose place the kernel knows.
    values: Vec<Expr>,
}

impl Problem {
    /// The terms were read in `scope`, which came from [`Vocabulary::scope`].
    pub fn new(
        vocabulary: Vocabulary,
        scope: Scope,
        claim: Term,
        facts: Vec<(Name, Term)>,
        rules: Vec<Rule>,
        steps: Steps,
    ) -> Result<Problem, ProblemError> {
        let mut store = Store::default();
        let mut state = |place, name: Name, written: Term| {
            let formula = on_deep_stack(|| {
                check_fact_name(&name, &rules)?;
                Translator::new(&mut store, &vocabulary, &Default::default(), steps).statement(&written)
            });
            formula.map(|formula| Statement { name, written, formula }).map_err(|error| ProblemError { place, error })
        };
        let claim = state(Place::Claim, "claim".into(), claim)?;
        let facts = facts.into_iter().enumerate().map(|(index, (name, fact))| state(Place::Fact(index), name, fact));
        let facts = facts.collect::<Result<_, _>>()?;
        let value_of = |(_, value): &(Name, Value)| {
            let written = Term::literal(value.clone());
            let typed = Translator::new(&mut store, &vocabulary, &Default::default(), steps).term(&written).ok()?;
            let literal = store.apply(Head::Literal(value.clone()), &[]);
            (typed != literal).then(|| store.apply(Head::Equal, &[typed, literal]))
        };
        let parameters = scope.constants.iter().filter(|(_, value)| value.is_told_apart());
        let values = on_deep_stack(|| parameters.filter_map(value_of).collect());
        Ok(Problem { vocabulary, scope, rules, steps, store, claim, facts, values })
    }

    /// The same problem with a change to each statement that has a meaning of its own, if that changes any and a proof can use
    /// the results.
    pub fn restated(&self, mut change: impl FnMut(&Term) -> Term) -> Option<Problem> {
        let mut changed = |it: &Statement| if self.is_built_in(it) { change(&it.written) } else { it.written.clone() };
        let (claim, facts) = (changed(&self.claim), Vec::from_iter(self.facts.iter().map(changed)));
        if claim == self.claim.written && facts.iter().eq(self.facts.iter().map(|fact| &fact.written)) {
            return None;
        }
        let facts = self.facts.iter().map(|fact| fact.name.clone()).zip(facts).collect();
        Problem::new(self.vocabulary.clone(), self.scope.clone(), claim, facts, self.rules.clone(), self.steps).ok()
    }

    /// The same statements, where each step may also use arithmetic and order without naming them.
    pub fn with_background(&self) -> Option<Problem> {
        let facts = self.facts.iter().map(|fact| (fact.name.clone(), fact.written.clone())).collect();
        let rules = Rule::ALL.into_iter().filter(|rule| rule.is_background() || self.rules.contains(rule)).collect();
        let (vocabulary, scope) = (self.vocabulary.clone(), self.scope.clone());
        Problem::new(vocabulary, scope, self.claim.written.clone(), facts, rules, Steps::Natural).ok()
    }

    pub fn claim(&self) -> &Statement {
        &self.claim
    }

    /// What a proof must show.
    pub fn sequent(&self) -> Sequent {
        let facts = self.facts.iter().map(|fact| fact.formula).chain(self.values.iter().copied());
        Sequent { facts: facts.collect(), claim: self.claim.formula }
    }

    pub fn facts(&self) -> &[Statement] {
        &self.facts
    }

    pub fn vocabulary(&self) -> &Vocabulary {
        &self.vocabulary
    }

    /// The definitions that the claim and facts use as short names for positions, or for statements about them.
    fn abbreviations(&self) -> Vec<Arc<Definition>> {
        let is_used = |definition: &Arc<Definition>| {
            let calls = |term: &Term| matches!(term.kind(), TermKind::Defined(used, _) if *used.name.to_string() == *definition.name);
            self.facts.iter().chain([&self.claim]).any(|statement| statement.written.find(calls).is_some())
        };
        let definitions = self.scope.definitions.iter().filter(|_| self.steps == Steps::Natural);
        definitions.filter(|definition| is_abbreviation(definition) && is_used(definition)).cloned().collect()
    }

    /// A statement as a sheet prints it.
    pub(super) fn shown(&self, statement: &Statement) -> String {
        self.printer(false).in_full(&statement.written)
    }

    pub(super) fn printer(&self, says_winning: bool) -> Printer {
        Printer { says_winning: says_winning && self.steps == Steps::Natural, abbreviations: self.abbreviations() }
    }

    /// Whether a statement has a meaning of its own, as it uses no declared symbol or sort.
    pub fn is_built_in(&self, statement: &Statement) -> bool {
        on_deep_stack(|| is_built_in(&self.store, statement.formula))
    }

    /// The symbols, claim, facts and rules as lines of plain text, for a sheet or a handout.
    pub fn statement(&self) -> String {
        let mut text = format!("Claim: {}", self.shown(&self.claim));
        let abbreviations = self.abbreviations().into_iter().map(|short| match &short.parameters[..] {
            [] => format!("{} means {}", short.name, short.body),
            parameters => format!("{}({}) means {}", short.name, Commas(parameters), short.body),
        });
        let facts = self.facts.iter().map(|fact| format!("{}: {}", fact.name, self.shown(fact)));
        let rules = self.rules.iter().map(|rule| format!("{}: {}", rule.name(), rule.summary()));
        let symbols = self.vocabulary.entries().chain(abbreviations).collect();
        let sections: [(_, Vec<_>); 3] = [("Symbols", symbols), ("Facts", facts.collect()), ("Rules", rules.collect())];
        for (title, entries) in sections.iter().filter(|(_, entries)| !entries.is_empty()) {
            let _ = write!(text, "\n{title}:\n  {}", entries.join("\n  "));
        }
        if self.steps == Steps::Natural {
            text += "\nSteps: natural, so each names only the fact that it uses";
        }
        text
    }

    /// Whether the facts, all opened at once, show the claim false or contradict each other.
    pub fn facts_deny_claim(&self, meter: &Meter) -> bool {
        let (mut derivation, facts) = self.begin();
        let denial = derivation.store.apply(Head::Not, &[self.claim.formula]);
        let mut opened: Vec<Expr> = self.facts.iter().map(|fact| fact.formula).collect();
        opened.push(self.claim.formula);
        let mut opening = Opening::new(&derivation.store, denial, &opened, &opened, false);
        on_deep_stack(|| derivation.step(denial, &facts, &[], &mut opening, meter).is_ok())
    }

    /// What is known at first is the facts, and then the parameters' values.
    pub(super) fn begin(&self) -> (Derivation, Vec<Known>) {
        let Sequent { facts, claim } = self.sequent();
        Derivation::new(self.store.clone(), &facts, claim)
    }
}

fn check_fact_name(name: &str, rules: &[Rule]) -> Result<(), SyntaxError> {
    let message = if !lines::is_label(name) {
        "a proof could not cite a fact of this name"
    } else if rules.iter().any(|rule| rule.name() == name) {
        "this fact has the name of a rule"
    } else {
        return Ok(());
    };
    Err(SyntaxError::new(Span::default(), message).with_help("give it another name, of letters, digits and `_`"))
}
