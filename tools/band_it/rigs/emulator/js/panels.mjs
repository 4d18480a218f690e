// Display controllers, as far as they decide the picture. `take(byte, isData)` is given each
// byte off the bus, and says what it did. `place` is where in RAM the next pixel would go.

export const NO_PIXEL = 0, SAME_PIXEL = 1, CHANGED_PIXEL = 2, CHANGED_MODE = 3;

/** `panel` is a Panel of wiring.py, with its width and height before any turn. */
export function makePanel(panel) {
  return new { oled: Oled, tft: Tft }[panel.family](panel);
}

const OLED_ARGUMENT_COUNTS = [0x81, 0xa8, 0xd3, 0xd5, 0xd9, 0xda, 0xdb].map((code) => [code, 1]);
const HORIZONTAL = 0, VERTICAL = 1, PAGED = 2;

/** One that has no command for a window of columns never wraps round. */
class Oled {
  constructor({ width, height, rotation, glass, commands }) {
    Object.assign(this, { width, height, columns: glass.ram[0] });
    const [offset] = glass.corner;
    this.firstOnGlass = rotation ? this.columns - width - offset : offset;
    this.argumentCounts = new Map([...OLED_ARGUMENT_COUNTS, ...commands]);
    this.ram = new Uint8Array(this.columns * 8).fill(0x55); // real RAM starts as noise
    this.reset();
  }

  reset() {
    Object.assign(this, { on: false, inverted: false, mirrorX: true, mirrorY: true });
    Object.assign(this, { addressing: PAGED, column: 0, page: 0, startLine: 0, pending: [] });
    Object.assign(this, { firstColumn: 0, lastColumn: 127, firstPage: 0, lastPage: 7 });
  }

  get place() {
    return this.page * this.columns + this.column;
  }

  take(byte, isData) {
    if (isData) return this.draw(byte);
    this.pending.push(byte);
    if (this.pending.length <= (this.argumentCounts.get(this.pending[0]) ?? 0)) return NO_PIXEL;
    const look = () => this.on && `${this.inverted} ${this.startLine} ${this.mirrorY}`;
    const before = look();
    this.obey(...this.pending.splice(0));
    return look() === before ? NO_PIXEL : CHANGED_MODE;
  }

  obey(command, first, last) {
    const odd = (command & 1) === 1;
    if (command < 0x10) this.column = (this.column & 0xf0) | command;
    else if (command < 0x20) this.column = (this.column & 15) | ((command & 15) << 4);
    else if (command >> 6 === 1) this.startLine = command & 63;
    else if (command >> 3 === 0xb0 >> 3) this.page = command & 7;
    else if (command === 0xa0 || command === 0xa1) this.mirrorX = !odd;
    else if (command === 0xa6 || command === 0xa7) this.inverted = odd;
    else if (command === 0xae || command === 0xaf) this.on = odd;
    else if (command === 0xc0 || command === 0xc8) this.mirrorY = command === 0xc0;
    else if (!this.argumentCounts.has(command)) return;
    else if (command === 0x20) this.addressing = first & 3;
    else if (command === 0x21) [this.firstColumn, this.lastColumn] = [(this.column = first), last];
    else if (command === 0x22) [this.firstPage, this.lastPage] = [(this.page = first), last];
  }

  draw(byte) {
    let changed = false;
    if (this.column < this.columns) {
      const column = this.mirrorX ? this.columns - 1 - this.column : this.column;
      const index = this.page * this.columns + column;
      changed = this.on && this.ram[index] !== byte;
      this.ram[index] = byte;
    }
    if (this.addressing === HORIZONTAL) this.nextColumn() && this.nextPage();
    else if (this.addressing === VERTICAL) this.nextPage() && this.nextColumn();
    else if (!this.argumentCounts.has(0x21)) this.column++;
    else this.nextColumn();
    return changed ? CHANGED_PIXEL : SAME_PIXEL;
  }

  // These two say whether they wrapped round.
  nextColumn() {
    const wraps = this.column++ >= this.lastColumn;
    if (wraps) this.column = this.firstColumn;
    return wraps;
  }

  nextPage() {
    const wraps = this.page++ >= this.lastPage;
    if (wraps) this.page = this.firstPage;
    return wraps;
  }

  /** Red, green and blue of the glass. */
  colourAt(x, y) {
    const line = ((this.mirrorY ? this.height - 1 - y : y) + this.startLine) & 63;
    const byte = this.ram[(line >> 3) * this.columns + this.firstOnGlass + x];
    const lit = this.on && ((byte >> (line & 7)) & 1) !== +this.inverted;
    return lit ? [255, 255, 255] : [0, 0, 0];
  }
}

const MIRROR_ROWS = 0x80, MIRROR_COLUMNS = 0x40, SWAP_AXES = 0x20, BGR = 0x08;
const SWRESET = 0x01, SLPIN = 0x10, SLPOUT = 0x11, INVOFF = 0x20, INVON = 0x21;
const DISPOFF = 0x28, DISPON = 0x29, CASET = 0x2a, RASET = 0x2b, RAMWR = 0x2c;
const MADCTL = 0x36, RAMWR_CONTINUE = 0x3c;

/** A colour controller taking RGB565. Colours are true only if it is set as its glass needs. */
class Tft {
  constructor({ width, height, glass }) {
    Object.assign(this, { width, height, glass, columns: glass.ram[0], rows: glass.ram[1] });
    [this.glassLeft, this.glassTop] = glass.corner;
    this.ram = new Uint16Array(this.columns * this.rows).fill(0x5555);
    this.reset();
  }

  reset() {
    Object.assign(this, { awake: false, on: false, inverted: false, madctl: 0 });
    Object.assign(this, { command: 0, count: 0, received: 0, x: 0, y: 0 });
    Object.assign(this, { left: 0, right: this.columns - 1, top: 0, bottom: this.rows - 1 });
  }

  get place() {
    return this.y * Math.max(this.columns, this.rows) + this.x;
  }

  take(byte, isData) {
    if (!isData) return this.obey(byte);
    const { command } = this, count = ++this.count;
    const received = (this.received = (this.received << 8) | byte);
    if (command === RAMWR || command === RAMWR_CONTINUE) {
      return count & 1 ? SAME_PIXEL : this.draw(received & 0xffff);
    }
    if (command === MADCTL) this.madctl = byte;
    const range = [received >>> 16, received & 0xffff];
    if (command === CASET && count === 4) [this.left, this.right] = range;
    if (command === RASET && count === 4) [this.top, this.bottom] = range;
    return NO_PIXEL;
  }

  obey(command) {
    const look = () => (this.awake && this.on ? 1 + this.inverted : 0);
    const before = look();
    if (command === SWRESET) this.reset();
    else if (command === SLPIN || command === SLPOUT) this.awake = command === SLPOUT;
    else if (command === INVOFF || command === INVON) this.inverted = command === INVON;
    else if (command === DISPOFF || command === DISPON) this.on = command === DISPON;
    else if (command === RAMWR) [this.x, this.y] = [this.left, this.top];
    this.command = command;
    this.count = 0;
    return look() === before ? NO_PIXEL : CHANGED_MODE;
  }

  draw(colour) {
    const { madctl, x, y } = this;
    if (++this.x > this.right) {
      this.x = this.left;
      if (++this.y > this.bottom) this.y = this.top;
    }
    let column = madctl & SWAP_AXES ? y : x, row = madctl & SWAP_AXES ? x : y;
    if (column >= this.columns || row >= this.rows) return SAME_PIXEL;
    if (!!(madctl & MIRROR_COLUMNS) !== this.glass.mirrored) column = this.columns - 1 - column;
    if (madctl & MIRROR_ROWS) row = this.rows - 1 - row;
    const index = row * this.columns + column;
    if (this.ram[index] === colour) return SAME_PIXEL;
    this.ram[index] = colour;
    const across = column - this.glassLeft, down = row - this.glassTop;
    const onGlass = across >= 0 && across < this.width && down >= 0 && down < this.height;
    return this.awake && this.on && onGlass ? CHANGED_PIXEL : SAME_PIXEL;
  }

  /** Red, green and blue of the glass. */
  colourAt(x, y) {
    if (!this.awake || !this.on) return [0, 0, 0];
    const index = (this.glassTop + y) * this.columns + this.glassLeft + x;
    const colour = this.ram[index] ^ (this.inverted === this.glass.inverts ? 0 : 0xffff);
    const widen = (level, bits) => (level << (8 - bits)) | (level >> (2 * bits - 8));
    const channels = [widen(colour >> 11, 5), widen((colour >> 5) & 63, 6), widen(colour & 31, 5)];
    return !!(this.madctl & BGR) === this.glass.bgr ? channels : channels.reverse();
  }
}
