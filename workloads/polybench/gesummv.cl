// y = alpha A x + beta B x, with A x left in tmp

__kernel void gesummv(float alpha, float beta, __global const float* A, __global const float* B,
                      __global const float* x, __global float* y, __global float* tmp, int n) {
    const int i = get_global_id(0);
    tmp[i] = 0.0f;
    y[i] = 0.0f;
    for (int k = 0; k < n; ++k) {
        tmp[i] += A[i * n + k] * x[k];
        y[i] += B[i * n + k] * x[k];
    }
    y[i] = alpha * tmp[i] + beta * y[i];
}
