// Calls six of CLBlast's routines, each on the results of the one before.

#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>

int main(void) {
    enum { n = 64, all = n * n };
    static float numbers[all];
    for (int i = 0; i < all; ++i) numbers[i] = (float)(i % 7) / 8;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem a = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    cl_mem b = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    cl_mem c = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    const CLBlastLayout rows = CLBlastLayoutRowMajor;
    const CLBlastTranspose as_is = CLBlastTransposeNo;
    if (CLBlastSaxpy(all, 2, a, 0, 1, b, 0, 1, &queue, NULL) || CLBlastSscal(all, 0.5F, b, 0, 1, &queue, NULL) ||
        CLBlastSger(rows, n, n, 1, a, 0, 1, b, 0, 1, c, 0, n, &queue, NULL) ||
        CLBlastSgemv(rows, as_is, n, n, 1, c, 0, n, b, 0, 1, 0, a, 0, 1, &queue, NULL) ||
        CLBlastSgemm(rows, as_is, as_is, n, n, n, 1, a, 0, n, b, 0, n, 0, c, 0, n, &queue, NULL) ||
        CLBlastSdot(all, b, 0, a, 0, 1, c, 0, 1, &queue, NULL))
        return 1;
    clEnqueueReadBuffer(queue, b, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL);
    fwrite(numbers, 1, sizeof numbers, stdout);
    return 0;
}
