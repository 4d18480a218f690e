// Runs every 16-bit opcode, from many states, on the fast core and on rp2040js's own.
// Prints how many the fast core executed, and those on which the two differ.
import { FastCore, Fault } from '../../../../tools/band_it/rigs/emulator/js/fast_core.mjs';
import { RAM_START, ram, registers, shareMemoryWith } from '../../../../tools/band_it/rigs/emulator/js/memory.mjs';
import { RP2040 } from '../../../../tools/band_it/rigs/emulator/js/rp2040js.mjs';

const ROUNDS = Number(process.argv[2]), WINDOW = 2048, CODE = RAM_START + 512;
const AWKWARD = [0, 1, 2, 31, 32, 33, 255, 256, -1, -2, 0x7fffffff, -0x80000000];
const SECOND_HALVES = [0x8010, 0x8310, 0x8810, 0x8f5f, 0xf800, 0xffff];

let seed = 1;
function random() {
  seed ^= seed << 13;
  seed ^= seed >>> 17;
  return (seed ^= seed << 5);
}
const pick = (choices) => choices[(random() >>> 0) % choices.length];
const pointer = () => RAM_START + 256 + (random() & 0xfc);
const value = () => pick([random, pointer, pointer, () => pick(AWKWARD), () => random() & 60])();

const fast = new RP2040(), plain = new RP2040();
shareMemoryWith(fast);
plain.logger = { debug() {}, info() {}, warn() {}, error() {} };
const fastCore = new FastCore(fast, 0);
const noise = Uint8Array.from({ length: WINDOW }, random);
const windows = [ram, plain.sram].map((bytes) => Buffer.from(bytes.buffer, bytes.byteOffset, WINDOW));
const state = ({ core }, cycles) => `${core.registers} ${core.APSR} ${core.PM} ${cycles}`;

let executed = 0;
const differing = new Set();
for (let trial = 0; trial < ROUNDS * 65536; trial++) {
  const op = trial & 0xffff, pc = CODE + (random() & 2), flags = random();
  const second = random() & 1 ? random() : pick(SECOND_HALVES);
  for (let index = 0; index < 16; index++) registers[index] = value();
  registers[13] = pointer();
  registers[15] = pc;
  plain.core.registers.set(registers);
  for (const mcu of [fast, plain]) {
    mcu.sram.set(noise);
    mcu.writeUint16(pc, op);
    mcu.writeUint16(pc + 2, second & 0xffff);
    mcu.core.APSR = flags;
    mcu.core.PM = (flags & 1) === 1;
  }
  const untouched = state(plain, 0);
  // The two cores' memories are alike only in the window, so other accesses are left out.
  let strayed = false, cycles;
  plain.core.cyclesIO = (address) => {
    strayed ||= (address - RAM_START) >>> 0 >= WINDOW;
    return 1;
  };
  if (op >> 12 === 0b1100) plain.core.cyclesIO(registers[(op >> 8) & 7]);
  try {
    cycles = fastCore.run(1);
  } catch (error) {
    if (error instanceof Fault) continue;
    throw error;
  }
  if (fastCore.stoppedShort) {
    if (state(fast, cycles) !== untouched) differing.add(op.toString(16));
    continue;
  }
  const expected = state(plain, plain.core.executeInstruction());
  if (strayed) continue;
  executed++;
  if (state(fast, cycles) !== expected || !windows[0].equals(windows[1])) differing.add(op.toString(16));
}
console.log(JSON.stringify({ executed, differing: [...differing].slice(0, 50) }));
