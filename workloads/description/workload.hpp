#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/demand.hpp"
#include "common/error.hpp"
#include "common/text/expression.hpp"
#include "workloads/description/host_program.hpp"
#include "workloads/description/split.hpp"
#include "workloads/description/thread_program.hpp"

namespace soctwin {

struct TaskGraph;
struct Workload;

/// A launch that a command makes of a listed one.
struct LaunchVariant {
    std::size_t listed = 0;
    /// The command's `global`, `offset` and `args`.
    std::shared_ptr<const yaml::Node> changes;
};

/// A task that is known only by how long it took.
struct MeasuredWork {
    Seconds time;
    /// The part of that time which no clock changes.
    Seconds stall = {};
    /// Absent for the top clock of the device that runs it.
    std::optional<Hertz> clock = {};
    /// Of the GPU that it was measured on. Absent if any GPU takes as many cycles.
    std::optional<double> cores = {};
    /// Scales the dynamic power.
    double activity = 1;
};

struct Launch {
    std::string kernel;
    NdRange range;
    /// Absent when the workload has only its source.
    std::optional<Demand> demand;
    /// Serial work on the host core before this launch.
    double host_cycles = 0;
    Place place;
    /// If not, one device runs all of it.
    bool is_splittable = true;
    /// In a task graph: the workload that it was taken from, whose corrections apply.
    std::shared_ptr<const Workload> origin = {};
    /// Work on the host core while the launch runs, as when it queues a network's layers.
    double feed_cycles = 0;
    /// The host enqueues each layer of work-groups along the last dimension by itself, without waiting in between.
    bool is_sliced = false;
    /// In one iteration.
    double runs = 1;
    std::optional<LaunchVariant> variant = {};
    /// It stands in place of the demand.
    std::optional<MeasuredWork> measured = {};

    /// Null unless it is a layer of a network.
    const LayerDemand* layer() const { return demand ? demand->layer.get() : nullptr; }
    /// The most work-groups of one enqueue.
    std::uint64_t groups_per_slice() const {
        return range.groups() / (is_sliced ? range.groups_along(range.dimensions - 1) : 1);
    }
    /// How many enqueues that many work-groups take, beyond the first.
    double further_slices(std::uint64_t groups) const {
        const std::uint64_t further = groups > 0 ? (groups - 1) / groups_per_slice() : 0;
        return static_cast<double>(further);
    }
};

struct DeviceCorrection {
    Correction all;
    /// For kernels that were timed one by one, in place of `all`.
    std::map<std::string, Correction> kernels;
    /// It is another workload's, or a guess.
    bool is_assumed = false;
    /// The source that its fitted factors state. The devices of one fit share it.
    std::string fit = {};
    /// Release 0.1.0 fitted it, against the timing model of that release.
    bool is_of_format_1 = false;

    const Correction& of(const std::string& kernel) const {
        const auto own = kernels.find(kernel);
        return own != kernels.end() ? own->second : all;
    }
};

/// The corrections from one measured set-up, by device name or by device kind ("cpu", "gpu").
using Corrections = std::map<std::string, DeviceCorrection>;

/// A program: its launches run in order, or as its commands say, `iterations` times.
struct Workload {
    std::string name;
    std::string description;
    /// The problem size, which the file's formulas refer to.
    Variables sizes;
    std::vector<Launch> launches;
    /// Those in its file, which come before their variants.
    std::size_t listed_launches = 0;
    /// Null without `commands`.
    std::shared_ptr<const HostProgram> host_program;
    std::uint64_t iterations = 1;
    Layout layout = Layout::contiguous;
    /// If not, its launches do not depend on each other, and its host program waits only at the end of an iteration.
    bool waits_at_each_launch = true;
    /// By set-up: two OpenCL runtimes can differ twofold on one program.
    std::map<std::string, Corrections> corrections;
    /// Its files have corrections that were fitted to another demand, which are left out.
    bool has_stale_corrections = false;
    /// Its demand was inferred from runs, and says nothing of a device that it did not run on.
    bool is_inferred = false;
    /// If set, it decides when the launches run, and they are those of all its tasks.
    std::shared_ptr<const TaskGraph> graph;
    /// The tree that it was read from, which names its sources and buffers. Null if a split can never move its data.
    std::shared_ptr<const yaml::Node> document;
    /// They run beside the launches, of which there may be none.
    std::vector<ThreadProgram> programs;

    /// The command line of the program that it was recorded from.
    std::vector<std::string> recorded_from;
    /// What `record` could not follow. Every result that rests on it says so.
    std::vector<std::string> incomplete;

    /// Whether its launches are all that it has, and run one after another.
    bool is_launch_list() const { return !graph && programs.empty(); }
    /// Of a launch, or of the one that it is a variant of.
    std::size_t listed_index(std::size_t launch) const {
        return launches[launch].variant ? launches[launch].variant->listed : launch;
    }
    /// How often an iteration runs each listed launch, with its variants.
    std::vector<double> listed_runs() const;
    /// Whether a command gives that listed launch another range.
    bool has_other_ranges(std::size_t launch) const;
    /// Whether it is a network, or has one among its tasks.
    bool has_layers() const;
    /// A task graph's serial tasks are among its launches too.
    bool has_kernels() const;
    /// `incomplete`, with that of its tasks, and the same in a sentence.
    std::vector<std::string> gaps() const;
    std::optional<std::string> gap_warning() const;
};

inline constexpr std::uint64_t most_work_items = 1'000'000'000'000'000;
inline constexpr std::uint64_t most_launches = 10'000'000;
inline constexpr std::size_t most_distinct_launches = 100'000;

/// Along the first dimension, where nothing states one.
std::uint64_t default_local_size(std::uint64_t global);

Workload read_workload(const yaml::Value& document);
Workload load_workload(const std::string& name_or_path);

/// Visits each value of a workload's tree that names a file.
void for_each_path(yaml::Node& workload, const std::function<void(yaml::Node&)>& visit);

}  // namespace soctwin
