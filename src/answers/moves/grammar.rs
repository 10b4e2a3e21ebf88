//! The grammar of moves: a list of them, `none`, what a move leaves, and who wins.

use super::describe::difference;
use super::list::{MoveNotation, Wanted, Written, is_number};
use super::position::PositionReader;
use super::text;
use super::words::without_lead_in;
use super::working::{MOST_MOVES, Opening, Working, ends_a_calculation, is_of_the_move, passes_turn, tells_own_move};
use crate::answers::outcome::{OutcomeGrammar, Subject};
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    self, Clause, Force, Form, Grammar, Link, Loose, Misread, Shape, dropping_last, has, skipping, tokens,
};
use crate::answers::text::after_words;
use crate::course::Conventions;
use crate::games::solve::Solver;
use crate::language::value::{Outcome, OutcomeClass, Position, brief};

/// What some clauses say.
#[derive(Default)]
pub(crate) struct Said {
    /// In the order written. There are none if the answer says `none`.
    pub moves: Vec<Written>,
    /// Whether the start is said to be lost or drawn, which `none` leaves open.
    pub class: Option<OutcomeClass>,
    /// Who wins from the start. `none` says that the mover loses.
    outcome: Option<Outcome>,
    /// Whether the outcome may instead be that of the position after a move.
    may_be_reached: bool,
    /// The answer as it was read, where the moves have their spans.
    pub text: String,
    /// Where the list first goes on after a word on later play. The moves from there may be that play.
    pub resumed_at: Option<usize>,
    /// The clauses that gave no move.
    working: Vec<Clause>,
}

pub(crate) struct MoveGrammar<'a> {
    pub notation: &'a MoveNotation,
    pub wanted: Wanted,
    pub conventions: &'a Conventions,
    pub solver: &'a Solver<'a>,
}

impl MoveGrammar<'_> {
    /// The moves in the order written. There are none if the answer says `none`.
    pub fn answer(&self, answer: &str) -> Result<Vec<Written>, Misread> {
        Ok(self.with_loose(answer)?.0.moves)
    }

    /// All that the answer says, with what was passed over.
    pub fn with_loose(&self, answer: &str) -> Result<(Said, Loose), Misread> {
        let text = text::tidy(answer).trim_end().to_owned();
        let read = reader::read(self, &text)?;
        let Said { moves, outcome, .. } = &read.conclusion;
        if moves.is_empty() && *outcome != Some(Outcome::Losing) {
            return Err(Misread::new("There is no move here. Write the position reached, or `none`.").at(0));
        }
        if !moves.is_empty() {
            let ends_in_working = read.working.last().is_some_and(|last| last.is_after && last.text.ends_with(".."));
            if self.wanted == Wanted::All && text.ends_with("..") && !ends_in_working {
                return Err(Misread::unclear("The dots seem to stand for more moves. Write out every one."));
            }
            if let Some(turn) = read.working.iter().find(|clause| passes_turn(clause, moves)) {
                let message =
                    format!("The move after `{}` could be a later one. Write only first moves.", brief(&turn.text));
                return Err(Misread::unclear(message).at(turn.line));
            }
            self.working(moves).check(&read.working)?;
            reader::check_advice(answer, &read.working)?;
        }
        let is_legal = |written: &Written| written.target.is_ok();
        if let Some(stray) =
            moves.iter().find(|written| self.is_no_move(written)).filter(|_| moves.iter().any(is_legal))
        {
            let message = format!("It is not clear whether `{}` is meant as a move. Write only the moves.", stray.text);
            return Err(Misread::unclear(message).at(stray.line));
        }
        Ok((Said { text, working: read.working, ..read.conclusion }, read.loose))
    }

    /// The clause of working that may go on with the list of moves, and so bars full marks if it gives a move that `fails`.
    pub fn further_move<'s>(&self, said: &'s Said, fails: impl Fn(&Position) -> bool) -> Option<&'s Clause> {
        // The `30` of `since the options are 28, 29, and 30`.
        let ends_numbers = |at: usize| {
            let before = said.working[..at].last().filter(|before| before.is_reason && before.has_prose());
            is_number(&said.working[at].text)
                && before
                    .and_then(|before| before.text.rsplit_once(','))
                    .is_some_and(|(_, last)| is_number(last.trim()))
        };
        let is_listed = |(at, clause): &(usize, &Clause)| {
            let is_joined = match clause.link {
                Link::Stop => true,
                _ if clause.text.contains('\n') && !clause.is_later => true,
                Link::Or => clause.opens_sentence,
                Link::Comma => self.wanted == Wanted::All && clause.is_beside,
                Link::And => clause.is_set_off && !clause.is_later && !ends_numbers(*at),
                link => link == Link::Then && !clause.is_left && self.wanted == Wanted::All,
            };
            let next = said.working.get(at + 1);
            let goes_on = next.is_some_and(|next| matches!(next.link, Link::And | Link::Comma));
            is_joined && !goes_on && clause.is_after && !clause.is_conditional && !clause.has_prose()
        };
        let mut listed = said.working.iter().enumerate().filter(is_listed).map(|(_, clause)| clause).take(MOST_MOVES);
        // A number that is no move is working, but a position after `and` is not.
        let is_illegal = |clause: &Clause| {
            self.wanted == Wanted::All
                && clause.link == Link::And
                && clause.text.starts_with('(')
                && self.notation.legal_readings(&clause.text, self.solver).is_ok_and(|legal| legal.is_empty())
        };
        let opens_list = |clause: &&Clause| {
            clause.first_item().is_some_and(|item| {
                let legal = self.legal(item);
                legal.iter().any(&fails) || legal.is_empty() && item.starts_with('(') && !self.is_the_start(item)
            })
        };
        let may_open_list = |clause: &&Clause| {
            opens_list(clause)
                || self.wanted == Wanted::All && clause.is_beside && self.allusions(clause).iter().any(&fails)
        };
        let first = said.working.iter().rfind(|clause| !clause.is_after).filter(may_open_list);
        first.or_else(|| listed.find(|clause| is_illegal(clause) || self.mentions(clause).iter().any(&fails)))
    }

    /// The clause of working that may give a move that `is_missing`, and so bars a share of the marks.
    pub fn missing_move<'s>(&self, said: &'s Said, is_missing: impl Fn(&Position) -> bool) -> Option<&'s Clause> {
        // `Take 4 from the 12 heap, the 7 heap`.
        let names_a_heap = |clause: &Clause| {
            matches!(clause.form(), Form::Description | Form::Fragment)
                && !(clause.is_reason || clause.is_later || clause.is_left || clause.in_remark)
                && clause.is_after
                && clause.has(&[Heap])
                && (clause.has_digit() || clause.says(&["other"]))
        };
        let may_list = |it: &&Clause| !it.is_conditional && (!it.tells_of_play() || it.first_item().is_some());
        let mut clauses = said.working.iter().take(MOST_MOVES).filter(may_list);
        clauses.find(|it| names_a_heap(it) || self.mentions(it).iter().chain(&self.allusions(it)).any(&is_missing))
    }

    /// The legal moves that a clause, or an item of it, may mean.
    fn mentions(&self, clause: &Clause) -> Vec<Position> {
        let lines = text::statements(&clause.text).into_iter().map(|(_, line)| line);
        let items = lines.flat_map(|line| text::items(line).into_iter().map(|item| &line[item])).take(MOST_MOVES);
        // The `(13, 8)` of `(13, 8) = (8, 13)`.
        let subject = reader::cuts(&clause.text, |word| word.is(Relation)).next().map(|(subject, ..)| subject);
        let subject = subject.filter(|it| it.starts_with('(') || clause.is_beside);
        let texts = [&*clause.text].into_iter().chain(items).chain(clause.first_item()).chain(subject);
        texts.flat_map(|text| self.legal(text)).collect()
    }

    /// The legal moves that unknown words may tell of, as in `20 can be reduced to 19` and `diagonally to (11, 18)`.
    fn allusions(&self, clause: &Clause) -> Vec<Position> {
        if clause.is_reason || clause.is_later || clause.has(&[Not, Opponent, Loses]) {
            return Vec::new();
        }
        let all = Vec::from_iter(tokens(&clause.text).filter(|word| word.depth == 0));
        let tuples = all.windows(2).filter(|pair| pair[0].text == "(" && pair[0].spaced).take(MOST_MOVES);
        let tuples = tuples.map(|pair| clause.text[pair[0].start..pair[1].end()].to_owned());
        let numbers = Vec::from_iter(all.iter().filter(|word| word.shape == Shape::Number));
        let change = if let [from, .., to] = numbers[..] {
            Some(format!("{} {} {}", from.text, text::ARROW, to.text))
        } else {
            None
        };
        tuples.chain(change).flat_map(|text| self.legal(&text)).collect()
    }

    /// Whether a sentence goes back to the list after a word on later play, as in `4 -> 3, then copy. 5 -> 2`.
    fn resumes_list(&self, clause: &Clause, moves: &[Written]) -> bool {
        self.wanted == Wanted::All
            && clause.opens_sentence
            && clause.link == Link::Stop
            && !clause.has(&[Later, Me, Pronoun])
            && moves
                .first()
                .is_some_and(|it| it.target.is_ok() || has(&it.text, &[Arrow]) && !self.starts_elsewhere(it))
    }

    /// Whether an arrow leaves a position in brackets that is not the start.
    fn starts_elsewhere(&self, written: &Written) -> bool {
        let reader = PositionReader { notation: &self.notation.positions, solver: self.solver };
        matches!(text::sides(&text::tidy(&written.text))[..], [from, _] if from.starts_with('(')
            && reader.read(from).is_ok_and(|read| read.all.iter().flatten().all(|it| it != self.start())))
    }

    /// Whether an illegal move is more likely the start, or the name of one of its heaps.
    fn is_no_move(&self, written: &Written) -> bool {
        written.target.is_err()
            && (is_number(&written.text) && self.notation.positions.width() > 1
                || self.is_the_start(without_lead_in(&written.text)))
    }

    /// The legal moves that some text may mean. Text that cannot be read means none.
    fn legal(&self, text: &str) -> Vec<Position> {
        self.notation.legal_readings(text, self.solver).unwrap_or_default()
    }

    fn is_the_start(&self, text: &str) -> bool {
        let reader = PositionReader { notation: &self.notation.positions, solver: self.solver };
        reader.read(text).is_ok_and(|read| read.all.iter().flatten().any(|it| it == self.start()))
    }

    fn outcomes(&self) -> OutcomeGrammar<'_> {
        OutcomeGrammar { position: brief(self.start()), conventions: self.conventions }
    }

    fn start(&self) -> &Position {
        &self.notation.positions.start
    }

    /// Whether the text is what one of these moves leaves: the whole position, or the new heaps.
    fn is_left_by(&self, text: &str, moves: &[Written]) -> bool {
        let reader = PositionReader { notation: &self.notation.positions, solver: self.solver };
        let text = dropping_last(skipping(text, |word| word.is_any(&[Filler, Heap]) && word.is_prose()), |word| {
            word.is(Counter)
        });
        let Ok(readings) = reader.read(text) else { return false };
        let last = moves.iter().rev().take(64).flat_map(|written| &written.target);
        last.map(|target| difference(target, self.start()))
            .any(|new| readings.all.iter().flatten().any(|left| left.canonical_summands() == new))
    }

    /// Whether a remark is a calculation, as in `take 3 (31 mod 7)`, or the amount that a move takes, as in `28 (3)`.
    fn is_arithmetic(&self, clause: &Clause, moves: &[Written]) -> bool {
        let taken = || self.legal(&format!("take {}", clause.text));
        clause.link == Link::Bracket
            && !clause.has_prose()
            && !clause.has(&[Arrow])
            && (clause.says(&["mod", "%", "xor", "⊕"]) || taken().iter().any(|it| self.working(moves).reaches(it)))
    }

    /// Whether the text is `either 5`, and the last move is on one of two heaps of 5.
    fn names_twin_heaps(&self, text: &str, moves: &[Written]) -> bool {
        let (Some(size), Some(Written { target: Ok(target), .. })) = (after_words(text, "either"), moves.last()) else {
            return false;
        };
        matches!(&difference(self.start(), target)[..], [heap]
            if matches!(&heap.fields[..], [field] if field.to_string() == size)
                && self.start().summands.iter().filter(|other| *other == heap).count() == 2)
    }

    /// The first moves that the working of another kind of answer tells of.
    pub fn asserted(&self, working: &[Clause]) -> Vec<Opening> {
        self.working(&[]).asserted(working)
    }

    fn working<'w>(&'w self, moves: &'w [Written]) -> Working<'w> {
        Working { notation: self.notation, solver: self.solver, outcomes: self.outcomes(), moves }
    }
}

impl Grammar for MoveGrammar<'_> {
    type Conclusion = Said;

    fn read(&self, clause: &Clause) -> Result<(Said, Force), Misread> {
        let after_mover = self.start().mover.and_then(|mover| after_words(&clause.text, &mover.to_string()));
        let deed =
            after_mover.filter(|rest| rest.starts_with(char::is_alphabetic) && !self.notation.is_worded(&clause.text));
        let error = match self.notation.read(deed.unwrap_or(&clause.text), self.wanted, self.solver) {
            // Later play ends with its line, so the next must be read by itself.
            Ok(_)
                if self.wanted == Wanted::All
                    && clause.is_later
                    && !clause.opens_sentence
                    && clause.link != Link::Colon
                    && clause.text.contains('\n') =>
            {
                return Err(Misread::new("Write only first moves."));
            }
            Ok(mut moves) => {
                let start = clause.span.start + deed.map_or(0, |deed| clause.text.len() - deed.len());
                for written in &mut moves {
                    written.line += clause.line;
                    written.span = start + written.span.start..start + written.span.end;
                }
                self.working(&moves).refuse_same_turn(clause)?;
                let force = match () {
                    () if clause.is_later && !self.resumes_list(clause, &moves) || clause.is_conditional => {
                        Force::Aside
                    }
                    () if clause.has_prose() || has(&clause.text, &[Arrow]) => Force::Stated,
                    () => Force::Bare,
                };
                let outcome = moves.is_empty().then_some(Outcome::Losing);
                return Ok((Said { moves, outcome, ..Said::default() }, force));
            }
            Err(error) if error.is_final() => return Err(error),
            Err(error) => error,
        };
        let (said, force) = self.outcomes().read(clause).map_err(|_| error.clone())?;
        let force = if self.working(&[]).disowns_move(clause) && (clause.follows_move || is_of_the_move(clause)) {
            Force::Aside
        } else {
            force
        };
        // `The second player moves to u8 and wins` does not say that there is no move.
        let gives_a_move = clause.has(&[Take, Leave, Change, Bite, Add])
            && clause.has(&[And])
            && tokens(&clause.text).zip(tokens(&clause.text).skip(1)).any(|(before, word)| {
                matches!(word.shape, Shape::Name | Shape::Number) && !before.spells(&["nim-sum", "nim sum", "nimsum"])
            });
        if gives_a_move && said.class != OutcomeClass::Next {
            return Err(Misread::unclear(
                "This could give a move, or say that none wins. Write the move alone, or `none`.",
            ));
        }
        // `Winning moves:` is a heading, and a lone letter is as likely a slip.
        if clause.has(&[GoodMove]) && !clause.has(&[Not])
            || !clause.has_prose()
            || said.subject == Subject::Winner && clause.starts_with(&[Preposition])
        {
            return Err(error);
        }
        let class = self.start().mover.map_or(said.class, |mover| said.class.started_by(mover));
        let may_be_reached = !clause.has(&[Opponent])
            && (said.subject == Subject::Position
                || clause.in_remark
                || clause.follows_move
                || matches!(clause.link, Link::Then | Link::Where));
        let outcome = Some(Outcome::losing_if(class != OutcomeClass::Next));
        let class = Some(class).filter(|_| !clause.follows_move && clause.link != Link::Otherwise);
        Ok((Said { class, outcome, may_be_reached, ..Said::default() }, force))
    }

    fn join(&self, said: &mut Said, other: Said, clause: &Clause) -> bool {
        if let Some(outcome) = other.outcome {
            said.class = match (said.class, other.class) {
                // `The first player loses or draws`.
                (Some(_), Some(_)) if clause.link == Link::Or => None,
                (Some(one), Some(other)) if one != other && said.moves.is_empty() => return false,
                (one, other) => one.or(other),
            };
            let so_far = if said.moves.is_empty() { said.outcome } else { Some(Outcome::Winning) };
            return so_far == Some(outcome) || other.may_be_reached && !said.moves.is_empty();
        }
        if said.outcome == Some(Outcome::Losing) || clause.link == Link::Or && clause.is_reason {
            return false;
        }
        // `Change the 9 to a 1, so take 16` began with values, not with a move.
        if clause.link == Link::Therefore && said.moves.iter().any(|written| written.target.is_err()) {
            return false;
        }
        let is_known = |written: &Written| {
            written.target.is_ok() && said.moves.iter().rev().take(64).any(|known| known.target == written.target)
        };
        let restates = clause.is_left || clause.in_remark && !clause.has(&[Also]) && clause.link != Link::Or;
        if restates && !said.moves.is_empty() {
            // `Take 1 to reach (42, 2), or take 9` goes on to another move.
            if clause.is_left && clause.has(&[Take, Change, Bite, Add]) && other.moves.first().is_some_and(is_known) {
                said.moves.extend(other.moves.into_iter().skip(1));
                return true;
            }
            return other.moves.iter().all(is_known)
                || self.names_twin_heaps(&clause.text, &said.moves)
                || self.is_left_by(&clause.text, &said.moves)
                || other.moves.iter().all(|written| written.target.is_err())
                    && self.is_arithmetic(clause, &said.moves);
        }
        // In `because u9 -> u11` and `because 1 + 6 makes 7`, what is no first move is the reason itself.
        let opens_reason = clause.link == Link::Because && !clause.is_instance && !clause.starts_with(&[Action]);
        let is_reason = opens_reason || clause.is_reason && ends_a_calculation(clause);
        if is_reason && !said.moves.is_empty() && matches!(other.moves[..], [Written { target: Err(_), .. }]) {
            return !(opens_reason && tells_own_move(clause));
        }
        if clause.is_later && !said.moves.is_empty() {
            said.resumed_at.get_or_insert(clause.span.start);
        }
        // The `7` of `nim-sum: 7`.
        let is_quantity = clause.link == Link::Colon
            && !said.moves.is_empty()
            && clause.text.bytes().all(|byte| byte.is_ascii_digit());
        said.moves.extend(other.moves.into_iter().filter(|written| !is_quantity || written.target.is_ok()));
        true
    }

    fn is_working(&self, said: &Said, clause: &Clause) -> bool {
        self.working(&said.moves).allows(clause)
    }

    fn is_idle(&self, said: &Said, fragment: &Clause) -> bool {
        self.working(&said.moves).is_idle(fragment, self.wanted)
    }

    fn is_contrast(&self, said: &Said, _: &Clause, denial: &Clause) -> bool {
        let Some(other) = denial.ruled_out().filter(|_| (1..=MOST_MOVES).contains(&said.moves.len())) else {
            return false;
        };
        let identity = |position: &Position| self.solver.identity(position).ok();
        let others = self.legal(other);
        // In `take 4, not 4` the number may be an amount.
        let differs = |written: &Written| {
            (is_number(&written.text) || !is_number(other))
                && written.target.as_ref().is_ok_and(|target| others.iter().all(|it| identity(it) != identity(target)))
        };
        !others.is_empty() && said.moves.iter().all(differs)
    }

    fn may_complete(&self, said: &Said, clause: &Clause) -> bool {
        let is_result = clause.is_left || matches!(clause.link, Link::Therefore | Link::Then);
        let may_be_a_deed = clause.form() != Form::Sentence || clause.has(&[Take]);
        !said.moves.is_empty() && clause.says_more() && !is_result && may_be_a_deed
    }
}
