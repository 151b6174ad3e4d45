// Finding elements as a person does: by role, name and text. This code runs inside the page.

/** A string matches a whole name, but any part of a text. */
export type Pattern = string | { source: string; flags: string };

export type Step =
  | { role: string; name?: Pattern }
  | { text: Pattern }
  | { css: string }
  | { having: Pattern }
  | { nth: number };

/** The visible elements that the steps lead to. */
export function query(steps: Step[]): Element[] {
  const implicit: Record<string, string> = {
    article: "article",
    button: "button, summary",
    checkbox: "input[type=checkbox]",
    combobox: "select",
    dialog: "dialog",
    form: "form",
    group: "fieldset, details",
    heading: "h1, h2, h3, h4, h5, h6",
    img: "img",
    link: "a[href]",
    list: "ul, ol",
    listitem: "li",
    main: "main",
    navigation: "nav",
    option: "option",
    progressbar: "progress",
    radio: "input[type=radio]",
    region: "section",
    row: "tr",
    searchbox: "input[type=search]",
    spinbutton: "input[type=number]",
    table: "table",
    textbox: "textarea, input:not([type]), input[type=text]",
  };
  const tidy = (text: string | null | undefined) => (text ?? "").replace(/\s+/g, " ").trim();
  const matches = (text: string, pattern: Pattern, whole: boolean) => {
    if (typeof pattern !== "string") return new RegExp(pattern.source, pattern.flags).test(text);
    return whole ? text === pattern : text.includes(pattern);
  };
  const nameOf = (element: Element) => {
    const ids = element.getAttribute("aria-labelledby")?.split(" ") ?? [];
    const labels = (element as Partial<HTMLInputElement>).labels ?? [];
    return [
      ids.map((id) => document.getElementById(id)?.textContent).join(" "),
      element.getAttribute("aria-label"),
      [...labels].map((label) => label.textContent).join(" "),
      element.textContent,
      element.getAttribute("title"),
      element.getAttribute("placeholder"),
    ]
      .map(tidy)
      .find(Boolean);
  };
  const holds = (element: Element, pattern: Pattern) =>
    matches(tidy(element.textContent), pattern, false);
  const visible = (element: Element) =>
    (element.closest("select") ?? element).getClientRects().length > 0;

  let found: Element[] = [document.documentElement];
  for (const step of steps) {
    const below = (selector: string) =>
      [...new Set(found.flatMap((parent) => [...parent.querySelectorAll(selector)]))].filter(
        visible,
      );
    if ("role" in step) {
      const { role, name } = step;
      found = below(`[role=${role}], :is(${implicit[role] ?? ":not(*)"}):not([role])`).filter(
        (element) => name === undefined || matches(nameOf(element) ?? "", name, true),
      );
    } else if ("text" in step) {
      found = below("*").filter(
        (element) =>
          holds(element, step.text) &&
          ![...element.children].some((child) => holds(child, step.text)),
      );
    } else if ("css" in step) {
      found = below(step.css);
    } else if ("having" in step) {
      found = found.filter((element) => holds(element, step.having));
    } else {
      found = found.slice(step.nth, step.nth + 1);
    }
  }
  return found;
}
