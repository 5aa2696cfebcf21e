// The torus game: the surfaces with their values, their XOR, and the swaps that make it 0.

import { button, byId, element, inputById } from "../../crates/report/viewer/dom.js";
import { Engine, Refusal } from "./engine.ts";
import { counted, prose, recall, remember, sentence } from "./page.ts";
import type { Fault, Rigging, Side } from "./protocol.ts";

const FIRST_COUNTS = "7 8 9 10";
/** How many surfaces are shown at first, and added by each click on "more". */
const PAGE = 24;

export class TorusGame {
  #solver = new Engine(byId("torus-work"));
  #drawer = new Engine(byId("torus-work"));
  #input = inputById("counts");
  #choices: Side[][] = [];
  #swapped = new Set<number>();
  /** The bits of the proof that no swaps work, if that is shown. */
  #mask = 0n;
  #shown = PAGE;

  constructor() {
    this.#input.oninput = () => this.#read([]);
    byId("fewest").onclick = () => this.#solve();
    byId("unswap").onclick = () => this.#swap([]);
    byId("more").onclick = () => {
      this.#shown += PAGE;
      this.#deal();
    };
  }

  open(): void {
    const [counts, ...swapped] = [recall("torus") ?? FIRST_COUNTS].flat();
    this.#input.value = `${counts}`;
    this.#read(swapped.map(Number));
  }

  get #words(): RegExpExecArray[] {
    return [...this.#input.value.matchAll(/[^\s,]+/g)];
  }

  /** To make the first player win takes no search, so that request only gives the values. */
  #read(swapped: number[]): void {
    const choices = this.#words.map((word) => word[0]);
    remember("torus", [this.#input.value, ...swapped]);
    this.#solver.start({
      doing: "Working out the values",
      run: async (ask) => this.#lay((await ask("rig", { choices, winner: "first" })).choices, swapped),
      failed: (fault) => this.#blame(fault),
    });
  }

  #lay(choices: Side[][], swapped: number[]): void {
    [this.#choices, this.#shown] = [choices, PAGE];
    this.#blame();
    this.#deal();
    this.#swap(swapped);
  }

  #blame(fault?: Fault): void {
    const word = this.#words[Number(fault?.file?.replace("part ", "")) - 1];
    const select = () => {
      this.#input.focus();
      if (word) this.#input.setSelectionRange(word.index, word.index + word[0].length);
    };
    byId("counts-fault").replaceChildren(...(fault ? [button(select, ...prose(fault.message))] : []));
    this.#input.ariaInvalid = `${Boolean(fault)}`;
    byId("table").inert = Boolean(fault) || this.#choices.length === 0;
  }

  #solve(): void {
    const choices = this.#words.map((word) => word[0]);
    this.#solver.start({
      doing: "Looking for the fewest swaps",
      run: async (ask) => this.#tell(await ask("rig", { choices, winner: "second" })),
      failed: (fault) => this.#blame(fault),
    });
  }

  #tell({ choices, swap, fewest, certificate }: Rigging): void {
    // This request may have taken the place of the one for the values.
    if (JSON.stringify(choices) !== JSON.stringify(this.#choices)) this.#lay(choices, []);
    this.#swap(swap ?? this.#swapped, BigInt(certificate ?? 0));
    const numbers = swap?.map((index) => index + 1).join(", ");
    const rank = fewest ? "the fewest possible" : "not proved the fewest";
    const proof =
      " Look at the marked columns. The XOR has an odd number of ones there, and each swap changes an " +
      "even number of the digits there. So that number stays odd, and the XOR is never 0.";
    byId("answer").replaceChildren(
      ...(swap
        ? sentence("good", counted(swap.length, "swap"), swap.length ? `, ${rank}: no. ${numbers}.` : " will do.")
        : sentence("bad", "No swaps make the second player win.", proof)),
    );
  }

  #swap(swapped: Iterable<number>, mask = 0n): void {
    [this.#swapped, this.#mask] = [new Set(swapped), mask];
    remember("torus", [this.#input.value, ...this.#swapped]);
    byId("answer").replaceChildren();
    [...byId("surfaces").children].forEach((card, index) => {
      card.ariaPressed = `${this.#swapped.has(index)}`;
    });
    this.#addUp();
  }

  /** A card has both of its surfaces, and shows the one that is in play. */
  #deal(): void {
    const wanted: [string, HTMLElement][] = [];
    const cards = this.#choices.slice(0, this.#shown).map((sides, index) => {
      const faces = sides.map(({ part, value }) => {
        const picture = element("span", { className: "picture" });
        wanted.push([part, picture]);
        const name = element("span", {}, `${index + 1}. ${nameOf(part)}`);
        return element("span", { className: "face" }, picture, name, element("b", {}, `value ${value}`));
      });
      const others = () => [...this.#swapped].filter((other) => other !== index);
      const flip = () => this.#swap(this.#swapped.has(index) ? others() : [...others(), index]);
      const state = { disabled: sides.length < 2, ariaPressed: `${this.#swapped.has(index)}` };
      return Object.assign(button(flip, ...faces), state);
    });
    byId("surfaces").replaceChildren(...cards);
    byId("more").hidden = this.#choices.length <= this.#shown;
    this.#addUp();
    this.#drawer.start({
      doing: "Drawing",
      async run(ask) {
        for (const [part, picture] of wanted) {
          try {
            const src = `data:image/svg+xml,${encodeURIComponent(await ask("surface", { part }))}`;
            picture.append(element("img", { src, alt: "" }));
          } catch (error) {
            if (!(error instanceof Refusal)) throw error;
            picture.append(element("small", {}, ...prose(`Not drawn: ${error.message}`)));
          }
        }
      },
      failed: (fault) => this.#blame(fault),
    });
  }

  /** The values in binary, one under the other. In a proof, each has what a swap would change. */
  #addUp(): void {
    const sides = this.#choices.map((choice, index) => choice[Number(this.#swapped.has(index))] ?? choice[0]);
    const xor = (some: Side[]) => some.reduce((sum, side) => sum ^ BigInt(side.value), 0n);
    const all = this.#choices.flat().reduce((bits, side) => bits | BigInt(side.value), 0n);
    const digits = (value: bigint) =>
      [...value.toString(2).padStart(all.toString(2).length, "0")].map((digit, index, { length }) => {
        const isMarked = (this.#mask >> BigInt(length - 1 - index)) & 1n;
        return element(isMarked ? "mark" : "span", { className: digit === "1" ? "one" : "" }, digit);
      });
    const row = (name: string, value: bigint, change?: bigint) => {
      const cells = [[`${value}`], digits(value), ...(this.#mask && change !== undefined ? [digits(change)] : [])];
      return element("tr", {}, element("th", {}, name), ...cells.map((cell) => element("td", {}, ...cell)));
    };
    const rows = sides.slice(0, this.#shown).map(({ part, value }, index) => {
      const choice = this.#choices[index];
      return row(`${index + 1}. ${nameOf(part)}`, BigInt(value), choice.length > 1 ? xor(choice) : 0n);
    });
    const rest = sides.slice(this.#shown);
    if (rest.length > 0) rows.push(row(counted(rest.length, "other"), xor(rest)));
    const sum = xor(sides);
    byId("sum").replaceChildren(...rows, row("XOR", sum));
    byId("changes").hidden = !this.#mask;
    const winner = sum ? sentence("bad", "The first player wins") : sentence("good", "The second player wins");
    byId("winner").replaceChildren(...winner, `, as the XOR is ${sum ? `${sum}, not 0` : "0"}.`);
  }
}

function nameOf(part: string): string {
  return part.replace(/^(torus|sphere):(\d+)$/, "$1, $2 points");
}
