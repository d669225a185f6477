// The worker that `load` starts in a browser.

import { replyTo } from "./calls.js";
import { downloads } from "./downloads.js";
import { libraryVerbs } from "./library-verbs.js";

const verbs = libraryVerbs((url) => downloads(url, (progress) => postMessage({ progress })));

onmessage = async ({ data }) => postMessage(await replyTo(data, verbs));
