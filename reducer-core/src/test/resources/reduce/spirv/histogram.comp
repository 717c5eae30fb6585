#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_EXT_control_flow_attributes : require
layout(local_size_x = 64) in;
layout(binding = 0, rgba8) uniform readonly image2D picture;
layout(binding = 1) buffer Bins { uint total; float16_t scale; int64_t stamp; uint bins[]; };
shared uint counts[64];

uint bin(vec4 texel) {
  [[dont_flatten]] if (texel.a == 0) return 0; else return uint(double(dot(texel.rgb, vec3(0.3, 0.6, 0.1))) * 63.5lf);
}

void main() {
  uint me = gl_LocalInvocationIndex;
  counts[me] = 0;
  barrier();
  [[unroll]] for (int y = 0;; y++) {
    if (y >= imageSize(picture).y) break;
    atomicAdd(counts[bin(imageLoad(picture, ivec2(me, y)))], 1);
  }
  barrier();
  uint carry;
  if (me < bins.length()) bins[me] = uaddCarry(bins[me], counts[me], carry);
  if (subgroupElect()) { total += subgroupAdd(carry); scale *= -1.5hf; stamp -= 5000000000l; }
}
