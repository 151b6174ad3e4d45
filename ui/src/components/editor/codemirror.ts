// Sets up CodeMirror. Loaded on demand, as it is most of the page's weight.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { markdownKeymap, markdownLanguage } from "@codemirror/lang-markdown";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, Transaction } from "@codemirror/state";
import {
  drawSelection,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { changesBetween } from "./changes";
import { editorTheme } from "./theme";

export interface EditorOptions {
  text: string;
  label: string;
  markdown: boolean;
  hint: string;
  onchange: (text: string) => void;
}

const highlighting = HighlightStyle.define([
  { tag: tags.heading, color: "var(--accent)", fontWeight: "650" },
  { tag: tags.strong, fontWeight: "650" },
  { tag: tags.emphasis, fontStyle: "italic" },
  { tag: [tags.link, tags.url], color: "var(--info)" },
  { tag: tags.monospace, color: "var(--plum)" },
  { tag: tags.comment, color: "var(--warning)" },
  { tag: [tags.processingInstruction, tags.contentSeparator], color: "var(--text-muted)" },
]);

export function createEditor(parent: HTMLElement, options: EditorOptions) {
  // CodeMirror holds lines without their ends; a file with CRLF gets them back.
  const lineEnd = options.text.includes("\r\n") ? "\r\n" : "\n";
  let text = options.text;

  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      history(),
      drawSelection(),
      lineNumbers(),
      highlightSpecialChars({ addSpecialChars: /[\u202a-\u202c\u2060-\u2068]/ }),
      search({ top: true }),
      placeholder(options.hint),
      editorTheme,
      EditorView.lineWrapping,
      EditorView.cspNonce.of(document.querySelector<HTMLElement>("style[nonce]")?.nonce ?? ""),
      EditorView.contentAttributes.of({ "aria-label": options.label }),
      EditorState.allowMultipleSelections.of(true),
      options.markdown
        ? [markdownLanguage, syntaxHighlighting(highlighting), keymap.of(markdownKeymap)]
        : [],
      keymap.of([
        // Mod+Enter saves.
        ...defaultKeymap.filter((binding) => binding.key !== "Mod-Enter"),
        ...historyKeymap,
        ...searchKeymap,
      ]),
      EditorView.updateListener.of(({ docChanged, state, transactions }) => {
        if (!docChanged || transactions.some((one) => one.annotation(Transaction.remote))) return;
        text = state.doc.sliceString(0, undefined, lineEnd);
        options.onchange(text);
      }),
    ],
  });

  return {
    /** Follows a change that the person did not type, which Ctrl+Z therefore leaves alone. */
    setText(next: string) {
      if (next === text) return;
      text = next;
      const { doc, selection } = view.state;
      const wanted = view.state.toText(next).toString();
      view.dispatch({
        changes: changesBetween(doc.toString(), wanted, doc.lineAt(selection.main.head)),
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
      });
    },
    /** Replaces the text as if the person had typed it. */
    typeOver(next: string) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: next } });
      view.focus();
    },
    focus(line?: number) {
      view.focus();
      if (!line) return;
      const { from, to } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({ selection: { anchor: to, head: from }, scrollIntoView: true });
    },
    destroy: () => view.destroy(),
  };
}
