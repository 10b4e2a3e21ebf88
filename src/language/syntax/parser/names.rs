//! What a name stands for, and calls.
//!
//! A bound name hides a declared one, which hides a graph node, which hides a built-in one.

use std::cell::OnceCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::atoms::ungrouped;
use super::{Parsed, Parser};
use crate::language::syntax::SyntaxError;
use crate::language::syntax::characters::look_alike;
use crate::language::syntax::error::quoted;
use crate::language::syntax::scope::{Declared, Lookup};
use crate::language::syntax::token::{Bracket, Gap, Token};
use crate::language::syntax::vocabulary::{self, GameName};
use crate::language::term::{Function, Operator, Shape, Span, Term, TermKind};
use crate::language::value::{GameEnd, GameId, GameSignature, Name, Ordinal, OutcomeClass, Sort, Value};

const OPEN: Token = Token::Open(Bracket::Round);

/// What the parser knows of names, beyond its scope.
#[derive(Default)]
pub(super) struct Names<'a> {
    /// The names bound here, outermost first.
    pub bound: Vec<Name>,
    /// For each binding of a name, outermost first, the last token that uses it.
    bindings: FxHashMap<Name, Vec<usize>>,
    /// The free variables met so far, where variables are implicit.
    pub implicit: FxHashSet<Name>,
    /// The names that `for some` and `for all` have bound, each with what it covers.
    pub suffixed: Vec<(Name, Span)>,
    /// The uses of a name such as `x_1` that were taken for `x1`.
    pub respelt: Vec<(Name, Span)>,
    /// The n and the k of each `exists k < 9, n < k` at which neither was a variable yet, with the error if n becomes one.
    pub bounded: Vec<(Name, Vec<Name>, SyntaxError)>,
    declared: Lookup<'a, Declared<'a>>,
    pub nodes: Lookup<'a, &'a Arc<GameSignature>>,
    /// Calls that match a declaration only if letter case is ignored.
    recased: FxHashMap<Name, Option<Declared<'a>>>,
    word_uses: OnceCell<WordUses<'a>>,
    /// How many times a variable or parameter has been read.
    pub variable_uses: usize,
}

/// How words are used in the whole text, which settles those that could be implicit variables.
#[derive(Default)]
struct WordUses<'a> {
    /// In lower case.
    called: FxHashSet<String>,
    uncalled: FxHashSet<&'a str>,
    inside_outcome: FxHashSet<&'a str>,
}

impl Names<'_> {
    pub fn bind(&mut self, names: impl IntoIterator<Item = Name>) {
        for name in names {
            self.bindings.entry(name.clone()).or_default().push(0);
            self.bound.push(name);
        }
    }

    pub fn last_use(&self, name: &str) -> usize {
        self.bindings.get(name).and_then(|uses| uses.last()).copied().unwrap_or(0)
    }

    fn times_bound(&self, name: &str) -> usize {
        self.bindings.get(name).map_or(0, Vec::len)
    }

    pub fn is_implicit(&self, name: &str) -> bool {
        self.implicit.contains(name)
    }
}

impl<'a> Parser<'a> {
    /// Runs `read`, and then forgets the names that it bound.
    pub(super) fn scoped<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let outer = self.names.bound.len();
        let result = read(self);
        for name in self.names.bound.drain(outer..) {
            self.names.bindings.get_mut(&name).and_then(Vec::pop);
        }
        result
    }

    pub(super) fn declared(&self, word: &str) -> Option<Declared<'a>> {
        if self.names.times_bound(word) > 0 {
            return Some(Declared::Variable);
        }
        self.names.declared.find(self.scope.declarations(), word, |_| true)
    }

    /// Whether a bound name would mean something without its innermost binding.
    pub(super) fn hides_another(&self, name: &str) -> bool {
        self.names.times_bound(name) > 1
            || self.names.is_implicit(name)
            || self.names.declared.find(self.scope.declarations(), name, |_| true).is_some()
    }

    /// Whether a word after a number and a space is a factor, rather than prose.
    pub(super) fn is_known(&self, word: &str) -> bool {
        self.declared(word).is_some()
            || vocabulary::function(word).is_some()
            || self.is_omega(word)
            || word.chars().count() == 1
    }

    pub(super) fn is_omega(&self, word: &str) -> bool {
        word == "ω" || word.eq_ignore_ascii_case("omega") || (self.scope.w_is_omega && word == "w")
    }

    fn word_uses(&self) -> &WordUses<'a> {
        self.names.word_uses.get_or_init(|| {
            let (mut word_uses, mut outcome_end) = (WordUses::default(), 0);
            for (index, pair) in self.lexemes.windows(2).enumerate() {
                let Token::Word(word) = &pair[0].token else { continue };
                if pair[1].token == OPEN {
                    word_uses.called.insert(word.to_ascii_lowercase());
                    outcome_end = outcome_end.max(if pair[0].token.is_word("outcome") { pair[1].partner } else { 0 });
                } else {
                    word_uses.uncalled.insert(word);
                    word_uses.inside_outcome.extend((index < outcome_end).then_some(&**word));
                }
            }
            word_uses
        })
    }

    pub(super) fn name(&mut self, word: &Name) -> Parsed {
        let is_call = *self.token(self.at + 1) == OPEN && *self.token(self.at + 2) != Token::Infix(Operator::Modulo);
        if let Some(declared) = self.declared(word) {
            return self.declared_name(word, declared, is_call);
        }
        if let Some(declared) = self.recased(word, is_call) {
            self.refuse_recased_variable(word)?;
            return self.declared_name(word, declared, is_call);
        }
        // `x₁` and `x_{1}` are both `x_1` by now, and may be meant for `x1`.
        if word.contains('_')
            && let plain = Name::from(word.replace('_', ""))
            && (matches!(self.declared(&plain), Some(Declared::Variable)) || self.is_node(&plain))
            && !self.is_node(word)
        {
            self.names.respelt.push((word.clone(), self.here()));
            return self.name(&plain);
        }
        if !is_call && let Some(value) = self.literal_name(word) {
            return self.single(TermKind::Literal(value));
        }
        if self.is_omega(word) {
            return self.single(TermKind::Literal(Ordinal::omega().into()));
        }
        if vocabulary::is_phi(word) {
            return self.phi();
        }
        if let Some(game) = vocabulary::game(word) {
            return self.game(game);
        }
        if let Some(function) = vocabulary::function(word)
            && (is_call || !self.scope.implicit_variables || *self.token(self.at + 1) == Token::Open(Bracket::Curly))
        {
            let (start, phis) = (self.at, self.loose_phis.len());
            let is_braced = *self.token(start + 1) == Token::Open(Bracket::Curly);
            let mut arguments = self.arguments(function.arity())?;
            if is_braced && !matches!(function, Function::Count | Function::Sorted) {
                arguments = arguments.into_iter().map(ungrouped).collect();
            }
            return self.built_in_call(start, phis, function, arguments);
        }
        let could_be_variable = self.scope.implicit_variables
            && word.chars().all(|letter| look_alike(letter).is_none())
            && (!is_call || self.word_uses().uncalled.contains(&**word));
        if !could_be_variable {
            return Err(self.unknown_name(word, is_call));
        }
        self.names.implicit.insert(word.clone());
        self.declared_name(word, Declared::Variable, is_call)
    }

    /// The declared function or game that a word names in other letter case. A built-in name that is spelt exactly so
    /// comes first, unless both are games.
    fn recased(&mut self, word: &Name, is_call: bool) -> Option<Declared<'a>> {
        let scope = self.scope;
        if vocabulary::game(word).is_some()
            && (is_call || !self.is_node(word))
            && !matches!(self.token(self.at + 1), Token::Open(Bracket::Square | Bracket::Curly))
            && let Some(game) = scope.games.iter().find(|game| vocabulary::spells(word, &game.name))
        {
            return Some(Declared::Game(game));
        }
        let search = || {
            let is_built_in = vocabulary::built_in_names().any(|name| name == &**word);
            (scope.declarations().take_while(|_| !is_built_in))
                .find(|(name, declared)| declared.takes_arguments() && vocabulary::spells(word, name))
                .map(|(_, declared)| declared)
        };
        if is_call { *self.names.recased.entry(word.clone()).or_insert_with(search) } else { None }
    }

    /// Beside a variable k, `k(k + 1)` need not be a call of `K`.
    fn refuse_recased_variable(&self, word: &str) -> Parsed<()> {
        let may_multiply =
            word.chars().count() == 1 && !self.level_from(self.at + 2).any(|(_, token)| *token == Token::Comma);
        if self.scope.implicit_variables && may_multiply && self.word_uses().uncalled.contains(word) {
            let message = format!("{} could be the variable, or a name in other letter case", quoted(word));
            return Err(SyntaxError::new(self.here(), message)
                .with_help("write `*` to multiply, or spell the name as it is declared"));
        }
        Ok(())
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.word_uses().called.contains(&name.to_ascii_lowercase())
    }

    fn is_node(&self, word: &str) -> bool {
        let is_in_play = |game: &&Arc<GameSignature>| !self.scope.implicit_variables || self.is_called(&game.name);
        self.names.nodes.find(self.scope.nodes(), word, is_in_play).is_some()
    }

    /// A graph node, square or outcome.
    fn literal_name(&self, word: &Name) -> Option<Value> {
        let implicit = self.scope.implicit_variables;
        if self.is_node(word) {
            return Some(Value::Node(word.clone()));
        }
        let Some(outcome) = OutcomeClass::ALL.into_iter().find(|class| class.letter() == &**word) else {
            return vocabulary::square(word).filter(|_| self.scope.squares && !implicit);
        };
        // Beside impartial games alone, `L`, `R` and `D` keep their other meanings.
        let is_wider = |game: &Arc<GameSignature>| game.is_partisan || game.end >= GameEnd::DrawnIf;
        if outcome > OutcomeClass::Previous
            && !(self.scope.game_values || self.is_called("conway") || self.scope.games.iter().any(is_wider))
        {
            return None;
        }
        let is_outcome = if implicit {
            self.is_called("outcome") && (self.follows_outcome() || !self.word_uses().inside_outcome.contains(&**word))
        } else {
            // A phone capitalises the variable in `n mod 7 = 0`.
            self.declared(&word.to_ascii_lowercase()).is_none() || self.is_called("outcome") || self.stands_for_a_case()
        };
        is_outcome.then_some(Value::Outcome(outcome))
    }

    /// Whether the next token is a whole branch of a conditional, or one of a list of outcomes.
    fn stands_for_a_case(&self) -> bool {
        let is_outcome =
            |token: &Token| matches!(token, Token::Word(word) if matches!(&**word, "N" | "P" | "L" | "R" | "D"));
        let opens = match self.token_before(1) {
            Token::Comma => is_outcome(self.token_before(2)),
            token => {
                matches!(token, Token::End | Token::Then | Token::Else | Token::Row)
                    || matches!(token, Token::Open(Bracket::Square | Bracket::Curly | Bracket::Cases))
            }
        };
        let after = self.token(self.at + 1);
        opens && (after.ends_comparison() || matches!(after, Token::End | Token::Close(_)))
    }

    /// Whether `outcome(…) =` comes just before, or `outcome(…) in {` and any other outcomes.
    fn follows_outcome(&self) -> bool {
        let before = |steps: usize| self.at.checked_sub(steps).map_or(&Token::End, |index| self.token(index));
        let others = (0..OutcomeClass::ALL.len()).take_while(|other| *before(2 * other + 1) == Token::Comma).count();
        let open = 2 * others + 1;
        let close = match (before(open), before(open + 1)) {
            (Token::Infix(Operator::Equal | Operator::NotEqual), _) if others == 0 => 2,
            (Token::Open(_), Token::Infix(Operator::In)) => open + 2 + usize::from(*before(open + 2) == Token::Not),
            _ => return false,
        };
        self.at >= close && self.token(self.lexeme(self.at - close).partner.saturating_sub(1)).is_word("outcome")
    }

    fn declared_name(&mut self, word: &Name, declared: Declared<'a>, is_call: bool) -> Parsed {
        let start = self.at;
        let kind = match declared {
            Declared::Game(signature) => return self.game(GameName::Plain(GameId::Written(signature.clone()))),
            Declared::Variable | Declared::Constant(_) => {
                self.at += 1;
                if is_call && self.gap() != Gap::Line {
                    self.check_multiplies(word)?;
                }
                self.names.variable_uses += 1;
                if let Some(last) = self.names.bindings.get_mut(word).and_then(|uses| uses.last_mut()) {
                    *last = start.max(*last);
                }
                match declared {
                    Declared::Constant(value) => TermKind::Literal(value.clone()),
                    _ => TermKind::Var(word.clone()),
                }
            }
            Declared::Definition(definition) => {
                let arity = definition.parameters.len();
                self.written = self.written.saturating_add(definition.body.size());
                TermKind::Defined(definition.clone(), self.arguments(arity..=arity)?)
            }
            Declared::Symbol(name, arity) => TermKind::Symbol(name.clone(), self.arguments(arity..=arity)?),
        };
        self.node(start, kind)
    }

    /// `n(n + 1)` is a product, but `xs(0)` and `sum(xs)` are more likely slips.
    fn check_multiplies(&self, variable: &str) -> Parsed<()> {
        let is_short = variable.chars().filter(|letter| letter.is_alphabetic()).count() == 1;
        if !self.sees_tuple() && (is_short || self.gap() != Gap::None) {
            return Ok(());
        }
        let help = match vocabulary::function(variable) {
            Some(_) => "it hides the built-in function of that name; rename it to use both",
            None => "write `*` to multiply, or square brackets to take an entry of a list",
        };
        Err(self.error_from(self.at - 1, format!("{} is a variable, not a function", quoted(variable))).with_help(help))
    }

    /// Reads the name that is next and its arguments.
    pub(super) fn arguments(&mut self, arity: RangeInclusive<usize>) -> Parsed<Vec<Term>> {
        let start = self.at;
        self.at += 1;
        let name = || quoted(self.source(start..start + 1));
        let arguments = match self.peek() {
            Token::Open(Bracket::Round) if !self.sees_modulus() => self.entries(Shape::List)?,
            _ if *arity.end() == 0 => Vec::new(),
            Token::Open(Bracket::Curly) => vec![self.collection(Shape::Set)?],
            _ => {
                let example = quoted(&format!("{}(…)", self.source(start..start + 1)));
                let error = self.error_from(start, format!("{} is a function, and needs its arguments", name()));
                return Err(error.with_help(format!("write {example}")));
            }
        };
        if arity.contains(&arguments.len()) {
            Ok(arguments)
        } else {
            Err(self.wrong_count(start, arity, arguments.len()))
        }
    }

    pub(super) fn wrong_count(&self, start: usize, arity: RangeInclusive<usize>, found: usize) -> SyntaxError {
        let wanted = match arity.into_inner() {
            (0, 0) => "no arguments".to_owned(),
            (1, 1) => "1 argument".to_owned(),
            (1, usize::MAX) => "at least 1 argument".to_owned(),
            (least, usize::MAX) => format!("at least {least} arguments"),
            (least, most) if least == most => format!("{least} arguments"),
            (least, most) => format!("{least} or {most} arguments"),
        };
        self.error_from(start, format!("{} takes {wanted}, but has {found}", quoted(self.source(start..start + 1))))
    }

    /// `subject is word`, if the word names a test of one argument.
    pub(super) fn predicate(&mut self, word: &Name, subject: Term) -> Option<TermKind> {
        match self.declared(word) {
            Some(Declared::Symbol(name, 1)) => Some(TermKind::Symbol(name.clone(), vec![subject])),
            Some(Declared::Definition(definition)) if definition.parameters.len() == 1 => {
                self.written = self.written.saturating_add(definition.body.size());
                Some(TermKind::Defined(definition.clone(), vec![subject]))
            }
            _ => vocabulary::function(word)
                .filter(|test| test.sort(&[Sort::ANY]) == Sort::TRUTH)
                .map(|test| TermKind::Call(test, vec![subject])),
        }
    }
}
