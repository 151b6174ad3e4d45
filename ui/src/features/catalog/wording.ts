// Who made a skill and its versions, as the catalog says it.
import type { Skill } from "../../bindings/Skill";
import type { VersionInfo } from "../../bindings/VersionInfo";
import { authorName, dateTime, provenance } from "../../components/wording";

export function byline({ at, by, action }: VersionInfo): string {
  const how = action === "imported" ? "Imported" : action === "found" && "Found on disk";
  return `${dateTime(at)} · ${how || authorName(by)}`;
}

/** A file that names no source counts as the person's, but only its history says who put it there. */
export function originLine(skill: Skill, first: VersionInfo | undefined): string {
  if (skill.source !== "user") return provenance(skill.source, skill.proposed_by);
  if (!first) return "";
  const isFound = first.by === "outside" || first.action === "found";
  return isFound ? "Added outside the app" : provenance(skill.source);
}
