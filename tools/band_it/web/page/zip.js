// Backups, in the format of `band-it backup`: a zip of the data folder.

const DATA_FOLDER = "bandit-data/";
const LARGEST_BACKUP = 4 << 20; // packed or not
const MOST_FILES = 1000;
const ZIP_COMMENT = "Band-It backup, files: ";
const RECORD_PATH = /^((log|aside)\/)?\w[\w.-]{0,63}$/;
const FILE_MARK = 0x04034b50, ENTRY_MARK = 0x02014b50, END_MARK = 0x06054b50;
const FIRST_OF_1980 = 0x21;

function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

// Pairs of a width in bytes and a value.
function littleEndian(...fields) {
  return fields.flatMap(([width, value]) => Array.from({ length: width }, (_, at) => (value >>> (8 * at)) & 255));
}

function writeZip(files) {
  const text = (words) => [...new TextEncoder().encode(words)];
  let body = [], index = [];
  for (const [path, bytes] of files) {
    const name = text(DATA_FOLDER + path);
    const facts = littleEndian(
      [2, 20], [2, 0], [2, 0], [2, 0], [2, FIRST_OF_1980], // version, flags, stored, time, date
      [4, crc32(bytes)], [4, bytes.length], [4, bytes.length], [2, name.length], [2, 0],
    );
    const place = littleEndian([2, 0], [2, 0], [2, 0], [4, 0], [4, body.length]);
    index = index.concat(littleEndian([4, ENTRY_MARK], [2, 20]), facts, place, name);
    body = body.concat(littleEndian([4, FILE_MARK]), facts, name, Array.from(bytes));
  }
  const comment = text(ZIP_COMMENT + files.size);
  const end = littleEndian(
    [4, END_MARK], [4, 0], [2, files.size], [2, files.size], [4, index.length], [4, body.length], [2, comment.length],
  );
  return Uint8Array.from(body.concat(index, end, comment));
}

// Throws a RangeError or a TypeError at anything that is not a whole backup.
async function readZip(buffer) {
  const view = new DataView(buffer), bytes = new Uint8Array(buffer);
  const u16 = (at) => view.getUint16(at, true), u32 = (at) => view.getUint32(at, true);
  const text = (at, size) => new TextDecoder().decode(bytes.subarray(at, at + size));
  const insist = (holds) => { if (!holds) throw new RangeError("not a whole backup"); };
  let end = bytes.length - 22;
  while (u32(end) !== END_MARK) end--;
  const files = new Map();
  let at = u32(end + 16), room = LARGEST_BACKUP;
  insist(u16(end + 10) <= MOST_FILES);
  for (let left = u16(end + 10); left > 0; left--, at += 46 + u16(at + 28) + u16(at + 30) + u16(at + 32)) {
    insist(u32(at) === ENTRY_MARK);
    const name = text(at + 46, u16(at + 28)), size = u32(at + 24), header = u32(at + 42);
    if (/\/$|^__MACOSX\/|\/\.DS_Store$/.test(name)) continue;
    const path = name.slice(DATA_FOLDER.length);
    insist(name.startsWith(DATA_FOLDER) && RECORD_PATH.test(path) && (room -= size) >= 0);
    const start = header + 30 + u16(header + 26) + u16(header + 28);
    const packed = bytes.subarray(start, start + u32(at + 20));
    const content = u16(at + 10) ? await inflate(packed, size) : packed;
    insist(content.length === size && crc32(content) === u32(at + 16));
    files.set(path, content);
  }
  const comment = text(end + 22, u16(end + 20));
  insist(files.size && (!comment.startsWith(ZIP_COMMENT) || comment === ZIP_COMMENT + files.size));
  return files;
}

async function inflate(packed, size) {
  const reader = new Response(packed).body.pipeThrough(new DecompressionStream("deflate-raw")).getReader();
  const content = new Uint8Array(size);
  for (let at = 0, piece; !(piece = await reader.read()).done; at += piece.value.length) {
    content.set(piece.value, at); // throws if there is more than was promised
  }
  return content;
}
