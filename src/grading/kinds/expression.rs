//! Grades `formula` and `strategy` parts.

use crate::answers::expression::{ExpressionGrammar, dash_or_sign, one_sided, orders, respellings, rivals};
use crate::answers::reader::{Clause, Loose, Misread, Role, Understood, has, skipping, tokens};
use crate::answers::text::{after_words, listed};
use crate::games::induction::GameTheorem;
use crate::games::solve::Solver;
use crate::grading::universal::{FormulaQuestion, Setting, StrategyQuestion};
use crate::language::term::{Abort, Domain, Operator, Term, TermKind};
use crate::language::value::{Bindings, Value, brief};
use crate::meter::Meter;
use crate::verdict::{Hint, Reading, Status, Verdict};

/// How many of the numbers that illustrate a condition are tried, and what each may cost.
const MOST_EXAMPLES: usize = 12;
const STEPS_FOR_AN_EXAMPLE: u64 = 100_000;
/// Each costs a decision.
const MOST_ORDERS: usize = 4;

#[derive(Debug)]
pub(super) enum Universal {
    Formula(Box<FormulaQuestion>),
    Strategy(Box<StrategyQuestion>),
}

#[derive(Debug)]
pub(super) struct ExpressionPart {
    pub question: Universal,
    pub grammar: ExpressionGrammar,
    pub setting: Setting,
    pub domain: Domain,
}

impl ExpressionPart {
    pub fn read(&self, answer: &str) -> Result<(Term, Reading, Loose), Misread> {
        self.read_as_written(self.grammar.without_bullets(answer)?.as_deref().unwrap_or(answer))
    }

    /// Forms that an answer gives as the same are compared with each other, so that reading tells nothing of the truth.
    fn read_as_written(&self, answer: &str) -> Result<(Term, Reading, Loose), Misread> {
        let Understood { conclusion: read, working, loose } = self.grammar.answer(answer)?;
        let illustration =
            working.iter().find(|clause| clause.text.ends_with("..") && !clause.is_reason && !clause.is_later);
        if let Some(examples) = illustration.filter(|clause| self.belies(&read.term, clause, answer)) {
            let (term, examples) = (brief(&read.term), brief(&examples.text));
            return Err(Misread::unclear(format!(
                "`{term}` does not fit `{examples}`. Keep only the one that you mean."
            )));
        }
        if !read.restatements.is_empty() {
            let first = FormulaQuestion::prepare(self.setting.clone(), read.term.clone(), self.domain.clone());
            let agrees =
                |other: &&Term| first.as_ref().is_ok_and(|first| first.judge(other).status() == Status::Correct);
            if let Some(other) = read.restatements.iter().find(|other| !agrees(other)) {
                let (first, other) = (brief(&read.term), brief(other));
                return Err(Misread::unclear(format!(
                    "This gives two answers, `{first}` and `{other}`. Keep only the one that you mean."
                )));
            }
        }
        let reading = Reading::of(brief(&read.term));
        Ok((read.term, reading, loose))
    }

    /// Whether numbers do not illustrate a condition, as in `so 0, 3, 7, …`. All may fail it if they are said to win or lose.
    fn belies(&self, term: &Term, clause: &Clause, answer: &str) -> bool {
        let [variable] = &self.domain.variables[..] else { return false };
        let meter = Meter::new(self.setting.budget);
        let holds = |number: &str| {
            let at = [(variable.name.clone(), Value::Int(number.parse().ok()?))];
            meter.within(STEPS_FOR_AN_EXAMPLE, |meter| Solver::new(&self.setting.rules, meter).evaluate(term, &at)).ok()
        };
        let found: Vec<Value> = listed(&clause.text).into_iter().take(MOST_EXAMPLES).filter_map(holds).collect();
        let is_sided = has(answer, &[Role::Wins, Role::Loses, Role::ClassN, Role::ClassP]);
        found.contains(&false.into()) && (found.contains(&true.into()) || !is_sided)
    }

    fn is_never_true(&self, condition: &Term) -> bool {
        let question = FormulaQuestion::prepare(self.setting.clone(), condition.clone(), self.domain.clone());
        question.is_ok_and(|question| question.judge(&Term::literal(false)).status() == Status::Correct)
    }

    /// Refuses cases that overlap, if the verdict depends on which of them counts.
    fn refuse_overlap(&self, answer: &str, term: &Term, status: Status) -> Result<(), Misread> {
        let rivals = orders::reorderings(term, answer, status == Status::Correct);
        let mut rivals = rivals.into_iter().filter(|it| !self.is_never_true(&it.overlap));
        match rivals.any(|rival| self.judge_term(&rival.term).status() != status) {
            true => Err(Misread::unclear(
                "Two cases overlap, and give different values there. Keep them apart, or order them with `else if` and `otherwise`.",
            )),
            false => Ok(()),
        }
    }

    fn fails_for_want_of_a_case(&self, term: &Term, verdict: &Verdict) -> bool {
        let meter = Meter::new(self.setting.budget);
        let has_no_value = |at: &Bindings| Solver::new(&self.setting.rules, &meter).evaluate(term, at).is_err();
        term.find(|it| matches!(it.kind(), TermKind::Abort(Abort::NoCase))).is_some()
            && verdict.counterexample.as_ref().is_some_and(has_no_value)
    }

    /// Another usual reading of a wrong answer that is right.
    fn right_rival(&self, answer: &str, term: &Term) -> Option<Term> {
        let is_right = |rival: &Term| self.judge_term(rival).status() == Status::Correct;
        let heaps = rivals::heaps(term).filter(|_| self.grammar.asks_for_positions());
        let reread = |text: String| Some(self.read(&text).ok()?.0);
        let mut others = (self.grammar.without_parameters(answer).into_iter())
            .chain(heaps)
            .chain(respellings::all(answer).filter_map(reread))
            .chain(self.grammar.with_other_subjects(answer, term))
            .chain(self.grammar.with_other_reaches(answer, term))
            .chain(self.grammar.with_working(answer))
            .chain(rivals::collections(term))
            .chain(rivals::last_remainders(term, answer))
            .chain(rivals::completions(term, answer, &self.domain.variables))
            .chain(
                [rivals::congruences(term, answer), rivals::ranges(term), rivals::families(term)].into_iter().flatten(),
            );
        if let Some(rival) = others.find(|rival| rival != term && is_right(rival)) {
            return Some(rival);
        }
        if let Universal::Strategy(_) = self.question {
            let deed = skipping(answer, |word| word.is_prose() && word.is(Role::Filler));
            let amount = ["pick", "choose", "play", "move"].iter().find_map(|verb| after_words(deed, verb));
            let moved = ["take", "add"].map(|verb| reread(format!("{verb} {}", amount.unwrap_or(answer))));
            let by_cases = self.grammar.with_amounts(answer, term);
            let by_residues = by_cases.as_ref().and_then(|it| rivals::congruences(it, answer));
            let by_cases = by_cases.filter(|rival| Some(rival) != moved[0].as_ref());
            return moved.into_iter().chain([by_cases, by_residues]).flatten().find(is_right);
        }
        // Nobody means a condition that never holds, or always does.
        let is_constant = || self.is_never_true(term) || self.is_never_true(&term.negated());
        let family =
            || respellings::with_other_quantifiers(answer).filter_map(reread).find(|it| is_right(it) && is_constant());
        let union = || rivals::unions(term).into_iter().find(is_right).filter(|_| self.is_never_true(term));
        let fraction = || rivals::fractions(term).filter(|_| !answer.contains(" / ")).filter(is_right);
        let body = || rivals::unquantified(term, &self.domain.variables).filter(is_right);
        let wider = || {
            let ordinals = rivals::transfinite(term, answer, &self.domain.variables);
            let others = [rivals::unbounded(term, answer), rivals::signed(term), ordinals, rivals::exclusive(term)];
            others.into_iter().flatten().find(is_right)
        };
        family().or_else(fraction).or_else(body).or_else(wider).or_else(union)
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let Some(plain) = self.grammar.without_bullets(answer)? else { return self.judge_as_written(answer) };
        let verdict = self.judge_as_written(&plain)?;
        let is_right_with_sign = || self.judge_as_written(answer).is_ok_and(|it| it.status() == Status::Correct);
        if verdict.status() == Status::Wrong && is_right_with_sign() { Err(dash_or_sign()) } else { Ok(verdict) }
    }

    fn judge_as_written(&self, answer: &str) -> Result<Verdict, Misread> {
        let (term, reading, loose) = self.read_as_written(answer)?;
        let mut verdict = self.judge_in_any_order(&term)?;
        if matches!(verdict.status(), Status::Correct | Status::Wrong) {
            self.refuse_overlap(answer, &term, verdict.status())?;
        }
        if let (Status::Wrong, Some(forms)) = (verdict.status(), rivals::forms(&term))
            && forms.iter().all(|form| self.judge_term(form).status() == Status::Correct)
        {
            return Err(Misread::unclear(
                "This could be one condition, or two forms of your answer. Write just one form.",
            ));
        }
        if let Some(rival) = (verdict.status() == Status::Wrong).then(|| self.right_rival(answer, &term)).flatten() {
            let (term, rival) = (brief(&term), brief(&rival));
            return Err(Misread::unclear(format!(
                "This could mean `{term}` or `{rival}`. Write the one that you mean."
            )));
        }
        if verdict.status() == Status::Wrong && self.grammar.guesses_fields(answer, &term) {
            return Err(Misread::unclear(
                "A move of this game changes more than one field. Write the whole position to move to.",
            ));
        }
        if verdict.status() == Status::Wrong && verdict.counterexample.as_ref().is_some_and(|at| notes(answer, at)) {
            return Err(Misread::unclear(
                "Your note may give an exception. Make it a part of the answer itself, or leave it out.",
            ));
        }
        let is_about_winners = self.grammar.asks_for_outcomes() || self.grammar.asks_for_a_condition();
        if is_about_winners && self.fails_for_want_of_a_case(&term, &verdict) {
            return Err(one_sided());
        }
        let is_right =
            |text: String| self.read(&text).is_ok_and(|(term, ..)| self.judge_term(&term).status() == Status::Correct);
        if verdict.status() == Status::Wrong && answer.contains('^') && is_right(answer.replace('^', " ⊕ ")) {
            // Nobody slips into a power as a modulus: `x % 5 ^ y % 6` is a program's nim-sum.
            if term.find(has_a_power_for_a_modulus).is_some() {
                return Err(Misread::unclear("`^` could be a power or a nim-sum. Write a nim-sum with `⊕` or `xor`."));
            }
            verdict.feedback += " `^` raises to a power. Write a nim-sum with `⊕` or `xor`.";
        }
        loose.allows(verdict.read_as(&reading))
    }

    /// All orders of `and` and `or` agree wherever they have a value, so one that has none somewhere refutes nothing.
    fn judge_in_any_order(&self, term: &Term) -> Result<Verdict, Misread> {
        let (mut term, meter) = (term.clone(), Meter::new(self.setting.budget));
        for _ in 0..MOST_ORDERS {
            let verdict = self.judge_term(&term);
            let guarded = verdict.counterexample.as_ref().and_then(|at| {
                let evaluate = |part: &Term| {
                    meter.within(STEPS_FOR_AN_EXAMPLE, |meter| {
                        Solver::new(&self.setting.rules, meter).evaluate(part, at)
                    })
                };
                evaluate(&term).err().filter(|fault| !fault.is_undecided())?;
                rivals::guarded(&term, &|part| evaluate(part).is_ok())
            });
            match guarded {
                Some(guarded) => term = guarded,
                None => return Ok(verdict),
            }
        }
        Err(Misread::unclear("Parts of this have no value at some numbers. Put each guard before what it guards."))
    }

    fn judge_term(&self, term: &Term) -> Verdict {
        match &self.question {
            Universal::Formula(question) => {
                question.judge(term).with_hint(Hint::AtCounterexample("your formula is wrong."))
            }
            Universal::Strategy(question) => {
                question.judge(term).with_hint(Hint::AtCounterexample("your strategy fails."))
            }
        }
    }

    pub fn theorem(&self, answer: &Term) -> Option<GameTheorem> {
        match &self.question {
            Universal::Formula(question) => question.theorem(answer),
            Universal::Strategy(question) => question.theorem(answer),
        }
    }

    pub fn obstacle(&self) -> Option<String> {
        match &self.question {
            Universal::Formula(question) => question.obstacle(),
            Universal::Strategy(question) => question.obstacle(),
        }
    }
}

fn has_a_power_for_a_modulus(term: &Term) -> bool {
    matches!(term.kind(), TermKind::Binary(Operator::Modulo, _, modulus) if matches!(modulus.kind(), TermKind::Binary(Operator::Power, ..)))
}

/// Whether a note, or what comes before `in general`, names these values, and so may be an exception for them.
fn notes(answer: &str, at: &Bindings) -> bool {
    let names = |note: &str| at.iter().all(|(_, value)| tokens(note).any(|word| word.text == value.to_string()));
    let note = tokens(answer).find(|word| word.spells(&["note"]));
    let rule = tokens(answer).find(|word| word.spells(&["in general"]));
    !at.is_empty()
        && (note.is_some_and(|word| names(&answer[word.end()..]))
            || rule.is_some_and(|word| names(&answer[..word.start])))
}
