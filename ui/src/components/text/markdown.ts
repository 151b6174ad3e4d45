// Turns untrusted Markdown into inert elements: nothing runs, nothing loads, nothing is hidden.
import DOMPurify from "dompurify";
import { Marked, type Token } from "marked";
import { splitInvisible } from "./invisible";

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

const marked = new Marked({
  renderer: {
    // Skills use tags such as <example> to speak to the agent, so HTML is shown as written.
    html({ text, block }) {
      const tag = block ? "p" : "span";
      const kind = text.includes("<!--") ? "markup comment" : "markup";
      return `<${tag} class="${kind}">${escaped(text.trimEnd())}</${tag}>`;
    },
    text(token) {
      // After a tag such as <script> or <pre>, Marked would pass text through as HTML.
      return token.type === "text" && token.escaped ? escaped(token.text) : false;
    },
    def: ({ raw }) => `<p class="markup">${escaped(raw.trimEnd())}</p>`,
    image: ({ raw }) => `<span class="markup">${escaped(raw)}</span>`,
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    link({ href, tokens }) {
      const opens = /^https?:\/\//i.test(href);
      const target = opens ? `href="${escaped(href)}"` : "";
      return `<a ${target} title="${escaped(href)}">${this.parser.parseInline(tokens)}</a>`;
    },
  },
});

const ALLOWED_TAGS =
  "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre span strong table tbody td th thead tr ul";
const BLOCKS_PER_PART = 30;

/** Splits a document into parts that can be drawn one at a time. */
export function partsOf(text: string): Token[][] {
  const blocks = marked.lexer(text);
  return Array.from({ length: Math.ceil(blocks.length / BLOCKS_PER_PART) }, (_, part) =>
    blocks.slice(part * BLOCKS_PER_PART, (part + 1) * BLOCKS_PER_PART),
  );
}

export function render(part: Token[], reveal: boolean): DocumentFragment {
  const fragment =
    DOMPurify.sanitize(marked.parser(part), {
      ALLOWED_TAGS: ALLOWED_TAGS.split(" "),
      ALLOWED_ATTR: ["align", "class", "href", "start", "title"],
      ALLOW_DATA_ATTR: false,
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  if (reveal) nameInvisibleCharacters(fragment);
  return fragment;
}

function nameInvisibleCharacters(parent: Node) {
  for (const node of [...parent.childNodes]) {
    nameInvisibleCharacters(node);
    const pieces = node instanceof Text ? splitInvisible(node.data) : [];
    if (pieces.length < 2) continue;
    node.replaceWith(
      ...pieces.map(({ text, label }) =>
        label
          ? Object.assign(document.createElement("mark"), {
              className: "invisible-character",
              textContent: label,
            })
          : text,
      ),
    );
  }
}
