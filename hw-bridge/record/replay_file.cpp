#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/files/output_file.hpp"
#include "common/files/text_file.hpp"
#include "common/text/strings.hpp"
#include "common/yaml/emit.hpp"
#include "hw-bridge/interposer/log_format.hpp"
#include "hw-bridge/record/recorded_calls.hpp"
#include "workloads/description/element_type.hpp"
#include "workloads/description/kernel_facts.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// With these, the file stays within the limits of the YAML reader.
constexpr std::size_t most_listed_launches = 1000;
constexpr std::size_t most_listed_arguments = 6000;

Node pair_of(const std::string& key, const std::string& value) {
    Node map = Node::map();
    map.put(key, Node::scalar(value));
    return map;
}

Node list_of(const std::string& sizes) {
    Node list = Node::list();
    for (const std::string& size : split(sizes, ',')) list.children.push_back(Node::scalar(size));
    return list;
}

/// The number that the bytes repeat, if its text reads back as the same bytes.
std::optional<std::string> as_number(const std::string& hexadecimal, const ElementType& type) {
    std::vector<std::byte> bytes;
    for (std::size_t i = 0; i < std::max(hexadecimal.size(), 2 * type.bytes); i += 2) {
        bytes.push_back(static_cast<std::byte>(std::stoi(hexadecimal.substr(i % hexadecimal.size(), 2), nullptr, 16)));
    }
    const double value = type.load(bytes.data());
    const bool repeats =
        std::equal(bytes.begin() + static_cast<std::ptrdiff_t>(type.bytes), bytes.end(), bytes.begin());
    const bool is_plain = value == 0 ? !std::signbit(value) : std::abs(value) > 1e-30 && std::abs(value) < 1e15;
    return repeats && is_plain ? std::optional{fmt::format("{}", value)} : std::nullopt;
}

/// The length of the shortest stretch that the launches repeat.
std::size_t period_of(const std::vector<RecordedLaunch>& launches) {
    for (std::size_t period = 1; period < launches.size(); ++period) {
        const auto later = launches.begin() + static_cast<std::ptrdiff_t>(period);
        if (launches.size() % period == 0 && std::equal(later, launches.end(), launches.begin())) return period;
    }
    return launches.size();
}

class ReplayWriter {
public:
    ReplayWriter(RecordedCalls& recorded, fs::path folder) : recorded_{recorded}, folder_{std::move(folder)} {}

    Node buffers = Node::map();

    /// Nothing for a launch that cannot be replayed.
    std::optional<Node> launch(const RecordedLaunch& launch) {
        const Source& source = source_of(launch.source);
        auto known = facts_.find({source.name, launch.kernel});
        if (known == facts_.end())
            known =
                facts_.emplace(std::pair{source.name, launch.kernel}, inspect_kernel(source.text, launch.kernel)).first;
        std::vector<KernelParameter> parameters = known->second.parameters.value_or(std::vector<KernelParameter>{});
        if (const char* reason = obstacle(launch, source, parameters)) {
            recorded_.problems.insert(fmt::format("{} is left out of the workload: {}", quote(launch.kernel), reason));
            return std::nullopt;
        }
        parameters.resize(launch.arguments.size());
        Node node = pair_of("kernel", launch.kernel);
        node.put("source", Node::scalar(source.name));
        if (!launch.options.empty()) node.put("options", Node::scalar(launch.options));
        if (launch.offset.find_first_not_of("0,") != std::string::npos) node.put("offset", list_of(launch.offset));
        node.put("global", list_of(launch.global));
        if (!launch.local.empty()) node.put("local", list_of(launch.local));
        Node& arguments = node.put("args", Node::list());
        for (std::size_t i = 0; i < parameters.size(); ++i)
            arguments.children.push_back(argument(launch.arguments[i], parameters[i]));
        return node;
    }

private:
    struct Source {
        std::string name;
        std::string text;
    };

    const Source& source_of(const fs::path& saved) {
        const auto [entry, is_new] = sources_.try_emplace(saved);
        if (!is_new) return entry->second;
        entry->second = {fmt::format("program{}.cl", sources_.size()), read_file(saved, std::uint64_t{1} << 30U)};
        if (!entry->second.text.empty()) fs::rename(saved, folder_ / entry->second.name);
        return entry->second;
    }

    const char* obstacle(const RecordedLaunch& launch, const Source& source,
                         const std::vector<KernelParameter>& parameters) const {
        if (source.text.empty()) return "its program was built from a binary";
        for (std::size_t i = 0; i < std::min(parameters.size(), launch.arguments.size()); ++i) {
            const bool wants_buffer = parameters[i].kind == KernelParameter::Kind::global;
            if (matches("*image?d*_t", parameters[i].type) || parameters[i].type == "sampler_t")
                return "it takes an image";
            if (wants_buffer != starts_with(launch.arguments[i], "buffer:") && wants_buffer)
                return "it takes a pointer that is no buffer";
        }
        for (const std::string& argument : launch.arguments) {
            if (starts_with(argument, "buffer:") && recorded_.buffers.count(argument.substr(7)) == 0)
                return "the program ended before it ran";
        }
        return nullptr;
    }

    Node argument(const std::string& written, const KernelParameter& parameter) {
        const std::string value = written.substr(written.find(':') + 1);
        if (starts_with(written, "buffer:")) return Node::scalar(buffer(value, parameter));
        if (starts_with(written, "local:")) return pair_of("local", value);
        const ElementType* type = element_type_named(parameter.type);
        const auto number = type != nullptr && 2 * type->bytes == value.size() ? as_number(value, *type) : std::nullopt;
        return number ? pair_of(parameter.type, *number) : pair_of("bytes", value);
    }

    /// A buffer takes the name and the type of the first parameter that it is passed as.
    std::string buffer(const std::string& id, const KernelParameter& parameter) {
        const auto [entry, is_new] =
            names_.try_emplace(id, parameter.name.empty() ? "buffer" : parameter.name.substr(0, 50));
        if (!is_new) return entry->second;
        std::string& name = entry->second;
        if (buffers.find(name) != nullptr) name += "-" + std::to_string(names_.size());
        const RecordedBuffer& saved = recorded_.buffers.at(id);
        const ElementType* type =
            element_type_named(parameter.type.substr(0, parameter.type.find_first_of("0123456789")));
        if (type == nullptr || saved.bytes % type->bytes != 0 ||
            (!saved.word.empty() && !as_number(saved.word, *type))) {
            type = element_type_named(saved.bytes % 4 == 0 ? "uint" : "uchar");
        }
        Node& node = buffers.put(name, pair_of("type", std::string{type->name}));
        node.put("count", Node::scalar(std::to_string(saved.bytes / type->bytes)));
        if (!saved.word.empty()) {
            node.put("init", Node::scalar(*as_number(saved.word, *type)));
        } else if (!saved.file.empty()) {
            fs::rename(saved.file, folder_ / (name + ".bin"));
            node.put("init", pair_of("file", name + ".bin"));
        } else {
            recorded_.problems.insert(
                fmt::format("the buffer {} was not saved, and starts as zeros; raise --save-limit", quote(name)));
        }
        return name;
    }

    RecordedCalls& recorded_;
    fs::path folder_;
    std::map<fs::path, Source> sources_;
    std::map<std::pair<std::string, std::string>, KernelFacts> facts_;
    std::map<std::string, std::string> names_;
};

}  // namespace

std::size_t write_replay(RecordedCalls& recorded, const fs::path& folder) {
    const std::size_t period = period_of(recorded.launches);
    ReplayWriter writer{recorded, folder};
    Node launches = Node::list();
    std::size_t listed = 0;
    for (std::size_t arguments = 0;
         listed < std::min(period, most_listed_launches) && arguments < most_listed_arguments; ++listed) {
        if (auto launch = writer.launch(recorded.launches[listed])) launches.children.push_back(std::move(*launch));
        arguments += recorded.launches[listed].arguments.size();
    }
    if (listed < period || recorded.launches.size() >= most_recorded_launches) {
        recorded.problems.insert(fmt::format("the workload holds only the program's first {} launches",
                                             listed < period ? listed : recorded.launches.size()));
    }
    const std::size_t count = launches.children.size();
    if (count == 0) return 0;
    Node workload = pair_of("description", "Recorded from an OpenCL program");
    workload.put("buffers", writer.buffers);
    workload.put("launches", std::move(launches));
    workload.put("iterations", Node::scalar(std::to_string(listed < period ? 1 : recorded.launches.size() / period)));
    write_file(folder / "workload.yaml", yaml::emit(workload));
    return count;
}

}  // namespace soctwin::bridge
