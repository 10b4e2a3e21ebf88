// Opens the workbook, and shows the screen that the address names.

import { element, fill, pageData } from "../shared/dom.js";
import { Store } from "../shared/storage.js";
import { Book } from "./book.js";
import { exerciseScreen, sidebar } from "./exercise.js";
import { handInScreen } from "./hand-in.js";
import { homeScreen } from "./home.js";
import { Latest, explain } from "./lane.js";
import { notice } from "./pieces.js";
import { progressBar } from "./progress.js";
import { compile } from "./runner.js";

/** @import { PageData } from "./protocol.js" */

const HAND_IN = "#/hand-in";
const data = /** @type {PageData} */ (pageData());
const [header, main] = /** @type {[HTMLElement, HTMLElement]} */ ([...document.querySelectorAll("header, main")]);
const contents = element("nav", { class: "sidebar", "aria-label": "Contents", hidden: true });
const unsaved = element(
  "div",
  { class: "notice unsaved", role: "alert", hidden: true },
  "This browser is not keeping your work. ",
  element("a", { href: HAND_IN }, "Save it as a file"),
  " before you leave.",
);

/**
 * @param {Book} book
 * @param {AbortSignal} signal
 */
function topBar(book, signal) {
  return element(
    "nav",
    { class: "bar", "aria-label": "Workbook" },
    element(
      "a",
      { class: "home", href: "#/" },
      element("span", { class: "logo" }),
      element("span", { class: "long" }, data.title),
      element("span", { class: "short" }, "Contents"),
    ),
    progressBar(book, book.parts, signal),
    book.student && element("span", { class: "who quiet" }, book.student),
    element("a", { class: "button", href: HAND_IN }, "Hand in"),
  );
}

/**
 * @param {Book} book
 * @param {() => void} redraw
 * @param {AbortSignal} signal
 */
async function showScreen(book, redraw, signal) {
  const entry = book.exercises.find(({ id }) => location.hash === `#${encodeURIComponent(id)}`);
  const isHandIn = location.hash === HAND_IN;
  const isFirst = !header.querySelector("nav");
  const showBar = () => fill(header, topBar(book, signal), unsaved);
  if (isFirst) showBar();
  if (entry) fill(main, ...(await exerciseScreen(book, entry, redraw, signal)));
  else fill(main, ...(isHandIn ? handInScreen : homeScreen)(book, redraw, signal));
  // A new id must not stand above the numbers of the last one.
  if (!isFirst) showBar();
  fill(contents, ...(entry ? sidebar(book, entry, signal) : []));
  contents.hidden = !entry;
  document.body.dataset.screen = entry ? "exercise" : isHandIn ? "hand-in" : "home";
  const heading = main.querySelector("h1");
  document.title = entry || isHandIn ? `${heading?.textContent} · ${data.title}` : data.title;
  heading?.setAttribute("tabindex", "-1");
  if (!isFirst) heading?.focus({ preventScroll: true });
  await book.catchUp(part => isHandIn || book.work.wasChecked(part), signal);
}

async function open() {
  const store = new Store(isSaved => (unsaved.hidden = isSaved));
  const book = new Book(data, store, await compile(data));
  await book.resume();
  const screens = new Latest(new AbortController().signal);
  /** @param {unknown} error */
  const failed = error => fill(main, element("h1", {}, "This page cannot be shown"), notice(explain(error)));
  const redraw = () => screens.run(signal => showScreen(book, redraw, signal), failed);
  main.after(contents);
  redraw();
  addEventListener("hashchange", () => {
    scrollTo(0, 0);
    redraw();
  });
  addEventListener("storage", () => book.work.changed());
  addEventListener("beforeunload", event => {
    if (!unsaved.hidden && Object.keys(book.answers()).length > 0) event.preventDefault();
  });
  // Started now, they are ready by the first answer.
  setTimeout(() => [book.typing, book.grading].forEach(lane => lane.ask("contents", {}).catch(() => {})), 300);
  return book;
}

const opened = open();
opened.catch(error =>
  fill(
    main,
    element("h1", {}, data.title),
    notice(`The workbook cannot run in this browser, which may be too old or may forbid WebAssembly (${error}).`),
  ),
);

Object.assign(window, {
  bouton: {
    /**
     * What `bouton grade answers.md --format json` prints for this sheet, at the page's feedback level.
     * @param {string} sheet
     */
    grade: async sheet => (await opened).grading.ask("grade", { sheet }),
  },
});
