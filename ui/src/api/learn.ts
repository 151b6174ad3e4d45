// Having one of the person's agents draft a skill.

import type { Learner } from "../bindings/Learner";
import type { LearnReport } from "../bindings/LearnReport";
import type { LearnRequest } from "../bindings/LearnRequest";
import type { LearnStep } from "../bindings/LearnStep";
import type { Place } from "../bindings/Place";
import { call, callJob, type JobOptions } from "./call";

export const learners = () => call<Learner[]>("learners");

/** When cancelled it ends the agent, and rejects with the kind `cancelled`. */
export const learn = (place: Place, request: LearnRequest, options?: JobOptions<LearnStep[]>) =>
  callJob<LearnReport, LearnStep[]>("learn", { place, request }, options);
