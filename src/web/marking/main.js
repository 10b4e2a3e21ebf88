// The marking page: one question at a time, and one answer of it at a time.

import { button, element, fill, pageData } from "../shared/dom.js";
import { download, fileButton } from "../shared/files.js";
import { Store } from "../shared/storage.js";
import { decoded, written } from "./csv.js";
import { answerView, questionView } from "./desk.js";
import { MarksFile } from "./file.js";
import { Marks } from "./marks.js";

/** @import { Mark, PageData, Question } from "./data.js" */

const KEYS = "Enter: next answer. Shift+Enter: previous. Alt+PageDown, Alt+PageUp: another question. Ctrl+S: save.";
const data = /** @type {PageData} */ (pageData());
const [header, main] = /** @type {[HTMLElement, HTMLElement]} */ ([...document.querySelectorAll("header, main")]);
const unsaved = element(
  "p",
  { class: "notice", role: "alert", hidden: true },
  "This browser is not keeping your marks. Save them before you leave.",
);
const marks = new Marks(data, new Store(isSaved => (unsaved.hidden = isSaved)));
/** @type {HTMLSelectElement} */
const menu = element("select", { "aria-label": "Question", change: () => showQuestion(menu.selectedIndex, false) });
const [place, message] = [element("span"), element("p", { role: "status" })];

/** The marks of each question's piles. */
let given = marksByQuestion();
let [questionAt, pileAt] = [0, 0];

function marksByQuestion() {
  return data.questions.map(question => marks.piles(question).map(pile => marks.of(question, pile)));
}

/** @param {Mark[]} all */
const firstUnmarked = all => all.findIndex(({ score }) => !score);

function showProgress() {
  const line = (/** @type {Question} */ { id }, /** @type {number} */ index) =>
    `${id}: ${given[index]?.filter(({ score }) => score).length} of ${given[index]?.length} marked`;
  if (menu.length === 0) fill(menu, ...data.questions.map(() => element("option")));
  data.questions.forEach((question, index) => menu.options[index]?.replaceChildren(line(question, index)));
  menu.selectedIndex = questionAt;
}

function show(takesFocus = true) {
  const [question, all = []] = [data.questions[questionAt], given[questionAt]];
  const pile = question && marks.piles(question)[pileAt];
  if (!question || !pile) return fill(main, element("p", {}, "No answer needs a person."));
  const changed = (/** @type {Mark} */ mark) => {
    all[pileAt] = mark;
    showProgress();
  };
  fill(main, questionView(question, pile), answerView(marks, question, pile, { given: all, changed, step }));
  fill(place, `Answer ${pileAt + 1} of ${all.length}`);
  showProgress();
  if (takesFocus) main.querySelector("input")?.select();
  if (takesFocus) main.querySelector("input")?.focus({ preventScroll: true });
}

/** @param {number} index */
function showQuestion(index, takesFocus = true) {
  if (!given[index]) return;
  [questionAt, pileAt] = [index, Math.max(0, firstUnmarked(given[index]))];
  show(takesFocus);
}

/** @param {number} by */
function step(by) {
  fill(message);
  if (given[questionAt]?.[pileAt + by]) pileAt += by;
  else if (given[questionAt + by])
    [questionAt, pileAt] = [questionAt + by, by > 0 ? 0 : (given[questionAt + by]?.length ?? 1) - 1];
  else fill(message, by > 0 ? "That was the last answer. Save your marks." : "This is the first answer.");
  show();
}

function save() {
  download("marks.csv", "text/csv", written(marks.rows()));
  const left = given.flat().filter(({ score }) => !score).length;
  fill(
    message,
    `Saved marks.csv${left > 0 ? `, with ${left} still to mark` : ""}. Grade again with --marks marks.csv.`,
  );
}

function resume() {
  given = marksByQuestion();
  [questionAt, pileAt] = [
    Math.max(
      0,
      given.findIndex(all => firstUnmarked(all) >= 0),
    ),
    0,
  ];
  if (given.length > 0) showQuestion(questionAt);
  else show();
}

/** @param {File} file */
async function open(file) {
  const text = decoded(await file.arrayBuffer());
  const found = text !== null && MarksFile.read(text);
  const refusal =
    text === null
      ? "it is not in UTF-8. Save it as CSV UTF-8, or make this page again with --marks, which reads any encoding."
      : "it must be CSV, with columns headed student, part and score, and no quotation left open.";
  fill(message, found ? `Opened ${file.name}.` : `${file.name} was not opened: ${refusal}`);
  if (found) marks.open(found);
  resume();
}

fill(
  header,
  element("h1", {}, data.title),
  element(
    "div",
    { class: "row" },
    data.questions.length > 0 && menu,
    place,
    button("Save marks.csv", save, { class: "primary" }),
    fileButton("Open a marks file", open),
  ),
  element("p", { class: "quiet" }, KEYS),
  unsaved,
  message,
);
resume();
addEventListener("keydown", event => {
  const turn = event.altKey && { PageDown: 1, PageUp: -1 }[event.key];
  if (turn) showQuestion(questionAt + turn);
  else if (event.key === "s" && (event.ctrlKey || event.metaKey)) save();
  else return;
  event.preventDefault();
});
addEventListener("beforeunload", event => unsaved.hidden || event.preventDefault());
