//! Any text gets a verdict as a proof, and none proves a false claim.

#![no_main]

use std::sync::LazyLock;

use bouton::{Grader, Status};

static GRADER: LazyLock<Grader> = LazyLock::new(|| bouton_fuzz::grader(include_str!("../src/proofs.yaml")));

libfuzzer_sys::fuzz_target!(|proof: &str| {
    for part in GRADER.course().parts().filter_map(|part| part.name()) {
        let status = bouton_fuzz::status(&GRADER, part, proof);
        assert!(!(part.starts_with("unsound") && status == Status::Correct), "{part}");
    }
});
