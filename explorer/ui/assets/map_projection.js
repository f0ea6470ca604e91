// Where points land on the screen. Both functions give [across, down], in pixels from the top left.

export function projectFlat([x, y], ranges, width, height) {
  const [left, right] = ranges[0];
  const [bottom, top] = ranges[1];
  const across = new Float32Array(x.length);
  const down = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) {
    across[i] = (width * (x[i] - left)) / (right - left);
    down[i] = (height * (top - y[i])) / (top - bottom);
  }
  return [across, down];
}

// Points behind the camera get NaN.
export function projectSolid([x, y, z], scene, width, height) {
  // The camera is linear, so it is enough to see what it does to each axis and to the origin.
  const [scaleX, scaleY, scaleZ] = scene.dataScale;
  const perX = throughCamera(scene, [scaleX, 0, 0, 0]);
  const perY = throughCamera(scene, [0, scaleY, 0, 0]);
  const perZ = throughCamera(scene, [0, 0, scaleZ, 0]);
  const origin = throughCamera(scene, [0, 0, 0, 1]);

  const across = new Float32Array(x.length);
  const down = new Float32Array(x.length);
  for (let i = 0; i < x.length; i++) {
    const right = perX.right * x[i] + perY.right * y[i] + perZ.right * z[i] + origin.right;
    const up = perX.up * x[i] + perY.up * y[i] + perZ.up * z[i] + origin.up;
    const depth = perX.depth * x[i] + perY.depth * y[i] + perZ.depth * z[i] + origin.depth;
    across[i] = depth > 0 ? (width / 2) * (1 + right / depth) : NaN;
    down[i] = (height / 2) * (1 - up / depth);
  }
  return [across, down];
}

function throughCamera(scene, vector) {
  const { model, view, projection } = scene.glplot.cameraParams;
  const inWorld = multiplied(model, vector);
  const fromEye = multiplied(view, inWorld);
  const [right, up, , depth] = multiplied(projection, fromEye);
  return { right, up, depth };
}

// The matrix is 4 by 4, stored column by column.
function multiplied(matrix, vector) {
  const product = [0, 0, 0, 0];
  for (let row = 0; row < 4; row++) {
    for (let column = 0; column < 4; column++) {
      product[row] += matrix[4 * column + row] * vector[column];
    }
  }
  return product;
}
