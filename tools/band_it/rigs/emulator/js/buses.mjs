// Joins a panel to I2C or SPI. rp2040js's buses take no time, so it is charged here from the
// dividers that the firmware set, with no gaps between bytes.
import { inRam, peek8 } from './memory.mjs';
import { CHANGED_MODE, CHANGED_PIXEL, NO_PIXEL } from './panels.mjs';
import { GPIOPinState } from './rp2040js.mjs';

const FUNCTION_SPI = 1, FUNCTION_I2C = 3;
const I2C_RAW_INTERRUPTS = 0x34;
const I2C_CONTROL_ONE_BYTE = 0x80, I2C_CONTROL_DATA = 0x40;
const DMA_CHANNEL_REGISTERS_END = 0x300, DMA_BUSY = 1 << 24;
const DMA_INCREMENT_READ = 1 << 4, DMA_INCREMENT_WRITE = 1 << 5;
const BURST_BYTES = 128;
const SAME_CHANGE_MS = 0.05; // changed pixels closer in time than this are logged as one span

/** Feeds a panel, and logs the transfers and the times at which the picture changed. */
export class Traffic {
  constructor(panel, log) {
    this.panel = panel;
    this.log = log;
    this.lastByteMs = 0;
    this.open = false;
    this.startMs = this.changeStartMs = this.changeEndMs = -1;
    this.bytes = this.pixelBytes = this.changes = this.place = 0;
  }

  begin(ms) {
    this.end();
    this.open = true;
    this.startMs = this.lastByteMs = ms;
    this.bytes = this.pixelBytes = this.changes = 0;
  }

  /** A byte that is not for the panel's command decoder, and that ends at `ms`. */
  count(ms) {
    this.bytes++;
    this.lastByteMs = ms;
  }

  deliver(byte, isData, ms) {
    this.count(ms);
    if (!this.pixelBytes) this.place = this.panel.place;
    const effect = this.panel.take(byte, isData);
    if (effect === NO_PIXEL) return;
    if (effect !== CHANGED_MODE) this.pixelBytes++;
    if (effect < CHANGED_PIXEL) return;
    this.changes++;
    if (ms - this.changeEndMs > SAME_CHANGE_MS) this.endChange();
    if (this.changeStartMs < 0) this.changeStartMs = ms;
    this.changeEndMs = ms;
  }

  end() {
    if (!this.open) return;
    this.open = false;
    const { startMs, lastByteMs, bytes, pixelBytes, changes } = this;
    this.log.transfers.push([startMs, lastByteMs, bytes, pixelBytes, changes > 0, this.place]);
  }

  endChange() {
    if (this.changeStartMs >= 0) this.log.changes.push([this.changeStartMs, this.changeEndMs]);
    this.changeStartMs = -1;
  }
}

/** Returns a function that logs whatever transfer has ended and is not yet logged. */
export function connectPanel(chip, pins, wiring, traffic) {
  if (wiring.reset != null) {
    chip.mcu.gpio[wiring.reset].addListener((state) => {
      if (state === GPIOPinState.Low) traffic.panel.reset();
    });
  }
  return ('sda' in wiring ? connectI2c : connectSpi)(chip, pins, wiring, traffic);
}

function connectI2c(chip, pins, { sda, scl, address }, traffic) {
  const { mcu, clock } = chip, bus = mcu.i2c[(sda >> 1) & 1];
  const wired = () => [sda, scl].every((pin) => mcu.gpio[pin].functionSelect === FUNCTION_I2C);
  let control = null, next = null;
  const alarm = clock.createAlarm(() => {
    const action = next;
    next = null;
    action();
  });
  const afterBits = (bits, action) => {
    next = action;
    alarm.schedule((bits * (bus.sclHighPeriod + bus.sclLowPeriod) * 1e9) / mcu.clkSys);
  };

  bus.onConnect = (called) => {
    traffic.begin(chip.nowMs);
    control = null;
    afterBits(10, () => {
      traffic.count(chip.nowMs);
      bus.completeConnect(called === address && wired());
    });
  };
  bus.onWriteByte = (byte) => afterBits(9, () => {
    if (control === null) {
      control = byte;
      traffic.count(chip.nowMs);
    } else {
      traffic.deliver(byte, (control & I2C_CONTROL_DATA) !== 0, chip.nowMs);
      if (control & I2C_CONTROL_ONE_BYTE) control = null;
    }
    bus.completeWrite(true);
  });
  bus.onStop = () => afterBits(1, () => {
    traffic.end();
    bus.completeStop();
  });
  chip.skipWaitingOn(bus, 400, (offset) => offset === I2C_RAW_INTERRUPTS && next !== null);
  answerProbes(mcu, pins, sda, scl, address);
  return () => {};
}

/** MicroPython sends an empty write, and so `scan`, by toggling the pins. This acknowledges it. */
function answerProbes(mcu, pins, sda, scl, address) {
  const high = (pin) => mcu.gpio[pin].rawInputValue;
  let bits = Infinity, received = 0, clockWasHigh = true;
  mcu.gpio[sda].addListener((state) => {
    if (state === GPIOPinState.Low && high(scl)) bits = received = 0; // a start condition
  });
  mcu.gpio[scl].addListener(() => {
    if (high(scl) === clockWasHigh) return;
    clockWasHigh = high(scl);
    if (!clockWasHigh) pins.ground(sda, bits === 8 && received >> 1 === address);
    else if (bits++ < 8) received = (received << 1) | high(sda);
  });
}

function connectSpi(chip, pins, { sck, mosi, dc, cs }, traffic) {
  const { mcu, clock } = chip, bus = mcu.spi[(sck >> 3) & 1], { gpio } = mcu;
  const alarm = clock.createAlarm(() => bus.completeTransmit(0));
  const wired = () =>
    gpio[sck].functionSelect === FUNCTION_SPI && gpio[mosi].functionSelect === FUNCTION_SPI;
  let wasData = false;

  bus.onTransmit = (first) => {
    const byteMs = 8e3 / bus.clockFrequency, isData = gpio[dc].rawInputValue;
    let ms = chip.nowMs, count = 1;
    if (wired() && (cs === null || !gpio[cs].rawInputValue)) {
      if (!traffic.open || isData !== wasData || ms - traffic.lastByteMs > 0.002) traffic.begin(ms);
      wasData = isData;
      traffic.deliver(first, isData, (ms += byteMs));
      const burst = chip.shortcuts ? takeBurst(mcu.dma, bus) : null;
      for (; burst !== null && count <= BURST_BYTES; count++) {
        traffic.deliver(burst[count - 1], isData, (ms += byteMs));
      }
    }
    alarm.schedule(count * byteMs * 1e6);
  };
  chip.skipWaitingOn(mcu.dma, 24, (offset, value) =>
    offset < DMA_CHANNEL_REGISTERS_END && (value & DMA_BUSY) !== 0 && bus.busy);
  return () => bus.busy || traffic.end();
}

const burstBytes = new Uint8Array(BURST_BYTES);
const serves = (channel, request) => channel.treq === request && channel.active;

/**
 * In the middle of a long DMA transfer, moves the channels and the FIFO on by many bytes at once
 * and returns those bytes. Otherwise returns null.
 */
function takeBurst(dma, bus) {
  if (bus.txFIFO.empty) return null; // the channel may be in the act of moving a byte
  const sender = dma.channels.find((channel) => serves(channel, bus.dreq.tx));
  if (!sender || sender.transCount <= BURST_BYTES || sender.dataSize !== 1) return null;
  const readsOn = sender.ctrl & DMA_INCREMENT_READ && !sender.ringMask;
  if (!readsOn || !inRam(sender.readAddr)) return null;
  const receiver = dma.channels.find((channel) => serves(channel, bus.dreq.rx));
  if (receiver) {
    if (receiver.ctrl & DMA_INCREMENT_WRITE || receiver.transCount < sender.transCount) return null;
    receiver.transCount -= BURST_BYTES;
  }
  const queued = bus.txFIFO.itemCount;
  for (let index = 0; index < BURST_BYTES; index++) {
    burstBytes[index] = index < queued ? bus.txFIFO.pull() : peek8(sender.readAddr++);
  }
  for (let index = 0; index < queued; index++) bus.txFIFO.push(peek8(sender.readAddr++));
  sender.transCount -= BURST_BYTES;
  return burstBytes;
}
