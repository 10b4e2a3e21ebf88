//! The grammar of who wins.

mod phrase;

use crate::answers::reader::Role::*;
use crate::answers::reader::lists;
use crate::answers::reader::{
    self, Clause, Force, Form, Grammar, Link, Misread, Shape, Token, Understood, has, tokens,
};
use crate::answers::text::squeezed;
use crate::course::Conventions;
use crate::language::value::OutcomeClass;

use phrase::{LONGEST_PHRASE, either, without_starter};
pub(crate) use phrase::{Said, Subject, by_turn, phrase};

/// Whether a clause says that there is a winning first move.
pub(crate) fn offers_a_move(clause: &Clause) -> bool {
    let good = tokens(&clause.text).find(|word| word.is(GoodMove) && word.is(Wins));
    good.is_some_and(|good| !good.text.ends_with("reply"))
        && clause.has(&[Is])
        && !(clause.has(&[Not, NoMove, Second, Opponent, If])
            || clause.is_conditional
            || clause.is_later
            || clause.follows_move)
        && !clause.says(lists::EVERY)
}

/// Whether two words name a player whose turn is not known: `player B`, `other person`, `Bob copies`.
fn names_a_stranger(pair: &[Token]) -> bool {
    let [word, next] = pair else { return false };
    let is_a_name = word.is_prose() && !word.is_known() && word.text.starts_with(char::is_uppercase);
    word.spells(&["player"]) && next.shape == Shape::Name && !next.spells(&["a"])
        || word.spells(&["other"]) && next.spells(&["person", "guy", "side"])
        || is_a_name && (next.is(Action) && next.is(Source) || next.spells(&["can"]))
}

pub(crate) struct OutcomeGrammar<'a> {
    /// As it is printed.
    pub position: String,
    pub conventions: &'a Conventions,
}

impl OutcomeGrammar<'_> {
    pub fn answer(&self, answer: &str) -> Result<Understood<Said>, Misread> {
        let answer = by_turn(answer, self.conventions, 1);
        let answer = if self.conventions.is_partisan { without_starter(&answer) } else { answer };
        let speaks_of_winning = has(&answer, &[Wins, Loses, ClassN, ClassP, Draw, First, Second]);
        let read = reader::read(self, &answer)
            .map_err(|error| if speaks_of_winning { error.into_unclear() } else { error })?;
        self.refuse_an_initial(&answer, &read)?;
        let says = |spellings: &[&str]| {
            let count = |text: &str| tokens(text).filter(|word| word.spells(spellings)).count();
            count(&answer)
                > read.working.iter().filter(|clause| clause.is_later).map(|clause| count(&clause.text)).sum()
        };
        let names_a_player = tokens(&answer)
            .any(|word| word.is_any(&[ClassN, ClassP]) || word.spells(&["n", "p"]) || word.says_player());
        if says(&["i", "me", "i'll"]) && says(&["you", "you'll"]) && !names_a_player {
            return Err(Misread::unclear("It is not clear which of `I` and `you` moves first."));
        }
        if self.may_be_of_another(&answer, &read) {
            return Err(Misread::unclear("It is not clear which player is said to win or lose. Name the winner."));
        }
        let is_first = read.conclusion.class == OutcomeClass::Next && !self.conventions.is_partisan;
        let sequel = read.working.iter().find(|clause| clause.is_after && !clause.is_reason);
        if is_first && sequel.is_some_and(|clause| reader::concedes(&answer[clause.span.start..])) {
            return Err(either());
        }
        let tells = |turn: &dyn Fn(&Clause) -> bool| read.working.iter().any(turn);
        let starts = tells(&|clause| clause.has(&[First]) || clause.says(&["starting"]));
        if matches!(read.conclusion.class, OutcomeClass::Left | OutcomeClass::Right)
            && starts != tells(&|clause| clause.has(&[Second]))
        {
            return Err(Misread::unclear("This may say who wins for one order of play only."));
        }
        match self.is_of_other_sizes(&read.working) {
            true => Err(Misread::unclear("The numbers after `with` may be another position. Say just who wins.")),
            false => Ok(read),
        }
    }

    /// Whether `he wins`, or a verb with no subject, may speak of someone other than the player to move.
    fn may_be_of_another(&self, answer: &str, read: &Understood<Said>) -> bool {
        let before = Vec::from_iter(read.working.iter().filter(|clause| !clause.is_after));
        let mut working = read.working.iter().map(|clause| &clause.span).peekable();
        let said = Vec::from_iter(tokens(answer).filter(|word| {
            while working.next_if(|span| span.end <= word.start).is_some() {}
            word.shape == Shape::Word && working.peek().is_none_or(|span| word.start < span.start)
        }));
        let says = |spellings: &[&str]| said.iter().any(|word| word.spells(spellings));
        let has_pronoun = says(&["he", "she", "they", "he'll", "she'll", "they'll"]);
        let opening = said.iter().find(|word| !word.is_any(&[Therefore, And, Then, Because]));
        let wins = read.conclusion.class == OutcomeClass::Next;
        // `It's losing` is said of the position, but `it's a win` may be anyone's.
        let has_no_subject = |word: &Token| {
            word.is_any(&[Verb, Auxiliary, Is]) && (wins || !word.spells(&["it's"])) || word.spells(&["who"])
        };
        match read.conclusion.subject {
            // `I go first and they win`.
            Subject::Winner => return has_pronoun && says(&["i", "we"]) && !said.iter().any(Token::says_player),
            Subject::Position if opening.is_some_and(has_no_subject) => {}
            // `The second player can copy, thus winning`.
            Subject::Position
                if read.conclusion.class == OutcomeClass::Next
                    && says(&["thus", "and"])
                    && says(&["winning"])
                    && !says(&["it", "it's", "position"]) => {}
            Subject::Pronoun { .. } => {}
            _ => return false,
        }
        // `Left moves and wins. Right moves and wins.` speaks of whoever is to move.
        let names = |side: &str| read.working.iter().any(|clause| clause.says(&[side]));
        if names("left") && names("right") && said.iter().filter(|word| word.is(Verb)).count() == 2 {
            return false;
        }
        let names_first = before.iter().any(|clause| clause.has(&[First, Mover]));
        let is_other = |word: &Token| {
            word.is_any(&[Second, Previous, Opponent])
                || self.conventions.is_partisan && word.spells(&["left", "right", "left's", "right's", "l", "r"])
                || word.is(Me) && has_pronoun && !names_first
        };
        // In `equalise, mirror the opponent, and win`, the one who opens is the subject throughout.
        let opens = before.first().and_then(|first| tokens(&first.text).find(|word| !word.is_any(&[Filler, First])));
        let has_opened = wins
            && (names_first || !has_pronoun)
            && opens.is_some_and(|verb| verb.is(Action) && !verb.is_any(&[Source, Plays]));
        before.iter().any(|clause| {
            let words = Vec::from_iter(tokens(&clause.text));
            if has_opened && words.first().is_some_and(|verb| verb.is(Action) && verb.is(Source)) {
                return false;
            }
            let is_player = |at: &usize| {
                let counts = words[*at].is_any(&[First, Second])
                    && !words[*at].says_player()
                    && words.get(at + 1).is_some_and(|next| next.is_any(&[Heap, Counter]));
                !counts && (words[*at].is_any(&[First, Mover, Me]) || is_other(&words[*at]))
            };
            // One who acts on the other and then `wins` is the subject. One who then `loses` may be either.
            let most = if wins { 1 } else { words.len() };
            let replies = |pair: &[Token]| is_other(&pair[0]) && (pair[1].is(Source) || pair[1].spells(&["can"]));
            (0..words.len()).filter(is_player).take(most).any(|at| is_other(&words[at]))
                || words.windows(2).any(|pair| replies(pair) || names_a_stranger(pair))
        })
    }

    /// Refuses a conclusion that rests on a letter such as `L`, where that is also the initial of a player who would not win.
    fn refuse_an_initial(&self, answer: &str, read: &Understood<Said>) -> Result<(), Misread> {
        let (Some(names), class) = (&self.conventions.players, read.conclusion.class) else { return Ok(()) };
        let is_working = |word: &Token| read.working.iter().any(|clause| clause.span.contains(&word.start));
        let words = Vec::from_iter(tokens(answer).filter(|word| !is_working(word)));
        let is_said_in_words = words.iter().any(|word| word.is_any(&[First, Second, ClassN, ClassP, Draw]))
            || words.first().is_some_and(|word| word.spells(&["winning", "losing"]));
        if is_said_in_words || matches!(class, OutcomeClass::Left | OutcomeClass::Right) {
            return Ok(());
        }
        let loser = words.iter().filter(|word| word.spells(&["n", "p", "w", "l", "d"])).find_map(|letter| {
            let opens = |name: &String| name.get(..1).is_some_and(|initial| letter.spells(&[initial]));
            // An initial that both have, as `Player A` and `Player B` do, names neither.
            names.iter().position(opens).filter(|turn| *turn != class as usize && !names.iter().all(opens))
        });
        match loser {
            Some(turn) => {
                Err(Misread::unclear(format!("This letter could name an outcome, or stand for {}.", names[turn])))
            }
            None => Ok(()),
        }
    }

    /// Whether the conclusion goes on as in `with heaps of 30 and 30`, and those are not the position's own.
    /// Numbers in brackets are a move, which is checked as one.
    fn is_of_other_sizes(&self, working: &[Clause]) -> bool {
        let is_size = |word: Token| {
            !word.is_prose() && !word.is_any(&[Relation, Arrow, Maths]) || word.is_any(&[Filler, Heap, Counter])
        };
        let sizes = working.iter().skip_while(|clause| !(clause.link == Link::Where && clause.is_beside)).take_while(
            |clause| matches!(clause.link, Link::Where | Link::And | Link::Comma) && tokens(&clause.text).all(is_size),
        );
        let mut own = Vec::from_iter(tokens(&self.position).map(|word| word.text));
        sizes
            .flat_map(|clause| tokens(&clause.text).filter(|word| word.shape == Shape::Number && word.depth == 0))
            .any(|size| own.iter().position(|it| *it == size.text).map(|at| own.swap_remove(at)).is_none())
    }

    /// The text without a mention of the position itself, as in `Nim(1, 2, 3) is losing`.
    fn without_position(&self, text: &str) -> String {
        let whole = squeezed(&self.position);
        let fields = whole.find('(').map_or("", |open| &whole[open..]);
        let is_mention = |typed: &str| [&whole, fields, fields.trim_matches(['(', ')'])].contains(&&*squeezed(typed));
        let is_outside =
            |word: &Token| word.depth > 0 || !word.is_any(&[Filler, Is, Wins, Loses, First, Second, Counter]);
        let mut inside = tokens(text).filter(|word| is_outside(word) && !word.spells(lists::THE_POSITION));
        let Some(first) = inside.next() else { return text.to_owned() };
        let mut ends = [first]
            .into_iter()
            .chain(inside)
            .map(|word| word.end())
            .take_while(|end| end - first.start <= 2 * whole.len());
        match ends.find(|&end| is_mention(&text[first.start..end])) {
            Some(end) => format!("{} {}", &text[..first.start], &text[end..]),
            None => text.to_owned(),
        }
    }

    /// The outcome that a clause states outright before it goes on, as `the second player wins at Nim` does.
    pub fn opens_with(&self, clause: &Clause) -> Option<OutcomeClass> {
        let words: Vec<Token> = tokens(&clause.text).take(LONGEST_PHRASE).collect();
        let read = |count: usize| Some((phrase(&clause.text[..words[count - 1].end()], self.conventions).ok()?, count));
        let (said, count) = (1..=words.len()).rev().find_map(read)?;
        let is_outright = match said.subject {
            Subject::Player { .. } => !clause.has(&[If]),
            Subject::Winner => words.get(count).is_some_and(|next| next.shape == Shape::Sign || next.is(Variant)),
            Subject::Position => said.class == OutcomeClass::Draw,
            Subject::Pronoun { .. } => false,
        };
        (is_outright && !clause.is_conditional && !clause.is_later && !clause.follows_move).then_some(said.class)
    }

    /// `The first player takes 3 and wins`.
    fn with_deed(&self, text: &str) -> Option<Said> {
        let words: Vec<Token> = tokens(text).filter(|word| !word.is(Filler) && !word.spells(&["whoever"])).collect();
        let [player, deed @ .., and, result] = &words[..] else { return None };
        let turns = [Not, Doubt, If, Or, But, Fails, Wins, Loses, First, Second, Opponent, Therefore];
        let is_plain = |word: &Token| !word.is_any(&turns) && !matches!(word.text, "." | "\n" | ";");
        let fits = player.is_any(&[First, Second]) && deed.first()?.is(Action) && deed.iter().all(is_plain);
        (fits && and.is(And) && result.is(Verb))
            .then(|| phrase(&format!("{} {}", player.text, result.text), self.conventions).ok())?
    }
}

impl Grammar for OutcomeGrammar<'_> {
    type Conclusion = Said;

    fn read(&self, clause: &Clause) -> Result<(Said, Force), Misread> {
        let text = self.without_position(&clause.text);
        let said = phrase(text.trim(), self.conventions).or_else(|error| self.with_deed(&text).ok_or(error))?;
        let is_after_a_move = clause.follows_move || clause.is_later || clause.is_conditional;
        let sums_up = clause.link == Link::Therefore && said.class == OutcomeClass::Next && !clause.is_conditional;
        let only_acts =
            tokens(&text).last().is_some_and(|last| last.spells(&["moves", "plays", "goes", "does", "can", "is"]));
        // `The first player starts` says nothing of who wins.
        let turns: Vec<Token> = tokens(&text).filter(|word| word.is_any(&[First, Second])).collect();
        let only_starts = matches!(turns[..], [player, _] if player.says_player()) && !clause.says(&["who"]);
        let may_be_reached = clause.is_past_a_move && said.class == OutcomeClass::Previous;
        // In `I go second and lose`, the verb has the subject before it.
        let said = match said.subject {
            Subject::Position if clause.link == Link::And && clause.starts_with(&[Verb]) => {
                Said { subject: Subject::Pronoun { wins: clause.has(&[Wins]) }, ..said }
            }
            _ => said,
        };
        let force = match said.subject {
            _ if clause.is_left => Force::Aside,
            // `P-positions are those with …` defines a class.
            Subject::Position if turns.is_empty() && clause.says(&["are"]) && text.contains("positions") => {
                Force::Aside
            }
            Subject::Position | Subject::Pronoun { .. } if is_after_a_move && !sums_up => Force::Aside,
            Subject::Position
                if may_be_reached && !clause.is_reason && !has(&text, &[Answer]) && clause.link != Link::Therefore =>
            {
                Force::Aside
            }
            Subject::Winner if only_acts || only_starts || clause.link == Link::Where => Force::Aside,
            _ if has(&text, &[Wins, Loses, ClassN, ClassP, Draw, Is]) => Force::Stated,
            _ => Force::Bare,
        };
        Ok((said, force))
    }

    fn join(&self, said: &mut Said, other: Said, clause: &Clause) -> bool {
        // `Second player: L` and `second player, who loses` say it of that player, and not of the position.
        let is_of_the_player = || {
            let words = Vec::from_iter(tokens(&clause.text).filter(|word| !word.spells(&["who", "the", "will"])));
            matches!(words[..], [word] if word.is(Loses) && word.is(Verb)
                || word.spells(&["loser"])
                || clause.link == Link::Colon && word.spells(&["l", "losing", "loss", "lost"]))
        };
        match (said.subject, other.subject) {
            (Subject::Winner, Subject::Position) if is_of_the_player() => false,
            (Subject::Winner, Subject::Pronoun { wins }) => wins,
            (Subject::Player { wins }, Subject::Pronoun { wins: also }) => wins == also,
            _ => said.class == other.class,
        }
    }

    fn is_working(&self, said: &Said, clause: &Clause) -> bool {
        if self.opens_with(clause).is_some_and(|other| other != said.class) {
            return false;
        }
        let words: Vec<Token> = tokens(&clause.text).filter(|word| !word.is(Filler)).collect();
        // `For 12 petals` is another position.
        let is_foreign =
            |word: &Token| word.shape == Shape::Number && tokens(&self.position).all(|own| own.text != word.text);
        if clause.is_beside
            && clause.starts_with(&[Preposition])
            && !clause.has(&[Topic, Action, Relation, Maths])
            && clause.form() == Form::Fragment
            && words.iter().any(is_foreign)
        {
            return false;
        }
        let is_of_the_opening = said.class == OutcomeClass::Previous
            && !(clause.has(&[Not, Second, Opponent, Source]) || clause.is_conditional || clause.is_later);
        if is_of_the_opening && offers_a_move(clause) {
            return false;
        }
        // `Taking the third heap wins`.
        if let [deed, .., wins] = &words[..]
            && deed.is(Action)
            && deed.text.ends_with("ing")
            && wins.spells(&["wins"])
            && is_of_the_opening
        {
            return false;
        }
        // `The second player can mirror to win`.
        if let [player, .., wins] = &words[..]
            && player.says_player()
            && wins.is(Verb)
            && !(clause.has(&[Not, If]) || clause.is_conditional || clause.is_later || clause.follows_move)
            && phrase(&format!("{} {}", player.text, wins.text), self.conventions).is_ok_and(|other| {
                other.subject != Subject::Position && other.class != said.class && said.class <= OutcomeClass::Previous
            })
        {
            return false;
        }
        // `Both Left and Right can win` is cut at its `and`.
        let is_a_side = matches!(said.class, OutcomeClass::Left | OutcomeClass::Right);
        if is_a_side
            && clause.is_beside
            && !clause.is_after
            && matches!(Vec::from_iter(tokens(&clause.text))[..], [both, side]
                if both.spells(&["both"]) && side.spells(&["left", "right", "l", "r"]))
        {
            return false;
        }
        // `Both players can win` names no winner.
        if matches!(words[..], [both, players, ..] if both.spells(&["both", "each"]) && players.says_player())
            && clause.has(&[Wins, Loses])
            && !clause.has(&[Not])
        {
            return false;
        }
        let names_an_outcome = tokens(&clause.text)
            .any(|word| word.is_any(&[Wins, Loses, ClassN, ClassP, Draw, First, Second]) || word.spells(&["N", "P"]));
        let is_about_something =
            clause.has_digit() || clause.has(&[Topic, Action, Quality, Later, Relation, Heap, Counter, Arrow]);
        is_about_something || clause.has_prose() && !names_an_outcome || clause.is_reason && !names_an_outcome
    }

    /// Only another player or another game could change who wins.
    fn is_idle(&self, _: &Said, fragment: &Clause) -> bool {
        !fragment.starts_with(&[Preposition]) || fragment.has(&[Source, Plays, Action, Variant])
    }

    fn may_complete(&self, _: &Said, clause: &Clause) -> bool {
        !clause.is_after && clause.has(&[First, Me]) && clause.has(&[Take, Leave, Change, Bite, Add])
    }
}
