// C = alpha (A B' + B A') + beta C

__kernel void syr2k(float alpha, float beta, __global const float* A, __global const float* B, __global float* C, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    C[i * n + j] *= beta;
    for (int k = 0; k < n; ++k) C[i * n + j] += alpha * A[i * n + k] * B[j * n + k] + alpha * B[i * n + k] * A[j * n + k];
}
