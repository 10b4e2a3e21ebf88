//! Grades `claim` and `example` parts.

use crate::answers::claim::{ClaimAnswer, ClaimGrammar};
use crate::answers::reader::{Loose, Misread, tokens};
use crate::games::solve::Solver;
use crate::grading::universal::{ClaimQuestion, Setting};
use crate::language::syntax::Scope;
use crate::language::term::Range;
use crate::language::value::{Bindings, GameId, Value, brief, show_bindings};
use crate::meter::Meter;
use crate::verdict::{Hint, Reading, Status, Verdict};

/// The most values that are tried in every order.
const MOST_REARRANGED: usize = 4;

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
        let lists = Vec::from_iter(lists.map(|list| list.name.clone()));
        let mut games = self.question.games_of_variables(&meter);
        // A claim about a list's nim-sum is about heaps, though it names no game.
        games.extend((!self.question.has_open_position()).then(|| (GameId::Nim, lists.clone())));
        read(ClaimGrammar {
            games: &games,
            variables: &variables,
            lists: &lists,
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
        let at = self.conformed(at)?;
        let reading = Reading::of(brief(show_bindings(&at)));
        Ok((at, reading, loose))
    }

    fn conformed(&self, at: Bindings) -> Result<Bindings, Misread> {
        self.question.conformed(at, &Meter::new(self.setting.budget)).map_err(Misread::unclear)
    }

    /// Whether an answer gives its values as the fields of an `unordered` game, and so in no order.
    fn is_unordered(&self, answer: &str) -> bool {
        let is_named = |name: &str| tokens(answer).any(|word| word.text.eq_ignore_ascii_case(name));
        let games = self.question.games_of_variables(&Meter::new(self.setting.budget));
        !answer.contains('=')
            && games.iter().any(|(game, _)| matches!(game, GameId::Written(game) if game.unordered && game.fields.len() > 1 && is_named(&game.name)))
    }

    pub fn judge_example(&self, answer: &str) -> Result<Verdict, Misread> {
        let (at, reading, loose) = self.read_example(answer)?;
        let verdict = self.question.judge_example(&at);
        let is_open = verdict.status() == Status::Wrong && self.is_unordered(answer);
        let others = if is_open { rearrangements(&at) } else { Vec::new() };
        let better = others.iter().map(|at| self.question.judge_example(at)).find(|it| it.status() != Status::Wrong);
        loose.allows(better.unwrap_or(verdict).read_as(&reading))
    }

    pub fn read(&self, answer: &str) -> Result<(ClaimAnswer, Reading, Loose), Misread> {
        let read = self.reading(false, |grammar| grammar.answer(answer));
        let (read, loose) =
            read.map_err(|error| error.advising(&format!("Write `true`, or `{}`.", self.question.form_of_false())))?;
        let read = match read {
            ClaimAnswer::False(at) => ClaimAnswer::False(self.conformed(at)?),
            read => read,
        };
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

/// The same values under the same names in every order or, if they are many, rising and falling.
fn rearrangements(at: &Bindings) -> Vec<Bindings> {
    let mut rising = Vec::from_iter(at.iter().map(|(_, value)| value.clone()));
    rising.sort();
    let insert = |orders: Vec<Vec<Value>>, value: &Value| {
        let with = |order: &[Value], place| [&order[..place], std::slice::from_ref(value), &order[place..]].concat();
        orders.iter().flat_map(|order| (0..=order.len()).map(move |place| with(order, place))).collect()
    };
    let orders = match at.len() {
        0..=MOST_REARRANGED => rising.iter().fold(vec![Vec::new()], insert),
        _ => vec![rising.iter().rev().cloned().collect(), rising],
    };
    orders.into_iter().map(|order| at.iter().map(|(name, _)| name.clone()).zip(order).collect()).collect()
}
