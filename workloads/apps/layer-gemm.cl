// A convolution layer as a matrix product: each filter's weights times each output pixel's patch.

__kernel void layer_gemm(__global const float* weights, __global const float* patches, __global float* output,
                         int depth, int pixels) {
    const int pixel = get_global_id(0);
    const int filter = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < depth; ++k) sum += weights[filter * depth + k] * patches[k * pixels + pixel];
    output[filter * pixels + pixel] = sum;
}
