// Going through a walk: its controls and its story.

/** @import { Data, Point, Walk } from "./view.js" */
/** @import { Camera } from "./camera.js" */
import { button, byId, clamp, element, inputById, shape, tuples } from "./dom.js";
import { drawn, showLegs, showState, showWalkers } from "./moment.js";

const SPEEDS = [1, 2, 4, 8, 0.25, 0.5];

export class Player {
  step = 0;
  /** @type {Data | undefined} */
  #data;
  /** @type {Walk | undefined} */
  #walk;
  /** @type {number[][]} */
  #moves = [];
  /** @type {Point[]} */
  #places = [];
  /**
   * The walker that the view stays with. With none, it goes to whichever moves.
   * @type {number | undefined}
   */
  #chosen;
  #speed = 0;
  /** The animation frame that is awaited while it plays. */
  #frame = 0;
  #slider = inputById("slider");
  #camera;

  /** @param {Camera} camera */
  constructor(camera) {
    this.#camera = camera;
    byId("back").onclick = () => this.seek(this.step - 1);
    byId("forward").onclick = () => this.seek(this.step + 1);
    byId("play").onclick = () => this.toggle();
    byId("speed").onclick = () => {
      this.#speed = (this.#speed + 1) % SPEEDS.length;
      byId("speed").textContent = `${SPEEDS[this.#speed]}×`;
    };
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    byId("follow").onclick = () => this.follow((this.#chosen ?? -1) + 1);
  }

  get name() {
    return this.#walk?.name;
  }

  /** Where the walker is that the view stays with. */
  get followed() {
    return this.#places.at(this.#chosen ?? this.#moves[this.step - 1]?.[0] ?? 0);
  }

  /** @param {number} [walker] With none, or one that is not there, the view goes to whichever moves. */
  follow(walker) {
    this.#chosen = walker !== undefined && walker < (this.#data?.walkers.length ?? 0) ? walker : undefined;
    byId("follow").textContent = this.#chosen === undefined ? "Follow any" : `Follow ${this.#chosen}`;
    if (this.followed) this.#camera.follow(this.followed);
  }

  /**
   * Turns to the walks of a new drawing.
   * @param {Data} data
   * @param {string} [name] The one to show, if it has it.
   */
  open(data, name) {
    this.#data = data;
    // Each walk is drawn twice: faintly in full, and boldly as far as it has been walked.
    for (const legs of drawn(".legs")) {
      const ahead = /** @type {SVGElement} */ (legs.cloneNode(true));
      ahead.classList.add("ahead");
      legs.before(ahead);
    }
    const walkers = (data.walks.length > 0 ? data.walkers : []).map(({ colour }) =>
      shape("circle", { class: "walker", r: 13 * data.zoom, fill: colour, stroke: colour }),
    );
    byId("walkers").replaceChildren(...walkers);
    byId("follow").hidden = walkers.length < 2;
    this.#places = [];
    this.follow(this.#chosen);
    const choices = data.walks.map((walk) => button(() => this.choose(walk.name), walk.name));
    byId("walks").replaceChildren(...(choices.length > 1 ? choices : []));
    byId("controls").toggleAttribute("disabled", choices.length === 0);
    this.choose(name);
  }

  /** @param {string} [name] */
  choose(name) {
    const walks = this.#data?.walks ?? [];
    const number = Math.max(
      0,
      walks.findIndex((walk) => walk.name === name),
    );
    this.#walk = walks.at(number);
    this.#moves = tuples(this.#walk?.moves ?? "");
    for (const choice of byId("walks").children) choice.ariaPressed = `${choice.textContent === this.name}`;
    for (const group of drawn("[data-walk]")) {
      group.classList.toggle("off", Number(group.dataset.walk) !== number);
    }
    const lines = (this.#walk?.story ?? []).map(({ step, sign, deed, place }) => {
      const line = button(
        () => this.seek(step),
        element("span", { className: "sign" }, sign),
        element("span", { innerHTML: deed }),
        element("small", { innerHTML: `step ${step} · ${place}` }),
      );
      return element("li", {}, line);
    });
    byId("story").replaceChildren();
    for (const line of lines) byId("story").append(line);
    this.#slider.max = `${this.#moves.length}`;
    this.#pause();
    this.#show(0);
  }

  /** @param {number} step */
  seek(step) {
    this.#pause();
    this.#advance(step);
  }

  /**
   * Goes to the next event of the story, or to the last one before this step.
   * @param {boolean} isOnward
   */
  skip(isOnward) {
    const steps = (this.#walk?.story ?? []).map((line) => line.step);
    const [next, last] = [steps.find((it) => it > this.step), steps.findLast((it) => it < this.step)];
    this.seek(isOnward ? (next ?? Infinity) : (last ?? 0));
  }

  /** At the usual speed a walk takes at most half a minute, however long it is. */
  toggle() {
    if (this.#frame || !this.#walk) return this.#pause();
    const steps = this.#moves.length;
    const stepsPerSecond = Math.max(steps / 30, this.#data?.grid ? 6 : 2);
    let [made, before] = [this.step === steps ? 0 : this.step, performance.now()];
    const tick = () => {
      const now = performance.now();
      made += ((now - before) / 1000) * stepsPerSecond * SPEEDS[this.#speed];
      before = now;
      if (Math.floor(made) !== this.step) this.#advance(Math.floor(made));
      if (this.step === steps) this.#pause();
      else this.#frame = requestAnimationFrame(tick);
    };
    byId("play").textContent = "Pause";
    tick();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    byId("play").textContent = "Play";
  }

  /** @param {number} step */
  #advance(step) {
    this.#show(step);
    if (this.followed) this.#camera.follow(this.followed);
  }

  /** @param {number} wanted */
  #show(wanted) {
    const [data, walk, steps] = [this.#data, this.#walk, this.#moves.length];
    const step = clamp(wanted, 0, steps);
    this.step = this.#slider.valueAsNumber = step;
    byId("position").textContent = walk ? `step ${step} of ${steps}` : "no walk";
    if (!data || !walk) {
      byId("held").replaceChildren();
      return;
    }
    this.#places = data.walkers.map(({ start }, walker) => {
      const last = this.#moves.findLast((move, index) => index < step && move[0] === walker);
      return /** @type {Point} */ (last?.slice(1) ?? start);
    });
    showWalkers(this.#places);
    showLegs(data.walks.indexOf(walk), step);
    showState(data, walk, step);
    this.#showStory(walk.story.findLastIndex((line) => line.step <= step));
  }

  /** @param {number} latest */
  #showStory(latest) {
    const story = byId("story");
    const lines = [...story.querySelectorAll("button")];
    lines.forEach((line, index) => {
      line.ariaCurrent = index === latest ? "step" : null;
    });
    // A line that is in sight stays where it is, so the story never moves under a click.
    if (latest < 0) return;
    const { offsetTop: top, offsetHeight: height } = lines[latest];
    const isInSight = top + height > story.scrollTop && top < story.scrollTop + story.clientHeight;
    if (!isInSight && !story.matches(":hover")) story.scrollTop = top - height;
  }
}
