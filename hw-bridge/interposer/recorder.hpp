#pragma once

#include <cstdio>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "hw-bridge/interposer/memory_objects.hpp"
#include "hw-bridge/interposer/program_sources.hpp"

namespace soctwin::bridge {

struct EnqueuedRange {
    cl_uint dimensions;
    const std::size_t* offset;
    const std::size_t* global;
    const std::size_t* local;
};

struct WaitList {
    cl_uint count;
    const cl_event* events;
};

/// Logs what a program does with OpenCL, without ever making it wait for more than it asked.
class Recorder {
public:
    /// Null unless `record` started this program.
    static Recorder* get();

    void called(const char* name, double start_s, double end_s);
    void created(cl_mem memory);
    void created_sampler(cl_sampler sampler);
    void allocated(void* address, std::size_t bytes, bool is_fine_grained);
    void freed(void* address);
    /// Something other than a kernel has written it, so a launch that uses it has a new input.
    void changed(cl_mem memory);
    void changed_shared(const void* address);
    void note_gap(const std::string& text);

    /// A new kernel, whose handle may have been another's. It has the arguments of `original`, unless that is null.
    void created_kernel(cl_kernel kernel, cl_kernel original);
    void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value);
    void pointer_set(cl_kernel kernel, cl_uint index, const void* address);
    /// Before the enqueue: saves the inputs that are new. Returns the launch's record.
    std::string prepare(cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range, WaitList waits);
    /// After an enqueue that succeeded.
    void enqueued(const std::string& record, cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range,
                  cl_event event, double time_s);

private:
    /// A memory object, a pointer to shared memory, or else its text.
    struct Argument {
        cl_mem memory = nullptr;
        const void* address = nullptr;
        std::string text = "unknown";
    };
    struct Kernel {
        /// Its name, and its source's number, as fields.
        std::string name;
        std::string source;
        std::vector<Argument> arguments;
    };
    /// A read of a buffer or a kernel, which is logged when its event completes.
    struct Pending {
        cl_event event;
        std::string start_of_record;
        unsigned id = 0;
        std::vector<char> content = {};
        double enqueued_s = 0;
        std::size_t work_groups = 0;
    };

    explicit Recorder(const std::string& folder);
    void write(const std::string& record);
    bool save(const std::string& suffix, const char* bytes, std::size_t count) const;
    void flush();
    Argument& argument_of(cl_kernel kernel, cl_uint index);
    std::string source_of(cl_kernel kernel, cl_command_queue queue);
    std::string text_of(const Argument& argument, cl_command_queue queue, WaitList waits);
    unsigned content_of(cl_command_queue queue, Allocation& memory, WaitList waits);
    void collect();
    void finish_buffer(const Pending& read, bool is_read);
    void finish_kernel(const Pending& kernel);

    std::recursive_mutex mutex_;
    std::string stem_;
    std::FILE* log_;
    double bytes_left_;
    unsigned launches_ = 0;
    unsigned contents_ = 0;
    /// Records that the present call has yet to write.
    std::string unwritten_;
    MemoryObjects memories_;
    /// Each sampler as an argument.
    std::map<cl_sampler, std::string> samplers_;
    std::map<cl_kernel, Kernel> kernels_;
    /// By text and options.
    std::map<std::pair<std::string, std::string>, unsigned> sources_;
    std::list<Pending> pending_;
};

}  // namespace soctwin::bridge
