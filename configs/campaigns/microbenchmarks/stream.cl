// The triad of McCalpin's STREAM.

__kernel void triad(__global float4* a, __global const float4* b, __global const float4* c) {
    const size_t i = get_global_id(0);
    a[i] = b[i] + 3.0f * c[i];
}
