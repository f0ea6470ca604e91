// Movement from one state to another.

// Calls `step` with shares of the way, ending with 1.
// By the clock, so that a slow machine shows fewer steps and not a slower movement.
export async function tween(milliseconds, step) {
  const start = performance.now();
  const wantsStillness = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let share = 0;
  while (share < 1) {
    await new Promise(requestAnimationFrame);
    const elapsed = performance.now() - start;
    share = wantsStillness ? 1 : Math.min(1, elapsed / milliseconds);
    await step(share);
  }
}

// `from` and `to` each hold a list of numbers for each axis.
export function between(from, to, share) {
  if (share === 1) return to;
  return to.map((ends, axis) => {
    const starts = from[axis];
    return ends.map((end, i) => starts[i] + share * (end - starts[i]));
  });
}
