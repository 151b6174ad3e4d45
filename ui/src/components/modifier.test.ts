import { afterEach, expect, test, vi } from "vitest";
import { shortcuts } from "../app/shortcuts";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["Macintosh; Intel Mac OS X 10_15_7", "metaKey", "ctrlKey"],
  ["Windows NT 10.0; Win64; x64", "ctrlKey", "metaKey"],
])("on %s a shortcut takes %s and leaves %s to the system", (system, own, other) => {
  vi.spyOn(navigator, "userAgent", "get").mockReturnValue(`Mozilla/5.0 (${system})`);
  const create = vi.fn();
  const press = (held: string) =>
    shortcuts({ create })(new KeyboardEvent("keydown", { key: "n", [held]: true }));
  press(other);
  expect(create).not.toHaveBeenCalled();
  press(own);
  expect(create).toHaveBeenCalledOnce();
});
