// Put in front of the page by the tests' server. It notes what the game asks of the browser, and evaluates
// what the tests send. That needs no driver, and so works alike in every browser.

const options = new URLSearchParams(location.search);
const seen = {
  page: Math.random(),
  /** @type {string[]} */ log: [],
  /** @type {Record<string, unknown>} */ contexts: {},
  /** @type {AudioContext[]} */ audio: [],
  /** When each buffer of sound starts and ends. @type {[number, number][]} */ buffers: [],
  peak: 0,
  /** Whether the page kept each key from the browser. @type {Record<string, boolean>} */ kept: {},
  animationFrames: 0,
  /** How many fingers have landed or lifted. */ touches: 0,
};
Object.assign(globalThis, { seen });

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, given: any[], result: any) => void} note
 */
function spyOn(owner, name, note) {
  const original = owner[name];
  owner[name] = function (/** @type {any[]} */ ...given) {
    const result = original.apply(this, given);
    note(this, given, result);
    return result;
  };
}

spyOn(console, "log", (_, [text]) => seen.log.push(text));
spyOn(HTMLCanvasElement.prototype, "getContext", (_, [kind], context) => (seen.contexts[kind] ??= context));
spyOn(AudioBufferSourceNode.prototype, "start", ({ buffer, context }, [when]) => {
  const start = Math.max(when, context.currentTime);
  seen.buffers.push([start, start + buffer.duration]);
  seen.peak = Math.max(seen.peak, ...buffer.getChannelData(0));
});
globalThis.AudioContext = class extends AudioContext {
  constructor() {
    super();
    seen.audio.push(this);
  }
};
addEventListener("keydown", event => (seen.kept[event.code] = event.defaultPrevented));
for (const kind of ["pointerdown", "pointerup"]) addEventListener(kind, () => (seen.touches += 1), true);

if (options.get("hz") === "manual") {
  // Time passes only when the test says so, one step a frame. The engine would smooth frames of uneven length.
  let [now, asked] = [performance.now(), 0];
  /** @type {Map<number, FrameRequestCallback>} */ const waiting = new Map();
  performance.now = () => now;
  globalThis.requestAnimationFrame = draw => (waiting.set(++asked, draw), asked);
  globalThis.cancelAnimationFrame = number => void waiting.delete(number);
  const drawing = /** @type {any} */ (WebGL2RenderingContext.prototype);
  const names = ["drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"];
  const calls = names.map(name => drawing[name]);
  const runFor = async (/** @type {number} */ steps) => {
    for (let left = steps, frame = 0; left > 0 || frame === 0; left--, frame++) {
      if (frame % 8 === 0) await new Promise(resolve => setTimeout(resolve));
      // A software driver would take many minutes over every frame of a whole game.
      names.forEach((name, index) => (drawing[name] = left <= 1 ? calls[index] : () => {}));
      now += (Math.min(left, 1) * 1000) / 120;
      const due = [...waiting.values()];
      waiting.clear();
      due.forEach(draw => draw(now));
    }
  };
  Object.assign(seen, { runFor });
} else if (options.has("hz")) {
  // A display of a chosen rate, on a machine that always keeps up with it.
  let now = performance.now();
  performance.now = () => now;
  globalThis.requestAnimationFrame = draw => setTimeout(() => draw((now += 1000 / Number(options.get("hz")))));
  globalThis.cancelAnimationFrame = clearTimeout;
} else {
  const count = () => {
    seen.animationFrames += 1;
    requestAnimationFrame(count);
  };
  count();
}

if (options.has("no-storage")) {
  Object.defineProperty(globalThis, "localStorage", {
    get() {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    },
  });
}

async function obey() {
  let answer = {};
  for (;;) {
    const response = await fetch("/order", { method: "POST", body: JSON.stringify(answer) });
    const order = await response.json();
    try {
      // oxlint-disable-next-line no-eval
      answer = order ? { number: order.number, value: (await (0, eval)(order.source)) ?? null } : {};
    } catch (error) {
      answer = { number: order.number, error: String(error) };
    }
  }
}
addEventListener("DOMContentLoaded", obey);
