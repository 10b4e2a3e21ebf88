//! A game against the solver, over any reader and writer.
//!
//! Every turn has a fresh meter. A move that cannot be read or is illegal costs nothing: the same
//! position is offered again.

use std::io::{BufRead, Read, Write};

use super::{Workbench, WorkbenchError};
use crate::answers::moves::Describer;
use crate::answers::reader::Misread;
use crate::games::solve::Solver;
use crate::language::fault::Fault;
use crate::language::value::{GameEnd, GameId, OutcomeClass, Position, Side, Summand, Value, brief};
use crate::meter::on_deep_stack;

const LONGEST_LINE: u64 = 1 << 20;
const MOVES_LISTED: usize = 30;
/// The longest heap or row that is drawn.
const WIDEST_PICTURE: u64 = 40;
/// What listing a position's moves may cost.
const LISTING_STEPS: u64 = 20_000_000;
const HELP: &str = "Type the position that you move to, or a move such as `5 -> 2`, `take 3 from 5` or \
                    `row 2, column 3`.\nOther commands: moves, hint, undo, help, quit.";

/// One side of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// The side whose moves are read from the input.
    Human,
    /// The solver.
    Computer,
}

impl Player {
    fn opponent(self) -> Player {
        if self == Player::Human { Player::Computer } else { Player::Human }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It was played out, and this side won.
    WonBy(Player),
    /// The human typed `quit`, or the input ended.
    Abandoned,
    /// It was played out, and nobody won.
    Drawn,
}

/// What the human chose to do.
enum HumanTurn {
    Move(Position),
    Undo,
    Quit,
}

impl Workbench {
    /// Plays a game in which `first` starts. Moves are read a line at a time, in any form that an
    /// answer may take. The computer wins whenever it can. In a partisan game the human is Left.
    ///
    /// ```
    /// use bouton::{Ending, Player, Workbench};
    ///
    /// let moves = "take 1 from 2\n1 -> 0\n";
    /// let ending = Workbench::new().play("Nim(1, 2)", Player::Human, moves.as_bytes(), std::io::sink())?;
    /// assert_eq!(ending, Ending::WonBy(Player::Human));
    /// # Ok::<(), bouton::WorkbenchError>(())
    /// ```
    pub fn play(
        &self,
        position: &str,
        first: Player,
        mut input: impl BufRead,
        mut output: impl Write,
    ) -> Result<Ending, WorkbenchError> {
        on_deep_stack(|| {
            let start = self.read_start(position)?;
            Session { bench: self, input: &mut input, output: &mut output }.run(start, first)
        })
    }
}

struct Session<'a> {
    bench: &'a Workbench,
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
}

impl Session<'_> {
    fn run(&mut self, mut position: Position, mut mover: Player) -> Result<Ending, WorkbenchError> {
        let rule = match has_own_ending(&position) {
            true => "The game's own rules say who has won.",
            false if position.misere => "A player with no move wins.",
            false => "A player with no move loses.",
        };
        let sides = if position.is_partisan() { "You are Left, and I am Right. " } else { "" };
        position.mover =
            position.is_partisan().then_some(if mover == Player::Human { Side::Left } else { Side::Right });
        self.say(&format!("{sides}{rule}\n{HELP}"))?;
        let mut faced = Vec::new();
        let result = loop {
            if let Some(result) = self.bench.ending(&position).map_err(WorkbenchError::from_fault)? {
                break result;
            }
            if mover == Player::Computer {
                let target = self.bench.best_move(&position).map_err(WorkbenchError::from_fault)?;
                self.say(&format!("I move to {}.", self.bench.describe(&position, &target)))?;
                (position, mover) = (target, Player::Human);
                continue;
            }
            self.say(&format!("\n{}", picture(&position)))?;
            match self.ask(&position)? {
                HumanTurn::Move(target) => {
                    faced.push(std::mem::replace(&mut position, target));
                    mover = Player::Computer;
                }
                HumanTurn::Undo => position = faced.pop().unwrap_or(position),
                HumanTurn::Quit => return Ok(Ending::Abandoned),
            }
        };
        let name = |player| if player == Player::Human { "You" } else { "I" };
        let end = match has_own_ending(&position) {
            true => format!("Play ends at {}.", brief(&position)),
            false => format!("{} have no move from {}.", name(mover), brief(&position)),
        };
        let winner = if result == OutcomeClass::Next { mover } else { mover.opponent() };
        let is_drawn = result == OutcomeClass::Draw;
        self.say(&if is_drawn { format!("{end} It is a draw.") } else { format!("{end} {} win.", name(winner)) })?;
        Ok(if is_drawn { Ending::Drawn } else { Ending::WonBy(winner) })
    }

    fn ask(&mut self, position: &Position) -> Result<HumanTurn, WorkbenchError> {
        loop {
            write!(self.output, "Your move: ")?;
            self.output.flush()?;
            let mut line = Vec::new();
            if (&mut *self.input).take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
                writeln!(self.output)?;
                return Ok(HumanTurn::Quit);
            }
            let line = String::from_utf8_lossy(&line);
            let reply = match line.trim().to_lowercase().as_str() {
                "" => continue,
                "quit" | "exit" | "resign" => return Ok(HumanTurn::Quit),
                "undo" => return Ok(HumanTurn::Undo),
                "help" | "?" => Ok(HELP.to_owned()),
                "moves" => self.listing(position),
                "hint" => self.bench.hint(position),
                _ => match self.bench.read_move(position, line.trim()) {
                    Ok(target) => return Ok(HumanTurn::Move(target)),
                    Err(Misread::Unreadable { message: reason, .. } | Misread::Ambiguous(reason)) => Ok(reason),
                    Err(Misread::Fault(fault)) => Err(fault),
                },
            };
            self.say(&reply.unwrap_or_else(|fault| format!("That could not be worked out: {fault}.")))?;
        }
    }

    fn listing(&self, position: &Position) -> Result<String, Fault> {
        let list = |meter: &_| Solver::new(&self.bench.rules, meter).options(position);
        let options = self.bench.meter().within(LISTING_STEPS, list)?;
        let describer = Describer::new(position, &self.bench.rules, &self.bench.meter());
        let lines = options.iter().take(MOVES_LISTED).map(|target| format!("  {}", describer.describe(target)));
        let more = (options.len() > MOVES_LISTED).then(|| format!("  and {} more", options.len() - MOVES_LISTED));
        Ok(lines.chain(more).collect::<Vec<_>>().join("\n"))
    }

    /// Names and wordings come from the rules, so they must not reach a terminal as escapes.
    fn say(&mut self, text: &str) -> std::io::Result<()> {
        writeln!(self.output, "{}", text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}"))
    }
}

fn has_own_ending(position: &Position) -> bool {
    position.summands.iter().any(|summand| summand.game.end() > GameEnd::LastMove)
}

/// The position, with its bar or its heaps drawn below if they are small.
fn picture(position: &Position) -> String {
    let small = |size: &Value| size.as_u64().filter(|&size| size <= WIDEST_PICTURE).map(|size| size as usize);
    let is_counters = |summand: &Summand| summand.game.is_one_heap() && !matches!(summand.game, GameId::Written(_));
    let rows: Option<Vec<String>> = match &position.summands[..] {
        [Summand { game: GameId::Chomp, fields }] => {
            let row = |(index, length): (usize, &Value)| {
                let first = if index == 0 { " x" } else { " #" };
                Some(format!("{:>4}{first}{}", index + 1, " #".repeat(small(length)?.checked_sub(1)?)))
            };
            fields.iter().enumerate().map(row).collect()
        }
        summands if summands.iter().all(|summand| is_counters(summand) || summand.game == GameId::Wythoff) => {
            let heaps = summands.iter().flat_map(|summand| &summand.fields);
            heaps.map(|size| Some(format!("{:>4}{}", small(size)?, " o".repeat(small(size)?)))).collect()
        }
        _ => None,
    };
    let rows = rows.filter(|rows| rows.len() as u64 <= WIDEST_PICTURE).unwrap_or_default();
    [brief(position)].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}
