#version 450
struct Light { vec3 position; float range; vec4 colour; int kind; };
layout(set = 0, binding = 0) uniform Scene { mat4 view; Light lights[4]; int count; } scene;
layout(set = 0, binding = 1) uniform sampler2D albedo;
layout(set = 0, binding = 2) uniform texture2D shadows[2];
layout(set = 0, binding = 3) uniform sampler nearest;
layout(push_constant) uniform Push { float exposure; uint mode; } push;
layout(constant_id = 3) const int TAPS = 3;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int layer;
layout(location = 0) out vec4 colour;
const float WEIGHTS[3] = float[](0.5, 0.25, 0.125);
mediump float haze;

float shadow(vec2 at, out bool isEdge) {
  float sum = 0;
  isEdge = false;
  for (int i = 0; i < TAPS + 1; i++) {
    float depth = textureOffset(sampler2D(shadows[1], nearest), at, ivec2(1, 0), 0.5).r;
    if (depth > 0.9) continue;
    if (depth < 0.1 && at.x > 0) { isEdge = true; break; }
    sum += depth * WEIGHTS[i % 3];
  }
  return sum;
}

vec3 shade(Light light, vec3 at) {
  vec3 way = light.position - at;
  switch (light.kind) {
    case 0: return light.colour.rgb;
    case 1: way *= 2;
    case 2: if (light.range < length(way)) break; way = normalize(way); break;
    default: do { way.xy = way.yx * 0.5; } while (way.x > haze);
  }
  return max(way, 0) * light.colour.a;
}

void main() {
  vec4 base = texture(albedo, uv);
  if (base.a < 0.1) discard;
  haze = dFdx(uv.x) + gl_FragCoord.z;
  bool isEdge;
  vec3 total = vec3(shadow(uv, isEdge));
  int i = 0;
  while (i < scene.count) {
    for (int j = 0; j < layer; j++) total += shade(scene.lights[i], (scene.view * base).xyz);
    i += isEdge || push.mode == 2u ? 2 : 1;
  }
  colour = vec4(total * push.exposure, 1);
  gl_FragDepth = haze;
}
