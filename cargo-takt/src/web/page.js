// Downloads and starts the game, and tells the player how that goes. `cargo takt web` puts it in the page.

/** How long a download may bring nothing before the player is told. */
const STALL_MS = 10_000;
const STORAGE_NOTICE_MS = 10_000;
const OWN_FILES = ["game.js", "game_bg.wasm"].map(name => new URL(name, location.href).href);

/** @param {string} id */
const element = id => /** @type {HTMLElement} */ (document.getElementById(id));
const [game, notice, again] = [element("game"), element("notice"), element("again")];
const progress = /** @type {HTMLProgressElement} */ (element("progress"));
let isOver = false;

/**
 * Takes the page back from the game. The first reason is the cause, and any later one follows from it.
 * @param {string} message
 * @param {string} button
 * @param {unknown} [cause]
 */
function end(message, button, cause = "") {
  if (isOver) return;
  isOver = true;
  // Fullscreen shows nothing but the canvas.
  if (document.fullscreenElement) void document.exitFullscreen();
  document.exitPointerLock?.();
  element("message").textContent = message;
  element("cause").textContent = cause instanceof Error ? cause.message : String(cause);
  again.textContent = button;
  [notice.hidden, again.hidden, progress.hidden, game.inert] = [false, false, true, true];
  // Not the button: the key that chose "Quit" may still be down, and would press it.
  game.blur();
}

/** @param {unknown} cause */
function fail(cause) {
  end("The game cannot go on.", "Play again", cause);
}

/** @param {string} name */
async function request(name) {
  const url = new URL(name, location.href);
  if (url.origin !== location.origin) throw new Error(`${name} is not on this site`);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${name} could not be loaded (${response.status})`);
  return response;
}

/** Compiles while it downloads. The bar's length is built in, as a server may compress or not state it. */
async function compileGame() {
  const { body } = await request("game_bg.wasm");
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, onward) {
      progress.value += chunk.length;
      onward.enqueue(chunk);
    },
  });
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body?.pipeThrough(counter), { headers }));
}

/** Returns what stops the watch. */
function watchForStalls() {
  let [bytes, since] = [0, Date.now()];
  const timer = setInterval(() => {
    if (progress.value !== bytes) [bytes, since] = [progress.value, Date.now()];
    again.hidden = Date.now() - since < STALL_MS || bytes === progress.max;
    element("message").textContent = again.hidden ? "Loading…" : "The download has stalled. Check your connection.";
  }, 500);
  return () => clearInterval(timer);
}

/** @param {string | null} replay */
async function download(replay) {
  const stopWatching = watchForStalls();
  try {
    const recording = replay === null ? undefined : request(replay).then(file => file.arrayBuffer());
    /** @type {Promise<{ default: (source: { module_or_path: WebAssembly.Module }) => Promise<unknown> }>} */
    const glue = import(OWN_FILES[0]);
    return await Promise.all([glue, compileGame(), recording]);
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) {
      console.error(error);
      end("The game did not arrive whole, or this browser is too old for it.", "Try again");
    } else if (location.protocol === "file:") {
      end("This page has to come from a web server, and not from a file.", "Try again");
    } else {
      end("The game could not be downloaded. Check your connection.", "Try again", error);
    }
  } finally {
    stopWatching();
  }
}

function warnIfStorageIsBlocked() {
  try {
    localStorage.getItem("");
  } catch {
    element("storage").hidden = false;
    setTimeout(() => (element("storage").hidden = true), STORAGE_NOTICE_MS);
  }
}

again.addEventListener("click", () => location.reload());
addEventListener("error", ({ error, filename, message }) => {
  // An extension or an advert may throw too.
  if (OWN_FILES.some(file => `${filename} ${error?.stack}`.includes(file))) fail(error ?? message);
});
// The engine marks the canvas as the game starts and ends.
new MutationObserver(() => {
  if (game.dataset.state === "ended") return end("The game has ended.", "Play again");
  notice.hidden = !isOver;
  warnIfStorageIsBlocked();
}).observe(game, { attributeFilter: ["data-state"] });

const query = new URLSearchParams(location.search);
const parts = await download(query.get("replay"));
if (parts) {
  const [{ default: start }, module, recording] = parts;
  const takt = {
    flags: () => [...query].map(([name, value]) => `${name}=${value}`),
    /** @param {string} name */
    file: name => (recording && name === query.get("replay") ? new Uint8Array(recording) : undefined),
  };
  Object.assign(globalThis, { takt });
  await start({ module_or_path: module }).catch(fail);
}
