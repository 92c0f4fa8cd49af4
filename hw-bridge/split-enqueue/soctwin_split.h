/* Splits one kernel launch over the devices of one context, as Zhang et al. do to co-run Rodinia on an APU.
 * Plain C and OpenCL 1.1: copy this file and soctwin_split.c into a program, or link soctwin_split. */
#ifndef SOCTWIN_SPLIT_H
#define SOCTWIN_SPLIT_H

#include <CL/cl.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOCTWIN_MOST_QUEUES 16

/* Stands in for clEnqueueNDRangeKernel, with `queue_count` queues and their shares in place of the one queue.
 *
 * The range is cut along its last dimension, in whole work-groups, so `local` must be given. Shares are relative.
 * All devices write the same buffers at once, so work-groups must write different elements. `event` completes when
 * every part has, and later commands must wait for it; without one, the call itself waits.
 *
 * A launch that soctwin_split_obstacle objects to runs whole on the queue with the largest share. */
cl_int soctwin_enqueue_split(cl_uint queue_count, const cl_command_queue* queues, const double* shares,
                             cl_kernel kernel, cl_uint dimensions, const size_t* offset, const size_t* global,
                             const size_t* local, cl_uint wait_count, const cl_event* waits, cl_event* event);

/* Why splitting this kernel over these queues could change its result, or NULL if nothing shows that it would. */
const char* soctwin_split_obstacle(cl_uint queue_count, const cl_command_queue* queues, cl_kernel kernel);

#ifdef __cplusplus
}
#endif

#endif
