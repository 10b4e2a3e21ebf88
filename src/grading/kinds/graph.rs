//! The kind `graph`.
//!
//! A game has a graph in which heaps have no order, and may have a larger one in which they keep
//! their places. An answer is held to the larger one only if it tells two orders of one move apart.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::moves::{MISSING_SHOWN, name_missing};
use crate::answers::moves::{Drawing, Notation, means_none, read_drawing, rebracketings, regroupings};
use crate::answers::reader::Misread;
use crate::games::solve::Solver;
use crate::grading::universal::Setting;
use crate::language::fault::Fault;
use crate::language::syntax::Scope;
use crate::language::value::{Position, Summand, brief};
use crate::meter::Meter;
use crate::verdict::{Figure, GameGraph, Grounds, Hint, Reading, Status, Verdict};

/// No larger graph could be written out within a sheet.
const MOST_NODES: usize = 10_000;
const MOST_ORDERED_EDGES: usize = 100_000;
const MOST_EDGES_SHOWN: usize = 2_000;
const FIGURE_NODES: usize = 48;

type Edges = IndexSet<[usize; 2], FxBuildHasher>;

/// Prepared once, then shared between threads. Each answer gets its own meter.
#[derive(Debug)]
pub(crate) struct GraphQuestion {
    setting: Setting,
    notation: Notation,
    graph: Arc<GameGraph>,
    positions: Vec<Position>,
    /// The node of each position's identity.
    nodes: FxHashMap<Position, usize>,
    edges: Edges,
    ordered: Option<OrderedGraph>,
    grounds: Grounds,
}

/// The graph with heaps in their places.
#[derive(Debug)]
struct OrderedGraph {
    nodes: IndexSet<Vec<Summand>, FxBuildHasher>,
    edges: Edges,
}

impl OrderedGraph {
    /// `None` if it is too large, or if heaps have no places to keep, since moves split them or the game is `unordered`.
    fn new(start: &Position, solver: &Solver) -> Result<Option<OrderedGraph>, Fault> {
        let mut graph = OrderedGraph { nodes: IndexSet::from_iter([start.summands.clone()]), edges: Edges::default() };
        let mut from = 0;
        while let Some(summands) = graph.nodes.get_index(from).cloned() {
            if summands.iter().any(|summand| summand.game.is_unordered()) {
                return Ok(None);
            }
            for option in solver.ordered_options(&Position { misere: start.misere, summands, mover: None })? {
                if option.summands.len() != start.summands.len() || graph.edges.len() >= MOST_ORDERED_EDGES {
                    return Ok(None);
                }
                graph.edges.insert([from, graph.nodes.insert_full(option.summands).0]);
            }
            from += 1;
        }
        Ok(Some(graph))
    }
}

/// A position of an answer that the game can reach.
struct Placed<'a> {
    position: &'a Position,
    node: usize,
    ordered_node: Option<usize>,
}

impl GraphQuestion {
    pub fn prepare(setting: &Setting, scope: &Scope, start: Position) -> Result<Self, Fault> {
        let meter = Meter::new(setting.budget);
        let solver = Solver::new(&setting.rules, &meter);
        let Some((graph, positions)) = solver.graph(&start, MOST_NODES)? else {
            let start = brief(&start);
            return Err(Fault::unsettled(format!(
                "the graph of {start} has over {MOST_NODES} positions, too many to write out"
            )));
        };
        let nodes = positions.iter().enumerate().map(|(node, position)| Ok((solver.identity(position)?, node)));
        let edges =
            graph.nodes.iter().enumerate().flat_map(|(from, node)| node.moves.iter().map(move |&to| [from, to]));
        Ok(GraphQuestion {
            setting: setting.clone(),
            notation: Notation::new(&start, &positions, scope),
            nodes: nodes.collect::<Result<_, Fault>>()?,
            edges: edges.collect(),
            ordered: OrderedGraph::new(&start, &solver)?,
            grounds: solver.grounds(),
            graph: Arc::new(graph),
            positions,
        })
    }

    /// A correct answer, as the solver finds it.
    pub fn expected(&self) -> String {
        let lines = self.graph.nodes.iter().zip(&self.positions).filter(|(node, _)| !node.moves.is_empty());
        let lines = lines.map(|(node, from)| {
            let targets: Vec<String> = node.moves.iter().map(|&to| self.positions[to].to_string()).collect();
            format!("{from} -> {}", targets.join(", "))
        });
        if self.edges.is_empty() { "none".to_owned() } else { lines.collect::<Vec<_>>().join("\n") }
    }

    fn read(&self, answer: &str, solver: &Solver) -> Result<(Drawing, Reading), Misread> {
        let is_node = |position: &Position| Ok(self.nodes.contains_key(&solver.identity(position)?));
        let drawing = if means_none(answer) {
            Drawing::default()
        } else {
            read_drawing(answer, &self.notation, &is_node, solver)?
        };
        if drawing.edges.is_empty() && !self.edges.is_empty() && !means_none(answer) {
            return Err(Misread::new("There is no move here. Write a line `from -> to, to` for each position."));
        }
        let names: Vec<String> =
            drawing.positions.iter().map(|position| position.as_ref().map_or_else(|_| "?".to_owned(), brief)).collect();
        let name = |mention: usize| &names[drawing.mentions[mention].position];
        let items =
            drawing.edges.iter().take(MOST_EDGES_SHOWN).map(|&[from, to]| format!("{} -> {}", name(from), name(to)));
        let reading = Reading::listing(items.collect());
        Ok((drawing, reading))
    }

    pub fn reading(&self, answer: &str) -> Result<Reading, Misread> {
        Ok(self.read(answer, &Solver::new(&self.setting.rules, &Meter::new(self.setting.budget)))?.1)
    }

    pub fn judge(&self, answer: &str) -> Result<Verdict, Misread> {
        let (verdict, reading) = self.judge_as_written(answer)?;
        let falls_short = matches!(verdict.status(), Status::Wrong | Status::Partial);
        let others = if falls_short { regroupings(answer) } else { Vec::new() };
        let mut judged = others.iter().filter_map(|other| self.judge_as_written(other).ok());
        let is_better =
            |other: Status| other == Status::Correct || (verdict.status(), other) == (Status::Wrong, Status::Partial);
        let right = judged.find(|(other, _)| is_better(other.status())).or_else(|| {
            let others = if falls_short { rebracketings(answer) } else { Vec::new() };
            others.iter().flat_map(|other| self.judge_as_written(other)).find(|(it, _)| it.status() == Status::Correct)
        });
        match right.iter().flat_map(|(_, other)| &other.items).find(|edge| !reading.items.contains(edge)) {
            Some(edge) => Err(Misread::unclear(format!(
                "The commas could be read with or without the move {edge}. Write a line `from -> to, to` for each position, \
                 with brackets round one such as `(2, 1)`."
            ))),
            None => Ok(verdict.read_as(&reading)),
        }
    }

    fn judge_as_written(&self, answer: &str) -> Result<(Verdict, Reading), Misread> {
        let meter = Meter::new(self.setting.budget);
        let solver = Solver::new(&self.setting.rules, &meter);
        let (drawing, reading) = self.read(answer, &solver)?;
        let verdict = match self.edges.first() {
            None if drawing.mentions.is_empty() => self.complete("The game has no moves."),
            Some(&[from, to]) if drawing.edges.is_empty() => {
                let (from, to) = (brief(&self.positions[from]), brief(&self.positions[to]));
                Verdict::wrong(format!("The game has moves, such as {from} -> {to}."))
            }
            _ => self.judge_drawing(&drawing, &solver)?,
        };
        Ok((verdict, reading))
    }

    fn judge_drawing(&self, drawing: &Drawing, solver: &Solver) -> Result<Verdict, Fault> {
        let mut placed = Vec::new();
        for reading in &drawing.positions {
            placed.push(match reading {
                Ok(position) => self.place(position, solver)?,
                Err(reason) => Err(format!("The graph has a position that cannot occur: {reason}.")),
            });
        }
        let end = |mention: usize| placed[drawing.mentions[mention].position].as_ref();
        let line = |mention: usize| drawing.mentions[mention].line;
        let stray = |mention: usize, reason: &String| self.refuted(reason.clone(), None).at_line(line(mention));

        let mut edges = Vec::new();
        for &[from, to] in &drawing.edges {
            let ends = match (end(from), end(to)) {
                (Ok(from), Ok(to)) => [from, to],
                (Err(reason), _) => return Ok(stray(from, reason)),
                (_, Err(reason)) => return Ok(stray(to, reason)),
            };
            let edge = ends.map(|end| end.node);
            if !self.edges.contains(&edge) {
                // In an indented tree, an arrow that opens a line leaves a position on some line above.
                let leads_there = |above| end(above).is_ok_and(|above| self.edges.contains(&[above.node, edge[1]]));
                if line(from) != line(to) && (from..to).any(|above| line(above) < line(to) && leads_there(above)) {
                    return Ok(unclear_source(ends[1], line(to)));
                }
                return Ok(self.refuted(format!("{} is not a move.", arrow(ends)), Some(edge)).at_line(line(to)));
            }
            edges.push((line(to), ends));
        }
        if let Some(verdict) = (0..drawing.mentions.len()).find_map(|mention| Some(stray(mention, end(mention).err()?)))
        {
            return Ok(verdict);
        }
        let given: FxHashSet<[usize; 2]> = edges.iter().map(|(_, ends)| ends.map(|end| end.node)).collect();
        // In `a -> b; c`, the `c` may be a second move, and so it may alone on the next line.
        let joined: FxHashSet<usize> = drawing.edges.iter().flatten().copied().collect();
        let options = |node: usize| &self.graph.nodes[node].moves;
        let is_lone = |[_, name]: &[usize; 2]| *name < drawing.mentions.len() && !joined.contains(name);
        // If the first position has a line of its own above its arrows, so may the others.
        let is_title = |name: usize| {
            !joined.contains(&name)
                && joined.contains(&(name + 1))
                && drawing.mentions[name].position == drawing.mentions[name + 1].position
        };
        let strays =
            drawing.strays.iter().copied().filter(is_lone).filter(|&[_, name]| !(is_title(0) && is_title(name)));
        // Names with the start among them list the nodes.
        let are_targets = !strays.clone().any(|[_, name]| end(name).is_ok_and(|lone| lone.node == 0));
        let beside = drawing.edges.iter().map(|&[from, to]| [from, to + 1]).filter(is_lone);
        let beside = beside.filter(|&[_, name]| line(name) == line(name - 1));
        for ([from, name], may_be_false) in strays.map(|it| (it, are_targets)).chain(beside.map(|it| (it, false))) {
            if let (Ok(from), Ok(lone)) = (end(from), end(name))
                && !given.contains(&[from.node, lone.node])
                && (self.edges.contains(&[from.node, lone.node])
                    || may_be_false && !options(lone.node).is_empty() && !options(from.node).is_empty())
            {
                return Ok(unclear_source(lone, line(name)));
            }
        }
        // In `(1) -> ∅`, the target may be the last position.
        let ends: FxHashMap<usize, usize> =
            drawing.ends.iter().filter_map(|&name| Some((end(name).ok()?.node, line(name)))).collect();
        let is_doubted = |edge: &&[usize; 2]| given.contains(*edge) || options(edge[1]).is_empty();
        if let Some([node, _]) = self.edges.iter().filter(|[from, _]| ends.contains_key(from)).find(is_doubted) {
            let message = format!(
                "This could say that {} has no move, or give a move to the end. Write each position as the start is written.",
                brief(&self.positions[*node])
            );
            return Ok(Misread::unclear(message).at(ends[node]).into());
        }
        Ok(match &self.ordered {
            Some(ordered) if tells_orders_apart(&edges) => self.judge_ordered(ordered, &edges),
            _ => self.count(&self.edges, &given, "", |node| brief(&self.positions[node])),
        })
    }

    fn place<'a>(&self, position: &'a Position, solver: &Solver) -> Result<Result<Placed<'a>, String>, Fault> {
        let ordered_node = self.ordered.as_ref().and_then(|ordered| ordered.nodes.get_index_of(&position.summands));
        Ok(match self.nodes.get(&solver.identity(position)?) {
            Some(&node) => Ok(Placed { position, node, ordered_node }),
            None => Err(format!("{} cannot be reached from {}.", brief(position), brief(&self.positions[0]))),
        })
    }

    fn judge_ordered(&self, ordered: &OrderedGraph, edges: &[(usize, [&Placed; 2])]) -> Verdict {
        const CONVENTION: &str =
            " Your graph tells the orders of heaps apart, so each heap keeps its place throughout.";
        let misere = self.positions[0].misere;
        let node = |end: &Placed| {
            // Empty heaps may go unwritten where that leaves no doubt, as in `0` for (0, 0).
            let is_short = end.position.summands.len() != ordered.nodes[0].len();
            let is_alike =
                |summands: &[Summand]| Position { misere, summands: summands.to_vec(), mover: None } == *end.position;
            let mut alike = ordered.nodes.iter().enumerate().filter(|(_, summands)| is_short && is_alike(summands));
            end.ordered_node.or_else(|| Some(alike.next()?.0).filter(|_| alike.next().is_none())).ok_or(is_short)
        };
        let mut known = FxHashMap::default();
        let mut given = FxHashSet::default();
        for (line, ends) in edges {
            match ends.map(|end| *known.entry(&end.position.summands).or_insert_with(|| node(end))) {
                [Ok(from), Ok(to)] if ordered.edges.contains(&[from, to]) => given.insert([from, to]),
                [Err(true), _] | [_, Err(true)] => {
                    let feedback = format!("{} leaves out a heap.{CONVENTION} Write empty heaps as 0.", arrow(*ends));
                    return Verdict::unreadable(feedback).at_line(*line);
                }
                _ if !lists_both_orders(edges) => {
                    let feedback =
                        format!("{} changes the order of heaps.{CONVENTION} Or list just one order.", arrow(*ends));
                    return Verdict::unreadable(feedback).at_line(*line);
                }
                _ => return self.refuted(format!("{} is not a move.{CONVENTION}", arrow(*ends)), None).at_line(*line),
            };
        }
        self.count(&ordered.edges, &given, CONVENTION, |node| {
            brief(Position { misere, summands: ordered.nodes[node].clone(), mover: None })
        })
    }

    /// The verdict on edges that are all true.
    fn count(&self, all: &Edges, given: &FxHashSet<[usize; 2]>, note: &str, name: impl Fn(usize) -> String) -> Verdict {
        let (right, total) = (given.len(), all.len());
        if right == total {
            return self.complete(&format!("Every move is there, {total} in all, and nothing else."));
        }
        let missing = all.iter().filter(|edge| !given.contains(*edge)).take(MISSING_SHOWN);
        let missing: Vec<String> = missing.map(|&[from, to]| format!("{} -> {}", name(from), name(to))).collect();
        let feedback =
            format!("You have {right} of the {total} moves. {}{note}", name_missing(&missing, total - right));
        Verdict::partial(right as u64, total as u64, feedback)
            .with_hint(Hint::Says("Each of these is a move, but they are not all."))
            .with_figure(self.figure(None))
    }

    fn complete(&self, feedback: &str) -> Verdict {
        Verdict::correct(self.grounds, feedback).with_figure(self.figure(None))
    }

    fn refuted(&self, feedback: String, false_edge: Option<[usize; 2]>) -> Verdict {
        Verdict::wrong(feedback)
            .with_hint(Hint::Says("This line has a move or a position that the game lacks."))
            .with_figure(self.figure(false_edge))
    }

    fn figure(&self, false_edge: Option<[usize; 2]>) -> Option<Figure> {
        (self.graph.nodes.len() <= FIGURE_NODES).then(|| Figure::Graph { graph: self.graph.clone(), false_edge })
    }
}

fn unclear_source(target: &Placed, line: usize) -> Verdict {
    let target = brief(target.position);
    let message =
        format!("It is not clear where the move to {target} starts. Write a line `from -> to, to` for each position.");
    Misread::unclear(message).at(line).into()
}

fn arrow([from, to]: [&Placed; 2]) -> String {
    format!("{} -> {}", brief(from.position), brief(to.position))
}

/// Whether one position is given moves with its heaps in two different orders.
fn lists_both_orders(edges: &[(usize, [&Placed; 2])]) -> bool {
    let mut orders = FxHashMap::default();
    edges.iter().any(|(_, [from, _])| *orders.entry(from.node).or_insert(from.ordered_node) != from.ordered_node)
}

/// Whether one move appears with its heaps in two different orders.
fn tells_orders_apart(edges: &[(usize, [&Placed; 2])]) -> bool {
    let mut spellings = FxHashMap::default();
    edges.iter().any(|(_, [from, to])| {
        let spelling = from.ordered_node.zip(to.ordered_node);
        spelling.is_some_and(|spelling| *spellings.entry([from.node, to.node]).or_insert(spelling) != spelling)
    })
}
