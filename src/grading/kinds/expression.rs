//! Grades `formula` and `strategy` parts.

use crate::answers::expression::ExpressionGrammar;
use crate::answers::reader::Misread;
use crate::games::induction::GameTheorem;
use crate::grading::universal::{FormulaQuestion, Setting, StrategyQuestion};
use crate::language::term::{Domain, Operator, Term, TermKind};
use crate::language::value::brief;
use crate::verdict::{Hint, Reading, Status, Verdict};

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
    /// Forms that an answer gives as the same are compared with each other, so that reading tells nothing of the truth.
    pub fn read(&self, answer: &str) -> Result<(Term, Reading), Misread> {
        let read = self.grammar.answer(answer)?;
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
        Ok((read.term, reading))
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (term, reading) = self.read(answer)?;
        let mut verdict = self.judge_term(&term);
        if let (Status::Wrong, TermKind::Binary(Operator::Iff, one, other)) = (verdict.status(), term.kind())
            && [one, other].iter().all(|side| self.judge_term(side).status() == Status::Correct)
        {
            return Err(Misread::unclear(
                "This could be one condition, or two forms of your answer. Write just one form.",
            ));
        }
        let is_right =
            |text: String| self.read(&text).is_ok_and(|(term, _)| self.judge_term(&term).status() == Status::Correct);
        if verdict.status() == Status::Wrong && answer.contains('^') && is_right(answer.replace('^', " ⊕ ")) {
            verdict.feedback += " `^` raises to a power. Write a nim-sum with `⊕` or `xor`.";
        }
        Ok(verdict.read_as(&reading))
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
