// An error or a warning in words, with the calls that led to it.

/** @import { Problem, SourceFile } from "./recording.js" */
import { make, withCode } from "./dom.js";

/**
 * @param {SourceFile} file
 * @param {number} line
 */
export function lineOf({ text }, line) {
  return text.split("\n", line)[line - 1] ?? "";
}

/** @param {Problem} problem */
export function headline({ title, message, labels: [label] }) {
  return [make("strong", "", label ? `${title} at ${label.file}:${label.start[0]}` : title), ": ", ...withCode(message)];
}

/**
 * All that follows the headline.
 * @param {Problem} problem
 * @param {SourceFile[]} files
 */
export function details({ labels, notes, help }, files) {
  const remarks = labels.flatMap(({ file, start: [line], text }, index) => {
    return index > 0 ? [`${file}:${line}: ${text}`] : text ? [text] : [];
  });
  const lines = [...remarks, ...notes.flatMap((note) => note.split("\n"))];
  const shown = lines.map((line) => make("p", "remark", ...withCode(line), ...codeNamedIn(line, files)));
  return help ? [...shown, make("p", "", ...withCode(help))] : shown;
}

/**
 * The line of code that a remark such as "called from main.py:7" speaks of.
 * @param {string} remark
 * @param {SourceFile[]} files
 */
function codeNamedIn(remark, files) {
  const [, before, line] = /^(.*?):(\d+)\b/.exec(remark) ?? [];
  const file = files.find(({ name }) => ` ${before}`.endsWith(` ${name}`));
  return file ? [make("code", "quoted", lineOf(file, Number(line)).trim())] : [];
}
