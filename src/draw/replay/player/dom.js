// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * One of our messages, in which code stands in backticks.
 * @param {string} message
 */
export function withCode(message) {
  return message.split(/`([^`]+)`/).map((piece, index) => make(index % 2 ? "code" : "span", "", piece));
}
