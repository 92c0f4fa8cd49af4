#include "sim/runtime/program_runner.hpp"

namespace soctwin {

ProgramRunner::ProgramRunner(const Scenario& scenario, const ThreadPlans& plans, ThreadRunner& cpus,
                             std::function<void()> all_ended)
    : scenario_{scenario},
      plans_{plans.all()},
      cpus_{cpus},
      all_ended_{std::move(all_ended)},
      programs_(plans_.size()) {
    for (std::size_t index = 0; index < plans_.size(); ++index) {
        const ThreadPlan& plan = plans_[index];
        programs_[index].first_thread = threads_.size();
        programs_[plan.group].group.push_back(index);
        for (std::size_t number = 0; number < plan.program->threads; ++number) {
            first_id_ =
                cpus_.add_thread({&plan.program->name, number}, plan.attributes, *this).index() - threads_.size();
            threads_.push_back({index, number});
        }
    }
    for (std::size_t index = 0; index < plans_.size(); ++index) {
        const std::vector<std::size_t>& group = programs_[plans_[index].group].group;
        // A group's first round takes as long as any other, so its programs' rates count from time 0.
        const Seconds start = group.size() == 1 ? plans_[index].program->start : Seconds{};
        for (std::size_t number = 0; scenario.duration && number < plans_[index].program->threads; ++number)
            threads_[programs_[index].first_thread + number].meter.emplace(*scenario.duration, start);
        if (plans_[index].group != index) continue;
        ++groups_left_;
        start_group(index);
    }
}

void ProgramRunner::start_group(std::size_t first) {
    const std::vector<std::size_t>& group = programs_[first].group;
    programs_[first].group_left = group.size();
    for (const std::size_t program : group) {
        programs_[program].waits_for = plans_[program].program->after.size();
        if (programs_[program].waits_for == 0) start_program(program);
    }
}

void ProgramRunner::start_program(std::size_t program) {
    const ThreadProgram& described = *plans_[program].program;
    Progress& progress = programs_[program];
    const sc_core::sc_time start = now() + to_time(described.start);
    if (!progress.first_start) progress.first_start = to_seconds(start);
    progress.threads_left = described.threads;
    for (std::size_t index = progress.first_thread; index < progress.first_thread + described.threads; ++index) {
        Thread& thread = threads_[index];
        thread.step = Step::begin_repeat;
        thread.repeats = 0;
        thread.due = std::max(thread.due, to_seconds(start));
        cpus_.sleep_until(id_of(index), start);
    }
}

void ProgramRunner::resume(ThreadId id) {
    for (ready_ = {id.index() - first_id_}; !ready_.empty();) {
        const std::size_t index = ready_.back();
        ready_.pop_back();
        while (take_step(index)) {
        }
    }
}

bool ProgramRunner::take_step(std::size_t index) {
    Thread& thread = threads_[index];
    const ThreadPlan& plan = plans_[thread.program];
    const Phase& phase = plan.program->phases[thread.phase];
    const bool takes_part = thread.number < phase.threads;
    switch (thread.step) {
        case Step::begin_repeat:
            thread.step = Step::work;
            if (!plan.program->period) return true;
            // A thread that is late does not catch up.
            thread.due = std::max(thread.due, to_seconds(now()));
            return sleep_until(index, std::exchange(thread.due, thread.due + *plan.program->period));
        case Step::work:
            thread.step = Step::barrier;
            if (!takes_part || !phase.has_work()) return true;
            cpus_.run(id_of(index), plan.bursts[thread.phase]);
            return false;
        case Step::barrier: thread.step = Step::sleep; return !phase.has_barrier || pass_barrier(index);
        case Step::sleep:
            thread.step = Step::end_phase;
            if (!takes_part || phase.sleep == Seconds{}) return true;
            cpus_.sleep_until(id_of(index), now() + std::max(to_time(phase.sleep), sc_core::sc_time::from_value(1)));
            return false;
        case Step::end_phase:
            thread.step = Step::work;
            if (++thread.phase_repeats < phase.repeat) return true;
            thread.phase_repeats = 0;
            if (++thread.phase < plan.program->phases.size()) return true;
            thread.phase = 0;
            thread.step = Step::end_repeat;
            return true;
        case Step::end_repeat: break;
    }
    return end_repeat(index);
}

bool ProgramRunner::sleep_until(std::size_t thread, Seconds time) {
    if (to_time(time) <= now()) return true;
    cpus_.sleep_until(id_of(thread), to_time(time));
    return false;
}

bool ProgramRunner::pass_barrier(std::size_t thread) {
    Progress& progress = programs_[threads_[thread].program];
    const std::size_t count = plans_[threads_[thread].program].program->threads;
    if (++progress.at_barrier < count) return false;
    progress.at_barrier = 0;
    for (std::size_t other = progress.first_thread; other < progress.first_thread + count; ++other) {
        if (other != thread) ready_.push_back(other);
    }
    return true;
}

bool ProgramRunner::end_repeat(std::size_t index) {
    Thread& thread = threads_[index];
    const ThreadPlan& plan = plans_[thread.program];
    if (thread.meter) thread.meter->count(std::max(to_seconds(now()), thread.due));
    thread.step = Step::begin_repeat;
    const bool is_endless = scenario_.duration && programs_[plan.group].group.size() == 1;
    if (++thread.repeats < plan.program->repeat || is_endless) return true;
    if (!scenario_.duration) thread.end = to_seconds(now());
    cpus_.end(id_of(index));
    if (--programs_[thread.program].threads_left == 0) end_program(thread.program);
    return false;
}

void ProgramRunner::end_program(std::size_t program) {
    const ThreadPlan& plan = plans_[program];
    for (const std::size_t follower : plan.followers) {
        if (--programs_[follower].waits_for == 0) start_program(follower);
    }
    if (--programs_[plan.group].group_left > 0) return;
    if (scenario_.duration) return start_group(plan.group);
    if (--groups_left_ == 0) all_ended_();
}

std::map<std::string, ProgramResult> ProgramRunner::results(bool is_finished) const {
    std::map<std::string, ProgramResult> results;
    const Seconds elapsed = to_seconds(now());
    for (std::size_t program = 0; program < plans_.size(); ++program) {
        const ThreadProgram& described = *plans_[program].program;
        const Progress& progress = programs_[program];
        ProgramResult& result = results[described.name];
        double end_s = 0;
        for (std::size_t index = progress.first_thread; index < progress.first_thread + described.threads; ++index) {
            const Thread& thread = threads_[index];
            const ThreadAccount account = cpus_.close_account(id_of(index));
            ThreadResult& added = result.threads.emplace_back();
            added.end_s = thread.end ? thread.end->value() : NAN;
            for (const DeviceId cluster : account.running.ids()) {
                const double running_s = account.running[cluster].value();
                if (running_s > 0) result.running_s[scenario_.platform.devices[cluster].name] += running_s;
                added.running_s += running_s;
            }
            added.waiting_s = std::max(account.runnable.value() - added.running_s, 0.0);
            added.migrations = account.migrations;
            result.waiting_s += added.waiting_s;
            result.migrations += added.migrations;
            end_s = std::isnan(end_s) || added.end_s < end_s ? end_s : added.end_s;
            if (thread.meter && is_finished)
                add_to(result.sustained, thread.meter->result(), 1 / static_cast<double>(described.threads));
        }
        result.start_s = progress.first_start && *progress.first_start <= elapsed ? progress.first_start->value() : NAN;
        result.time_s = (scenario_.duration && is_finished ? elapsed.value() : end_s) - result.start_s;
    }
    return results;
}

}  // namespace soctwin
