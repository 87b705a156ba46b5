// The large parts of the page's script. Each is a bundle of its own, which the browser unzips and reads only when it is needed.

import { gunzipped } from "./base64.js";
import { embedded, pageIsRead } from "./embedded.js";
import { make } from "./player.js";

interface Parts {
  editor: typeof import("./editor.js");
  markdown: typeof import("./markdown.js");
}

/** web/bundle.js has each bundle leave its exports here. */
declare const loadedPart: never;

export async function load<Name extends keyof Parts>(name: Name): Promise<Parts[Name]> {
  await pageIsRead;
  const text = new TextDecoder().decode(await gunzipped(embedded(`${name}-script`)));
  document.head.append(make("script", "", text));
  return loadedPart;
}
