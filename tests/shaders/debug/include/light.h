struct Light { vec3 direction; float power; };
float shade(Light light, vec3 normal) { return dot(light.direction, normal) * light.power; }
