// The WebAssembly as the page holds it: gzipped, in base64, and cut into pieces.

/** Gives `take` each piece as soon as the browser has read it, and then null. */
export function readLibrary(take: (piece: string | null) => void): void {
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
