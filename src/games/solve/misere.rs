//! Misère outcomes. Sums do not split here, so the search is over whole positions.

use std::ops::ControlFlow;

use smallvec::{SmallVec, smallvec};

use super::search::{DepthFirst, Numbered, Options, WINNING, Wanted};
use crate::games::rules::{Interner, Numbering, Referee, RuleList, SummandTable, read_number, write_number};
use crate::language::eval::Host;
use crate::language::fault::Fault;
use crate::language::value::{Outcome, Position, Summand, Value, brief};
use crate::meter::Meter;

#[derive(Default)]
pub(super) struct MisereTable {
    summands: SummandTable,
    sums: Sums,
    search: DepthFirst,
}

/// Sums by number. A lone summand has twice its own number, and other sums have odd ones.
#[derive(Default)]
struct Sums {
    /// Ascending lists of the numbers of summands.
    keys: Interner,
    members: Vec<u32>,
    key: Vec<u8>,
}

impl Sums {
    /// The number of the sum of `others` and `left`.
    #[inline]
    fn number(&mut self, others: &[u32], left: &[u32], summands: &Numbering, referee: &Referee) -> Result<u32, Fault> {
        if let ([], &[only]) = (others, left)
            && !summands.is_zero_heap(only)
        {
            return Ok(2 * only);
        }
        self.members.clear();
        self.members.extend(others);
        for &id in left {
            // Keeping empty heaps would make many copies of one position.
            if !summands.is_zero_heap(id) || is_in_play(&summands.summand(id), referee)? {
                self.members.push(id);
            }
        }
        self.number_members(referee.meter())
    }

    fn number_members(&mut self, meter: &Meter) -> Result<u32, Fault> {
        if let [only] = self.members[..] {
            return Ok(2 * only);
        }
        meter.charge(self.members.len() as u64)?;
        self.members.sort_unstable();
        self.key.clear();
        self.members.iter().for_each(|&member| write_number(&mut self.key, member.into()));
        Ok(2 * self.keys.number(&self.key, meter)? + 1)
    }

    #[inline]
    fn members(&self, id: u32) -> SmallVec<[u32; 8]> {
        if id.is_multiple_of(2) {
            return smallvec![id / 2];
        }
        let mut key = self.keys.get(id / 2);
        std::iter::from_fn(|| (!key.is_empty()).then(|| read_number(&mut key) as u32)).collect()
    }
}

/// Whether a heap of 0 has a move. One that `lost-if` has stopped is refused, as it is at any other size.
fn is_in_play(heap: &Summand, referee: &Referee) -> Result<bool, Fault> {
    heap.game.allow_misere_play()?;
    referee.has_move(heap)
}

struct Play<'a> {
    summands: &'a mut SummandTable,
    sums: &'a mut Sums,
    referee: &'a Referee<'a>,
}

impl MisereTable {
    pub fn outcome(&mut self, summands: &[Summand], referee: &Referee) -> Result<Outcome, Fault> {
        let meter = referee.meter();
        self.sums.members.clear();
        for summand in summands {
            if summand.fields[..] != [Value::Int(0)] || is_in_play(summand, referee)? {
                self.sums.members.push(self.summands.number(summand, meter)?);
            }
        }
        let id = self.sums.number_members(meter)?;
        let mut play = Play { summands: &mut self.summands, sums: &mut self.sums, referee };
        Ok(Outcome::losing_if(self.search.value(&mut play, id, Wanted::Outcome, meter)? == 0))
    }
}

impl Numbered for Play<'_> {
    fn expand(&mut self, id: u32, options: &mut Options) -> Result<Option<u32>, Fault> {
        let (members, mut flow) = (self.sums.members(id), None);
        for (index, &member) in members.iter().enumerate() {
            if (index > 0 && members[index - 1] == member) || flow == Some(ControlFlow::Break(())) {
                continue;
            }
            self.summands.game(member).allow_misere_play()?;
            self.referee.meter().charge(4 + members.len() as u64)?;
            let mut others = members.clone();
            others.remove(index);
            let others = &others[..];
            self.summands.each_option_with_numbering(member, RuleList::Moves, self.referee, |left, summands| {
                let option = self.sums.number(others, left, summands, self.referee)?;
                Ok(*flow.insert(options.push(&[option])?))
            })?;
        }
        // A player with no move has won.
        Ok(flow.is_none().then_some(WINNING))
    }

    fn is_safe(&self, id: u32) -> bool {
        self.sums.members(id).iter().all(|&member| self.summands.is_safe(member))
    }

    fn describe(&self, id: u32) -> String {
        let summands = self.sums.members(id).into_iter().map(|member| self.summands.summand(member)).collect();
        brief(&Position { misere: false, summands, mover: None })
    }
}
