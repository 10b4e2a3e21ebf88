//! What is measured: each row's commands, the result they must print, and its targets.

use std::time::Duration;

use crate::inputs::{self, Input};

pub struct Row {
    pub name: String,
    pub work: String,
    pub input: Vec<Input>,
    pub ours: Job,
    pub peer: Option<Job>,
    pub targets: Vec<Target>,
}

pub struct Job {
    pub program: Program,
    pub arguments: Vec<String>,
    pub prints: Prints,
    pub status: i32,
}

#[derive(Clone, Copy)]
pub enum Program {
    Bouton,
    Sieve,
    Search,
    Mona,
    Ogsolve,
    Cgt,
}

/// What shows that a run did its work.
#[derive(Debug)]
pub enum Prints {
    Line(String),
    Text(String),
}

pub enum Target {
    TimesAsFast(f64),
    /// At most this many times as long as the peer.
    TimesPeersTime(u32),
    TwicePeersMemory,
    Time(Duration),
    Mebibytes(u64),
    MovesPerSecond {
        moves: u64,
        millions: u32,
    },
    /// At most this many times as long as the named row.
    TimesAsLong(u32, &'static str),
}

impl Program {
    pub fn name(self) -> &'static str {
        match self {
            Program::Bouton => "bouton",
            Program::Sieve => "sieve",
            Program::Search => "search",
            Program::Mona => "mona",
            Program::Ogsolve => "ogsolve",
            Program::Cgt => "cgt-subtraction",
        }
    }

    fn job(self, arguments: &[&str], prints: Prints) -> Job {
        Job { program: self, arguments: arguments.iter().map(|&argument| argument.into()).collect(), prints, status: 0 }
    }
}

impl Prints {
    pub fn is_met_by(&self, line: &str) -> bool {
        match self {
            Prints::Line(whole) => line == whole,
            Prints::Text(part) => line.contains(part),
        }
    }
}

impl Row {
    fn new(name: impl Into<String>, work: impl Into<String>, ours: Job, targets: Vec<Target>) -> Row {
        Row { name: name.into(), work: work.into(), input: vec![], ours, peer: None, targets }
    }

    fn beside(self, peer: Job) -> Row {
        Row { peer: Some(peer), ..self }
    }

    fn reading(mut self, input: Input) -> Row {
        self.input.push(input);
        self
    }
}

pub fn all() -> Vec<Row> {
    let twice = || vec![Target::TimesAsFast(2.0), Target::TwicePeersMemory];
    vec![
        boutons_theorem(12, 1.0),
        boutons_theorem(64, 2.0),
        boutons_theorem(128, 2.0),
        chomp([13, 15], [4, 5], twice()),
        chomp([14, 14], [2, 2], twice()),
        chomp([16, 16], [2, 2], twice()),
        chomp([4, 500], [3, 291], twice()),
        chomp([3, 2000], [2, 1172], vec![seconds(1)]),
        period("0.16", 105_351, 149_459, 8),
        period("0.56", 326_640, 144, 8),
        period("0.127", 46_578, 4, 7),
        Row::new(
            "values-0.6",
            "2^20 Grundy values of 0.6",
            eval("grundy(Octal[0.6](2^20))", 150),
            vec![Target::TimesAsFast(1.0)],
        )
        .beside(ogsolve("0.6", 1 << 20, 150)),
        Row::new(
            "values-grundy",
            "2^20 values of Grundy's game",
            eval("grundy(GrundysGame(2^20))", 113),
            vec![seconds(9)],
        ),
        subtraction(
            "subtraction-last",
            "the value of heap 2^24 − 1",
            eval("grundy(Subtraction[1, 3, 4](2^24 - 1))", 0),
        ),
        subtraction(
            "subtraction-each",
            "the sum of 2^24 values",
            eval("sum(grundy(Subtraction[1, 3, 4](n)) for n in 0..2^24 - 1)", SUBTRACTION_SUM),
        ),
        Row::new(
            "subtraction-huge",
            "the value of heap 10^100 of {1, 3, 4}",
            eval("grundy(Subtraction[1, 3, 4](10^100))", 2),
            vec![Target::Time(Duration::from_millis(100))],
        ),
        Row::new(
            "chomp-24-rows",
            "nine rows of 28 over fifteen of 1 are losing",
            eval("losing(Chomp([28]*9 + [1]*15))", true),
            vec![seconds(60), Target::Mebibytes(3072)],
        ),
        written_game("squares", "Squares(1000, 1001)", &["squares", "1000", "1001"], false, 6),
        written_game("sim", "Sim({}, {})", &["sim"], false, 100),
        written_moves(),
        spent_budget(),
        discovery("discover-nim", "three heaps of Nim", inputs::boutons_theorem(3), "Heaps(x, y, z)", Some("⊕")),
        discovery("discover-wythoff", "Wythoff's game", inputs::QUEEN.into(), "Queen(x, y)", Some("proved")),
        discovery("discover-nothing", "`Squares`, which has none", inputs::WRITTEN_GAMES.into(), "Squares(x, y)", None),
        check_sources(),
        shipped_proof("proof-chomp", "the Fundamental Theorem of Chomp", "chomp-theorem"),
        shipped_proof("proof-bouton", "Bouton's theorem for three heaps", "boutons-theorem"),
        natural_proof(1000),
        long_proof(1000, vec![]),
        long_proof(10_000, vec![Target::TimesAsLong(12, "proof-1000-lines")]),
        long_answer("reading-100k", 100_000, vec![]),
        long_answer("reading-1000k", 1_000_000, vec![Target::TimesAsLong(12, "reading-100k")]),
        whole_course(300),
        sheets(1000, vec![seconds(10), Target::Mebibytes(512)]),
        sheets(10_000, vec![Target::TimesAsLong(12, "sheets-1000")]),
    ]
}

/// The sum of the first 2^24 Grundy values of the subtraction game {1, 3, 4}.
const SUBTRACTION_SUM: u64 = 21_570_705;

fn seconds(limit: u64) -> Target {
    Target::Time(Duration::from_secs(limit))
}

fn eval(expression: &str, value: impl ToString) -> Job {
    Program::Bouton.job(&["eval", expression, "--budget", "unlimited"], Prints::Line(value.to_string()))
}

fn check(path: &str) -> Job {
    Program::Bouton.job(&["check", path], Prints::Text("proved".into()))
}

/// Grades one answer, which must be proved.
fn proved(exercise: &str, sheet: &str) -> Job {
    let arguments = ["grade", sheet, "--exercises", exercise, "--format", "json"];
    Program::Bouton.job(&arguments, Prints::Text(r#""proved""#.into()))
}

fn ogsolve(code: &str, heap: u64, value: u64) -> Job {
    let prints = Prints::Text(format!("nimber of {heap}: {value} "));
    Program::Ogsolve.job(&[code, "-m", "rc", "-n", &heap.to_string()], prints)
}

fn boutons_theorem(heaps: usize, times_as_fast: f64) -> Row {
    let (name, work) = (format!("bouton-{heaps}"), format!("Bouton's theorem for {heaps} heaps, from the moves"));
    Row::new(name, work, check("heaps.yaml"), vec![Target::TimesAsFast(times_as_fast)])
        .beside(Program::Mona.job(&["-q", "heaps.mona"], Prints::Line("Formula is valid".into())))
        .reading(Input::File("heaps.yaml", inputs::boutons_theorem(heaps)))
        .reading(Input::File("heaps.mona", inputs::boutons_theorem_for_mona(heaps)))
}

fn chomp([height, width]: [usize; 2], [row, column]: [usize; 2], targets: Vec<Target>) -> Row {
    let left: Vec<String> =
        (1..=height).map(|index| if index < row { width } else { column - 1 }.to_string()).collect();
    let ours = eval(&format!("winning_moves(Chomp({height}x{width}))"), format!("{{Chomp({})}}", left.join(", ")));
    let peer =
        Program::Sieve.job(&[&height.to_string(), &width.to_string()], Prints::Text(format!("bites: {row},{column}")));
    Row::new(format!("chomp-{height}x{width}"), format!("every winning bite of {height}×{width}"), ours, targets)
        .beside(peer)
}

/// The peer is asked for just the values that the periodicity theorem needs, and must end on `last`.
fn period(code: &str, start: u64, length: u64, last: u64) -> Row {
    let ours = eval(&format!("[preperiod(Octal[{code}]), period(Octal[{code}])]"), format!("[{start}, {length}]"));
    Row::new(format!("period-{code}"), format!("the period of {code}, proved"), ours, vec![Target::TimesAsFast(0.5)])
        .beside(ogsolve(code, 2 * (start + length) + code.len() as u64 - 2, last))
}

fn subtraction(name: &str, work: &str, ours: Job) -> Row {
    Row::new(name, format!("{work} of {{1, 3, 4}}"), ours, vec![Target::TimesAsFast(10.0)])
        .beside(Program::Cgt.job(&["16777216"], Prints::Line(SUBTRACTION_SUM.to_string())))
}

/// A Grundy value needs every move from every position, so the number of moves is known.
fn written_moves() -> Row {
    const SIDE: u64 = 250;
    let moves = (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| x + y + x.min(y))).sum();
    let mut ours = eval(&format!("grundy(Queen({SIDE}, {SIDE}))"), 371);
    ours.arguments.extend(["--rules".into(), "queen.yaml".into()]);
    let work = format!("{} million moves of a written-out game", moves / 1_000_000);
    Row::new("written-moves", work, ours, vec![Target::MovesPerSecond { moves, millions: 5 }])
        .reading(Input::File("queen.yaml", inputs::QUEEN.into()))
}

fn check_sources() -> Row {
    Row::new("check-sources", "`bouton check` on the source exercises", check("sources"), vec![seconds(1)])
        .reading(Input::Sources)
}

fn written_game(name: &str, position: &str, arguments: &[&str], wins: bool, times: u32) -> Row {
    let ours = ["eval", &format!("winning({position})"), "--rules", "games.yaml"];
    let ours = Program::Bouton.job(&ours, Prints::Line(wins.to_string()));
    Row::new(
        format!("written-{name}"),
        format!("who wins `{position}`, from its rules"),
        ours,
        vec![Target::TimesPeersTime(times)],
    )
    .beside(Program::Search.job(arguments, Prints::Text(format!("{wins}, "))))
    .reading(Input::File("games.yaml", inputs::WRITTEN_GAMES.into()))
}

fn spent_budget() -> Row {
    let arguments = ["eval", "count([k for k in 1..10^9 if 854098 mod k = 0])"];
    let ours = Job { status: 3, ..Program::Bouton.job(&arguments, Prints::Text("budget".into())) };
    Row::new("whole-budget", "a loop that spends the standard budget", ours, vec![seconds(6)])
}

/// `found` is in what it prints, if there is a pattern to find.
fn discovery(name: &str, what: &str, rules: String, game: &str, found: Option<&str>) -> Row {
    let ours = Program::Bouton
        .job(&["discover", game, "--rules", "rules.yaml"], Prints::Text(found.unwrap_or("no pattern").into()));
    let (status, limit) = if found.is_some() { (0, Target::Time(Duration::from_millis(200))) } else { (3, seconds(6)) };
    Row::new(name, format!("the pattern of {what}, from its rules"), Job { status, ..ours }, vec![limit])
        .reading(Input::File("rules.yaml", rules))
}

fn shipped_proof(name: &str, what: &str, id: &'static str) -> Row {
    let (ours, limit) = (proved("theorem/theorem.yaml", "theorem.md"), Target::Time(Duration::from_millis(100)));
    Row::new(name, format!("the proof of {what}"), ours, vec![limit]).reading(Input::Theorem(id))
}

fn natural_proof(lines: usize) -> Row {
    let [exercise, sheet] = inputs::natural_proof(lines);
    let work = format!("a proof of {lines} lines, each of which may use all before it");
    Row::new(format!("proof-{lines}-natural"), work, proved("chain.yaml", "chain.md"), vec![seconds(2)])
        .reading(Input::File("chain.yaml", exercise))
        .reading(Input::File("chain.md", sheet))
}

fn long_answer(name: &str, bytes: usize, targets: Vec<Target>) -> Row {
    let entries = bytes / "g(100000) = 1\n".len();
    let table: String = (0..entries).map(|n| format!("g({n}) = {}\n", n % 2)).collect();
    let ours = Program::Bouton.job(&["grade", "long.md", "--exercises", "long.yaml"], Prints::Text("1 correct".into()));
    let exercise = format!("title: t\nask: value\nof: '[n mod 2 for n in 0..{}]'", entries - 1);
    Row::new(name, format!("a table of about {} kB, as an answer", bytes / 1000), ours, targets)
        .reading(Input::File("long.yaml", exercise))
        .reading(Input::File("long.md", format!("## long\n{table}")))
}

fn whole_course(count: usize) -> Row {
    let arguments = ["grade", "class", "--exercises", &format!("{}/exercises", crate::ROOT), "--format", "csv"];
    let ours = Job { status: 1, ..Program::Bouton.job(&arguments, Prints::Text(inputs::student(count))) };
    Row::new(
        format!("course-{count}"),
        format!("{count} different sheets for the whole course"),
        ours,
        vec![seconds(10), Target::Mebibytes(128)],
    )
    .reading(Input::Class(count))
}

fn long_proof(lines: usize, targets: Vec<Target>) -> Row {
    let [exercise, sheet] = inputs::long_proof(lines);
    Row::new(
        format!("proof-{lines}-lines"),
        format!("a proof of {lines} lines"),
        proved("chain.yaml", "chain.md"),
        targets,
    )
    .reading(Input::File("chain.yaml", exercise))
    .reading(Input::File("chain.md", sheet))
}

fn sheets(count: usize, targets: Vec<Target>) -> Row {
    let arguments = ["grade", &inputs::sheet_folder(count), "--exercises", "sources", "--format", "csv"];
    // Some answers are wrong, which is status 1.
    let ours = Job { status: 1, ..Program::Bouton.job(&arguments, Prints::Text(inputs::student(count))) };
    Row::new(format!("sheets-{count}"), format!("{count} different sheets for the source exercises"), ours, targets)
        .reading(Input::Sources)
        .reading(Input::Sheets(count))
}
