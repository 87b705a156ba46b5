// The large parts of the page's script. Each is a bundle of its own, which the browser reads only when it is needed.

import { find, make } from "./player.js";

interface Parts {
  editor: typeof import("./editor.js");
  markdown: typeof import("./markdown.js");
}

/** web/bundle.js has each bundle leave its exports here. */
declare const loadedPart: never;

export function load<Name extends keyof Parts>(name: Name): Parts[Name] {
  document.head.append(make("script", "", find(`${name}-script`, HTMLScriptElement).text));
  return loadedPart;
}
