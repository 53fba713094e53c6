/**
 * What all hot code shares: its memory, the table through which it calls, and the two ways between the tiers.
 *
 * Hot code has one way out, to a numbered `Place`, for whatever it does not do in line. That is also the only way for
 * it to fail, so every check and every message is the cold tier's own.
 */

import { Abandoned } from "../../support/diagnostics.ts";
import type { StackEntry } from "../call-stack.ts";
import type { Instruction, LazyType, Routine } from "../code.ts";
import type { Machine } from "../machine.ts";
import type { Datum } from "../memory/codecs.ts";
import type { World } from "../memory/thaw.ts";
import { NO_SITE, type Site } from "../sites.ts";
import { type Form, Forms, isVector, Uncompilable } from "./forms.ts";
import { HotMemory, State, TRACE } from "./memory.ts";
import type { Pair } from "./variables.ts";
import { call, FunctionWriter, get, I32, i64, ModuleWriter, type Signature, v128, ZERO } from "./wasm.ts";

/** The first parameters of every hot function: those of the frame that it runs. */
export const DEPTH = 0;
export const ROOM = 1;
export const SITE = 2;

/** Takes those three. What it gives tells whether it raised or, from a fragment, where it left. */
export const ENTRY: Signature = { parameters: [I32, I32, I32], results: [I32] };
/** The same, with the number of a place or an entry after them. */
export const CROSSING: Signature = { parameters: [I32, I32, I32, I32], results: [I32] };

/** Roughly the bytes of stack that going out and coming in again take. */
const ROOM_FOR_CROSSING = 1024;

/** A compiled unit, as its places know it. */
export interface Home {
  readonly routine: Routine;
  /** It runs in a cold frame. */
  readonly isFragment: boolean;
  /** Roughly the bytes of stack that it takes. */
  frameSize: number;
}

export interface Place {
  readonly home: Home;
  /** Absent where a routine hands over to a cold frame, which is then the one that failures pass through. */
  readonly instruction: Instruction | undefined;
  /** Takes its operands from the exchange area, and puts its result there. */
  run(machine: Machine, depth: number, room: number, site: Site): void;
}

/** How hot code calls a routine. */
export interface Linkage {
  /** In the table: the function that takes words, and after it the one that takes the exchange area. */
  readonly entry: number;
  /** The address of the room that it needs, which is 0 until it has been compiled. */
  readonly need: number;
}

export class Runtime {
  readonly memory: HotMemory = new HotMemory();
  readonly forms: Forms;
  private readonly table = new WebAssembly.Table({ element: "anyfunc", initial: 0 });
  private readonly imports: WebAssembly.Imports;
  private readonly enterAt: (depth: number, room: number, site: number, entry: number) => number;
  private readonly places: Place[] = [];
  /** The lowest bit of a site's number tells whether it destroys. */
  private readonly sites: Site[] = [NO_SITE, NO_SITE];
  private readonly siteNumbers = new Map<Site, number>([[NO_SITE, 0]]);
  private readonly linkages = new Map<Routine, Linkage>();
  private readonly lazyForms = new Map<LazyType, Form>();
  private machine: Machine | undefined = undefined;
  private owner = 0;
  /** The room that the innermost hot frame had, while a failure is on its way out. */
  private faultRoom = -1;

  constructor(readonly world: World) {
    this.forms = new Forms(this.memory, world.addresses);
    // V8 compiles glue for each module that meets JavaScript, so only this one does.
    const module = new ModuleWriter(CROSSING);
    const frame = [DEPTH, ROOM, SITE].map(get);
    for (const body of [call(0, frame, get(3)), module.callIndirect(ENTRY, get(3), frame)]) {
      const writer = new FunctionWriter(CROSSING);
      writer.emit(body);
      module.add(writer);
    }
    const shared = { memory: this.memory.memory, table: this.table };
    const kiln = { ...shared, outside: this.outside.bind(this) };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(module.encode(["outside", "enter"])), { kiln });
    this.imports = { kiln: { ...shared, outside: exports.outside } };
    // It has the signature that it was given above.
    this.enterAt = exports.enter as typeof this.enterAt;
  }

  /** Puts the functions of `module` in the table, from `entry` on. */
  install(module: ModuleWriter, entry: number): void {
    new WebAssembly.Instance(new WebAssembly.Module(module.encode(entry)), this.imports);
  }

  addEntries(count: number): number {
    return this.table.grow(count);
  }

  linkageOf(routine: Routine): Linkage {
    const linkage = this.linkages.get(routine) ?? { entry: this.addEntries(2), need: this.memory.reserve(4) };
    this.linkages.set(routine, linkage);
    return linkage;
  }

  addPlace(place: Place): number {
    return this.places.push(place) - 1;
  }

  numberOf(site: Site): number {
    let number = this.siteNumbers.get(site);
    if (number === undefined) {
      number = this.sites.push(site, site) - (site.destroys ? 1 : 2);
      this.siteNumbers.set(site, number);
    }
    return number;
  }

  formOf(lazy: LazyType | undefined): Form {
    if (lazy === undefined) return this.forms.empty;
    try {
      const form = this.lazyForms.get(lazy) ?? this.forms.of(this.world.codecs.of(lazy.scope.resolve(lazy.type)));
      this.lazyForms.set(lazy, form);
      return form;
    } catch (thrown) {
      // The cold tier has done without this type.
      throw thrown instanceof Abandoned ? new Uncompilable() : thrown;
    }
  }

  constant(form: Form, value: Datum): Pair[] {
    const { bytes, view, missingView } = this.memory.exchange;
    form.write(0, value);
    return form.cells.map((cell) => {
      const { kind, size, offset } = cell;
      if (isVector(cell)) {
        const missing = Array.from({ length: size }, (_, i) => missingView.getUint8(offset + i) << i).reduce(
          (a, b) => a | b,
        );
        return [v128.constant((i) => bytes[offset + i]), missing === 0 ? ZERO : i64.constant(missing)];
      }
      const word = (plane: DataView, extend: typeof BigInt.asIntN): Pair[0] => {
        const bits = extend(8 * size, plane.getBigUint64(offset, true));
        return bits === 0n ? ZERO : i64.constant(bits);
      };
      return [word(view, kind === "signed" ? BigInt.asIntN : BigInt.asUintN), word(missingView, BigInt.asUintN)];
    });
  }

  /** Calls an `ENTRY` in the table. Its operands must be in the exchange area. */
  enter(machine: Machine, entry: number, depth: number, room: number, site: Site): number {
    if (machine !== this.machine) this.owner = this.memory.ownerOf(machine.arena);
    this.giveState(machine, this.owner);
    try {
      const answer = this.enterAt(depth, room, this.numberOf(site), entry);
      this.takeState(machine);
      return answer;
    } catch (thrown) {
      this.unwind(machine, room);
      throw thrown;
    }
  }

  private outside(depth: number, room: number, site: number, number: number): number {
    const { machine, owner } = this;
    if (machine === undefined) return 0;
    const place = this.places[number];
    this.takeState(machine);
    try {
      place.run(machine, depth, room - place.home.frameSize - ROOM_FOR_CROSSING, this.sites[site]);
    } catch (thrown) {
      this.memory.view.setInt32(TRACE + room, number, true);
      this.faultRoom = room;
      throw thrown;
    }
    this.giveState(machine, owner);
    const { raised } = machine;
    machine.raised = false;
    return raised ? 1 : 0;
  }

  private giveState(machine: Machine, owner: number): void {
    const { view } = this.memory;
    this.machine = machine;
    this.owner = owner;
    view.setInt32(State.fuel, machine.fuel, true);
    view.setInt32(State.handlerDepth, machine.handlerDepth, true);
    view.setInt32(State.depthLimit, Math.min(machine.depthLimit, 2 ** 30), true);
    view.setInt32(State.owner, owner, true);
    view.setInt32(State.batches, machine.batches, true);
  }

  private takeState(machine: Machine): void {
    const { view } = this.memory;
    machine.fuel = view.getInt32(State.fuel, true);
    machine.handlerDepth = view.getInt32(State.handlerDepth, true);
  }

  /** Tells the machine of the hot frames that a failure has passed through, from the one that had `outermost`. */
  private unwind(machine: Machine, outermost: number): void {
    const entries: StackEntry[] = [];
    for (let room = outermost; this.faultRoom >= 0 && room >= this.faultRoom; ) {
      const { home, instruction } = this.places[this.memory.view.getInt32(TRACE + room, true)];
      if (home.isFragment) machine.faultAt = instruction;
      else if (instruction) entries.push({ routine: home.routine, at: instruction });
      room -= home.frameSize;
    }
    this.faultRoom = -1;
    for (const entry of entries.reverse()) machine.unwound.push(entry);
  }
}
