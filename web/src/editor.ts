// The code editor. Each file keeps its own cursor and its own undo.

import { type CompletionSource, acceptCompletion, autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, type Text, Transaction } from "@codemirror/state";
import { Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { painterCompletion } from "./completion.js";
import { find } from "./player.js";
import type { Label, Problem, Vocabulary } from "./protocol.js";
import { explanation } from "./widgets.js";

const setStep = StateEffect.define<number | null>();

/** The line that the player stands on. */
const stepLine = StateField.define({
  create: () => Decoration.none,
  update(lines, { effects, docChanged }) {
    const effect = effects.find((effect) => effect.is(setStep));
    if (!effect) return docChanged ? Decoration.none : lines;
    const line = Decoration.line({ attributes: { "aria-current": "step" } });
    return effect.value === null ? Decoration.none : Decoration.set(line.range(effect.value));
  },
  provide: (field) => EditorView.decorations.from(field),
});

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "comment" },
  { tag: [tags.keyword, tags.bool, tags.null], class: "keyword" },
  { tag: tags.string, class: "string" },
  { tag: tags.number, class: "number" },
]);

const theme = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { font: "1rem / 1.55 var(--mono)" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "none", backgroundColor: "var(--card)", color: "var(--quiet)" },
  "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--accent)" },
  "[aria-current]": { backgroundColor: "var(--current)" },
  ".cm-tooltip": { border: "1px solid var(--line)", backgroundColor: "var(--card)", maxWidth: "min(36rem, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: "var(--mono)" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
});

export class Editor {
  #view = new EditorView({ parent: find("editor", HTMLElement) });
  #states = new Map<string, EditorState>();
  #path: string | null = null;
  #onEdit: (path: string, text: string) => void;
  #completion: CompletionSource;

  constructor(vocabulary: Vocabulary, onEdit: (path: string, text: string) => void) {
    this.#completion = painterCompletion(vocabulary);
    this.#onEdit = onEdit;
  }

  /** Shows a file as it now is. One without text cannot be edited. */
  show(path: string, text: string | undefined): void {
    if (path !== this.#path) {
      if (this.#path !== null) this.#states.set(this.#path, this.#view.state);
      this.#path = path;
      this.#view.setState(this.#states.get(path) ?? this.#newState(path, text));
    }
    const { state } = this.#view;
    if (text === undefined || state.doc.eq(state.toText(text))) return;
    const changes = { from: 0, to: state.doc.length, insert: text };
    this.#view.dispatch({ changes, annotations: Transaction.remote.of(true) });
  }

  /** Other work has been opened, so that undo must not bring the old text back. */
  forget(): void {
    this.#states.clear();
    this.#path = null;
  }

  mark(problems: Problem[]): void {
    const { state } = this.#view;
    const diagnostics = problems.flatMap((problem): Diagnostic[] => {
      const [label] = problem.labels;
      if (label?.file !== this.#path) return [];
      const [from, to] = [offset(state.doc, label.start), offset(state.doc, label.end)];
      const severity = problem.isError ? "error" : "warning";
      return [{ from, to, severity, message: problem.message, renderMessage: () => explanation(problem) }];
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  showStep(line: number | null): void {
    const start = line === null ? null : offset(this.#view.state.doc, [line, 0]);
    this.#view.dispatch({ effects: setStep.of(start) });
    if (start === null) return;
    // Only the code scrolls. On a phone, scrolling the page would pull the grid off the screen.
    const [{ top, bottom }, pane] = [this.#view.lineBlockAt(start), this.#view.scrollDOM];
    if (top < pane.scrollTop || bottom > pane.scrollTop + pane.clientHeight) pane.scrollTop = top - pane.clientHeight / 2;
  }

  focus(place?: Label["start"]): void {
    if (place) this.#view.dispatch({ selection: { anchor: offset(this.#view.state.doc, place) }, scrollIntoView: true });
    this.#view.focus();
  }

  #newState(path: string, text: string | undefined): EditorState {
    const completion = autocompletion({ override: [this.#completion], icons: false });
    const extensions = [
      /\.py$/i.test(path) ? [pythonLanguage, indentOnInput(), bracketMatching(), completion] : [],
      [lintGutter(), lineNumbers(), highlightSpecialChars(), history(), stepLine, theme, syntaxHighlighting(colours)],
      [indentUnit.of("    "), EditorView.lineWrapping, EditorState.readOnly.of(text === undefined)],
      // Ctrl+Enter is the page's, for Run.
      keymap.of([{ key: "Mod-Enter", run: () => true }, { key: "Tab", run: acceptCompletion }, indentWithTab]),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ "aria-label": path, "aria-describedby": "editor-keys" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const isOurs = transactions.some((transaction) => transaction.annotation(Transaction.remote));
        if (docChanged && !isOurs) this.#onEdit(path, state.doc.toString());
      }),
    ];
    return EditorState.create({ doc: text ?? "This file is not text. It is kept as it is.", extensions });
  }
}

/** The text may have changed since the place was found. */
function offset(text: Text, [number, column]: Label["start"]): number {
  const line = text.line(Math.max(1, Math.min(number, text.lines)));
  return Math.min(line.from + column, line.to);
}
