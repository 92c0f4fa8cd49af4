// loop_app BODY [ITEMS]: runs a kernel with that body six times over buffers a, b and c, with the host at work in
// between in every way that can change a buffer. It prints the bytes of a.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { count = 8192 };

int main(int argc, char** argv) {
    static int numbers[count];
    static int shared[count];
    static char source[4096];
    const char* text = source;
    const size_t items = argc > 2 ? strtoul(argv[2], NULL, 10) : count;
    const size_t local = 64;
    snprintf(source, sizeof source,
             "kernel void k(global int* a, global const int* b, global const int* c, int t) { int i = "
             "get_global_id(0); %s }\n"
             "kernel void one(global int* b) { b[5] += 7; }",
             argc > 1 ? argv[1] : "");
    for (int i = 0; i < count; ++i) numbers[i] = i;
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, NULL);
    if (clBuildProgram(program, 1, &device, "", NULL, NULL) != CL_SUCCESS) return 3;
    cl_kernel kernel = clCreateKernel(program, "k", NULL);
    cl_kernel one = clCreateKernel(program, "one", NULL);
    cl_mem buffers[3] = {
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_READ_ONLY, sizeof numbers, numbers, NULL),
        clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL),
        clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof shared, shared, NULL)};
    for (cl_uint i = 0; i < 3; ++i) clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]);
    clSetKernelArg(one, 0, sizeof(cl_mem), &buffers[1]);
    for (int t = 0; t < 6; ++t) {
        cl_event done = NULL;
        clSetKernelArg(kernel, 3, sizeof t, &t);
        if (clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &local, 0, NULL, &done) != CL_SUCCESS ||
            clWaitForEvents(1, &done) != CL_SUCCESS)
            return 4;
        if (t == 0) clEnqueueWriteBuffer(queue, buffers[1], CL_FALSE, 64, 64, numbers + 500, 0, NULL, NULL);
        if (t == 1) clEnqueueCopyBuffer(queue, buffers[0], buffers[1], 0, sizeof numbers / 2, 4096, 0, NULL, NULL);
        if (t == 2) clEnqueueTask(queue, one, 0, NULL, NULL);
        // The standard asks for a mapping here, but on a CPU programs get by without.
        if (t == 3) shared[count - 1] = 99;
    }
    clEnqueueReadBuffer(queue, buffers[0], CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL);
    fwrite(numbers, 1, sizeof numbers, stdout);
    return 0;
}
