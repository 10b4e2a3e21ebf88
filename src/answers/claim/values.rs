//! Reads the values of a counterexample or an example.

use super::{ClaimGrammar, Said};
use crate::answers::reader::{Clause, Grammar, Misread, Role, Shape, Token, remarks, tokens};
use crate::answers::text::{after_words, inside_brackets, listed, split_outside_brackets, unwrapped};
use crate::answers::value::is_literal;
use crate::answers::vocabulary::{refuse_game_functions, variable};
use crate::language::syntax;
use crate::language::term::TermKind::{Binary, Collection, Comprehension, Least, Quantified};
use crate::language::term::{self, Operator, Term};
use crate::language::value::{Bindings, GameId, Name, Value, brief};

/// How values were written, where that bears on what they mean.
#[derive(Default)]
pub(crate) struct Spelling {
    /// Whether any was given by its variable's name.
    pub is_named: bool,
    /// Whether they stand in braces with no names, and so perhaps in no order.
    pub is_set: bool,
    /// The game that they were given as the fields of.
    pub game: Option<GameId>,
    /// The variables whose arithmetic could describe a position instead, as `2 + 2` and `2×3` do.
    pub sums: Vec<Name>,
    /// The values that the working gives to the claim's inner variables.
    pub inner: Bindings,
}

impl ClaimGrammar<'_> {
    /// Numerals as a list, in whatever brackets: `2, 2, 1`, `heaps = {2, 2}`, `Nim(1, 3)`.
    fn list(&self, name: &str, text: &str) -> Option<Result<Value, Misread>> {
        let text = after_words(text, name).map_or(text, |rest| rest.trim_start_matches(['=', ' ']));
        let is_of_nim =
            self.games.iter().any(|(game, fields)| *game == GameId::Nim && fields.iter().any(|it| **it == *name));
        let text = after_words(text, "nim").filter(|_| is_of_nim).unwrap_or(text);
        let members = listed(inside_brackets(text).unwrap_or(text));
        let is_numeral = |member: &&str| member.bytes().all(|byte| byte.is_ascii_digit());
        (!members.is_empty() && members.iter().all(is_numeral))
            .then(|| self.value(&format!("[{}]", members.join(", "))))
    }

    pub(super) fn values(&self, text: &str) -> Result<Said, Misread> {
        let text = unwrapped(text);
        // `Stalk([2, 1])` and `the stalk [2, 1]` give the fields alone.
        let named = self.games.iter().find_map(|(id, variables)| {
            let GameId::Written(game) = id else { return None };
            let fields = after_words(text, &game.name).filter(|_| variables.len() == self.variables.len())?;
            let fields = after_words(fields, "is").unwrap_or(fields);
            let inner = inside_brackets(fields).filter(|_| self.is_example)?;
            Some((if inside_brackets(inner).is_some() { inner } else { fields }, &variables[..], Some(id.clone())))
        });
        let (text, in_order, game) = named.unwrap_or((text, self.variables, None));
        let written = |is_bare: bool, values: Bindings| {
            let is_set = is_bare && text.starts_with('{');
            let spelling = Spelling { is_named: !is_bare, is_set, game: game.clone(), ..Spelling::default() };
            Said { truth: None, values, is_bare, taken_at: None, spelling }
        };
        if let ([only], [_]) = (self.variables, self.lists)
            && let Some(list) = self.list(only, text)
        {
            return Ok(written(after_words(text, only).is_none(), vec![(only.clone(), list?)]));
        }
        // `heaps 2, 2, 1` gives a list.
        if let [only] = self.variables
            && text.contains(", ")
            && after_words(text, only).is_some()
            && !text.contains(['(', '[', '{'])
            && let Some(list) = self.list(only, text)
        {
            return Ok(written(false, vec![(only.clone(), list?)]));
        }
        let several = self.variables.len() > 1;
        let entries = listed(inside_brackets(text).filter(|inner| several || inner.contains('=')).unwrap_or(text));
        let entries: Vec<&str> = entries.into_iter().flat_map(spaced_assignments).collect();
        let no_binding =
            |entry: &str| Misread::new(format!("`{}` gives no value to a variable of the claim.", brief(entry)));
        if !text.contains('=') && entries.len() == self.variables.len() {
            let mut said = written(true, Vec::new());
            in_order.iter().zip(entries).try_for_each(|(name, entry)| self.give(&mut said, name, entry))?;
            return Ok(said);
        }
        let mut said = written(false, Vec::new());
        for entry in entries {
            for (name, value) in assignments(unwrapped(entry)).ok_or_else(|| no_binding(entry))? {
                let name = self.variable(name).ok_or_else(|| no_binding(entry))?;
                if said.values.iter().any(|(given, _)| given == name) {
                    return Err(Misread::unclear(format!("`{name}` is given twice: one set of values is enough.")));
                }
                match self.lists.contains(name).then(|| self.list(name, value)).flatten() {
                    Some(list) => said.values.push((name.clone(), list?)),
                    None => self.give(&mut said, name, value)?,
                }
            }
        }
        Ok(said)
    }

    fn value(&self, text: &str) -> Result<Value, Misread> {
        let term = syntax::parse(text, self.scope).and_then(|term| refuse_game_functions(&term).map(|()| term));
        let term = term.map_err(|error| Misread::new(error.explain(text)))?;
        // The parser would multiply by the bracket of `27 (2 mod 5)`.
        if let Some(remark) = remarks(text).pop().filter(|remark| remark.end == text.len())
            && text[..remark.start].trim_end().ends_with(|last: char| last.is_ascii_digit() || last == ')')
        {
            return Err(Misread::unclear(format!("`{}` could be a factor or a remark.", brief(&text[remark]))));
        }
        // The scope would take it for a parameter, a square or ω.
        let is_variable = |word: &Token| self.variables.iter().any(|name| **name == *word.text);
        let is_node = self.scope.games.iter().any(|game| game.nodes.iter().any(|node| **node == *text));
        if let Some(name) = tokens(text).find(is_variable).filter(|_| !is_node) {
            return Err(Misread::new(format!("`{}` is a variable of the claim. Write out its value.", name.text)));
        }
        if matches!(term.kind(), Binary(Operator::Modulo, ..)) {
            return Err(Misread::unclear(format!(
                "`{}` could be a remainder, or any number that has it.",
                brief(text)
            )));
        }
        let binds = |term: &Term| matches!(term.kind(), Quantified(..) | Least(..) | Comprehension(..));
        if term.find(binds).is_some() {
            return Err(Misread::new(format!("`{}` searches for a value instead of giving one.", brief(text))));
        }
        let value = self.solver.evaluate_answer(&term).map_err(|fault| Misread::without_value(text, fault))?;
        // `25 is a square` is a remark, though it has a value.
        if matches!(value, Value::Bool(_)) && text.contains(|it: char| it.is_ascii_digit()) {
            return Err(Misread::unclear(format!(
                "`{}` is a statement. Give the value alone, and then the reason.",
                brief(text)
            )));
        }
        Ok(value)
    }

    fn give(&self, said: &mut Said, name: &Name, text: &str) -> Result<(), Misread> {
        said.values.push((name.clone(), self.value(text)?));
        if syntax::parse(text, self.scope).is_ok_and(|term| may_be_heaps(&term, false)) {
            said.spelling.sums.push(name.clone());
        }
        Ok(())
    }

    /// Whether numbers are headed by the variables in another order than the claim's, as in `for y, x: 2, 1`.
    pub(super) fn has_another_order(&self, answer: &str) -> bool {
        let is_layout = |word: &Token| word.spells(&[",", ":", "(", ")", "|", "\n"]) || word.is(Role::And);
        let all = Vec::from_iter(tokens(answer).filter(|word| !is_layout(word)));
        let count = self.variables.len();
        all.windows(count + 1).filter(|run| run[count].shape == Shape::Number).any(|run| {
            let names: Option<Vec<&Name>> = run[..count].iter().map(|word| self.variable(word.text)).collect();
            names.is_some_and(|names| !names.into_iter().eq(self.variables))
        })
    }

    /// The values that working gives to inner variables. Outside a reason, none may be passed over.
    pub(super) fn inner_values(&self, working: &[Clause]) -> Result<Bindings, Misread> {
        let grammar = ClaimGrammar { variables: self.inner, inner: self.variables, lists: &[], games: &[], ..*self };
        let mut values = Bindings::new();
        for clause in working.iter().filter(|_| !self.inner.is_empty()) {
            let may_be_bare = self.variables.is_empty() && !clause.is_reason;
            let is_bare = may_be_bare && clause.has_digit() && !clause.has_prose() && !clause.has(&[Role::Relation]);
            match grammar.read(clause) {
                Ok((said, _)) if !said.values.is_empty() && (may_be_bare || !said.is_bare) => {
                    values.extend(said.values)
                }
                _ if is_bare || !clause.is_reason && assigns(&clause.text, self.inner) => {
                    let message = format!("`{}` may give values, but they are not understood.", brief(&clause.text));
                    return Err(Misread::unclear(message).at(clause.line));
                }
                _ => {}
            }
        }
        Ok(values)
    }
}

/// Whether a text has `y = …` or `y is 2` for one of the names. `x + y = 3` does not.
fn assigns(text: &str, names: &[Name]) -> bool {
    let all: Vec<Token> = tokens(text).collect();
    all.windows(3).enumerate().any(|(at, run)| {
        variable(names, run[0].text).is_some()
            && all[..at].last().is_none_or(|before| before.is_prose() || before.spells(&[",", ":", "("]))
            && (run[1].text == "=" || run[1].is(Role::Is) && run[2].shape == Shape::Number)
    })
}

/// Whether a term has a sign that could join heaps, or give the sides of a board.
fn may_be_heaps(term: &Term, is_field: bool) -> bool {
    match term.kind() {
        Binary(sign, ..) => (*sign == Operator::Add || !is_field && *sign != Operator::Subtract) && !is_literal(term),
        Collection(shape, items) => items.iter().any(|item| may_be_heaps(item, *shape != term::Shape::Set)),
        _ => false,
    }
}

/// Splits `x = 1 y = 2` where a name follows a digit and comes before `=`.
fn spaced_assignments(entry: &str) -> Vec<&str> {
    split_outside_brackets(entry, |at| {
        let (before, rest) = entry.split_at(at);
        let name =
            rest.strip_prefix(' ').filter(|_| before.ends_with(|letter: char| letter.is_ascii_digit()))?.trim_start();
        let after = name.trim_start_matches(char::is_alphanumeric);
        (name.starts_with(char::is_alphabetic) && after.trim_start().starts_with('=')).then_some(1)
    })
}

/// Names with the text of their values, from `x = 1`, `x = y = 1` or `(x, y) = (1, 2)`.
fn assignments(entry: &str) -> Option<Vec<(&str, &str)>> {
    let (names, value) = entry.rsplit_once('=')?;
    let names: Vec<&str> =
        names.split('=').map(|name| name.trim_end_matches(':').trim()).filter(|n| !n.is_empty()).collect();
    if let [only] = names[..]
        && let Some(tuple) = inside_brackets(only)
    {
        let (names, values) = (listed(tuple), listed(inside_brackets(value.trim())?));
        return (names.len() == values.len()).then(|| names.into_iter().zip(values).collect());
    }
    Some(names.into_iter().map(|name| (name, value.trim())).collect())
}
