//! The kernel refuses what no reader of proofs would ask of it.

use super::*;
use crate::language::value;
use crate::logic::proof::tests::problem;
use crate::meter::Meter;

/// Suggests these instances, once.
struct Suggesting(Vec<Instance>);

impl Search for Suggesting {
    fn suggest(&mut self, _: &mut Store, _: &Model, _: &Meter) -> Result<Vec<Instance>, Spent> {
        Ok(std::mem::take(&mut self.0))
    }
}

fn step(proof: &mut Derivation, formula: Expr, cited: &[Known], instances: &[[Expr; 2]]) -> Result<Known, Refusal> {
    let instances = instances.iter().map(|&[quantified, term]| Instance { quantified, term: Some(term) }).collect();
    proof.step(formula, cited, &[], &mut Suggesting(instances), &Meter::standard())
}

fn operand(derivation: &Derivation, expr: Expr) -> Expr {
    derivation.store[expr].arguments[0]
}

#[test]
fn a_suggested_instance_must_be_closed_and_fit() {
    let (mut derivation, facts) =
        problem("good(star)", "all: forall x: good(x) \n some: exists x in ordinal: good(x)").begin();
    let (goal, all, some) = (derivation.goal(), facts[0].formula(), facts[1].formula());
    let (star, loose) = (operand(&derivation, goal), operand(&derivation, operand(&derivation, all)));
    assert_eq!(step(&mut derivation, goal, &facts, &[[all, star]]), Err(Refusal::Misfit));
    assert_eq!(step(&mut derivation, goal, &facts, &[[all, loose]]), Err(Refusal::Misfit));
    assert_eq!(step(&mut derivation, goal, &facts, &[[goal, star]]), Err(Refusal::NoQuantifier));
    assert_eq!(step(&mut derivation, goal, &facts, &[[some, star]]), Err(Refusal::DoesNotFollow));
}

#[test]
fn an_inner_quantifier_takes_no_instance_before_the_outer_one() {
    let (mut derivation, facts) = problem("lost(n)", "all: forall x, y: x < y").begin();
    let (goal, inner) = (derivation.goal(), operand(&derivation, facts[0].formula()));
    let term = operand(&derivation, goal);
    assert_eq!(step(&mut derivation, goal, &facts, &[[inner, term]]), Err(Refusal::Misfit));
}

#[test]
fn an_instance_counts_only_where_its_quantifier_is_known() {
    let (mut derivation, facts) = problem("lost(n)", "all: forall x: lost(x)").begin();
    let goal = derivation.goal();
    let instance = [facts[0].formula(), operand(&derivation, goal)];
    assert_eq!(step(&mut derivation, goal, &[], &[instance]), Err(Refusal::DoesNotFollow));
    let known = step(&mut derivation, goal, &facts, &[instance]).unwrap();
    assert!(derivation.finish(known).is_some());
}

#[test]
fn only_closed_formulas_are_stated() {
    let (mut derivation, facts) = problem("lost(n)", "all: forall x: lost(x)").begin();
    for unfit in [operand(&derivation, facts[0].formula()), operand(&derivation, derivation.goal())] {
        assert_eq!(step(&mut derivation, unfit, &[], &[]), Err(Refusal::NotAStatement));
        assert_eq!(derivation.begin(unfit), Err(Refusal::NotAStatement));
    }
}

#[test]
fn only_a_closed_whole_number_is_named_as_a_natural() {
    let (mut derivation, facts) = problem("good(star)", "all: forall x: lost(x)").begin();
    let loose = operand(&derivation, operand(&derivation, facts[0].formula()));
    for unfit in [operand(&derivation, derivation.goal()), loose] {
        assert_eq!(derivation.natural(unfit), Err(Refusal::Misfit));
    }
}

#[test]
fn an_assumption_ends_with_its_proof() {
    let (mut derivation, _) = problem("p(a)", "").begin();
    let goal = derivation.goal();
    let trivial = derivation.store.apply(Head::Implies, &[goal, goal]);
    derivation.begin(trivial).unwrap();
    let assumed = derivation.assume(goal).unwrap();
    assert_eq!(derivation.end(assumed).map(Known::formula), Ok(trivial));
    assert_eq!(step(&mut derivation, goal, &[assumed], &[]), Err(Refusal::OutOfScope));
    assert!(derivation.finish(assumed).is_none());
}

#[test]
fn a_proof_ends_only_with_its_own_goal_and_no_gap() {
    let begin = || problem("p(a)", "same: p(a) \n other: p(b)").begin();
    let (derivation, facts) = begin();
    assert!(derivation.finish(facts[1]).is_none());

    let (mut derivation, facts) = begin();
    assert_eq!(derivation.end(facts[0]), Err(Refusal::NotTheGoal));
    assert_eq!(derivation.obtain(facts[0], &"x".into(), &Meter::standard()), Err(Refusal::NoQuantifier));
    derivation.begin(facts[1].formula()).unwrap();
    assert_eq!(derivation.end(facts[0]), Err(Refusal::NotTheGoal));
    assert!(derivation.finish(facts[1]).is_none(), "an inner proof is open");

    let (mut derivation, facts) = begin();
    derivation.admit(facts[1].formula());
    assert!(derivation.finish(facts[0]).is_none());
}

#[test]
fn variables_of_one_name_are_distinct() {
    let (mut derivation, _) = problem("forall x, y: x = y", "").begin();
    let variables = derivation.fix(&["x".into(), "x".into()], &Meter::standard()).unwrap();
    assert_ne!(variables[0], variables[1]);
}

#[test]
fn sorts_widen_one_way() {
    use Sort::*;
    let sorts = [Natural, Integer, Ordinal, Number, Value, Bool, Declared("thing".into())];
    let row = |narrow: &Sort| sorts.iter().map(|wide| if narrow.fits(wide) { '1' } else { '0' }).collect::<String>();
    let table = ["1111100", "0101100", "0011100", "0001100", "0000100", "0000010", "0000001"];
    assert_eq!(sorts.each_ref().map(row), table);
    let values = [value::Value::Int(-1), value::Value::Int(0), value::Value::set(vec![])];
    assert_eq!(values.each_ref().map(Sort::of_value), [Integer, Natural, Value]);
}
