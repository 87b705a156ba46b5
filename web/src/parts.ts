// The large parts of the page's script. Each is a bundle of its own, which the browser unzips and reads only when it is needed.

import { fromBase64 } from "./base64.js";
import { find, make } from "./player.js";

interface Parts {
  editor: typeof import("./editor.js");
  markdown: typeof import("./markdown.js");
}

/** web/bundle.js has each bundle leave its exports here. */
declare const loadedPart: never;

export async function load<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  const gzipped = new Response(fromBase64(find(`${name}-script`, HTMLScriptElement).text));
  const text = await new Response(gzipped.body!.pipeThrough(new DecompressionStream("gzip"))).text();
  document.head.append(make("script", "", text));
  return loadedPart;
}
