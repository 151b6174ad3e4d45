// How each layer is named and explained.
import Brain from "@lucide/svelte/icons/brain";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import Route from "@lucide/svelte/icons/route";
import type { Layer } from "../../bindings/Layer";

export const LAYERS = {
  lessons: {
    title: "Lessons",
    noun: "lesson",
    icon: Lightbulb,
    about: "Mistakes that an agent should not repeat, such as a wrong flag or a missing tool.",
    empty:
      "When a connected agent hits the same error twice, the command and its error are noted here. You can also write one yourself.",
    field: "Lesson",
    example: "The shop's tests need the database: start it with docker compose up db",
  },
  playbooks: {
    title: "Playbooks",
    noun: "playbook",
    icon: Route,
    about: "The steps of a task that ended well. If one is repeated often, turn it into a skill.",
    empty:
      "When a connected agent finishes a task of several commands, the commands that did the work are kept here. You can also write one yourself.",
    field: "Task",
    example: "Publish the docs site",
  },
  memory: {
    title: "Facts",
    noun: "fact",
    icon: Brain,
    about:
      "What agents should remember. A fact is sent when it matches a message, and a pinned one in every conversation.",
    empty: "Add a fact, or tell a connected agent to remember something.",
    field: "Fact",
    example: "The shop deploys from the release branch",
  },
} as const satisfies Record<Layer, unknown>;

/** A project goes by the name of its folder. */
export const projectName = (folder: string) => folder.split(/[\\/]/).findLast(Boolean) ?? folder;
