// y = alpha A x + beta B x

__kernel void gesummv(float alpha, float beta, __global const float* A, __global const float* B,
                      __global const float* x, __global float* y, int n) {
    const int i = get_global_id(0);
    float a_sum = 0.0f;
    float b_sum = 0.0f;
    for (int k = 0; k < n; ++k) {
        a_sum += A[i * n + k] * x[k];
        b_sum += B[i * n + k] * x[k];
    }
    y[i] = alpha * a_sum + beta * b_sum;
}
