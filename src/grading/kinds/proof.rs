//! Grades `proof` parts.
//!
//! A proof is only as good as its facts. Each that has a meaning of its own is proved or searched
//! for a counterexample; the rest are assumed, and every `correct` verdict lists them.

use crate::answers::text::unwrapped;
use crate::course::{Footing, ProofKeys, guarded};
use crate::grading::universal::{self, Setting, Truth};
use crate::language::term::{Function, Operator, Quantifier, Term, TermKind};
use crate::language::value::{Bindings, Commas, GameId, Name, Sort, show_bindings};
use crate::logic::proof::{Problem, Proof, Review};
use crate::meter::Meter;
use crate::verdict::{Grounds, Status, Verdict};

/// The share of the budget that each fact, and the claim, may take.
const SHARE_FOR_EACH_STATEMENT: u64 = 40;
/// The steps given to finding that the facts go against the claim.
const STEPS_FOR_DENIAL: u64 = 500_000;
const STEPS_FOR_A_SECOND_LOOK: u64 = 500_000;

/// What became of the claim or a fact.
#[derive(Debug)]
pub(crate) enum Standing {
    Proved,
    /// No counterexample was found, which leaves it assumed.
    Tested,
    /// It uses symbols that have no meaning of their own.
    Assumed,
    /// The text says where or why.
    Refuted(String),
}

#[derive(Debug)]
pub(crate) struct ProofQuestion {
    setting: Setting,
    problem: Problem,
    /// The problem as its file has it, if that differs. Proofs in the first format answer that one.
    unguarded: Option<Box<Problem>>,
    claim: Standing,
    facts: Vec<Standing>,
    /// The facts that are not proved, and what those among them from earlier parts assume in turn.
    assumed: Vec<Name>,
}

impl ProofQuestion {
    pub fn prepare(setting: Setting, keys: &ProofKeys) -> ProofQuestion {
        let (meter, problem) = (Meter::new(setting.budget), keys.problem.clone());
        let share = meter.steps_left().min(u64::from(u32::MAX)) / SHARE_FOR_EACH_STATEMENT;
        let examine = |written: &Term, is_built_in| match is_built_in {
            true => meter.within(share, |meter| standing(written, &setting, meter)),
            false => Standing::Assumed,
        };
        let mut claim = examine(&problem.claim().written, problem.is_built_in(problem.claim()));
        // A claim's variables range only where its positions are valid, but a proof may use a fact anywhere.
        // No position narrows the range of a quantifier that does not open the statement.
        let everywhere = |written: &Term| Term::literal(true).binary(Operator::And, written);
        let examine = |written: &Term, is_built_in| match examine(written, is_built_in) {
            Standing::Proved | Standing::Tested if guarded(written, &setting.rules).as_ref() != Some(written) => {
                examine(&everywhere(written), is_built_in)
            }
            // A second look, in case a guard was missed.
            sound @ (Standing::Proved | Standing::Tested) if written.find_game(|_| true).is_some() => {
                let look = |meter: &Meter| standing(&everywhere(written), &setting, meter);
                match Meter::new(setting.budget).within(STEPS_FOR_A_SECOND_LOOK, look) {
                    refuted @ Standing::Refuted(_) => refuted,
                    _ => sound,
                }
            }
            standing => standing,
        };
        let (mut facts, mut assumed) = (Vec::new(), Vec::new());
        for (fact, (_, footing)) in problem.facts().iter().zip(&keys.facts) {
            let mut standing = match footing {
                Footing::Rules { is_proved: true } => Standing::Proved,
                _ => examine(&fact.written, problem.is_built_in(fact)),
            };
            let is_assumed = matches!(standing, Standing::Tested | Standing::Assumed);
            assumed.extend(is_assumed.then(|| fact.name.clone()));
            for earlier in
                if let (Footing::Lemma(inherited), true) = (footing, is_assumed) { &inherited[..] } else { &[] }
            {
                match examine(&earlier.written, earlier.is_built_in) {
                    Standing::Refuted(why) => {
                        standing = Standing::Refuted(format!("rests on `{}`, which {why}", earlier.name))
                    }
                    Standing::Tested | Standing::Assumed if !assumed.contains(&earlier.name) => {
                        assumed.push(earlier.name.clone())
                    }
                    _ => {}
                }
            }
            facts.push(standing);
        }
        if !matches!(claim, Standing::Refuted(_))
            && meter.within(STEPS_FOR_DENIAL, |meter| problem.facts_deny_claim(meter))
        {
            claim = Standing::Refuted("contradicts the facts, or they contradict each other".into());
        }
        let unguarded = keys.unguarded.clone().map(Box::new);
        ProofQuestion { setting, problem, unguarded, claim, facts, assumed }
    }

    pub fn claim(&self) -> &Standing {
        &self.claim
    }

    pub fn facts(&self) -> &[Standing] {
        &self.facts
    }

    /// The first of the facts and the claim that is refuted, and how.
    fn refutation(&self) -> Option<String> {
        let subjects = self.problem.facts().iter().map(|fact| format!("fact `{}`", fact.name)).chain(["claim".into()]);
        subjects.zip(self.facts.iter().chain([&self.claim])).find_map(|(subject, standing)| {
            if let Standing::Refuted(why) = standing { Some(format!("the {subject} {why}")) } else { None }
        })
    }

    /// The state of each line, and where the proof stands after it.
    pub fn review(&self, answer: &str) -> Review {
        let refuter = |claim: &Term, meter: &Meter| self.counterexample(claim, meter);
        let unguarded = self
            .unguarded
            .as_deref()
            .filter(|it| self.check(it, answer).is_ok() && self.judge(answer).status() == Status::Correct);
        unguarded.unwrap_or(&self.problem).review(&without_emphasis(answer), &Meter::new(self.setting.budget), &refuter)
    }

    fn check(&self, problem: &Problem, answer: &str) -> Result<Proof, Box<Verdict>> {
        let refuter = |claim: &Term, meter: &Meter| self.counterexample(claim, meter);
        let checked = problem.check(&without_emphasis(answer), &Meter::new(self.setting.budget), &refuter);
        checked.map_err(|rejection| rejection.verdict().into())
    }

    fn counterexample(&self, claim: &Term, meter: &Meter) -> Option<Bindings> {
        match universal::prove(claim, &self.setting.rules, None, meter) {
            Ok(Truth::Refuted { at, fault: None, .. }) => Some(at),
            _ => None,
        }
    }

    pub fn judge(&self, answer: &str) -> Verdict {
        let rejection = match self.check(&self.problem, answer) {
            Ok(proof) => return self.accept(&proof, &self.problem),
            Err(rejection) => rejection,
        };
        if self.unguarded.as_ref().is_none_or(|unguarded| self.check(unguarded, answer).is_err()) {
            return *rejection;
        }
        // Its steps are small enough. They are sound only if the conditions that they pass over are met.
        let accepted = self.problem.with_background().and_then(|problem| {
            let assuming = || self.check(&problem, &assuming_the_range(answer, &problem.claim().written)?).ok();
            Some(self.accept(&self.check(&problem, answer).ok().or_else(assuming)?, &problem))
        });
        accepted.unwrap_or_else(|| {
            Verdict::undecided("Each step follows only if the conditions that the sheet gives for valid positions are met, and bouton could not confirm that.")
        })
    }

    /// The `unordered` games of the claim and the facts. A step may swap equal positions, and these are equal in
    /// any order, but that their rules are symmetric is only ever tested.
    fn unordered_games(&self) -> impl Iterator<Item = &Name> {
        let is_named = |game: GameId| {
            let mut statements = self.problem.facts().iter().chain([self.problem.claim()]);
            statements.any(|statement| statement.written.find_game(|it| *it == game).is_some())
        };
        let games =
            self.setting.rules.games().filter(|game| game.signature.unordered && game.signature.fields.len() > 1);
        games.filter(move |game| is_named(game.id())).map(|game| &game.signature.name)
    }

    fn accept(&self, proof: &Proof, problem: &Problem) -> Verdict {
        if let Some(refutation) = self.refutation() {
            return Verdict::undecided(format!("Each step follows, but the exercise is faulty: {refutation}."));
        }
        let claim = &problem.claim().written;
        let is_true = || {
            let truth = universal::prove(claim, &self.setting.rules, None, &Meter::new(self.setting.budget));
            matches!(truth, Ok(Truth::Proved(_) | Truth::Holds(Grounds::Computed)))
        };
        if may_add_no_positions(claim) && !is_true() {
            return Verdict::undecided(
                "Each step follows, but a step may have taken a sum of no positions for the number 0.",
            );
        }
        let mut feedback = "Each step follows from what it cites, so the claim is proved.".to_owned();
        if !self.assumed.is_empty() {
            feedback += &format!(" These facts are assumed rather than proved: {}.", Commas(&self.assumed));
        }
        for game in self.unordered_games() {
            feedback +=
                &format!(" It is assumed that {game} plays alike in every order of its fields, as `unordered` says.");
        }
        Verdict::proved(proof, &problem.sequent(), feedback)
    }
}

/// The proof with a line after its opening `fix`, which assumes the claim's conditions on those variables.
fn assuming_the_range(answer: &str, claim: &Term) -> Option<String> {
    let (variables, body) = claim.opening(Quantifier::Forall);
    let TermKind::Binary(Operator::Implies, conditions, _) = body.kind() else { return None };
    let answer = without_emphasis(answer);
    let lines = Vec::from_iter(answer.lines().filter(|line| !line.trim().is_empty() && !line.trim().starts_with('#')));
    let opening = lines.iter().map(|line| line.trim_start_matches(|sign: char| !sign.is_alphabetic()).split_once(' '));
    let opening = Vec::from_iter(opening.map_while(|words| words.filter(|(verb, _)| verb.eq_ignore_ascii_case("fix"))));
    let names = opening
        .iter()
        .flat_map(|(_, names)| names.split(','))
        .filter_map(|name| name.split([' ', '.']).find(|word| !word.is_empty()));
    let names = names.map(|name| Term::var(&name.into()));
    let renaming = Vec::from_iter(variables.into_iter().map(|variable| variable.name).zip(names));
    let mut conditions = conditions.substitute(&renaming).conjuncts();
    conditions.retain(|condition| condition.find_game_function().is_none());
    let (fixed, rest) = lines.split_at(opening.len());
    Some(format!("{}\nassume {}\n{}", fixed.join("\n"), Term::all(&conditions), rest.join("\n")))
}

/// Takes the emphasis off each line, but keeps its indentation.
fn without_emphasis(answer: &str) -> String {
    answer.lines().flat_map(|line| [&line[..line.len() - line.trim_start().len()], unwrapped(line), "\n"]).collect()
}

fn standing(statement: &Term, setting: &Setting, meter: &Meter) -> Standing {
    match universal::prove(statement, &setting.rules, None, meter) {
        Ok(Truth::Proved(_) | Truth::Holds(Grounds::Computed)) if !depends_on_its_form(statement) => Standing::Proved,
        Ok(Truth::Proved(_) | Truth::Holds(_) | Truth::Undecided(_)) => Standing::Tested,
        Ok(Truth::Refuted { at, fault, .. }) => {
            let place = if at.is_empty() { String::new() } else { format!(" at {}", show_bindings(&at)) };
            Standing::Refuted(fault.map_or(format!("is false{place}"), |fault| format!("has no value{place}: {fault}")))
        }
        Err(fault) if fault.is_undecided() => Standing::Tested,
        Err(fault) => Standing::Refuted(format!("has no value: {fault}")),
    }
}

/// A proof swaps equal values, so it cannot rest on a statement that tells them apart by how they are written.
fn depends_on_its_form(statement: &Term) -> bool {
    may_order_heaps(statement) || may_add_no_positions(statement)
}

/// A `sum` of nothing is `Nim(0)` or 0, as its operand is written.
fn may_add_no_positions(statement: &Term) -> bool {
    let is_filled = |terms: &Term| matches!(terms.kind(), TermKind::Collection(_, entries) if !entries.is_empty());
    let may_be_empty = |term: &Term| matches!(term.kind(), TermKind::Call(Function::Sum, of) if matches!(&of[..], [only] if !is_filled(only)));
    statement.find(may_be_empty).is_some() && statement.with_empty_sums(Sort::NATURAL) != *statement
}

/// Equal positions that differ in a written game's empty heaps are sorted apart.
fn may_order_heaps(statement: &Term) -> bool {
    let orders = |term: &Term| match term.kind() {
        TermKind::Index(..) | TermKind::Call(Function::Sorted, _) => {
            term.kind().children().iter().any(|operand| operand.sort(Sort::ANY).may_hold(Sort::POSITION))
        }
        _ => false,
    };
    statement.find(orders).is_some() && statement.find_game(|game| matches!(game, GameId::Written(_))).is_some()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::syntax::{Scope, parse};
    use crate::language::value::Value;
    use crate::logic::proof::{Rule, Vocabulary};
    use crate::meter::Budget;
    use crate::verdict::Evidence;

    fn question(claim: &str, facts: &[(&str, &str)]) -> ProofQuestion {
        let vocabulary = Vocabulary::declare(&[("lost", "(nat) -> bool")]).unwrap();
        let scope = vocabulary.scope(&Scope::default());
        let read = |text| parse(text, &scope).unwrap();
        let facts = facts.iter().map(|&(name, text)| (name.into(), read(text))).collect();
        let problem =
            Problem::new(vocabulary, scope.clone(), read(claim), facts, Rule::ALL.into(), Default::default()).unwrap();
        let facts = vec![(Default::default(), Footing::Stated); problem.facts().len()];
        let setting = Setting { rules: Default::default(), budget: Budget::STANDARD, tested_up_to: None };
        ProofQuestion::prepare(
            setting,
            &ProofKeys { problem, unguarded: None, facts, models: Vec::new(), is_one_step: false },
        )
    }

    #[test]
    fn facts_that_are_not_proved_are_listed_as_assumed() {
        let facts = [("zero", "forall x: x ⊕ 0 = x"), ("squares", "forall x: not prime(x * x)"), ("empty", "lost(0)")];
        let question = question("lost(0)", &facts);
        assert!(matches!(question.facts(), [Standing::Proved, Standing::Tested, Standing::Assumed]));
        let verdict = question.judge("**qed by empty.**");
        assert_eq!(verdict.evidence(), Some(Evidence::Proved));
        assert!(verdict.feedback.ends_with("assumed rather than proved: squares, empty."), "{}", verdict.feedback);
    }

    #[test]
    fn a_refuted_fact_lets_no_proof_be_correct() {
        let question = question("lost(0)", &[("empty", "lost(0)"), ("bad", "forall x, y: x ⊕ y = x + y")]);
        assert_eq!(question.refutation().unwrap(), "the fact `bad` is false at x = 1, y = 1");
        assert_eq!(question.judge("qed by empty").status(), Status::Undecided);
        assert_eq!(question.judge("qed").status(), Status::Wrong);
    }

    #[test]
    fn a_claim_is_refuted_by_its_values_or_by_the_facts() {
        let refutation = |claim, facts| question(claim, facts).refutation().unwrap();
        assert_eq!(refutation("forall x: x < 5", &[]), "the claim is false at x = 5");
        assert!(refutation("forall x: x / x = 1", &[]).contains("has no value at x = 0"));
        assert!(refutation("lost(1)", &[("none", "forall x: not lost(x)")]).contains("contradicts the facts"));
    }

    #[test]
    fn a_false_step_comes_with_values_that_meet_the_assumptions() {
        let question = question("forall x in ordinal: forall y: 2 < y implies x <= x", &[]);
        let verdict = question.judge("\nfix x, y\nassume h: 2 < y\nhave i: y = 3 by h, arithmetic");
        assert_eq!((verdict.line, verdict.counterexample), (Some(3), Some(vec![("y".into(), Value::Int(4))])));
        let verdict = question.judge("fix x\nhave i: x + 1 = 1 + x by arithmetic");
        assert!(verdict.feedback.contains("is false at x = ω."), "{}", verdict.feedback);
        assert_eq!(question.judge("fix x, y\nassume h: 2 < y\nhave i: 1 < y").counterexample, None);
    }
}
