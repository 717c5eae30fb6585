kernel void k(global uint *p) { uint a = p[1], b = p[2]; p[0] = a + b < a ? ~0u : a + b; }
