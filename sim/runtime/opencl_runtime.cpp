#include "sim/runtime/opencl_runtime.hpp"

namespace soctwin {

OpenClRuntime::OpenClRuntime(const sc_core::sc_module_name& name, const Program& program, const Split& split,
                             EventKernel& kernel, TraceSink* spans)
    : sc_module{name},
      program_{program},
      scenario_{program.scenario()},
      method_{split.method},
      kernel_{kernel},
      spans_{spans},
      parts_(scenario_.platform.processor_count()),
      work_(parts_.size()) {
    if (method_ == SplitMethod::shares) {
        for (const Launch& launch : scenario_.workload.launches) {
            ranges_.push_back(program.ranges(ranges_.size(), scenario_.shares_of(launch, split.shares)));
        }
    }
    if (method_ == SplitMethod::dynamic && scenario_.splitter) splitter_ = scenario_.splitter();
    // With no sensitivity it runs once, at time 0.
    SC_METHOD(prepare_launch);
}

void OpenClRuntime::prepare_launch() {
    std::size_t used = scenario_.devices.size();
    if (method_ == SplitMethod::shares) {
        const auto has_work = [](GroupRange range) { return range.count > 0; };
        used = static_cast<std::size_t>(std::count_if(ranges_[launch_].begin(), ranges_[launch_].end(), has_work));
    }
    const Job host_work = program_.host_job(launch_, used);
    if (host_work.is_empty()) {
        dispatch();
        return;
    }
    host_started_ = now();
    devices[static_cast<int>(*scenario_.platform.runtime.host)]->start(host_work);
}

void OpenClRuntime::dispatch() {
    if (method_ == SplitMethod::shares) {
        for (std::size_t device = 0; device < parts_.size(); ++device) {
            give(device, ranges_[launch_][device], scenario_.layout);
        }
        return;
    }
    if (const Launch& launch = scenario_.workload.launches[launch_]; !launch.is_splittable) {
        chunks_.reset();
        const GroupRange all{0, launch.range.groups()};
        const auto time_on = [&](std::size_t device) {
            return program_.undisturbed_time(device, program_.job(launch_, device, all, Layout::contiguous));
        };
        const auto is_faster = [&](std::size_t a, std::size_t b) { return time_on(a) < time_on(b); };
        give(*std::min_element(scenario_.devices.begin(), scenario_.devices.end(), is_faster), all, Layout::contiguous);
        return;
    }
    chunks_.emplace(method_, scenario_.workload.launches[launch_].range.groups(), scenario_.devices.size());
    handed_out_ = 0;
    for (const std::size_t device : scenario_.devices) give_next_chunk(device);
    if (running_ == 0) finish_launch();
}

void OpenClRuntime::give(std::size_t device, GroupRange groups, Layout layout) {
    if (groups.count == 0) return;
    ++running_;
    parts_[device] = {groups.count, now(), std::nullopt};
    devices[static_cast<int>(device)]->start(program_.job(launch_, device, groups, layout));
}

void OpenClRuntime::give_next_chunk(std::size_t device) {
    give(device, splitter_ ? ask_splitter(device) : chunks_->take(scenario_.platform.devices[device].cores),
         Layout::contiguous);
}

GroupRange OpenClRuntime::ask_splitter(std::size_t device) {
    const Launch& launch = scenario_.workload.launches[launch_];
    const std::uint64_t left = launch.range.groups() - handed_out_;
    if (left == 0) return {};
    const std::vector<std::size_t>& used = scenario_.devices;
    const auto index = static_cast<std::size_t>(std::find(used.begin(), used.end(), device) - used.begin());
    const std::uint64_t wanted =
        splitter_->take({to_seconds(now()).value(), launch.kernel.c_str(), index, launch.range.groups(), left,
                         parts_[device].groups, parts_[device].duration.value()});
    const GroupRange chunk{handed_out_, std::min(wanted, left)};
    handed_out_ += chunk.count;
    return chunk;
}

void OpenClRuntime::job_finished(std::size_t device) {
    if (host_started_) {
        host_time_ += to_seconds(now() - *host_started_);
        host_started_.reset();
        dispatch();
        return;
    }
    Part& part = parts_[device];
    part.finished = now();
    part.duration = to_seconds(now() - part.started);
    work_[device].work_groups += part.groups;
    work_[device].in_kernels += part.duration;
    if (spans_ != nullptr) {
        spans_->add_span({scenario_.platform.devices[device].name, scenario_.workload.launches[launch_].kernel,
                          to_seconds(part.started), to_seconds(now()), part.groups});
    }
    --running_;
    if (chunks_) give_next_chunk(device);
    if (running_ == 0) finish_launch();
}

void OpenClRuntime::finish_launch() {
    if (splitter_ && handed_out_ < scenario_.workload.launches[launch_].range.groups()) {
        throw RunError{"the splitter gave 0 to every device while work-groups were left; let one take the rest"};
    }
    for (std::size_t device = 0; device < parts_.size(); ++device) {
        if (parts_[device].finished) work_[device].waiting += to_seconds(now() - *parts_[device].finished);
        parts_[device].finished.reset();
    }
    if (++launch_ == scenario_.workload.launches.size()) {
        launch_ = 0;
        ++iteration_;
    }
    if (iteration_ == scenario_.workload.iterations) {
        kernel_.stop(Outcome::completed);
    } else {
        prepare_launch();
    }
}

}  // namespace soctwin
