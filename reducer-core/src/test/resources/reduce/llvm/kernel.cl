typedef struct { char tag; float4 weight; short bins[3]; } cell;
typedef struct node { global struct node *next; long key; } node;
constant int table[4] = {3, 1, 4, 1};
constant char text[] = "ab\n";
global node ring[2] = {{&ring[1], 5000000000}, {&ring[0], 7}};

static float blend(const cell *c, int i) {
  if (i > 2)
    return c->weight.x;
  return c->weight.y * c->bins[i];
}

__attribute__((noinline)) int pick(global int *restrict out, global int *restrict in, int n) {
  switch (n) {
  case 0: return in[0] / n;
  case 1: out[1] = table[n]; break;
  case 5: out[2] = text[in[1]]; break;
  default: atomic_add(out, 2);
  }
  return ring[n & 1].next->key;
}

kernel void sum(global cell *cells, global int *out, local uchar4 *bytes, int n) {
  cell c = cells[get_global_id(0)];
  float4 total = 0;
#pragma unroll 1
  for (int i = 0; i < n; i++)
    total += blend(&c, i) < 1 ? total.wzyx : c.weight;
  bytes[n] = as_uchar4(total.z);
  out[n] = pick(out, out + 4, total.x);
}
