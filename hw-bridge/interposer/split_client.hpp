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
    void made_user_event(cl_event /*event*/) override { ++open_user_events_; }
    void set_user_event() override { --open_user_events_; }

private:
    void add_source(const std::string& number, const StandAloneSource& source, const Enqueue& call) override;
    const SplitLink& link();
    /// Why it cannot be handed over; null if it can.
    const char* obstacle(const Kernel& kernel, const Enqueue& call);
    SplitLink::Message describe(const char* verb, const Enqueue& call);
    bool is_wanted(const Enqueue& call);
    /// False if it was not run after all.
    bool hand_over(const Enqueue& call);
    void move_bytes(const SplitLink::Message& request, const Enqueue& call);
    void note_refusal(const SplitLink::Message& answer, const Enqueue& call);

    std::string socket_;
    std::optional<SplitLink> link_;
    std::atomic<int> open_user_events_ = 0;
    /// By source and kernel, the most work-items of a launch that runs whole without asking.
    std::map<std::pair<std::string, std::string>, double> unwanted_;
    std::set<std::pair<std::string, const char*>> told_;
    /// The sources whose kernels keep state in variables of their own.
    std::set<std::string> stateful_;
};

}  // namespace soctwin::bridge
