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
    about: "One line when a tool fails twice in a row, given at once and on similar tasks.",
    empty:
      "When a connected agent fails twice in a row, the call and its error are noted here. You can also write one yourself.",
    field: "Lesson",
    example: "The shop's tests need the database: start it with docker compose up db",
  },
  playbooks: {
    title: "Playbooks",
    noun: "playbook",
    icon: Route,
    about: "The steps that worked for a task. One that keeps recurring is worth a skill.",
    empty:
      "After a turn with three or more successful steps, a connected agent's task and steps are sketched here.",
    field: "Task",
    example: "Publish the docs site",
  },
  memory: {
    title: "Memory",
    noun: "fact",
    icon: Brain,
    about: "Short facts about you and your projects, given when they fit a message.",
    empty: "Add a fact, or tell a connected agent to remember something.",
    field: "Fact",
    example: "The shop deploys from the release branch",
  },
} as const satisfies Record<Layer, unknown>;
