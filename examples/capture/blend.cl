static uint add_clamped(uint a, uint b) {
  uint sum = a + b;
  return sum < a ? UINT_MAX : sum;
}

kernel void lighten(global uint *pixels, uint amount) {
  size_t at = get_global_id(0);
  pixels[at] = add_clamped(pixels[at], amount);
}

kernel void invert(global uint *pixels) {
  size_t at = get_global_id(0);
  pixels[at] = ~pixels[at];
}

kernel void dither(global uint *pixels, global const uint *noise, uint frame) {
  size_t at = get_global_id(0);
  switch (frame & 3) {
  case 0: pixels[at] ^= noise[at]; break;
  case 1: pixels[at] += noise[at + 1]; break;
  case 2: pixels[at] -= noise[at + 2]; break;
  case 3: pixels[at] |= noise[at + 3]; break;
  }
}
