// Sharpens an image: each pixel moves away from the mean of the 5 x 5 pixels around it.

__kernel void sharpen(__global const float* image, __global float* result, int n, float amount) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    if (x < 2 || y < 2 || x >= n - 2 || y >= n - 2) return;
    float sum = 0.0f;
    for (int v = -2; v <= 2; ++v) {
        for (int u = -2; u <= 2; ++u) sum += image[(y + v) * n + x + u];
    }
    const float pixel = image[y * n + x];
    result[y * n + x] = pixel + amount * (pixel - 0.04f * sum);
}
