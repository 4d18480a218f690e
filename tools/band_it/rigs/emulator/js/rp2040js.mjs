// rp2040js is installed in the user's cache folder, which the Python side names.
import { createRequire } from 'node:module';

export const { RP2040, USBCDC, FIFO, GPIOPinState } = createRequire(import.meta.url)(
  process.env.BAND_IT_RP2040JS,
);
