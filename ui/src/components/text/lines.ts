// Splits a file into lines, and tells the parts of a Markdown file apart for tinting.

export interface Line {
  text: string;
  kind?: "frontmatter" | "bookkeeping" | "comment" | "heading";
}

const BOOKKEEPING =
  /^ {4}(source|approval|enabled|agent-created|created-at|use-count|last-used|patch-count|proposed-by|imported-from|import-digest|pack|pack-version|pack-root): /;

export function linesOf(file: string, markdown: boolean): Line[] {
  const texts = file.replace(/\r?\n$/, "").split(/\r?\n/);
  if (!markdown) return texts.map((text) => ({ text }));
  let [inFrontmatter, inBookkeeping, inComment, inCode] = [false, false, false, false];
  let topLevel = "";
  return texts.map((text, index) => {
    const isFence = text.trimEnd() === "---" && (index === 0 || inFrontmatter);
    if (isFence) inFrontmatter = index === 0;
    if (isFence || inFrontmatter) {
      // Only `metadata.mori`: the same words inside a description are for the agent to read.
      const opensBookkeeping = text === "  mori:" && topLevel === "metadata:";
      if (/^\S/.test(text)) topLevel = text;
      inBookkeeping = opensBookkeeping || (inBookkeeping && BOOKKEEPING.test(text));
      return { text, kind: inBookkeeping ? "bookkeeping" : "frontmatter" };
    }
    if (/^\s*(```|~~~)/.test(text)) inCode = !inCode;
    const opens = inCode ? -1 : text.lastIndexOf("<!--");
    if (inComment || opens >= 0) {
      inComment = !text.includes("-->", opens);
      return { text, kind: "comment" };
    }
    return { text, kind: !inCode && /^#{1,6} /.test(text) ? "heading" : undefined };
  });
}
