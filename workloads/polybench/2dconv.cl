// B = A convolved with a 3 x 3 mask. The border of B is left alone.

__kernel void conv2d(__global const float* A, __global float* B, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    if (i < 1 || j < 1 || i >= n - 1 || j >= n - 1) return;
    const int at = i * n + j;
    B[at] = 0.1f * A[at - n - 1] - 0.2f * A[at - n] + 0.3f * A[at - n + 1]
          - 0.4f * A[at - 1]     + 0.5f * A[at]     - 0.6f * A[at + 1]
          + 0.7f * A[at + n - 1] - 0.8f * A[at + n] + 0.9f * A[at + n + 1];
}
