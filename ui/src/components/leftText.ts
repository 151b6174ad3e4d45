// What was typed in a dialog that was closed without an answer, for when it opens again.

const left = new Map<string, unknown>();

/** The text left in the dialog that `about` names. Only Cancel or an answer should drop it. */
export function leftText<T>(about: string) {
  return {
    text: left.get(about) as T | undefined,
    keep: (text: T) => void left.set(about, text),
    drop: () => void left.delete(about),
  };
}
