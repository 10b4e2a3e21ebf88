//! Holds an answer's value to the kinds of the values that it will be compared with.
//!
//! A value of another kind is never equal to them, which shows nothing about what its writer meant.

use std::collections::BTreeMap;

use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::term::{Function, GameTerm, Operator, Term, TermKind};
use crate::language::value::{GameId, Position, Sort, Value};

/// What the values of a question have in common.
pub(crate) struct Likeness<'v> {
    sort: Sort,
    positions: Vec<&'v Position>,
    /// The sort of each field of each game among those.
    fields: BTreeMap<&'v GameId, Vec<Sort>>,
    /// Whether the models are a variable's whole range. Then a tuple or list may stand for a collection of another kind.
    is_range: bool,
    /// Whether the value's numbers were worked out from text that could describe a position.
    may_be_heaps: bool,
}

impl<'v> Likeness<'v> {
    pub fn of(models: &'v [Value]) -> Likeness<'v> {
        let (mut positions, mut pending) = (Vec::new(), Vec::from_iter(models));
        while let Some(value) = pending.pop() {
            match value {
                Value::Position(position) => positions.push(&**position),
                _ => pending.extend(value.items().unwrap_or_default()),
            }
        }
        let mut fields = BTreeMap::<_, Vec<Sort>>::new();
        for summand in positions.iter().flat_map(|position| &position.summands) {
            let sorts = fields.entry(&summand.game).or_insert_with(|| vec![Sort::NOTHING; summand.fields.len()]);
            sorts.iter_mut().zip(&summand.fields).for_each(|(sort, field)| *sort = *sort | Sort::of(field));
        }
        Likeness {
            sort: Sort::union(models.iter().map(Sort::of)),
            positions,
            fields,
            is_range: false,
            may_be_heaps: false,
        }
    }

    pub fn of_range(members: &'v [Value], may_be_heaps: bool) -> Likeness<'v> {
        Likeness { is_range: true, may_be_heaps, ..Likeness::of(members) }
    }

    pub fn has_positions(&self) -> bool {
        !self.positions.is_empty()
    }

    pub fn is_of_one_game(&self) -> bool {
        self.fields.len() <= 1
    }

    /// Whether some position is a sum that no list of heaps spells.
    pub fn adds_boards(&self) -> bool {
        self.positions.iter().any(|model| model.summands.len() > 1 && !model.summands[0].game.is_one_heap())
    }

    /// The value with the game and the kind of play that its positions leave unsaid.
    pub fn completed(&self, value: &Value, solver: &Solver) -> Result<Value, Fault> {
        self.as_sort(value, self.sort, solver)
    }

    fn as_sort(&self, value: &Value, sort: Sort, solver: &Solver) -> Result<Value, Fault> {
        solver.meter().charge(4)?;
        if let Some(position) = self.as_position(value, sort, solver)? {
            let misere = position.misere || self.has_positions() && self.positions.iter().all(|model| model.misere);
            return Ok(Position { misere, ..position }.into());
        }
        let Some(items) = value.items() else { return Ok(value.clone()) };
        let items = items.iter().map(|item| self.as_sort(item, sort.members(), solver));
        let items = items.collect::<Result<Vec<_>, _>>()?;
        let is_changed = self.is_range && !matches!(value, Value::Set(_)) && !allows(sort, value);
        let kinds = if is_changed && sort.may_be(Sort::COLLECTION) { sort } else { Sort::of(value) };
        Ok(match (kinds.may_be(Sort::LIST), kinds.may_be(Sort::TUPLE)) {
            (true, _) => Value::List(items.into()),
            (_, true) => Value::Tuple(items.into()),
            _ => Value::set(items),
        })
    }

    /// Bare fields are a position if only one game could be meant.
    fn as_position(&self, value: &Value, sort: Sort, solver: &Solver) -> Result<Option<Position>, Fault> {
        if let Value::Position(position) = value {
            return Ok(Some((**position).clone()));
        }
        let first = self.positions.iter().find_map(|model| model.summands.first());
        let Some(first) = first.filter(|_| sort.may_be(Sort::POSITION) && !allows(sort, value)) else {
            return Ok(None);
        };
        solver.meter().charge(self.positions.len() as u64)?;
        let fields = match value {
            _ if !self.is_of_one_game() || self.adds_boards() => return Ok(None),
            _ if self.may_be_heaps && (value.is_number() || first.game.is_one_heap()) => None,
            _ if first.fields.len() == 1 && !first.fields[0].is_like(&Value::Int(0)) => {
                Some(std::slice::from_ref(value)).filter(|_| value.is_like(&first.fields[0]))
            }
            Value::Tuple(fields) | Value::List(fields) => Some(&fields[..]),
            _ => Some(std::slice::from_ref(value)).filter(|_| value.is_number()),
        };
        match fields.map(|fields| solver.position(&first.game, fields)).transpose() {
            Err(fault) if !fault.is_undecided() => Ok(None),
            Ok(Some(position)) if self.is_range && value.is_number() && !self.fits_one_number(&position, solver)? => {
                Ok(None)
            }
            position => position,
        }
    }

    /// Among positions of several fields, a number that is none of them may be one field, or an amount to take.
    fn fits_one_number(&self, position: &Position, solver: &Solver) -> Result<bool, Fault> {
        if self.positions.iter().all(|model| model.summands.iter().map(|it| it.fields.len()).sum::<usize>() <= 1) {
            return Ok(true);
        }
        for model in &self.positions {
            if solver.identity(model)? == solver.identity(&Position { misere: model.misere, ..position.clone() })? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The first part of a value that is of no kind that the models have in its place.
    pub fn stranger_in<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        stranger(value, self.sort).or_else(|| self.strange_field_in(value))
    }

    /// The first part of a position's field that is of no kind that the models of its game have there.
    pub fn strange_field_in<'a>(&self, value: &'a Value) -> Option<&'a Value> {
        let Value::Position(position) = value else {
            return value.items()?.iter().find_map(|item| self.strange_field_in(item));
        };
        let mut written = position.summands.iter().filter(|summand| matches!(summand.game, GameId::Written(_)));
        written.find_map(|summand| {
            let sorts = self.fields.get(&summand.game)?;
            summand.fields.iter().zip(sorts).find_map(|(field, sort)| stranger(field, *sort))
        })
    }
}

/// Whether a term adds positions and names several games, one of which may be gone from its value.
pub(crate) fn adds_several_games(term: &Term) -> bool {
    let (mut games, mut adds) = (Vec::new(), false);
    term.find(|part| {
        match part.kind() {
            TermKind::Position(game, _) => games.push(game.clone()),
            TermKind::Literal(value) => {
                let own = value.games();
                adds |= own.len() > 1;
                games.extend(own.into_iter().map(|game| GameTerm::Fixed(game.clone())));
            }
            TermKind::Binary(Operator::Add, ..) | TermKind::Call(Function::Sum, _) => {
                adds = adds || part.sort(Sort::NATURAL).may_be(Sort::POSITION);
            }
            _ => {}
        }
        false
    });
    adds && games.iter().any(|game| *game != games[0])
}

fn stranger(value: &Value, sort: Sort) -> Option<&Value> {
    match value.items() {
        _ if sort == Sort::NOTHING => None,
        _ if !allows(sort, value) => Some(value),
        items => items?.iter().find_map(|item| stranger(item, sort.members())),
    }
}

/// Whether the sort has values of this one's outermost kind. All numbers and values of games are of one kind.
fn allows(sort: Sort, value: &Value) -> bool {
    sort.may_be(if value.is_like(&Value::Int(0)) { Sort::NUMBER | Sort::PARTISAN } else { Sort::of(value) })
}

/// The value with each position in the form in which positions are compared.
pub(crate) fn comparable(value: Value, solver: &Solver) -> Result<Value, Fault> {
    let each =
        |items: &[Value]| items.iter().map(|item| comparable(item.clone(), solver)).collect::<Result<Vec<_>, _>>();
    // Collections may share their parts, so a small one can be vast when walked.
    solver.meter().charge(4)?;
    solver.meter().hold(Value::BYTES)?;
    Ok(match &value {
        Value::Position(position) => solver.identity(position)?.into(),
        Value::Tuple(items) => Value::Tuple(each(items)?.into()),
        Value::List(items) => Value::List(each(items)?.into()),
        Value::Set(items) => Value::set(each(items)?),
        _ => value,
    })
}
