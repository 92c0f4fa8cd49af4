#pragma once

#include "common/trace/trace_sink.hpp"
#include "include/soctwin/plugin.hpp"
#include "platform-models/systemc/interfaces.hpp"
#include "sim/runtime/program.hpp"

namespace soctwin {

/// What the runtime saw of one device.
struct DeviceWork {
    std::uint64_t work_groups = 0;
    Seconds in_kernels;
    /// Done with its part of a launch while another device was not.
    Seconds waiting;
};

/// Runs a program launch by launch: the host's work, then each device's part, then a wait for all of them.
class OpenClRuntime final : public sc_core::sc_module, public JobListener {
public:
    /// Every processor, in the platform's order.
    Ports<JobRunner> devices{"devices"};

    SC_HAS_PROCESS(OpenClRuntime);
    /// `split` has shares, or is dynamic or guided. `spans` may be null.
    OpenClRuntime(const sc_core::sc_module_name& name, const Program& program, const Split& split, EventKernel& kernel,
                  TraceSink* spans);

    void job_finished(std::size_t device) override;

    const std::vector<DeviceWork>& work() const { return work_; }
    Seconds host_time() const { return host_time_; }

private:
    /// One device's part in the present launch.
    struct Part {
        std::uint64_t groups = 0;
        sc_core::sc_time started;
        std::optional<sc_core::sc_time> finished;
        Seconds duration = {};
    };

    void prepare_launch();
    void dispatch();
    void give(std::size_t device, GroupRange groups, Layout layout);
    void give_next_chunk(std::size_t device);
    GroupRange ask_splitter(std::size_t device);
    void finish_launch();

    const Program& program_;
    const Scenario& scenario_;
    SplitMethod method_;
    /// Per launch and device, for a split by shares.
    std::vector<std::vector<GroupRange>> ranges_;
    EventKernel& kernel_;
    TraceSink* spans_;

    std::uint64_t iteration_ = 0;
    std::size_t launch_ = 0;
    std::optional<sc_core::sc_time> host_started_;
    std::optional<ChunkQueue> chunks_;
    /// If set, it sizes the chunks, of which `handed_out_` work-groups are gone.
    std::unique_ptr<plugin::Splitter> splitter_;
    std::uint64_t handed_out_ = 0;
    std::vector<Part> parts_;
    std::size_t running_ = 0;
    std::vector<DeviceWork> work_;
    Seconds host_time_;
};

}  // namespace soctwin
