// q = A p and s = A' r

__kernel void bicg_rows(__global const float* A, __global const float* p, __global float* q, int n) {
    const int i = get_global_id(0);
    q[i] = 0.0f;
    for (int k = 0; k < n; ++k) q[i] += A[i * n + k] * p[k];
}

__kernel void bicg_columns(__global const float* A, __global const float* r, __global float* s, int n) {
    const int i = get_global_id(0);
    s[i] = 0.0f;
    for (int k = 0; k < n; ++k) s[i] += A[k * n + i] * r[k];
}
