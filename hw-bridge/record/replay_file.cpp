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
#include "hw-bridge/record/signatures.hpp"
#include "workloads/description/element_type.hpp"
#include "workloads/description/image.hpp"
#include "workloads/description/kernel_facts.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

/// With these, the file stays within the limits of the YAML reader.
constexpr std::size_t most_listed_launches = 1000;
constexpr std::size_t most_listed_arguments = 6000;
/// No device starts a sub-buffer at less than the size of a long16.
constexpr std::uint64_t least_alignment = 128;

Node pair_of(const std::string& key, const std::string& value) {
    Node map = Node::map();
    map.put(key, Node::scalar(value));
    return map;
}

Node map_of(const std::vector<std::pair<std::string, std::string>>& entries) {
    Node map = Node::map();
    for (const auto& [key, value] : entries) map.put(key, Node::scalar(value));
    return map;
}

std::optional<std::string> word_for(const std::string& constant) {
    return image_word(static_cast<std::uint32_t>(std::stoul(constant)));
}

/// OpenCL takes a null pointer either as a value or as the lack of one.
bool is_null(const std::string& written, const KernelParameter& parameter) {
    const bool is_zero = starts_with(written, "value:") && written.find_first_not_of('0', 6) == std::string::npos;
    return parameter.kind == KernelParameter::Kind::global && (is_zero || starts_with(written, "local:"));
}

/// An image's parameter, with the type that its buffer should have.
KernelParameter pixels_of(KernelParameter parameter, const std::string& channel_type) {
    parameter.type = channel_type == "FLOAT" ? "float" : ends_with(channel_type, "INT8") ? "uchar" : "";
    return parameter;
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
        const Kernel& kernel = kernel_of(launch);
        std::vector<KernelParameter> parameters =
            kernel.parameters.value_or(std::vector<KernelParameter>(launch.arguments.size()));
        if (const std::string reason = !kernel.obstacle.empty() ? kernel.obstacle : obstacle(launch, parameters);
            !reason.empty()) {
            recorded_.gaps.insert(fmt::format("{} is left out: {}", quote(launch.kernel), reason));
            return std::nullopt;
        }
        Node node = pair_of("kernel", launch.kernel);
        node.put("source", Node::scalar(sources_.at(launch.source).name));
        const std::string& options = recorded_.sources.at(launch.source).options;
        if (!options.empty()) node.put("options", Node::scalar(options));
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

    struct Kernel {
        std::optional<std::vector<KernelParameter>> parameters;
        /// Why none of its launches can be replayed.
        std::string obstacle;
    };

    const Source& source_of(const fs::path& saved) {
        const auto [entry, is_new] = sources_.try_emplace(saved);
        if (!is_new) return entry->second;
        entry->second = {fmt::format("program{}.cl", sources_.size()), read_file(saved, std::uint64_t{1} << 30U)};
        fs::rename(saved, folder_ / entry->second.name);
        return entry->second;
    }

    const Kernel& kernel_of(const RecordedLaunch& launch) {
        const auto [entry, is_new] = kernels_.try_emplace({launch.source, launch.kernel});
        Kernel& kernel = entry->second;
        if (!is_new) return kernel;
        const auto known = recorded_.sources.find(launch.source);
        if (known == recorded_.sources.end()) {
            kernel.obstacle = "its program came from a binary; turn its cache off, or record it with --from-source";
            return kernel;
        }
        const Source& source = source_of(launch.source);
        try {
            kernel.parameters = signatures_.of(source.text, known->second, launch.kernel);
        } catch (const InputError&) {
            kernel.obstacle = source.name + " does not build by itself, with its headers pasted in";
        }
        return kernel;
    }

    /// Empty if there is none.
    std::string obstacle(const RecordedLaunch& launch, const std::vector<KernelParameter>& parameters) const {
        if (parameters.size() != launch.arguments.size())
            return "some of its arguments were set by a call that is not followed";
        const std::vector<std::string> global = split(launch.global, ',');
        const std::vector<std::string> local = split(launch.local, ',');
        for (std::size_t d = 0; !launch.local.empty() && d < local.size(); ++d) {
            if (std::stoull(global[d]) % std::max(std::stoull(local[d]), 1ULL) != 0)
                return "its work-groups are not all of one size";
        }
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            const std::string& written = launch.arguments[i];
            const std::vector<std::string> fields = split(written, ':');
            if (names_memory(written) && recorded_.buffers.count(fields[1]) == 0)
                return "the program ended before it ran";
            if (fields[0] == "image" && (!word_for(fields[2]) || !word_for(fields[3])))
                return "it takes an image of a packed or rare format";
            if (fields[0] == "part" && std::stoull(fields[2]) % least_alignment != 0)
                return "it takes a pointer into shared memory that no sub-buffer can start at";
            const bool wants_memory =
                parameters[i].kind == KernelParameter::Kind::global || starts_with(parameters[i].type, "image");
            if (written == "unknown" || (wants_memory && !names_memory(written) && !is_null(written, parameters[i])))
                return fmt::format(
                    "its argument {} is no buffer, shared allocation, or image of two or three dimensions", i + 1);
        }
        return "";
    }

    Node argument(const std::string& written, const KernelParameter& parameter) {
        const std::vector<std::string> fields = split(written, ':');
        const std::string& value = fields[1];
        if (fields[0] == "buffer") return Node::scalar(buffer(value, parameter));
        if (fields[0] == "part")
            return map_of({{"buffer", buffer(value, parameter)}, {"offset", fields[2]}, {"size", fields[3]}});
        if (fields[0] == "image") {
            Node image = map_of({{"image", buffer(value, pixels_of(parameter, *word_for(fields[3])))},
                                 {"order", *word_for(fields[2])},
                                 {"type", *word_for(fields[3])}});
            image.put("size", list_of(fields[4]));
            return image;
        }
        if (fields[0] == "sampler") {
            Node sampler = Node::map();
            sampler.put("sampler", map_of({{"normalized", value == "0" ? "false" : "true"},
                                           {"addressing", word_for(fields[2]).value_or("none")},
                                           {"filter", word_for(fields[3]).value_or("nearest")}}));
            return sampler;
        }
        if (is_null(written, parameter)) return pair_of("pointer", "none");
        if (fields[0] == "local") return pair_of("local", value);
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
        if (name[0] == '_') name.insert(0, "b");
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
            recorded_.gaps.insert(
                fmt::format("the buffer {} was not saved, and starts as zeros; raise --save-limit", quote(name)));
        }
        return name;
    }

    RecordedCalls& recorded_;
    fs::path folder_;
    std::map<fs::path, Source> sources_;
    Signatures signatures_;
    std::map<std::pair<fs::path, std::string>, Kernel> kernels_;
    std::map<std::string, std::string> names_;
};

}  // namespace

std::size_t write_replay(RecordedCalls& recorded, const fs::path& folder) {
    // Since OpenCL 2.1 an empty range is allowed, and does nothing.
    const auto is_empty = [](const RecordedLaunch& launch) {
        return ("," + launch.global + ",").find(",0,") != std::string::npos;
    };
    recorded.launches.erase(std::remove_if(recorded.launches.begin(), recorded.launches.end(), is_empty),
                            recorded.launches.end());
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
        recorded.gaps.insert(fmt::format("it holds only the program's first {} launches",
                                         listed < period ? listed : recorded.launches.size()));
    }
    const std::size_t count = launches.children.size();
    if (count == 0) return 0;
    Node workload = pair_of("description", "Recorded from an OpenCL program");
    if (!recorded.gaps.empty()) workload.put("incomplete", Node::list());
    for (const std::string& gap : recorded.gaps) workload.find("incomplete")->children.push_back(Node::scalar(gap));
    workload.put("buffers", writer.buffers);
    workload.put("launches", std::move(launches));
    workload.put("iterations", Node::scalar(std::to_string(listed < period ? 1 : recorded.launches.size() / period)));
    write_file(folder / "workload.yaml", yaml::emit(workload));
    return count;
}

}  // namespace soctwin::bridge
