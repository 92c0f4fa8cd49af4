__kernel void fill(__global float* x) { x[get_global_id(0)] = 1.0f; }

// Each half of the range reads the other half of x.
__kernel void mirror(__global const float* x, __global float* y, int n) {
    const int i = get_global_id(0);
    y[i] = x[n - 1 - i];
}
