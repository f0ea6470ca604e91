// Python sends files and arrays of numbers as base64.

export function bytes(base64) {
  const letters = atob(base64);
  const decoded = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) {
    decoded[i] = letters.charCodeAt(i);
  }
  return decoded;
}

export function floats(base64) {
  return new Float32Array(bytes(base64).buffer);
}
