#define SCALE(x) ((x) * 3u)

typedef struct {
  uint bins[4];
  float2 origin;
} tile;

constant uint weights[3] = {1, 2, 1};

static uint blend(uint a, uint b) { return a > b ? SCALE(a - b) : a / b; }

kernel void histogram(global tile *tiles, local uint *sums, int count) {
  uint total = 0;
  for (int i = 0; i < count; i++) {
    if (tiles[i].origin.x > 0.5f) {
      total += blend(tiles[i].bins[i & 3], weights[i % 3]);
    }
  }
  sums[get_local_id(0)] = total;
}
