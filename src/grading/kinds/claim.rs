//! Grades `claim` and `example` parts.

use crate::answers::claim::{ClaimAnswer, ClaimGrammar, Spelling};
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
    fn reading<T>(
        &self,
        is_example: bool,
        read: impl FnOnce(ClaimGrammar) -> Result<T, Misread>,
    ) -> Result<T, Misread> {
        let (variables, meter) = (self.question.variables(), Meter::new(self.setting.budget));
        let lists = self.question.leading().iter().filter(|variable| variable.range == Range::Lists);
        let lists = Vec::from_iter(lists.map(|list| list.name.clone()));
        let mut games = self.question.games_of_variables(&meter);
        // A claim about a list's nim-sum is about heaps, though it names no game.
        games.extend((!self.question.has_open_position()).then(|| (GameId::Nim, lists.clone())));
        read(ClaimGrammar {
            games: &games,
            variables: &variables,
            inner: &self.question.inner_variables(&meter)?,
            lists: &lists,
            scope: &self.scope,
            solver: &Solver::new(&self.setting.rules, &meter),
            is_example,
        })
    }

    /// Why no example can be graded, if so.
    pub fn obstacle_to_examples(&self) -> Option<String> {
        self.question
            .repeated()
            .map(|name| format!("The claim binds `{name}` twice, so a value for it could be either's."))
    }

    /// The question is the denial of the example's claim.
    pub fn read_example(&self, answer: &str) -> Result<(Bindings, Spelling, Reading, Loose), Misread> {
        let read = self.reading(true, |grammar| grammar.example(answer));
        let (at, spelling, loose) = read.map_err(|error| error.advising(&self.form_of_example()))?;
        let at = self.question.conformed(at, &spelling.sums)?;
        let reading = Reading::of(brief(show_bindings(&at)));
        Ok((at, spelling, reading, loose))
    }

    fn form_of_example(&self) -> String {
        format!("Write `{}`.", self.question.blanks())
    }

    /// Whether an answer gives its values as the fields of an `unordered` game, and so in no order.
    fn is_unordered(&self, answer: &str, spelling: &Spelling) -> bool {
        let is_meant = |id: &GameId, name: &str| match &spelling.game {
            Some(game) => game == id,
            None => tokens(answer).any(|word| word.text.eq_ignore_ascii_case(name)),
        };
        let games = self.question.games_of_variables(&Meter::new(self.setting.budget));
        !spelling.is_named
            && games.iter().any(|(id, _)| matches!(id, GameId::Written(game) if game.unordered && game.fields.len() > 1 && is_meant(id, &game.name)))
    }

    /// Refuses a right answer whose values for inner variables are not shown to be right too.
    fn with_inner_values(&self, verdict: Verdict, at: &Bindings, inner: &Bindings) -> Result<Verdict, Misread> {
        if verdict.status() != Status::Correct || inner.is_empty() || self.question.is_refuted_by(at, inner) {
            return Ok(verdict);
        }
        Err(Misread::unclear(format!(
            "`{}` is not asked for, and could not be confirmed.",
            brief(show_bindings(inner))
        )))
    }

    pub fn judge_example(&self, answer: &str) -> Result<Verdict, Misread> {
        if let Some(obstacle) = self.obstacle_to_examples() {
            return Ok(Verdict::undecided(obstacle));
        }
        let (at, spelling, reading, loose) = self.read_example(answer)?;
        let verdict = self.question.judge_example(&at);
        let is_unordered = verdict.status() == Status::Wrong && self.is_unordered(answer, &spelling);
        let others = if is_unordered { rearrangements(&at) } else { Vec::new() };
        let mut others = others.into_iter().map(|at| (self.question.judge_example(&at), at));
        let (verdict, at) = others.find(|(verdict, _)| verdict.status() != Status::Wrong).unwrap_or((verdict, at));
        let has_two_positions = |game| self.question.has_two_positions(game, &Meter::new(self.setting.budget));
        let verdict = match (verdict.status(), &spelling.game) {
            // The entries of one list are not rearranged.
            (Status::Wrong, _) if is_unordered && !(2..=MOST_REARRANGED).contains(&at.len()) => {
                Err(Misread::unclear("It is not clear in which order these values are meant."))
            }
            (Status::Wrong, Some(game)) if !spelling.is_named && has_two_positions(game) => {
                Err(Misread::unclear("The claim has more than one position of this game, and this could be either."))
            }
            (Status::Wrong, _) if spelling.is_set => {
                refuse_other_order(verdict, &at, |at| self.question.judge_example(&at))
            }
            _ => self.with_inner_values(verdict, &at, &spelling.inner),
        };
        loose.allows(verdict.map_err(|error| error.advising(&self.form_of_example()))?.read_as(&reading))
    }

    fn form(&self) -> String {
        format!("Write `true`, or `{}`.", self.question.form_of_false())
    }

    pub fn read(&self, answer: &str) -> Result<(ClaimAnswer, Spelling, Reading, Loose), Misread> {
        let read = self.reading(false, |grammar| grammar.answer(answer));
        let (read, spelling, loose) = read.map_err(|error| error.advising(&self.form()))?;
        let read = match (read, self.obstacle_to_examples()) {
            (ClaimAnswer::False(at), Some(obstacle)) if !at.is_empty() => {
                return Err(Misread::unclear(obstacle).advising(&self.form()));
            }
            (ClaimAnswer::False(at), _) => ClaimAnswer::False(self.question.conformed(at, &spelling.sums)?),
            (read, _) => read,
        };
        let reading = match &read {
            ClaimAnswer::True => "true".to_owned(),
            ClaimAnswer::False(at) if at.is_empty() => "false".to_owned(),
            ClaimAnswer::False(at) => format!("false: {}", brief(show_bindings(at))),
        };
        Ok((read, spelling, Reading::of(reading), loose))
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (answer, spelling, reading, loose) = self.read(answer)?;
        let verdict = self.question.judge(&answer);
        let verdict = match (verdict.status(), answer) {
            (Status::Partial, _) => verdict.with_hint(Hint::Says("A counterexample is missing.")),
            (Status::Wrong, ClaimAnswer::False(at)) if !at.is_empty() => {
                let verdict = verdict.with_hint(Hint::Says("These values do not refute the claim."));
                match spelling.is_set {
                    true => refuse_other_order(verdict, &at, |at| self.question.judge(&ClaimAnswer::False(at)))
                        .map_err(|error| error.advising(&self.form()))?,
                    false => verdict,
                }
            }
            (_, ClaimAnswer::False(at)) => {
                self.with_inner_values(verdict, &at, &spelling.inner).map_err(|error| error.advising(&self.form()))?
            }
            _ => verdict,
        };
        loose.allows(verdict.read_as(&reading))
    }
}

/// Refuses values that are wrong as they stand, but right in another order.
fn refuse_other_order(wrong: Verdict, at: &Bindings, judge: impl Fn(Bindings) -> Verdict) -> Result<Verdict, Misread> {
    match rearrangements(at).into_iter().any(|at| judge(at).status() == Status::Correct) {
        true => Err(Misread::unclear("A set does not say which value is which variable's.")),
        false => Ok(wrong),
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
