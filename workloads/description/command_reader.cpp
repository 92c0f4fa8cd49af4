#include "workloads/description/command_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/files/text_file.hpp"
#include "common/yaml/canonical.hpp"
#include "common/yaml/load.hpp"
#include "workloads/description/formula.hpp"

namespace soctwin {
namespace {

using Kind = HostCommand::Kind;
using yaml::Fields;
using yaml::Node;
using yaml::Value;

constexpr std::uint64_t largest_list_bytes = std::uint64_t{256} << 20U;
constexpr std::size_t piece_bytes = std::size_t{64} << 10U;
constexpr double most_bytes = 1e15;

void shift_places(Node& node, const std::string& name, int lines) {
    for (Place* place : {&node.place, &node.key_place})
        *place = Place::in_file(name, place->line + lines, place->column);
    for (Node& child : node.children) shift_places(child, name, lines);
}

/// A file of commands may pass the limits of one YAML document, so it is parsed a few items at a time.
void for_each_piece(const Value& file, const std::function<void(const Value&)>& read) {
    const std::string name = file.file().string();
    const std::string text = read_text_file(name, largest_list_bytes);
    int lines = 0;
    for (std::size_t first = 0; first < text.size();) {
        const std::size_t end = std::min(text.find("\n- ", first + piece_bytes), text.size() - 1) + 1;
        const std::string piece = text.substr(first, end - first);
        Node list = yaml::parse(piece, lines == 0 ? name : fmt::format("{}, past its first {} lines", name, lines));
        shift_places(list, name, lines);
        read(Value{list, "commands"});
        lines += static_cast<int>(std::count(piece.begin(), piece.end(), '\n'));
        first = end;
    }
}

std::vector<std::string> keys_of(Kind kind) {
    switch (kind) {
        case Kind::launch: return {"launch", "global", "offset", "args", "queue", "host_cycles", "sleep"};
        case Kind::copy: return {"copy", "from", "from_offset", "to", "to_offset", "queue", "host_cycles", "sleep"};
        case Kind::wait: return {"wait", "except", "queue", "host_cycles", "sleep"};
        case Kind::set: return {"set", "offset", "size", "at", "pattern"};
        case Kind::expect: return {"expect", "offset", "size", "at"};
        case Kind::repeat: return {"repeat", "commands"};
        case Kind::work: break;
        default: return {host_command_names.at(static_cast<std::size_t>(kind)), "queue", "host_cycles", "sleep"};
    }
    // Plain host work takes the kinds' keys too, so that a misspelt kind gets a suggestion.
    std::vector<std::string> keys{"host_cycles", "sleep"};
    keys.insert(keys.end(), host_command_names.begin(), host_command_names.end());
    return keys;
}

class CommandReader {
public:
    CommandReader(const Fields& document, const RangeReader& with_range, Workload& workload)
        : with_range_{with_range}, workload_{workload} {
        for (const Value& buffer : document.entries("buffers")) buffers_.push_back(buffer.key());
    }

    std::vector<HostCommand> commands;

    void read_list(const Value& list, std::size_t depth = 0) {
        for (const Value& item : list.items()) read(item, depth);
    }

private:
    void read(const Value& item, std::size_t depth) {
        if (!item.is_map() || item.node().children.empty())
            item.fail("a command is a map, like {launch: 0}, {read: 4096}, {wait: 1} or {host_cycles: 1e6}");
        if (commands.size() == most_listed_commands)
            item.fail(fmt::format("there are more than {} commands; put loops under 'repeat'", most_listed_commands));
        const auto is_there = [&](const char* key) { return item.node().find(key) != nullptr; };
        const auto* name = std::find_if(host_command_names.begin(), host_command_names.end(), is_there);
        if (name != host_command_names.end() && std::any_of(name + 1, host_command_names.end(), is_there))
            item.fail("it holds several commands; give each a line of its own");
        HostCommand command{static_cast<Kind>(name - host_command_names.begin())};
        const Fields fields = item.fields(keys_of(command.kind));
        if (command.kind == Kind::repeat) return read_repeat(fields, depth);
        fields.read("sleep", command.sleep, {0, 1e7});
        if (const auto cycles = fields.optional("host_cycles"))
            command.host_cycles = read_formula(*cycles, workload_.sizes, yaml::non_negative);
        if (command.moves_bytes() || command.kind == Kind::launch) command.queue = 1;
        if (const auto queue = fields.optional("queue")) command.queue = queue_of(*queue);
        if (command.kind != Kind::work) read_subject(fields.required(*name), fields, command);
        commands.push_back(std::move(command));
    }

    void read_repeat(const Fields& fields, std::size_t depth) {
        if (depth == deepest_repeats)
            fields.self().fail(fmt::format("repeats nest more than {} deep; unroll one", deepest_repeats));
        const std::size_t loop = commands.size();
        commands.emplace_back(HostCommand{Kind::repeat}).rounds =
            read_count(fields.required("repeat"), workload_.sizes, static_cast<std::uint64_t>(most_commands_run));
        read_list(fields.required("commands"), depth + 1);
        commands[loop].length = commands.size() - loop - 1;
        if (commands[loop].length == 0) fields.required("commands").fail("there is no command to repeat; add one");
    }

    void read_subject(const Value& subject, const Fields& fields, HostCommand& command) {
        if (command.kind == Kind::launch) {
            command.launch = launch_of(subject, fields);
        } else if (command.kind == Kind::wait) {
            command.awaited = queue_of(subject);
            command.except = whole(fields.optional("except"));
            command.place = subject.place();
        } else if (command.moves_bytes()) {
            command.bytes = whole(subject);
            if (!fields.optional("from") && !fields.optional("to")) return;
            command.from = buffer_offset(fields.required("from"), fields.optional("from_offset"));
            command.to = buffer_offset(fields.required("to"), fields.optional("to_offset"));
            command.place = subject.place();
        } else {
            read_data(subject, fields, command);
        }
    }

    void read_data(const Value& buffer, const Fields& fields, HostCommand& command) const {
        (command.kind == Kind::set ? command.to : command.from) = buffer_offset(buffer, fields.optional("offset"));
        command.bytes = read_count(fields.required("size"), workload_.sizes, static_cast<std::uint64_t>(most_bytes));
        command.place = buffer.place();
        const auto at = fields.optional("at");
        if (at) command.at = whole(at);
        if (const auto pattern = fields.optional("pattern")) command.pattern = read_hexadecimal(*pattern);
        if (at && !command.pattern.empty()) at->fail("the bytes come from 'at' or from 'pattern'; remove one");
    }

    std::size_t launch_of(const Value& index, const Fields& fields) {
        if (index.text().find_first_not_of("0123456789") != std::string::npos)
            index.fail(fmt::format("{} is no place in 'launches'; count them from 0", quote(index.text())));
        const auto listed = static_cast<std::size_t>(index.whole(0, workload_.listed_launches - 1));
        Node changes = Node::map();
        for (const char* key : {"global", "offset", "args"}) {
            if (const auto change = fields.optional(key)) changes.put(key, change->node());
        }
        if (changes.children.empty()) return listed;
        const auto [entry, is_new] =
            variants_.try_emplace({listed, yaml::canonical_text(changes)}, workload_.launches.size());
        if (!is_new) return entry->second;
        if (workload_.launches.size() == most_distinct_launches) {
            index.fail(fmt::format("the commands have more than {} different launches; use fewer ranges and buffers",
                                   most_distinct_launches));
        }
        const auto global = fields.optional("global");
        Launch variant = global ? with_range_(listed, *global) : workload_.launches[listed];
        variant.variant = LaunchVariant{listed, std::make_shared<const Node>(std::move(changes))};
        workload_.launches.push_back(std::move(variant));
        return entry->second;
    }

    static std::size_t queue_of(const Value& value) { return static_cast<std::size_t>(value.whole(1, most_queues)); }

    /// 0 if it is absent.
    std::uint64_t whole(const std::optional<Value>& value) const {
        if (!value) return 0;
        const double number = read_byte_count(*value, workload_.sizes, {0, most_bytes}).value();
        if (number != std::floor(number))
            value->fail(fmt::format("{} is {:g}; it must be a whole number", quote(value->text()), number));
        return static_cast<std::uint64_t>(number);
    }

    BufferOffset buffer_offset(const Value& name, const std::optional<Value>& offset) const {
        if (buffers_.empty()) name.fail("the workload has no 'buffers'; add them, or remove this");
        return {name.one_of(buffers_, "buffer"), whole(offset)};
    }

    const RangeReader& with_range_;
    Workload& workload_;
    std::vector<std::string> buffers_;
    std::map<std::pair<std::size_t, std::string>, std::size_t> variants_;
};

void refuse_unused_launches(const Workload& workload) {
    const std::vector<double> runs = workload.listed_runs();
    const auto unused = static_cast<std::size_t>(std::find(runs.begin(), runs.end(), 0.0) - runs.begin());
    if (unused == runs.size()) return;
    const Launch& launch = workload.launches[unused];
    throw InputError{launch.place, fmt::format("no command launches {}; add {{launch: {}}} to 'commands', or remove it",
                                               quote(launch.kernel), unused)};
}

void refuse_idle_waits(const std::vector<HostCommand>& commands) {
    std::array<bool, most_queues + 1> is_used{};
    for (const HostCommand& command : commands) is_used.at(command.queue) = true;
    for (const HostCommand& command : commands) {
        if (command.kind == Kind::wait && !is_used.at(command.awaited))
            throw InputError{command.place,
                             fmt::format("no command is in queue {0}; add 'queue: {0}' to one, or wait for another",
                                         command.awaited)};
    }
}

}  // namespace

void read_commands(const Fields& document, const RangeReader& with_range, Workload& workload) {
    const Value listed = document.required("commands");
    if (const auto waits = document.optional("waits")) waits->fail("'commands' state their own waits; remove it");
    CommandReader reader{document, with_range, workload};
    if (listed.is_map()) {
        for_each_piece(listed.fields({"file"}).required("file"), [&](const Value& list) { reader.read_list(list); });
    } else {
        reader.read_list(listed);
    }
    if (workload.incomplete.empty()) refuse_idle_waits(reader.commands);
    HostProgram program{std::move(reader.commands), workload.launches.size()};
    const double in_all = program.commands_run * static_cast<double>(workload.iterations);
    if (in_all > most_commands_run) {
        listed.fail(fmt::format("with their repeats and iterations there are {:.3g}; the limit is {:g}, so lower those",
                                in_all, most_commands_run));
    }
    for (std::size_t i = 0; i < workload.launches.size(); ++i) workload.launches[i].runs = program.runs[i];
    refuse_unused_launches(workload);
    workload.host_program = std::make_shared<const HostProgram>(std::move(program));
}

}  // namespace soctwin
