#include "hw-bridge/live/live_launch.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "hw-bridge/record/log_forms.hpp"
#include "hw-bridge/record/recorded_values.hpp"

namespace soctwin::bridge {
namespace {

using Kind = KernelParameter::Kind;

enum Field : std::size_t { name = 1, offset = 3, global, local, first_argument };

bool is_sound_launch_message(const SplitLink::Message& message) {
    if (message.size() < first_argument || message[global].empty()) return false;
    const auto commas = [&](Field field) { return std::count(message[field].begin(), message[field].end(), ','); };
    for (const Field field : {offset, global, local}) {
        if (!has_form(message[field], {"@"}) || (!message[field].empty() && commas(field) != commas(global)))
            return false;
    }
    return std::all_of(message.begin() + first_argument, message.end(), [](const std::string& argument) {
        return has_form(argument, {"buffer:#:#:#:#:#", "value:%", "local:#"});
    });
}

bool has_whole_groups(const NdRange& range) {
    std::uint64_t items = 1;
    for (std::size_t d = 0; d < range.dimensions; ++d) {
        if (range.global[d] == 0 || range.local[d] == 0 || range.global[d] % range.local[d] != 0 ||
            __builtin_mul_overflow(items, range.global[d], &items))
            return false;
    }
    return items <= most_work_items;
}

bool lies_in_its_buffer(const KernelArgument& argument, const KernelProgram& program) {
    if (argument.kind != Kind::global) return true;
    const std::uint64_t bytes = program.buffers[argument.buffer].count;
    return argument.offset <= bytes && argument.size <= bytes - argument.offset;
}

void read_sizes(const std::string& text, std::array<std::uint64_t, 3>& sizes) {
    const std::vector<std::string> numbers = split(text, ',');
    for (std::size_t d = 0; !text.empty() && d < numbers.size(); ++d) sizes.at(d) = std::stoull(numbers[d]);
}

KernelArgument read_argument(const std::string& text, const KernelParameter& parameter, LiveLaunch& launch) {
    const std::vector<std::string> fields = split(text, ':');
    KernelArgument argument;
    if (fields[0] == "value") {
        argument.value = bytes_of(fields[1]);
    } else if (fields[0] == "local") {
        argument.kind = Kind::local;
        argument.local_bytes = static_cast<std::size_t>(std::stoull(fields[1]));
    } else {
        const auto known = std::find_if(launch.memories.begin(), launch.memories.end(),
                                        [&](const auto& each) { return each.id == fields[1]; });
        argument.kind = Kind::global;
        argument.buffer = static_cast<std::size_t>(known - launch.memories.begin());
        argument.is_written = !parameter.is_read_only;
        argument.offset = std::stoull(fields.at(4));
        argument.size = std::stoull(fields.at(5));
        if (known != launch.memories.end()) return argument;
        launch.memories.push_back({fields[1], fields[3] == "1"});
        Buffer& buffer = launch.program.buffers.emplace_back();
        buffer.name = parameter.name.empty() ? "a buffer" : parameter.name;
        buffer.type = element_type_named("uchar");
        buffer.count = std::stoull(fields[2]);
    }
    return argument;
}

}  // namespace

void refuse_message(const SplitLink::Message& message, std::string_view fault) {
    throw RunError{
        fmt::format("the program's message {} {}; use the libsoctwin-interposer.so that was built with this "
                    "soctwin-bridge",
                    quote(join(message, " ")), fault)};
}

LiveLaunch read_live_launch(const SplitLink::Message& message, const StandAloneSource& source,
                            const KernelFacts& facts) {
    if (!is_sound_launch_message(message)) refuse_message(message, "is no whole launch");
    LiveLaunch live;
    live.program.sources.push_back({source.text, {"the program"}});
    Launch& launch = live.program.workload.launches.emplace_back();
    launch.kernel = message.at(name);
    launch.range.dimensions = split(message.at(global), ',').size();
    read_sizes(message[global], launch.range.global);
    read_sizes(message.at(local), launch.range.local);
    live.has_free_groups = message[local].empty();
    if (live.has_free_groups) launch.range.local[0] = default_local_size(launch.range.global[0]);
    if (!has_whole_groups(launch.range)) refuse_message(message, "has an impossible range");
    KernelCall call{0, source.options, {}, {}, false, facts};
    read_sizes(message[offset], call.offset);
    const std::size_t count = message.size() - first_argument;
    if (facts.parameters && facts.parameters->size() != count) call.facts.parameters.reset();
    for (std::size_t i = 0; i < count; ++i)
        call.arguments.push_back(read_argument(message[first_argument + i],
                                               call.facts.parameters ? (*call.facts.parameters)[i] : KernelParameter{},
                                               live));
    for (const KernelArgument& argument : call.arguments) {
        if (!lies_in_its_buffer(argument, live.program)) refuse_message(message, "reaches past the end of a buffer");
    }
    live.program.calls.push_back(std::move(call));
    return live;
}

}  // namespace soctwin::bridge
