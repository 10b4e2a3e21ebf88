//! Random claims in x and y, as text. Their quantifiers are bounded, so the evaluator can judge them.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::term_in;
use crate::digits::{Dfa, Direction, Numeration};
use crate::language::syntax::Scope;
use crate::language::term::{Definition, Term};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Theory {
    Binary,
    Zeckendorf,
    Ordinal,
    Collections,
    /// Powers of this base, and a random automaton in it.
    Base(u32),
    /// A random automaton in this numeration.
    Automaton(Numeration),
    Popcount,
    /// Division by an unknown.
    Moduli,
    /// Ordinals, with the operations of the others.
    Mixed,
}

// In a template, T is a truth value, N a number, F a finite number with no subterms, C a small
// constant, S a set, L a list and O a comparison. K is a new variable, in scope after the next colon,
// and P is one that only the template uses. B is the base, and `accepts` is the random automaton.
// M is the unknown modulus, and D a dividend.
const TRUTHS: &str = "N O N; N O N; N O N; N = N; not T; T and T; T or T; T implies T; T iff T; T = T; \
    if T then T else T; even(N); odd(N); C divides N; (N mod 3) divides N; N in S; \
    exists K in F..F: T; forall K in F..F: T; exists K in 0..4x + 9: T; forall K < F: T; exists K < F/2: T; \
    exists K in (F - y)..F: T; forall K in {N, N}: T; exists K in [N, N]: T; exists K: K <= 3y + 5 and T";
const NUMBERS: &str = "N + N; N + N; N - N; -N; C * N; N/C; N // C; N mod C; N mod C; N mod (-C); N mod (3/2); \
    N mod (F mod 3); N // (F mod 3); N * (N mod 3); (F * F) mod C; F^2 mod C; abs(N); min(N, N); max(N, N, N); \
    floor(N/C); ceil(N/C); if T then N else N; least K in F..F: T; least K < 2x + 3: T; least K in [N, N]: T; \
    [N, C, N][N]; [C, C, C][N mod 3]; 2^(N mod 3); popcount(N mod 5)";
const BINARY_TRUTHS: &str = "power_of_two(N); F * F O 0; (F - C) * (C - F) O 0; -2 * F * F O 1; \
    exists P in C - 1..x: 2^P O x and T; forall P < y + C - 2: bit(y, P) <= bit(F, P); \
    exists P: 2^P <= 4x + 9 and N O 2^(P - 1); exists P: 4^P <= 9y + 20 and F O 4^P - C; \
    forall P: 2^P <= 4x + 9 implies bit(N, P) O bit(F, P + 1); exists P: 2^P <= 4y + 9 and 2P O C and bit(F, P - 1) = 1; \
    exists P: 2^P <= 8x + 9 and P mod 3 O 1 and (F mod 2^P = 0 or odd(F // 2^P)); \
    exists P: 2^P <= 4x + 9 and (exists j: 2^j <= 4y + 9 and P + 1 O j and F O 2^P + 2^j)";
const BINARY_NUMBERS: &str = "N ⊕ N; N ⊕ N; N ⊕ N ⊕ N; bitand(N, N); bitor(N, N); lowbit(N); bit(N, C); \
    bit(N, N mod 3); bitand(N, N, N); 2^(least P: 2^P > F or bit(F, P) = 1)";
const ZECKENDORF_TRUTHS: &str = "fibonacci(N); fibonacci(N); fibonacci(F + 200)";
const ZECKENDORF_NUMBERS: &str = "lowfib(N); lowfib(F); floor(N * phi); floor(F * phi); floor(F * phi^2); \
    lowfib(F) ⊕ C; bitand(lowfib(F), N mod 3); bit(lowfib(F), 1)";
const BASE_TRUTHS: &str = "accepts(N, N); exists P in 0..x: B^P O x and T; exists P: B^P <= 9x + 9 and N O B^(P - 1); \
    exists P: (B * B)^P <= 99y + 20 and F O (B * B)^P - C; exists P: B^P <= 9x + 9 and (N mod B^P) O F; \
    forall P: B^P <= 9x + 9 implies (F // B^P) mod B O (F // B^(P + 1)) mod B; \
    exists P: B^P <= 9y + 9 and P mod 2 O 1 and (F // B^P) mod C O 1; exists P: B^P <= 9y + 9 and 2 * (F // B^P) O C; \
    exists P: B^P <= 9x + 9 and (exists j: B^j <= 9y + 9 and P + 1 O j and F O B^P + 2 * B^j)";
const BASE_NUMBERS: &str = "N + N; N - N; N mod B; N // B; B^(least P: B^P > F or (F // B^P) mod B = 1); N ⊕ C";
const AUTOMATON_TRUTHS: &str = "accepts(N, N); accepts(F, F); accepts(x - y, C * F); accepts(N, C)";
const POPCOUNT_TRUTHS: &str = "popcount(N) O C; C - 2 * popcount(N) O 0; even(popcount(N) + N); \
    C divides popcount(F) + C * popcount(N)";
const POPCOUNT_NUMBERS: &str = "popcount(N) mod C; (popcount(F) - popcount(F)) mod C; N ⊕ N; popcount(F mod 999) * F";
const MODULUS_TRUTHS: &str = "N O N; N O N; N = N; not T; T and T; T or T; T implies T; T iff T; M divides D; D/M O F; \
    D/M is an integer; even(D/M); D/M in 1..x; exists K in 0..y: T; forall K in x - y..x: T; forall K < C: T; \
    exists P in 0..x + 9: P * M O D; exists P in -3..x: D = P * y + C * P; x * M O D; D in {(P - 1) * M for P in 0..x}";
const MODULUS_NUMBERS: &str = "D mod M; D mod M; D mod M; D // M; ceil(D/M); M * (D // M); (D // M) * y; N + N; N - N; \
    if T then N else N; (D mod M) mod C; (x * M + C) mod M; (D - (D mod M)) // M; least K < y: T";
const MODULI: &str = "y + 1; y + 1; y + 1; y; y - 2; -y; 3 - y; 2y + 2; 2y + 1; (y + 1)/2";
const DIVIDENDS: &str = "x; x; F; x - F; x + C; x + y; C - x; 2x - y; x/2; max(x - F, 0)";
const ORDINAL_TRUTHS: &str = "N O N; N O N; N = N; N = N; not T; T and T; T or T; T implies T; even(N); N in 1..N; \
    N in {N, N}; exists K in {N, N}: T; forall K < 3: T; (N, N) O (N, N)";
const ORDINAL_NUMBERS: &str = "N + N; N + N; N ⊕ N; min(N, N); max(N, N); if T then N else N; ω; ω * C + C; ω^2; \
    N * C; C * N; N * ω; ω * N; (ω + 1) * N; N - C; N/2; N mod 2; sum(N, N, N); abs(N); bitand(N, N); mex(N, N)";
const COLLECTION_TRUTHS: &str = "N in S; N in L; S = S; L = L; L O L; (N, N) in {(C, C), (N, N)}; (N, T) = (N, T); \
    (N, T) < (N, T); exists K in S: T; forall K in S: T; exists K in L: T; S = L; N = T; T in S; N in {N for K in F..F if: T}; \
    N in [(K - 2) // (K mod 3) for K in F..F]; N in {K * C + (K mod 2) for K in 0..F}; T < T; \
    exists (K, z) in {(N, N), (N, N)}: T; forall (K, z) in [L, L]: T; forall K in bool: K or T";
const COLLECTION_NUMBERS: &str = "count(S); count(L); sum(S); sum(L); mex(S); mex(L); min(S); max(L); L[N]; \
    L[N mod 2]; S[C - 1]; [L, L][N mod 2][N mod 2]; least K in S: T; least K in L: T; bitor(S); bitand(L); max(L, L)[0]";
const SETS: &str = "{N, N}; {C, C, C}; F..F; F..F + 2; (F mod 3)..C; {}";
const NESTED_SETS: &str = "S union S; S - S; if T then S else S; {N for K in S}; {K for K in S if: T}; N..N";
const LISTS: &str = "[N, N]; [C, C]; [N]; [N, N, N]; []";
const NESTED_LISTS: &str = "L + L; if T then L else L; sorted(L); sorted(S); [K + 1 for K in S if: T]; \
    [K for K in L if: T]; [N] * (F mod 3)";

pub(super) struct Generator {
    random: ChaCha8Rng,
    theory: Theory,
    names: Vec<String>,
    modulus: &'static str,
}

impl Generator {
    pub fn new(theory: Theory, seed: u64) -> Generator {
        let modulus = MODULI.split("; ").cycle().nth(seed as usize / 2 % 1000).unwrap();
        Generator { random: ChaCha8Rng::seed_from_u64(seed), theory, names: vec!["x".into(), "y".into()], modulus }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    /// Parses a claim, with a new automaton for `accepts` if the theory has one.
    pub fn parse(&mut self, text: &str) -> Term {
        let numeration = match self.theory {
            Theory::Base(base) => Numeration::Base(base),
            Theory::Automaton(numeration) => numeration,
            Theory::Mixed => Numeration::Base(3),
            _ => return term_in(text, &Scope::default()),
        };
        let parameters = vec!["a".into(), "b".into()];
        let body = Term::automatic(&self.automaton(numeration), parameters.iter().map(Term::var).collect());
        let definitions = vec![Definition { name: "accepts".into(), parameters, body }.into()];
        term_in(text, &Scope { definitions, ..Scope::default() })
    }

    fn automaton(&mut self, numeration: Numeration) -> Arc<Dfa> {
        let direction = [Direction::Downward, Direction::Upward][self.below(2)];
        let (states, letters) = (2 + self.below(3), numeration.radix().pow(2) as usize);
        loop {
            let next = (0..states * letters).map(|_| self.below(states) as u32).collect();
            let accepts = (0..states).map(|state| if state < 2 { state == states % 2 } else { self.below(2) == 0 });
            if let Ok(dfa) = Dfa::new(numeration, direction, 2, next, accepts.collect()) {
                return dfa.into();
            }
        }
    }

    fn pick(&mut self, tables: &[&'static str]) -> &'static str {
        let options: Vec<&str> = tables[self.below(tables.len())].split("; ").collect();
        options[self.below(options.len())].trim()
    }

    pub fn truth(&mut self, depth: u32) -> String {
        self.fill("T", depth + 1)
    }

    pub fn number(&mut self, depth: u32) -> String {
        self.fill("N", depth + 1)
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let (outer, new_name) = (self.names.len(), format!("k{}", self.names.len()));
        let mut text = String::new();
        for symbol in template.chars() {
            match symbol {
                'K' => text += &new_name,
                'P' => text += &format!("p{depth}"),
                ':' => {
                    let is_number = template.contains('K') && !template.contains("bool");
                    self.names.extend(is_number.then(|| new_name.clone()));
                    text += if text.ends_with(" if") { "" } else { ":" };
                }
                'O' => text += self.pick(&["<; <=; >; >=; =; !="]),
                'B' if let Theory::Base(base) = self.theory => text += &base.to_string(),
                'B' => text += "3",
                'C' => text += &(1 + self.below(4)).to_string(),
                'M' => text += &format!("({})", self.modulus),
                'F' | 'N' | 'T' | 'S' | 'L' | 'D' => {
                    text += &format!("({})", self.part(symbol, depth.saturating_sub(1)))
                }
                _ => text.push(symbol),
            }
        }
        self.names.truncate(outer);
        text
    }

    fn part(&mut self, kind: char, depth: u32) -> String {
        let leaf = depth == 0 || self.below(5) == 0;
        let tables: &[&str] = match (kind, self.theory) {
            ('F', _) => return self.leaf(),
            ('D', _) => &[DIVIDENDS],
            ('N', _) if leaf => return self.leaf(),
            ('T', _) if depth == 0 => &["F O F"],
            ('T', Theory::Binary) => &[TRUTHS, TRUTHS, TRUTHS, BINARY_TRUTHS],
            ('T', Theory::Zeckendorf) => &[TRUTHS, TRUTHS, ZECKENDORF_TRUTHS],
            ('T', Theory::Ordinal) => &[ORDINAL_TRUTHS],
            ('T', Theory::Collections) => &[TRUTHS, COLLECTION_TRUTHS, COLLECTION_TRUTHS],
            ('T', Theory::Base(_)) => &[TRUTHS, BASE_TRUTHS],
            ('T', Theory::Automaton(_)) => &[TRUTHS, AUTOMATON_TRUTHS],
            ('T', Theory::Popcount) => &[TRUTHS, POPCOUNT_TRUTHS],
            ('T', Theory::Mixed) => {
                &[ORDINAL_TRUTHS, TRUTHS, MODULUS_TRUTHS, POPCOUNT_TRUTHS, BASE_TRUTHS, BINARY_TRUTHS]
            }
            ('N', Theory::Mixed) => {
                &[ORDINAL_NUMBERS, NUMBERS, MODULUS_NUMBERS, POPCOUNT_NUMBERS, BASE_NUMBERS, BINARY_NUMBERS]
            }
            ('T', Theory::Moduli) => &[MODULUS_TRUTHS],
            ('N', Theory::Moduli) => &[MODULUS_NUMBERS],
            ('N', Theory::Base(_)) => &[NUMBERS, BASE_NUMBERS],
            ('N', Theory::Automaton(_)) => &[NUMBERS],
            ('N', Theory::Popcount) => &[NUMBERS, POPCOUNT_NUMBERS],
            ('N', Theory::Binary) => &[NUMBERS, BINARY_NUMBERS],
            ('N', Theory::Zeckendorf) => &[NUMBERS, ZECKENDORF_NUMBERS],
            ('N', Theory::Ordinal) => &[ORDINAL_NUMBERS],
            ('N', Theory::Collections) => &[NUMBERS, COLLECTION_NUMBERS, COLLECTION_NUMBERS],
            ('S', Theory::Collections) if !leaf => &[SETS, NESTED_SETS],
            ('S', _) => &[SETS],
            (_, _) if !leaf => &[LISTS, NESTED_LISTS],
            _ => &[LISTS],
        };
        let template = self.pick(tables);
        self.fill(template, depth)
    }

    fn leaf(&mut self) -> String {
        match self.below(8) {
            0 | 1 => self.below(6).to_string(),
            2 | 3 => self.names[self.names.len() - 1].clone(),
            _ => {
                let index = self.below(self.names.len());
                self.names[index].clone()
            }
        }
    }
}
