kernel void k(global int *a, int b) {
  if (b) {
    barrier(0);
    if (get_local_id(0)) {
      a[1] = 1;
      if (*a)
        *a = 0;
    }
  }
}
