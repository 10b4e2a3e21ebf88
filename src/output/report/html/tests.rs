use super::prose::{feedback, heading, markdown};

#[test]
fn mathematics_is_typeset_and_mistakes_in_it_are_shown_as_typed() {
    let typeset = markdown("Is $x < y \\oplus 2$?\n\n$$\\frac{1}{2}$$");
    assert!(["<mo>&lt;</mo>", "<mo>⊕</mo>", "<mfrac>"].iter().all(|part| typeset.contains(part)), "{typeset}");
    assert_eq!(markdown("$\\nosuch{<b>}$"), "<p><code>\\nosuch{&lt;b&gt;}</code></p>\n");
    assert_eq!(markdown("$\\char é$"), "<p><code>\\char é</code></p>\n");
    assert_eq!(markdown("It costs $5 or $6."), "<p>It costs $5 or $6.</p>\n");
    assert!(heading("1. *3 and $\\omega$").starts_with("1. *3 and <math"));
}

#[test]
fn markup_in_a_prompt_stays_text() {
    let prompts = [
        "<script>alert(1)</script>",
        "a <script>alert(1)</script>",
        "$\\operatorname{<script>}$",
        "$\\text{<script>}$ $\\mathrm{<script>}$ $\\not<script$",
        "```\"><script>\n```",
    ];
    for prompt in prompts {
        assert!(!markdown(prompt).contains("<script") && !heading(prompt).contains("<script"), "{prompt}");
    }
    assert!(!markdown("![$x$](data:image/png;base64,AA)").contains("<math"));
}

#[test]
fn links_lead_somewhere_and_nothing_is_fetched() {
    assert_eq!(markdown("[a](javascript:alert(1)) [b](<java\tscript:x>) [c](data:text/html,x)"), "<p>a b c</p>\n");
    assert_eq!(
        markdown("![a board](https://example.org/b.png)"),
        "<p><a href=\"https://example.org/b.png\">a board</a></p>\n"
    );
    assert!(markdown("![a board](data:image/png;base64,AA)").contains("<img src=\"data:image/png"));
}

#[test]
fn feedback_keeps_its_marked_lines() {
    let expected = "<p>unknown <code>&lt;z</code></p>\n<pre>x = &lt;z\n    ^^</pre>\n<p>one ` alone</p>\n";
    assert_eq!(feedback("to Nim(0, <8)."), "<p>to <span class=\"whole\">Nim(0, &lt;8)</span>.</p>\n");
    assert_eq!(feedback("unknown `<z`\n    x = <z\n        ^^\none ` alone"), expected);
}
