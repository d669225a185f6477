const GAP_MS = 250;

/**
 * Gives a function that has `work` done soon, but one run at a time and with gaps: a burst of
 * rolls must not use up the seat's rate limit.
 * @param {() => Promise<void>} work
 * @param {AbortSignal} [signal] Stops further runs.
 */
export function sparingly(work, signal) {
  let wanted = false;
  let running = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted && !signal?.aborted) {
        wanted = false;
        await work();
        await new Promise((resolve) => setTimeout(resolve, GAP_MS));
      }
    } finally {
      running = false;
    }
  };
}
