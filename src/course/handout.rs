//! The copies of a file for students and for an autograder.
//!
//! Every key is named here, so a key added to the format does not compile until someone decides
//! whether students may see it.

use super::file::{CourseFile, ExerciseFile, GameFile, PartFile, RulesFile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Recipient {
    Student,
    /// It also needs the `losing:` lines, to prove answers that students' copies can only search.
    Autograder,
}

impl CourseFile {
    pub fn copy(&self, recipient: Recipient) -> CourseFile {
        CourseFile {
            title: self.title.clone(),
            seed: self.seed.clone(),
            winning_position: self.winning_position.clone(),
            players: self.players.clone(),
            steps: self.steps.clone(),
            chapters: self.chapters.clone(),
            order: self.order.clone(),
            rules: self.rules.copy(recipient),
        }
    }
}

impl ExerciseFile {
    pub fn copy(&self, recipient: Recipient) -> ExerciseFile {
        ExerciseFile {
            title: self.title.clone(),
            source: self.source.clone(),
            players: self.players.clone(),
            params: self.params.clone(),
            params_where: self.params_where.clone(),
            rules: self.rules.copy(recipient),
            top: self.top.copy(),
            parts: self.parts.map(PartFile::copy),
            properties: Vec::new(),
        }
    }
}

impl RulesFile {
    fn copy(&self, recipient: Recipient) -> RulesFile {
        RulesFile { define: self.define.clone(), games: self.games.map(|game| game.copy(recipient)) }
    }
}

impl GameFile {
    fn copy(&self, recipient: Recipient) -> GameFile {
        GameFile {
            position: self.position.clone(),
            unordered: self.unordered.clone(),
            valid: self.valid.clone(),
            moves: self.moves.clone(),
            left: self.left.clone(),
            right: self.right.clone(),
            lost_if: self.lost_if.clone(),
            won_if: self.won_if.clone(),
            drawn_if: self.drawn_if.clone(),
            loops: self.loops.clone(),
            decreases: self.decreases.clone(),
            graph: self.graph.clone(),
            losing: self.losing.clone().filter(|_| recipient == Recipient::Autograder),
        }
    }
}

impl PartFile {
    fn copy(&self) -> PartFile {
        PartFile {
            prompt: self.prompt.clone(),
            ask: self.ask.clone(),
            position: self.position.clone(),
            mover: self.mover.clone(),
            options: self.options.clone(),
            from: self.from.clone(),
            of: self.of.clone(),
            ranges: self.ranges.clone(),
            condition: self.condition.clone(),
            forbid: self.forbid.clone(),
            symbols: self.symbols.clone(),
            claim: self.claim.clone(),
            facts: self.facts.clone(),
            uses: self.uses.clone(),
            model: None,
            one_step: None,
            steps: self.steps.clone(),
            rules: self.rules.clone(),
            tested_up_to: self.tested_up_to.clone(),
            points: self.points.clone(),
            budget: self.budget.clone(),
            hint: self.hint.clone(),
            solution: None,
            wrong: Vec::new(),
        }
    }
}
