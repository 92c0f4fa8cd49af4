// q = A p and s = A' r

__kernel void bicg_rows(__global const float* A, __global const float* p, __global float* q, int n) {
    const int i = get_global_id(0);
    float sum = 0.0f;
    for (int k = 0; k < n; ++k) sum += A[i * n + k] * p[k];
    q[i] = sum;
}

__kernel void bicg_columns(__global const float* A, __global const float* r, __global float* s, int n) {
    const int i = get_global_id(0);
    float sum = 0.0f;
    for (int k = 0; k < n; ++k) sum += A[k * n + i] * r[k];
    s[i] = sum;
}
