// CSV as spreadsheets save it.

export const SEPARATORS = [",", ";", "\t", "|"];

/**
 * @param {ArrayBuffer} bytes
 * @returns {string | null} `null` unless they are UTF-8. A guess could garble the ids in the file that is saved.
 */
export function decoded(bytes) {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/**
 * @param {string} text
 * @param {string} separator
 * @returns {string[][] | null} `null` if a quotation mark is left open.
 */
export function parsed(text, separator) {
  const cell = new RegExp(
    `(?:"([^"]*(?:""[^"]*)*)"|([^"${separator}\\r\\n][^${separator}\\r\\n]*|))([${separator}]|\\r\\n?|\\n|$)`,
    "y",
  );
  /** @type {string[][]} */
  const rows = [[]];
  for (let end = separator; end !== "";) {
    const found = cell.exec(text);
    if (!found) return null;
    rows.at(-1)?.push(found[1]?.replaceAll('""', '"') ?? found[2] ?? "");
    end = found[3] ?? "";
    if (end !== separator) rows.push([]);
  }
  return rows.filter(row => row.some(each => each.trim()));
}

/**
 * With a byte-order mark, without which Excel shows `⊕` as three letters.
 * @param {string[][]} rows
 */
export function written(rows) {
  const quoted = (/** @type {string} */ cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return `\ufeff${rows.map(row => `${row.map(quoted).join(",")}\n`).join("")}`;
}

/**
 * Text that a spreadsheet will not take for a formula.
 * @param {string} text
 */
export function guarded(text) {
  return /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
}

/** @param {string} cell */
export function unguarded(cell) {
  return cell.trim().replace(/^'(?=[=+\-@\d])/, "");
}
