// Pearson's correlation of each pair of columns. The data is normalised in place.

__kernel void corr_mean(__global const float* data, __global float* mean, int n) {
    const int j = get_global_id(0);
    float sum = 0.0f;
    for (int i = 0; i < n; ++i) sum += data[i * n + j];
    mean[j] = sum / n;
}

__kernel void corr_deviation(__global const float* data, __global const float* mean, __global float* deviation, int n) {
    const int j = get_global_id(0);
    const float centre = mean[j];
    float sum = 0.0f;
    for (int i = 0; i < n; ++i) {
        const float distance = data[i * n + j] - centre;
        sum += distance * distance;
    }
    // A constant column must not be divided by zero.
    deviation[j] = sum > 0.0f ? sqrt(sum / n) : 1.0f;
}

__kernel void corr_normalise(__global const float* mean, __global const float* deviation, __global float* data, int n) {
    const int j = get_global_id(0);
    const int i = get_global_id(1);
    data[i * n + j] = (data[i * n + j] - mean[j]) / (sqrt((float)n) * deviation[j]);
}

__kernel void corr_products(__global const float* data, __global float* corr, int n) {
    const int j = get_global_id(0);
    corr[j * n + j] = 1.0f;
    for (int k = j + 1; k < n; ++k) {
        float sum = 0.0f;
        for (int i = 0; i < n; ++i) sum += data[i * n + j] * data[i * n + k];
        corr[j * n + k] = sum;
        corr[k * n + j] = sum;
    }
}
