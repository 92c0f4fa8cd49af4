#pragma once

#include <atomic>
#include <set>

#include "hw-bridge/interposer/follower.hpp"
#include "hw-bridge/interposer/split_link.hpp"

namespace soctwin::bridge {

/// Hands a program's launches to `split`, and puts their results into the program's own buffers before the call
/// returns. So nothing that the program does later can tell.
class SplitClient final : public Follower {
public:
    explicit SplitClient(std::string socket) : socket_{std::move(socket)} {}

    cl_int launch(const Enqueue& call, cl_event* event) override;
    cl_int enqueue(const char* name, const QueueCall& call, const std::function<cl_int()>& real) override;
    void note_gap(const std::string& /*text*/) override { has_unseen_writes_ = true; }
    void made_user_event(cl_event /*event*/) override { ++open_user_events_; }
    void set_user_event() override { --open_user_events_; }

private:
    void add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) override;
    const SplitLink& link();
    /// Sends it behind those that had to wait.
    void send(const SplitLink::Message& message);
    void note_writer(cl_command_queue queue);
    /// False if one of them has failed.
    bool finish_writers();
    /// Why it cannot be handed over; null if it can.
    const char* obstacle(const Kernel& kernel, const Enqueue& call);
    SplitLink::Message describe(const char* verb, const Enqueue& call);
    bool is_wanted(const Enqueue& call);
    /// False if it was not run after all.
    bool hand_over(const Enqueue& call);
    void move_bytes(const SplitLink::Message& request, const Enqueue& call);
    void note_refusal(const SplitLink::Message& answer, const Enqueue& call);

    std::string socket_;
    /// Held for a whole exchange. `mutex()` is not, since a callback that needs it may hold up the driver.
    std::mutex link_mutex_;
    std::optional<SplitLink> link_;
    std::vector<SplitLink::Message> unsent_;
    /// The queues that may still have to write to a buffer. Each is retained.
    std::set<cl_command_queue> writers_;
    std::atomic<bool> has_unseen_writes_ = false;
    std::atomic<int> open_user_events_ = 0;
    /// By source and kernel, the most work-items of a launch that runs whole without asking.
    std::map<std::pair<std::string, std::string>, double> unwanted_;
    std::set<std::pair<std::string, const char*>> told_;
    /// The sources whose kernels keep state in variables of their own.
    std::set<std::string> stateful_;
};

}  // namespace soctwin::bridge
