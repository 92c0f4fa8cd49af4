/* A user's program: y = 3 x + y, four times, split over all devices of one context. It writes y to standard output,
 * and why the kernel was not split to standard error. An argument replaces the kernel's body. */
#include <stdio.h>
#include <stdlib.h>

#include "soctwin_split.h"

enum { count = 1024, most_devices = 4 };

static void check(cl_int status) {
    if (status == CL_SUCCESS) return;
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(1);
}

int main(int argc, char** argv) {
    const char* source[] = {"__kernel void saxpy(float a, __global const float* x, __global float* y) {",
                            "size_t i = get_global_id(0);", argc > 1 ? argv[1] : "y[i] += a * x[i];", "}\n"};
    cl_platform_id platform;
    cl_device_id devices[most_devices];
    cl_command_queue queues[most_devices];
    cl_uint device_count = 0;
    cl_int status;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, most_devices, devices, &device_count));
    cl_context context = clCreateContext(NULL, device_count, devices, NULL, NULL, &status);
    check(status);
    for (cl_uint i = 0; i < device_count; ++i) queues[i] = clCreateCommandQueue(context, devices[i], 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 4, source, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);

    const float factor = 3;
    float values[count];
    for (int i = 0; i < count; ++i) values[i] = (float)(i % 17);
    cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_mem y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    check(clSetKernelArg(kernel, 0, sizeof factor, &factor));
    check(clSetKernelArg(kernel, 1, sizeof(cl_mem), &x));
    check(clSetKernelArg(kernel, 2, sizeof(cl_mem), &y));

    const char* obstacle = soctwin_split_obstacle(device_count, queues, kernel);
    if (obstacle != NULL) fputs(obstacle, stderr);
    const double shares[most_devices] = {1, 3, 0, 0};
    const size_t global = count;
    const size_t local = 16;
    for (int round = 0; round < 4; ++round) {
        cl_event done = NULL;
        check(soctwin_enqueue_split(device_count, queues, shares, kernel, 1, NULL, &global, &local, 0, NULL,
                                    round % 2 == 0 ? &done : NULL));
        if (done != NULL) check(clWaitForEvents(1, &done));
    }
    check(clEnqueueReadBuffer(queues[0], y, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    return fwrite(values, sizeof values, 1, stdout) == 1 ? 0 : 1;
}
