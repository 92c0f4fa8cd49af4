// x1 += A y1 and x2 += A' y2

__kernel void mvt_rows(__global const float* A, __global const float* y1, __global float* x1, int n) {
    const int i = get_global_id(0);
    for (int k = 0; k < n; ++k) x1[i] += A[i * n + k] * y1[k];
}

__kernel void mvt_columns(__global const float* A, __global const float* y2, __global float* x2, int n) {
    const int i = get_global_id(0);
    for (int k = 0; k < n; ++k) x2[i] += A[k * n + i] * y2[k];
}
