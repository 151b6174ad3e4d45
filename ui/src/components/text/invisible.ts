// Finds the characters that an agent reads and a person does not see.

export interface Piece {
  text: string;
  /** What to show in place of `text`, when that is invisible. */
  label?: string;
}

/** Controls, format characters and others that draw nothing; tab and newline are plain. */
export const INVISIBLE = /(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/u;

// An emoji may end in one variation selector, and be joined to the next.
const EMOJI =
  /\p{Extended_Pictographic}\uFE0F?(?:\p{Emoji_Modifier}?\u200D(?=\p{Extended_Pictographic}))?|[#*\d]\uFE0F\u20E3/u;
const RUNS = new RegExp(`${EMOJI.source}|\\r\\n|((?:${INVISIBLE.source})+)`, "gu");
const TAG_OFFSET = 0xe0000;

export function codePointLabel(code: number): string {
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
  for (const { 1: run, index } of text.matchAll(RUNS)) {
    if (!run) continue;
    pieces.push({ text: text.slice(from, index) }, { text: run, label: labelOf(run) });
    from = index + run.length;
  }
  return [...pieces, { text: text.slice(from) }];
}
