// The Run, Stop, Edit and Reset buttons of blocks and exercises.
import { find, findAll, make } from "./dom.js";
import { recall, remember } from "./progress.js";

/** @typedef {import("./main.js").Page} Page */

/**
 * @param {HTMLElement[]} elements
 * @param {Page} page
 */
export function start(elements, page) {
  /** @type {Map<string, Code>} */
  const shown = new Map();
  for (const element of elements) {
    const exercise = page.exercises.find(({ name }) => name === element.dataset.exercise);
    const index = page.blocks.findIndex(({ key }) => key === element.dataset.block);
    if (exercise) {
      const request = (/** @type {string} */ attempt) => ({ attempt, reference: exercise.reference });
      new Code(element, page, exercise.name, exercise.code, request).showPass();
    } else if (index >= 0) {
      const { key, code } = page.blocks[index];
      const request = () => ({
        blocks: page.blocks
          .slice(0, index + 1)
          .map((block) => ({ ...block, code: shown.get(block.key)?.text ?? block.code })),
      });
      shown.set(key, new Code(element, page, key, code, request));
    }
  }
}

class Code {
  /** @type {import("./editor.js").Editor | undefined} */
  editor;
  /** @type {AbortController | undefined} */
  running;

  /**
   * @param {HTMLElement} element
   * @param {Page} page
   * @param {string} key
   * @param {string} original
   * @param {(text: string) => object} request
   */
  constructor(element, page, key, original, request) {
    this.element = element;
    this.page = page;
    this.key = key;
    this.original = original;
    this.request = request;
    this.frame = find(element, ".lc-code");
    this.highlighted = [...this.frame.childNodes];
    this.status = find(element, ".lc-status");
    this.live = find(element, ".lc-live");
    this.text = recall(page.id, "code", key) ?? original;
    if (this.text !== original) {
      // As plain text: the editor is not downloaded until it is asked for.
      const code = make("code", { tabIndex: 0 }, this.text);
      code.style.contentVisibility = "visible"; // its height is not the original's
      this.frame.replaceChildren(make("div", { className: "highlight" }, make("pre", {}, code)));
      this.status.textContent = "Your edited code.";
      this.setChanged(true);
    }
    this.button("run").addEventListener("click", () => this.run());
    this.button("stop").addEventListener("click", () => this.running?.abort());
    this.button("edit").addEventListener("click", () => this.edit());
    this.button("reset").addEventListener("click", () => this.reset());
  }

  /** @param {string} action */
  button(action) {
    return find(this.element, `.lc-tools > [data-action=${action}]`);
  }

  /**
   * The build's output and figures say nothing of edited code, or give way to a live run.
   * @param {boolean} changed
   */
  setChanged(changed) {
    for (const built of findAll(document, `[data-of="${CSS.escape(this.key)}"]`)) {
      built.hidden = changed;
    }
    this.button("reset").hidden = !changed && !this.editor;
  }

  showPass() {
    if (recall(this.page.id, "passed", this.key)) this.status.textContent = "You have passed this.";
  }

  async run() {
    if (this.running) return;
    const { signal } = (this.running = new AbortController());
    this.swap("run", "stop");
    const say = (/** @type {string} */ text) => {
      this.status.replaceChildren(make("progress", { ariaLabel: "Working" }), text);
    };
    try {
      say("Starting…");
      const [python, results] = await Promise.all([import("./python.js"), import("./results.js")]);
      const result = await python.run(this.page, this.request(this.text), say, signal);
      this.live.replaceChildren(...results.render(result));
      this.status.textContent = results.headline(result);
      if (result.passed) remember(this.page.id, "passed", this.key, "yes");
      this.setChanged(true);
    } catch (error) {
      if (signal.aborted) this.status.textContent = signal.reason === "reset" ? "" : "Stopped.";
      else this.fail(error, () => this.run());
    } finally {
      this.running = undefined;
      this.swap("stop", "run");
    }
  }

  async edit() {
    try {
      this.status.textContent = "Loading the editor…";
      const { loadEditor } = await import("./editor.js");
      const open = await loadEditor(this.page.editor);
      this.editor ??= open(this.frame, this.text, {
        run: () => this.run(),
        change: (text) => {
          this.text = text;
          remember(this.page.id, "code", this.key, text === this.original ? undefined : text);
          this.setChanged(true);
        },
      });
      this.editor.focus();
      this.status.textContent = "Ctrl+Enter runs. Esc leaves the editor.";
      this.button("edit").hidden = true;
      this.button("reset").hidden = false;
    } catch (error) {
      this.fail(error, () => this.edit());
    }
  }

  reset() {
    this.running?.abort("reset");
    this.editor?.destroy();
    this.editor = undefined;
    this.text = this.original;
    remember(this.page.id, "code", this.key, undefined);
    this.frame.replaceChildren(...this.highlighted);
    this.live.replaceChildren();
    this.status.textContent = "";
    this.swap("reset", "edit");
    this.setChanged(false);
  }

  /**
   * Hides one button and shows another, which inherits the focus.
   * @param {string} from
   * @param {string} to
   */
  swap(from, to) {
    const focused = document.activeElement === this.button(from);
    this.button(to).hidden = false;
    if (focused) this.button(to).focus();
    this.button(from).hidden = true;
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  fail(error, retry) {
    const again = make("button", { type: "button" }, "Try again");
    again.addEventListener("click", () => {
      this.button("run").focus();
      this.live.replaceChildren();
      retry();
    });
    const notebook = make("a", { href: this.page.download ?? "", download: "" }, "download the notebook");
    const message = error instanceof Error ? error.message : String(error);
    this.status.textContent = "";
    this.live.replaceChildren(
      make(
        "div",
        { className: "lc-failure", role: "alert" },
        make("p", {}, message),
        make("p", {}, again, " or ", notebook, " and run it on your own computer."),
      ),
    );
  }
}
