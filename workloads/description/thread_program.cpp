#include "workloads/description/thread_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/text/strings.hpp"
#include "workloads/description/formula.hpp"

namespace soctwin {
namespace {

using yaml::Fields;
using yaml::Value;

constexpr yaml::Range work_range{1, 1e18};
constexpr yaml::Range times{0, 1e7};
constexpr auto most_repeats = static_cast<std::uint64_t>(most_phases_run);

void read_work(const Fields& fields, const Variables& sizes, Phase& phase) {
    const auto instructions = fields.optional("instructions");
    const auto cycles = fields.optional("cycles");
    if (instructions && cycles) cycles->fail("a phase has 'instructions' or 'cycles', not both; remove one");
    if (instructions) phase.instructions = read_formula(*instructions, sizes, work_range);
    if (cycles) phase.cycles = read_formula(*cycles, sizes, work_range);
    for (const char* key : {"ipc", "measured", "dram_bytes", "scattered", "activity"}) {
        if (const auto extra = fields.optional(key); extra && !phase.has_work())
            extra->fail("the phase does no work; give it 'instructions', or remove this");
    }
    if (const auto ipc = fields.optional("ipc")) {
        if (cycles)
            ipc->fail("'cycles' are the same on every core; give 'instructions' in their place, or remove this");
        phase.ipc = ipc->node();
    }
    if (const auto measured = fields.optional("measured")) {
        if (cycles)
            measured->fail("'cycles' are the same on every core; give 'instructions' in their place, or remove this");
        const Fields taken = measured->fields({"cluster", "cycles", "clock"});
        phase.measured = {taken.required("cluster").text(), read_formula(taken.required("cycles"), sizes, work_range),
                          taken.required("clock").quantity<Hertz>({1e6, 1e11})};
    }
    if (const auto bytes = fields.optional("dram_bytes"))
        phase.dram_bytes = read_byte_count(*bytes, sizes, yaml::non_negative);
    if (const auto scattered = fields.optional("scattered"); scattered && !fields.optional("dram_bytes"))
        scattered->fail("it is a share of 'dram_bytes'; give those, or remove this");
    fields.read_fraction("scattered", phase.scattered);
    fields.read_fraction("activity", phase.activity, {0, 100});
}

Phase read_phase(const Value& value, const Variables& sizes, std::size_t threads) {
    const Fields fields = value.fields({"description", "instructions", "cycles", "ipc", "measured", "dram_bytes",
                                        "scattered", "activity", "barrier", "sleep", "threads", "repeat"});
    Phase phase;
    read_work(fields, sizes, phase);
    if (const auto barrier = fields.optional("barrier")) phase.has_barrier = barrier->boolean();
    fields.read("sleep", phase.sleep, times);
    if (!phase.has_work() && !fields.optional("barrier") && !fields.optional("sleep"))
        value.fail("the phase is empty; give it 'instructions', 'cycles', 'barrier' or 'sleep'");
    phase.threads = threads;
    if (const auto some = fields.optional("threads"))
        phase.threads = static_cast<std::size_t>(read_count(*some, sizes, threads));
    if (const auto repeat = fields.optional("repeat")) phase.repeat = read_count(*repeat, sizes, most_repeats);
    return phase;
}

void read_priorities(const Fields& fields, ThreadProgram& program) {
    if (const auto nice = fields.optional("nice")) {
        const double level = nice->number({-20, 19});
        if (level != std::floor(level)) nice->fail(quote(nice->text()) + " is not a whole number; give -20 to 19");
        program.nice = static_cast<int>(level);
    }
    const auto uclamp = fields.optional("uclamp");
    if (!uclamp) return;
    const Fields bounds = uclamp->fields({"min", "max"});
    for (const auto& [key, bound] :
         {std::pair{"min", &program.least_utilization}, {"max", &program.most_utilization}}) {
        const auto given = bounds.optional(key);
        if (!given) continue;
        if (given->text().find('%') == std::string::npos && given->number(yaml::non_negative) > 1) {
            given->fail(fmt::format("{} is no share; Linux's 1024 is 100 %, so write {:.3g} %", quote(given->text()),
                                    std::min(given->number(yaml::non_negative) / 10.24, 100.0)));
        }
        *bound = given->fraction();
    }
    if (program.least_utilization > program.most_utilization) uclamp->fail("'min' is above 'max'; change one of them");
}

ThreadProgram read_program(const Value& value, const Variables& sizes) {
    const Fields fields = value.fields({"description", "threads", "cpus", "phases", "repeat", "rate", "start", "after",
                                        "nice", "uclamp", "footprint"});
    ThreadProgram program;
    program.name = value.key_as_name();
    program.place = value.place();
    if (const auto threads = fields.optional("threads"))
        program.threads = static_cast<std::size_t>(read_count(*threads, sizes, most_threads));
    if (const auto cpus = fields.optional("cpus")) program.cpus = cpus->node();
    if (const auto repeat = fields.optional("repeat")) program.repeat = read_count(*repeat, sizes, most_repeats);
    if (const auto rate = fields.optional("rate")) program.period = 1 / rate->quantity<Hertz>({1 / times.most, 1e9});
    fields.read("start", program.start, times);
    if (const auto footprint = fields.optional("footprint"))
        program.footprint = read_byte_count(*footprint, sizes, yaml::non_negative);
    read_priorities(fields, program);
    const Value phases = fields.required("phases");
    for (const Value& phase : phases.one_or_more()) program.phases.push_back(read_phase(phase, sizes, program.threads));
    const auto occupies_all = [&](const Phase& phase) {
        return phase.threads == program.threads && (phase.has_work() || phase.sleep > Seconds{});
    };
    const auto takes_time = [](const Phase& phase) { return phase.has_work() || phase.sleep > Seconds{}; };
    if (std::none_of(program.phases.begin(), program.phases.end(), takes_time))
        phases.fail("no phase works or sleeps; add one like {instructions: 1e9}");
    if (std::none_of(program.phases.begin(), program.phases.end(), occupies_all))
        phases.fail(
            fmt::format("no phase is for all {} threads, so some would do nothing; lower 'threads'", program.threads));
    return program;
}

class ProgramList {
public:
    ProgramList(const Value& programs, const Variables& sizes) : sizes_{sizes} {
        for (const Value& entry : programs.entries()) entries_.emplace(entry.key(), entry);
    }

    std::vector<ThreadProgram> read() {
        for (const auto& [name, entry] : entries_) add(entry);
        return std::move(list_);
    }

private:
    /// Depth first with a stack of its own, since a recorded program may have a long chain.
    void add(const Value& first) {
        for (std::vector<Value> path{first}; !path.empty();) {
            const Value entry = path.back();
            if (indices_[entry.key()].has_value()) {
                path.pop_back();
                continue;
            }
            const std::vector<Value> earlier = earlier_names(entry);
            const auto is_unread = [&](const Value& name) { return !index_of(name); };
            const auto next = std::find_if(earlier.begin(), earlier.end(), is_unread);
            if (next == earlier.end()) {
                append(entry, earlier);
            } else if (path.size() > entries_.size()) {
                next->fail(fmt::format("{} waits for itself through this; remove one 'after'", quote(entry.key())));
            } else {
                path.push_back(entries_.at(next->text()));
            }
        }
    }

    static std::vector<Value> earlier_names(const Value& entry) {
        const auto after = entry.is_map() ? Fields{entry}.optional("after") : std::nullopt;
        return !after || (after->is_list() && after->items().empty()) ? std::vector<Value>{} : after->one_or_more();
    }

    std::optional<std::size_t> index_of(const Value& name) {
        if (entries_.count(name.text()) > 0) return indices_[name.text()];
        std::vector<std::string> names;
        for (const auto& entry : entries_) names.push_back(entry.first);
        name.fail(fmt::format("unknown program {}; {}", quote(name.text()), suggest(name.text(), names)));
    }

    void append(const Value& entry, const std::vector<Value>& earlier) {
        indices_[entry.key()] = list_.size();
        ThreadProgram& program = list_.emplace_back(read_program(entry, sizes_));
        for (const Value& name : earlier) program.after.push_back(*index_of(name));
        threads_ += program.threads;
        if (threads_ > most_threads)
            entry.fail(fmt::format("the programs have {} threads so far; the limit is {}", threads_, most_threads));
        for (const Phase& phase : program.phases) {
            phases_run_ += static_cast<double>(program.threads) * static_cast<double>(program.repeat) *
                           static_cast<double>(phase.repeat);
        }
        if (phases_run_ <= most_phases_run) return;
        entry.fail(
            fmt::format("the threads go through {:.3g} phases; the limit is {:g}, so lower 'repeat', and make "
                        "the phases longer",
                        phases_run_, most_phases_run));
    }

    const Variables& sizes_;
    std::map<std::string, Value> entries_;
    std::map<std::string, std::optional<std::size_t>> indices_;
    std::vector<ThreadProgram> list_;
    std::size_t threads_ = 0;
    double phases_run_ = 0;
};

}  // namespace

std::vector<ThreadProgram> read_thread_programs(const Value& programs, const Variables& sizes) {
    if (programs.entries().empty())
        programs.fail("there is no program; add one like worker: {phases: [{instructions: 1e9}]}");
    return ProgramList{programs, sizes}.read();
}

}  // namespace soctwin
