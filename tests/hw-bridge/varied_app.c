// varied_app WAY: fills 1024 integers with 3 i + 1 in one of the ways that OpenCL programs have, and prints their
// bytes. It looks every function up at run time, as programs do that must start without OpenCL.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { count = 1024 };

static void* library;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem in;
static cl_mem out;
static int numbers[count];

#define CALL(name) ((__typeof__(name)*)dlsym(library, #name))
#define PLAIN \
    "kernel void k(global int* out, global const int* in) { int i = get_global_id(0); out[i] = 3 * in[i] + 1; }"

static cl_program from_text(const char* text) { return CALL(clCreateProgramWithSource)(context, 1, &text, NULL, NULL); }

static cl_kernel kernel_of(cl_program program) {
    cl_kernel kernel = CALL(clCreateKernel)(program, "k", NULL);
    CALL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &out);
    CALL(clSetKernelArg)(kernel, 1, sizeof(cl_mem), &in);
    return kernel;
}

static cl_program built(cl_program program, const char* options) {
    if (CALL(clBuildProgram)(program, 1, &device, options, NULL, NULL) != CL_SUCCESS) exit(3);
    return program;
}

static void launch(cl_kernel kernel, size_t items) {
    const size_t local = 16;
    if (CALL(clEnqueueNDRangeKernel)(queue, kernel, 1, NULL, &items, &local, 0, NULL, NULL) != CL_SUCCESS) exit(4);
}

/// The test writes the header. Neither the kernel's name nor its types can be read from the text.
static void with_header(void) {
    launch(kernel_of(built(
               from_text("#include <steps.h>\n#define NAMED(x) x\nkernel void NAMED(k)(global number* out, "
                         "global const number* in) { out[get_global_id(0)] = STEP * in[get_global_id(0)] + ONE; }"),
               "-I include -D ONE=1")),
           count);
}

static void linked(void) {
    const char* name = "scale.h";
    cl_program header = from_text("struct Pair { int a; }; int scale(int x);");
    cl_program units[2] = {
        from_text("#include \"scale.h\"\nint scale(int x) { return N * x; }"),
        from_text(
            "#include \"scale.h\"\nkernel void k(global int* out, global const int* in) { out[get_global_id(0)] = "
            "scale(in[get_global_id(0)]) + N; }")};
    CALL(clCompileProgram)(units[0], 1, &device, "-DN=3", 1, &header, &name, NULL, NULL);
    CALL(clCompileProgram)(units[1], 1, &device, "-DN=1", 1, &header, &name, NULL, NULL);
    launch(kernel_of(CALL(clLinkProgram)(context, 1, &device, "", 2, units, NULL, NULL, NULL)), count);
}

static cl_program from_cache(void) {
    FILE* file = fopen("cache.bin", "rb");
    if (file == NULL) return NULL;
    static unsigned char binary[1U << 22U];
    const unsigned char* start = binary;
    const size_t size = fread(binary, 1, sizeof binary, file);
    fclose(file);
    return CALL(clCreateProgramWithBinary)(context, 1, &device, &size, &start, NULL, NULL);
}

/// It builds from source only to fill its cache.
static void cached(void) {
    cl_program program = from_cache();
    if (program == NULL) {
        size_t size = 0;
        program = built(from_text(PLAIN), "");
        CALL(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
        unsigned char* binary = malloc(size);
        CALL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL);
        FILE* file = fopen("cache.bin", "wb");
        fwrite(binary, 1, size, file);
        fclose(file);
        free(binary);
        program = from_cache();
    }
    launch(kernel_of(built(program, "")), count);
}

/// The second half is done through sub-buffers, by a clone.
static void in_parts(void) {
    cl_kernel first = kernel_of(built(from_text(PLAIN), ""));
    cl_kernel second = CALL(clCloneKernel)(first, NULL);
    launch(second, count / 2);
    const cl_buffer_region half = {sizeof numbers / 2, sizeof numbers / 2};
    for (cl_uint i = 0; i < 2; ++i) {
        cl_mem part = CALL(clCreateSubBuffer)(i == 0 ? out : in, 0, CL_BUFFER_CREATE_TYPE_REGION, &half, NULL);
        CALL(clSetKernelArg)(second, i, sizeof(cl_mem), &part);
    }
    launch(second, count / 2);
}

static void through_images(void) {
    const cl_image_format format = {CL_RGBA, CL_SIGNED_INT32};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 32, .image_height = 32};
    cl_mem image = CALL(clCreateImage)(context, CL_MEM_READ_WRITE, &format, &shape, NULL, NULL);
    cl_sampler sampler = CALL(clCreateSampler)(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);
    cl_program program = built(from_text("#define AT (int2)(get_global_id(0) % 32, get_global_id(0) / 32)\n"
                                         "kernel void draw(write_only image2d_t to, global const int* in) { "
                                         "write_imagei(to, AT, (int4)(0, 3 * in[get_global_id(0)], 0, 0)); }\n"
                                         "kernel void k(global int* out, read_only image2d_t from, sampler_t how) { "
                                         "out[get_global_id(0)] = read_imagei(from, how, AT).y + 1; }"),
                               "");
    cl_kernel draw = CALL(clCreateKernel)(program, "draw", NULL);
    CALL(clSetKernelArg)(draw, 0, sizeof(cl_mem), &image);
    CALL(clSetKernelArg)(draw, 1, sizeof(cl_mem), &in);
    launch(draw, count);
    cl_kernel kernel = CALL(clCreateKernel)(program, "k", NULL);
    CALL(clSetKernelArg)(kernel, 0, sizeof(cl_mem), &out);
    CALL(clSetKernelArg)(kernel, 1, sizeof(cl_mem), &image);
    CALL(clSetKernelArg)(kernel, 2, sizeof(cl_sampler), &sampler);
    launch(kernel, count);
}

/// The input starts `skipped` integers into shared memory, and a third pointer is null.
static void shared(size_t skipped) {
    cl_kernel kernel =
        kernel_of(built(from_text("kernel void k(global int* out, global const int* in, global int* none) { "
                                  "out[get_global_id(0)] = 3 * in[get_global_id(0)] + (none == 0); }"),
                        ""));
    int* memory = CALL(clSVMAlloc)(context, CL_MEM_READ_WRITE, 2 * sizeof numbers, 0);
    CALL(clEnqueueSVMMemcpy)(queue, CL_TRUE, memory + skipped, numbers, sizeof numbers, 0, NULL, NULL);
    CALL(clSetKernelArgSVMPointer)(kernel, 1, memory + skipped);
    CALL(clSetKernelArg)(kernel, 2, sizeof(cl_mem), NULL);
    launch(kernel, count);
}

int main(int argc, char** argv) {
    const char* way = argc > 1 ? argv[1] : "";
    cl_platform_id platform = NULL;
    library = dlopen("libOpenCL.so.1", RTLD_NOW);
    // The interposer must leave the program's own look-ups as they were.
    if (library == NULL || dlsym(RTLD_NEXT, "dlsym") != dlsym(RTLD_DEFAULT, "dlsym")) return 2;
    CALL(clGetPlatformIDs)(1, &platform, NULL);
    CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    queue = CALL(clCreateCommandQueueWithProperties)(context, device, NULL, NULL);
    out = CALL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    for (int i = 0; i < count; ++i) numbers[i] = i;
    in = CALL(clCreateBufferWithProperties)(context, NULL, CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers, NULL);
    if (strcmp(way, "header") == 0) with_header();
    if (strcmp(way, "linked") == 0) linked();
    if (strcmp(way, "cached") == 0) cached();
    if (strcmp(way, "parts") == 0) in_parts();
    if (strcmp(way, "images") == 0) through_images();
    if (strcmp(way, "shared") == 0) shared(count / 2);
    if (strcmp(way, "partly") == 0) {
        in_parts();
        shared(1);
    }
    CALL(clEnqueueReadBuffer)(queue, out, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL);
    fwrite(numbers, 1, sizeof numbers, stdout);
    return 0;
}
