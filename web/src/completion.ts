// Offers a painter's methods after a dot, and as functions where the program imports them all.

import { type Completion, type CompletionSource, ifNotIn, snippetCompletion } from "@codemirror/autocomplete";
import type { Method, Vocabulary } from "./protocol.js";

export function painterCompletion({ painter, methods }: Vocabulary): CompletionSource {
  const options = methods.map(option);
  return ifNotIn(["String", "FormatString", "Comment", "Number", "ImportStatement"], (context) => {
    const word = context.matchBefore(/[\w)\]]\.\w*/);
    const hasBrackets = /^\w*\(/.test(context.state.sliceDoc(context.pos, context.pos + 40));
    const offer = (from: number, all: Completion[]) => {
      return { from, options: hasBrackets ? all.map(({ label }) => ({ label })) : all, validFor: /^\w*$/ };
    };
    if (word) return offer(word.from + 2, options);

    // Only on request or for a start that is plainly ours, so that Enter after any other name makes a new line.
    const name = context.matchBefore(/\w*/);
    const hasFunctions = /^from neighborhood import \*/m.test(context.state.sliceDoc(0, 2000));
    const all = [option(painter), ...(hasFunctions ? options : [])];
    return name && (context.explicit || /^[a-z]+_$/.test(name.text)) ? offer(name.from, all) : null;
  });
}

/** An example's text is left selected, to be typed over. */
function option({ name, parameters, example }: Method): Completion {
  const template = example.replace(/\("(\w+)"\)$/, '("${$1}")${}');
  return snippetCompletion(template, { label: name, detail: `(${parameters})` });
}
