//! Reads a position whose game may go unnamed, by the shape of the position that play starts from.

use super::{Misread, text};
use crate::answers::reader::{self, Token, single_words};
use crate::answers::text::split;
use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::syntax::{self, Scope};
use crate::language::term::{GameTerm, Operator, Shape, Term, TermKind};
use crate::language::value::{GameId, Position, Summand, Value, brief};
use crate::meter::Spent;

/// What parsing a byte costs, and what comparing positions costs for each summand.
const STEPS_PER_BYTE: u64 = 30;
const STEPS_PER_PART: u64 = 40;

/// A position, or the reason why what was written is not a valid one.
pub(crate) type Reading = Result<Position, String>;

/// How the positions of one game in play are written.
#[derive(Debug)]
pub(crate) struct Notation {
    pub(super) start: Position,
    scope: Scope,
    /// A summand of each game that play can reach, as a model of its fields. The start's come first.
    models: Vec<Summand>,
    /// Whether some position adds different games, so that bare numbers cannot tell them apart.
    mixes_games: bool,
    /// Whether a position may be a sum, at the start or once a heap is split.
    pub(super) has_sums: bool,
    /// Which of two fields is a row, if the question calls the other a column.
    pub(super) row_field: Option<usize>,
}

impl Notation {
    /// `reached` holds positions that play may lead to, for the sake of their games.
    pub fn new(start: &Position, reached: &[Position], scope: &Scope) -> Notation {
        let (mut models, mut mixes_games) = (Vec::<Summand>::new(), false);
        for position in [start].into_iter().chain(reached) {
            mixes_games |= position.summands.iter().any(|summand| summand.game != position.summands[0].game);
            for summand in &position.summands {
                if models.iter().all(|model| model.game != summand.game) {
                    models.push(summand.clone());
                }
            }
        }
        let w_is_omega =
            start.summands.iter().flat_map(|summand| &summand.fields).any(|v| matches!(v, Value::Ordinal(_)));
        let squares = models.iter().any(|model| matches!(model.game, GameId::Rook | GameId::Written(_)));
        let scope = Scope { games: scope.games.clone(), squares, w_is_omega, ..Scope::default() };
        let has_sums = [start].into_iter().chain(reached).any(|position| position.summands.len() > 1)
            || models.iter().any(|model| matches!(model.game, GameId::Octal(_) | GameId::GrundysGame));
        Notation { start: start.clone(), scope, models, mixes_games, has_sums, row_field: None }
    }

    pub(super) fn name_fields(&mut self, prompts: &str) {
        let [Summand { game: GameId::Written(signature), .. }] = &self.start.summands[..] else { return };
        let ([first, second], [_]) = (&signature.fields[..], &self.models[..]) else { return };
        let prompts = prompts.replace('\n', " ");
        let is_square = |[row, column]: [&str; 2]| {
            prompts.contains(&format!(" row ${row}$")) && prompts.contains(&format!(" column ${column}$"))
        };
        self.row_field = match [is_square([first, second]), is_square([second, first])] {
            [true, false] => Some(0),
            [false, true] => Some(1),
            _ => None,
        };
    }

    /// How many values the start is written with.
    pub(super) fn width(&self) -> usize {
        self.start.summands.iter().map(|summand| summand.fields.len()).sum()
    }

    /// Whether `{…}` or `[…]` may be a field rather than a list of positions.
    pub(super) fn has_collection_fields(&self) -> bool {
        self.models.iter().flat_map(|model| &model.fields).any(|field| field.items().is_some())
    }

    /// Whether a position is any number of heaps of one game.
    pub(super) fn is_of_heaps(&self) -> bool {
        self.has_sums && matches!(&self.models[..], [model] if model.game.is_one_heap() && model.fields[0].is_number())
    }

    /// The node of a game given as a graph that has this name.
    pub(super) fn node(&self, name: &str) -> Option<Position> {
        let (game, node) = self.models.iter().find_map(|model| match &model.game {
            GameId::Written(signature) => Some((&model.game, signature.nodes.iter().find(|node| ***node == *name)?)),
            _ => None,
        })?;
        Some(self.in_play(vec![Summand::new(game.clone(), [Value::Node(node.clone())])]))
    }

    /// The tuple for `y = 3, x = 1`, if that names each field of a written-out start once.
    fn fields_by_name(&self, text: &str) -> Option<String> {
        let [Summand { game: GameId::Written(signature), .. }] = &self.start.summands[..] else { return None };
        let text = text::inside_brackets(text).unwrap_or(text);
        let given: Vec<_> =
            text::items(text).into_iter().map(|item| text[item].split_once('=')).collect::<Option<_>>()?;
        let value = |field: &str| Some(given.iter().find(|(name, _)| name.trim() == field)?.1);
        let values: Vec<&str> = signature.fields.iter().map(|field| value(field)).collect::<Option<_>>()?;
        (given.len() == values.len()).then(|| format!("({})", values.join(",")))
    }

    pub(super) fn in_play(&self, summands: Vec<Summand>) -> Position {
        self.start.followed_by(summands)
    }
}

/// A notation, with the solver that evaluates text.
#[derive(Clone, Copy)]
pub(super) struct PositionReader<'a> {
    pub notation: &'a Notation,
    pub solver: &'a Solver<'a>,
}

/// The ways to read some text as a position, the likeliest first. There is at least one.
pub(super) struct Readings {
    pub all: Vec<Reading>,
    /// Whether the text leaves its games to be guessed, so that an illegal reading proves nothing.
    pub is_guess: bool,
}

impl From<Vec<Reading>> for Readings {
    fn from(all: Vec<Reading>) -> Readings {
        Readings { all, is_guess: false }
    }
}

impl PositionReader<'_> {
    pub fn charge_for(&self, position: &Position) -> Result<(), Misread> {
        let weight =
            |summand: &Summand| summand.fields.iter().map(|f| f.items().map_or(1, <[Value]>::len)).sum::<usize>();
        Ok(self
            .solver
            .meter()
            .charge(STEPS_PER_PART * (1 + position.summands.iter().map(weight).sum::<usize>() as u64))?)
    }

    pub fn charge_for_text(&self, text: &str) -> Result<(), Misread> {
        Ok(self.solver.meter().charge(STEPS_PER_BYTE * (10 + text.len() as u64))?)
    }

    pub fn value(&self, text: &str) -> Result<Value, Misread> {
        let value = validity(self.solver.evaluate(&self.term(text)?, &[]), text)?;
        value.map_err(|reason| Misread::new(format!("`{}` has no value: {reason}.", brief(text))))
    }

    pub fn read(&self, text: &str) -> Result<Readings, Misread> {
        let text = text::unquoted(text);
        if let Some(node) = self.notation.node(text) {
            return Ok(vec![Ok(node)].into());
        }
        let is_notation = self.notation.models.iter().all(|model| model.game == GameId::Conway)
            && !text.to_lowercase().contains("conway");
        if is_notation && !self.notation.models.is_empty() {
            return self.read(&format!("Conway({text})"));
        }
        if let Some(fields) = self.notation.fields_by_name(text) {
            return self.unnamed(&self.value(&fields)?, text);
        }
        if text::inside_brackets(text) == Some("") && !self.notation.has_collection_fields() || text == "∅" {
            return self.unnamed(&Value::Tuple([].into()), text);
        }
        let is_run =
            |mark: char| text.contains(mark) && text.split(mark).all(|number| number.trim().parse::<u128>().is_ok());
        if self.notation.width() > 1 && ['-', '/', '.'].into_iter().any(is_run) {
            return Err(Misread::unclear(format!(
                "`{}` could be one number, several, or a move. Write a position with commas, or a move as `12 -> 9`.",
                brief(text)
            )));
        }
        let typed = self.term(text)?;
        match self.with_collections(&typed) {
            same if same == typed => self.readings_of(&typed, text),
            collected => {
                let mut readings = self.readings_of(&collected, text)?;
                readings.all.extend(self.readings_of(&typed, text).into_iter().flat_map(|others| others.all));
                Ok(readings)
            }
        }
    }

    fn readings_of(&self, term: &Term, text: &str) -> Result<Readings, Misread> {
        match validity(self.solver.evaluate_answer(&self.as_listed(term)), text)? {
            Err(reason) => Ok(vec![Err(reason)].into()),
            Ok(Value::Position(named)) => {
                let misere = named.misere || self.notation.start.misere;
                let mut ways = vec![named.summands.clone()];
                ways.extend(self.with_usual_brackets(&named.summands)?.filter(|other| *other != named.summands));
                let position = |summands| Ok(Position { misere, ..self.notation.in_play(summands) });
                Ok(Vec::from_iter(ways.into_iter().map(position)).into())
            }
            Ok(value) => self.unnamed(&value, text),
        }
    }

    /// `Row([1, 1])` for `Row((1, 1))`, where the game's positions hold lists.
    fn with_usual_brackets(&self, summands: &[Summand]) -> Result<Option<Vec<Summand>>, Misread> {
        let mut usual = Vec::new();
        for summand in summands {
            let model = self.notation.models.iter().find(|model| model.game == summand.game);
            let fields = model.filter(|model| matches!(model.game, GameId::Written(_))).and_then(|model| {
                summand
                    .fields
                    .iter()
                    .zip(&model.fields)
                    .map(|(field, model)| shaped_like(field, model))
                    .collect::<Option<Vec<_>>>()
            });
            match fields.filter(|fields| fields[..] != summand.fields[..]) {
                None => usual.push(summand.clone()),
                Some(fields) => match self.position(&summand.game, &fields)? {
                    Ok(position) => usual.extend(position.summands),
                    Err(_) => return Ok(None),
                },
            }
        }
        Ok(Some(usual))
    }

    /// The term with `Row([1, 1])` for each `Row(1, 1)`, where the game's one field is a collection.
    fn with_collections(&self, term: &Term) -> Term {
        let TermKind::Position(GameTerm::Fixed(game), arguments) = term.kind() else {
            return term.map_children(|part| self.with_collections(part));
        };
        let number = |argument: &Term| match argument.kind() {
            TermKind::Literal(value) if value.is_number() => Some(value.clone()),
            _ => None,
        };
        let model = self.notation.models.iter().find(|model| model.game == *game && model.fields.len() == 1);
        let entries = arguments.iter().map(number).collect::<Option<_>>().map(Value::List);
        match entries.zip(model).and_then(|(entries, model)| shaped_like(&entries, &model.fields[0])) {
            Some(field) => Term::new(TermKind::Position(GameTerm::Fixed(game.clone()), vec![Term::literal(field)])),
            None => term.clone(),
        }
    }

    /// `game(arguments)` under the start's convention of play.
    pub fn position(&self, game: &GameId, arguments: &[Value]) -> Result<Reading, Misread> {
        let position = validity(self.solver.position(game, arguments), &game.to_string())?;
        Ok(position.map(|position| self.notation.in_play(position.summands)))
    }

    fn term(&self, text: &str) -> Result<Term, Misread> {
        self.charge_for_text(text)?;
        let ends_value = |word: Token| word.shape == reader::Shape::Number || matches!(word.text, ")" | "ω" | "w");
        let mut neighbours = single_words(text).zip(single_words(text).skip(1));
        if neighbours.any(|(value, next)| ends_value(value) && next.text == "(" && next.spaced) {
            let text = brief(text);
            return Err(Misread::unclear(format!(
                "`{text}` could be a product, or have a remark. Write just the position."
            )));
        }
        let numerals: Vec<&str> = text::inside_brackets(text)
            .unwrap_or(text)
            .split([' ', ','])
            .filter(|word| !["", "and"].contains(word))
            .collect();
        let is_numeral =
            |word: &&str| word.bytes().all(|b| b.is_ascii_digit()) && (*word == "0" || !word.starts_with('0'));
        let is_square = matches!(text.as_bytes(), [b'A'..=b'H', b'1'..=b'8']);
        let text = if numerals.len() > 1 && numerals.iter().all(is_numeral) {
            format!("({})", numerals.join(", "))
        } else if split(text, |_, rest| rest.starts_with(',').then_some(1)).len() > 1 {
            format!("({text})")
        } else if is_square {
            text.to_lowercase()
        } else {
            text.to_owned()
        };
        let term = syntax::parse(&text, &self.notation.scope).map_err(|mut error| {
            // The parser's advice on sentences is about formulas.
            let is_sentence = text.split_once(' ').is_some_and(|(word, _)| word.chars().all(char::is_alphabetic));
            if error.help.is_none() || is_sentence {
                error.help = Some(format!("write a position as the start is written: {}", brief(&self.notation.start)));
            }
            Misread::new(error.explain(&text))
        })?;
        match term.find_game_function() {
            Some(call) => Err(Misread::new(format!(
                "An answer may not use the game function in `{}`. Write out the position reached.",
                brief(call)
            ))),
            None => Ok(term),
        }
    }

    /// Turns `4 + 4` and `{4, 4}` into the tuple of heaps that they stand for. From a lone 10, `10 + 3` is a total.
    fn as_listed(&self, term: &Term) -> Term {
        let tuple = |items: Vec<Term>| Term::new(TermKind::Collection(Shape::Tuple, items));
        let is_bare = |term: &Term| match term.kind() {
            TermKind::Collection(..) => true,
            TermKind::Literal(value) => value.is_natural() || matches!(value, Value::Tuple(_) | Value::Node(_)),
            _ => false,
        };
        match term.kind() {
            TermKind::Collection(Shape::Set, items) if !self.notation.has_collection_fields() => tuple(items.clone()),
            TermKind::Binary(Operator::Add, ..) => {
                let summands = summands(term);
                let is_total = !self.notation.has_sums
                    && matches!((summands[0].kind(), &self.notation.start.summands[..]),
                        (TermKind::Literal(first), [heap]) if heap.fields[..] == *std::slice::from_ref(first));
                if summands.iter().all(is_bare) && !is_total { tuple(summands) } else { term.clone() }
            }
            _ => term.clone(),
        }
    }

    fn unnamed(&self, value: &Value, text: &str) -> Result<Readings, Misread> {
        if let Some(reading) = self.summand_by_summand(value)? {
            let is_new =
                |model: &Summand| self.notation.start.summands.iter().all(|summand| summand.game != model.game);
            return Ok(Readings { all: vec![reading], is_guess: self.notation.models.iter().any(is_new) });
        }
        let mut all = Vec::new();
        for model in &self.notation.models {
            for arguments in arguments(value, model) {
                all.push(self.position(&model.game, &arguments)?);
            }
        }
        if all.is_empty() {
            return Err(Misread::new(format!(
                "`{}` does not have the form of a position. The start is written {}.",
                brief(text),
                brief(&self.notation.start)
            )));
        }
        Ok(Readings { all, is_guess: self.notation.mixes_games })
    }

    /// Reads a tuple against a sum that is not just heaps of one game: an entry for each summand, or
    /// for each field.
    fn summand_by_summand(&self, value: &Value) -> Result<Option<Reading>, Misread> {
        let models = &self.notation.start.summands;
        let is_heaps = models.iter().all(|summand| summand.game == models[0].game && summand.game.is_one_heap());
        let (Value::Tuple(items) | Value::List(items)) = value else { return Ok(None) };
        let entries: Vec<Value> = if is_heaps || models.len() == 1 {
            return Ok(None);
        } else if items.len() == models.len() {
            items.to_vec()
        } else if items.len() == self.notation.width() {
            let mut fields = items.iter().cloned();
            models.iter().map(|model| Value::Tuple(fields.by_ref().take(model.fields.len()).collect())).collect()
        } else {
            return Ok(None);
        };
        let mut summands = Vec::new();
        for (entry, model) in entries.iter().zip(models) {
            let Some(arguments) = arguments(entry, model).into_iter().next() else { return Ok(None) };
            match self.position(&model.game, &arguments)? {
                Ok(position) => summands.extend(position.summands),
                invalid => return Ok(Some(invalid)),
            }
        }
        Ok(Some(Ok(self.notation.in_play(summands))))
    }
}

/// Separates the faults that the answer caused from those of the budget or the rules.
fn validity<T>(result: Result<T, Fault>, text: &str) -> Result<Result<T, String>, Misread> {
    match result {
        Ok(value) => Ok(Ok(value)),
        Err(fault @ (Fault::InvalidPosition(_) | Fault::DivisionByZero)) => Ok(Err(fault.to_string())),
        Err(Fault::Undefined(reason) | Fault::WrongKind(reason)) => {
            Err(Misread::new(format!("`{}` has no value: {reason}.", brief(text))))
        }
        // `1^3^5^7` is a nim-sum in the working, and no heap.
        Err(Fault::Spent(Spent::NumberSize)) if text.matches('^').count() > 1 => {
            Err(Misread::new(format!("`{}` is too large for a position.", brief(text))))
        }
        Err(fault) => Err(fault.into()),
    }
}

fn summands(mut term: &Term) -> Vec<Term> {
    let mut summands = Vec::new();
    while let TermKind::Binary(Operator::Add, left, right) = term.kind() {
        summands.push(right.clone());
        term = left;
    }
    summands.push(term.clone());
    summands.reverse();
    summands
}

/// The lists of arguments that `value` could be for the game of `model`.
fn arguments(value: &Value, model: &Summand) -> Vec<Vec<Value>> {
    let entries = match value {
        Value::Tuple(items) | Value::List(items) => Some(&items[..]),
        _ => None,
    };
    let first = &model.fields[0];
    if model.game.is_one_heap() || model.game == GameId::Chomp {
        let several = entries.and_then(|entries| match entries {
            [] => first.is_number().then(|| vec![Value::Int(0)]),
            _ => entries.iter().map(|entry| shaped_like(entry, first)).collect(),
        });
        return shaped_like(value, first).map(|field| vec![field]).into_iter().chain(several).collect();
    }
    let entries = entries.filter(|entries| entries.len() == model.fields.len());
    let fields =
        entries.and_then(|entries| entries.iter().zip(&model.fields).map(|(e, f)| shaped_like(e, f)).collect());
    fields.into_iter().collect()
}

/// The value with the brackets that `model` has, if it holds the same sort of thing.
fn shaped_like(value: &Value, model: &Value) -> Option<Value> {
    let Some(model_items) = model.items() else {
        return match (value, model) {
            (Value::Int(n), Value::Node(_)) => Some(Value::Node(n.to_string().into())),
            _ => (value.kind() == model.kind() || value.is_number() && model.is_number()).then(|| value.clone()),
        };
    };
    if value.kind() == model.kind() && value.items()?.iter().all(|item| item.items().is_none()) {
        let holds_collections = model_items.first().is_some_and(|item| item.items().is_some());
        return (!holds_collections || value.items()?.is_empty()).then(|| value.clone());
    }
    // A set has lost its order and its repeats, so it cannot stand for a list.
    if matches!(value, Value::Set(_)) && !matches!(model, Value::Set(_)) {
        return None;
    }
    let items = value.items()?.iter().enumerate().map(|(index, item)| {
        match if matches!(model, Value::Tuple(_)) { model_items.get(index) } else { None }.or(model_items.first()) {
            Some(model_item) => shaped_like(item, model_item),
            None => Some(item.clone()),
        }
    });
    let items: Vec<Value> = items.collect::<Option<_>>()?;
    Some(match model {
        Value::Set(_) => Value::set(items),
        Value::List(_) => Value::List(items.into()),
        _ => Value::Tuple(items.into()),
    })
}
