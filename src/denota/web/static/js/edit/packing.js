// Edits as a short string for the address. Lines that a served text already has go by number.

/** `originals` are the served texts by name. */
export async function pack(texts, originals) {
  const entries = Object.entries(texts).map(([name, text]) => [name, patch(text, originals[name])]);
  const json = JSON.stringify(Object.fromEntries(entries));
  const bytes = new Uint8Array(await through(json, new CompressionStream("deflate")).arrayBuffer());
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Rejects with a failure that the page can show. */
export async function unpack(packed, originals) {
  try {
    const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
    const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
    const patches = Object.entries(await through(bytes, new DecompressionStream("deflate")).json());
    return Object.fromEntries(patches.map(([name, one]) => [name, apply(one, originals[name])]));
  } catch (error) {
    if (error === OTHER_TEXT) throw error;
    throw { cause: "the edits in this link are damaged; was it cut short?" };
  }
}

const OTHER_TEXT = { cause: "this link holds changes to a text that this workbench does not have" };

/** The text itself, or its lines: each new one as a string, and a run of old ones as [from, to]. */
function patch(text, original) {
  if (!original) return text;
  const old = original.split("\n");
  const places = new Map(old.map((line, place) => [line, place]));
  const parts = [];
  for (const line of text.split("\n")) {
    const run = parts.at(-1);
    if (Array.isArray(run) && old[run[1]] === line) run[1] += 1;
    else if (line.trim() && places.has(line)) parts.push([places.get(line), places.get(line) + 1]);
    else parts.push(line);
  }
  const patched = { of: checksum(original), parts };
  return JSON.stringify(patched).length < text.length / 2 ? patched : text;
}

function apply(patched, original) {
  if (typeof patched === "string") return patched;
  const { of, parts } = patched;
  if (parts && of !== checksum(original ?? "")) throw OTHER_TEXT;
  const old = original.split("\n");
  return parts.flatMap((part) => (typeof part === "string" ? part : old.slice(...part))).join("\n");
}

const checksum = (text) =>
  [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) >>> 0, 0);

const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));
