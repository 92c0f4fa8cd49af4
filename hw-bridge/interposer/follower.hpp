#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "hw-bridge/interposer/memory_objects.hpp"
#include "hw-bridge/interposer/program_sources.hpp"

namespace soctwin::bridge {

/// A call of clEnqueueNDRangeKernel.
struct Enqueue {
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const std::size_t* offset;
    const std::size_t* global;
    const std::size_t* local;
    cl_uint wait_count;
    const cl_event* waits;

    /// Makes the real call.
    cl_int pass_on(cl_event* event) const;
};

/// Keeps up with a program's memory objects, kernels and arguments, for `record` and for `split`.
class Follower {
public:
    virtual ~Follower() = default;

    /// Null unless one of those two started this program.
    static Follower* get();

    virtual cl_int launch(const Enqueue& call, cl_event* event) = 0;
    virtual void called(const char* /*name*/, double /*start_s*/, double /*end_s*/) {}
    virtual void note_gap(const std::string& /*text*/) {}
    /// With 1 for one that is made, and -1 for one that is set.
    virtual void count_user_event(int /*step*/) {}

    void created(cl_mem memory);
    void created_sampler(cl_sampler sampler);
    void allocated(void* address, std::size_t bytes, bool is_fine_grained);
    void freed(void* address);
    /// Something other than a kernel has written it, so a launch that uses it has a new input.
    void changed(cl_mem memory);
    void changed_shared(const void* address);

    /// A new kernel, whose handle may have been another's. It has the arguments of `original`, unless that is null.
    void created_kernel(cl_kernel kernel, cl_kernel original);
    void argument_set(cl_kernel kernel, cl_uint index, std::size_t bytes, const void* value);
    void pointer_set(cl_kernel kernel, cl_uint index, const void* address);

protected:
    /// A memory object, a pointer to shared memory, or else its text.
    struct Argument {
        cl_mem memory = nullptr;
        const void* address = nullptr;
        std::string text = "unknown";
    };
    struct Kernel {
        /// Both are empty until its first launch. The source is a number, or "binary".
        std::string name;
        std::string source;
        std::vector<Argument> arguments;
    };

    /// The caller holds `mutex()` for these.
    Kernel& kernel_of(const Enqueue& call);
    MemoryObjects& memories() { return memories_; }
    std::recursive_mutex& mutex() { return mutex_; }

    /// A source that no launch has used before.
    virtual void add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) = 0;

private:
    Argument& argument_of(cl_kernel kernel, cl_uint index);

    std::recursive_mutex mutex_;
    MemoryObjects memories_;
    /// Each sampler as an argument.
    std::map<cl_sampler, std::string> samplers_;
    std::map<cl_kernel, Kernel> kernels_;
    /// By text and options.
    std::map<std::pair<std::string, std::string>, unsigned> sources_;
};

/// With commas; empty for a null pointer.
std::string sizes_text(const std::size_t* values, cl_uint count);
std::string hexadecimal(const void* bytes, std::size_t count);
cl_device_id device_of(cl_command_queue queue);
cl_program program_of(cl_kernel kernel);

}  // namespace soctwin::bridge
