//! What may stand beside some moves: it may not add a move, finish one, or say that one loses.

use rustc_hash::FxHashSet;

use super::describe::difference;
use super::list::{MoveNotation, Wanted, Written, is_number};
use super::position::PositionReader;
use super::text;
use super::words::is_calculation;
use crate::answers::outcome::{OutcomeGrammar, Subject, offers_a_move};
use crate::answers::reader::Role::*;
use crate::answers::reader::words::{number, rank};
use crate::answers::reader::{self, Clause, Form, Grammar, Link, Misread, Shape, Token, skipping, tokens};
use crate::answers::text::split;
use crate::games::solve::Solver;
use crate::language::value::{OutcomeClass, Position, Side, brief};

/// Working is compared with so many of the last moves, which keeps reading linear.
pub(super) const MOST_MOVES: usize = 64;

pub(super) struct Working<'a> {
    pub notation: &'a MoveNotation,
    pub solver: &'a Solver<'a>,
    pub outcomes: OutcomeGrammar<'a>,
    /// There are none if the answer says `none`.
    pub moves: &'a [Written],
}

/// A first move that working tells of.
pub(crate) struct Opening {
    pub text: String,
    /// The legal moves that it may mean.
    pub targets: Vec<Position>,
    /// Whether its link, such as `leaving`, makes it the position reached.
    pub is_left: bool,
    /// Whether it is legal, or can be meant as nothing but a move.
    pub is_certain: bool,
}

impl Opening {
    /// Whether it is put as the position reached. What one picks may be an amount or a square.
    pub fn is_a_position(&self) -> bool {
        self.is_left
            || tokens(&self.text).any(|word| word.is(Leave) && !word.spells(&["pick", "choose"]))
            || !self.targets.is_empty() && self.text.ends_with(')')
    }
}

/// Whether it is the `leaves 3` of `31 divided by 7 leaves 3`.
pub(super) fn ends_a_calculation(clause: &Clause) -> bool {
    let verb = tokens(&clause.text).next();
    clause.link == Link::Comma && !clause.is_set_off && verb.is_some_and(|verb| verb.spells(&["leaves", "makes"]))
}

/// Whether a reason says what the first move does, as `it leaves 35` does and `1 + 6 makes 7` does not.
pub(super) fn tells_own_move(clause: &Clause) -> bool {
    let deeds = [Take, Leave, Add, Change, Bite];
    let mut subject = tokens(&clause.text).take_while(|word| !word.is_any(&deeds));
    // `You can make 7` is a plan, and `it leaves 0 mod 7` a remainder.
    let is_a_plan = clause.says(&["can", "want to"]) && clause.says(&["make", "reach"]);
    let is_a_remainder = clause.says(&["mod"]) || clause.text.ends_with("leaves 0");
    clause.has(&deeds)
        && !(is_a_plan || is_a_remainder)
        && subject.all(|word| word.shape == Shape::Word && !word.is(Opponent) && !word.spells(&["always"]))
}

/// Whether it is `then the opponent moves` between two moves, and does not just end the line of the first.
pub(super) fn passes_turn(clause: &Clause, moves: &[Written]) -> bool {
    let mut words = tokens(skipping(&clause.text, |word| word.is(Filler)));
    let follows = |it: &Written| it.span.start > clause.span.start && (clause.opens_sentence || it.line == clause.line);
    clause.is_later
        && clause.is_after
        && words.next().is_some_and(|subject| subject.is_any(&[Opponent, Second, Pronoun]))
        && words.next().is_some_and(|verb| verb.is_any(&[Plays, Action]))
        && moves.iter().rev().take(MOST_MOVES).any(follows)
}

/// Whether it speaks of the other player. The `second` of `the second heap` and `from the second` does not.
fn names_other_player(clause: &Clause) -> bool {
    let words = Vec::from_iter(tokens(&clause.text).filter(|word| !word.spells(&["the"])));
    let counts = |at: usize| {
        !words[at].says_player()
            && (words.get(at + 1).is_some_and(|next| next.is_any(&[Heap, Counter]))
                || words[..at].last().is_some_and(|before| before.spells(&["from"])))
    };
    (0..words.len()).any(|at| words[at].is(Opponent) || words[at].is(Second) && !counts(at))
}

/// Whether it gives the outcome of a move that has no verb, as in `(2, 2), an N-position` and `(2, 2). This loses`.
pub(super) fn is_of_the_move(clause: &Clause) -> bool {
    clause.link == Link::Comma && clause.form() == Form::Description && clause.has(&[ClassN])
        || clause.says(&["this", "these"]) && clause.says(&["lose", "loses"]) && !clause.says(&["position"])
}

/// Whether a clause is meant as a move even if it is no legal one. An arrow or `leaving` alone may be a step of a
/// calculation, as in `5 -> 101` and `the 5s cancel, leaving (1, 2, 4)`.
fn is_offered(clause: &Clause, before: Option<&Clause>) -> bool {
    let is_in_binary = matches!(text::sides(&text::tidy(&clause.text))[..], [number, digits]
        if u64::from_str_radix(digits, 2).is_ok_and(|value| number.parse() == Ok(value)));
    clause.has(&[Take, Leave, Change, Bite, Add, GoodMove, Plays]) && !ends_a_calculation(clause)
        || (is_led_up_to(clause, before) || clause.link == Link::Therefore) && !is_in_binary
}

fn is_led_up_to(clause: &Clause, before: Option<&Clause>) -> bool {
    before.is_none_or(|before| {
        before.is_after != clause.is_after || clause.link == Link::Colon && before.has(&[GoodMove, Plays])
    })
}

/// Whether an offered clause can only be a first move, and not an aim, a rule of the game or a smaller example.
fn is_surely_a_move(clause: &Clause, before: Option<&Clause>, next: Option<&Clause>) -> bool {
    let goes_on = next.is_some_and(|next| {
        matches!(next.link, Link::And | Link::Comma | Link::Where) && (next.has_digit() || next.has(&[Opponent]))
            || next.link == Link::Because && clause.has(&[Arrow]) && clause.text.ends_with(')')
    });
    let is_on_a_heap = clause.link == Link::Therefore && !clause.text.ends_with(')');
    let is_one_item = text::items(&clause.text).len() == 1;
    // `Knock down 5 and 6` may name places.
    let is_cut = next.is_some_and(|next| next.link == Link::And && is_number(&next.text));
    let is_a_plan = clause.says(&["can", "will", "reach", "aim for"]);
    !(is_calculation(&clause.text) || is_cut || is_a_plan || clause.is_instance && clause.has(&[Arrow]))
        && (clause.has(&[Take, Add, Bite]) || is_one_item && !goes_on && (is_led_up_to(clause, before) || is_on_a_heap))
}

impl Working<'_> {
    pub fn reaches(&self, position: &Position) -> bool {
        self.moves.iter().rev().take(MOST_MOVES).any(|written| written.target.as_ref() == Ok(position))
    }

    /// Refuses working that disowns the moves, or makes one in another way, as `5 -> 2, by taking 2` does.
    pub fn check(&self, working: &[Clause]) -> Result<(), Misread> {
        if let Some(clause) = working.iter().find(|clause| self.disowns_move(clause)) {
            let message = format!("`{}` seems to say that your move loses.", brief(&clause.text));
            return Err(Misread::unclear(message).at(clause.line));
        }
        // In `and others like (4, 7)` the examples are no reason.
        let adds_more = |pair: &&[Clause]| {
            let is_a_name = matches!(pair[0].form(), Form::Citation | Form::Description | Form::Fragment | Form::Empty);
            pair[0].is_after
                && !pair[0].is_reason
                && !pair[0].is_left
                && is_a_name
                && pair[1].is_instance
                && pair[1].has_digit()
        };
        if let Some([_, more]) = working.windows(2).find(adds_more) {
            let message =
                format!("It is not clear whether `{}` is meant as a move. Write only the moves.", brief(&more.text));
            return Err(Misread::unclear(message).at(more.line));
        }
        let is_a_way = |clause: &&Clause| clause.link == Link::Because && clause.starts_with(&[Take, Change, Add]);
        let ways: Vec<Clause> = working.iter().filter(is_a_way).cloned().collect();
        let is_another = |targets: &[Position]| !targets.is_empty() && !targets.iter().any(|it| self.reaches(it));
        match self.asserted(&ways).into_iter().find(|way| is_another(&way.targets)) {
            Some(Opening { text: way, .. }) => {
                Err(Misread::unclear(format!("`{way}` is not the move that you give. Keep the one that you mean.")))
            }
            None => Ok(()),
        }
    }

    /// Refuses `then take 1 from 3` where that is a first move too, and no other player has moved.
    pub fn refuse_same_turn(&self, clause: &Clause) -> Result<(), Misread> {
        let is_at_once = clause.link == Link::Then && clause.is_later && !clause.is_conditional && !clause.is_left;
        let is_a_plan = clause.has(&[Later, Me, Pronoun]) || is_number(&clause.text);
        if is_at_once && !is_a_plan && self.moves.iter().any(|written| written.target.is_ok()) {
            let text = brief(&clause.text);
            return Err(Misread::Ambiguous(format!(
                "`{text}` could be a first move or a later one. Write only first moves."
            )));
        }
        Ok(())
    }

    /// Whether a clause after a move says that the move loses, or leaves the opponent a win.
    pub fn disowns_move(&self, clause: &Clause) -> bool {
        let is_of_what_is_left = clause.is_left
            || matches!(clause.link, Link::Then | Link::Comma) && clause.follows_move
            || is_of_the_move(clause);
        let Ok((said, _)) = self.outcomes.read(clause) else { return false };
        !clause.is_later
            && !clause.is_conditional
            && match said.subject {
                _ if clause.has(&[Opponent]) => said.class == OutcomeClass::Previous && clause.follows_move,
                Subject::Position if clause.has(&[ClassN]) => said.class == OutcomeClass::Next && is_of_what_is_left,
                Subject::Position => is_of_the_move(clause) || clause.starts_with(&[Verb]) && clause.has(&[Loses]),
                Subject::Player { wins: false } => {
                    clause.has(&[First]) && clause.link == Link::Therefore
                        || clause.has(&[Me]) && clause.link == Link::And
                }
                _ => false,
            }
    }

    /// The first moves that the clauses tell of.
    pub fn asserted(&self, working: &[Clause]) -> Vec<Opening> {
        let opens = |clause: &Clause| {
            !clause.is_later && !clause.is_conditional && !clause.has(&[Not]) && !names_other_player(clause)
        };
        let tells = |clause: &Clause| {
            clause.is_left
                || clause.has(&[Take, Leave, Change, Bite, Add, Arrow])
                || (clause.has(&[GoodMove]) || clause.link == Link::Where) && clause.text.ends_with(')')
        };
        let is_no_move = |at: usize| {
            !is_offered(&working[at], working[..at].last())
                && self.deed(&working[at..]).is_some_and(|(_, legal)| legal.is_empty())
        };
        let mut rest =
            (0..working.len()).skip_while(|&at| !(opens(&working[at]) && tells(&working[at])) || is_no_move(at));
        let first = rest.next();
        let others = rest.take_while(|&at| {
            let clause = &working[at];
            clause.link == Link::Or && opens(clause) && (tells(clause) || clause.says(&["from"]))
        });
        let opening = |at: usize| {
            let (clause, (text, targets)) = (&working[at], self.deed(&working[at..])?);
            let is_certain = !targets.is_empty() || is_surely_a_move(clause, working[..at].last(), working.get(at + 1));
            // `The second heap, counting from the right`, and the move that strategy stealing only supposes.
            let is_qualified = tokens(&clause.text).any(|word| rank(word.text).is_some())
                && working.get(at + 1).is_some_and(|next| !next.opens_sentence && !next.is_left)
                || working.iter().any(|clause| clause.says(&["steal", "steals", "stealing"]));
            Some(Opening { text, targets, is_left: clause.is_left, is_certain: is_certain && !is_qualified })
        };
        match first {
            Some(first) => [first].into_iter().chain(others).filter_map(opening).collect(),
            None => Vec::from_iter(self.bare_opening(working)),
        }
    }

    /// A legal move with no verb that stands straight after the conclusion, as in `first player: row 2, column 3`.
    fn bare_opening(&self, working: &[Clause]) -> Option<Opening> {
        let rest = &working[working.iter().position(|clause| clause.is_after)?..];
        let is_working = |it: &Clause| it.is_reason || it.is_later || it.is_conditional || is_calculation(&it.text);
        if is_working(&rest[0]) || is_number(&rest[0].text) || rest[0].has(&[Is, Auxiliary, Relation]) {
            return None;
        }
        let (text, targets) = self.deed(rest).filter(|(_, legal)| !legal.is_empty())?;
        Some(Opening { text, targets, is_left: false, is_certain: false })
    }

    /// The move that the first clause tells of, with its second half if that follows.
    fn deed(&self, clauses: &[Clause]) -> Option<(String, Vec<Position>)> {
        let read = |text: &str| {
            self.notation.legal_readings(&text::tidy(text), self.solver).ok().map(|legal| (brief(text), legal))
        };
        let (clause, next) = (&clauses[0], clauses.get(1).filter(|next| matches!(next.link, Link::And | Link::Comma)));
        // `Row 3, column 3` is cut at its comma.
        let square = next.filter(|next| next.link == Link::Comma && next.says(&["row", "column"]));
        let square = square.and_then(|next| read(&format!("{}, {}", clause.text, next.text)));
        if let Some(square) = square.filter(|(_, legal)| !legal.is_empty()) {
            return Some(square);
        }
        let mut pieces = split(&clause.text, |before, rest| text::word_at(before, rest, &["and"]))
            .into_iter()
            .map(|piece| &clause.text[piece])
            .chain(next.map(|next| &*next.text));
        let opening = pieces.next()?;
        let (text, legal) = read(&clause.text).or_else(|| read(opening))?;
        let reader = PositionReader { notation: &self.notation.positions, solver: self.solver };
        if let Some((more, others)) = pieces.next().and_then(read)
            && let ([one], [other]) = (&legal[..], &others[..])
            && let Ok(Some(both)) = reader.joint_move([(&text, one), (&more, other)])
        {
            // `4 -> 3, 6 -> 5` may be a list of moves.
            let is_one = next.is_none_or(|next| next.link == Link::And) && !clause.has(&[Arrow, GoodMove]);
            return Some((format!("{text} and {more}"), if is_one { vec![both] } else { vec![both, one.clone()] }));
        }
        Some((text, legal))
    }

    /// Whether an unread clause is working.
    pub fn allows(&self, clause: &Clause) -> bool {
        if self.names_another_winner(clause)
            || !clause.is_reason && (self.recasts(clause) || self.changes_the_list(clause))
        {
            return false;
        }
        let tells_of_play = clause.is_later
            || clause.is_conditional
            || clause.is_reason && (self.moves.is_empty() || clause.link == Link::Because);
        let has_matter = clause.has_prose() || clause.has(&[Relation]) || clause.is_reason;
        self.names_what_is_left(clause).unwrap_or_else(|| tells_of_play || has_matter && !self.may_be_a_move(clause))
    }

    /// Whether it makes a number an amount (`Take: 2`), adds to the amount, or gives the move to the other player.
    fn recasts(&self, clause: &Clause) -> bool {
        let form = clause.form();
        let other_side = match self.notation.positions.start.mover {
            Some(Side::Left) => "right's",
            Some(Side::Right) => "left's",
            None => "opponent's",
        };
        let is_a_label = matches!(form, Form::Fragment | Form::Description | Form::Empty);
        clause.has(&[Take])
            && !clause.has_number()
            && !clause.is_later
            && self.moves.iter().take(MOST_MOVES).any(|it| is_number(&it.text))
            || is_a_label && clause.has(&[Opponent, Second]) && (!clause.is_after || self.moves.is_empty())
            || is_a_label && clause.says(&[other_side]) && !clause.has(&[Mover, Wins, Loses])
    }

    /// Whether it says that the mover wins though there is no move, or loses in spite of one.
    fn names_another_winner(&self, clause: &Clause) -> bool {
        let said = self.outcomes.opens_with(clause).filter(|_| clause.has(&[First]));
        match self.moves {
            [] => said == Some(OutcomeClass::Next) || offers_a_move(clause),
            _ => said == Some(OutcomeClass::Previous),
        }
    }

    /// Whether a later sentence says that other moves win, that some of these do not, or that there are more of them.
    fn changes_the_list(&self, clause: &Clause) -> bool {
        if self.moves.is_empty()
            || clause.is_later
            || clause.is_conditional
            || clause.tells_of_play() && !clause.says(&["them"])
        {
            return false;
        }
        let words: Vec<Token> = tokens(&clause.text).collect();
        let count = |word: &Token| number(word.text).or(word.text.parse().ok());
        let miscounts = words.windows(2).any(|pair| {
            pair[1].text.ends_with("moves")
                && pair[1].is(GoodMove)
                && count(&pair[0]).is_some_and(|count| count > self.moves.len() + self.twins())
        });
        let of_these = clause.says(&["these", "those"]) || clause.text.ends_with("of them");
        let of_others = !of_these && clause.says(&["any", "every", "other", "others", "else", "rest"]);
        let of_some =
            of_these && (words[0].spells(&["one", "two", "three"]) || clause.says(&["some", "more", "avoid", "lose"]));
        let is_denied = clause.has(&[Not, NoMove]);
        let judges = words.iter().any(|word| word.is(Verb) && word.is(Wins) == of_others)
            && !clause.has(&[First, Second, Me, Pronoun, Mover])
            && !clause.has_digit()
            && clause.form() == Form::Sentence;
        let picks = self.moves.len() > 1
            && words.windows(2).any(|pair| {
                (rank(pair[0].text).is_some() || pair[0].spells(&["last"]))
                    && (pair[1].is_any(&[Is, Verb, Auxiliary]) || count(&pair[1]).is_some())
            });
        miscounts || clause.is_after && (picks || of_some || !is_denied && judges)
    }

    /// How many heaps of the start repeat an earlier one, so that a move on them may be counted again.
    fn twins(&self) -> usize {
        let heaps = &self.notation.positions.start.summands;
        heaps.len() - FxHashSet::from_iter(heaps).len()
    }

    /// Whether `(2, 2) is a P-position` or `the new position is (2, 2)` fits the moves, if the clause is of that form.
    fn names_what_is_left(&self, clause: &Clause) -> Option<bool> {
        let reader = PositionReader { notation: &self.notation.positions, solver: self.solver };
        let is_reached = |text: &str| {
            let readings = reader.read(Some(text).filter(|text| text.ends_with(')'))?).ok()?;
            Some(readings.all.iter().flatten().any(|position| self.reaches(position)))
        };
        let mut cuts = reader::cuts(&clause.text, |word| word.is(Is));
        let (subject, _, rest) = cuts.next().filter(|_| clause.is_after && !clause.is_later)?;
        match is_reached(subject) {
            Some(true) => Some(!clause.has(&[ClassN, Not])),
            _ => is_reached(rest).filter(|_| clause.says(&["new", "resulting", "now"])),
        }
    }

    /// Whether an unread clause may be one more move, or the rest of one.
    fn may_be_a_move(&self, clause: &Clause) -> bool {
        let is_deed =
            reader::after(skipping(&clause.text, |word| word.is(Filler)), &[Take, Change, Bite, Add]).is_some();
        if clause.has_digit() && (is_deed || clause.has(&[Arrow])) {
            return true;
        }
        let is_result = clause.is_left || matches!(clause.link, Link::Therefore | Link::Then);
        if !clause.is_after || clause.is_reason || self.moves.is_empty() || is_result || clause.tells_of_play() {
            return false;
        }
        let is_about_a_quantity = tokens(&clause.text)
            .any(|word| word.is_any(&[Noun, Topic, Quality, Relation]) && !word.is_any(&[Heap, Counter]));
        match clause.form() {
            Form::Order => {
                clause.link == Link::And && !clause.has(&[Leave]) || clause.says(&["other"]) && clause.has(&[Take])
            }
            Form::Sentence if !clause.has(&[Not, NoMove]) => {
                clause.says(&["more"]) && clause.says(&["moves"])
                    || clause.says(&["same"]) && clause.says(&["other", "others", "from", "time"])
                    || clause.has_digit() && !is_about_a_quantity
                    || clause.has(&[Verb]) && clause.has(&[Heap])
            }
            _ => false,
        }
    }

    /// Words with no numeral and no deed only describe the position. A move on one of two equal heaps can be made twice.
    pub fn is_idle(&self, fragment: &Clause, wanted: Wanted) -> bool {
        let start = &self.notation.positions.start;
        let is_doubled = |written: &Written| {
            let gone = written.target.as_ref().map(|target| difference(start, target)).unwrap_or_default();
            gone.iter().any(|heap| start.summands.iter().filter(|other| *other == heap).count() == 2)
        };
        if fragment.says(&["twice"]) {
            return wanted == Wanted::All && self.moves.last().is_some_and(is_doubled);
        }
        if fragment.text.contains("either ") && fragment.starts_with(&[Preposition]) && !fragment.has(&[Action]) {
            return self.moves.last().is_none_or(is_doubled);
        }
        let is_a_deed = fragment.has(&[Take, Add, Change]) || fragment.has(&[Heap]) && fragment.text.contains("ing ");
        let adds = fragment.link == Link::And || fragment.says(&["more", "extra", "etc", "and so on"]);
        self.moves.is_empty() || !(is_a_deed || adds || fragment.has_digit() || fragment.has(&[Turns]))
    }
}
