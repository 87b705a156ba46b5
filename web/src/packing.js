// Bytes as text for a `<script>` element: seven characters for six bytes, where base64 would take eight.

/** ASCII, less `<` and all that HTML, an editor or a change of line ends would alter. */
const DIGITS = Array.from({ length: 127 }, (_, code) => code).filter((code) => !"\0\t\n\f\r\x1a\x1b<".includes(String.fromCharCode(code)));
const BASE = DIGITS.length;

/**
 * The last digit says how many bytes of padding there are.
 * @param {Buffer} bytes
 */
export function pack(bytes) {
  const padding = (6 - (bytes.length % 6)) % 6;
  const padded = Buffer.concat([bytes, Buffer.alloc(padding)]);
  const text = Buffer.alloc((padded.length / 6) * 7 + 1, DIGITS[padding]);
  for (let group = 0; group < padded.length / 6; group++) {
    let number = padded.readUIntBE(group * 6, 6);
    for (let place = 6; place >= 0; place--, number = Math.floor(number / BASE)) text[group * 7 + place] = DIGITS[number % BASE];
  }
  return text.toString("ascii");
}

/** @param {string} text */
export function unpack(text) {
  const values = new Uint8Array(128);
  DIGITS.forEach((code, value) => (values[code] = value));
  const digits = new TextEncoder().encode(text);
  const bytes = new DataView(new ArrayBuffer(((digits.length - 1) / 7) * 6));
  for (let from = 0, to = 0; to < bytes.byteLength; to += 6) {
    let number = 0;
    for (const end = from + 7; from < end; from++) number = number * BASE + values[digits[from]];
    bytes.setUint16(to, number / 2 ** 32);
    bytes.setUint32(to + 2, number >>> 0);
  }
  return new Uint8Array(bytes.buffer, 0, bytes.byteLength - values[digits[digits.length - 1]]);
}
