//! Grades `claim` and `example` parts.

use crate::answers::claim::{ClaimAnswer, ClaimGrammar};
use crate::answers::reader::{Loose, Misread};
use crate::games::solve::Solver;
use crate::grading::universal::{ClaimQuestion, Setting};
use crate::language::syntax::Scope;
use crate::language::term::Range;
use crate::language::value::{Bindings, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Hint, Reading, Status, Verdict};

#[derive(Debug)]
pub(super) struct ClaimPart {
    pub question: ClaimQuestion,
    pub setting: Setting,
    pub scope: Scope,
}

impl ClaimPart {
    fn reading<T>(&self, is_example: bool, read: impl FnOnce(ClaimGrammar) -> T) -> T {
        let (variables, meter) = (self.question.variables(), Meter::new(self.setting.budget));
        let lists = self.question.leading().iter().filter(|variable| variable.range == Range::Lists);
        read(ClaimGrammar {
            variables: &variables,
            lists: &Vec::from_iter(lists.map(|list| list.name.clone())),
            scope: &self.scope,
            solver: &Solver::new(&self.setting.rules, &meter),
            is_example,
        })
    }

    /// The question is the denial of the example's claim.
    pub fn read_example(&self, answer: &str) -> Result<(Bindings, Reading, Loose), Misread> {
        let form = self.question.form_of_false();
        let at = self.reading(true, |grammar| grammar.example(answer));
        let (at, loose) =
            at.map_err(|error| error.advising(&format!("Write `{}`.", form.trim_start_matches("false: "))))?;
        let reading = Reading::of(brief(show_bindings(&at)));
        Ok((at, reading, loose))
    }

    pub fn judge_example(&self, answer: &str) -> Result<Verdict, Misread> {
        let (at, reading, loose) = self.read_example(answer)?;
        loose.allows(self.question.judge_example(&at).read_as(&reading))
    }

    pub fn read(&self, answer: &str) -> Result<(ClaimAnswer, Reading, Loose), Misread> {
        let read = self.reading(false, |grammar| grammar.answer(answer));
        let (read, loose) =
            read.map_err(|error| error.advising(&format!("Write `true`, or `{}`.", self.question.form_of_false())))?;
        let reading = match &read {
            ClaimAnswer::True => "true".to_owned(),
            ClaimAnswer::False(at) if at.is_empty() => "false".to_owned(),
            ClaimAnswer::False(at) => format!("false: {}", brief(show_bindings(at))),
        };
        Ok((read, Reading::of(reading), loose))
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (answer, reading, loose) = self.read(answer)?;
        let verdict = self.question.judge(&answer);
        let verdict = match (verdict.status(), answer) {
            (Status::Partial, _) => verdict.with_hint(Hint::Says("A counterexample is missing.")),
            (Status::Wrong, ClaimAnswer::False(at)) if !at.is_empty() => {
                verdict.with_hint(Hint::Says("These values do not refute the claim."))
            }
            _ => verdict,
        };
        loose.allows(verdict.read_as(&reading))
    }
}
