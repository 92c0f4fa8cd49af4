#pragma once

#include <algorithm>
#include <functional>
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

    bool is_empty() const { return std::count(global, global + dimensions, 0U) > 0; }
    /// Makes the real call.
    cl_int pass_on(cl_event* event) const;
};

/// Any other call that enqueues a command, or waits.
struct QueueCall {
    /// Null where the host waits for the events.
    cl_command_queue queue;
    cl_uint wait_count = 0;
    const cl_event* waits = nullptr;
    cl_event* event = nullptr;
    bool blocks = false;
    /// Absent for one that moves nothing, such as a marker.
    std::optional<HostCommand::Kind> kind = {};
    std::size_t bytes = 0;
    /// What it writes. What it reads is given if that goes to the host, or byte for byte to `to`.
    Region to = {};
    Region from = {};
};

struct Mapping {
    Region region;
    /// Of an image, only those that were asked for.
    std::size_t bytes = 0;
};

/// Keeps up with a program's memory objects, kernels and arguments, for `record` and for `split`.
class Follower {
public:
    virtual ~Follower() = default;

    /// Null unless one of those two started this program.
    static Follower* get();

    virtual cl_int launch(const Enqueue& call, cl_event* event) = 0;
    /// `real` makes the call.
    virtual cl_int enqueue(const char* name, const QueueCall& call, const std::function<cl_int()>& real) = 0;
    virtual void called(const char* /*name*/, double /*start_s*/, double /*end_s*/) {}
    virtual void note_gap(const std::string& /*text*/) {}
    virtual void made_user_event(cl_event /*event*/) {}
    virtual void set_user_event() {}
    /// The program has polled the event, and found it complete.
    virtual void seen_complete(cl_event /*event*/) {}
    /// A buffer was made with that many bytes of the host's.
    virtual void initialised(std::size_t /*bytes*/) {}

    void created(cl_mem memory);
    void count_reference(cl_mem memory, int step);
    void created_sampler(cl_sampler sampler);
    void allocated(void* address, std::size_t bytes, bool is_fine_grained);
    void freed(void* address);
    /// Something other than a kernel has written it, so a launch that uses it has a new input.
    void changed(Region region);
    /// Keeps what the host may write through a pointer, until `unmapped` returns it.
    void mapped(const void* pointer, Mapping mapping);
    std::optional<Mapping> unmapped(const void* pointer);
    bool is_shared(const void* address);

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
    /// The program has let go of it.
    virtual void retire(Allocation& /*allocation*/) {}

private:
    /// Takes over what a forked child knows of its parent's objects.
    void inherit(Follower& parents);
    Argument& argument_of(cl_kernel kernel, cl_uint index);

    std::recursive_mutex mutex_;
    MemoryObjects memories_;
    std::multimap<const void*, Mapping> mappings_;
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
cl_int state_of(cl_event event);

}  // namespace soctwin::bridge
