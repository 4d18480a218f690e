// The canvas: takes the rectangles that a panel would be sent, and fits the handheld to the window.

// How many ems of case lie round the glass in each layout of style.css, and the window's shapes
// that it suits, best first.
const UPRIGHT = [
  { name: "upright", across: 3.2, down: 18.8 },
  { name: "upright short", across: 3.2, down: 14.4 },
];
const SIDEWAYS = [
  { name: "wide", across: 14, down: 9.2, leastHeight: 500 },
  { name: "thumbs", across: 15, down: 2.2 },
];
const SMALLEST_EM = 14; // at which every button is 44 pixels or more
const LEAST_SHARE = 0.75; // of the window's shorter side, for the glass
const LARGEST_GLASS = 880;
const FOOTER_PIXELS = 44;
const TRUE_COLOUR_BRIGHTNESS = 75; // that of a new device

class Screen {
  constructor(canvas, { width, height, colour }) {
    Object.assign(canvas, { width, height });
    this.canvas = canvas;
    this.colour = colour;
    this.context = canvas.getContext("2d");
    this.fit();
    addEventListener("resize", () => this.fit());
  }

  // `bytes` is RGB565, high byte first, or MONO_VLSB.
  show(left, top, width, height, bytes) {
    const image = this.context.createImageData(width, height);
    const channels = image.data;
    for (let pixel = 0; pixel < width * height; pixel++) {
      let word;
      if (this.colour) {
        word = (bytes[2 * pixel] << 8) | bytes[2 * pixel + 1];
      } else {
        const row = Math.floor(pixel / width);
        const column = bytes[(row >> 3) * width + (pixel % width)];
        word = (column >> (row & 7)) & 1 ? 0xffff : 0;
      }
      const red = word >> 11;
      const green = (word >> 5) & 63;
      const blue = word & 31;
      channels[4 * pixel] = (red << 3) | (red >> 2);
      channels[4 * pixel + 1] = (green << 2) | (green >> 4);
      channels[4 * pixel + 2] = (blue << 3) | (blue >> 2);
      channels[4 * pixel + 3] = 255;
    }
    this.context.putImageData(image, left, top);
  }

  // Half the light looks far more than half as bright.
  setBrightness(percent) {
    const gain = (percent / TRUE_COLOUR_BRIGHTNESS) ** 0.25;
    this.canvas.style.filter = gain === 1 ? "" : `brightness(${gain})`;
    this.canvas.parentElement.classList.toggle("asleep", percent === 0);
  }

  // For screen readers.
  describe(words) {
    if (words === this.words) return;
    this.canvas.setAttribute("aria-label", (this.words = words));
    document.getElementById("speech").textContent = words;
  }

  fit() {
    const root = document.documentElement, { clientWidth, clientHeight } = root;
    const layouts = (clientWidth > clientHeight ? SIDEWAYS : UPRIGHT).filter(
      ({ leastHeight = 0 }) => clientHeight >= leastHeight,
    );
    const fits = layouts.map((layout) => this.largestFit(layout, clientWidth, clientHeight));
    const { name, width, height, em } = fits.find(({ large }) => large) ?? fits.at(-1);
    root.className = name;
    root.style.setProperty("--glass-width", `${width}px`);
    root.style.setProperty("--glass-height", `${height}px`);
    root.style.setProperty("--em", `${em}px`);
  }

  // Each of the panel's pixels is a whole number of the device's, unless that leaves it too small.
  largestFit({ name, across, down }, roomAcross, roomDown) {
    const { width, height } = this.canvas;
    const zoomFor = (footer) => Math.min(
      (roomAcross - across * SMALLEST_EM) / width,
      (roomDown - footer - down * SMALLEST_EM) / height,
      LARGEST_GLASS / width,
    );
    const wanted = LEAST_SHARE * Math.min(roomAcross, roomDown);
    const least = Math.min(wanted / (roomAcross < roomDown ? width : height), LARGEST_GLASS / width);
    const whole = (zoom) => Math.floor(zoom * devicePixelRatio) / devicePixelRatio;
    const options = [whole(zoomFor(FOOTER_PIXELS)), whole(zoomFor(0)), Math.min(zoomFor(0), least * 1.05)];
    const zoom = options.find((each) => each >= least) ?? zoomFor(0);
    const spareDown = roomDown - height * zoom - (zoom <= zoomFor(FOOTER_PIXELS) ? FOOTER_PIXELS : 0);
    const em = Math.min((roomAcross - width * zoom) / across, spareDown / down, (width * zoom) / 17);
    const large = zoom >= least || (name === "wide" && zoom >= 0.85 * least);
    return { name, width: width * zoom, height: height * zoom, em: Math.max(em, SMALLEST_EM), large };
  }
}
