#pragma once

#include <cstdio>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "hw-bridge/interposer/real.hpp"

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
    void created(cl_mem buffer, std::size_t bytes);
    /// The host has changed the buffer, so a launch that uses it has a new input.
    void changed(cl_mem buffer);
    void note_problem(const std::string& text);

    void forget(cl_kernel kernel);
    void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value);
    /// Before the enqueue: saves the inputs that are new. Returns the launch's record.
    std::string prepare(cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range, WaitList waits);
    /// After an enqueue that succeeded.
    void enqueued(const std::string& record, cl_command_queue queue, cl_kernel kernel, const EnqueuedRange& range,
                  cl_event event, double time_s);

private:
    struct Memory {
        std::size_t bytes = 0;
        /// Of its saved content; 0 if that is still to do.
        unsigned id = 0;
    };
    struct Argument {
        cl_mem buffer = nullptr;
        std::string text;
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
    unsigned source_of(cl_program program);
    unsigned content_of(cl_command_queue queue, cl_mem buffer, WaitList waits);
    void collect();
    void finish_buffer(const Pending& read, bool is_read);
    void finish_kernel(const Pending& kernel);

    std::recursive_mutex mutex_;
    std::string stem_;
    std::FILE* log_;
    double bytes_left_;
    unsigned launches_ = 0;
    unsigned contents_ = 0;
    std::map<cl_mem, Memory> buffers_;
    std::map<cl_kernel, std::map<cl_uint, Argument>> arguments_;
    std::map<std::string, unsigned> sources_;
    std::list<Pending> pending_;
};

}  // namespace soctwin::bridge
