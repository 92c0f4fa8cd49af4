#include "soctwin_split.h"

#include <stdlib.h>
#include <string.h>

/* Completes one event when all parts have. */
struct join {
    cl_event whole;
    int parts_left;
    cl_int failure;
};

static void CL_CALLBACK part_ended(cl_event part, cl_int status, void* data) {
    struct join* join = data;
    (void)part;
    if (status < 0) __sync_val_compare_and_swap(&join->failure, CL_COMPLETE, status);
    if (__sync_sub_and_fetch(&join->parts_left, 1) > 0) return;
    clSetUserEventStatus(join->whole, join->failure);
    clReleaseEvent(join->whole);
    free(join);
}

static cl_int join_parts(cl_kernel kernel, cl_uint count, const cl_event* parts, cl_event* whole) {
    cl_context context = NULL;
    cl_int status = clGetKernelInfo(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, NULL);
    if (status == CL_SUCCESS) *whole = clCreateUserEvent(context, &status);
    if (status != CL_SUCCESS) return status;
    struct join* join = malloc(sizeof *join);
    if (join == NULL) {
        clReleaseEvent(*whole);
        return CL_OUT_OF_HOST_MEMORY;
    }
    *join = (struct join){*whole, (int)count, CL_COMPLETE};
    clRetainEvent(*whole);
    for (cl_uint i = 0; i < count; ++i) {
        status = clSetEventCallback(parts[i], CL_COMPLETE, part_ended, join);
        if (status != CL_SUCCESS) part_ended(parts[i], status, join);
    }
    return CL_SUCCESS;
}

static const char* source_obstacle(const char* source) {
    static const char* const changed_by_an_offset[] = {"get_group_id", "get_num_groups", "get_global_size",
                                                       "get_global_offset", "get_global_linear_id"};
    if (*source == '\0') return "its program has no source to inspect";
    if (strstr(source, "#include") != NULL) return "its program includes a file, which cannot be inspected";
    if (strstr(source, "##") != NULL) return "its program pastes tokens, which may hide what it calls";
    if (strstr(source, "atomic_") != NULL || strstr(source, "atom_") != NULL) return "its program uses atomics";
    for (size_t i = 0; i < sizeof changed_by_an_offset / sizeof *changed_by_an_offset; ++i) {
        if (strstr(source, changed_by_an_offset[i]) != NULL)
            return "its program asks for the range's size or a group's id";
    }
    return NULL;
}

const char* soctwin_split_obstacle(cl_uint queue_count, const cl_command_queue* queues, cl_kernel kernel) {
    for (cl_uint i = 0; i < queue_count; ++i) {
        cl_device_id device = NULL;
        cl_bool is_unified = CL_FALSE;
        clGetCommandQueueInfo(queues[i], CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL);
        clGetDeviceInfo(device, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof is_unified, &is_unified, NULL);
        if (!is_unified) return "a device has memory of its own, so the parts would write different copies";
    }
    cl_program program = NULL;
    size_t size = 0;
    clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof(cl_program), &program, NULL);
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, NULL, &size);
    char* source = calloc(size + 1, 1);
    if (source == NULL) return "there is no memory to inspect its program";
    clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source, NULL);
    const char* obstacle = source_obstacle(source);
    free(source);
    return obstacle;
}

cl_int soctwin_enqueue_split(cl_uint queue_count, const cl_command_queue* queues, const double* shares,
                             cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
                             const size_t* local, cl_uint wait_count, const cl_event* waits, cl_event* event) {
    if (queue_count == 0 || queue_count > SOCTWIN_MOST_QUEUES || queues == NULL || shares == NULL)
        return CL_INVALID_VALUE;
    if (dimensions < 1 || dimensions > 3) return CL_INVALID_WORK_DIMENSION;
    const cl_uint cut = dimensions - 1;
    if (global == NULL || global[cut] == 0) return CL_INVALID_GLOBAL_WORK_SIZE;
    if (local == NULL || local[cut] == 0 || global[cut] % local[cut] != 0) return CL_INVALID_WORK_GROUP_SIZE;
    double total = 0;
    cl_uint largest = 0;
    for (cl_uint i = 0; i < queue_count; ++i) {
        if (!(shares[i] >= 0 && shares[i] < 1e300)) return CL_INVALID_VALUE;
        if (shares[i] > shares[largest]) largest = i;
        total += shares[i];
    }
    if (total == 0) return CL_INVALID_VALUE;
    const int is_whole = soctwin_split_obstacle(queue_count, queues, kernel) != NULL;

    size_t part_offset[3] = {0, 0, 0};
    size_t part_size[3];
    if (offset != NULL) memcpy(part_offset, offset, dimensions * sizeof *offset);
    memcpy(part_size, global, dimensions * sizeof *global);
    const size_t groups = global[cut] / local[cut];
    cl_event parts[SOCTWIN_MOST_QUEUES];
    cl_uint part_count = 0;
    cl_int status = CL_SUCCESS;
    double so_far = 0;
    size_t first = 0;
    for (cl_uint i = 0; i < queue_count && status == CL_SUCCESS; ++i) {
        so_far += is_whole ? (i == largest ? total : 0) : shares[i];
        /* The nearest work-group, as in soctwin's other splits. */
        const size_t end = ((size_t)(2 * so_far / total * (double)groups) + 1) / 2;
        if (end == first) continue;
        part_size[cut] = (end - first) * local[cut];
        status = clEnqueueNDRangeKernel(queues[i], kernel, dimensions, part_offset, part_size, local, wait_count, waits,
                                        &parts[part_count]);
        if (status == CL_SUCCESS) ++part_count;
        if (status == CL_SUCCESS) status = clFlush(queues[i]);
        part_offset[cut] += part_size[cut];
        first = end;
    }
    if (status == CL_SUCCESS)
        status = event != NULL ? join_parts(kernel, part_count, parts, event) : clWaitForEvents(part_count, parts);
    for (cl_uint i = 0; i < part_count; ++i) clReleaseEvent(parts[i]);
    return status;
}
