// The message being tried. It outlasts the view, so that one can edit a skill and come back.

export const trial = $state({ message: "" });
