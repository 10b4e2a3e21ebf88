//! The moves of written-out games, from rules that are compiled on first use.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::field::FieldUse;
use super::written::{Condition, MoveRule, RuleList, Wording, WrittenGame};
use super::{Referee, Rulebook};
use crate::language::eval::{Generator, Host, Machine, Program, mismatch, weight};
use crate::language::fault::Fault;
use crate::language::term::Term;
use crate::language::value::{Fields, GameId, GameSignature, Summand, Value, brief};

/// Steps for handing one move on, beyond working out its target.
const MOVE_STEPS: u64 = 3;

#[derive(Debug)]
pub(super) struct CompiledGame {
    pub written: WrittenGame,
    conditions: [Option<Program>; Condition::ALL.len()],
    /// A game that is only reasoned about, never played, is spared this.
    lists: [OnceLock<Vec<CompiledRule>>; RuleList::ALL.len()],
    field_use: FieldUse,
}

#[derive(Debug)]
struct CompiledRule {
    /// The generator yields, one by one, the fields of this many positions of the same game.
    /// With `None` it yields one value, to be interpreted.
    summands: Option<usize>,
    generator: Generator,
    /// The same clauses, yielding the target and then the values in the rule's wording.
    worded: Option<Generator>,
}

impl CompiledGame {
    pub fn new(written: WrittenGame) -> CompiledGame {
        let compile = |condition| Some(Program::new(written.condition(condition)?, &written.signature.fields));
        CompiledGame {
            conditions: Condition::ALL.map(compile),
            lists: Default::default(),
            field_use: written.field_use(),
            written,
        }
    }

    fn rules(&self, list: RuleList) -> &[CompiledRule] {
        self.lists[list as usize]
            .get_or_init(|| self.written.rules(list).iter().map(|rule| compile(rule, &self.written)).collect())
    }

    /// Whether `fields` are a position of this game.
    #[inline]
    pub fn admits(&self, fields: &[Value], machine: &mut Machine) -> Result<bool, Fault> {
        if !fields.iter().all(is_field) {
            return fields.iter().find_map(foreign_part).map_or(Ok(false), |part| {
                let help = if matches!(part, Value::Position(_)) { "; join positions with `+`" } else { "" };
                Err(Fault::undefined(format!("a field cannot hold {}, which is {}{help}", part.brief(), part.kind())))
            });
        }
        Ok(self.holds(Condition::Valid, fields, machine)?.unwrap_or(true))
    }

    /// `None` if the game has no such condition.
    #[inline]
    pub fn holds(&self, condition: Condition, fields: &[Value], machine: &mut Machine) -> Result<Option<bool>, Fault> {
        let Some(program) = &self.conditions[condition as usize] else { return Ok(None) };
        machine.holds(program, fields).map(Some).map_err(|fault| self.blame(fault, condition.name(), fields))
    }

    fn blame(&self, fault: Fault, place: &str, fields: &[Value]) -> Fault {
        match fault {
            Fault::DivisionByZero | Fault::Undefined(_) | Fault::WrongKind(_) | Fault::InvalidPosition(_) => {
                let summand = Summand::new(self.written.id(), fields.iter().cloned());
                let message = format!("{place} of {} fails at {}: {fault}", summand.game, brief(&summand));
                Fault::BrokenRules(message.into())
            }
            other => other,
        }
    }

    /// Visits what each move leaves, until told to stop.
    pub fn each_move(
        &self,
        list: RuleList,
        referee: &Referee,
        fields: &[Value],
        visit: &mut impl FnMut(&[Summand]) -> Result<ControlFlow<()>, Fault>,
    ) -> Result<(), Fault> {
        let mut machine = Machine::new(referee);
        let mut next = SmallVec::<[Summand; 2]>::new();
        let meter = referee.meter();
        for (index, rule) in self.rules(list).iter().enumerate() {
            let summands = rule.summands.unwrap_or(1);
            next.truncate(summands);
            next.resize_with(summands, || Summand::new(self.written.id(), fields.iter().cloned()));
            let flow = machine.generate(&rule.generator, fields, |machine, outputs| {
                meter.charge(MOVE_STEPS + outputs.len() as u64)?;
                if let (None, [whole]) = (rule.summands, outputs)
                    && (fields.len() != 1
                        || matches!(whole, Value::Position(_) | Value::Tuple(_))
                        || self.field_use == FieldUse::Heap && matches!(whole, Value::List(_)))
                {
                    return self
                        .interpret(referee, fields, whole)?
                        .map_or(Ok(ControlFlow::Continue(())), |summands| visit(&summands));
                }
                for (summand, outputs) in next.iter_mut().zip(outputs.chunks(fields.len())) {
                    for output in outputs {
                        meter.charge(weight(output, meter)? / 2)?;
                    }
                    if !self.admits(outputs, machine)? {
                        return Ok(ControlFlow::Continue(()));
                    }
                    summand.fields.clone_from_slice(outputs);
                }
                visit(&next)
            });
            let blame = |fault| {
                // Each rule starts by trying the conditions that end play.
                let mut endings = Condition::ENDINGS.into_iter();
                let own = endings.find_map(|(ending, _)| self.holds(ending, fields, &mut Machine::new(referee)).err());
                own.unwrap_or_else(|| self.blame(fault, &format!("{} {}", list.rule_name(), index + 1), fields))
            };
            if flow.map_err(blame)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// What the value of a target leaves, or `None` if that is not a valid position.
    fn interpret(&self, referee: &Referee, from: &[Value], target: &Value) -> Result<Option<Vec<Summand>>, Fault> {
        referee.meter().charge(8 + weight(target, referee.meter())?)?;
        let arguments = match target {
            Value::Position(position) if position.misere => {
                return Err(Fault::undefined("a move cannot lead to `misere`"));
            }
            Value::Position(position) => return Ok(Some(position.summands.clone())),
            Value::List(heaps) if self.field_use == FieldUse::Heap && heaps.iter().all(Value::is_number) => {
                let name = &self.written.signature.name;
                return Err(Fault::undefined(format!(
                    "the list {} could be several moves or one split; give each move a rule of its own, or write `{name}(…)` around the heaps",
                    target.brief()
                )));
            }
            // A heap that becomes a tuple has been split.
            Value::Tuple(heaps) if matches!(from, [heap] if heap.is_natural()) => heaps,
            _ => std::slice::from_ref(target),
        };
        match referee.position(&self.written.id(), arguments) {
            Ok(position) => Ok(Some(position.summands)),
            Err(Fault::InvalidPosition(_)) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// The moves whose rules have a wording, each with that wording filled in.
    pub fn worded_moves(
        &self,
        list: RuleList,
        referee: &Referee,
        fields: &[Value],
    ) -> Result<Vec<(String, Vec<Summand>)>, Fault> {
        let mut found = Vec::new();
        let mut machine = Machine::new(referee);
        for (rule, written) in self.rules(list).iter().zip(self.written.rules(list)) {
            let Some(generator) = &rule.worded else { continue };
            let flow = machine.generate(generator, fields, |_, outputs| {
                if let Some(summands) = self.interpret(referee, fields, &outputs[0])? {
                    let mut values = outputs[1..].iter();
                    let pieces = written.say.iter().map(|piece| match piece {
                        Wording::Text(text) => text.clone(),
                        Wording::Value(_) => values.next().map(Value::brief).unwrap_or_default(),
                    });
                    let wording: String = pieces.collect();
                    referee.pay_to_keep(&summands, wording.len() as u64)?;
                    found.push((wording, summands));
                }
                Ok(ControlFlow::Continue(()))
            });
            let _ = flow.map_err(|fault| self.blame(fault, "`say`", fields))?;
        }
        Ok(found)
    }
}

fn compile(rule: &MoveRule, game: &WrittenGame) -> CompiledRule {
    let signature = &game.signature;
    let generator = |outputs: &[Term]| Generator::new(outputs, &rule.clauses, &signature.fields);
    let worded = (!rule.say.is_empty()).then(|| {
        let values =
            rule.say.iter().filter_map(|piece| if let Wording::Value(term) = piece { Some(term) } else { None });
        generator(&[&rule.target].into_iter().chain(values).cloned().collect::<Vec<Term>>())
    });
    let fields = game.plain_fields(&rule.target);
    let summands = fields.as_ref().map(|fields| fields.len() / signature.fields.len());
    let outputs = fields.as_deref().unwrap_or(std::slice::from_ref(&rule.target));
    CompiledRule { summands, generator: generator(outputs), worded }
}

/// A natural, a truth value, a node, or a collection of such.
#[inline]
fn is_field(value: &Value) -> bool {
    match value {
        Value::Int(n) => *n >= 0,
        Value::Bool(_) | Value::Node(_) => true,
        _ => value.items().map_or_else(|| value.is_natural(), |items| items.iter().all(is_field)),
    }
}

/// A part that is of the wrong kind for a field, and not merely a number out of range.
fn foreign_part(value: &Value) -> Option<&Value> {
    match value.items() {
        Some(items) => items.iter().find_map(foreign_part),
        None => (!value.is_number() && !is_field(value)).then_some(value),
    }
}

impl Rulebook {
    /// Whether a list that is given to the game is a sum of heaps.
    pub fn is_played_on_heaps(&self, game: &GameId) -> bool {
        match game {
            GameId::Written(signature) => self.compiled(signature).is_ok_and(|game| game.field_use == FieldUse::Heap),
            built_in => built_in.is_one_heap(),
        }
    }

    /// Whether the rules leave it open if a list that is given to the game is a sum of heaps.
    pub(super) fn may_be_played_on_heaps(&self, game: &GameId) -> bool {
        matches!(game, GameId::Written(signature)
            if self.compiled(signature).is_ok_and(|game| game.field_use == FieldUse::Unknown))
    }

    /// The summands of `game(arguments)` for a written-out game.
    pub(super) fn written_summands(
        &self,
        signature: &GameSignature,
        arguments: &[Value],
        host: &dyn Host,
    ) -> Result<Vec<Summand>, Fault> {
        let game = self.compiled(signature)?;
        let arity = signature.fields.len();
        let arguments = match arguments {
            [Value::Tuple(fields)] if arity > 1 => fields,
            [Value::List(heaps) | Value::Tuple(heaps)] if game.field_use == FieldUse::Heap => heaps,
            _ => arguments,
        };
        if let Some(heaps) = arguments
            .iter()
            .find(|it| game.field_use == FieldUse::Heap && matches!(it, Value::List(_) | Value::Tuple(_)))
        {
            return Err(mismatch(&format!("a heap of {}", signature.name), "a number", heaps));
        }
        if arity != 1 && arguments.len() != arity {
            let (name, fields, given) = (&signature.name, signature.fields.join(", "), arguments.len());
            return Err(Fault::undefined(format!("a position of {name} has {arity} fields ({fields}), not {given}")));
        }
        let mut machine = Machine::new(host);
        let summand = |fields: &[Value]| {
            let summand = Summand { game: game.written.id(), fields: Fields::from(fields) };
            for field in fields {
                weight(field, host.meter())?;
            }
            if game.admits(fields, &mut machine)? {
                return Ok(summand);
            }
            host.meter().charge(60)?;
            let rule = match &game.written.valid {
                _ if !signature.nodes.is_empty() => "it is not a node of the graph".to_owned(),
                Some(valid) if fields.iter().all(is_field) => format!("it needs {}", brief(valid)),
                _ => "its numbers must be naturals".to_owned(),
            };
            Err(Fault::invalid_position(&summand, &rule))
        };
        arguments.chunks(arity.max(1)).map(summand).collect()
    }
}
