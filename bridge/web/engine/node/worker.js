// The worker that `load` starts in Node.

import { parentPort } from "node:worker_threads";
import { replyTo } from "../calls.js";
import { libraryVerbs } from "../library-verbs.js";
import { filesOnDisk } from "./files.js";

const verbs = libraryVerbs(filesOnDisk);

parentPort?.on("message", async (call) => parentPort?.postMessage(await replyTo(call, verbs)));
