// Explore, saved as one page that needs no server.

import { showStoredTrace } from "../../tokens/stored-trace.js";

export const start = showStoredTrace;
