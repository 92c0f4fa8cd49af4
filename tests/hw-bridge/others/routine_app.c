// routine_app ROUTINE N ROUNDS: calls one of CLBlast's routines on N by N matrices, and prints a sum of the result.

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static CLBlastStatusCode call(const char* routine, size_t n, cl_mem a, cl_mem b, cl_mem c, cl_command_queue* queue) {
    const CLBlastLayout rows = CLBlastLayoutRowMajor;
    const CLBlastTranspose as_is = CLBlastTransposeNo;
    const CLBlastTriangle upper = CLBlastTriangleUpper;
    if (strcmp(routine, "gemm") == 0)
        return CLBlastSgemm(rows, as_is, as_is, n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n, queue, NULL);
    if (strcmp(routine, "symm") == 0)
        return CLBlastSsymm(rows, CLBlastSideLeft, upper, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n, queue, NULL);
    if (strcmp(routine, "syrk") == 0)
        return CLBlastSsyrk(rows, upper, as_is, n, n, 1, a, 0, n, 0, c, 0, n, queue, NULL);
    if (strcmp(routine, "syr2k") == 0)
        return CLBlastSsyr2k(rows, upper, as_is, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n, queue, NULL);
    if (strcmp(routine, "gemv") == 0)
        return CLBlastSgemv(rows, as_is, n, n, 1, a, 0, n, b, 0, 1, 0, c, 0, 1, queue, NULL);
    return CLBlastNotImplemented;
}

int main(int argc, char** argv) {
    if (argc != 4) return 2;
    const size_t n = strtoul(argv[2], NULL, 10);
    const size_t bytes = n * n * sizeof(float);
    float* numbers = malloc(bytes);
    // Small multiples of an eighth, whose sums no device rounds.
    for (size_t i = 0; i < n * n; ++i) numbers[i] = (float)(i % 7) / 8;
    cl_platform_id platforms[8];
    cl_uint platform_count = 0;
    cl_device_id device = NULL;
    clGetPlatformIDs(8, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < 8 && device == NULL; ++i)
        clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_GPU, 1, &device, NULL);
    if (device == NULL) clGetDeviceIDs(platforms[0], CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem matrices[3];
    for (int i = 0; i < 3; ++i) matrices[i] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, numbers, NULL);
    CLBlastStatusCode status = CLBlastSuccess;
    for (long round = strtol(argv[3], NULL, 10); round > 0 && status == CLBlastSuccess; --round)
        status = call(argv[1], n, matrices[0], matrices[1], matrices[2], &queue);
    clEnqueueReadBuffer(queue, matrices[2], CL_TRUE, 0, bytes, numbers, 0, NULL, NULL);
    double sum = 0;
    for (size_t i = 0; i < n * n; ++i) sum += (double)numbers[i] * (double)(i % 13 + 1);
    printf("%.17g\n", sum);
    free(numbers);
    return status == CLBlastSuccess ? 0 : 1;
}
