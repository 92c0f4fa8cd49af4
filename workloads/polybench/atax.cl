// y = A' (A x)

__kernel void atax_rows(__global const float* A, __global const float* x, __global float* tmp, int n) {
    const int i = get_global_id(0);
    tmp[i] = 0.0f;
    for (int k = 0; k < n; ++k) tmp[i] += A[i * n + k] * x[k];
}

__kernel void atax_columns(__global const float* A, __global const float* tmp, __global float* y, int n) {
    const int i = get_global_id(0);
    y[i] = 0.0f;
    for (int k = 0; k < n; ++k) y[i] += A[k * n + i] * tmp[k];
}
