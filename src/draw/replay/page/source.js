// The program's files, with the current line, the warnings and the error in place.

/** @import { Place, Problem, SourceFile } from "../player/recording.js" */
import { find, make, withCode } from "../player/dom.js";
import { details } from "../player/problem.js";

const KEYWORDS =
  "False None True and as assert break class continue def del elif else except finally for from global if " +
  "import in is lambda nonlocal not or pass raise return try while with";

/** Enough of Python's tokens to colour them. Each group is named after its CSS class. */
const TOKEN = new RegExp(
  [
    "(?<comment>#.*)",
    String.raw`(?<string>"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)`,
    String.raw`(?<keyword>\b(?:${KEYWORDS.replaceAll(" ", "|")})\b)`,
    String.raw`(?<number>\b\d[\w.]*)`,
    String.raw`\w+|[^\w#"']+`,
  ].join("|"),
  "g",
);
/** A longer file is shown without colours, to keep the page quick. */
const MAX_COLOURED_CHARACTERS = 100_000;

export class SourceView {
  #files;
  #warnings;
  #pane = find("source", HTMLElement);
  #tabs;
  /** Each file's listing, made when it is first shown. @type {HTMLElement[]} */
  #listings = [];
  /** @type {Element | undefined} */
  #current;
  /** @type {Element | undefined} */
  #errorNote;

  /**
   * @param {SourceFile[]} files
   * @param {Problem[]} warnings
   */
  constructor(files, warnings) {
    this.#files = files;
    this.#warnings = warnings;
    this.#tabs = files.map(({ name }, file) => {
      const tab = make("button", "", name);
      tab.addEventListener("click", () => this.#open(file));
      return tab;
    });
    find("files", HTMLElement).append(...this.#tabs);
  }

  /** @param {Place | null} place */
  show(place) {
    if (this.#files.length === 0) return;
    this.#current?.removeAttribute("aria-current");
    this.#current?.classList.remove("failed");
    this.#errorNote?.remove();

    this.#current = this.#open(place?.file ?? 0).children[(place?.line ?? 0) - 1];
    this.#current?.setAttribute("aria-current", "step");
    if (this.#current) this.#reveal(this.#current);
  }

  /** @param {Problem} problem */
  showProblem(problem) {
    this.show(this.#placeOf(problem));
    if (!this.#current || !problem.isError) return;
    this.#current.classList.add("failed");
    this.#errorNote = this.#current.appendChild(this.#note(problem));
    this.#reveal(this.#current);
  }

  /** @param {Problem} problem */
  #placeOf({ labels: [label] }) {
    const file = this.#files.findLastIndex(({ name }) => name === label?.file);
    return file < 0 ? null : { file, line: label.start[0] };
  }

  /** @param {Problem} problem */
  #note(problem) {
    const message = make("p", "", make("strong", "", problem.title), " ", ...withCode(problem.message));
    return make("div", problem.isError ? "problem error" : "problem", message, ...details(problem, this.#files));
  }

  /** @param {number} file */
  #makeListing(file) {
    const listing = colouredLines(this.#files[file].text);
    for (const warning of this.#warnings) {
      const place = this.#placeOf(warning);
      if (place?.file === file) listing.children[place.line - 1]?.append(this.#note(warning));
    }
    return listing;
  }

  /** @param {number} file */
  #open(file) {
    const listing = (this.#listings[file] ??= this.#makeListing(file));
    if (!listing.isConnected) {
      this.#pane.replaceChildren(listing);
      this.#tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", String(index === file)));
    }
    return listing;
  }

  /**
   * Scrolls only the listing. On a phone, `scrollIntoView` would pull the grid off the screen.
   * @param {Element} line
   */
  #reveal(line) {
    const [box, pane] = [line.getBoundingClientRect(), this.#pane.getBoundingClientRect()];
    if (box.top < pane.top || box.bottom > pane.bottom) {
      this.#pane.scrollTop += box.top - pane.top - Math.max(0, pane.height - box.height) / 2;
    }
  }
}

/** @param {string} text */
function colouredLines(text) {
  const listing = make("ol", "");
  const newLine = () => listing.appendChild(make("li", ""));
  let line = newLine();
  for (const [token, kind] of tokenize(text.replace(/\n$/, ""))) {
    token.split("\n").forEach((piece, index) => {
      if (index > 0) line = newLine();
      if (piece) line.append(kind ? make("span", kind, piece) : piece);
    });
  }
  listing.normalize();
  return listing;
}

/**
 * @param {string} text
 * @returns {[token: string, kind?: string][]}
 */
function tokenize(text) {
  if (text.length > MAX_COLOURED_CHARACTERS) return [[text]];
  return [...text.matchAll(TOKEN)].map(({ 0: token, groups = {} }) => [
    token,
    Object.keys(groups).find((kind) => groups[kind]),
  ]);
}
