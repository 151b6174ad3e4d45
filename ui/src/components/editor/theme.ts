// Dresses CodeMirror in the design tokens, so that one theme serves light and dark.
import { EditorView } from "@codemirror/view";

const control = {
  border: "1px solid var(--line-strong)",
  borderRadius: "var(--radius-sm)",
  background: "var(--raised)",
  fontSize: "var(--text-sm)",
};

export const editorTheme = EditorView.theme({
  "&": { height: "100%", fontSize: "12px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": {
    fontFamily: "var(--font-mono)",
    fontVariantLigatures: "none",
    lineHeight: "20px",
  },
  ".cm-content": { padding: "10px 0" },
  ".cm-line": { padding: "0 14px 0 10px" },
  ".cm-gutters": { border: "0", background: "none", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { minWidth: "38px", fontSize: "10.5px" },
  ".cm-cursor": { borderLeft: "2px solid var(--accent)" },
  // A blinking cursor would repaint an idle window for ever.
  "&.cm-focused > .cm-scroller > .cm-cursorLayer": { animationIterationCount: "8" },
  ".cm-selectionBackground, &.cm-focused > .cm-scroller > .cm-selectionLayer .cm-selectionBackground":
    { background: "var(--selection)" },
  ".cm-placeholder": { color: "var(--text-muted)" },
  ".cm-specialChar": { color: "var(--danger)" },
  ".cm-searchMatch": { background: "var(--warning-line)" },
  ".cm-panels": { zIndex: "1", background: "var(--sunken)", color: "var(--text)" },
  ".cm-panels-top": { borderBottom: "1px solid var(--line)" },
  ".cm-textfield, .cm-button, .cm-button:active": control,
});
