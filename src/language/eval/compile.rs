//! Compiles terms to code whose variables are numbered slots of a frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::{BinderSearch, ClauseCode, Code, GameCode, Generator, Goal, PatternCode, Program, RangeCode};
use super::cutoff::cutoff;
use super::small::marked;
use crate::language::term::{
    Binder, Clause, Definition, Function, GameTerm, Operator, Pattern, Quantifier, Range, Shape, Term, TermKind,
};
use crate::language::value::{Name, Sort, Value};

impl Program {
    pub fn new(term: &Term, parameters: &[Name]) -> Program {
        Compiler::new(parameters, &mut FxHashMap::default()).program(&term.with_empty_sums(Sort::ANY))
    }

    /// The steps that compiling took.
    pub fn compile_cost(&self) -> u64 {
        8 * self.nodes
    }
}

impl Generator {
    pub fn new(outputs: &[Term], clauses: &[Clause], parameters: &[Name]) -> Generator {
        let mut definitions = FxHashMap::default();
        let mut compiler = Compiler::new(parameters, &mut definitions);
        let steps = compiler.steps(clauses);
        let outputs = compiler.each(outputs);
        Generator { steps, outputs, slots: compiler.slots }
    }
}

fn constants(codes: &[Code]) -> Option<Vec<Value>> {
    codes.iter().map(|code| if let Code::Constant(value) = code { Some(value.clone()) } else { None }).collect()
}

type Definitions = FxHashMap<Name, Arc<Program>>;

struct Compiler<'a> {
    /// The slot of a name is its last place here.
    scope: Vec<Name>,
    slots: usize,
    nodes: u64,
    unbounded_searches: usize,
    definitions: &'a mut Definitions,
}

impl<'a> Compiler<'a> {
    fn new(parameters: &[Name], definitions: &'a mut Definitions) -> Compiler<'a> {
        Compiler { scope: parameters.to_vec(), slots: parameters.len(), nodes: 0, unbounded_searches: 0, definitions }
    }

    fn program(mut self, term: &Term) -> Program {
        let body = self.code(term);
        Program { body, slots: self.slots, nodes: self.nodes }
    }

    fn slot(&self, name: &Name) -> Option<usize> {
        self.scope.iter().rposition(|bound| bound == name)
    }

    fn each(&mut self, terms: &[Term]) -> Vec<Code> {
        terms.iter().map(|term| self.code(term)).collect()
    }

    fn boxed<const N: usize>(&mut self, terms: [&Term; N]) -> Box<[Code; N]> {
        Box::new(terms.map(|term| self.code(term)))
    }

    fn code(&mut self, term: &Term) -> Code {
        self.nodes += 1;
        let outer = self.scope.len();
        let code = match term.kind() {
            TermKind::Literal(value) => Code::Constant(value.clone()),
            TermKind::Var(name) => self.slot(name).map_or_else(|| Code::Unbound(name.clone()), Code::Slot),
            TermKind::Symbol(name, _) => Code::Unbound(name.clone()),
            TermKind::Abort(abort) => Code::Abort(abort.clone()),
            TermKind::Not(operand) => Code::Not(Box::new(self.code(operand))),
            TermKind::Negate(operand) => Code::Negate(Box::new(self.code(operand))),
            TermKind::Binary(operator, left, right) => match (operator, right.kind()) {
                (Operator::In, TermKind::Binary(Operator::Range, low, high)) => {
                    Code::InRange(self.boxed([left, low, high]))
                }
                _ => Code::Binary(*operator, self.boxed([left, right])),
            },
            TermKind::If(condition, then, otherwise) => Code::If(self.boxed([condition, then, otherwise])),
            TermKind::Quantified(quantifier, binder, body) => {
                self.search(Goal::Quantifier(*quantifier), binder, body, term)
            }
            TermKind::Least(binder, body) => self.search(Goal::Least, binder, body, term),
            TermKind::Collection(shape, items) => self.collection(*shape, items),
            TermKind::Comprehension(shape, item, clauses) => {
                Code::Comprehension(*shape, self.steps(clauses), Box::new(self.code(item)))
            }
            TermKind::Index(list, index) => Code::Index(self.boxed([list, index])),
            TermKind::Call(function, arguments) => self.call(*function, arguments),
            TermKind::Defined(definition, arguments) => {
                Code::Defined(definition.name.clone(), self.definition(definition), self.each(arguments))
            }
            TermKind::Automatic(dfa, arguments) => Code::Automatic(dfa.clone(), self.each(arguments)),
            TermKind::Position(game, arguments) => Code::Position(self.game(game), self.each(arguments)),
            TermKind::Game(game) => Code::Game(self.game(game)),
        };
        self.scope.truncate(outer);
        marked(code)
    }

    fn collection(&mut self, shape: Shape, items: &[Term]) -> Code {
        let items = self.each(items);
        match constants(&items) {
            Some(values) => Code::Constant(super::collection::shaped(shape, values)),
            None => Code::Collection(shape, items),
        }
    }

    fn call(&mut self, function: Function, arguments: &[Term]) -> Code {
        use Function::{Count, Floor, Max, Min, Sum};
        match (function, arguments.first().filter(|_| arguments.len() == 1).map(Term::kind)) {
            (Count | Sum | Min | Max, Some(TermKind::Comprehension(Shape::List, item, clauses))) => {
                Code::Fold(function, self.steps(clauses), Box::new(self.code(item)))
            }
            (Floor, Some(TermKind::Binary(Operator::Divide, a, b))) => {
                Code::Binary(Operator::FloorDivide, self.boxed([a, b]))
            }
            _ => {
                let mut arguments = self.each(arguments);
                if let [Code::Position(GameCode::Fixed(game), sizes)] = &mut arguments[..]
                    && function.is_game_function()
                    && let Some(size) = (sizes.len() == 1).then(|| sizes.remove(0))
                {
                    return Code::OfHeap(function, game.clone(), Box::new(size));
                }
                Code::Call(function, arguments)
            }
        }
    }

    fn definition(&mut self, definition: &Definition) -> Arc<Program> {
        if let Some(program) = self.definitions.get(&definition.name) {
            return program.clone();
        }
        let program = Arc::new(Compiler::new(&definition.parameters, self.definitions).program(&definition.body));
        self.nodes += program.nodes;
        self.definitions.insert(definition.name.clone(), program.clone());
        program
    }

    fn game(&mut self, game: &GameTerm) -> GameCode {
        match game {
            GameTerm::Fixed(game) => GameCode::Fixed(game.clone()),
            GameTerm::Subtraction(amounts) => {
                let amounts = self.each(amounts);
                let fixed = constants(&amounts).and_then(|amounts| super::functions::subtraction_game(&amounts).ok());
                fixed.map_or(GameCode::Subtraction(amounts), GameCode::Fixed)
            }
        }
    }

    /// Leaves the names that the clauses bind in scope.
    fn steps(&mut self, clauses: &[Clause]) -> Vec<ClauseCode> {
        let step = |clause: &Clause| match clause {
            Clause::If(condition) => ClauseCode::If(self.code(condition)),
            Clause::For(pattern, members) => {
                let source = self.members(members);
                ClauseCode::For(self.bind(pattern), source)
            }
        };
        clauses.iter().map(step).collect()
    }

    fn members(&mut self, members: &Term) -> RangeCode {
        match members.kind() {
            TermKind::Binary(Operator::Range, low, high) => RangeCode::Range(self.code(low), self.code(high)),
            _ => RangeCode::Members(self.code(members)),
        }
    }

    fn bind(&mut self, pattern: &Pattern) -> PatternCode {
        match pattern {
            Pattern::Tuple(parts) => PatternCode::Tuple(parts.iter().map(|part| self.bind(part)).collect()),
            Pattern::Name(name) => {
                self.scope.push(name.clone());
                self.slots = self.slots.max(self.scope.len());
                PatternCode::Slot(self.scope.len() - 1)
            }
        }
    }

    fn search(&mut self, goal: Goal, binder: &Binder, statement: &Term, whole: &Term) -> Code {
        let captured =
            whole.free_variables().into_iter().filter_map(|name| Some((name.clone(), self.slot(&name)?))).collect();
        let source = match &binder.range {
            Range::Naturals => RangeCode::Naturals,
            Range::Below(bound) => RangeCode::Below(self.code(bound)),
            Range::In(members) => self.members(members),
            Range::Booleans => RangeCode::Members(Code::Constant(Value::set(vec![false.into(), true.into()]))),
            Range::Ordinals | Range::Lists | Range::Sort(_) => RangeCode::Abstract,
        };
        let place = self.bind(&binder.pattern);
        let before = self.unbounded_searches;
        let body = self.code(statement);
        let nested = self.unbounded_searches > before;
        let cutoff = match (&binder.pattern, &source) {
            (Pattern::Name(name), RangeCode::Naturals) => {
                self.unbounded_searches += 1;
                cutoff(name, statement, goal != Goal::Quantifier(Quantifier::Forall)).map(|term| self.code(&term))
            }
            _ => None,
        };
        let (binder, statement) = (binder.clone(), statement.clone());
        Code::Search(Box::new(BinderSearch { goal, place, source, body, cutoff, nested, binder, statement, captured }))
    }
}
