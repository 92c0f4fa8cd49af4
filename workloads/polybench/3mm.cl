// G = (A B) (C D)

void multiply(__global const float* left, __global const float* right, __global float* product, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    product[i * n + j] = 0.0f;
    for (int k = 0; k < n; ++k) product[i * n + j] += left[i * n + k] * right[k * n + j];
}

__kernel void mm3_first(__global const float* A, __global const float* B, __global float* E, int n) {
    multiply(A, B, E, n);
}

__kernel void mm3_second(__global const float* C, __global const float* D, __global float* F, int n) {
    multiply(C, D, F, n);
}

__kernel void mm3_third(__global const float* E, __global const float* F, __global float* G, int n) {
    multiply(E, F, G, n);
}
