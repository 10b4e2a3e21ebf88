//! The expression tree, shared by rules, questions, answers and proofs.
//!
//! Names are resolved: a `Var` is always a variable. Equality and hashing ignore spans.

mod build;
mod function;
mod sort;
mod sums;
mod walk;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::digits::Dfa;
use crate::language::value::{GameId, Name, Value};

pub(crate) use function::Function;

/// The deepest tree that input may build. Chains such as `a + b + c` deepen it without brackets.
pub(crate) const MAX_DEPTH: u32 = 2_000;

/// A range of bytes in the text that was parsed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Term(Arc<TermData>);

#[derive(Debug)]
struct TermData {
    kind: TermKind,
    span: Span,
    size: u64,
    depth: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TermKind {
    Literal(Value),
    Var(Name),
    Not(Term),
    Negate(Term),
    Binary(Operator, Term, Term),
    If(Term, Term, Term),
    /// One binder each: `forall x, y` nests.
    Quantified(Quantifier, Binder, Term),
    /// The least member of the binder's range for which the body holds, or 0.
    Least(Binder, Term),
    Collection(Shape, Vec<Term>),
    /// As a function's only argument, a comprehension has the shape of a list.
    Comprehension(Shape, Term, Vec<Clause>),
    Index(Term, Term),
    Call(Function, Vec<Term>),
    /// A use of a `define`. Arguments are evaluated first.
    Defined(Arc<Definition>, Vec<Term>),
    /// A constant or function from a proof exercise's `symbols`, which has no meaning of its own.
    Symbol(Name, Vec<Term>),
    /// `Nim(1, 2)`. The arguments are as written: a lone list or tuple is spread when evaluated.
    Position(GameTerm, Vec<Term>),
    /// A game without a position, as in `period(Kayles)`.
    Game(GameTerm),
    /// Whether the automaton accepts the numbers, which it does not if one is negative or a fraction.
    /// No text spells it: it stands in descriptions that are learned from a game's positions.
    Automatic(Arc<Dfa>, Vec<Term>),
    /// Stops evaluation. No text spells it: it stands in terms that are derived from a game's rules, or from cases.
    Abort(Abort),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(crate) enum Abort {
    /// There is no value.
    #[error("a position is not valid")]
    InvalidPosition,
    /// There is no value, since an answer by cases leaves this one out.
    #[error("none of its cases applies")]
    NoCase,
    /// There may be a value, but the term does not give it.
    #[error("it may involve a size of {0} or more, and a proof could cover only the ordinals below that")]
    SizeFrom(Value),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Operator {
    Iff,
    Implies,
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `not in` is `Not` around this.
    In,
    /// `0 divides n` holds only for n = 0.
    Divides,
    /// The inclusive range `a..b`, a set.
    Range,
    Xor,
    Add,
    Subtract,
    Union,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantifier {
    Forall,
    Exists,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Shape {
    Tuple,
    List,
    Set,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Binder {
    pub pattern: Pattern,
    /// Outside the pattern's scope.
    pub range: Range,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Pattern {
    Name(Name),
    /// Takes a tuple or list apart. Only with [`Range::In`].
    Tuple(Vec<Pattern>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Range {
    /// No bound, or `in nat`.
    Naturals,
    /// `x < bound`: the naturals below a number, or the ordinals below an infinite ordinal.
    Below(Term),
    /// `x in members`, a set, list or tuple.
    In(Term),
    /// `x in ordinal`: every ordinal.
    Ordinals,
    /// `x in list`: every finite list of naturals.
    Lists,
    /// `x in bool`.
    Booleans,
    /// A sort from a proof exercise's `symbols`.
    Sort(Name),
}

/// A universally quantified variable. Its range may mention the variables before it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variable {
    pub name: Name,
    pub range: Range,
}

/// The values over which a question ranges, from `for` and `where`. The question's own positions
/// narrow it further, to where they are valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Domain {
    /// Every free variable of the question, in order of appearance.
    pub variables: Vec<Variable>,
    pub condition: Option<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Clause {
    For(Pattern, Term),
    If(Term),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameTerm {
    Fixed(GameId),
    /// `Subtraction[…]`, whose amounts are expressions, or one set or list of them.
    Subtraction(Vec<Term>),
}

/// A constant or function from `define`. Its body has no free variables but its parameters.
#[derive(Debug)]
pub(crate) struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Term,
}

impl Definition {
    /// Each parameter with its argument.
    pub fn bindings(&self, arguments: &[Term]) -> Vec<(Name, Term)> {
        self.parameters.iter().cloned().zip(arguments.iter().cloned()).collect()
    }
}

/// Names are unique within an exercise, and comparing bodies could take exponential time.
impl PartialEq for Definition {
    fn eq(&self, other: &Definition) -> bool {
        self.name == other.name
    }
}

impl Eq for Definition {}

impl Hash for Definition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl Term {
    pub fn spanning(kind: TermKind, span: Span) -> Term {
        let (mut size, mut depth) = (1u64, 0);
        let body = if let TermKind::Defined(definition, _) = &kind { Some(&definition.body) } else { None };
        for child in kind.children().into_iter().chain(body) {
            size = size.saturating_add(child.size());
            depth = child.depth().max(depth);
        }
        let clauses = if let TermKind::Comprehension(_, _, clauses) = &kind { clauses.len() as u32 } else { 0 };
        Term(Arc::new(TermData { kind, span, size, depth: depth + clauses + 1 }))
    }

    pub fn new(kind: TermKind) -> Term {
        Term::spanning(kind, Span::default())
    }

    pub fn kind(&self) -> &TermKind {
        &self.0.kind
    }

    pub fn span(&self) -> Span {
        self.0.span
    }

    /// Whether the parser put it in, as it does the `0` of `k <= t`. No written term has an empty span.
    pub fn is_supplied(&self) -> bool {
        self.span().start == self.span().end && self.span() != Span::default()
    }

    /// Nodes in the tree, counting a shared subterm or a definition's body at each use.
    /// Charge this before walking a term that was built by substitution.
    pub fn size(&self) -> u64 {
        self.0.size
    }

    /// Levels in the tree, definitions included.
    pub fn depth(&self) -> u32 {
        self.0.depth
    }
}

impl PartialEq for Term {
    fn eq(&self, other: &Term) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.size() == other.size() && self.kind() == other.kind())
    }
}

impl Eq for Term {}

impl Hash for Term {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.kind().hash(state);
    }
}
