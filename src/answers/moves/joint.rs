//! Two deeds that may be the halves of one move, as `9 → 7` and `5 → 3` are in Wythoff's game.

use super::Misread;
use super::position::PositionReader;
use crate::language::value::{GameId, Position};

/// What was written, and where it leads by itself.
pub(super) type Half<'a> = (&'a str, &'a Position);

impl PositionReader<'_> {
    /// The legal move that does both, if they change different fields of one summand.
    pub fn joint_move(&self, halves: [Half; 2]) -> Result<Option<Position>, Misread> {
        let start = &self.notation.start;
        self.charge_for(start)?;
        let changed = |(text, target): Half| {
            let is_deed = !text.contains(['(', '[', '{']) && target.summands.len() == start.summands.len();
            let mut changed =
                (0..start.summands.len()).filter(|&at| is_deed && target.summands[at] != start.summands[at]);
            let index = changed.next().filter(|_| changed.next().is_none())?;
            (target.summands[index].game == start.summands[index].game).then_some(index)
        };
        let Some(index) = changed(halves[0]).filter(|index| changed(halves[1]) == Some(*index)) else {
            return Ok(None);
        };
        let ([one, other], old) = (halves.map(|(_, target)| &target.summands[index].fields), &start.summands[index]);
        let merged =
            old.fields.iter().zip(one.iter().zip(other)).map(|(old, (one, other))| match (one == old, other == old) {
                (true, _) => Some(other.clone()),
                (_, true) => Some(one.clone()),
                _ => None,
            });
        let Some(fields) = merged.collect::<Option<Vec<_>>>().filter(|_| old.game != GameId::Chomp) else {
            return Ok(None);
        };
        let Ok(new) = self.position(&old.game, &fields)? else { return Ok(None) };
        let both = start.replacing(index, &new.summands);
        Ok(self.solver.is_move(start, &both)?.then_some(both))
    }
}
