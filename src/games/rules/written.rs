//! A game as an instructor wrote it.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::field::{FieldUse, use_of};
use crate::language::fault::Fault;
use crate::language::term::{Clause, Function, GameTerm, Operator, Pattern, Shape, Term, TermKind};
use crate::language::value::{GameId, GameSignature, Name, OutcomeClass, Position, Side, Sort, Value};
use crate::meter::on_deep_stack;

/// Its terms use the signature's fields as variables, and call no game function.
#[derive(Clone, Debug)]
pub(crate) struct WrittenGame {
    pub signature: Arc<GameSignature>,
    pub valid: Option<Term>,
    pub moves: Vec<MoveRule>,
    /// Left's and Right's, in place of `moves`.
    pub sides: [Vec<MoveRule>; 2],
    /// `lost-if`, `won-if` and `drawn-if`. No rule gives a move where one of them holds.
    pub endings: [Option<Term>; 3],
    pub decreases: Option<Term>,
    pub losing: Option<Term>,
}

/// One of a game's lists of rules. Whatever is named here and in [`Condition`] is compiled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleList {
    Moves,
    Left,
    Right,
}

impl RuleList {
    /// In the order of declaration.
    pub const ALL: [RuleList; 3] = [RuleList::Moves, RuleList::Left, RuleList::Right];

    /// The rules by which `mover` plays a game.
    pub fn of(game: &GameId, mover: Option<Side>) -> Result<RuleList, Fault> {
        match mover {
            _ if !game.is_partisan() => Ok(RuleList::Moves),
            Some(Side::Left) => Ok(RuleList::Left),
            Some(Side::Right) => Ok(RuleList::Right),
            None => Err(Fault::undefined(format!(
                "{game} is partisan, so its moves depend on whether Left or Right is to move"
            ))),
        }
    }

    /// What a message calls one rule of this list, before its number.
    pub fn rule_name(self) -> &'static str {
        match self {
            RuleList::Moves => "move rule",
            RuleList::Left => "`left` rule",
            RuleList::Right => "`right` rule",
        }
    }
}

/// One of a game's conditions on its fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Valid,
    Lost,
    Won,
    Drawn,
}

impl Condition {
    /// In the order of declaration.
    pub const ALL: [Condition; 4] = [Condition::Valid, Condition::Lost, Condition::Won, Condition::Drawn];
    /// Those that end play, in the order that they are tried, each with its result for the player to move.
    pub const ENDINGS: [(Condition, OutcomeClass); 3] = [
        (Condition::Lost, OutcomeClass::Previous),
        (Condition::Won, OutcomeClass::Next),
        (Condition::Drawn, OutcomeClass::Draw),
    ];

    /// Its key, as a message quotes it.
    pub fn name(self) -> &'static str {
        match self {
            Condition::Valid => "`valid`",
            Condition::Lost => "`lost-if`",
            Condition::Won => "`won-if`",
            Condition::Drawn => "`drawn-if`",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct MoveRule {
    pub target: Term,
    pub clauses: Vec<Clause>,
    /// Empty when the rule has no wording.
    pub say: Vec<Wording>,
}

impl MoveRule {
    pub fn new(target: Term, clauses: Vec<Clause>, say: Vec<Wording>) -> MoveRule {
        let rule = Term::new(TermKind::Comprehension(Shape::List, target, clauses));
        let rule = on_deep_stack(|| rule.with_empty_sums(Sort::FIELD));
        let TermKind::Comprehension(_, target, clauses) = rule.kind() else { unreachable!("its shape is kept") };
        // Where the sorts cannot tell, as of a part of a tuple, a whole target is still taken to add positions.
        let is_open = matches!(target.kind(), TermKind::Call(Function::Sum, _))
            && on_deep_stack(|| rule.sort(Sort::FIELD)).members().may_be(Sort::POSITION);
        let target = if is_open { Term::literal(Position::default()).plus(target) } else { target.clone() };
        MoveRule { target, clauses: clauses.clone(), say }
    }

    /// Whether `field`, in the scope of this rule's clauses, may be a list or a tuple although the game's fields are naturals.
    fn may_give_a_list(&self, field: &Term) -> bool {
        let all = Term::new(TermKind::Comprehension(Shape::List, field.clone(), self.clauses.clone()));
        on_deep_stack(|| all.sort(Sort::NATURAL)).members().may_be(Sort::LIST | Sort::TUPLE)
    }
}

/// A piece of a `say` line.
#[derive(Clone, Debug)]
pub(crate) enum Wording {
    Text(String),
    /// `{{…}}`, over the fields and the names that the rule's clauses bind.
    Value(Term),
}

impl WrittenGame {
    /// A game on `signature.nodes`, with one field, and a move along each `[from, to]`.
    pub fn graph(signature: Arc<GameSignature>, edges: &[[Name; 2]]) -> WrittenGame {
        let mut successors: IndexMap<&Name, Vec<Value>> = signature.nodes.iter().map(|node| (node, vec![])).collect();
        for [from, to] in edges {
            successors.entry(from).or_default().push(Value::Node(to.clone()));
        }
        let successors: Vec<_> = successors.into_iter().collect();
        let here = Term::var(&signature.fields[0]);
        let next = Name::from("next node");
        let clauses = vec![Clause::For(Pattern::Name(next.clone()), successors_of(&here, &successors))];
        WrittenGame::new(
            signature.clone(),
            Some(is_among(&here, &successors)),
            vec![MoveRule { target: Term::var(&next), clauses, say: vec![] }],
        )
    }

    pub fn new(signature: Arc<GameSignature>, valid: Option<Term>, moves: Vec<MoveRule>) -> WrittenGame {
        WrittenGame {
            signature,
            valid,
            moves,
            sides: Default::default(),
            endings: Default::default(),
            decreases: None,
            losing: None,
        }
    }

    /// The same game, stopped wherever one of these conditions holds.
    pub fn ending_at(mut self, endings: [Option<Term>; 3]) -> WrittenGame {
        let stops: Vec<Term> = endings.iter().flatten().cloned().collect();
        for rule in self.moves.iter_mut().chain(self.sides.iter_mut().flatten()).filter(|_| !stops.is_empty()) {
            rule.clauses.insert(0, Clause::If(Term::any(&stops).negated()));
        }
        WrittenGame { endings, ..self }
    }

    pub fn rules(&self, list: RuleList) -> &[MoveRule] {
        match list {
            RuleList::Moves => &self.moves,
            RuleList::Left => &self.sides[0],
            RuleList::Right => &self.sides[1],
        }
    }

    pub fn condition(&self, condition: Condition) -> Option<&Term> {
        match condition {
            Condition::Valid => self.valid.as_ref(),
            Condition::Lost => self.endings[0].as_ref(),
            Condition::Won => self.endings[1].as_ref(),
            Condition::Drawn => self.endings[2].as_ref(),
        }
    }

    /// Whether a move rule names an ordinal, or a game that is marked or `known` to reach one.
    pub fn may_reach_ordinals(&self, known: &FxHashSet<Name>) -> bool {
        let rules = RuleList::ALL.into_iter().flat_map(|list| self.rules(list));
        let is_known = |game: &GameId| matches!(game, GameId::Written(game) if known.contains(&game.name));
        rules.flat_map(|rule| rule.clauses.iter().map(Clause::term).chain([&rule.target])).any(|term| {
            term.find_source_of(Sort::INFINITE).is_some()
                || term.find_game(|game| game.reaches_ordinals() || is_known(game)).is_some()
        })
    }

    /// What a list that is given to it stands for.
    pub(super) fn field_use(&self) -> FieldUse {
        let [field] = &self.signature.fields[..] else { return FieldUse::Whole };
        let rules = RuleList::ALL.into_iter().flat_map(|list| self.rules(list));
        let rules = rules
            .map(|rule| Term::new(TermKind::Comprehension(Shape::List, rule.target.clone(), rule.clauses.clone())));
        let conditions = Condition::ALL.into_iter().filter_map(|condition| self.condition(condition)).cloned();
        on_deep_stack(|| use_of(field, &Vec::from_iter(rules), &Vec::from_iter(conditions)))
    }

    /// The fields of a target that is written as a tuple of them, or as positions of this game.
    pub fn plain_fields(&self, target: &Term) -> Option<Vec<Term>> {
        match target.kind() {
            TermKind::Collection(Shape::Tuple, fields)
                if fields.len() == self.signature.fields.len() && fields.len() > 1 =>
            {
                Some(fields.clone())
            }
            _ => self.own_fields(target),
        }
    }

    /// The fields of a target that is plainly a sum of positions of this game.
    pub(super) fn own_fields(&self, target: &Term) -> Option<Vec<Term>> {
        let signature = &self.signature;
        match target.kind() {
            TermKind::Binary(Operator::Add, left, right) => {
                Some([self.own_fields(left)?, self.own_fields(right)?].concat())
            }
            TermKind::Position(GameTerm::Fixed(GameId::Written(game)), fields) if game.name == signature.name => {
                let is_list = |field: &Term| {
                    RuleList::ALL.into_iter().flat_map(|list| self.rules(list)).any(|rule| rule.may_give_a_list(field))
                };
                let is_spread = matches!(&fields[..], [only] if is_list(only) && self.field_use() == FieldUse::Heap);
                let fits =
                    fields.len() == signature.fields.len() || (signature.fields.len() == 1 && !fields.is_empty());
                (fits && !is_spread).then(|| fields.clone())
            }
            _ => None,
        }
    }

    pub fn id(&self) -> GameId {
        GameId::Written(self.signature.clone())
    }
}

fn is_among(node: &Term, entries: &[(&Name, Vec<Value>)]) -> Term {
    let nodes = entries.iter().map(|(name, _)| Value::Node((*name).clone()));
    node.binary(Operator::In, &Term::literal(Value::set(nodes.collect())))
}

/// Looks a node up by halving, so that a large graph stays quick.
fn successors_of(node: &Term, entries: &[(&Name, Vec<Value>)]) -> Term {
    match entries {
        [] => Term::new(TermKind::Collection(Shape::List, vec![])),
        [(_, successors)] => Term::literal(Value::List(successors[..].into())),
        _ => {
            let (left, right) = entries.split_at(entries.len() / 2);
            Term::new(TermKind::If(is_among(node, left), successors_of(node, left), successors_of(node, right)))
        }
    }
}
