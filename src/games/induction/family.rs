//! Positions whose fields are terms, and the families of positions that they belong to.
//!
//! Every family is closed under the moves that stay in its game, which is what induction needs.

use super::inline::opened;
use super::unproved::impartial;
use super::{Theory, Unproved};
use crate::games::rules::ROOK_BOARD;
use crate::language::term::{Abort, Function, GameTerm, Operator, Range, Shape, Term, TermKind, Variable};
use crate::language::value::{GameId, Name, Ordinal, Sort, Value};

/// The game, and for Chomp the shape of board, which together fix the fields.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    /// Any game but Chomp, with its own fields.
    Game(GameId),
    /// `Subtraction[1..p](n)` for an unknown p, with the fields n and p.
    UpTo,
    /// `Chomp(a, b)`, where b may be 0.
    TwoRows,
    /// `Chomp([a] + [1] * t)`.
    Hook,
    /// `Chomp([a, b] + [1] * t)`.
    Tail,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Family {
    pub form: Form,
    /// Fields that no move changes and that the question fixes, each with its place.
    pub pinned: Vec<(usize, Value)>,
}

/// A symbolic summand: one game of a sum, whose fields are terms.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub family: Family,
    pub fields: Vec<Term>,
}

impl Family {
    pub fn new(form: Form) -> Family {
        Family { form, pinned: vec![] }
    }

    pub fn game(&self) -> GameId {
        match &self.form {
            Form::Game(game) => game.clone(),
            Form::UpTo => GameId::Subtraction([].into()),
            Form::TwoRows | Form::Hook | Form::Tail => GameId::Chomp,
        }
    }

    pub fn field_names(&self) -> Vec<Name> {
        let names: &[&str] = match &self.form {
            Form::Game(GameId::Written(signature)) => return signature.fields.clone(),
            Form::Game(GameId::Rook | GameId::Wythoff) => &["x", "y"],
            Form::Game(
                GameId::Nim | GameId::Subtraction(_) | GameId::Octal(_) | GameId::GrundysGame | GameId::Conway,
            ) => &["n"],
            Form::Game(GameId::Chomp) | Form::TwoRows => &["a", "b"],
            Form::UpTo => &["n", "p"],
            Form::Hook => &["a", "t"],
            Form::Tail => &["a", "b", "t"],
        };
        names.iter().map(|&name| name.into()).collect()
    }

    fn allows_ordinal(&self, field: usize) -> bool {
        match &self.form {
            Form::UpTo => false,
            Form::Hook => field == 0,
            Form::TwoRows | Form::Tail => field < 2,
            Form::Game(game) => game.allows_ordinals(),
        }
    }
}

impl Piece {
    pub fn new(form: Form, fields: Vec<Term>) -> Piece {
        Piece { family: Family::new(form), fields }
    }

    pub fn with(&self, fields: Vec<Term>) -> Piece {
        Piece { family: self.family.clone(), fields }
    }

    /// Each of the game's own field names with this piece's term for it.
    pub fn bindings(&self) -> Vec<(Name, Term)> {
        self.family.field_names().into_iter().zip(self.fields.iter().cloned()).collect()
    }

    /// Each of this general piece's variables with the field that stands in its place in `other`.
    pub fn bindings_to(&self, other: &Piece) -> Vec<(Name, Term)> {
        let named = |(own, other): (&Term, &Term)| Some((own.as_variable()?.clone(), other.clone()));
        self.fields.iter().zip(&other.fields).filter_map(named).collect()
    }

    /// A Chomp board in the form that holds them all; any other piece as it is.
    pub fn widened(&self) -> Piece {
        let fields = match (&self.family.form, &self.fields[..]) {
            (Form::TwoRows, [a, b]) => vec![a.clone(), b.clone(), Term::int(0)],
            (Form::Hook, [a, t]) => vec![a.clone(), t.min(&Term::int(1)), t.minus(&Term::int(1)).max(&Term::int(0))],
            _ => return self.clone(),
        };
        Piece::new(Form::Tail, fields)
    }
}

impl Theory<'_> {
    /// A piece of `family` whose free fields are fresh variables.
    pub(super) fn fresh_piece(&mut self, family: &Family) -> (Piece, Vec<Variable>) {
        let mut variables = Vec::new();
        let field = |(index, name): (usize, Name)| {
            if let Some((_, value)) = family.pinned.iter().find(|(place, _)| *place == index) {
                return Term::literal(value.clone());
            }
            let range = match &self.known.ordinals_below {
                Some(bound) if family.allows_ordinal(index) => Range::Below(Term::literal(bound.clone())),
                _ => Range::Naturals,
            };
            let name = self.fresh(&name, range.sort(|bound| self.sort_of(bound)));
            variables.push(Variable { name: name.clone(), range });
            Term::var(&name)
        };
        let fields = family.field_names().into_iter().enumerate().map(field).collect();
        (Piece { family: family.clone(), fields }, variables)
    }

    fn is_number(&self, term: &Term) -> bool {
        self.sort_of(term).fits(Sort::NUMBER)
    }

    /// That a number is natural, or where allowed an ordinal. An ordinal that the descriptions do not reach stops
    /// the proof, so none is ever used beyond the positions that it was proved for.
    pub(super) fn is_size(&self, term: &Term, ordinal_allowed: bool) -> Term {
        let (sort, omega) = (self.sort_of(term), Term::literal(Ordinal::omega()));
        let mut conditions = vec![term.at_least(&Term::int(0))];
        let mut whole = Term::call(Function::Floor, vec![term.clone()]).equals(term);
        if sort.may_be(Sort::INFINITE) {
            let bound = self.known.ordinals_below.clone().unwrap_or_else(|| Ordinal::omega().into());
            let reached = Term::any(&[term.below(&Term::literal(bound.clone())), Term::abort(Abort::SizeFrom(bound))]);
            conditions.push(if ordinal_allowed { reached } else { term.below(&omega) });
            whole = Term::any(&[term.at_least(&omega), whole]);
        }
        conditions.extend(sort.may_be(Sort::FRACTION).then_some(whole));
        Term::all(&conditions)
    }

    /// That `piece` is a position. Fields equal to their entry in `sizes` are known to be sizes.
    pub(super) fn validity(&self, piece: &Piece, sizes: &[Term]) -> Result<Term, Unproved> {
        let fields = &piece.fields;
        let unknown = fields.iter().enumerate().filter(|(index, field)| sizes.get(*index) != Some(field));
        let mut conditions: Vec<Term> =
            unknown.map(|(index, field)| self.is_size(field, piece.family.allows_ordinal(index))).collect();
        let (zero, one) = (Term::int(0), Term::int(1));
        match &piece.family.form {
            Form::Game(GameId::Written(signature)) => {
                if let Some(valid) = &self.written(signature)?.valid {
                    conditions.push(self.substituted(valid, &piece.bindings())?);
                }
            }
            Form::Game(GameId::Rook) => {
                conditions.extend(
                    fields.iter().flat_map(|field| [field.at_least(&one), Term::int(ROOK_BOARD).at_least(field)]),
                );
            }
            Form::Game(
                GameId::Nim | GameId::Subtraction(_) | GameId::Octal(_) | GameId::GrundysGame | GameId::Wythoff,
            ) => {}
            Form::Game(game @ GameId::Conway) => return Err(Unproved::NotImpartial(game.clone())),
            Form::UpTo => {}
            Form::Hook => conditions.push(fields[0].at_least(&one)),
            Form::Game(GameId::Chomp) | Form::TwoRows | Form::Tail => {
                conditions.extend([fields[0].at_least(&one), fields[0].at_least(&fields[1])]);
                conditions.extend(fields.get(2).map(|tail| Term::any(&[tail.equals(&zero), fields[1].at_least(&one)])));
            }
        }
        Ok(Term::all(&conditions))
    }

    pub(super) fn all_valid(&self, pieces: &[Piece]) -> Result<Term, Unproved> {
        Ok(Term::all(&pieces.iter().map(|piece| self.validity(piece, &[])).collect::<Result<Vec<_>, _>>()?))
    }

    /// The pieces of a sum of positions in normal play.
    pub(super) fn pieces(&mut self, position: &Term) -> Result<Vec<Piece>, Unproved> {
        match position.kind() {
            TermKind::Binary(Operator::Add, left, right) => Ok([self.pieces(left)?, self.pieces(right)?].concat()),
            TermKind::Position(GameTerm::Subtraction(amounts), heaps)
                if let [amounts] = &amounts[..]
                    && let TermKind::Binary(Operator::Range, least, most) = amounts.kind()
                    && *least == Term::int(1)
                    && !most.is_closed()
                    && self.sort_of(most).fits(Sort::INTEGER)
                    && heaps.iter().all(|heap| self.is_number(heap)) =>
            {
                let most = if self.sort_of(most).fits(Sort::NATURAL) { most.clone() } else { most.max(&Term::int(0)) };
                Ok(heaps.iter().map(|heap| Piece::new(Form::UpTo, vec![heap.clone(), most.clone()])).collect())
            }
            TermKind::Position(game, arguments) => {
                let game = self.game_of(game)?;
                self.pieces_of(&game, arguments)
            }
            TermKind::Defined(definition, arguments) => {
                self.pieces(&opened(definition, &definition.body, arguments, self.meter)?)
            }
            _ => Err(Unproved::NotASum(position.clone())),
        }
    }

    pub(super) fn game_of(&mut self, game: &GameTerm) -> Result<GameId, Unproved> {
        if let GameTerm::Fixed(game) = game {
            return impartial(game);
        }
        let game = Term::new(TermKind::Game(game.clone()));
        match game.is_closed().then(|| self.constant(&game)).transpose()? {
            Some(Value::Game(game)) => Ok((*game).clone()),
            _ => Err(Unproved::VaryingAmounts(game)),
        }
    }

    /// The pieces of `game(arguments)`.
    pub(super) fn pieces_of(&mut self, game: &GameId, arguments: &[Term]) -> Result<Vec<Piece>, Unproved> {
        let family = Family::new(Form::Game(impartial(game)?));
        let arity = family.field_names().len();
        let written = matches!(game, GameId::Written(_));
        let spread = match arguments {
            [only] => entries(only, Shape::Tuple)
                .filter(|_| !written || arity > 1 || self.rules.is_played_on_heaps(game))
                .or_else(|| entries(only, Shape::List).filter(|_| !written || self.rules.is_played_on_heaps(game))),
            _ => None,
        };
        let arguments = spread.as_deref().unwrap_or(arguments);
        if *game == GameId::Chomp {
            return Ok(vec![self.board(arguments).ok_or(Unproved::ChompShape)?]);
        }
        if let Some(other) = arguments.iter().find(|argument| !self.is_number(argument)) {
            return Err(Unproved::NotANumber { field: other.clone(), game: game.clone() });
        }
        if arity == 0 || (arity > 1 && arguments.len() != arity) {
            return Err(Unproved::Arity { game: game.clone(), arity });
        }
        Ok(arguments.chunks(arity).map(|fields| Piece { family: family.clone(), fields: fields.to_vec() }).collect())
    }

    /// A Chomp board of at most two long rows, followed by rows of 1.
    fn board(&self, arguments: &[Term]) -> Option<Piece> {
        let (zero, one) = (Term::int(0), Term::int(1));
        let (mut rows, mut ones) = (Vec::new(), Vec::new());
        match arguments {
            [list] if !self.is_number(list) => self.read_rows(list, &mut rows, &mut ones)?,
            _ => rows.extend_from_slice(arguments),
        }
        while ones.is_empty() && rows.len() > 2 && rows.last() == Some(&zero) {
            rows.pop();
        }
        while rows.len() > 1 && rows.last() == Some(&one) && (rows.len() > 2 || !ones.is_empty()) {
            ones.extend(rows.pop());
        }
        if !rows.iter().all(|row| self.is_number(row)) {
            return None;
        }
        Some(match (&rows[..], Term::joined(Operator::Add, &ones)) {
            ([a], None) => Piece::new(Form::TwoRows, vec![a.clone(), zero]),
            ([_, _], None) => Piece::new(Form::TwoRows, rows),
            ([a], Some(tail)) => Piece::new(Form::Hook, vec![a.clone(), tail]),
            ([a, b], Some(tail)) => Piece::new(Form::Tail, vec![a.clone(), b.clone(), tail]),
            _ => return None,
        })
    }

    /// Reads `[a, b] + [1] * t` into its rows and its numbers of trailing ones.
    fn read_rows(&self, list: &Term, rows: &mut Vec<Term>, ones: &mut Vec<Term>) -> Option<()> {
        match list.kind() {
            TermKind::Binary(Operator::Add, left, right) => {
                self.read_rows(left, rows, ones)?;
                self.read_rows(right, rows, ones)?;
            }
            TermKind::Binary(Operator::Multiply, repeated, times)
                if entries(repeated, Shape::List)? == [Term::int(1)]
                    && self.sort_of(times).fits(Sort::INTEGER | Sort::INFINITE) =>
            {
                // A list repeated infinitely often has no value, and neither has `floor` of an ordinal.
                let is_finite = self.sort_of(times).fits(Sort::INTEGER);
                let times = if is_finite { times.clone() } else { Term::call(Function::Floor, vec![times.clone()]) };
                ones.push(times.max(&Term::int(0)));
            }
            _ if ones.is_empty() => rows.extend(entries(list, Shape::List)?),
            _ => return None,
        }
        Some(())
    }
}

/// The entries of a tuple or list that is written out, or that is a constant.
pub(super) fn entries(term: &Term, shape: Shape) -> Option<Vec<Term>> {
    match (term.kind(), shape) {
        (TermKind::Collection(written, items), _) if *written == shape => Some(items.clone()),
        (TermKind::Literal(Value::Tuple(items)), Shape::Tuple)
        | (TermKind::Literal(Value::List(items)), Shape::List) => {
            Some(items.iter().cloned().map(Term::literal).collect())
        }
        _ => None,
    }
}

/// The entries of a written-out tuple or list.
pub(super) fn in_order(term: &Term) -> Option<Vec<Term>> {
    entries(term, Shape::Tuple).or_else(|| entries(term, Shape::List))
}
