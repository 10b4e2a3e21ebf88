//! Reads a game graph, written as lines of arrows or in DOT.

use rustc_hash::FxHashMap;

use super::position::{Notation, PositionReader, Reading};
use super::sketch::{NodeName, Sketch};
use super::words::{means_none, words};
use super::{Misread, attempt, dot, text};
use crate::answers::reader::{Role, Token, dropping_last, lists, tokens};
use crate::answers::text::split;
use crate::games::solve::Solver;
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::value::{Position, brief};
use crate::meter::Meter;

/// A graph as an answer has it.
#[derive(Debug, Default)]
pub(crate) struct Drawing {
    /// What each different name stands for, with its heaps in the order written.
    pub positions: Vec<Reading>,
    /// Every place where a position is named.
    pub mentions: Vec<Mention>,
    /// From and to, as indices of mentions.
    pub edges: Vec<[usize; 2]>,
    /// The same for each name that stands alone below an arrow, and so may be one more of its targets.
    pub strays: Vec<[usize; 2]>,
    /// The mentions that are said to have no moves.
    pub ends: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mention {
    /// From 0.
    pub line: usize,
    /// An index of the drawing's positions.
    pub position: usize,
}

/// Tells the positions of the true graph, which chooses between the readings of a name.
type IsNode<'a> = &'a dyn Fn(&Position) -> Result<bool, Fault>;

pub(crate) fn read_drawing(
    answer: &str,
    notation: &Notation,
    is_node: IsNode,
    solver: &Solver,
) -> Result<Drawing, Misread> {
    let (answer, meter) = (text::tidy(answer), solver.meter());
    let sketch = if dot::is_dot(&answer) { dot::read(&answer, meter)? } else { arrows(&answer, notation, meter)? };
    let reader = PositionReader { notation, solver };
    let (mut positions, mut mentions, mut known) = (Vec::new(), Vec::new(), FxHashMap::default());
    for name in &sketch.names {
        let position = *known.entry(name.text).or_insert(positions.len());
        if position == positions.len() {
            positions.push(resolve(name, reader, is_node).map_err(|cause| cause.at(name.line))?);
        }
        mentions.push(Mention { line: name.line, position });
    }
    let is_empty = |name: &str| name == "()" || notation.is_of_heaps() && text::inside_brackets(name) == Some("");
    let mut edges = Vec::new();
    for [from, to] in sketch.edges {
        match &positions[mentions[from].position] {
            // Where play has ended, `()` is a list of no moves and not the empty position.
            Ok(end) if is_empty(sketch.names[to].text) && is_node(end)? && solver.options(end)?.is_empty() => {
                mentions[to].position = mentions[from].position;
            }
            _ => edges.push([from, to]),
        }
    }
    Ok(Drawing { positions, mentions, edges, strays: sketch.strays, ends: sketch.ends })
}

fn resolve(name: &NodeName, reader: PositionReader, is_node: IsNode) -> Result<Reading, Misread> {
    let Some(label) = name.label else { return node_named(name.text, reader, is_node) };
    let by_label = attempt(node_named(label, reader, is_node))?;
    // A label may be a remark, such as `start`, on a node that goes by its position.
    match attempt(node_named(name.text, reader, is_node))? {
        Ok(Ok(position)) if by_label.is_err() && !label.contains(|c: char| c.is_ascii_digit()) => Ok(Ok(position)),
        _ => by_label,
    }
}

fn node_named(text: &str, reader: PositionReader, is_node: IsNode) -> Result<Reading, Misread> {
    let text = without_outcome(text::unquoted(text));
    // `4 --1` is a node and the label of an arrow, and `3/2/1` is a list.
    let is_arithmetic =
        text.starts_with(|c: char| c.is_ascii_digit()) && text.contains(['-', '/']) && !text.contains(',');
    if is_arithmetic && reader.notation.width() == 1 && reader.notation.node(text).is_none() {
        return Err(Misread::unclear(format!(
            "`{}` is not one position. Write each move as `from -> to`, with no label.",
            brief(text)
        )));
    }
    let mut readings = reader.read(text)?;
    // Small graphs are often labelled `21` for (2, 1).
    if text.len() > 1 && text.len() == reader.notation.width() && text.bytes().all(|b| b.is_ascii_digit()) {
        let digits: Vec<String> = text.chars().map(String::from).collect();
        let spelt = attempt(reader.read(&digits.join(",")))?.map(|spelt| spelt.all).unwrap_or_default();
        readings.all.splice(0..0, spelt);
    }
    let mut found: Option<&Position> = None;
    for position in readings.all.iter().flatten() {
        reader.charge_for(position)?;
        match found {
            _ if !is_node(position)? => {}
            Some(other) if reader.solver.identity(other)? != reader.solver.identity(position)? => {
                return Err(Misread::unclear(format!(
                    "`{}` could be {} or {}. Write the position that you mean.",
                    brief(text),
                    brief(other),
                    brief(position)
                )));
            }
            _ => found = found.or(Some(position)),
        }
    }
    match found {
        Some(position) => Ok(Ok(position.clone())),
        None if readings.is_guess => Err(Misread::unclear(format!(
            "It is not clear which position `{}` is. Name its games, as in {}.",
            brief(text),
            brief(&reader.notation.start)
        ))),
        None => Ok(readings.all.swap_remove(0)),
    }
}

/// A node may be marked `P` or `N`. The question is about moves, so the mark is not graded.
fn without_outcome(name: &str) -> &str {
    let is_outcome = |mark: &str| matches!(text::inside_brackets(mark).unwrap_or(mark), "P" | "N" | "W" | "L");
    name.rsplit_once(' ')
        .filter(|(_, mark)| is_outcome(mark))
        .map_or(name, |(name, _)| name.trim_end_matches([':', ' ']))
}

/// Reads lines such as `a → b, c`, `a → b → c`, `a: b, c` and `a → b, c → d`.
fn arrows<'t>(answer: &'t str, notation: &Notation, meter: &Meter) -> Result<Sketch<'t>, Misread> {
    let mut sketch = Sketch::default();
    // The sources of the last arrow, and whether its list of targets ran to the end of a line.
    let (mut sources, mut continues) = (0..0, false);
    // The source of the last arrow, unless a heading has come since.
    let mut above = None;
    let statements = text::statements(answer);
    // A line that opens with `[1, 1]` shows that these brackets hold heaps, rather than list positions.
    let heap_bracket = statements.iter().filter(|_| notation.is_of_heaps()).find_map(|(_, statement)| {
        let source = text::sides(statement)[0].split(':').next()?.trim_end();
        text::inside_brackets(source).filter(|inner| is_bare_numbers(inner) && text::items(inner).len() > 1)?;
        source.chars().next().filter(|_| source.len() < statement.len() && !source.starts_with('('))
    });
    for (line, statement) in statements {
        let (statement, comment) =
            statement.split_once('#').map_or((statement, ""), |(code, comment)| (code.trim_end(), comment));
        // In `2 -1-> 1` the first `1` labels the arrow.
        let has_label = statement
            .rsplit(text::ARROW)
            .skip(1)
            .filter_map(|side| side.trim_start().rsplit_once(" -"))
            .any(|(_, label)| label.starts_with(|c: char| c.is_ascii_digit()) && !label.ends_with([' ', ')', '}']));
        if has_label || comment.contains(text::ARROW) && !statement.is_empty() {
            return Err(
                Misread::unclear("Write each move as `from -> to`, with no label, and none in a comment.").at(line)
            );
        }
        let end = text::around(statement, &["has no moves", "is terminal"]).filter(|(_, rest)| rest.is_empty());
        let statement = end.map_or(statement, |(end, _)| end);
        let mut sides = in_words(statement).map_or_else(|| text::sides(statement), Vec::from);
        if sides.len() == 1 {
            let pieces = split(statement, |_, rest| rest.starts_with(':').then_some(1));
            sides = pieces.into_iter().map(|piece| &statement[piece]).collect();
        }
        if statement.is_empty()
            || matches!(sides[..], [title, ""] if is_heading(title, notation).map_err(|cause| cause.at(line))?)
        {
            above = above.filter(|_| statement.is_empty());
            continue;
        }
        let bare_width = bare_width(sides[0], notation).filter(|_| !continues || sides.len() > 1);
        let add = |side: &'t str, sketch: &mut Sketch<'t>| {
            let first = sketch.names.len();
            let names = names(side, bare_width, heap_bracket, notation).into_iter();
            sketch.names.extend(names.map(|text| NodeName { line, text, label: None }));
            first..sketch.names.len()
        };
        if !(continues && sides.len() == 1) {
            let first = sides.remove(0);
            if !first.is_empty() {
                sources = add(first, &mut sketch);
                if end.is_some() {
                    sketch.ends.extend(sources.clone());
                } else if let Some(above) = above.filter(|_| sides.is_empty() && without_outcome(first) == first) {
                    sketch.strays.extend(sources.clone().map(|name| [above, name]));
                }
            } else if sources.is_empty() {
                return Err(Misread::new("An arrow needs a position on its left.").at(line));
            }
        }
        for (index, side) in sides.iter().enumerate() {
            let mut targets = add(side, &mut sketch);
            let mut next = targets.clone();
            above = sources.clone().next();
            sketch.ends.extend(above.filter(|_| targets.is_empty() && !side.is_empty()));
            let is_inner = index + 1 < sides.len();
            if is_inner && targets.len() > 1 && text::inside_brackets(side).is_none() {
                targets.end -= 1;
                next.start = targets.end;
            }
            sketch.join(sources.clone(), targets, meter).map_err(|cause| cause.at(line))?;
            if is_inner {
                sources = next;
            }
        }
        continues = !sides.is_empty() && statement.ends_with(',');
    }
    Ok(sketch)
}

/// The two sides of `from a you can go to b or c` and `a leads to b`.
fn in_words(statement: &str) -> Option<[&str; 2]> {
    let (from, to) = text::around(statement, &["to"])?;
    let from = text::after(from, &["from"]).unwrap_or(from);
    let is_idle = |word: &Token| word.is_any(&[Role::Filler, Role::Plays]) || word.spells(&["leads", ","]);
    let source = dropping_last(from, is_idle);
    (!source.is_empty() && source.len() < from.len() && !statement.contains(text::ARROW)).then_some([source, to])
}

/// Whether text before a lone colon is prose, such as `Edges:`. Other words could turn the arrows round.
fn is_heading(text: &str, notation: &Notation) -> Result<bool, Misread> {
    if notation.node(text).is_some() || text.is_empty() || !text.chars().all(|c| c.is_alphabetic() || c == ' ') {
        return Ok(false);
    }
    let start = notation.start.to_string();
    let is_plain = |word: Token| {
        word.is_any(&[Role::Filler, Role::Is, Role::Answer, Role::Noun]) && !word.is(Role::Turns)
            || word.spells(lists::OF_A_GRAPH)
            || tokens(&start).any(|own| own.spells(&[word.text]))
    };
    match tokens(text).all(is_plain) {
        true => Ok(true),
        false => Err(Misread::unclear(format!(
            "The heading `{}` is not understood. Leave it out, and write each move as `from -> to`.",
            brief(text)
        ))),
    }
}

/// The number of values in a position, if the line opens with one without brackets: `2, 1 → …`.
fn bare_width(side: &str, notation: &Notation) -> Option<usize> {
    Some(notation.width()).filter(|&width| is_bare_numbers(side) && width > 1 && text::items(side).len() == width)
}

fn names<'t>(
    side: &'t str,
    bare_width: Option<usize>,
    heap_bracket: Option<char>,
    notation: &Notation,
) -> Vec<&'t str> {
    let is_end = matches!(&words(side).join(" ")[..], "end" | "terminal") || means_none(side) || side == "-";
    if is_end && notation.node(side).is_none() {
        return vec![];
    }
    let is_one_position = |inner: &str| match side.chars().next() == heap_bracket {
        true => inner.is_empty() || is_bare_numbers(inner),
        false => notation.width() > 1 && is_bare_numbers(inner),
    };
    let side = match text::inside_brackets(side) {
        Some(inner) if !side.starts_with('(') && !notation.has_collection_fields() && !is_one_position(inner) => inner,
        _ => side,
    };
    // In `2 1, 2` the spaces part heaps and the comma parts positions.
    if bare_width.is_some()
        && is_bare_numbers(side)
        && side.contains(", ")
        && side.split(", ").any(|it| it.contains(' ') && !it.contains(','))
    {
        return side.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
    }
    let items = text::items(side);
    let width = bare_width.filter(|&width| items.len().is_multiple_of(width) && is_bare_numbers(side)).unwrap_or(1);
    items.chunks(width).map(|fields| &side[fields[0].start..fields[width - 1].end]).collect()
}

fn is_bare_numbers(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit() || b == b',' || b == b' ')
}
