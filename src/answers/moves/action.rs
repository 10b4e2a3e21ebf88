//! Reads one move that is written as what is done: `12 → 9`, `take 3 from 12`, `row 2, column 3`.

use num_bigint::BigInt;

use super::describe::difference;
use super::position::{PositionReader, Reading, Readings};
use super::words::{self, essentials, is_calculation};
use super::{Misread, attempt, text};
use crate::answers::reader::lists;
use crate::answers::reader::words::rank;
use crate::answers::reader::{Role, Shape, Token, has, tokens};
use crate::language::value::{GameId, Position, Summand, Value, brief};

/// A number in the start that a move may change: a heap, or one field of a game with several.
#[derive(Clone, Copy)]
struct Slot<'a> {
    index: usize,
    summand: &'a Summand,
    field: usize,
}

impl Slot<'_> {
    fn size(&self) -> &Value {
        &self.summand.fields[self.field]
    }
}

impl<'a> PositionReader<'a> {
    /// The positions that the text may lead to.
    pub fn deed_or_position(&self, text: &str) -> Result<Readings, Misread> {
        self.action(text)?.map_or_else(|| self.read(text), Ok)
    }

    /// Gives `None` if the text is not written as an action.
    fn action(&self, text: &str) -> Result<Option<Readings>, Misread> {
        if let Some(readings) = self.bite(text)?.map_or_else(|| self.slide(text), |bite| Ok(Some(bite)))? {
            return Ok(Some(vec![readings].into()));
        }
        if let Some(row_field) = self.notation.row_field.filter(|_| !has(text, &[Role::Take, Role::Bite]))
            && let Some(mut fields) = square(text)
        {
            fields.swap(0, row_field);
            return Ok(Some(vec![self.position(&self.start().summands[0].game, &fields.map(Value::from))?].into()));
        }
        if let Some(rest) = text::after(text, lists::TAKE) {
            return self.take(rest).map(Some);
        }
        if let Some((heap, amount)) = text::around(text, lists::TAKE) {
            let heap = text::after(heap, &["from", "in"]).unwrap_or(heap).trim_end_matches([',', ':']);
            return self.take(&format!("{amount} from {heap}")).map(Some);
        }
        if text.starts_with(|c: char| c.is_ascii_digit()) && text::around(text, &["from"]).is_some() {
            return self.take(text).map(Some);
        }
        if let Some((size, heap)) = words::after_going_to(text).and_then(|rest| text::around(rest, &["from"])) {
            return self.change(heap, size).map(Some);
        }
        let sum =
            text::after(text, &["cut it as", "split it as", "cut as", "split as", "cut", "split"]).unwrap_or(text);
        if let Some(readings) = self.equation(sum)? {
            return Ok(Some(readings));
        }
        let change = text::after(text, lists::CHANGE);
        if let Some((heap, pieces)) = change.and_then(|rest| text::around(rest, &["into"])) {
            let pieces = essentials(pieces, &["heaps", "piles", "of"]).replace(" and ", ", ");
            return self.change(heap, &pieces).map(Some);
        }
        if let Some((heap, amount)) =
            change.and(text::after(text, lists::REDUCE)).and_then(|it| text::around(it, &["by"]))
        {
            return self.take(&format!("{amount} from {heap}")).map(Some);
        }
        match text::sides(change.unwrap_or(text))[..] {
            [_] => Ok(None),
            ["", to] => self.read(to).map(Some),
            [from, to] => self.change(from, to).map(Some),
            _ => Err(Misread::new(format!(
                "`{}` has more than one arrow. Write one move with each, and separate moves with `;`.",
                brief(text)
            ))),
        }
    }

    /// Reads `5 - 3 = 2` as taking, and `13 = 5 + 8` as splitting, if the sum is right.
    fn equation(&self, text: &str) -> Result<Option<Readings>, Misread> {
        let Some((left, right)) = text.split_once('=').filter(|_| !self.slots().is_empty()) else { return Ok(None) };
        let numbers = |text: &str, sign: char| {
            text.split(sign).map(|it| it.trim().parse::<u64>().ok()).collect::<Option<Vec<_>>>()
        };
        match (numbers(left, '-').as_deref(), numbers(right, '+').as_deref()) {
            (Some(&[heap, taken]), Some(&[rest])) if heap.checked_sub(taken) == Some(rest) => {
                self.change(&heap.to_string(), &rest.to_string()).map(Some)
            }
            (Some(&[heap]), Some(&[one, other])) if one.checked_add(other) == Some(heap) => {
                self.change(&heap.to_string(), &format!("{one}, {other}")).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// `take 4 from any heap` as one deed for each heap.
    pub fn for_any_heap(&self, text: &str) -> Option<Vec<String>> {
        let (deed, heap) = text::around(text::unquoted(text), &["from"])?;
        let (slots, which) = (self.slots(), text::after(heap, &["any", "either"])?);
        let which = essentials(text::after(which, &["one"]).unwrap_or(which), &["of", "the"]);
        let noun = which.strip_prefix(&format!("{} ", slots.len())).unwrap_or(&which);
        let is_of_heaps = slots.len() > 1 && slots.iter().all(|slot| slot.summand.game.is_one_heap());
        let deeds = slots.iter().map(|slot| format!("{deed} from the heap of {}", slot.size()));
        (is_of_heaps && lists::HEAP.contains(&noun.trim_end_matches('s'))).then(|| deeds.collect())
    }

    fn start(&self) -> &'a Position {
        &self.notation.start
    }

    fn slots(&self) -> Vec<Slot<'a>> {
        let summands = self.start().summands.iter().enumerate();
        let summands =
            summands.filter(|(_, summand)| !matches!(summand.game, GameId::Chomp | GameId::Rook | GameId::Conway));
        let slots = summands
            .flat_map(|(index, summand)| (0..summand.fields.len()).map(move |field| Slot { index, summand, field }));
        slots.filter(|slot| slot.size().is_number()).collect()
    }

    /// The heaps that a phrase may mean: `12`, `the heap of 12`, `the second heap`, `Nim(12)`.
    /// It gives `None` if the phrase does not name a heap at all.
    fn heaps(&self, phrase: &str) -> Result<Option<Vec<Slot<'a>>>, Misread> {
        self.charge_for(self.start())?;
        let slots = self.slots();
        let phrase = essentials(
            &phrase
                .replace("-heap", " heap")
                .replace("-pile", " pile")
                .replace("one of the ", "")
                .replace("any one ", "")
                .replace("heaps of", "of")
                .replace("piles of", "of"),
            &["the", "a", "down", "either", "other", "any"],
        );
        let is_of_heaps = slots.len() == self.start().summands.len();
        let games: &[&str] = if is_of_heaps { &["game", "component"] } else { &[] };
        let numbered = text::after(&phrase, &[lists::HEAP, games].concat())
            .and_then(|rest| rest.trim_start_matches('#').parse::<usize>().ok());
        let name = essentials(&phrase, &[lists::HEAP, games, &["of", "with", "size", "containing", "having"]].concat());
        // `either of the 5s`.
        let name = name
            .strip_suffix('s')
            .map(|it| it.trim_end_matches('\''))
            .filter(|it| it.parse::<u64>().is_ok())
            .unwrap_or(&name);
        let sized = |size: &Value| slots.iter().copied().filter(|slot| slot.size() == size).collect::<Vec<_>>();
        let placed = |place: usize| Vec::from_iter(place.checked_sub(1).and_then(|index| slots.get(index)).copied());
        if slots.is_empty() {
            return Ok(None);
        }
        if let Some(number) = numbered {
            return match (sized(&number.into()), placed(number)) {
                (by_size, by_place) if by_size.is_empty() => Ok(Some(by_place)),
                (by_size, by_place) if by_place.iter().all(|slot| slot.size() == by_size[0].size()) => {
                    Ok(Some(by_size))
                }
                _ => Err(Misread::unclear(format!(
                    "`{phrase}` could be the heap of size {number} or the heap in place {number}. \
                     Name a heap by its size, as in `the heap of {number}`."
                ))),
            };
        }
        let sizes = || slots.iter().map(Slot::size);
        Ok(match name.to_lowercase().as_str() {
            "" | "it" if slots.len() == 1 => Some(slots),
            // `the Nim heap`, in a sum of different games.
            game if is_of_heaps
                && let [slot] = slots
                    .iter()
                    .filter(|slot| slot.summand.game.to_string().eq_ignore_ascii_case(game))
                    .collect::<Vec<_>>()[..] =>
            {
                Some(vec![*slot])
            }
            "last" => Some(placed(slots.len())),
            "largest" | "biggest" | "larger" | "bigger" => sizes().max().map(sized),
            "smallest" | "smaller" => sizes().min().map(sized),
            word => match (rank(word), attempt(self.value(name))?) {
                (Some(place), _) => Some(placed(place)),
                (None, Ok(size)) if size.is_number() => Some(sized(&size)),
                (None, Ok(Value::Position(named)))
                    if named.summands.len() == 1 && named.summands[0].game.is_one_heap() =>
                {
                    Some(slots.iter().copied().filter(|slot| *slot.summand == named.summands[0]).collect())
                }
                _ => None,
            },
        })
    }

    /// Reads what follows `take`.
    fn take(&self, rest: &str) -> Result<Readings, Misread> {
        let unclear = || {
            let or_amount = ", or the amount and the heap's size, as in `take 3 from 12`";
            let (rest, hint) = (brief(rest), if self.slots().is_empty() { "" } else { or_amount });
            Misread::unclear(format!("It is not clear what `take {rest}` does. Write the position reached{hint}."))
        };
        if let Some((heap, amount)) = text::around(rest, &["down by"]) {
            return self.take(&format!("{amount} from {heap}"));
        }
        // `Pin 3` is a place in a row, not an amount.
        let all: Vec<Token> = tokens(rest).collect();
        if matches!(all[..], [counter, place, ..] if counter.is(Role::Counter) && place.shape == Shape::Number) {
            return Err(unclear());
        }
        let whole = ["all", "everything", "whole", "entire"];
        let names_heap =
            |text: &str| words::words(text).iter().any(|w| lists::HEAP.contains(&&**w) || whole.contains(&&**w));
        let (amount, heap) = match text::around(rest, &["off of", "out of", "from", "off"]) {
            Some((amount, heap)) => (essentials(amount, &["away", "the", "of"]), heap.to_owned()),
            None if text::after(rest, &["all but"]).is_some() => (essentials(rest, &[]), String::new()),
            None if names_heap(rest) => ("all".to_owned(), essentials(rest, &whole)),
            None => {
                (essentials(rest, if self.slots().len() == 1 { &["away", "either"] } else { &["away"] }), String::new())
            }
        };
        if let Some(kept) = text::after(&amount, &["all but", "all except", "everything but"]) {
            let slots = self.heaps(&heap)?.ok_or_else(unclear)?;
            return self.for_each_heap(&slots, &heap, |slot| Ok(vec![self.resized(slot, self.value(kept)?)?]));
        }
        let amount = match text::after(&amount, &whole) {
            Some("") => None,
            number => Some(self.value(number.unwrap_or(&amount))?.as_integer().ok_or_else(unclear)?),
        };
        let less = |size: &Value| match &amount {
            None => Ok(Value::Int(0)),
            Some(amount) => size.as_integer().map(|size| Value::from(size - amount)).ok_or_else(unclear),
        };
        if let [summand] = &self.start().summands[..]
            && summand.game == GameId::Wythoff
            && matches!(essentials(&heap.to_lowercase(), &["heap", "heaps", "pile", "piles"]).as_str(), "both" | "each")
        {
            return Ok(
                vec![self.position(&summand.game, &[less(&summand.fields[0])?, less(&summand.fields[1])?])?].into()
            );
        }
        // With no heap named, the rules may still allow only one.
        let any_heap = Some(self.slots()).filter(|all| heap.is_empty() && !all.is_empty());
        let slots = self.heaps(&heap)?.or(any_heap).ok_or_else(unclear)?;
        self.for_each_heap(&slots, &heap, |slot| match less(slot.size())? {
            Value::Int(0) if slot.summand.game.is_one_heap() => Ok(vec![self.emptied(slot)?]),
            left if !left.is_natural() => Ok(vec![Err(format!("that heap has only {}", brief(slot.size())))]),
            left => Ok(vec![self.resized(slot, left)?]),
        })
    }

    /// Reads `from → to`, where `from` is a heap, some summands of the start, or all of it.
    fn change(&self, from: &str, to: &str) -> Result<Readings, Misread> {
        let to = &if to.contains(' ') { essentials(to, &["size", "a", "an"]) } else { to.to_owned() };
        // `3 + 5 + 7` is several heaps, unless one has that size.
        let is_a_sum = from.contains('+') && from.split('+').all(|size| size.trim().parse::<u64>().is_ok());
        if let Some(slots) = self.heaps(from)?.filter(|slots| !(slots.is_empty() && is_a_sum)) {
            // In `12 xor 4 → 8` and `1 - 12 → 8`, the left side is not meant as a heap of that size.
            if slots.is_empty() && !tokens(from).any(|word| word.is_prose()) && is_calculation(from) {
                let from = brief(from);
                return Err(Misread::unclear(format!("`{from}` does not name a heap. Write a move as `12 -> 9`.")));
            }
            return self.for_each_heap(&slots, from, |slot| match slot.summand.game.is_one_heap() {
                true if to == "0" => Ok(vec![self.emptied(slot)?]),
                true => self.replaced(&slot.summand.clone().into(), to),
                false => Ok(vec![self.resized(slot, self.value(to)?)?]),
            });
        }
        let mut all = Vec::new();
        for old in self.read(from)?.all.into_iter().flatten() {
            if difference(&self.solver.identity(&old)?, self.start()).is_empty() {
                all.extend(self.replaced(&old, to)?);
            }
        }
        if all.is_empty() {
            // A lone number may mean a row of a Chomp bar, say, rather than a position.
            let is_guess =
                from.bytes().all(|b| b.is_ascii_digit()) || from.starts_with(['ω', 'w']) && !from.contains([',', '(']);
            return Ok(Readings { all: vec![Err(format!("play does not start from {}", brief(from)))], is_guess });
        }
        Ok(all.into())
    }

    fn for_each_heap(
        &self,
        slots: &[Slot],
        phrase: &str,
        change: impl Fn(Slot) -> Result<Vec<Reading>, Misread>,
    ) -> Result<Readings, Misread> {
        let mut all = Vec::new();
        for (seen, &slot) in slots.iter().enumerate() {
            if seen == 0 || slot.summand != slots[seen - 1].summand || slot.field != slots[seen - 1].field {
                self.charge_for(self.start())?;
                all.extend(change(slot)?);
            }
        }
        if all.is_empty() {
            all.push(Err(format!("`{}` is not one of the heaps of {}", brief(phrase), brief(self.start()))));
        }
        // In a written-out game the other fields may change too, in ways that the text leaves out.
        let has_other_fields =
            |slot: &Slot| matches!(slot.summand.game, GameId::Written(_)) && slot.summand.fields.len() > 1;
        Ok(Readings { all, is_guess: self.slots().iter().any(has_other_fields) })
    }

    fn resized(&self, slot: Slot, size: Value) -> Result<Reading, Misread> {
        let mut fields = slot.summand.fields.clone();
        fields[slot.field] = size;
        Ok(self.position(&slot.summand.game, &fields)?.map(|new| self.start().replacing(slot.index, &new.summands)))
    }

    /// A game need not count an empty heap as a position.
    fn emptied(&self, slot: Slot) -> Result<Reading, Misread> {
        Ok(self.resized(slot, Value::Int(0))?.or_else(|_| Ok(self.start().replacing(slot.index, &[]))))
    }

    /// The start with the summands of `old` replaced by what `to` describes.
    fn replaced(&self, old: &Position, to: &str) -> Result<Vec<Reading>, Misread> {
        let kept = difference(self.start(), old);
        let mut all = Vec::new();
        for reading in self.read(to)?.all {
            let Ok(new) = reading else {
                all.push(reading);
                continue;
            };
            self.charge_for(self.start())?;
            let joined =
                match self.start().summands.iter().position(|summand| old.summands == std::slice::from_ref(summand)) {
                    Some(index) => self.start().replacing(index, &new.summands),
                    None => self.notation.in_play([&kept[..], &new.summands].concat()),
                };
            // In `5 → (2, 2)` from Nim(2, 5), the right side is the whole position.
            let is_whole = new.summands.len() == self.start().summands.len()
                && difference(self.start(), &new) == old.canonical_summands()
                && !self.solver.is_move(self.start(), &joined)?;
            all.push(Ok(if is_whole { new } else { joined }));
        }
        Ok(all)
    }

    /// The row and the column at which `cut the first row down to 4` bites.
    fn shortened(&self, text: &str) -> Option<(BigInt, Value)> {
        let eaten = text::after(text, &["eat the whole", "eat the entire", "eat all of", "remove the whole"])
            .map(|row| (row, "0"));
        let (row, length) =
            eaten.or_else(|| text::around(text::after(text, &["cut", "shorten", "reduce", "chomp"])?, &["to"]))?;
        let row = essentials(row, &["the", "down", "back"]);
        let place = match row.split_once(' ')? {
            ("row", number) => number.parse().ok(),
            (place, "row") => rank(place),
            _ => None,
        };
        Some((place?.into(), self.value(&essentials(length, &["length", "squares", "square"])).ok()?))
    }

    /// Reads `row 2, column 3` on a Chomp bar.
    fn bite(&self, text: &str) -> Result<Option<Reading>, Misread> {
        let mut bars = self.start().summands.iter().enumerate().filter(|(_, summand)| summand.game == GameId::Chomp);
        let (Some((index, bar)), None) = (bars.next(), bars.next()) else { return Ok(None) };
        let Some((row, kept)) =
            square(text).map(|[row, column]| (row, Value::from(column - 1))).or_else(|| self.shortened(text))
        else {
            return Ok(None);
        };
        let is_length = kept.is_natural() || matches!(kept, Value::Ordinal(_));
        let first = usize::try_from(&row - 1)
            .ok()
            .filter(|&first| is_length && bar.fields.get(first).is_some_and(|length| kept < *length));
        Ok(Some(match first {
            None => Err(match kept.as_integer() {
                Some(kept) => format!("the bar has no square in row {row}, column {}", kept + 1),
                None => format!("row {row} is no longer than {kept}"),
            }),
            Some(0) if kept == Value::Int(0) => Err("the poisoned square may not be eaten".to_owned()),
            Some(first) => {
                let cut = |(row, length): (usize, &Value)| if row < first { length } else { length.min(&kept) }.clone();
                let rows: Vec<Value> = bar.fields.iter().enumerate().map(cut).collect();
                self.position(&bar.game, &rows)?.map(|new| self.start().replacing(index, &new.summands))
            }
        }))
    }

    /// Reads `right 3`, `2 squares up` and `a1-c1` for a lone rook.
    fn slide(&self, text: &str) -> Result<Option<Reading>, Misread> {
        let [rook @ Summand { game: GameId::Rook, .. }] = &self.start().summands[..] else { return Ok(None) };
        if let [b'a'..=b'h', b'1'..=b'8', b'-', b'a'..=b'h', b'1'..=b'8'] = text.as_bytes() {
            return Ok(self.change(&text[..2], &text[3..])?.all.into_iter().next());
        }
        let words = essentials(&text.to_lowercase(), &["by", "the", "square", "squares", "step", "steps"]);
        let words = words.replace("to right", "right");
        let (field, distance) = match words.split_once(' ') {
            Some(("right", distance) | (distance, "right")) => (0, distance),
            Some(("up", distance) | (distance, "up")) => (1, distance),
            _ => return Ok(None),
        };
        if distance.starts_with("to ") {
            let text = brief(text);
            return Err(Misread::unclear(format!(
                "`{text}` could give a distance or a place. Write the square reached."
            )));
        }
        let (Ok(distance), Some(now)) = (distance.parse::<u64>(), rook.fields[field].as_integer()) else {
            return Ok(None);
        };
        self.resized(Slot { index: 0, summand: rook, field }, (now + distance).into()).map(Some)
    }
}

/// The row and column of `row 2, column 3`, `eat col 3 of row 2`, `r2c3` or `2nd row, 3rd column`.
fn square(text: &str) -> Option<[BigInt; 2]> {
    const IGNORED: &[&str] =
        &["eat", "eating", "bite", "biting", "chomp", "take", "the", "square", "at", "in", "of", "and"];
    let mut tokens = Vec::new();
    for word in essentials(&words::words(text).join(" "), IGNORED).split(' ') {
        match rank(word) {
            Some(place) => tokens.push(place.to_string()),
            None => {
                let runs = word.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
                tokens.extend(runs.map(|run| String::from_utf8_lossy(run).into_owned()));
            }
        }
    }
    let [a, b, c, d] = &tokens[..] else { return None };
    let number = |labels: &[&str]| {
        let mut pairs = [(a, b), (b, a), (c, d), (d, c)].into_iter();
        let (_, digits) = pairs.find(|(label, _)| labels.contains(&label.as_str()))?;
        digits.parse::<u128>().ok().map(BigInt::from)
    };
    let is_plain = !text.contains(['-', '+', '^', '*', '/']);
    Some([number(&["row", "r"])?, number(&["column", "col", "c"])?]).filter(|_| is_plain)
}
