// Says which Python lines are running, by reading the interpreter's frames out of RAM.
// The layouts are those of py/bc.h, py/nlr.h, py/objfun.h and py/qstr.h.
import { inFlash, inRam, peek16, peek32, peek8, registers } from './memory.mjs';

const NLR_TOP = 20; // in the thread's state: the chain of exception catchers
const NLR_SAVED_SP = 44;
const FRAME_FUNCTION = 0, FRAME_IP = 4, FRAME_SP = 8, FRAME_SLOTS = 12, FRAME_STATE = 20;
const FUNCTION_CONTEXT = 4, FUNCTION_BYTECODE = 12;
const CONTEXT_QSTRS = 8;
const POOL_FIRST_NUMBER = 4, POOL_LENGTH = 12, POOL_STRINGS = 24;

const isObject = (address) => address % 4 === 0 && (inRam(address) || inFlash(address));

export class Profiler {
  constructor(chip, heap) {
    this.chip = chip;
    this.heap = heap;
    // Each running bytecode function has a catcher on the C stack. Its frame's address is among
    // the registers saved there or the locals below. The compiler chose which slot that is, so
    // the one that most often holds a frame is trusted.
    this.votes = new Int32Array(48);
  }

  /** The call stack, outermost first, as "file:line function" and then what the CPU is doing. */
  sample() {
    const { chip, heap } = this, stack = [];
    let catcher = peek32(heap.state + NLR_TOP), inner = 0;
    for (let depth = 0; inRam(catcher) && depth < 200; depth++, catcher = peek32(catcher)) {
      const frame = this.frameOf(catcher);
      if (!frame || frame === inner) continue;
      stack.unshift(this.describe(frame));
      inner = frame;
    }
    if (chip.pause) stack.push(`[${chip.pause.reason}]`);
    else if (heap.collecting) stack.push('[garbage collection]');
    else if (chip.core.IPSR) stack.push('[interrupt]');
    else if (inRam(registers[15]) && registers[15] >= heap.poolStart) stack.push('[machine code]');
    return stack;
  }

  frameOf(catcher) {
    const { votes } = this, top = catcher + NLR_SAVED_SP, lowest = peek32(top);
    let best = -1;
    for (let slot = 0; slot < votes.length && top - 4 - 4 * slot >= lowest; slot++) {
      if (!this.isFrame(peek32(top - 4 - 4 * slot))) continue;
      votes[slot]++;
      if (best < 0 || votes[slot] > votes[best]) best = slot;
    }
    const trusted = best >= 0 && votes[best] * 2 > Math.max(...votes);
    return trusted ? peek32(top - 4 - 4 * best) : 0;
  }

  isFrame(frame) {
    if (!inRam(frame) || frame % 4 || this.heap.isFreed(frame)) return false;
    const fun = peek32(frame + FRAME_FUNCTION);
    const slot = (peek32(frame + FRAME_SP) - frame - FRAME_STATE) / 4;
    if (!isObject(fun) || !inFlash(peek32(fun))) return false;
    const progress = peek32(frame + FRAME_IP) - peek32(fun + FUNCTION_BYTECODE);
    return progress > 0 && progress < 65536 && slot >= -1 && slot <= peek16(frame + FRAME_SLOTS);
  }

  describe(frame) {
    const fun = peek32(frame + FRAME_FUNCTION);
    const qstrs = peek32(peek32(fun + FUNCTION_CONTEXT) + CONTEXT_QSTRS);
    const { name, line } = locate(peek32(fun + FUNCTION_BYTECODE), peek32(frame + FRAME_IP));
    return `${this.text(peek16(qstrs))}:${line} ${this.text(peek16(qstrs + 2 * name))}`;
  }

  /** The text of an interned string. */
  text(qstr) {
    this.newestPoolField ??= this.findNewestPoolField();
    let pool = peek32(this.newestPoolField);
    while (isObject(pool) && firstNumber(pool) > qstr) pool = peek32(pool);
    let address = peek32(pool + POOL_STRINGS + 4 * (qstr - firstNumber(pool))), text = '';
    while (peek8(address) && text.length < 200) text += String.fromCharCode(peek8(address++));
    return text;
  }

  /** Pools of strings are chained, each numbered on from the one before, back to number 0. */
  findNewestPoolField() {
    for (let field = this.heap.state; field < this.heap.area; field += 4) {
      let pool = peek32(field);
      while (isObject(pool) && firstNumber(pool) > 0) {
        const before = peek32(pool), length = peek32(before + POOL_LENGTH);
        if (length <= 0 || firstNumber(before) + length !== firstNumber(pool)) break;
        if (firstNumber(before) === 0 && inFlash(before)) return field;
        pool = before;
      }
    }
    return undefined;
  }
}

const firstNumber = (pool) => peek32(pool + POOL_FIRST_NUMBER) & 0x7fffffff;

/** Reads a function's prelude for the index of its name, and the source line of `ip`. */
function locate(bytecode, ip) {
  let at = bytecode;
  const group = () => { // bytes up to and including one whose top bit is clear
    const found = [peek8(at++)];
    while (found.at(-1) & 0x80 && found.length < 8) found.push(peek8(at++));
    return found;
  };
  const gather = (bytes, bits) => bytes.reduce((sum, byte, index) => sum | bits(byte, index), 0);

  const signature = group(), more = signature.slice(1), sizes = group();
  const positional = (signature[0] & 3) | gather(more, (byte, index) => (byte & 4) << index);
  const keywordOnly = gather(more, (byte, index) => ((byte >> 3) & 1) << index);
  const infoEnd = at + gather(sizes, (byte, index) => ((byte >> 1) & 63) << (6 * index));
  const cells = gather(sizes, (byte, index) => (byte & 1) << index);
  const name = group().reduce((sum, byte) => (sum << 7) | (byte & 127), 0);
  for (let argument = 0; argument < positional + keywordOnly; argument++) group();

  let line = 1, offset = ip - infoEnd - cells;
  while (at < infoEnd) {
    const byte = peek8(at++), long = byte & 0x80;
    offset -= byte & (long ? 15 : 31);
    if (offset < 0) break;
    line += long ? ((byte & 0x70) << 4) | peek8(at++) : byte >> 5;
  }
  return { name, line };
}
