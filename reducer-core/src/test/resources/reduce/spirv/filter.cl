typedef struct { char tag; float4 weight; short taps[3]; } cell;
constant int table[4] = {3, 1, 4, 1};

__attribute__((noinline)) float blend(float4 weight, int tap, int i) {
  if (i > 2)
    return weight.x;
  return fabs(weight.y) * tap;
}

kernel void clear(global int *out) { out[get_global_id(0)] = 0; }

kernel void filter(global cell *cells, global int *restrict out, local int *scratch, int n) {
  int me = get_global_id(0);
  float4 total = 0;
#pragma unroll 1
  for (int i = 0; i < n; i++) {
    float4 weight = cells[me + i].weight;
    if (weight.w < 0)
      break;
    total += blend(weight, cells[i].taps[1], i) < 1 ? total.wzyx : weight;
  }
  switch (n) {
  case 0: scratch[me] = out[0] / me; break;
  case 1: scratch[me] = table[me & 3]; break;
  default: atomic_add(out, 2);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[me] = scratch[n] + total.x;
}
