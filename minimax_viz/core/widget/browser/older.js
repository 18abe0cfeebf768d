// What version 0.3.0 left behind, as today's records. It had none, so they are read from its
// picture, from its line of Python, and from the text that it had the browser store.

/** @typedef {import("./notebook.js").WidgetRecord} OlderRecord */

/** The algorithm and the tie rule in a picture's legend. @param {string} words */
function methodIn(words) {
  const rule = words.match(/alpha-beta, cut (only )?if/);
  return rule ? { algorithm: "alphabeta", cut_on_equal: !rule[1] } : { algorithm: "minimax" };
}

/** The moves from one board to another, and who made which. Only the last is known to be last. */
function movesIn(
  /** @type {string} */ from,
  /** @type {string} */ to,
  /** @type {string} */ words,
) {
  const quoted = (/** @type {string} */ game) => game.split("'").filter((_, n) => n % 2);
  const [[before, first], [after]] = [from, to].map(quoted);
  const youMovedLast = !/computer played|Your move/.test(words);
  let moves = [...after.slice(before.length)];
  if (from.startsWith("TicTacToe")) {
    const [old, now] = [before, after].map((board) => board.replaceAll("/", ""));
    const last = words.match(/computer played cell (\d)/)?.[1];
    const cells = [..."123456789"].filter((cell) => old[+cell - 1] !== now[+cell - 1]);
    cells.sort((a, b) => Number(a === last) - Number(b === last));
    const [firsts, seconds] = [true, false].map((isFirst) =>
      cells.filter((cell) => (now[+cell - 1] === first) === isFirst),
    );
    moves = firsts.flatMap((cell, n) => [cell, ...seconds.slice(n, n + 1)]);
  }
  const side = (moves.length + Number(youMovedLast)) % 2;
  return { side, moves: moves.map((move) => `move ${move}`), edited: moves.length > side };
}

/**
 * @param {Record<string, any>} data the output with a saved picture
 * @param {OlderRecord} start the record of the widget that its cell makes now
 * @returns {OlderRecord | undefined}
 */
export function olderPicture(data, start) {
  const { widget, subject } = start;
  const html = new DOMParser().parseFromString(data["text/html"], "text/html");
  const base64 = html.querySelector("img")?.src.split(",")[1] ?? "";
  const svg = new TextDecoder().decode(Uint8Array.from(atob(base64), (c) => c.charCodeAt(0)));
  const texts = new DOMParser().parseFromString(svg, "text/html").querySelectorAll("text");
  const words = [...texts].map((text) => text.textContent).join(" ");
  const line = html.querySelector("pre")?.textContent ?? "";
  const shown = String(data["text/plain"]);
  const step = Number(
    [...words.matchAll(/step ([\d,]+) of/g)].at(-1)?.[1].replaceAll(",", "") ?? 0,
  );

  if (widget === "DryRun") {
    const edit = line && {
      source: { python: line, title: start.source?.title },
      subject: line.match(/^mv\.dry_run\(mv\.(\w+)/)?.[1] ?? "Tree",
      algorithm: line.includes("algorithm='alphabeta'") ? "alphabeta" : "minimax",
      cut_on_equal: !line.includes("cut_on_equal=False"),
      edited: true,
    };
    const hide = line ? line.includes("hide_leaves=True") : words.split(" ").includes("?");
    const view = shown.startsWith("<dry run") && { step, code: words.includes("Call stack") };
    return { widget, subject, ...edit, ...view, ...((line || hide) && { hide }) };
  }
  if (widget === "WhatIf") {
    const x = words.match(/\bx = (-?\d+(?:[./]\d+)?)(?![\d,e])/)?.[1];
    return { widget, subject, ...methodIn(words), ...(x && { x }) };
  }
  const game = shown.match(/^<play: ((?:TicTacToe|ConnectFour)\(.*\))>$/)?.[1];
  if (widget === "Play" && game && game.split("(")[0] === subject.split("(")[0]) {
    const hints = words.includes("Each number is");
    return { widget, subject, ...movesIn(subject, game, words), "show values": hints };
  }
  return widget === "Replay" ? { widget, subject, step } : undefined;
}

/**
 * The edit of a dry run, which was stored by its place, or a practice, by its subject.
 * @param {Storage} storage @param {string} path @param {string} place
 * @param {OlderRecord} start @returns {OlderRecord | undefined}
 */
export function olderWork(storage, path, place, { widget, subject, source }) {
  const text = storage.getItem(`minimax-viz ${path} ${widget === "Practice" ? subject : place}`);
  if (!text) return undefined;
  const record = { widget, subject, edited: true };
  if (widget === "Practice") {
    const [round, mode, given] = JSON.parse(text.replace(/-?Infinity/g, '"$&"'));
    const answers = given.map((/** @type {any[]} */ [mode, node, field, value]) => [
      mode,
      node,
      field,
      value && [String(value[0]).replace("Infinity", "inf"), value[1]],
    ]);
    return { ...record, round, mode, answers };
  }
  const isTree = text.includes("[");
  if (widget !== "DryRun" || isTree !== (subject === "Tree")) return undefined;
  const [position, rule] = text.split(";");
  const fast = source?.python.includes("prefer_fast_wins") ? ", prefer_fast_wins=True" : "";
  /** @type {Record<string, string>} */
  const calls = {
    Tree: JSON.stringify(text),
    TicTacToe: `mv.TicTacToe("${position}", to_move="${rule}"${fast})`,
    ConnectFour: `mv.ConnectFour("${position}")`,
    Nim: `mv.Nim([${position.split(" ")}], take=${Number(rule) || "None"})`,
  };
  return { ...record, source: { python: calls[subject], title: source?.title } };
}
