//! Chains: `a = b <= c` on one line, or continued by lines that start with a relation.
//!
//! The kernel knows nothing of them. Each link is a step, and so is joining it to those before.

use super::{Chain, Checked, Checker, Title, Wording, shifted};
use crate::language::syntax;
use crate::language::term::{Operator, Span, Term, TermKind};
use crate::logic::proof::kernel::{Expr, Head, Known, Rule};
use crate::logic::proof::lines::{Command, Doubt, Line, Reason};
use crate::logic::proof::step::{Origin, Reach, Source};
use crate::logic::proof::translate::run_of;

impl Checker<'_> {
    /// Opens the chain whose first link is `written`, if a chain can start so.
    pub(super) fn start_chain(
        &mut self,
        title: &Title,
        (written, has_modulus): (&Term, bool),
        known: Known,
    ) -> Checked<bool> {
        let TermKind::Binary(relation, a, b) = written.kind() else { return Ok(false) };
        let Some(relation) = joined(*relation, *relation) else { return Ok(false) };
        let mut translator = self.translator(written)?;
        let (first, last) = (translator.term(a)?, (translator.term(b)?, b.clone()));
        let title = Title { text: None, ..title.clone() };
        self.chain = Some(Chain { title, first, last, relation, joined: known, has_modulus });
        self.note(known, written);
        Ok(true)
    }

    /// Opens a chain that has `written` as its first term and does not assert it, if the first `iff` is on the next line.
    pub(super) fn start_equivalences(
        &mut self,
        title: &Title,
        written: &Term,
        first: Expr,
        rest: &[Line],
    ) -> Checked<bool> {
        if !rest.first().is_some_and(Line::is_iff_link) || is_equivalence(written) {
            return Ok(false);
        }
        let same = self.derivation.store.apply(Head::Iff, &[first, first]);
        let joined = self.derivation.plainly(same, &[], &[], self.meter)?;
        let (title, last) = (Title { text: None, ..title.clone() }, (first, written.clone()));
        self.chain = Some(Chain { title, first, last, relation: Operator::Iff, joined, has_modulus: false });
        Ok(true)
    }

    /// Whether any link could be a congruence, in the chain that starts with `written`, which was read from `text`.
    /// A final `(mod m)` covers the links before it.
    pub(super) fn has_modulus(&self, text: &str, written: &Term, rest: &[Line]) -> bool {
        let is_in_link = |line: &Line| {
            let Ok(Command::Link(_, span, _)) = line.command else { return false };
            let Ok(right) = syntax::parse(line.at(span), &self.scope) else { return false };
            // The parser sees a congruence only where it has both sides.
            let text = format!("0 = {}", line.at(span));
            let with_left_side = || syntax::parse(&text, &self.scope).ok();
            right.find(|part| modulus_of(part).is_some()).is_some()
                && (is_congruence(&right) || with_left_side().is_none_or(|whole| may_be_congruence(&text, &whole)))
        };
        !is_equivalence(written)
            && (may_be_congruence(text, written) || rest.iter().take_while(|line| line.is_link()).any(is_in_link))
    }

    /// Checks `written` link by link, if it is a chain of several.
    pub(super) fn chain_on_one_line(
        &mut self,
        line: &Line,
        (written, has_modulus): (&Term, bool),
        title: &Title,
        reason: &Reason,
        rest: &[Line],
    ) -> Checked<bool> {
        let Some((first, links)) = links_of(written).filter(|(_, links)| links.len() > 1) else { return Ok(false) };
        let opening = first.binary(links[0].0, links[0].1);
        let formula = self.translator(&opening)?.statement(&opening)?;
        let wording = self.wording(&opening, first_doubt(&opening, has_modulus));
        let mut each = vec![self.justify(line, (formula, Some(wording)), Reach::Link, reason)?];
        self.start_chain(title, (&opening, has_modulus), each[0])?;
        for &(relation, term) in &links[1..] {
            each.push(self.extend(line, (relation, term, line.whole()), Reach::Link, reason)?);
        }
        if !rest.first().is_some_and(Line::is_link)
            && let Some(chain) = self.chain.take()
        {
            // Its name stands for each link, as well as for what they come to.
            each.push(chain.joined);
            let all = self.derivation.store.apply(Head::And, &Vec::from_iter(each.iter().map(|link| link.formula())));
            let known = self.derivation.plainly(all, &each, &[], self.meter)?;
            self.statements.truncate(self.statements.len() - if self.is_natural() { links.len() } else { 0 });
            self.state(known, Origin::Derived, title.clone());
        }
        Ok(true)
    }

    /// Checks a line that continues the open chain, which ends here unless the next does too.
    pub(super) fn link(
        &mut self,
        line: &Line,
        relation: Operator,
        span: Span,
        reason: &Reason,
        rest: &[Line],
    ) -> Checked {
        if self.chain.is_none() {
            let help = "start one with a line such as `a = b`, or with `<`, `<=` or `iff`";
            return Err(line.error("there is no chain for this line to continue", help).into());
        }
        let written = self.read_term(line, span)?;
        if relation == Operator::Iff && is_equivalence(&written) && !is_in_brackets(line.at(span), &written) {
            let message = "the second `iff` of this line could be another link, or a part of the first";
            return Err(line
                .error(message, "give each link a line of its own, or put the inner `iff` in brackets")
                .into());
        }
        let (first, more) = links_of(&written)
            .filter(|_| relation != Operator::Iff && !self.is_of_statements())
            .unwrap_or((&written, Vec::new()));
        let reach = if more.is_empty() { Reach::AsStated } else { Reach::Link };
        for (relation, term) in [(relation, first)].into_iter().chain(more) {
            self.extend(line, (relation, term, span), reach, reason)?;
        }
        if let Some(Chain { joined, title, .. }) = self.chain.take_if(|_| !rest.first().is_some_and(Line::is_link)) {
            self.state(joined, Origin::Derived, title);
        }
        Ok(())
    }

    fn is_of_statements(&self) -> bool {
        self.chain.as_ref().is_some_and(|chain| self.derivation.store.is_statement(chain.first))
    }

    /// Adds a link to `written`, which was read from `span`, and gives that link.
    fn extend(
        &mut self,
        line: &Line,
        (relation, written, span): (Operator, &Term, Span),
        reach: Reach,
        reason: &Reason,
    ) -> Checked<Known> {
        let help = "use `=`, `<` and `<=` in one direction, or `iff` throughout";
        let misfit = || line.error("this does not fit the chain above", help);
        let chain = self.chain.take().ok_or_else(misfit)?;
        let overall = joined(chain.relation, relation).ok_or_else(misfit)?;
        let mut translator = self.translator(written)?;
        let translated = translator.term(written).and_then(|last| {
            let link = translator.relate(relation, [chain.last.0, last], written)?;
            Ok((last, link, translator.relate(overall, [chain.first, last], written)?))
        });
        let (last, link, whole) = translated.map_err(|error| shifted(error, span))?;
        let stated = chain.last.1.binary(relation, written);
        let doubt = (chain.has_modulus && !is_of_like_remainders(&stated)).then_some(Doubt::Congruence);
        let link = self.justify(line, (link, Some(self.wording(&stated, doubt))), reach, reason)?;
        self.note(link, &stated);
        let links = [chain.joined, link].map(|known| Source::Formula(known, Origin::Derived));
        let order = (!matches!(overall, Operator::Equal | Operator::Iff)).then_some(Source::Rule(Rule::Order));
        let meter = self.meter;
        let joined = self.prover().opening(whole, &links, order.as_slice(), meter)?;
        self.chain = Some(Chain { last: (last, written.clone()), relation: overall, joined, ..chain });
        Ok(link)
    }

    fn wording(&self, link: &Term, doubt: Option<Doubt>) -> Wording {
        Wording { text: self.printer.term(link), term: link.clone(), doubt }
    }

    /// A natural step may use a link without naming it.
    fn note(&mut self, link: Known, written: &Term) {
        if self.is_natural() {
            self.state(link, Origin::Derived, Title { text: Some(self.printer.term(written)), ..Title::default() });
        }
    }
}

/// The doubt about a chain's first link, which is read rightly if it has a modulus of its own.
pub(super) fn first_doubt(link: &Term, has_modulus: bool) -> Option<Doubt> {
    let is_equation = matches!(link.kind(), TermKind::Binary(Operator::Equal, ..));
    (has_modulus && is_equation && !is_congruence(link) && !is_of_like_remainders(link)).then_some(Doubt::Congruence)
}

/// Whether brackets enclose all that was `written` in this `text`. LaTeX's `\(` is no bracket.
pub(super) fn is_in_brackets(text: &str, written: &Term) -> bool {
    text.get(..written.span().start).is_some_and(|before| before.replace(r"\(", "").contains('('))
}

pub(super) fn is_equivalence(written: &Term) -> bool {
    matches!(written.kind(), TermKind::Binary(Operator::Iff, ..))
}

/// Between remainders by one modulus, an equation and a congruence say the same.
fn is_of_like_remainders(link: &Term) -> bool {
    matches!(link.kind(), TermKind::Binary(_, a, b) if modulus_of(a).is_some() && modulus_of(a) == modulus_of(b))
}

/// Whether it is a congruence, or a chain such as `a = b = 1 mod 2`. It was read from `text`.
fn may_be_congruence(text: &str, written: &Term) -> bool {
    let is_residue = |&(relation, term): &(Operator, &Term)| {
        let TermKind::Binary(Operator::Modulo, residue, _) = term.kind() else { return false };
        let is_bracketed = text.get(term.span().end..).is_some_and(|after| after.trim_start().starts_with(')'));
        let is_numeral = matches!(residue.kind(), TermKind::Literal(_) | TermKind::Negate(_));
        relation == Operator::Equal && is_numeral && !is_bracketed
    };
    is_congruence(written)
        || links_of(written).is_some_and(|(_, links)| links.len() > 1 && links.iter().any(is_residue))
}

fn modulus_of(term: &Term) -> Option<&Term> {
    if let TermKind::Binary(Operator::Modulo, _, modulus) = term.kind() { Some(modulus) } else { None }
}

/// Whether it was written as `a = b (mod m)`, so that the text of its left side `a mod m` reaches past b.
fn is_congruence(written: &Term) -> bool {
    let TermKind::Binary(Operator::Equal, a, b) = written.kind() else { return false };
    modulus_of(a).is_some() && a.span().end > b.span().start
}

/// The first term of `a = b <= c`, and each later one with the relation before it, if they all run one way.
fn links_of(written: &Term) -> Option<(&Term, Vec<(Operator, &Term)>)> {
    let (mut first, mut links, mut overall) = (None, Vec::<(Operator, &Term)>::new(), Operator::Equal);
    for link in run_of(Operator::And, written) {
        let TermKind::Binary(relation, a, b) = link.kind() else { return None };
        // The parser shares the middle term, whereas `a = b and b = c` has it in two places.
        if !relation.is_comparison() || links.last().is_some_and(|(_, middle)| middle.span() != a.span()) {
            return None;
        }
        (first, overall) = (first.or(Some(a)), joined(overall, *relation)?);
        links.push((*relation, b));
    }
    Some((first?, links))
}

/// The relation between the ends of two links, if they can be joined.
fn joined(first: Operator, second: Operator) -> Option<Operator> {
    use Operator::*;
    match (first, second) {
        (Iff, Iff) => Some(Iff),
        (Equal, other @ (Equal | Less | LessOrEqual | Greater | GreaterOrEqual)) => Some(other),
        (LessOrEqual, LessOrEqual | Equal) | (GreaterOrEqual, GreaterOrEqual | Equal) => Some(first),
        (Less | LessOrEqual, Less | LessOrEqual | Equal) => Some(Less),
        (Greater | GreaterOrEqual, Greater | GreaterOrEqual | Equal) => Some(Greater),
        _ => None,
    }
}
