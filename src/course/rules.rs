//! `define` and `games`, read into a rulebook and the scope in which questions are read.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::file::{Entries, RulesFile};
use super::holes::{holes, inside, words};
use super::reader::{Reader, comma_separated, every};
use super::{Text, games};
use crate::games::rules::{Rulebook, WrittenGame};
use crate::language::syntax::{Scope, names_in};
use crate::language::term::{Definition, Term, TermKind};
use crate::language::value::{Bindings, Name};
use crate::verdict::Grounds;

/// Names are looked up in lists, so the cost of reading grows with the square of their number.
const MOST_NAMES: usize = 2_000;

/// What the parameters' values do not show of how they were worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Origin {
    /// The weakest evidence that they rest on.
    pub grounds: Grounds,
    /// Whether a number among them may be the value of a partisan game.
    pub has_game_values: bool,
}

/// The games and definitions that a file may use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub rulebook: Arc<Rulebook>,
    /// The games, the definitions and any drawn parameters. It reads no squares and no implicit variables.
    pub scope: Scope,
    /// That of the drawn parameters.
    pub origin: Origin,
    written: Arc<[WrittenGame]>,
}

impl Rules {
    pub(super) fn has_losing_line(&self) -> bool {
        self.written.iter().any(|game| game.losing.is_some())
    }

    /// The same games and definitions, with parameters that they do not use.
    pub(super) fn with_constants(&self, constants: &Bindings, origin: Origin) -> Rules {
        Rules { scope: Scope { constants: constants.clone(), ..self.scope.clone() }, origin, ..self.clone() }
    }

    /// These rules and a file's own, which hide any of the same name.
    pub(super) fn extended(&self, reader: &mut Reader, file: &RulesFile) -> Option<Rules> {
        let rules = self.extended_as(reader, file, &FxHashSet::default())?;
        // Only their rules show which games reach ordinals, and it bears on how rules and definitions are read.
        let mut infinite = FxHashSet::default();
        loop {
            let is_new =
                |game: &&WrittenGame| !game.signature.reaches_ordinals && !infinite.contains(&game.signature.name);
            let found = rules.written.iter().filter(is_new).filter(|game| game.may_reach_ordinals(&infinite));
            match Vec::from_iter(found.map(|game| game.signature.name.clone())) {
                none if none.is_empty() && infinite.is_empty() => return Some(rules),
                none if none.is_empty() => return self.extended_as(reader, file, &infinite),
                found => infinite.extend(found),
            }
        }
    }

    fn extended_as(&self, reader: &mut Reader, file: &RulesFile, infinite: &FxHashSet<Name>) -> Option<Rules> {
        if file.define.is_empty() && file.games.is_empty() {
            return Some(self.clone());
        }
        if let Some((_, key)) = file.names().nth(MOST_NAMES) {
            return reader.fail(key.span, format!("the definitions and games pass the limit of {MOST_NAMES}"), "");
        }
        let (signatures, headings) = (games::signatures(reader, &file.games), headings(reader, &file.define));
        let (mut signatures, headings) = (signatures?, headings?);
        for signature in signatures.iter_mut().filter(|signature| infinite.contains(&signature.name)) {
            Arc::make_mut(signature).reaches_ordinals = true;
        }
        reader.names(file.names().map(|(name, key)| (name, key.span)))?;
        let is_own = |game: &Name| signatures.iter().any(|own| own.name.eq_ignore_ascii_case(game));

        let mut scope = Scope { squares: true, ..self.scope.clone() };
        scope.games.retain(|game| !is_own(&game.name));
        scope.games.extend(signatures.iter().cloned());
        scope.definitions.retain(|shared| {
            let is_called_as_a_game = !shared.parameters.is_empty() && is_own(&shared.name);
            !is_called_as_a_game && file.names().all(|(own, _)| *own != *shared.name)
        });
        let first = scope.definitions.len();
        scope.definitions.extend(headings);
        Definer { reader, scope: &mut scope, entries: &file.define.0, first }.define_all();

        let own = file.games.0.iter().zip(&signatures);
        let own = every(own.map(|((_, game), signature)| games::read(reader, game, signature.clone(), &scope)))?;
        let written: Vec<_> =
            self.written.iter().filter(|game| !is_own(&game.signature.name)).cloned().chain(own).collect();
        let rulebook = Arc::new(Rulebook::new(written.clone()));
        Some(Rules { rulebook, scope: Scope { squares: false, ..scope }, origin: self.origin, written: written.into() })
    }
}

fn name_of_definition(key: &Text) -> &str {
    key.text.split('(').next().unwrap_or_default().trim()
}

/// Whether an expression or wording may use this name.
pub(super) fn mentions(Text { text, .. }: &Text, name: &str) -> bool {
    let expressions = holes(text).into_iter().map(|hole| inside(text, hole)).chain([&**text]);
    words(text).any(|word| word.eq_ignore_ascii_case(name))
        || expressions.flat_map(names_in).any(|word| word.eq_ignore_ascii_case(name))
}

impl RulesFile {
    /// The names that it declares, each with its key.
    pub fn names(&self) -> impl Iterator<Item = (&str, &Text)> {
        let definitions = self.define.0.iter().map(|(key, _)| (name_of_definition(key), key));
        definitions.chain(self.games.0.iter().map(|(key, _)| (key.trimmed(), key)))
    }

    /// Whether any expression may use this name.
    pub fn mentions(&self, name: &str) -> bool {
        self.texts().any(|text| mentions(text, name))
    }

    /// The entries that do not depend on any of the `unknown` names, even through other entries.
    pub fn independent_of(&self, mut unknown: Vec<String>) -> RulesFile {
        let mut rest = self.clone();
        while let Some(name) = unknown.pop() {
            let definitions = rest.define.0.extract_if(.., |(key, body)| {
                mentions(body, &name) && words(&key.text).skip(1).all(|parameter| parameter != name)
            });
            unknown.extend(definitions.map(|(key, _)| name_of_definition(&key).to_owned()));
            let games = rest.games.0.extract_if(.., |(_, game)| {
                game.texts().any(|text| mentions(text, &name))
                    && comma_separated(&game.position).all(|(field, _)| field != name)
            });
            unknown.extend(games.map(|(key, _)| key.trimmed().to_owned()));
        }
        rest
    }

    /// Refuses to hide a name on which the course's own rules rest, since it would then have two meanings.
    pub fn refuse_hiding(&self, reader: &mut Reader, course: &RulesFile) {
        for (name, key) in self.names().take(MOST_NAMES) {
            if course.names().any(|(shared, _)| shared.eq_ignore_ascii_case(name)) && course.mentions(name) {
                reader.refuse(key.span, format!("course.yaml declares `{name}` and uses it"), "choose another name");
            }
        }
    }
}

/// Each definition's name and parameters, with a placeholder for its body.
pub(super) fn headings(reader: &mut Reader, entries: &Entries<Text>) -> Option<Vec<Arc<Definition>>> {
    let names = reader.names(entries.0.iter().map(|(key, _)| (name_of_definition(key), key.span)))?;
    every(entries.0.iter().zip(names).map(|((key, _), name)| {
        let parameters = match key.trimmed().split_once('(').map(|(_, rest)| rest.strip_suffix(')')) {
            None => Vec::new(),
            Some(Some(list)) if list.trim().is_empty() => Vec::new(),
            Some(Some(list)) => reader.names(comma_separated(&[Text { text: list.into(), span: key.span }]))?,
            Some(None) => return reader.fail(key.span, "the parameters are not closed", "write `name(a, b): …`"),
        };
        Some(Arc::new(Definition { name, parameters, body: Term::int(0) }))
    }))
}

/// Replaces the placeholders of a scope by real definitions, each after those that it uses.
struct Definer<'a, 'file> {
    reader: &'a mut Reader<'file>,
    scope: &'a mut Scope,
    entries: &'a [(Text, Text)],
    /// Where the entries' definitions begin in the scope.
    first: usize,
}

impl Definer<'_, '_> {
    fn define_all(&mut self) {
        let mut done = vec![false; self.entries.len()];
        for entry in 0..done.len() {
            self.define(entry, &mut done, &mut Vec::new());
        }
        self.scope.variables.clear();
    }

    fn body(&mut self, entry: usize) -> Option<Term> {
        self.scope.variables = self.scope.definitions[self.first + entry].parameters.clone();
        self.reader.term(&self.entries[entry].1, self.scope)
    }

    fn define(&mut self, entry: usize, done: &mut [bool], waiting: &mut Vec<usize>) {
        if let Some(start) = waiting.iter().position(|other| *other == entry) {
            let cycle = waiting[start..].iter().chain([&entry]).map(|&at| name_of_definition(&self.entries[at].0));
            let message = format!("a definition may not be recursive: {}", cycle.collect::<Vec<_>>().join(" uses "));
            return self.reader.refuse(self.entries[entry].0.span, message, "use a comprehension, `least` or a game");
        }
        if std::mem::replace(&mut done[entry], true) {
            return;
        }
        let Some(draft) = self.body(entry) else { return };
        let used = self.entries_used(&draft);
        waiting.push(entry);
        used.iter().for_each(|&other| self.define(other, done, waiting));
        waiting.pop();
        let Some(body) = (if used.is_empty() { Some(draft) } else { self.body(entry) }) else { return };
        let slot = &mut self.scope.definitions[self.first + entry];
        *slot = Arc::new(Definition { name: slot.name.clone(), parameters: slot.parameters.clone(), body });
    }

    fn entries_used(&self, body: &Term) -> Vec<usize> {
        let (mut used, mut pending) = (Vec::new(), vec![body]);
        while let Some(term) = pending.pop() {
            if let TermKind::Defined(definition, _) = term.kind() {
                used.extend(self.scope.definitions[self.first..].iter().position(|own| Arc::ptr_eq(own, definition)));
            }
            pending.extend(term.kind().children());
        }
        used.sort_unstable();
        used.dedup();
        used
    }
}
