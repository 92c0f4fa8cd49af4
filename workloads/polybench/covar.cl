// The sums of products of each pair of centred columns: n - 1 times their covariance.

__kernel void covar_mean(__global const float* data, __global float* mean, int n) {
    const int j = get_global_id(0);
    float sum = 0.0f;
    for (int i = 0; i < n; ++i) sum += data[i * n + j];
    mean[j] = sum / n;
}

__kernel void covar_centre(__global const float* mean, __global float* data, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    data[i * n + j] -= mean[j];
}

__kernel void covar_products(__global const float* data, __global float* cov, int n) {
    const int j = get_global_id(0);
    for (int k = j; k < n; ++k) {
        float sum = 0.0f;
        for (int i = 0; i < n; ++i) sum += data[i * n + j] * data[i * n + k];
        cov[j * n + k] = sum;
        cov[k * n + j] = sum;
    }
}
