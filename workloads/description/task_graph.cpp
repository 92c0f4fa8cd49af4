#include "workloads/description/task_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "common/scenario_document.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "common/yaml/load.hpp"
#include "workloads/description/formula.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Node;
using yaml::Value;

constexpr std::uint64_t most_in_flight = 256;
constexpr std::uint64_t usual_in_flight = 4;
constexpr yaml::Range durations{1e-9, 1e7};

/// One core copies 16 bytes at a time.
Demand copy_of(Bytes size) {
    Access read;
    read.element = Bytes{16};
    read.loops = {std::max(1.0, size / read.element)};
    read.loop_stride = {1};
    Access write = read;
    read.loads = write.stores = 1;
    Demand demand;
    demand.accesses = {read, write};
    return demand;
}

MeasuredWork read_measured(const Fields& fields, Task& task) {
    const auto on_gpu = fields.optional("gpu_time");
    task.kind = on_gpu ? Task::Kind::kernels : Task::Kind::host;
    task.on = Node::scalar(on_gpu ? "gpu" : "cpu");
    task.on->place = fields.self().place();
    MeasuredWork work{fields.required(on_gpu ? "gpu_time" : "cpu_time").quantity<Seconds>(durations)};
    fields.read("stall", work.stall, {0, work.time.value()});
    fields.read("activity", work.activity, {0, 100});
    if (const auto clock = fields.optional("at_clock")) work.clock = clock->quantity<Hertz>({1e6, 1e11});
    if (const auto cores = fields.optional("at_cores")) {
        if (!on_gpu) cores->fail("a CPU's task is one thread; remove this");
        work.cores = static_cast<double>(cores->whole(1, 65536));
    }
    const auto listed = fields.optional("by_frame");
    for (const Value& factor : listed ? listed->items() : std::vector<Value>{})
        task.by_frame.push_back(factor.number({1e-6, 1e9}));
    const double sum = std::accumulate(task.by_frame.begin(), task.by_frame.end(), 0.0);
    for (double& factor : task.by_frame) factor *= static_cast<double>(task.by_frame.size()) / sum;
    return work;
}

void take_all_launches(const Workload& workload, Task& task) {
    task.launch_count = workload.launches.size();
    task.launches_run =
        workload.host_program ? workload.host_program->launches_run : static_cast<double>(task.launch_count);
    task.repeat = workload.iterations;
}

class GraphReader {
public:
    explicit GraphReader(Workload& workload) : workload_{workload} {}

    Application application(const Value& value) {
        const Fields fields =
            value.fields({"description", "tasks", "frames", "rate", "start", "deadline", "in_flight", "when_late"});
        Application read;
        read.name = value.key_as_name();
        if (const auto frames = fields.optional("frames"))
            read.frames = read_count(*frames, workload_.sizes, most_frames);
        if (const auto rate = fields.optional("rate")) {
            read.period = 1 / rate->quantity<Hertz>({1 / durations.most, 1 / durations.least});
            read.in_flight = usual_in_flight;
        }
        if (const auto late = fields.optional("when_late")) {
            if (!read.period) late->fail("without a 'rate' no frame is late; add one, or remove this");
            read.skips_late_frames = late->one_of({"queue", "skip"}, "rule for late frames") == 1;
        }
        fields.read("start", read.start, {0, durations.most});
        if (const auto deadline = fields.optional("deadline")) read.deadline = deadline->quantity<Seconds>(durations);
        if (const auto room = fields.optional("in_flight")) read.in_flight = room->whole(1, most_in_flight);

        // Without a deadline, a search would save energy by dropping frames.
        if (read.skips_late_frames && !read.deadline)
            read.deadline = static_cast<double>(read.in_flight) * *read.period;

        const std::vector<Value> tasks = fields.required("tasks").entries();
        if (tasks.empty()) fields.required("tasks").fail("there is no task; add one like blur: {workload: blur.yaml}");
        std::vector<std::string> names(tasks.size());
        for (std::size_t i = 0; i < tasks.size(); ++i) names[i] = tasks[i].key_as_name();
        for (const Value& each : tasks) {
            const Task& added = read.tasks.emplace_back(task(each, names));
            launches_run_ += static_cast<double>(read.frames) * static_cast<double>(added.repeat) * added.launches_run;
        }
        if (launches_run_ > most_launches_run) {
            value.fail(fmt::format(
                "the tasks make {:.3g} launches over all frames; the limit is {:g}, so lower 'frames' or 'repeat'",
                launches_run_, most_launches_run));
        }
        return read;
    }

private:
    Task task(const Value& value, const std::vector<std::string>& names) {
        const Fields fields =
            value.fields({"description", "workload", "sizes", "host_cycles", "transfer_bytes", "cpu_time", "gpu_time",
                          "at_clock", "at_cores", "stall", "activity", "by_frame", "after", "repeat", "on", "split"});
        const auto has = [&](const char* key) { return fields.optional(key) ? 1 : 0; };
        const int measured = has("cpu_time") + has("gpu_time");
        if (has("workload") + has("host_cycles") + has("transfer_bytes") + measured != 1) {
            value.fail(
                "a task has exactly one of 'workload', 'host_cycles', 'transfer_bytes', 'cpu_time' and 'gpu_time'");
        }
        for (const char* key : {"at_clock", "at_cores", "stall", "activity", "by_frame"}) {
            if (has(key) > measured)
                fields.required(key).fail("this is for a task with 'cpu_time' or 'gpu_time'; remove it");
        }
        if (has("on") + has("split") == 2) value.fail("a task has 'on' or 'split', not both; remove one");
        Task read;
        read.name = value.key();
        read.place = value.place();
        if (has("workload") == 1) {
            add_kernels(fields, read);
        } else {
            add_without_kernels(fields, read);
        }
        if (const auto repeat = fields.optional("repeat"))
            read.repeat = read_count(*repeat, workload_.sizes, most_launches);
        if (const auto on = fields.optional("on")) read.on = on->node();
        if (const auto split = fields.optional("split")) read.split = split->node();
        const auto after = fields.optional("after");
        if (!after || (after->is_list() && after->items().empty())) return read;
        for (const Value& earlier : after->one_or_more()) {
            const std::size_t index = earlier.one_of(names, "task");
            if (std::count(read.after.begin(), read.after.end(), index) == 0) read.after.push_back(index);
        }
        return read;
    }

    void add_without_kernels(const Fields& fields, Task& task) {
        for (const char* key : {"sizes", "split"}) {
            if (const auto extra = fields.optional(key)) extra->fail("this is for a task with a 'workload'; remove it");
        }
        task.first_launch = workload_.launches.size();
        Launch& launch = workload_.launches.emplace_back(Launch{task.name, {}, Demand{}, 0, task.place});
        if (const auto cycles = fields.optional("host_cycles")) {
            task.kind = Task::Kind::host;
            launch.host_cycles = read_formula(*cycles, workload_.sizes, yaml::non_negative);
        } else if (const auto bytes = fields.optional("transfer_bytes")) {
            task.kind = Task::Kind::transfer;
            launch.demand = copy_of(Bytes{read_formula(*bytes, workload_.sizes, {1, 1e15})});
        } else {
            launch.measured = read_measured(fields, task);
        }
    }

    /// Tasks that name the same workload at the same sizes share its launches.
    void add_kernels(const Fields& fields, Task& task) {
        const Value named = fields.required("workload");
        std::string key = named.place().name + "\n" + yaml::emit_line(named.node());
        Node sizes = Node::map();
        for (const Value& size : fields.entries("sizes")) {
            Node& worked_out = sizes.put(size.key(), size.node());
            worked_out.text = fmt::format("{}", read_formula(size, workload_.sizes, yaml::non_negative));
            key += "\n" + size.key() + " " + worked_out.text;
        }
        const auto [entry, is_new] = first_launches_.try_emplace(key, workload_.launches.size());
        if (is_new) append(load(named, Value{sizes, fields.self().path() + ".sizes"}), named, task.name);
        task.first_launch = entry->second;
        const Workload& origin = *workload_.launches[task.first_launch].origin;
        take_all_launches(origin, task);
    }

    static Workload load(const Value& named, const Value& sizes) {
        Node document = load_task_workload(named);
        if (document.find("applications") != nullptr) named.fail("a task cannot be a task graph; list its tasks here");
        if (document.find("programs") != nullptr)
            named.fail("a task cannot have programs of threads; list them beside 'applications'");
        if (document.find("in_flight") != nullptr)
            named.fail("a task has no frames of its own; give 'in_flight' to its application");
        std::vector<std::string> own;
        for (const Value& size : Fields{Value{document}}.entries("sizes")) own.push_back(size.key());
        for (const Value& size : sizes.entries()) {
            // A network's dynamic dimensions are in its own file.
            if (document.find("network") == nullptr) size.key_among(own, "size");
            yaml::set_path(document, "sizes." + size.key(), size.node());
        }
        return read_workload(Value{document});
    }

    /// A mapping goes by names, so no two networks may share one.
    void name_layers_apart(Workload& network, const std::string& task) {
        const auto clashes = [&](const std::string& prefix) {
            return std::any_of(network.launches.begin(), network.launches.end(),
                               [&](const Launch& layer) { return layer_names_.count(prefix + layer.kernel) > 0; });
        };
        std::string prefix;
        for (int number = 1; clashes(prefix); ++number)
            prefix = number == 1 ? task + "_" : fmt::format("{}{}_", task, number);
        for (Launch& layer : network.launches) layer_names_.insert(layer.kernel.insert(0, prefix));
        for (auto& setup : network.corrections) {
            for (auto& device : setup.second) {
                for (const auto& [layer, factors] : std::exchange(device.second.kernels, {}))
                    device.second.kernels[prefix + layer] = factors;
            }
        }
    }

    void append(Workload part, const Value& named, const std::string& task) {
        if (part.has_layers()) name_layers_apart(part, task);
        const auto origin = std::make_shared<const Workload>(std::move(part));
        if (workload_.launches.size() + origin->launches.size() > most_distinct_launches) {
            named.fail(
                fmt::format("the tasks have more than {} different launches; use fewer sizes", most_distinct_launches));
        }
        for (const Launch& launch : origin->launches) workload_.launches.emplace_back(launch).origin = origin;
        // So that a scenario may name the set-ups that any task was measured on.
        for (const auto& setup : origin->corrections) workload_.corrections[setup.first];
    }

    Workload& workload_;
    std::map<std::string, std::size_t> first_launches_;
    std::set<std::string> layer_names_;
    double launches_run_ = 0;
};

}  // namespace

Workload as_frames(Workload workload, const Value& in_flight) {
    auto graph = std::make_shared<TaskGraph>();
    Application& application = graph->applications.emplace_back();
    Task& task = application.tasks.emplace_back();
    application.name = "network";
    application.frames = std::exchange(workload.iterations, 1);
    application.in_flight = in_flight.whole(1, most_in_flight);
    task.name = "inference";
    take_all_launches(workload, task);
    const auto origin = std::make_shared<const Workload>(workload);
    for (Launch& launch : workload.launches) launch.origin = origin;
    workload.graph = std::move(graph);
    return workload;
}

Node load_task_workload(const Value& named) {
    return named.is_map() ? yaml::resolve_extends(named.node(), workload_folder)
                          : load_workload_document(named.text(), named.place());
}

bool TaskGraph::has_serial_tasks() const {
    return std::any_of(applications.begin(), applications.end(), [](const Application& application) {
        return std::any_of(application.tasks.begin(), application.tasks.end(),
                           [](const Task& task) { return task.kind != Task::Kind::kernels; });
    });
}

bool TaskGraph::has_several_tasks() const {
    return applications.size() > 1 || (!applications.empty() && applications.front().tasks.size() > 1);
}

bool TaskGraph::is_one_task() const {
    if (applications.size() != 1) return false;
    const Application& first = applications.front();
    return first.tasks.size() == 1 && !first.period && first.start == Seconds{} &&
           (first.in_flight == 1 || first.frames == 1);
}

std::shared_ptr<const TaskGraph> task_graph_of(const Workload& workload) {
    if (workload.graph) return workload.graph;
    const auto graph = std::make_shared<TaskGraph>();
    if (workload.launches.empty()) return graph;
    take_all_launches(workload, graph->applications.emplace_back().tasks.emplace_back());
    return graph;
}

void read_task_graph(const Fields& document, Workload& workload) {
    document.self().fields(
        {"name", "description", "sizes", "applications", "scheduler", "layout", "programs", "calibration"});
    auto graph = std::make_shared<TaskGraph>();
    if (const auto scheduler = document.optional("scheduler")) {
        graph->scheduler = static_cast<Scheduler>(scheduler->one_of({"earliest-finish", "heft"}, "scheduler"));
    }
    GraphReader reader{workload};
    for (const Value& application : document.entries("applications"))
        graph->applications.push_back(reader.application(application));
    if (graph->applications.empty())
        document.required("applications").fail("there is no application; add one with its 'tasks'");
    workload.graph = std::move(graph);
}

}  // namespace soctwin
