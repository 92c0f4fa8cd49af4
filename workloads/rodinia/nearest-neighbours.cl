// The distance of each place from one point. The host then picks the nearest.

__kernel void distances(__global const float2* places, __global float* distance, float x, float y) {
    const size_t i = get_global_id(0);
    const float2 offset = places[i] - (float2)(x, y);
    distance[i] = sqrt(offset.x * offset.x + offset.y * offset.y);
}
