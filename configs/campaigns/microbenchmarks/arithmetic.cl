// Four chains of vector multiply-adds on operands from 0.5 to 1, of which `random_bits` mantissa bits are random.

float4 operand(float4 random, int random_bits) {
    return as_float4((as_uint4(random + 1.0f) & ((0x7fffffu << (23 - random_bits)) & 0x7fffffu)) | 0x3f000000u);
}

__kernel void arithmetic(__global const float4* random, __global float* sums, int rounds, int random_bits) {
    const size_t first = get_global_id(0) % 256 * 4;
    const float4 a = operand(random[first], random_bits);
    const float4 b = operand(random[first + 1], random_bits);
    const float4 c = operand(random[first + 2], random_bits);
    const float4 d = operand(random[first + 3], random_bits);
    float4 s0 = a, s1 = b, s2 = c, s3 = d;
    for (int round = 0; round < rounds; ++round) {
        s0 = mad(s0, a, c);
        s1 = mad(s1, b, d);
        s2 = mad(s2, a, d);
        s3 = mad(s3, b, c);
    }
    sums[get_global_id(0)] = dot(s0 + s1, s2 + s3);
}
