// What web/bundle.js puts in the page as text, for the page to use when it needs it.

import { find } from "./player.js";

/** The page starts before the browser has read its last and largest part. */
export const pageIsRead = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

export const embedded = (id: string) => find(id, HTMLScriptElement).text;

const addresses: Record<string, string> = {};

export function startWorker(id: string): Worker {
  addresses[id] ??= URL.createObjectURL(new Blob([embedded(id)], { type: "text/javascript" }));
  return new Worker(addresses[id]);
}
