// The type of an icon, imported one by one from "@lucide/svelte/icons/NAME".
import type { LucideProps } from "@lucide/svelte";
import type { Component } from "svelte";

export type Icon = Component<LucideProps>;
