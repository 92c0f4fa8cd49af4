// B = 15 weighted terms of A: the same five-point cross in the plane before, this plane and the next.
// The faces of B are left alone.

float cross_at(__global const float* centre, int n, float weight) {
    return weight * centre[-n] - (weight + 0.1f) * centre[-1] + (weight + 0.2f) * centre[0]
         - (weight + 0.3f) * centre[1] + (weight + 0.4f) * centre[n];
}

__kernel void conv3d(__global const float* A, __global float* B, int n) {
    const int k = get_global_id(0);
    const int j = get_global_id(1);
    const int i = get_global_id(2);
    if (i < 1 || j < 1 || k < 1 || i >= n - 1 || j >= n - 1 || k >= n - 1) return;
    const int at = (i * n + j) * n + k;
    B[at] = cross_at(A + at - n * n, n, 0.15f) + cross_at(A + at, n, 0.65f) + cross_at(A + at + n * n, n, 1.15f);
}
