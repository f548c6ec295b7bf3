// Imported before any schema is made. Zod would otherwise try `eval`, which the page's policy forbids.
import { config } from "zod";

config({ jitless: true });
