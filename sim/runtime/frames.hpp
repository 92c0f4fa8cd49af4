#pragma once

#include <deque>

#include "common/throughput_meter.hpp"
#include "include/soctwin/result.hpp"
#include "sim/runtime/command_graph.hpp"

namespace soctwin {

struct Frame;
class HostRun;

/// One task in one frame, or what the host or one queue of its host program is doing.
struct TaskRun {
    Frame* frame = nullptr;
    std::size_t task = 0;
    std::size_t waits_for = 0;
    /// The task whose end made it ready; null if the frame's arrival did.
    const TaskRun* released_by = nullptr;
    Seconds ready;
    std::optional<Seconds> start;
    Seconds end;

    const TaskPlan* plan = nullptr;
    const Placement* placement = nullptr;
    /// Lower goes first on a device.
    std::uint64_t priority = 0;
    std::uint64_t repeats_left = 0;
    /// The placement whose devices' backlogs it joined, and by how much.
    const Placement* booked = nullptr;
    Seconds estimate;
    std::size_t command = 0;
    /// When the present command joined the queues.
    Seconds queued;
    /// The present command's jobs that have not ended.
    std::size_t open_jobs = 0;
    /// Of a command that is dealt out in chunks.
    std::optional<ChunkQueue> chunks;
    std::uint64_t groups_left = 0;
    std::size_t devices_sitting_out = 0;
    /// Counts the commands that have ended, so that a device can tell that the chunks it queued for are gone.
    std::uint64_t commands_done = 0;

    /// For the host or a queue: whose it is, where its present commands end, and their turn among those of one
    /// priority.
    HostRun* host_run = nullptr;
    std::size_t end_command = 0;
    std::uint64_t turn = 0;
};

struct Frame {
    std::size_t application = 0;
    std::uint64_t number = 0;
    /// Its place among the frames of all applications, in order of admission.
    std::uint64_t serial = 0;
    Seconds arrival;
    std::size_t open_tasks = 0;
    std::vector<TaskRun> runs;
};

/// Admits an application's frames as they arrive and as there is room, and keeps its figures.
class FrameSource {
public:
    FrameSource(const Application& application, std::size_t index, const Scenario& scenario);

    /// When the next frame can be admitted; absent if there is no room, or no frame left.
    std::optional<Seconds> next_admission() const;
    /// The frame stays valid until it is retired.
    Frame& admit(Seconds now);
    /// `last` is the frame's last task to end.
    void retire(const TaskRun& last);
    /// Those in flight, and retired ones that wait to be used again.
    const std::deque<Frame>& frames() const { return frames_; }
    bool is_done() const { return retired_ == all_frames_; }

    /// How many of the task's work-groups the device has run.
    std::uint64_t& groups(std::size_t task, DeviceId device) {
        return groups_[task * platform_.devices.size() + device.index()];
    }
    /// `is_finished` says that the run was not stopped.
    ApplicationResult result(bool is_finished) const;
    const std::string& name() const { return application_.name; }
    ApplicationState state(Seconds now) const;

private:
    struct Tally {
        std::size_t waits_for = 0;
        Seconds running = {};
        Seconds queued = {};
    };

    const Application& application_;
    std::size_t index_;
    const Platform& platform_;
    /// Kept apart from the tasks' descriptions and results, so that a large graph's frames stay in the cache.
    std::vector<Tally> tallies_;
    /// By task and device.
    std::vector<std::uint64_t> groups_;
    /// With a duration, as many as arrive in it.
    std::uint64_t all_frames_;
    std::optional<Seconds> duration_;
    std::optional<ThroughputMeter> meter_;
    /// How far late frames that were skipped have put the arrivals back.
    Seconds slip_;
    std::uint64_t admitted_ = 0;
    std::uint64_t retired_ = 0;
    std::deque<Frame> frames_;
    std::vector<Frame*> unused_;
    Seconds longest_{-1};
    Seconds last_end_;
    std::optional<double> last_latency_s_;
    /// Its unfinished frames have a negative latency.
    ApplicationResult result_;
};

}  // namespace soctwin
