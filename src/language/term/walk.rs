//! Traversals: children, free variables and capture-free substitution.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Binder, Clause, GameTerm, Pattern, Range, Term, TermKind};
use crate::language::value::{GameId, Name};

impl Pattern {
    /// The names that it binds, from the left.
    pub fn names(&self) -> Vec<Name> {
        match self {
            Pattern::Name(name) => vec![name.clone()],
            Pattern::Tuple(parts) => parts.iter().flat_map(Pattern::names).collect(),
        }
    }
}

impl Range {
    pub fn bound(&self) -> Option<&Term> {
        match self {
            Range::Below(term) | Range::In(term) => Some(term),
            _ => None,
        }
    }

    pub fn map(&self, change: impl FnOnce(&Term) -> Term) -> Range {
        match self {
            Range::Below(term) => Range::Below(change(term)),
            Range::In(term) => Range::In(change(term)),
            other => other.clone(),
        }
    }
}

impl Clause {
    pub fn term(&self) -> &Term {
        match self {
            Clause::For(_, term) | Clause::If(term) => term,
        }
    }
}

impl GameTerm {
    fn amounts(&self) -> &[Term] {
        match self {
            GameTerm::Fixed(_) => &[],
            GameTerm::Subtraction(amounts) => amounts,
        }
    }
}

impl TermKind {
    /// The names that this node itself binds.
    pub fn bound_names(&self) -> Vec<Name> {
        match self {
            TermKind::Quantified(_, binder, _) | TermKind::Least(binder, _) => binder.pattern.names(),
            TermKind::Comprehension(_, _, clauses) => clauses
                .iter()
                .flat_map(|it| if let Clause::For(names, _) = it { names.names() } else { vec![] })
                .collect(),
            _ => Vec::new(),
        }
    }

    /// The direct subterms in reading order, without the bodies of definitions.
    pub fn children(&self) -> SmallVec<[&Term; 4]> {
        match self {
            TermKind::Literal(_) | TermKind::Var(_) | TermKind::Abort(_) => SmallVec::new(),
            TermKind::Not(a) | TermKind::Negate(a) => [a].into_iter().collect(),
            TermKind::Binary(_, a, b) | TermKind::Index(a, b) => [a, b].into_iter().collect(),
            TermKind::If(a, b, c) => [a, b, c].into_iter().collect(),
            TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
                binder.range.bound().into_iter().chain([body]).collect()
            }
            TermKind::Collection(_, items)
            | TermKind::Call(_, items)
            | TermKind::Defined(_, items)
            | TermKind::Automatic(_, items)
            | TermKind::Symbol(_, items) => items.iter().collect(),
            TermKind::Comprehension(_, item, clauses) => {
                [item].into_iter().chain(clauses.iter().map(Clause::term)).collect()
            }
            TermKind::Position(game, arguments) => game.amounts().iter().chain(arguments).collect(),
            TermKind::Game(game) => game.amounts().iter().collect(),
        }
    }
}

impl Term {
    /// The same node over children changed in reading order. Binders are kept as they are, so `change`
    /// must not bring in variables that they would capture.
    pub fn map_children(&self, mut change: impl FnMut(&Term) -> Term) -> Term {
        let change = &mut change;
        let mut game = |game: &GameTerm| match game {
            GameTerm::Fixed(_) => game.clone(),
            GameTerm::Subtraction(amounts) => GameTerm::Subtraction(amounts.iter().map(&mut *change).collect()),
        };
        let kind = match self.kind() {
            TermKind::Literal(_) | TermKind::Var(_) | TermKind::Abort(_) => return self.clone(),
            TermKind::Position(g, arguments) => TermKind::Position(game(g), arguments.iter().map(change).collect()),
            TermKind::Game(g) => TermKind::Game(game(g)),
            TermKind::Not(a) => TermKind::Not(change(a)),
            TermKind::Negate(a) => TermKind::Negate(change(a)),
            TermKind::Binary(operator, a, b) => TermKind::Binary(*operator, change(a), change(b)),
            TermKind::Index(a, b) => TermKind::Index(change(a), change(b)),
            TermKind::If(a, b, c) => TermKind::If(change(a), change(b), change(c)),
            TermKind::Quantified(quantifier, Binder { pattern, range }, body) => {
                let binder = Binder { pattern: pattern.clone(), range: range.map(&mut *change) };
                TermKind::Quantified(*quantifier, binder, change(body))
            }
            TermKind::Least(Binder { pattern, range }, body) => {
                TermKind::Least(Binder { pattern: pattern.clone(), range: range.map(&mut *change) }, change(body))
            }
            TermKind::Collection(shape, items) => TermKind::Collection(*shape, items.iter().map(change).collect()),
            TermKind::Call(function, items) => TermKind::Call(*function, items.iter().map(change).collect()),
            TermKind::Defined(definition, items) => {
                TermKind::Defined(definition.clone(), items.iter().map(change).collect())
            }
            TermKind::Automatic(dfa, items) => TermKind::Automatic(dfa.clone(), items.iter().map(change).collect()),
            TermKind::Symbol(name, items) => TermKind::Symbol(name.clone(), items.iter().map(change).collect()),
            TermKind::Comprehension(shape, item, clauses) => {
                let item = change(item);
                let clauses = clauses.iter().map(|clause| match clause {
                    Clause::For(pattern, source) => Clause::For(pattern.clone(), change(source)),
                    Clause::If(condition) => Clause::If(change(condition)),
                });
                TermKind::Comprehension(*shape, item, clauses.collect())
            }
        };
        Term::spanning(kind, self.span())
    }

    /// As [`Term::map_children`], stopping at the first error.
    pub fn try_map_children<E>(&self, change: impl FnMut(&Term) -> Result<Term, E>) -> Result<Term, E> {
        let mut changed = self.kind().children().into_iter().map(change).collect::<Result<Vec<_>, E>>()?.into_iter();
        Ok(self.map_children(|child| changed.next().unwrap_or_else(|| child.clone())))
    }

    /// The first subterm that passes `test`, looking inside each definition once.
    pub fn find(&self, mut test: impl FnMut(&Term) -> bool) -> Option<&Term> {
        let mut opened = FxHashSet::default();
        let mut pending = vec![self];
        while let Some(term) = pending.pop() {
            if test(term) {
                return Some(term);
            }
            if let TermKind::Defined(definition, _) = term.kind()
                && opened.insert(Arc::as_ptr(definition))
            {
                pending.push(&definition.body);
            }
            pending.extend(term.kind().children().into_iter().rev());
        }
        None
    }

    /// The first call of a game function, in the term or in a definition that it uses.
    pub fn find_game_function(&self) -> Option<&Term> {
        self.find(|term| matches!(term.kind(), TermKind::Call(function, _) if function.is_game_function()))
    }

    /// The first game that passes `test`, of the positions that it writes out or has from a parameter.
    pub fn find_game(&self, test: impl Fn(&GameId) -> bool) -> Option<GameId> {
        let own = |term: &Term| match term.kind() {
            TermKind::Position(GameTerm::Fixed(game), _) => test(game).then(|| game.clone()),
            TermKind::Literal(value) => value.games().into_iter().find(|game| test(game)).cloned(),
            _ => None,
        };
        own(self.find(|term| own(term).is_some())?)
    }

    /// The free variables, in order of first appearance.
    pub fn free_variables(&self) -> Vec<Name> {
        let mut free = indexmap::IndexSet::<Name, rustc_hash::FxBuildHasher>::default();
        self.visit_free(&mut Vec::new(), &mut |name| free.extend([name.clone()]));
        free.into_iter().collect()
    }

    pub fn is_closed(&self) -> bool {
        self.free_variables().is_empty()
    }

    pub fn mentions(&self, variable: &str) -> bool {
        let mut found = false;
        self.visit_free(&mut Vec::new(), &mut |name| found |= **name == *variable);
        found
    }

    fn visit_free(&self, bound: &mut Vec<Name>, visit: &mut dyn FnMut(&Name)) {
        let outer = bound.len();
        match self.kind() {
            TermKind::Var(name) if !bound.contains(name) => visit(name),
            TermKind::Quantified(_, binder, body) | TermKind::Least(binder, body) => {
                if let Some(term) = binder.range.bound() {
                    term.visit_free(bound, visit);
                }
                bound.extend(binder.pattern.names());
                body.visit_free(bound, visit);
            }
            TermKind::Comprehension(_, item, clauses) => {
                let names =
                    |clause: &Clause| if let Clause::For(pattern, _) = clause { pattern.names() } else { vec![] };
                bound.extend(clauses.iter().flat_map(names));
                item.visit_free(bound, visit);
                bound.truncate(outer);
                for clause in clauses {
                    clause.term().visit_free(bound, visit);
                    bound.extend(names(clause));
                }
            }
            kind => kind.children().into_iter().for_each(|child| child.visit_free(bound, visit)),
        }
        bound.truncate(outer);
    }

    /// Replaces free variables all at once, renaming binders that would capture.
    pub fn substitute(&self, replacements: &[(Name, Term)]) -> Term {
        let incoming = replacements.iter().flat_map(|(_, term)| term.free_variables()).collect();
        Substitution { replacements: replacements.iter().cloned().collect(), incoming }.apply(self)
    }
}

#[derive(Clone)]
struct Substitution {
    replacements: FxHashMap<Name, Term>,
    /// The free variables of the replacements, which no binder may capture.
    incoming: FxHashSet<Name>,
}

impl Substitution {
    fn apply(&self, term: &Term) -> Term {
        let kind = match term.kind() {
            TermKind::Var(name) => return self.replacements.get(name).unwrap_or(term).clone(),
            TermKind::Quantified(quantifier, binder, body) => {
                let (binder, body) = self.under(binder, body, term);
                TermKind::Quantified(*quantifier, binder, body)
            }
            TermKind::Least(binder, body) => {
                let (binder, body) = self.under(binder, body, term);
                TermKind::Least(binder, body)
            }
            TermKind::Comprehension(shape, item, clauses) => {
                let mut inner = self.clone();
                let mut changed = Vec::new();
                for clause in clauses {
                    let operand = inner.apply(clause.term());
                    changed.push(match clause {
                        Clause::For(pattern, _) => Clause::For(inner.enter(pattern, term), operand),
                        Clause::If(_) => Clause::If(operand),
                    });
                }
                TermKind::Comprehension(*shape, inner.apply(item), changed)
            }
            _ => return term.map_children(|child| self.apply(child)),
        };
        Term::spanning(kind, term.span())
    }

    fn under(&self, binder: &Binder, body: &Term, whole: &Term) -> (Binder, Term) {
        let mut inner = self.clone();
        let pattern = inner.enter(&binder.pattern, whole);
        (Binder { pattern, range: binder.range.map(|bound| self.apply(bound)) }, inner.apply(body))
    }

    /// Moves inside the scope of a pattern of `whole`, and gives the pattern as renamed.
    fn enter(&mut self, pattern: &Pattern, whole: &Term) -> Pattern {
        match pattern {
            Pattern::Tuple(parts) => Pattern::Tuple(parts.iter().map(|part| self.enter(part, whole)).collect()),
            Pattern::Name(name) if self.incoming.contains(name) => {
                let mut fresh = name.clone();
                let occurs =
                    |fresh: &Name| whole.find(|term| matches!(term.kind(), TermKind::Var(v) if v == fresh)).is_some();
                while self.incoming.contains(&fresh) || occurs(&fresh) {
                    fresh = format!("{fresh}'").into();
                }
                self.incoming.insert(fresh.clone());
                self.replacements.insert(name.clone(), Term::var(&fresh));
                Pattern::Name(fresh)
            }
            Pattern::Name(name) => {
                self.replacements.remove(name);
                pattern.clone()
            }
        }
    }
}
