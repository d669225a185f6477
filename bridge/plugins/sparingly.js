const GATHER_MS = 150;

/**
 * Makes a function for which a burst of calls is one run of `work`, and no two runs overlap.
 * @param {() => Promise<void>} work
 */
export function sparingly(work) {
  let isDue = false;
  let running = Promise.resolve();
  return () => {
    if (isDue) return;
    isDue = true;
    setTimeout(async () => {
      await Promise.allSettled([running]);
      isDue = false;
      running = work();
    }, GATHER_MS);
  };
}
