// The program's files, with the current line and the error in place.

/** @import { Failure, Place, Recording } from "./recording.js" */
import { find, make, withCode } from "./dom.js";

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
  #pane = find("source", HTMLElement);
  #tabs;
  /** Each file's listing, made when it is first shown. @type {HTMLElement[]} */
  #listings = [];
  /** @type {Element | undefined} */
  #current;
  #note = make("div", "failure");

  /** @param {Recording["files"]} files */
  constructor(files) {
    this.#files = files;
    this.#tabs = files.map(({ name }, file) => {
      const tab = make("button", "", name);
      tab.addEventListener("click", () => this.#open(file));
      return tab;
    });
    find("files", HTMLElement).append(...this.#tabs);
  }

  /**
   * @param {Place | null} place
   * @param {Failure | null} failure What to show under the line.
   */
  show(place, failure) {
    if (this.#files.length === 0) return;
    this.#current?.removeAttribute("aria-current");
    this.#current?.classList.remove("failed");
    this.#note.remove();

    this.#current = this.#open(place?.file ?? 0).children[(place?.line ?? 0) - 1];
    if (!this.#current) return this.#pane.scrollTo(0, 0);
    this.#current.setAttribute("aria-current", "step");
    if (failure) {
      const paragraphs = [failure.message, failure.help ?? ""].map((text) => make("p", "", ...withCode(text)));
      this.#note.replaceChildren(make("strong", "", failure.title), ...paragraphs);
      this.#current.classList.add("failed");
      this.#current.append(this.#note);
    }
    this.#reveal(this.#current);
  }

  /** @param {number} file */
  #open(file) {
    const listing = (this.#listings[file] ??= makeListing(this.#files[file].text));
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
function makeListing(text) {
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
