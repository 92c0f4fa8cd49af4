#pragma once

#include <list>
#include <set>

#include "hw-bridge/interposer/content_store.hpp"
#include "hw-bridge/interposer/follower.hpp"
#include "hw-bridge/interposer/host_timer.hpp"

namespace soctwin::bridge {

/// Logs what a program does with OpenCL, without ever making it wait for more than it asked.
class Recorder final : public Follower {
public:
    /// Null if it cannot write there.
    static Recorder* open(const std::string& folder);

    cl_int launch(const Enqueue& call, cl_event* event) override;
    cl_int enqueue(const char* name, const QueueCall& call, const std::function<cl_int()>& real) override;
    void called(const char* name, double start_s, double end_s) override;
    void note_gap(const std::string& text) override;
    void made_user_event(cl_event event) override;
    void set_user_event() override;
    void seen_complete(cl_event event) override;
    void initialised(std::size_t bytes) override;

private:
    /// A kernel, which is logged when its event completes.
    struct Running {
        cl_event event;
        std::string start_of_record;
        double enqueued_s = 0;
        std::size_t work_groups = 0;
    };

    /// What the recording knows as one buffer. It stands for each allocation that takes its role after the last one.
    struct KnownBuffer {
        /// The size, and the argument that it first was.
        std::string role;
        unsigned undefined_contents = 0;
    };

    Recorder(const std::string& stem, Descriptor log);
    void add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) override;
    void retire(Allocation& allocation) override;
    void at_exit();

    /// The caller holds `mutex()` for all that follow.
    void write(const std::string& record);
    void flush();
    void check_order(std::size_t queue);
    /// Around each call that is a command, so that the host's time leaves out the call's and ours.
    void stop_host();
    void resume_host(const char* name, double start_s, double end_s);
    void wait(QueueMark mark, std::size_t waiter);
    void wait(cl_uint count, const cl_event* events, std::size_t waiter);

    /// Before the enqueue: logs the inputs that are new. Returns the command's record.
    std::string prepare(const Enqueue& call);
    std::string prepare(const QueueCall& call, std::size_t queue);
    /// Logs what was written to it, so that a replay has it too. `role` is called if it is new.
    void bring_up_to_date(Allocation& memory, const ReadPoint& point, const std::function<std::string()>& role);
    void note_running(const Enqueue& call, cl_event event, double time_s);
    void collect();
    void finish_kernel(const Running& kernel);

    std::string stem_;
    Descriptor log_;
    int process_;
    /// Records that the present call has yet to write.
    std::string unwritten_;
    HostTimer host_;
    QueueOrder order_;
    /// One that waits for a user event.
    std::size_t held_queue_ = HostCommand::host;
    ContentStore contents_;
    std::list<Running> running_;
    /// By id, less 1.
    std::vector<KnownBuffer> buffers_;
    /// The roles and ids of those whose allocations are gone.
    std::set<std::pair<std::string, unsigned>> free_buffers_;
};

}  // namespace soctwin::bridge
