// The WebAssembly, which the page holds gzipped, in base64, and cut into pieces.

import { fromBase64 } from "./base64.js";

/** It compiles while the browser reads the rest of the page, and while the first worker starts. */
export async function compileLibrary(): Promise<WebAssembly.Module> {
  const gunzip = new DecompressionStream("gzip");
  const gzipped = gunzip.writable.getWriter();
  // A failure reaches the compiler, which reports it.
  readPieces((piece) => void (piece === null ? gzipped.close() : gzipped.write(fromBase64(piece))).catch(() => {}));
  return WebAssembly.compileStreaming(new Response(gunzip.readable, { headers: { "Content-Type": "application/wasm" } }));
}

/** Gives `take` each piece as soon as the browser has read it, and then null. */
function readPieces(take: (piece: string | null) => void): void {
  const pieces = document.getElementsByClassName("wasm");
  let taken = 0;
  const takeNew = () => {
    // An element is whole once something follows it.
    while (pieces[taken]?.nextSibling) take(pieces[taken++].textContent);
  };
  const observer = new MutationObserver(takeNew);
  const end = () => {
    observer.disconnect();
    takeNew();
    take(null);
  };
  if (document.readyState !== "loading") return end();
  observer.observe(document, { childList: true, subtree: true });
  document.addEventListener("readystatechange", end, { once: true });
}
