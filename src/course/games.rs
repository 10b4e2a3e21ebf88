//! One entry of `games`, read into the rules of a written-out game. No rule reaches a game function.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::file::{Entries, GameFile, MoveFile};
use super::reader::{Reader, comma_separated, every, optional};
use super::{Text, quoting, template};
use crate::games::rules::{MoveRule, Wording, WrittenGame};
use crate::language::syntax::{self, Scope};
use crate::language::term::{Clause, Operator, Shape, Span, Term, TermKind};
use crate::language::value::{GameEnd, GameId, GameSignature, Name, Sort};

const MOST_FIELDS: usize = 1_000;

pub(super) fn signatures(reader: &mut Reader, games: &Entries<GameFile>) -> Option<Vec<Arc<GameSignature>>> {
    let lowered: Vec<String> = games.0.iter().map(|(key, _)| key.text.to_lowercase()).collect();
    reader.names(lowered.iter().zip(&games.0).map(|(name, (key, _))| (name.as_str(), key.span)))?;
    every(games.0.iter().map(|(key, game)| {
        let signature = if game.graph.is_empty() { of_rules(reader, key, game) } else { of_graph(reader, key, game) };
        signature.map(Arc::new)
    }))
}

fn of_rules(reader: &mut Reader, key: &Text, game: &GameFile) -> Option<GameSignature> {
    let name = key.trimmed();
    if game.position.is_empty() {
        return reader.fail(key.span, format!("`{name}` has no `position`"), "name its fields: `position: [x, y]`");
    }
    let is_partisan = game.left.is_some() || game.right.is_some();
    match (&game.moves, &game.left, &game.right) {
        (Some(_), None, None) | (None, Some(_), Some(_)) => {}
        (None, None, None) => {
            return reader.fail(key.span, format!("`{name}` has no `moves`"), "list them: `moves: [n - 1, n - 2]`");
        }
        (Some(_), ..) => {
            let help = "a partisan game has `left` and `right` in place of `moves`; put a shared rule in both";
            return reader.fail(key.span, format!("`{name}` has `moves` beside `left` or `right`"), help);
        }
        (None, ..) => {
            return reader.fail(
                key.span,
                format!("`{name}` needs both `left` and `right`"),
                "write `[]` for a player who has no move",
            );
        }
    }
    let end = end(reader, game)?;
    if let Some(line) = game.losing.iter().chain(&game.decreases).find(|_| is_partisan || end > GameEnd::LostIf) {
        return reader.fail(line.span, "this line is only for impartial games that the last move decides", "remove it");
    }
    let fields = reader.names(comma_separated(&game.position))?;
    if fields.len() > MOST_FIELDS {
        return reader.fail(key.span, format!("the fields pass the limit of {MOST_FIELDS}"), "keep them in one list");
    }
    let unordered = optional(&game.unordered, |typed| match typed.trimmed().to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        _ => reader.fail(typed.span, "`unordered` must be `true` or `false`", ""),
    })?;
    Some(GameSignature {
        name: name.into(),
        fields,
        unordered: unordered == Some(true),
        reaches_ordinals: false,
        nodes: Vec::new(),
        is_partisan,
        end,
    })
}

fn end(reader: &mut Reader, game: &GameFile) -> Option<GameEnd> {
    if let Some(other) = game.loops.as_ref().filter(|typed| !typed.trimmed().eq_ignore_ascii_case("draw")) {
        return reader.fail(other.span, "`loops` must be `draw`", "leave it out if play always ends");
    }
    let keys = game.endings().into_iter().chain([&game.loops]);
    let ends = keys.zip([GameEnd::LostIf, GameEnd::WonIf, GameEnd::DrawnIf, GameEnd::Loops]);
    Some(ends.filter_map(|(key, end)| key.as_ref().map(|_| end)).max().unwrap_or_default())
}

/// Every node of a graph, with the place of its first mention. One that has no entry has no move.
fn nodes(game: &GameFile) -> IndexMap<&str, Span> {
    let entries = &game.graph.0;
    let keys = entries.iter().map(|(node, _)| (node.trimmed(), node.span));
    let mut nodes = IndexMap::new();
    for (node, span) in keys.chain(entries.iter().flat_map(|(_, targets)| comma_separated(targets))) {
        nodes.entry(node).or_insert(span);
    }
    nodes
}

fn of_graph(reader: &mut Reader, key: &Text, game: &GameFile) -> Option<GameSignature> {
    let rule = game.rules().next().map(MoveFile::rule);
    let mut others = game.position.iter().chain(rule).chain(&game.unordered).chain(&game.valid).chain(&game.decreases);
    if let Some(other) = others.next().or(game.losing.as_ref()) {
        return reader.fail(
            other.span,
            "a game given by `graph` takes no other key but those for how play ends",
            "remove this key, or `graph`",
        );
    }
    refuse_stray_nodes(reader, game)?;
    let nodes = nodes(game);
    let numbered = nodes.keys().all(|node| node.parse::<u64>().is_ok());
    let nodes = if numbered { Vec::new() } else { reader.names(nodes)? };
    Some(GameSignature {
        name: key.trimmed().into(),
        fields: vec!["node".into()],
        nodes,
        end: end(reader, game)?,
        ..GameSignature::default()
    })
}

/// Refuses the `null` of `c: null`, which would be a node, and two spellings of one number.
fn refuse_stray_nodes(reader: &mut Reader, game: &GameFile) -> Option<()> {
    let mut numbers = FxHashSet::default();
    for (node, span) in nodes(game) {
        if node.parse::<u64>().is_ok_and(|number| !numbers.insert(number)) {
            return reader.fail(
                span,
                format!("`{node}` is the same number as another node"),
                "spell both alike, or name the nodes with letters",
            );
        }
    }
    for (_, targets) in &game.graph.0 {
        if let [only] = &targets[..]
            && ["null", "none", "nil"].iter().any(|word| only.trimmed().eq_ignore_ascii_case(word))
            && reader.source.text().get(..only.span.start).is_some_and(|before| before.trim_end().ends_with(':'))
        {
            let help = format!("write `[]` for no move, or `[{}]` for a move to a node of that name", only.trimmed());
            return reader.fail(only.span, "this could be a node, or no move", help);
        }
    }
    Some(())
}

pub(super) fn read(
    reader: &mut Reader,
    game: &GameFile,
    signature: Arc<GameSignature>,
    scope: &Scope,
) -> Option<WrittenGame> {
    let finite = Sort::FIELD.without(Sort::INFINITE | Sort::PARTISAN);
    let variable_sorts = signature.fields.iter().map(|field| (field.clone(), finite)).collect();
    let scope = Scope { variables: signature.fields.clone(), variable_sorts, ..scope.clone() };
    let mut line =
        |key| optional(key, |scalar| reader.term(scalar, &scope).filter(|term| is_plain(reader, scalar, [term])));
    let [valid, decreases, losing] = [&game.valid, &game.decreases, &game.losing].map(&mut line);
    let [lost, won, drawn] = game.endings().map(line);
    let [moves, left, right] = [&game.moves, &game.left, &game.right]
        .map(|rules| every(rules.iter().flatten().map(|rule| move_rule(reader, rule, &signature, &scope))));
    let written = match game.graph.is_empty() {
        true => WrittenGame {
            sides: [left?, right?],
            decreases: decreases?,
            losing: losing?,
            ..WrittenGame::new(signature, valid?, moves?)
        },
        false => graph(game, signature),
    };
    Some(written.ending_at([lost?, won?, drawn?]))
}

fn graph(game: &GameFile, signature: Arc<GameSignature>) -> WrittenGame {
    let edges = game.graph.0.iter().flat_map(|(from, to)| comma_separated(to).map(|(to, _)| [from.trimmed(), to]));
    if !signature.nodes.is_empty() {
        return WrittenGame::graph(signature, &edges.map(|edge| edge.map(Name::from)).collect::<Vec<_>>());
    }
    // Numbered nodes are naturals like any others.
    let number = |node: &str| Term::literal(node.parse::<u64>().unwrap_or_default());
    let field = Term::var(&signature.fields[0]);
    let all = Term::new(TermKind::Collection(Shape::Set, nodes(game).into_keys().map(number).collect()));
    let moves = edges.map(|[from, to]| MoveRule {
        target: number(to),
        clauses: vec![Clause::If(field.binary(Operator::Equal, &number(from)))],
        say: Vec::new(),
    });
    let (moves, valid) = (moves.collect(), Some(field.binary(Operator::In, &all)));
    WrittenGame::new(signature, valid, moves)
}

fn move_rule(reader: &mut Reader, rule: &MoveFile, game: &GameSignature, scope: &Scope) -> Option<MoveRule> {
    quoting::refuse_joined_rules(reader, rule.rule())?;
    let (target, clauses) = reader.parse(rule.rule(), scope, syntax::parse_rule)?;
    let terms = || clauses.iter().map(Clause::term).chain([&target]);
    is_plain(reader, rule.rule(), terms()).then_some(())?;
    terms().try_for_each(|term| refuse_wider_game(reader, rule.rule(), term, game))?;
    let Some(line) = rule.say() else { return Some(MoveRule::new(target, clauses, Vec::new())) };
    let mut scope = scope.clone();
    for clause in &clauses {
        if let Clause::For(pattern, _) = clause {
            scope.variables.extend(pattern.names());
        }
    }
    let say = template::wording(reader, line, &scope)?;
    let values = say.iter().filter_map(|piece| if let Wording::Value(term) = piece { Some(term) } else { None });
    is_plain(reader, line, values).then(|| MoveRule::new(target, clauses, say))
}

/// A game's own keys say how it is solved and which outcomes an answer may name, so they must cover all of its play.
fn refuse_wider_game(reader: &mut Reader, rule: &Text, term: &Term, game: &GameSignature) -> Option<()> {
    let ends_otherwise = |other: &GameId| other.end() > game.end.max(GameEnd::LostIf);
    let Some(other) = term.find_game(|other| ends_otherwise(other) || other.is_partisan() && !game.is_partisan) else {
        return Some(());
    };
    let keys = match other.end() {
        _ if !ends_otherwise(&other) => "`left` and `right` in place of `moves`",
        GameEnd::Loops => "`loops: draw`",
        GameEnd::DrawnIf => "`drawn-if: false`",
        _ => "`won-if: false`",
    };
    let distinction = if ends_otherwise(&other) { other.distinction() } else { "is partisan" };
    reader.fail(
        rule.span,
        format!("this leads to {other}, which {distinction}"),
        format!("`{}` then needs {keys}", game.name),
    )
}

/// Refuses game functions, which would let a game's rules depend on their own solution.
fn is_plain<'t>(reader: &mut Reader, scalar: &Text, terms: impl IntoIterator<Item = &'t Term>) -> bool {
    let Some(call) = terms.into_iter().find_map(Term::find_game_function) else { return true };
    let message = format!("a game's rules may not use a game function, even through `define`, but this uses `{call}`");
    reader.refuse(scalar.span, message, "write the condition out in the position's fields");
    false
}
