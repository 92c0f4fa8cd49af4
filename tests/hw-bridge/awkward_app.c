// awkward_app WAY: changes a buffer between two launches in a way that is easy to miss, and prints one result.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { count = 8192 };
static const size_t bytes = count * sizeof(int);
static const char* source =
    "kernel void next(global const int* from, global int* to) { to[get_global_id(0)] = from[get_global_id(0)] + 1; }"
    "kernel void spin(global const int* from, global uint* to) { for (int i = 0; i < 1 << 27; ++i) *to = *to * *to + "
    "i; }"
    "kernel void group(global const int* from, global int* to) { to[get_global_id(0)] = get_group_id(0); }";

static cl_platform_id platform;
static cl_context context;
static cl_program program;
static cl_command_queue queues[2];
static int zeros[2 * count];
static int fresh[count];

static cl_mem buffer_of(size_t size) { return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, zeros, NULL); }

static cl_kernel kernel_of(const char* name, cl_mem from, cl_mem to) {
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &from);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &to);
    return kernel;
}

static void launch(int queue, cl_kernel kernel, size_t items, const cl_event* wait) {
    clEnqueueNDRangeKernel(queues[queue], kernel, 1, NULL, &items, NULL, wait != NULL, wait, NULL);
}

static void write_as_image(cl_mem from) {
    const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
    cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D_BUFFER, .image_width = count / 4};
    shape.buffer = from;
    clEnqueueWriteImage(queues[0], clCreateImage(context, 0, &format, &shape, NULL, NULL), CL_TRUE, (size_t[3]){0},
                        (size_t[3]){count / 4, 1, 1}, 0, 0, fresh, 0, NULL, NULL);
}

/// Returns the half that the second queue was still to write while the other half was in use.
static cl_mem write_beside_a_launch(cl_mem to) {
    cl_mem both = buffer_of(2 * bytes);
    cl_mem halves[2];
    for (size_t i = 0; i < 2; ++i)
        halves[i] =
            clCreateSubBuffer(both, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){i * bytes, bytes}, NULL);
    launch(1, kernel_of("spin", NULL, buffer_of(4)), 1, NULL);
    clEnqueueWriteBuffer(queues[1], both, CL_FALSE, bytes, bytes, fresh, 0, NULL, NULL);
    launch(0, kernel_of("next", halves[0], to), count, NULL);
    clFinish(queues[1]);
    return halves[1];
}

static void release_late(cl_event event, cl_int state, void* memory) {
    (void)event, (void)state;
    usleep(300000);
    clReleaseMemObject(memory);
}

static void write_with_a_callback(cl_mem from) {
    cl_event written = NULL;
    launch(0, kernel_of("spin", NULL, buffer_of(4)), 1, NULL);
    clEnqueueWriteBuffer(queues[0], from, CL_FALSE, 0, bytes, fresh, 0, NULL, &written);
    clSetEventCallback(written, CL_COMPLETE, release_late, buffer_of(4));
}

static void write_out_of_turn(cl_mem from, cl_kernel next) {
    cl_event gate = clCreateUserEvent(context, NULL);
    clFinish(queues[0]);
    launch(0, next, count, &gate);
    clEnqueueWriteBuffer(queues[1], from, CL_TRUE, 0, bytes, fresh, 0, NULL, NULL);
    clSetUserEventStatus(gate, CL_COMPLETE);
}

static void write_by_a_command_buffer(cl_mem from) {
    void* (*create)(cl_uint, cl_command_queue*, void*, cl_int*) = NULL;
    cl_int (*add_copy)(void*, void*, cl_mem, cl_mem, size_t, size_t, size_t, cl_uint, void*, void*, void*) = NULL;
    cl_int (*finalize)(void*) = NULL;
    cl_int (*enqueue)(cl_uint, void*, void*, cl_uint, void*, void*) = NULL;
    *(void**)&create = clGetExtensionFunctionAddressForPlatform(platform, "clCreateCommandBufferKHR");
    *(void**)&add_copy = clGetExtensionFunctionAddressForPlatform(platform, "clCommandCopyBufferKHR");
    *(void**)&finalize = clGetExtensionFunctionAddressForPlatform(platform, "clFinalizeCommandBufferKHR");
    *(void**)&enqueue = clGetExtensionFunctionAddressForPlatform(platform, "clEnqueueCommandBufferKHR");
    void* commands = create(1, queues, NULL, NULL);
    add_copy(commands, NULL, clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, bytes, fresh, NULL), from, 0, 0, bytes, 0,
             NULL, NULL, NULL);
    finalize(commands);
    enqueue(0, NULL, commands, 0, NULL, NULL);
}

int main(int argc, char** argv) {
    if (argc != 2) return 2;
    cl_device_id devices[2];
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 2, devices, NULL);
    // The second device has a thread of its own, so its queues go on while the program does.
    const int has_both = strcmp(argv[1], "beside") == 0;
    context = clCreateContext(NULL, has_both ? 2 : 1, has_both ? devices : devices + 1, NULL, NULL, NULL);
    queues[0] = clCreateCommandQueue(context, devices[!has_both], 0, NULL);
    queues[1] = clCreateCommandQueue(context, devices[1], 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 0, NULL, "", NULL, NULL);
    for (size_t i = 0; i < count; ++i) fresh[i] = 41;
    cl_mem from = buffer_of(bytes);
    cl_mem to = buffer_of(bytes);
    launch(0, kernel_of(strcmp(argv[1], "groups") == 0 ? "group" : "next", from, to), count, NULL);
    if (strcmp(argv[1], "image") == 0) write_as_image(from);
    if (strcmp(argv[1], "beside") == 0) from = write_beside_a_launch(to);
    if (strcmp(argv[1], "callback") == 0) write_with_a_callback(from);
    if (strcmp(argv[1], "overtake") == 0) write_out_of_turn(from, kernel_of("next", from, to));
    if (strcmp(argv[1], "commands") == 0) write_by_a_command_buffer(from);
    launch(0, kernel_of("next", from, to), count, NULL);
    clEnqueueReadBuffer(queues[0], to, CL_TRUE, 0, bytes, zeros, 0, NULL, NULL);
    printf("%d\n", zeros[5]);
    return 0;
}
