// The computer at the other end of the USB cable, with the serial port held open.
import { USBCDC } from './rp2040js.mjs';

const SETTLING_MS = 20; // MicroPython drops what arrives before the port is open
const FRAME_INTERRUPT = 1 << 17, FRAME_NUMBER_REGISTER = 0x48;

export class UsbHost {
  constructor(chip, onData) {
    this.chip = chip;
    this.readyMs = Infinity;
    this.unsent = Buffer.alloc(0);
    this.port = new USBCDC(chip.mcu.usbCtrl);
    this.port.onDeviceConnected = () => (this.readyMs = chip.nowMs + SETTLING_MS);
    this.port.onSerialData = (data) => data.length && onData(Buffer.from(data));

    const controller = chip.mcu.usbCtrl, read = controller.readUint32.bind(controller);
    controller.readUint32 = (offset) => {
      if (offset === FRAME_NUMBER_REGISTER) this.signalFrame(false);
      return read(offset);
    };
    chip.every(1, () => this.frame());
  }

  write(data) {
    this.unsent = Buffer.concat([this.unsent, data]);
  }

  frame() {
    // MicroPython counts frames before it sends what was printed while the port was closed.
    if (this.chip.mcu.usbCtrl.intEnable & FRAME_INTERRUPT) this.signalFrame(true);
    if (this.chip.nowMs < this.readyMs || !this.unsent.length) return;
    const { txFIFO } = this.port, data = this.unsent.subarray(0, txFIFO.size - txFIFO.itemCount);
    for (const byte of data) this.port.sendSerialByte(byte);
    this.unsent = this.unsent.subarray(data.length);
  }

  signalFrame(raised) {
    const controller = this.chip.mcu.usbCtrl;
    controller.intRaw = (controller.intRaw & ~FRAME_INTERRUPT) | (raised ? FRAME_INTERRUPT : 0);
    controller.checkInterrupts();
  }
}
