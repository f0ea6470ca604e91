// Sums with the ranges of the map's axes. A range is [low, high].

const LEAST_LENGTH = 1e-6;
const PADDING = 1e-3; // around a range that has no length

export function lengthOf([low, high]) {
  return high - low;
}

export function middleOf([low, high]) {
  return (low + high) / 2;
}

export function centredOn(middle, length) {
  return [middle - length / 2, middle + length / 2];
}

export function scaled(range, factor) {
  return centredOn(middleOf(range), factor * lengthOf(range));
}

export function shifted([low, high], shift) {
  return [low + shift, high + shift];
}

// `from` and `to` are shares of the range's length.
export function dragged([low, high], from, to, factor) {
  const held = low + from * (high - low);
  const length = factor * (high - low);
  const start = held - to * length;
  return [start, start + length];
}

// For each axis, the range that holds every point of every frame.
export function boundsOf(frames) {
  return frames[0].map((_, axis) => {
    const columns = frames.map((frame) => frame[axis]);
    return extentOf(columns);
  });
}

function extentOf(columns) {
  let low = Infinity;
  let high = -Infinity;
  for (const column of columns) {
    for (const value of column) {
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  if (high - low > LEAST_LENGTH) return [low, high];
  return [low - PADDING, high + PADDING];
}
