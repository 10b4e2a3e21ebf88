//! What may stand beside a formula or a strategy without being a part of it.

use super::grammar::{Expression, ExpressionGrammar, LONGEST_IN_WORDS, Purpose};
use crate::answers::reader::Role::*;
use crate::answers::reader::{
    Clause, Force, Form, Link, Misread, Shape, Token, Understood, after, dropping_last, skipping, tokens, words,
};
use crate::answers::value::goes_on_calculating;
use crate::language::term::{Function, Operator, Term, TermKind};
use crate::language::value::brief;

/// Whole numbers that differ do so by this much.
const ANY_MARGIN: [&str; 6] =
    ["at least 1", "at least one", "1 or more", "one or more", "some positive amount", "a positive amount"];

/// Whether the text is the number of a theorem, such as `2.1`.
fn is_numbered(text: &str) -> bool {
    text.split_once('.').is_some_and(|(chapter, item)| chapter.parse::<u8>().is_ok() && item.parse::<u8>().is_ok())
}

/// Whether it is the `residues mod 2` of `x = y as residues mod 2`, which changes what the formula says.
fn gives_a_sense(clause: &Clause) -> bool {
    let is_modulus = |word: Token| word.spells(&["mod", "modulo"]) || matches!(word.shape, Shape::Number | Shape::Name);
    let mut words = tokens(&clause.text);
    words.next().is_some_and(|noun| noun.spells(&["residues", "remainders", "parities"])) && words.all(is_modulus)
}

impl ExpressionGrammar {
    pub(super) fn explains(&self, expression: &Expression, clause: &Clause) -> bool {
        if clause.is_general() || clause.vouches() && clause.link != Link::Otherwise {
            return true;
        }
        if clause.link == Link::Because && gives_a_sense(clause) {
            return false;
        }
        let has_maths = clause.has_digit() || self.has_variable(&clause.text);
        let is_case = clause.has(&[If, Otherwise]) || clause.is_conditional || clause.link == Link::Otherwise;
        // It may be the very case that the others leave out.
        if is_case && expression.term.find(|term| matches!(term.kind(), TermKind::Abort(_))).is_some() {
            return false;
        }
        // `x = y, so the first player wins` says the opposite of the bare condition.
        let is_about_it =
            clause.link != Link::Otherwise && !clause.has(&[Otherwise]) && (clause.is_beside || !clause.is_conditional);
        if is_about_it
            && self.asks_for_a_condition()
            && !expression.is_sided
            && self.says_who_wins(clause) == Some(Term::literal(false))
        {
            return false;
        }
        if (!clause.is_reason || clause.link == Link::Otherwise) && self.may_add_to(expression, clause, has_maths) {
            return false;
        }
        if matches!(self.purpose, Purpose::Formula(_))
            && !(self.asks_for_a_condition()
                && (clause.opens_sentence || clause.is_conditional)
                && !clause.starts_with(&[Add]))
            && (goes_on_calculating(clause) || clause.text.starts_with("mod "))
        {
            return false;
        }
        // `The Grundy value is its parity` gives the formula again.
        let restates = clause.is_after
            && clause.opens_sentence
            && !self.asks_for_a_condition()
            && clause.starts_with(&[Filler])
            && !clause.says(&["this", "that", "it"]);
        if restates && self.named(&clause.text).is_some_and(|(_, force)| force == Force::Stated) {
            return false;
        }
        let is_other_side = after(&clause.text, &[Otherwise]).is_none() && clause.link == Link::Otherwise && !has_maths;
        let may_narrow =
            clause.is_beside && (has_maths || clause.has(&[Quality])) || is_case && has_maths && !clause.has(&[Action]);
        let is_other_value = clause.text.len() <= LONGEST_IN_WORDS
            && self.named(&clause.text).is_some_and(|(_, force)| force == Force::Aside)
            && !clause.is_beside;
        let illustrates =
            (clause.in_remark || clause.link == Link::Therefore) && clause.text.ends_with("..") && !clause.has_prose();
        clause.is_reason
            || illustrates
            || clause.is_later
            || is_other_side
            || is_other_value && clause.has_prose()
            || clause.has_prose() && !may_narrow
    }

    /// Refuses `If x = y, mirror and win`. What is said of the cases where a bare condition holds may turn it round.
    pub(super) fn refuse_another_side(&self, read: &Understood<Expression>) -> Result<(), Misread> {
        if read.conclusion.is_sided || !matches!(self.question().kind(), TermKind::Call(Function::Losing, _)) {
            return Ok(());
        }
        let favours_second = |clause: &Clause| {
            let is_bad_news = clause.has(&[Loses, NoMove, Not]);
            clause.has(&[Second, Previous]) && clause.has(&[Wins, Source, Later, Auxiliary]) && !is_bad_news
                || is_bad_news != clause.has(&[Opponent])
                    && !clause.has(&[Second])
                    && (is_bad_news || clause.has(&[Action, Later, Source, Wins]))
                || self.says_who_wins(clause).is_some()
        };
        let points_back =
            |clause: &Clause| clause.link == Link::Then && clause.is_later || clause.says(&["here", "these", "those"]);
        let goes_on = |clause: &&Clause| {
            (points_back(clause) || !clause.opens_sentence && !clause.is_later)
                && !(clause.link >= Link::Because || clause.has(&[If, Otherwise]) || favours_second(clause))
        };
        let may_turn = |clause: &&Clause| {
            clause.is_conditional && clause.is_beside && !clause.in_remark && clause.has_prose()
                || points_back(clause)
                    && clause.has(&[Me, Mover, First, Opponent])
                    && (!clause.has(&[Later]) || clause.has(&[Not]))
                    && !clause.vouches()
                || clause.is_beside && clause.has(&[Mover, First]) && clause.has(&[Source]) && clause.has(&[Action])
                || tokens(&clause.text).any(|word| word.is(Wins) && word.is(Verb))
        };
        let found = read.working.iter().filter(|clause| clause.is_after).take_while(goes_on).find(may_turn);
        // In `the opponent moves and loses`, the verb has the subject before it.
        let opponent_loses = read.working.windows(2).find_map(|pair| {
            let subject = tokens(&pair[0].text).find(|word| word.is_any(&[Me, Mover, First, Second, Opponent]))?;
            let is_loss = pair[1].link == Link::And && pair[1].has(&[Loses]) && !pair[1].has(&[Not, Me, Mover, First]);
            let is_of_these =
                pair[0].is_after && !pair[0].is_reason && !pair[0].opens_sentence && pair[0].link != Link::Otherwise;
            (is_of_these && is_loss && pair[1].has(&[Verb]) && subject.is_any(&[Second, Opponent])).then_some(&pair[1])
        });
        found.or(opponent_loses).map_or(Ok(()), |clause| {
            Err(Misread::unclear("This may say when the player to move wins. Say when they lose.").at(clause.line))
        })
    }

    /// Refuses `a exceeds b by 1` and `divisible by 4 and by 3`, whose `by` opens no reason.
    pub(super) fn refuse_margin(&self, answer: &str, read: &Understood<Expression>) -> Result<(), Misread> {
        use Operator::{Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual};
        let is_unequal = |term: &Term| {
            matches!(
                term.kind(),
                TermKind::Not(_) | TermKind::Binary(Greater | GreaterOrEqual | Less | LessOrEqual | NotEqual, ..)
            )
        };
        let opens_amount = |first: Token| {
            first.shape == Shape::Number
                || first.is(Quality)
                || first.spells(&["single", "multiple", "power", "factor"])
                || words::number(first.text).is_some()
                || self.has_variable(first.text)
        };
        let is_margin = |clause: &&Clause| {
            tokens(&answer[..clause.span.start]).last().is_some_and(|link| link.spells(&["by"]))
                && tokens(skipping(&clause.text, |word| word.is(Filler))).next().is_some_and(opens_amount)
                && (clause.has_number()
                    || self.has_variable(&clause.text)
                    || clause.says(&["single", "number", "amount"]))
                && !clause.has(&[Source, Action, Relation])
                && !clause.says(&["nim", "⊕", "xor", "cases"])
                && !(is_numbered(&clause.text)
                    || ANY_MARGIN.contains(&dropping_last(&clause.text, |it| it.is(Counter))))
        };
        let compares = matches!(self.purpose, Purpose::Formula(_)) && read.conclusion.term.find(is_unequal).is_some();
        let goes_on = |clause: &Clause| {
            let before = dropping_last(&answer[..clause.span.start], |word| word.spells(&["by"]));
            tokens(before).last().is_some_and(|word| word.is(And))
        };
        let first = read.working.iter().find(|clause| clause.is_after);
        let is_only_an_amount = |clause: &Clause| {
            let amount = dropping_last(&clause.text, |it| it.is(Counter));
            self.asks_for_a_condition() && (amount.parse::<u64>().is_ok() || words::number(amount).is_some())
        };
        first.filter(|clause| compares || goes_on(clause) || is_only_an_amount(clause)).filter(is_margin).map_or(
            Ok(()),
            |margin| {
                let advice = if compares { "Write the difference with `-`." } else { "Write each condition in full." };
                let message = format!("`by {}` is not understood here. {advice}", brief(&margin.text));
                Err(Misread::unclear(message).at(margin.line))
            },
        )
    }

    pub(super) fn says_who_wins(&self, clause: &Clause) -> Option<Term> {
        self.verdict(Some(&clause.text).filter(|text| text.len() <= LONGEST_IN_WORDS)?)
    }

    /// Whether unread working may add a case or a limit, or say what the expression stands for.
    fn may_add_to(&self, expression: &Expression, clause: &Clause, has_maths: bool) -> bool {
        let is_other_side = clause.link == Link::Otherwise;
        let verdict = self.says_who_wins(clause);
        let form = clause.form();
        match &self.purpose {
            // In `amount to take: n mod 4`, the number is not the position that is left.
            Purpose::Strategy(_) => {
                let is_number = !matches!(expression.term.kind(), TermKind::Collection(..) | TermKind::If(..));
                let is_amount = is_number && (!clause.is_after || clause.says(&["many", "amount"]));
                let loses = clause.opens_sentence
                    && clause.has(&[Loses])
                    && clause.has(&[Verb])
                    && !clause.has(&[Not, Opponent, Pronoun, Second]);
                // The strategy covers every turn, so `later take one` is a second one.
                let is_own_deed = clause.is_after
                    && !clause.is_left
                    && !clause.is_conditional
                    && !clause.has(&[Opponent, Pronoun, Is]);
                let is_sized = clause.has_number() || clause.says(&["whole", "single"]);
                is_own_deed && is_sized && clause.has(&[Take, Leave]) && !self.has_variable(&clause.text)
                    || !clause.is_later
                        && (clause.has(&[Take]) && (is_amount || clause.is_after && clause.has_number()) || loses)
            }
            _ if is_other_side
                && self.asks_for_a_condition()
                && let Some(verdict) = verdict =>
            {
                verdict == Term::literal(true) && !expression.is_sided
            }
            // `Zero does not count` and `squares are included` change which numbers are meant.
            _ if self.asks_for_a_condition()
                && clause.is_after
                && clause.opens_sentence
                && !clause.has(&[Take, Plays, Leave, Opponent])
                && (clause.says(&["included", "excluded", "belong", "belongs", "set", "gaps"])
                    || clause.has(&[Not]) && clause.says(&["count"])) =>
            {
                true
            }
            // After `For the second player`, `winning` is said of that player.
            _ if clause.has(&[Second]) && clause.starts_with(&[Preposition]) && !clause.has(&[Wins, Loses, Action]) => {
                true
            }
            // A player who does nothing is named as the one who gains.
            _ if verdict.is_none()
                && clause.has(&[First, Second])
                && (!clause.has(&[Action, Topic, Later, If]) || clause.says(&["last"]) && !clause.has(&[Second]))
                && !clause.has_digit() =>
            {
                true
            }
            _ if verdict.is_some() || clause.tells_of_play() || form == Form::Citation => false,
            _ if clause.has(&[Wins, Loses, ClassN, ClassP])
                && !expression.is_sided
                && !clause.has(&[Action, Later]) =>
            {
                self.asks_for_a_condition()
            }
            _ => {
                let is_apart = clause.opens_sentence || clause.link == Link::Then && clause.is_later;
                let picks_heaps = clause.has(&[Heap]) && clause.has(&[Quality]) && !clause.has(&[Action]);
                let is_about_size = has_maths
                    || picks_heaps
                    || clause.has_number()
                    || clause.says(&["must", "has to", "have to", "need to", "needs to"])
                    || clause.has(&[Quality]) && (clause.has(&[Auxiliary]) || !self.asks_for_a_condition())
                    || form == Form::Order && clause.link == Link::Then;
                clause.is_after
                    && is_apart
                    && is_about_size
                    && (!clause.has(&[Not, Leave]) || picks_heaps)
                    && !clause.says(&["move", "moves", "period"])
                    && !clause.starts_with(&[Me])
                    && (form != Form::Order || !self.asks_for_a_condition())
            }
        }
    }
}
