#include "workloads/description/required_group.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "common/text/strings.hpp"
#include "workloads/description/kernel_source.hpp"
#include "workloads/description/source_outline.hpp"

namespace soctwin {
namespace {

constexpr std::string_view attribute = "reqd_work_group_size";

/// Whether a token of the source lies between an #if and its #endif.
bool is_conditional(std::string_view source, std::string_view token) {
    int depth = 0;
    for (const std::string& line :
         split(source.substr(0, static_cast<std::size_t>(token.data() - source.data())), '\n')) {
        if (after_directive(line, "if")) ++depth;
        if (after_directive(line, "endif")) --depth;
    }
    return depth > 0;
}

/// Null unless exactly one definition has that name.
const Definition* only_definition(const std::vector<Definition>& definitions, std::string_view name) {
    const auto has_name = [&](const Definition& each) { return each.name == name; };
    if (std::count_if(definitions.begin(), definitions.end(), has_name) != 1) return nullptr;
    return &*std::find_if(definitions.begin(), definitions.end(), has_name);
}

/// 0 unless the word is a whole number.
std::uint64_t literal_value(std::string_view word) {
    const std::string text{word};
    char* rest = nullptr;
    const std::uint64_t value = std::strtoull(text.c_str(), &rest, 0);
    return std::string_view{rest}.find_first_not_of("uUlL") == std::string_view::npos ? value : 0;
}

/// The value of a number, or of a macro that the options or the source define as one; 0 if it is anything else.
std::uint64_t value_of(std::string_view word, std::string_view source, const std::vector<Definition>& definitions,
                       const std::string& options) {
    std::uint64_t value = literal_value(word);
    for (const OptionMacro& option : macros_in(options)) {
        if (option.name == word) value = literal_value(option.value);
    }
    const Definition* macro = only_definition(definitions, word);
    if (macro == nullptr || is_conditional(source, macro->name)) return value;
    return macro->body.size() == 1 ? literal_value(macro->body.front()) : 0;
}

std::string text_if_readable(const std::filesystem::path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return "";
    try {
        return load_kernel_source(path).text;
    } catch (const InputError&) {
        return "";
    }
}

/// As `local` would give it.
std::string size_text(const GroupSize& size, std::size_t dimensions, std::string_view separator) {
    std::size_t shown = size.size();
    while (shown > dimensions && size.at(shown - 1) == 1) --shown;
    return fmt::format("{}", fmt::join(size.begin(), size.begin() + shown, separator));
}

/// Absent if the kernel demands none, or if only a compiler could tell: under an #if, or through a formula.
std::optional<GroupSize> required_group_size(std::string_view source, const std::string& kernel,
                                             const std::string& options) {
    if (source.find(attribute) == std::string_view::npos) return std::nullopt;
    const std::vector<Definition> definitions = outline(source);
    const Definition* definition = only_definition(definitions, kernel);
    if (definition == nullptr) return std::nullopt;
    const auto head_end = std::find(definition->body.begin(), definition->body.end(), "{");
    const auto at = std::find(definition->body.begin(), head_end, attribute);
    if (head_end - at < 8 || at[3] != "," || at[5] != "," || at[7] != ")" || is_conditional(source, *at))
        return std::nullopt;
    const auto extent = [&](std::string_view word) { return value_of(word, source, definitions, options); };
    const GroupSize size{extent(at[2]), extent(at[4]), extent(at[6])};
    return std::count(size.begin(), size.end(), 0) == 0 ? std::optional{size} : std::nullopt;
}

}  // namespace

void check_group_size(const Launch& launch, const GroupSize& required) {
    if (launch.range.local == required) return;
    const std::size_t dimensions = launch.range.dimensions;
    throw InputError{
        launch.place,
        fmt::format("the kernel {} requires work-groups of {} ({}), and the launch gives {}, which OpenCL "
                    "refuses; write local: [{}]",
                    quote(launch.kernel), size_text(required, dimensions, " x "), attribute,
                    size_text(launch.range.local, dimensions, " x "), size_text(required, dimensions, ", "))};
}

std::optional<GroupSize> RequiredGroups::of(const yaml::Fields& launch) {
    const auto named = launch.optional("source") ? launch.optional("source") : workload_.optional("source");
    if (!named) return std::nullopt;
    const std::filesystem::path path = named->file();
    if (sources_.count(path) == 0) sources_[path] = text_if_readable(path);
    std::string options;
    workload_.read("options", options);
    launch.read("options", options);
    const std::string kernel = launch.required("kernel").text();
    const auto [size, is_new] = sizes_.try_emplace({path, kernel, options});
    if (is_new) size->second = required_group_size(sources_[path], kernel, options);
    return size->second;
}

}  // namespace soctwin
