// A lesson's instructions as HTML.

import markdownIt from "markdown-it";

/** Any HTML in them stays text, and a picture becomes a link, so that the page asks the network for nothing. */
export function toHtml(markdown: string): string {
  return markdownIt({ html: false }).disable("image").render(markdown);
}
