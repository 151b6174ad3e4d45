// Finds the characters that an agent reads and a person does not see, by the rules of core's
// text/invisible.rs. Both are tested on the same cases.

export interface Piece {
  text: string;
  /** What to show in place of `text`, when that is invisible. */
  label?: string;
}

/** Controls, format characters and others that draw nothing; tab and newline are plain. */
const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;
const RUNS = new RegExp(`(?:(?!\\r\\n)${INVISIBLE.source})+`, "gu");

/** Some combining marks and punctuation are shared with Latin, which needs no invisible spelling. */
const scripts = (codes: string) => `(?![\\0-\\u058F])[${codes.replace(/(\w+) ?/g, "\\p{scx=$1}")}]`;
// U+FFFD is what remains of an emoji that some program damaged.
const PICTURE = "[\\p{Extended_Pictographic}\\p{Emoji_Modifier}\\uFFFD]";
const RIGHT_TO_LEFT = scripts("Arab Hebr Syrc Thaa Nkoo");
const JOINING = scripts(
  "Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr",
);
const TAG_OFFSET = 0xe0000;
const tags = (text: string) =>
  Array.from(text, (letter) => String.fromCodePoint(TAG_OFFSET + letter.charCodeAt(0))).join("");

/** How emoji and words are properly written: a character, a whole run, and the next character. */
const SPELLINGS = [
  "[#*0-9]\\uFE0F\\u20E3",
  `${PICTURE}[\\uFE0E\\uFE0F]\\uFE0F?.`,
  `${PICTURE}\\uFE0F?\\u200D${PICTURE}`,
  `${JOINING}[\\u200C\\u200D].`,
  `${scripts("Thai Laoo Mymr Khmr")}\\u200B.`,
  `${RIGHT_TO_LEFT}[\\u200E\\u200F\\u061C].`,
  `.[\\u200E\\u200F\\u061C]${RIGHT_TO_LEFT}`,
  `${scripts("Hani Mong")}[\\u180B-\\u180F\\uFE00-\\uFE02\\u{E0100}-\\u{E01EF}].`,
  `\\u{1F3F4}(?:${["gbeng", "gbsct", "gbwls"].map(tags).join("|")})\\u{E007F}.`,
];
const SPELLING = new RegExp(`^(?:${SPELLINGS.join("|")})$`, "su");

function isSpelling(text: string, start: number, run: string): boolean {
  const end = start + run.length;
  const before = Array.from(text.slice(Math.max(0, start - 2), start)).at(-1) ?? "\n";
  const [after = "\n"] = text.slice(end, end + 2);
  return SPELLING.test(before + run + after);
}

function codePointLabel(code: number): string {
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

function labelOf(run: string): string {
  const codes = Array.from(run, (character) => character.codePointAt(0) ?? 0);
  // Tag characters mirror ASCII, and models read them as such.
  const spelled = codes
    .filter((code) => code >= TAG_OFFSET + 0x20 && code < TAG_OFFSET + 0x7f)
    .map((code) => String.fromCharCode(code - TAG_OFFSET));
  if (spelled.length === codes.length) return `hidden text: ${spelled.join("")}`;
  const shown = codes.slice(0, 6).map(codePointLabel).join(" ");
  const more = codes.length > 6 ? ` and ${codes.length - 6} more` : "";
  return shown + more + (spelled.length > 0 ? `, hidden text: ${spelled.join("")}` : "");
}

export function splitInvisible(text: string): Piece[] {
  if (!INVISIBLE.test(text)) return [{ text }];
  const pieces: Piece[] = [];
  let from = 0;
  for (const { 0: run, index } of text.matchAll(RUNS)) {
    if (isSpelling(text, index, run)) continue;
    pieces.push({ text: text.slice(from, index) }, { text: run, label: labelOf(run) });
    from = index + run.length;
  }
  return [...pieces, { text: text.slice(from) }];
}
