//! The other orders of a formula's cases, which matter where two of them overlap.

use super::cases::{branches, is_for_one_number, is_if};
use crate::answers::reader::{Role, Token, tokens};
use crate::language::term::{Operator, Term, TermKind};

/// The term with a later case, or each of them, put before the earlier ones.
pub(crate) struct Reordering {
    /// Where that makes another case count.
    pub overlap: Term,
    pub term: Term,
}

/// The other orders of a term's cases, unless the answer fixes their order with an `else` or `otherwise` for each.
/// With `heeds_but`, the cases after `but`, which open the term, stay before the rest.
pub(crate) fn reorderings(term: &Term, answer: &str, heeds_but: bool) -> Vec<Reordering> {
    fn chains<'t>(term: &'t Term, found: &mut Vec<&'t Term>) {
        let (cases, rest) = branches(term);
        found.extend((!cases.is_empty() && !found.contains(&term)).then_some(term));
        let parts = cases.into_iter().flat_map(|(condition, value)| [condition, value]);
        parts.chain(rest.kind().children()).for_each(|part| chains(part, found));
    }
    fn replaced(term: &Term, old: &Term, new: &Term) -> Term {
        if term == old { new.clone() } else { term.map_children(|part| replaced(part, old, new)) }
    }
    let mut all = Vec::new();
    chains(term, &mut all);
    let count = |test: fn(&Token) -> bool| tokens(answer).filter(test).count();
    let links = count(|word| word.is(Role::Otherwise) || word.spells(&["elif"]));
    let (cases, rest) = branches(term);
    // An `else` inside one case orders no others.
    let written = all.iter().map(|chain| branches(chain).0.len()).sum::<usize>().min(count(is_if)).max(cases.len());
    // Only LaTeX can put cases that have no order inside an expression.
    let is_latex = answer.contains("cases}");
    if !is_latex && links + usize::from(matches!(rest.kind(), TermKind::Abort(_))) >= written {
        return Vec::new();
    }
    let within = |chain: &Term| {
        let others = reordered(chain, answer, heeds_but && chain == term).into_iter();
        Vec::from_iter(others.map(|other| Reordering { term: replaced(term, chain, &other.term), ..other }))
    };
    all.into_iter().filter(|chain| is_latex || *chain == term).flat_map(within).collect()
}

fn reordered(term: &Term, answer: &str, heeds_but: bool) -> Vec<Reordering> {
    let (cases, _) = branches(term);
    let excepted = tokens(answer).skip_while(|word| !(heeds_but && word.is(Role::But))).filter(is_if).count();
    let has_one_variable = term.free_variables().len() == 1;
    let lists_numbers = |it: &Term| {
        matches!(it.kind(), TermKind::Binary(Operator::Equal | Operator::In, name, numbers)
            if name.as_variable().is_some() && numbers.is_closed())
    };
    let (mut found, mut reversed) = (Vec::new(), term.clone());
    for (index, (condition, value)) in cases.iter().enumerate().skip(1) {
        // A case for one number is an exception to a rule, but not to a case that lists numbers too.
        let is_rule = has_one_variable && condition.find(lists_numbers).is_none();
        let (first, others) = cases[..index].split_at(if index < excepted { 0 } else { excepted });
        let (mut exceptions, peers): (Vec<Term>, Vec<Term>) =
            others.iter().map(|(it, _)| (*it).clone()).partition(|it| is_rule && is_for_one_number(it));
        exceptions.extend(first.iter().map(|(it, _)| (*it).clone()));
        if !peers.is_empty() {
            let holds = Term::all(&Vec::from_iter(exceptions.iter().map(Term::negated).chain([(*condition).clone()])));
            reversed = holds.choose(value, &reversed);
            found.push(Reordering {
                overlap: Term::all(&[Term::any(&peers), holds.clone()]),
                term: holds.choose(value, term),
            });
        }
    }
    if found.len() > 1 {
        let overlap = Term::any(&Vec::from_iter(found.iter().map(|it| it.overlap.clone())));
        found.push(Reordering { overlap, term: reversed });
    }
    found
}
