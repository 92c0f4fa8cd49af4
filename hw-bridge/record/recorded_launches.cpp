#include "hw-bridge/record/recorded_launches.hpp"

#include <fmt/core.h>

#include <cmath>
#include <ostream>

#include "common/files/text_file.hpp"
#include "common/yaml/emit.hpp"
#include "workloads/description/image.hpp"
#include "workloads/description/workload.hpp"

namespace soctwin::bridge {
namespace {

using yaml::Node;

enum LaunchCell : std::size_t { name_cell = 2, source_cell, offset_cell, global_cell, local_cell, first_argument_cell };

/// With these, the file stays within the limits of the YAML reader.
constexpr std::size_t most_listed_launches = 1000;
constexpr std::size_t most_listed_arguments = 6000;
/// No device starts a sub-buffer at less than the size of a long16.
constexpr std::uint64_t least_alignment = 128;
constexpr std::string_view value_mark = "value:";

bool names_memory(const std::string& written) {
    return starts_with(written, "buffer:") || starts_with(written, "part:") || starts_with(written, "image:");
}

std::optional<std::string> word_for(const std::string& constant) {
    const std::uint64_t number = std::stoull(constant);
    return number <= UINT32_MAX ? image_word(static_cast<std::uint32_t>(number)) : std::nullopt;
}

/// OpenCL takes a null pointer either as a value or as the lack of one.
bool is_null(const std::string& written, const KernelParameter& parameter) {
    const bool is_zero =
        starts_with(written, value_mark) && written.find_first_not_of('0', value_mark.size()) == std::string::npos;
    return parameter.kind == KernelParameter::Kind::global && (is_zero || starts_with(written, "local:"));
}

bool wants_memory(const KernelParameter& parameter) {
    return parameter.kind == KernelParameter::Kind::global || starts_with(parameter.type, "image");
}

/// An image's parameter, with the type that its buffer should have.
KernelParameter pixels_of(KernelParameter parameter, const std::string& channel_type) {
    parameter.type = channel_type == "FLOAT" ? "float" : ends_with(channel_type, "INT8") ? "uchar" : "";
    return parameter;
}

bool has_offset(const std::vector<std::string>& cells) {
    return cells[offset_cell].find_first_not_of("0,") != std::string::npos;
}

Node offset_of(const std::vector<std::string>& cells) {
    const std::size_t dimensions = split(cells[global_cell], ',').size();
    return has_offset(cells) ? list_of_sizes(cells[offset_cell])
                             : Node::list(std::vector(dimensions, Node::scalar("0")));
}

/// Why a launch cannot be replayed; empty if it can.
std::string obstacle_of(const std::vector<std::string>& cells, const std::vector<KernelParameter>& parameters) {
    if (first_argument_cell + parameters.size() != cells.size())
        return "some of its arguments were set by a call that is not followed";
    // From OpenCL 2.1 on, such a launch succeeds and does nothing.
    if (cells[global_cell].empty()) return "it has no range";
    const std::vector<std::string> global = split(cells[global_cell], ',');
    const std::vector<std::string> local = split(cells[local_cell], ',');
    for (std::size_t d = 0; !cells[local_cell].empty() && d < local.size(); ++d) {
        if (std::stoull(global[d]) % std::max(std::stoull(local[d]), 1ULL) != 0)
            return "its work-groups are not all of one size";
    }
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const std::string& written = cells[first_argument_cell + i];
        const std::vector<std::string> fields = split(written, ':');
        if (fields[0] == "image" && (!word_for(fields[2]) || !word_for(fields[3])))
            return "it takes an image of a packed or rare format";
        if (fields[0] == "part" && std::stoull(fields[2]) % least_alignment != 0)
            return "it takes a pointer into shared memory that no sub-buffer can start at";
        if (written == "unknown" ||
            (wants_memory(parameters[i]) && !names_memory(written) && !is_null(written, parameters[i])))
            return fmt::format("its argument {} is no buffer, shared allocation, or image of two or three dimensions",
                               i + 1);
    }
    return "";
}

}  // namespace

bool RecordedLaunches::Kernel::is_plain_value(std::size_t place, const std::string& written) const {
    return starts_with(written, value_mark) &&
           !(parameters && place < parameters->size() && wants_memory((*parameters)[place]));
}

const RecordedLaunches::Source& RecordedLaunches::source_of(const fs::path& saved) {
    const auto [entry, is_new] = sources_.try_emplace(saved);
    if (!is_new) return entry->second;
    entry->second = {fmt::format("program{}.cl", sources_.size()), read_file(saved, std::uint64_t{1} << 30U)};
    fs::rename(saved, folder_ / entry->second.name);
    return entry->second;
}

const RecordedLaunches::Kernel& RecordedLaunches::kernel_of(const RecordedCommand& launch) {
    const std::string saved = launch.process + launch.cells.at(source_cell) + ".cl";
    const auto [entry, is_new] = kernels_.try_emplace(saved + launch.cells[name_cell]);
    Kernel& kernel = entry->second;
    if (!is_new) return kernel;
    const auto known = recorded_.sources.find(saved);
    if (known == recorded_.sources.end()) {
        kernel.obstacle = "its program came from a binary; turn its cache off, or record it with --from-source";
        return kernel;
    }
    const Source& source = source_of(saved);
    kernel.depends_on_group_size = inspect_kernel(source.text, launch.cells[name_cell]).depends_on_group_size;
    try {
        kernel.parameters = signatures_.of(source.text, known->second, launch.cells[name_cell]);
    } catch (const InputError&) {
        kernel.obstacle = source.name + " does not build by itself, with its headers pasted in";
    }
    return kernel;
}

std::string RecordedLaunches::variant_key(const RecordedCommand& launch) {
    const Kernel& kernel = kernel_of(launch);
    std::string key = fs::path{launch.process}.filename();
    for (std::size_t cell = name_cell; cell < launch.cells.size(); ++cell) {
        const std::string& written = launch.cells[cell];
        const bool is_value = cell >= first_argument_cell && kernel.is_plain_value(cell - first_argument_cell, written);
        key += '\t' + (is_value ? std::to_string(written.size()) : written);
    }
    return key;
}

Node RecordedLaunches::argument(const RecordedCommand& launch, std::size_t place, const KernelParameter& parameter) {
    const std::string& written = launch.cells[first_argument_cell + place];
    const std::vector<std::string> fields = split(written, ':');
    const std::string id = launch.process + fields[1];
    if (fields[0] == "buffer") return Node::scalar(buffers_.name_of(id, parameter));
    if (fields[0] == "part")
        return map_of({{"buffer", buffers_.name_of(id, parameter)}, {"offset", fields[2]}, {"size", fields[3]}});
    if (fields[0] == "image") {
        Node image = map_of({{"image", buffers_.name_of(id, pixels_of(parameter, *word_for(fields[3])))},
                             {"order", *word_for(fields[2])},
                             {"type", *word_for(fields[3])}});
        image.put("size", list_of_sizes(fields[4]));
        return image;
    }
    if (fields[0] == "sampler") {
        Node sampler = Node::map();
        sampler.put("sampler", map_of({{"normalized", fields[1] == "0" ? "false" : "true"},
                                       {"addressing", word_for(fields[2]).value_or("none")},
                                       {"filter", word_for(fields[3]).value_or("nearest")}}));
        return sampler;
    }
    return is_null(written, parameter) ? map_of({{"pointer", "none"}}) : map_of({{"local", fields[1]}});
}

RecordedLaunches::Listed RecordedLaunches::make_listed(const RecordedCommand& launch, const Kernel& kernel,
                                                       const std::vector<KernelParameter>& parameters) {
    const std::vector<std::string>& cells = launch.cells;
    const std::string saved = launch.process + cells[source_cell] + ".cl";
    Listed listed{map_of({{"kernel", cells[name_cell]}, {"source", sources_.at(saved).name}}), cells};
    if (const std::string& options = recorded_.sources.at(saved).options; !options.empty())
        listed.node.put("options", Node::scalar(options));
    if (has_offset(cells)) listed.node.put("offset", offset_of(cells));
    listed.node.put("global", list_of_sizes(cells[global_cell]));
    if (!cells[local_cell].empty()) listed.node.put("local", list_of_sizes(cells[local_cell]));
    Node& arguments = listed.node.put("args", Node::list());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const std::string& written = cells[first_argument_cell + i];
        if (kernel.is_plain_value(i, written))
            listed.values.try_emplace(i, written.substr(value_mark.size()), parameters[i].type);
        arguments.children.push_back(listed.values.count(i) > 0 ? Node{} : argument(launch, i, parameters[i]));
    }
    return listed;
}

std::optional<RecordedLaunches::Variant> RecordedLaunches::make_variant(const RecordedCommand& launch) {
    const std::vector<std::string>& cells = launch.cells;
    const Kernel& kernel = kernel_of(launch);
    const auto parameters =
        kernel.parameters.value_or(std::vector<KernelParameter>(cells.size() - first_argument_cell));
    if (const std::string reason = !kernel.obstacle.empty() ? kernel.obstacle : obstacle_of(cells, parameters);
        !reason.empty()) {
        recorded_.gaps.insert(fmt::format("{} is left out: {}", quote(cells[name_cell]), reason));
        return Variant{};
    }
    if (cells[local_cell].empty() && kernel.depends_on_group_size) {
        recorded_.gaps.insert(fmt::format("{} depends on a work-group size that the runtime chose, and that is unknown",
                                          quote(cells[name_cell])));
    }
    // Ranges within a factor of two share a profile.
    std::string shape =
        fmt::format("{}{} {} {}", launch.process, cells[source_cell], cells[name_cell], cells[local_cell]);
    for (const std::string& extent : split(cells[global_cell], ','))
        shape += fmt::format(" {}", std::ilogb(std::stod(extent)));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const std::string& written = cells[first_argument_cell + i];
        shape += fmt::format(":{}", kernel.is_plain_value(i, written) ? written.size() : 0);
    }
    const std::size_t index = listed_by_shape_.try_emplace(shape, listed_.size()).first->second;
    if (index == listed_.size()) {
        if (index == most_listed_launches || (listed_arguments_ += parameters.size()) > most_listed_arguments)
            return std::nullopt;
        listed_.push_back(make_listed(launch, kernel, parameters));
    }
    const Listed& listed = listed_[index];
    Node command = map_of({{"launch", std::to_string(index)}});
    if (cells[global_cell] != listed.cells[global_cell]) command.put("global", list_of_sizes(cells[global_cell]));
    if (yaml::emit_line(offset_of(cells)) != yaml::emit_line(offset_of(listed.cells)))
        command.put("offset", offset_of(cells));
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        if (listed.values.count(i) == 0 && cells[first_argument_cell + i] != listed.cells[first_argument_cell + i])
            yaml::set_path(command, "args." + std::to_string(i), argument(launch, i, parameters[i]));
    }
    const std::string line = yaml::emit_line(command);
    return Variant{index, line.substr(1, line.size() - 2)};
}

bool RecordedLaunches::add(const RecordedCommand& launch) {
    const std::string key = variant_key(launch);
    auto known = variants_.find(key);
    if (known == variants_.end()) {
        const std::optional<Variant> made =
            variants_.size() < most_distinct_launches ? make_variant(launch) : std::nullopt;
        if (!made) return false;
        known = variants_.emplace(key, *made).first;
    }
    if (!known->second.listed) return true;
    for (auto& [place, series] : listed_[*known->second.listed].values)
        series.add(std::string_view{launch.cells[first_argument_cell + place]}.substr(value_mark.size()));
    return true;
}

std::string RecordedLaunches::command_of(const RecordedCommand& launch, std::ostream& values) {
    const Variant& variant = variants_.at(variant_key(launch));
    if (!variant.listed) return "";
    listed_in_use_ = std::max(listed_in_use_, *variant.listed + 1);
    for (const auto& [place, series] : listed_[*variant.listed].values) {
        if (!series.must_be_recorded()) continue;
        const std::vector<std::byte> bytes =
            bytes_of(std::string_view{launch.cells[first_argument_cell + place]}.substr(value_mark.size()));
        values.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    }
    return variant.command;
}

Node RecordedLaunches::node() const {
    Node launches = Node::list();
    for (std::size_t i = 0; i < listed_in_use_; ++i) {
        Node& arguments = *launches.children.emplace_back(listed_[i].node).find("args");
        for (const auto& [place, series] : listed_[i].values) arguments.children[place] = series.argument();
    }
    return launches;
}

}  // namespace soctwin::bridge
