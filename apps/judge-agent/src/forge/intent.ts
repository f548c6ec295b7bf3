import { oneOf } from "@ideasmith/prompts";
import { z } from "zod";

const Kept = oneOf(["kept", "changed"]);

export const IntentReply = z.object({ user: Kept, problem: Kept, mechanism: Kept, price: Kept });
