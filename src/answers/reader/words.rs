//! The table of the English that answers are read with.
//!
//! An entry is a word, a phrase or a sign, in lower case, and may have several roles. The longest entry wins, so a
//! phrase can take a word out of a role: `as long as` gives no reason. A hyphen counts as a space.

/// What a word does in an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    // Words that open a clause.
    Because,
    Therefore,
    Then,
    Where,
    And,
    Or,
    But,
    Otherwise,
    // Words that decide what a clause does to the conclusion.
    If,
    Unless,
    Doubt,
    /// Takes a conclusion back, unless that is a counterexample.
    Fails,
    Also,
    /// Changes the value that it follows.
    Alters,
    /// In a label or a subject, makes what follows something other than the answer.
    Turns,
    Later,
    Not,
    // Words that show the form of a clause.
    Preposition,
    Auxiliary,
    /// Names a theorem or a method.
    Source,
    /// Names the base of a numeral.
    Base,
    /// Names a convention of play.
    Variant,
    Misere,
    // Words that may stand around any conclusion.
    Filler,
    Is,
    Answer,
    Noun,
    // Words that show a clause to be about the game.
    Topic,
    Action,
    Quality,
    Maths,
    Relation,
    Arrow,
    // Who wins.
    First,
    Second,
    Mover,
    Previous,
    Me,
    Opponent,
    Pronoun,
    Wins,
    Loses,
    /// `wins` and `loses`, as against `winning` and `losing`.
    Verb,
    ClassN,
    ClassP,
    Draw,
    Plays,
    // Moves.
    Take,
    Add,
    Change,
    Leave,
    Bite,
    Heap,
    Counter,
    GoodMove,
    NoMove,
    Nothing,
    // Claims.
    Yes,
    No,
    True,
    False,
    Example,
    Counterexample,
}

use Role::*;

/// Words with these roles are also known with the endings -s, -ed and -ing.
pub(super) const INFLECTED: [Role; 6] = [Noun, Topic, Action, Heap, Counter, Source];

#[rustfmt::skip]
pub(super) const WORDS: &[(&[Role], &str)] = &[
    (&[Because], "because, since, as, by, bc, b/c, cause, cos, coz, cuz, due to, thanks to, via, using, ∵, \\because, \
        proof, reason, reasoning, why, explanation, justification, working, workings, check, note, \
        seeing as, strategy is, idea"),
    (&[Because, Example], "e.g, eg, for example, for instance, such as, like, example, because of"),
    (&[Therefore], "so, therefore, thus, hence, consequently, ∴, \\therefore, i.e, ie, that is to say, which means, this means, \
        that means, meaning, in other words, equivalently, or equivalently, namely, aka, a.k.a, it follows that, in conclusion, \
        conclusion, overall, so that"),
    (&[Therefore, Arrow], "=>, ==>, ⇒, ⟹, \\implies, \\rightarrow"),
    (&[Then], "which, gives, give us, gives us, yields, yielding, whereupon"),
    (&[Then, Later], "then, after that, afterwards, after which, from then on, from there, thereafter, followed by"),
    (&[Then, Leave], "leaving, to leave, to get, to get to, to reach, to make, to give, to obtain, to land on, giving, getting, \
        making, reaching, resulting in, which leaves, which gives, this leaves, that leaves, this gives, that gives, and leave, \
        and get, ending at, landing on"),
    (&[Where], "where, with, such that, s.t"),
    (&[And], "and, &"),
    (&[Or], "or, or else"),
    (&[But], "but, however, although, though, yet, while, whereas"),
    (&[Otherwise], "otherwise, else, o/w, in all other cases, in every other case, elsewhere, the rest are, \
        the others are, all others are, all the others are, all the rest are, if not, all other positions are, everything else is"),
    (&[If], "if, when, iff, if and only if, only if, only when, exactly when, exactly if, precisely when, precisely if, just when, \
        given that, provided, provided that, as long as, so long as, in case, assuming, <=>, ⇔, ⟺, ↔, \\iff, \\leftrightarrow"),
    (&[If, Later], "whenever, if he, if she, if they, if the opponent, if my opponent, if your opponent, when he, when they"),
    (&[Unless, Doubt], "unless, except, except when, except if, except for, except that, apart from, other than, excluding"),
    (&[Doubt], "?, ~~, ≈, maybe, perhaps, probably, prob, possibly, presumably, likely, unlikely, guess, guessing, guessed, unsure, \
        uncertain, not sure, not certain, not confident, not really, not quite, not convinced, no idea, no clue, no answer, no result, no proof, \
        no comment, at first, first answer, original answer, initial answer, didn't get to, out of time, so far, got nothing, i got nothing, i failed, i lost, was wrong, answer is wrong, idk, dunno, \
        don't know, dont know, do not know, don't think, dont think, do not think, can't tell, can't decide, who knows, might, \
        could be, may be, may not, could also, doubt, hope, hopefully, seems, seem, apparently, supposedly, i suppose, \
        edit, edited, update, correction, corrected, wait, oops, whoops, sorry, hmm, hm, um, uh, nah, nope, scratch that, \
        strike that, i mean, i meant, meant, on second thought, on second thoughts, on reflection, changed my mind, changed to, switched to, \
        take that back, take it back, take it all back, take this back, retract, never mind, nevermind, nvm, ignore, disregard, forget, kidding, joking, joke, jk, \
        lol, lie, lied, typo, mistake, mistaken, error, disagree, alternatively, alternative, or not, or so, or rather, \
        or something, vice versa, other way, the reverse, the opposite, the contrary, negation, it depends, depending, sometimes, \
        usually, mostly, often, most of the time, in most cases, almost, nearly, approximately, approx, roughly, more or less, \
        exception, exceptions, in some cases, for some cases, half the time, half of the time, some of the time, \
        give or take, at random, coin flip, only for, works only, only works, only holds, holds only, only true, other direction, 🤔, 🤷, ❌, ✗"),
    (&[Fails], "actually, in fact, instead, rather, bad, illegal, losing option, losing strategy, a trap, losing move, losing moves, blunder, does not work, doesn't work, \
        won't work, not work, not right, not correct"),
    (&[Fails, False], "wrong, incorrect, untrue, fail, fails, failed, breaks, broken, invalid, disproved, refutes, refuted, violates, disproves"),
    (&[Alters], "rounded, rounding, round down, round up, integer division, ignoring, leave out, left out, differently, assumes, reverses this, \
        swap winning, the complement, all together, three together, all at once, pattern changes, pattern stops, doubled, halved, tripled, squared, cubed, \
        negated, reversed, flipped, a half, a quarter, including, in the last, swapped, shifted, excluded"),
    (&[Turns], "complement, outside, avoid, worst, bound, at most, at least, half, twice, times, plus, minus, ruled out, necessary, \
        sufficient, converse, period, minimum, ordinary sum, switch, number of"),
    (&[Turns, Noun, Topic], "preperiod, pre period"),
    (&[Preposition], "in, on, at, for, from, without, within, among, up to, starting, beginning, per, plus, minus, times, twice, mod, \
        modulo, base, going, moving, playing, counting"),
    (&[Auxiliary], "has, have, had, can, could, will, would, must, should, do, does, did, has to, have to, need to, needs to, cannot, \
        can't, won't, isn't, aren't, doesn't, don't"),
    (&[Source], "theorem, lemma, lecture, notes, class, hint, induction, symmetry, symmetric, symmetrical, symmetrically, mirror, copy, \
        copies, imitate, mimic, bouton, bouton's, beatty, sprague grundy, definition, property, proof, argument, pairing, strategy, \
        tweedledum, tweedledee, checked, trial and error, brute force, textbook, rayleigh, zeckendorf, sprague, wythoff's"),
    (&[Variant, Topic], "normal play, normal rules, normal convention, normal play convention, normal play rules"),
    (&[Variant, Misere, Topic], "misere, misère, misere play, misère play, misere version, misère version, misere rules, misère rules"),
    (&[Base], "binary, base 2, base two"),
    (&[Also], "also, too, as well, as well as, in addition, additionally, another, besides, plus also, as is, as are, as does, likewise, similarly, \
        another option, you could, as good, just as good, equally good"),
    (&[Later], "whatever, whichever, no matter, each time, every time, each turn, every turn, each round, every round, later, \
        reply, replies, respond, responds, response, keep, keeps, keeping, continue, repeat"),
    (&[Not], "not, never, cannot, can't, cant, won't, wont, isn't, isnt, aren't, doesn't, doesnt, don't, dont, didn't, couldn't, shouldn't, wouldn't, wasn't, neither, nor"),
    (&[Not, No], "no"),
    (&[Filler], "the, a, an, this, that, these, those, it, its, there, here, their, his, my, our, your, of, in, on, at, for, from, \
        i think, i believe, i say, i'd say, i would say, i claim, i conclude, we conclude, i found, we find, we see, i get, i got, \
        we get, you get, we have, we obtain, would, will, should, shall, must, can, do, does, has, have, has to, have to, need to, \
        needs to, want to, wants to, choose to, prefer to, would rather, going to, able to, always, clearly, obviously, definitely, certainly, surely, simply, just, indeed, really, \
        easily, again, already, still, now, finally, final, exactly, precisely, only, unique, all, either, following, \
        as follows, as required, as expected, as claimed, qed, done, ok, okay, well, of course, first few, for sure, in the end, in general, \
        in this case, in total, total of, overall value, best, optimal, optimally, perfect, perfectly, proper, properly, correctly, \
        right, guaranteed, given, original, initial, starting, whole, under, with best play, with perfect play, with optimal play, \
        with correct play, with good play, with the right strategy, with the correct strategy, with the best strategy, \
        with optimal strategy, with the optimal strategy, with a winning strategy, assuming best play, assuming perfect play, \
        assuming optimal play, if both play optimally, if both play perfectly, if both players play optimally, \
        if both players play perfectly, if he plays correctly, if he plays optimally, if he plays well, if she plays correctly, \
        if they play correctly, if they play optimally, if they play perfectly, if they play well, if played correctly, \
        if played optimally, no matter what, every single time, respectively, in order, in turn, from small cases, by inspection, \
        with no mistakes, without mistakes, barring mistakes, surprisingly, interestingly, basically, essentially, \
        assuming no mistakes, start by, begin by, \
        it turns out that, by the way, note that, notice that, no exception, no exceptions, without exception"),
    (&[Is], "is, are, be, was, it's, that's, they're, there's, equals, equal to, is equal to, comes to, comes out as, comes out to, \
        works out to, works out as, turns out to be, is worth, are worth, simplifies to, reduces to, evaluates to, \
         becomes"),
    (&[Answer], "answer, answers, ans, solution, solutions, result, results, verdict"),
    (&[Noun], "value, grundy, grundy number, sg number, sg, sprague grundy, nimber, nim value, nim sum, nimsum, nim sums, sum, ordinary sum, total, mex, minimum excludant, period, \
        number, table, list, set, sequence, pair, position, pos, node, vertex, vertices, square, state, game, outcome, case, size, \
        length, width, limit, supremum, sup, ordinal, formula, condition, pattern, rule, function, strategy, claim, statement, law, \
        identity, equation, inequality, property, conjecture, graph, edge, board, bar, same, equal, new, least, smallest, \
        canonical, form, switch, fraction, integer, eventual, minimal, minimum, resulting, required, single, xor"),
    (&[Topic], "nim, binary, decimal, base, bit, bitwise, digit, column, carry, carries, parity, symmetry, symmetric, symmetrical, \
        diagonal, corner, middle, centre, center, shape, arm, hook, poison, poisoned, chocolate, piece, side, lhs, rhs, \
        induction, theorem, lemma, definition, bouton, beatty, wythoff, zeckendorf, golden, ratio, fibonacci, \
        option, successor, follower, leaf, leaves, terminal, arrow, periodic, cycle, remainder, residue, modulo, multiple, \
        power, difference, gap, distance, half, twice, associative, associativity, commutative, inverse, linear, addition, \
        subtraction, multiplication, tweedledum, tweedledee, step, turn, round, head, tail, term, entry, entries, missing, \
        balanced, unbalanced, unequal, different, zero, copy, copies, onwards, rook, queen, button, cap, unique move, \
        everything but, the only one, proof, threat, triangle, colour, color, stalk, dominated, reversible, reverses, \
        right's, left's, either one, either heap, either pile, both, lecture, class, notes, hint, part, previous part, above, below, \
        and so on, and so forth, etc, back, simplest, a while, the opposite side, the opposite end, the opposite corner, \
        the opposite petal, the opposite petals, nothing else, no other, no others, doesn't matter, does not matter, don't matter, \
        do not matter, doesn't help, does not help, fuzzy, confused with, opponent then loses, all work, heaps work, \
        doesn't affect, does not affect, doesn't change, does not change, trial and error, brute force"),
    (&[Action], "mirror, copy, copies, copied, imitate, mimic, match, balance, rebalance, unbalance, equalise, equalize, level, \
        even out, restore, return, maintain, keep, pair up, complement, respond, reply, replies, answer with, counter with, move, \
        play, take, remove, leave, add, subtract, reduce, split, cut, eat, bite, make, get, reach, land, force, shift, double, \
        multiply, multiplies, cancel, flip, flipped, turn over, change, differ, agree, repeat, break, lead, go, goes, put, push, \
        slide, knock, pluck, write, convert, compute, calculate, work backwards, try, tried, checked, alternate, preserve, \
        contain, remain, include, appear, exceed, share, use, aim, stay, steal, block, win back, lie between, lies between, carried, swap, swapped, threaten, trap, finish, end, bring, cover, partition"),
    (&[Quality], "even, odd, positive, negative, nonzero, non zero, prime, finite, infinite, large, larger, largest, big, bigger, \
        biggest, small, smaller, greater, less, more, fewer, at least, at most, nonempty, non empty, empty, divisible, some, \
        certain, most, greater than or equal to, less than or equal to, or more, or less, or fewer, divisible by, divided by, \
        division by, differ by, up to"),
    (&[Maths], "mod, modulo, xor, div, floor, ceil, min, max, abs, gcd, bit, bitand, bitor, popcount, lowbit, lowfib, mex, omega, phi, \
        forall, exists, divides, implies, and, or, not, in, if, then, else, true, false"),
    (&[Relation], "=, ==, !=, =/=, ≠, <, >, <=, >=, ≤, ≥, ≡, ∈, \\ne, \\neq, \\le, \\leq, \\ge, \\geq, \\equiv, \\in"),
    (&[Arrow], "->, -->, →, ⟶, ↦, \\to, \\mapsto"),
    (&[First], "first, 1st, first player, 1st player, player 1, player one, player i, p1, player1, first mover, starter, opener, \
        starting player, opening player, starts, begins, first one"),
    (&[Second], "second, 2nd, second player, 2nd player, player 2, player two, player ii, p2, player2, second mover, second one, \
        responder"),
    (&[Mover], "to move, to play, mover, next, next player, current player, about to move, on move, on turn, whose turn it is, \
        whose move it is, moving player, whoever moves, who moves, whoever has to move, who has to move, who must move"),
    (&[Previous], "previous, previous player, just moved, moved last, last moved, not to move, who doesn't start, who does not start"),
    (&[Me, Filler], "i, we, you, me, us, i'd, i'd rather, i'll, we'll, you'll"),
    (&[Opponent], "opponent, opponent's, other player, the other one, adversary"),
    (&[Pronoun], "he, she, they, him, her, them, he'll, she'll, they'll"),
    (&[Wins], "winning, won, winner, victory, a win, forced win, winning strategy, winning position, winning positions"),
    (&[Wins, Verb], "win, wins, to win, force a win, forces a win, guarantee a win, force the win"),
    (&[Wins, GoodMove], "winning move, winning moves, winning first move, winning first moves, winning opening, winning reply, \
        winning bite, one winning move, good move, good moves"),
    (&[Loses], "losing, loosing, lost, loser, loss, forced loss, losing position, losing positions"),
    (&[Loses, Verb], "lose, loses, loose, looses, to lose, forced to lose, bound to lose"),
    (&[ClassN], "n position, n positions, n pos, hot"),
    (&[ClassP], "p position, p positions, p pos, cold"),
    (&[Draw], "draw, drawn, draws, tie, tied, stalemate, d position, ends in a draw, ends in a tie, nobody wins, no one wins, neither wins, \
        neither player wins, nobody can force a win, no one can force a win, neither can force a win, neither player can force a win, \
        neither player can win, neither player has a winning strategy, no winner, goes on forever, goes on for ever"),
    (&[Plays], "player, players, person, one who, who, whoever, move, moves, moving, go, goes, going, play, plays, playing, start"),
    (&[GoodMove], "first move, first moves, opening move, best move, right move, correct move, one option, one way"),
    (&[Take, Action], "take, takes, taking, took, taken, remove, removes, removing, removed, subtract, subtracts, subtracting, knock down, \
        knocks down, knocking down, knock over, knock out, pick up, pluck"),
    (&[Add, Action], "add, adds, adding"),
    (&[Change, Action], "reduce, reduces, reducing, lower, lowering, decrease, decreasing, change, changing, turn, split, splits, \
        splitting, break, breaking, cut, cuts, cutting, divide, dividing, shrink, shorten, replace, bring, drop"),
    (&[Leave, Action], "leave, leaves, move to, moves to, moving to, go to, goes to, going to position, play to, make, makes, make it, \
        reach, get to, put it on, put it at, put it in, place it on, place it at, move it to, slide it to, slide to, land on, say, \
        choose, pick, aim for, to move to, jump to"),
    (&[Bite, Action], "eat, eats, eating, bite, bites, biting, chomp at, chomp off, chomping"),
    (&[Heap, Noun], "heap, pile, stack, row, box, boxes"),
    (&[Counter, Noun], "coin, stone, counter, chip, token, matches, matchstick, stick, pin, bean, pebble, object, item, piece, card, \
        marble, petal, sweet, penny, pennies"),
    (&[NoMove], "n/a, no move, no moves, no such move, no such moves, no move wins, no moves win, no move works, nothing works, nothing wins, \
        does not exist, doesn't exist, do not exist, don't exist, impossible, not possible, every move loses, all moves lose, \
        any move loses, aren't any, isn't one, isn't any, are not any"),
    (&[NoMove, Nothing], "none, nothing, empty set, ∅, ø, \\emptyset, \\varnothing"),
    (&[Yes], "yes, yeah, yep, yup"),
    (&[True], "true, correct, claim is right, holds, hold, valid, ⊤"),
    (&[False], "false, ⊥, not always, not in general, not necessarily"),
    (&[Example], "take, taking, try, consider, let, choose, pick, say, set, put, look at, suppose, use, using"),
    (&[Counterexample], "counterexample, counterexamples, counter example, counter examples, cex, works as a counterexample"),
];

/// Words for the signs of the expression language. The first that fits is taken.
#[rustfmt::skip]
pub(crate) const SIGNS: &[(&str, &str)] = &[
    ("greater than or equal to", ">="), ("less than or equal to", "<="), ("no more than", "<="), ("no less than", ">="),
    ("at least", ">="), ("at most", "<="), ("greater than", ">"), ("bigger than", ">"), ("larger than", ">"), ("more than", ">"),
    ("longer than", ">"), ("exceeds", ">"), ("above", ">"), ("less than", "<"), ("smaller than", "<"), ("fewer than", "<"),
    ("shorter than", "<"), ("below", "<"), ("not equal to", "!="), ("does not equal", "!="), ("doesn't equal", "!="),
    ("different from", "!="), ("differs from", "!="), ("equal to", "="), ("equals", "="), ("the same as", "="), ("same as", "="),
    ("congruent to", "≡"), ("does not divide", "not divides"), ("doesn't divide", "not divides"), ("plus", "+"), ("minus", "-"),
    ("times", "*"), ("divided by", "/"), ("div", "//"), ("to the power of", "**"), ("to the power", "**"), ("squared", "** 2"),
    ("ceiling", "ceil"), ("nim sum", "xor"), ("nimsum", "xor"), ("for each", "for all"), ("for every", "for all"), ("for any", "for all"),
    ("there is no", "not exists"), ("there exists no", "not exists"), ("there is some", "exists"), ("there is a", "exists"),
    ("there is an", "exists"), ("there exists a", "exists"), ("there exists an", "exists"), ("isn't", "is not"),
];

/// What may be said of a number `@`, with `#` for each expression in it. Articles and `is` are left out.
#[rustfmt::skip]
pub(crate) const PROPERTIES: &[(&str, &str)] = &[
    ("even", "even(@)"), ("odd", "odd(@)"), ("prime", "prime(@)"), ("primes", "prime(@)"), ("square", "square(@)"),
    ("squares", "square(@)"), ("fibonacci", "fibonacci(@)"), ("in fibonacci sequence", "fibonacci(@)"),
    ("fibonacci sequence", "fibonacci(@)"), ("positive", "@ > 0"), ("nonzero", "@ != 0"), ("non zero", "@ != 0"),
    ("nonempty", "@ != 0"), ("non empty", "@ != 0"), ("empty", "@ = 0"), ("finite", "@ < ω"), ("infinite", "@ >= ω"),
    ("power of 2", "power_of_two(@)"), ("powers of 2", "power_of_two(@)"),
    ("# less than power of 2", "power_of_two(@ + #)"), ("# more than power of 2", "power_of_two(max(@ - #, 0))"),
    ("# less than square", "square(@ + #)"),
    ("# more than multiple of #", "@ ≡ # (mod #)"), ("# less than multiple of #", "@ + # ≡ 0 (mod #)"),
    ("# more than multiples of #", "@ ≡ # (mod #)"), ("congruent to # mod #", "@ ≡ # (mod #)"),
    ("congruent to # modulo #", "@ ≡ # (mod #)"), ("# mod #", "@ ≡ # (mod #)"), ("# modulo #", "@ ≡ # (mod #)"),
    ("multiple of # plus #", "# divides @ - #"), ("multiples of # plus #", "# divides @ - #"),
    ("multiple of #", "# divides @"),
    ("multiples of #", "# divides @"), ("divisible by #", "# divides @"), ("at most #", "@ <= #"), ("at least #", "@ >= #"), ("less than #", "@ < #"),
    ("greater than #", "@ > #"), ("more than #", "@ > #"), ("# or more", "@ >= #"), ("# or less", "@ <= #"),
    ("# or fewer", "@ <= #"), ("of form #", "@ = #"), ("remainder # when divided by #", "@ ≡ # (mod #)"),
    ("remainder # on division by #", "@ ≡ # (mod #)"), ("remainder # after division by #", "@ ≡ # (mod #)"),
    ("remainder # mod #", "@ ≡ # (mod #)"), ("remainder # modulo #", "@ ≡ # (mod #)"),
    ("no remainder when divided by #", "# divides @"), ("no remainder on division by #", "# divides @"),
    ("single 1 in binary", "power_of_two(@)"), ("1 1 in binary", "power_of_two(@)"), ("only 1 1 in binary", "power_of_two(@)"),
];

/// Numbers in words, with `#` for each expression in them.
#[rustfmt::skip]
pub(crate) const QUANTITIES: &[(&str, &str)] = &[
    ("remainder when # divided by #", "# mod #"), ("remainder of # divided by #", "# mod #"), ("remainder of # mod #", "# mod #"),
    ("remainder of # modulo #", "# mod #"), ("remainder of # when divided by #", "# mod #"),
    ("remainder of # on division by #", "# mod #"), ("remainder after dividing # by #", "# mod #"),
    ("remainder on dividing # by #", "# mod #"), ("smaller of # and #", "min(#, #)"), ("minimum of # and #", "min(#, #)"),
    ("larger of # and #", "max(#, #)"), ("maximum of # and #", "max(#, #)"), ("nim sum of # and #", "# ⊕ #"),
    ("xor of # and #", "# ⊕ #"), ("sum of # and #", "# + #"), ("half of #", "# / 2"), ("twice #", "2 * #"),
    ("# more than #", "# + #"), ("parity of #", "# mod 2"),
];

/// What may be said of two neighbours in a list of numbers, `@` and `#`.
#[rustfmt::skip]
pub(crate) const COMPARISONS: &[(&str, &str)] = &[
    ("equal", "@ = #"), ("same", "@ = #"), ("same size", "@ = #"), ("same length", "@ = #"), ("equal size", "@ = #"),
    ("equal sizes", "@ = #"), ("equal length", "@ = #"), ("equal in size", "@ = #"), ("of equal size", "@ = #"),
    ("of same size", "@ = #"), ("identical", "@ = #"), ("equal heaps", "@ = #"), ("equal piles", "@ = #"),
    ("match", "@ = #"), ("unequal", "@ != #"), ("different", "@ != #"),
    ("differ", "@ != #"), ("different sizes", "@ != #"), ("same parity", "even(@ + #)"), ("different parity", "odd(@ + #)"),
    ("diagonal", "@ = #"), ("on diagonal", "@ = #"), ("main diagonal", "@ = #"), ("on main diagonal", "@ = #"),
];

const NUMBERS: &[&str] =
    &["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const TEENS: &[&str] = &["thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"];
const RANKS: &[&str] = &["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// `three` as 3.
pub(crate) fn number(word: &str) -> Option<usize> {
    NUMBERS.iter().chain(TEENS).position(|name| name.eq_ignore_ascii_case(word))
}

pub(crate) fn number_word(number: usize) -> Option<&'static str> {
    NUMBERS.get(number).copied()
}

/// `second` or `2nd` as 2.
pub(crate) fn rank(word: &str) -> Option<usize> {
    let word = word.to_lowercase();
    let by_name = RANKS.iter().position(|name| *name == word).map(|index| index + 1);
    by_name.or_else(|| ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok()))
}
