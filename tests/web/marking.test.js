// Marking by hand, from the page to the grades.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Scratch, assertAccessible, downloaded, launch, tab } from "./harness.js";
import { MARKUP } from "./workbook.js";

const browser = await launch();
after(() => browser.close());

const CLASS = {
  "exercises/q.yaml": `
title: Equal heaps
parts:
  why: {ask: text, points: 2, prompt: "Why is $(n, n)$ losing?", solution: Copy each move.}
  winner: {ask: outcome, position: "Nim(2, 2)"}
`,
  "in/s1.md": "## q.why\nMirror, as \\(n \\oplus n = 0\\).\n## q.winner\nP",
  "in/s2.md": "## q.why\nMirror,  as \\(n \\oplus n = 0\\).\n## q.winner\nthe one who waits",
  "in/s3.md": `## q.why\n=1+1 ${MARKUP}`,
  "in/s4.md": "## q.why\nBy symmetry.",
};

async function marking(t, files = {}, ...flags) {
  const [scratch, page] = [new Scratch({ ...CLASS, ...files }), await tab(t, browser)];
  scratch.bouton("grade", "in", "--format", "marking", "--output", "marking.html", ...flags);
  await page.goto(scratch.url("marking.html"));
  return { scratch, page };
}

async function savedScores(page, scratch, ...flags) {
  const { name, text } = await downloaded(page, () => page.keyboard.press("Control+s"));
  scratch.write(name, text);
  const { students } = JSON.parse(scratch.bouton("grade", "in", "--marks", "marks.csv", "--format", "json", ...flags));
  return students.map(({ score }) => score);
}

test("answers are marked by keyboard, survive a reload, and change the grades", async t => {
  const { scratch, page } = await marking(t);
  const answer = page.getByRole("region", { name: "Answer" });
  await answer.getByText("The answer of 2 students").waitFor();
  assert.equal(await answer.locator("math").textContent(), "n⊕n=0");
  await page.getByRole("region", { name: "Question" }).getByText("Copy each move.").waitFor();

  await page.keyboard.type("3\n");
  await answer.getByText("Give a score from 0 to 2").waitFor();
  await assertAccessible(page);
  await page.keyboard.press("Backspace");
  await page.keyboard.type("1,5");
  await page.keyboard.press("Tab");
  await page.keyboard.type('Say why play "ends", too.\n0\n');
  await page.reload();
  await answer.getByText("By symmetry.").first().waitFor();
  await page.keyboard.press("Alt+1");
  await page.keyboard.press("Enter");
  await answer.getByText("the one who waits").first().waitFor();
  await page.keyboard.type("100%\n");
  await assertAccessible(page);

  assert.deepEqual(await savedScores(page, scratch), [2.5, 2.5, 0, 1.5]);
  assert.ok(scratch.read("marks.csv").includes(`s3,q.why,'=1+1 ${MARKUP}`));
  assert.equal(await page.locator("img").count(), 0);
});

test("an existing marks file keeps its rows, whether it is named or opened", async t => {
  const marks = "Rubric: be kind\nStudent;Part;Mark;Who\ns1;q.why;0,5;Zoë\ns4;q.winner;1;\ns9;q.why;2;\n";
  for (const isOpened of [false, true]) {
    const { scratch, page } = await marking(t, { "old.csv": marks }, ...(isOpened ? [] : ["--marks", "old.csv"]));
    if (isOpened) {
      const open = encoding =>
        page
          .getByLabel("Open a marks file")
          .setInputFiles({ name: "old.csv", mimeType: "text/csv", buffer: Buffer.from(marks, encoding) });
      await open("latin1");
      await page.getByText("it is not in UTF-8").waitFor();
      await open("utf8");
      await page.getByText("Opened old.csv").waitFor();
      await page.reload();
    }
    await page.getByRole("region", { name: "Answer" }).getByText("s2", { exact: true }).waitFor();
    await page.keyboard.type("2\n");
    assert.deepEqual(await savedScores(page, scratch), [1.5, 2, 0, 1]);
    assert.match(scratch.read("marks.csv"), /Rubric: be kind\n.*\ns1,q.why,"0,5",Zoë\n.*\ns9,q.why,2/);
  }
});

test("a team's mark reaches every member but one who has their own", async t => {
  const files = {
    "r.csv": "id,team\ns1,red\ns5,red\ns2,\ns3,\ns4,\n",
    "old.csv": "student,part,score\ns1,q.why,0.5\n",
    "in/s1.md": "Student: s1\n## q.why\nTogether.",
  };
  const { scratch, page } = await marking(t, files, "--roster", "r.csv", "--marks", "old.csv");
  await page.getByRole("region", { name: "Answer" }).getByText("red", { exact: true }).waitFor();
  await page.keyboard.type("2\n");
  assert.deepEqual(await savedScores(page, scratch, "--roster", "r.csv"), [0.5, 0, 0, 0, 2]);
});
