//! Grades `value` parts: a literal against the worked-out expression.

use super::position::position_of;
use crate::answers::reader::{Loose, Misread, Role, Shape as Written, has, tokens};
use crate::answers::value::{
    Asked, Labels, Literals, ValueGrammar, as_binary, transposed, width, with_mixed_numbers, with_signs_joined,
};
use crate::course::Conventions;
use crate::games::solve::Solver;
use crate::grading::universal::{Likeness, Setting, adds_several_games, comparable};
use crate::language::fault::Fault;
use crate::language::syntax::Scope;
use crate::language::term::GameTerm;
use crate::language::term::{Clause, Function, Shape, Term, TermKind};
use crate::language::value::GameId;
use crate::language::value::{Name, OutcomeClass, Side, Sort, Value, brief};
use crate::meter::Meter;
use crate::verdict::{Grounds, Hint, Reading, Verdict};

#[derive(Debug)]
pub(super) struct ValueQuestion {
    setting: Setting,
    /// The question's own, for recognising it in front of an answer.
    scope: Scope,
    of: Term,
    value: Value,
    grounds: Grounds,
    conventions: Conventions,
    labels: Labels,
    asked: Asked,
    /// Whether unmarked digits may be binary.
    in_binary: bool,
    /// Whether its positions, empty heaps included, are all of one game, and whether one is a sum of boards.
    is_of_one_game: bool,
    adds_boards: bool,
    /// Whether a parameter that is now a plain number may have been a game's value.
    has_game_params: bool,
}

impl ValueQuestion {
    /// `source` is the question as the exercise writes it.
    pub fn prepare(
        setting: Setting,
        scope: &Scope,
        of: Term,
        conventions: Conventions,
        source: &str,
        prompts: &str,
        prompt: &str,
    ) -> Result<Self, Fault> {
        let meter = Meter::new(setting.budget);
        let solver = Solver::new(&setting.rules, &meter);
        let written = [solver.evaluate(&of, &[])?];
        let (value, grounds) = (comparable(written[0].clone(), &solver)?, solver.grounds());
        let likeness = Likeness::of(&written);
        let (is_of_one_game, adds_boards) =
            (likeness.is_of_one_game() && !adds_several_games(&of), likeness.adds_boards());
        let outer = labels(&of, &solver);
        let inner = outer.as_ref().and_then(|(.., entry)| labels(entry, &solver));
        let names =
            outer.as_ref().zip(inner.as_ref()).and_then(|(outer, inner)| Some([outer.1.clone()?, inner.1.clone()?]));
        let labels = Labels { outer: outer.map(|it| it.0), inner: inner.map(|it| it.0), names };
        let in_binary = (mentions_binary(source) || mentions_binary(prompts)) && !shows_the_mark(prompts);
        let asked = Asked::new(&of, prompts, prompt);
        drop(solver);
        let scope = Scope { squares: true, ..scope.clone() };
        Ok(ValueQuestion {
            setting,
            scope,
            of,
            value,
            grounds,
            conventions,
            labels,
            asked,
            in_binary,
            is_of_one_game,
            adds_boards,
            has_game_params: false,
        })
    }

    pub fn with_game_params(self, has_game_params: bool) -> Self {
        ValueQuestion { has_game_params, ..self }
    }

    /// Then `*` is a star, where otherwise it is the Grundy value 1.
    pub fn asks_for_game_values(&self) -> bool {
        self.of.may_be_a_game_value()
    }

    /// Who wins the difference of the true value and another, and how. Equal games would leave that to the second player.
    fn difference(&self, other: &Value) -> Option<String> {
        let meter = Meter::new(self.setting.budget);
        let solver = Solver::new(&self.setting.rules, &meter);
        let summands =
            vec![Term::literal(self.value.clone()), Term::new(TermKind::Negate(Term::literal(other.clone())))];
        let difference =
            position_of(&Term::new(TermKind::Position(GameTerm::Fixed(GameId::Conway), summands)), &solver).ok()?;
        let class = solver.class(&difference).ok()?;
        let starter = if class == OutcomeClass::Right { Side::Right } else { Side::Left };
        let opening = solver.winning_moves(&difference.with_mover(starter)).ok()?.into_iter().next()?;
        let winner = if class == OutcomeClass::Next { "whoever starts".to_owned() } else { starter.to_string() };
        Some(format!(
            " Equal games differ by a win for the second player, but {winner} wins {}: {starter} can start by moving to {}.",
            brief(&difference),
            brief(&opening)
        ))
    }

    pub fn expected(&self) -> String {
        self.value.to_string()
    }

    pub fn read(&self, answer: &str) -> Result<(Value, Reading, Loose), Misread> {
        self.allow_stars(answer)?;
        let read = self.read_with(answer, self.is_of_one_game)?;
        match self.with_signs(answer, true) {
            Some(signed) if signed.as_ref().ok() != Some(&read.0) => Err(mark_or_sign()),
            _ => Ok(read),
        }
    }

    /// The value if lone marks are signs, where there are such marks and the question allows a sign.
    fn with_signs(&self, answer: &str, keeps_bullets: bool) -> Option<Result<Value, Misread>> {
        let is_game = self.asks_for_game_values();
        let may_have_sign = self.value.items().is_none()
            && (is_game || self.value.is_number() && self.of.sort(Sort::ANY).may_be(Sort::NEGATIVE));
        let joined = with_signs_joined(answer, is_game, keeps_bullets).filter(|_| may_have_sign)?;
        Some(self.read_with(&joined, self.is_of_one_game).map(|read| read.0))
    }

    fn read_with(&self, answer: &str, bare_fields: bool) -> Result<(Value, Reading, Loose), Misread> {
        let meter = Meter::new(self.setting.budget);
        let solver = Solver::new(&self.setting.rules, &meter);
        let game_values = self.asks_for_game_values();
        let scope =
            Scope { games: self.scope.games.clone(), squares: true, w_is_omega: true, game_values, ..Scope::default() };
        let literals = Literals { scope: &scope, solver: &solver, conventions: &self.conventions, bare_fields };
        let grammar = ValueGrammar {
            literals,
            like: &self.value,
            labels: &self.labels,
            question: &self.of,
            asked: &self.asked,
            scope: &self.scope,
        };
        let read = grammar.answer(answer)?;
        let value = comparable(read.conclusion, &solver).map_err(|fault| Misread::without_value(answer, fault))?;
        let items = value.items().unwrap_or_default().iter().map(brief).collect();
        let reading = Reading { whole: brief(&value), items };
        Ok((value, reading, read.loose))
    }

    /// Refuses a star that could mean two things.
    fn allow_stars(&self, answer: &str) -> Result<(), Misread> {
        let is_grundy = |term: &Term| matches!(term.kind(), TermKind::Call(Function::Grundy, _));
        if self.has_game_params
            && !self.asks_for_game_values()
            && self.of.find(is_grundy).is_none()
            && answer.contains('*')
        {
            return Err(Misread::unclear(
                "A star could mark a Grundy value here, or a game. Write a number without one.",
            ));
        }
        Ok(())
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (value, reading, loose) = self.read(answer)?;
        if value == self.value {
            if is_false_nim_sum(answer, &value) {
                return Err(Misread::unclear("The two sides of this differ. Give the value alone."));
            }
            return Ok(Verdict::correct(self.grounds, format!("The value is {}.", brief(&value))).read_as(&reading));
        }
        if self.with_signs(answer, false).is_some_and(|signed| signed.ok().is_none_or(|it| it == self.value)) {
            return Err(mark_or_sign());
        }
        if let Some(field) = Likeness::of(std::slice::from_ref(&self.value)).strange_field_in(&value) {
            let (shown, kind) = (brief(field), field.kind());
            return Err(Misread::unclear(format!(
                "{shown} is {kind}, unlike the game's field. Write positions as the question does."
            )));
        }
        if self.adds_boards {
            // `(2, 2)` has been read as one board, and may be two.
            self.read_with(answer, false)?;
        }
        let as_one = || Some(self.read(&format!("({answer})")).ok()?.0);
        let is_padded = tokens(answer)
            .any(|word| word.shape == Written::Number && word.text.len() > 1 && word.text.starts_with('0'));
        let may_be_binary = self.in_binary || is_padded && value.is_number() || mentions_binary(answer);
        let as_ups = || Some(self.read(&counted_ups(answer).filter(|_| self.asks_for_game_values())?).ok()?.0);
        let reread = |text: String| Some(self.read(&text).ok()?.0);
        let others = [
            (in_binary(&value).filter(|_| may_be_binary), "Write in decimal, or mark binary digits as in `0b101`."),
            (binary_fraction(answer).and_then(reread), "Write a fraction, as in `3/2`."),
            (with_mixed_numbers(answer).and_then(reread), "Write a fraction, as in `3/2`."),
            (transposed(&value), "Label the rows and the columns, or give the rows in the question's order."),
            (upside_down(&value), "Label the rows, or give them in the question's order."),
            (as_one(), "Put brackets around the fields of a position."),
            (in_order(&value).filter(|_| answer.contains('{')), "This asks for a list, in order."),
            (repeated(answer, &value, &self.value), "Write out every entry."),
            (spells_out(answer, &value, &self.value).then(|| self.value.clone()), "Put a comma between the entries."),
            (as_ups(), "A number before `↑` is added to it. Write a multiple as in `↑2`."),
        ];
        match others.into_iter().find(|(other, _)| other.as_ref() == Some(&self.value)) {
            Some((_, advice)) => {
                Err(Misread::unclear(format!("This could mean {} or {}. {advice}", brief(&value), brief(&self.value))))
            }
            None if may_be_a_table(answer, &value, &self.value) => Err(Misread::unclear(
                "This could be a table that is laid out in another way. Give its entries alone, with each pair or row in brackets.",
            )),
            None => loose.allows(self.refutation(&value).read_as(&reading)),
        }
    }

    fn refutation(&self, answer: &Value) -> Verdict {
        match (answer, &self.value) {
            (Value::List(given), Value::List(wanted)) if given.len() != wanted.len() => {
                let (given, wanted) = (given.len(), wanted.len());
                Verdict::wrong(format!("The list should have length {wanted}, and yours has length {given}."))
                    .with_hint(Hint::Says("The list has the wrong length."))
            }
            (Value::List(given), Value::List(wanted)) => by_entry(given, wanted),
            (Value::Set(given), Value::Set(wanted)) => {
                let outside =
                    |these: &[Value], those: &[Value]| these.iter().position(|it| those.binary_search(it).is_err());
                let (stray, missing) = (outside(given, wanted), outside(wanted, given));
                let hint = stray
                    .map_or(Hint::Says("A member is missing."), |at| Hint::AtItem(at, "does not belong to the set."));
                let stray = stray.map(|at| format!("{} does not belong to the set.", brief(&given[at])));
                let missing = missing.map(|at| format!("{} is missing.", brief(&wanted[at])));
                Verdict::wrong(stray.into_iter().chain(missing).collect::<Vec<_>>().join(" ")).with_hint(hint)
            }
            _ if self.asks_for_game_values() => {
                let why = self.difference(answer).unwrap_or_default();
                Verdict::wrong(format!("The value is {}, not {}.{why}", brief(&self.value), brief(answer)))
            }
            (Value::Int(given), Value::Int(wanted)) if given.to_string() == format!("{wanted:b}") => {
                Verdict::wrong(format!(
                    "The value is {wanted}, not {given}. Digits are decimal unless marked, as in 0b{given} or ({given})_2."
                ))
            }
            _ => Verdict::wrong(format!("The value is {}, not {}.", brief(&self.value), brief(answer))),
        }
    }
}

/// A share for each right entry of a list, or cell of a grid, once half are right. The two differ, and are equally long.
fn by_entry(given: &[Value], wanted: &[Value]) -> Verdict {
    let width = width(wanted).filter(|&width| self::width(given) == Some(width));
    let cells = |rows: &[Value]| match width {
        Some(_) => rows.iter().flat_map(|row| row.items().unwrap_or_default()).cloned().collect(),
        None => rows.to_vec(),
    };
    let (given, wanted): (Vec<Value>, Vec<Value>) = (cells(given), cells(wanted));
    let mistakes: Vec<usize> = (0..wanted.len()).filter(|&at| given[at] != wanted[at]).collect();
    let (total, right, first) = (wanted.len(), wanted.len() - mistakes.len(), mistakes[0]);
    let (place, hint) = match width {
        Some(width) => (
            format!("in row {}, column {}", first / width + 1, first % width + 1),
            Hint::AtCell(first / width, first % width),
        ),
        None => (format!("entry {}", first + 1), Hint::AtEntry(first)),
    };
    let (truth, given) = (brief(&wanted[first]), brief(&given[first]));
    let feedback = format!(
        "Entries right: {right} of {total}. The first mistake is {place}, counting from 1: it is {truth}, not {given}."
    );
    let verdict = if 2 * right >= total {
        Verdict::partial(right as u64, total as u64, feedback)
    } else {
        Verdict::wrong(feedback)
    };
    verdict.with_hint(hint)
}

fn in_order(list: &Value) -> Option<Value> {
    Some(Value::List(Value::set(list.items()?.to_vec()).items()?.into()))
}

fn upside_down(grid: &Value) -> Option<Value> {
    let rows = grid.items().filter(|rows| width(rows).is_some())?;
    Some(Value::List(rows.iter().rev().cloned().collect()))
}

fn mark_or_sign() -> Misread {
    Misread::unclear(
        "A lone `-` or `*` could be punctuation or a part of the value. Leave it out, or write it next to the rest.",
    )
}

/// The list gone through again and again to the length that is wanted, if the answer says that it repeats.
fn repeated(answer: &str, given: &Value, wanted: &Value) -> Option<Value> {
    let (Value::List(given), Value::List(wanted)) = (given, wanted) else { return None };
    let repeats = ["period", "repeat", "cycl"].iter().any(|stem| answer.to_lowercase().contains(stem));
    (repeats && given.len() < wanted.len())
        .then(|| Value::List(given.iter().cycle().take(wanted.len()).cloned().collect()))
}

fn leaves(value: &Value) -> Vec<&Value> {
    value.items().map_or(vec![value], |items| items.iter().flat_map(leaves).collect())
}

/// Whether the entries that are wanted are the answer's digits, run together in groups as in `0101 232`.
fn spells_out(answer: &str, given: &Value, wanted: &Value) -> bool {
    let digit = |entry: &Value| char::from_digit(entry.as_u64()?.try_into().ok()?, 10);
    let digits: Option<String> = leaves(wanted).into_iter().map(digit).collect();
    leaves(given).len() < leaves(wanted).len()
        && leaves(given).into_iter().any(|entry| digit(entry).is_none())
        && digits.is_some_and(|digits| answer.replace(|sign: char| !sign.is_ascii_digit(), "").contains(&digits))
}

/// Whether a list has room for a label with each entry, or a whole line was taken for one pair.
fn may_be_a_table(answer: &str, given: &Value, wanted: &Value) -> bool {
    let longest_tuple = |all: &Value| {
        all.items()?.iter().filter_map(|it| if let Value::Tuple(fields) = it { Some(fields.len()) } else { None }).max()
    };
    match (given, wanted) {
        // A truth table ends each line with a cell.
        (Value::List(lines), Value::List(rows))
            if width(lines) == Some(3)
                && width(rows).is_some()
                && leaves(given).into_iter().skip(2).step_by(3).eq(leaves(wanted)) =>
        {
            true
        }
        (Value::List(given), Value::List(wanted)) if given.len() >= 2 * wanted.len() => answer.trim().contains('\n'),
        _ => !answer.contains('(') && longest_tuple(wanted).is_some_and(|size| longest_tuple(given) > Some(size)),
    }
}

/// Whether the whole answer is one equation such as `9 ⊕ 6 = 8`, which holds neither in decimal nor in binary.
fn is_false_nim_sum(answer: &str, value: &Value) -> bool {
    let Some((sum, _)) = answer.split_once('=').filter(|(_, last)| last.trim().parse::<u64>().is_ok()) else {
        return false;
    };
    let sum = sum.to_lowercase().replace("xor", "⊕").replace("\\oplus", "⊕");
    let total = |base| sum.split('⊕').try_fold(0, |all, term| Some(all ^ u64::from_str_radix(term.trim(), base).ok()?));
    total(10).is_some() && ![total(10), total(2)].contains(&Some(value.as_u64().unwrap_or(u64::MAX)))
}

/// The value with the digits of each number taken as binary.
fn in_binary(value: &Value) -> Option<Value> {
    let each = || value.items()?.iter().map(in_binary).collect::<Option<Vec<_>>>();
    match value {
        Value::List(_) => Some(Value::List(each()?.into())),
        Value::Tuple(_) => Some(Value::Tuple(each()?.into())),
        Value::Set(_) => Some(Value::set(each()?)),
        _ => as_binary(value),
    }
}

/// The answer with `1.011` as `11/8`.
fn binary_fraction(answer: &str) -> Option<String> {
    let numerals = answer.split(|sign: char| !sign.is_ascii_digit() && sign != '.').map(|it| it.trim_end_matches('.'));
    let numeral = numerals.rev().find(|numeral| numeral.contains('.'))?;
    let (whole, places) = numeral.trim_end_matches('0').split_once('.')?;
    let above = u64::from_str_radix(&format!("{whole}{places}"), 2).ok()?;
    Some(answer.replace(numeral, &format!("{above}/{}", 1u64.checked_shl(places.len().try_into().ok()?)?)))
}

const BINARY_MARKS: [&str; 6] = ["0b", "₂", ")_2", "0_2", "1_2", "_{2}"];

fn mentions_binary(text: &str) -> bool {
    has(text, &[Role::Base]) || BINARY_MARKS.iter().any(|mark| text.contains(mark))
}

/// Whether a marked numeral is given as a sample, as in `write it as in (110)_2`. Then unmarked digits are decimal.
fn shows_the_mark(prompts: &str) -> bool {
    let prompts = prompts.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
    let leads = ["as in ", "like ", "such as ", "e.g. ", "for example ", "in the form "];
    let mut samples =
        leads.iter().flat_map(|lead| prompts.split(lead).skip(1)).filter_map(|rest| rest.split(' ').next());
    samples.any(|sample| BINARY_MARKS.iter().any(|mark| sample.contains(mark)))
}

/// The answer with `2↑` as `↑2`, which is twice `↑`.
fn counted_ups(answer: &str) -> Option<String> {
    let all = Vec::from_iter(tokens(answer));
    let is_arrow = |text: &str| ["↑", "↓", "up", "down", "\\uparrow", "\\downarrow"].contains(&text);
    let pair = all.windows(2).find(|pair| pair[0].shape == Written::Number && is_arrow(pair[1].text))?;
    let arrow = if pair[1].text.contains("up") || pair[1].text == "↑" { '↑' } else { '↓' };
    Some(format!("{}{arrow}{}{}", &answer[..pair[0].start], pair[0].text, &answer[pair[1].end()..]))
}

/// What the entries of `[… for n in 0..9]` are for, their variable, and the term for one entry.
fn labels<'t>(list: &'t Term, solver: &Solver) -> Option<(Vec<Value>, Option<Name>, &'t Term)> {
    let TermKind::Comprehension(Shape::List, entry, clauses) = list.kind() else { return None };
    let [Clause::For(pattern, source)] = &clauses[..] else { return None };
    let values = solver.evaluate(Some(source).filter(|source| source.find_game_function().is_none())?, &[]).ok()?;
    Some((values.items()?.to_vec(), pattern.names().pop(), entry))
}
