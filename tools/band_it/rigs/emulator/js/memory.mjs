// ROM, flash, RAM and the CPU's registers. They are constants of the module, and the three
// memories share one buffer, because that is what lets V8 make the fast core fast.

export const FLASH_START = 0x10000000;
export const FLASH_SIZE = 16 << 20;
export const RAM_START = 0x20000000;
export const RAM_SIZE = 264 << 10;
const ROM_SIZE = 16 << 10;

// Pages that are never touched cost nothing.
export const buffer = new ArrayBuffer(64 << 20);
export const bytes = new Uint8Array(buffer);
export const halves = new Uint16Array(buffer);
export const words = new Int32Array(buffer);
export const registers = new Int32Array(16);

/** Where an address of ROM, flash or RAM lies in the buffer. */
export const place = (address) => ((address >> 4) & 0x3000000) | (address & 0xffffff);

export const rom = bytes.subarray(0, ROM_SIZE);
export const flash = bytes.subarray(place(FLASH_START), place(FLASH_START) + FLASH_SIZE);
export const ram = bytes.subarray(place(RAM_START), place(RAM_START) + RAM_SIZE);

export const inRam = (address) => address >= RAM_START && address < RAM_START + RAM_SIZE;
export const inFlash = (address) => address >= FLASH_START && address < FLASH_START + FLASH_SIZE;

// For observers: these take no emulated time, and any address is harmless.
export const peek8 = (address) => bytes[place(address)];
export const peek16 = (address) => halves[place(address) >> 1];
export const peek32 = (address) => words[place(address) >> 2];

/** Makes an rp2040js chip use these memories in place of its own. */
export function shareMemoryWith(mcu) {
  mcu.bootrom = new Uint32Array(buffer, 0, ROM_SIZE / 4);
  mcu.flash = flash;
  mcu.flash16 = new Uint16Array(buffer, flash.byteOffset, FLASH_SIZE / 2);
  mcu.flashView = new DataView(buffer, flash.byteOffset, FLASH_SIZE);
  mcu.sram = ram;
  mcu.sramView = new DataView(buffer, ram.byteOffset, RAM_SIZE);
  registers.set(mcu.core.registers);
  mcu.core.registers = new Uint32Array(registers.buffer);
}
