#include "workloads/description/kernel_facts.hpp"

#include <algorithm>
#include <set>

#include "common/text/strings.hpp"
#include "workloads/description/source_outline.hpp"

namespace soctwin {
namespace {

using Words = std::set<std::string_view>;

bool says_local(std::string_view token) { return is_one_of(token, {"local", "__local"}); }

std::optional<KernelParameter> read_parameter(const Tokens& tokens) {
    const auto star = std::find(tokens.begin(), tokens.end(), "*");
    if (tokens.size() < 2 || !is_word(tokens.back()) || std::count(tokens.begin(), tokens.end(), "(") > 0) return {};
    KernelParameter parameter;
    parameter.name = tokens.back();
    for (auto token = tokens.begin(); token != star && token + 1 != tokens.end(); ++token) {
        if (says_local(*token)) {
            parameter.kind = KernelParameter::Kind::local;
        } else if (is_one_of(*token, {"global", "__global", "constant", "__constant"})) {
            parameter.kind = KernelParameter::Kind::global;
            parameter.is_read_only |= ends_with(*token, "constant");
        } else if (*token == "const") {
            parameter.is_read_only = true;
        } else if (!is_one_of(*token, {"volatile", "private", "__private", "signed", "struct"})) {
            parameter.type += *token == "unsigned" ? "u" : *token;
        }
    }
    if (parameter.type == "u") parameter.type = "uint";
    // A macro or a typedef hides the star or the address space.
    if ((star == tokens.end()) != (parameter.kind == KernelParameter::Kind::value)) return {};
    return parameter;
}

std::optional<std::vector<KernelParameter>> read_parameters(const Tokens& list) {
    std::vector<KernelParameter> parameters;
    if (list == Tokens{"void"}) return parameters;
    for (auto start = list.begin(); start != list.end();) {
        const auto end = std::find(start, list.end(), ",");
        const auto parameter = read_parameter({start, end});
        if (!parameter) return std::nullopt;
        parameters.push_back(*parameter);
        start = end == list.end() ? end : end + 1;
    }
    return parameters;
}

/// The names that a definition declares in local memory.
Words local_names(const Tokens& body) {
    Words names;
    bool is_declaring = false;
    bool is_in_body = false;
    int brackets = 0;
    for (std::size_t i = 0; i + 1 < body.size(); ++i) {
        is_in_body |= body[i] == "{";
        brackets += (body[i] == "[" ? 1 : 0) - (body[i] == "]" ? 1 : 0);
        if (brackets > 0) continue;
        if (is_one_of(body[i], {";", ")", "="}) || (body[i] == "," && !is_in_body)) is_declaring = false;
        if (is_declaring && is_word(body[i]) && is_one_of(body[i + 1], {"[", ";", ",", ")", "="}))
            names.insert(body[i]);
        is_declaring |= says_local(body[i]);
    }
    return names;
}

std::string_view global_atomic_in(const Tokens& body) {
    const Words locals = local_names(body);
    for (auto call = body.begin(); call != body.end(); ++call) {
        if (!starts_with(*call, "atomic_") && !starts_with(*call, "atom_")) continue;
        // A macro may stand for the bare name.
        if (call + 1 != body.end() && call[1] != "(") continue;
        const auto end = std::find_if(call, body.end(), [](auto token) {
            return is_one_of(token, {"[", ",", "+", ";"});
        });
        if (std::none_of(call, end, [&](auto token) { return says_local(token) || locals.count(token) > 0; })) {
            return *call;
        }
    }
    return {};
}

std::vector<const Definition*> used_by(const std::vector<Definition>& definitions, std::string_view kernel) {
    std::vector<const Definition*> used;
    Words seen{kernel};
    for (Tokens waiting{kernel}; !waiting.empty();) {
        const std::string_view name = waiting.back();
        waiting.pop_back();
        for (const Definition& definition : definitions) {
            if (definition.name != name) continue;
            used.push_back(&definition);
            for (const std::string_view token : definition.body) {
                if (seen.insert(token).second) waiting.push_back(token);
            }
        }
    }
    return used;
}

}  // namespace

KernelFacts inspect_kernel(std::string_view source, const std::string& kernel) {
    const std::vector<Definition> definitions = outline(source);
    std::vector<const Definition*> used = used_by(definitions, kernel);
    KernelFacts facts;
    if (used.empty()) {
        for (const Definition& definition : definitions) used.push_back(&definition);
    } else if (!used[0]->is_macro && (used.size() == 1 || used[1]->name != kernel)) {
        facts.parameters = read_parameters(used[0]->parameters);
    }
    for (const Definition* definition : used) {
        if (facts.global_atomic.empty()) facts.global_atomic = global_atomic_in(definition->body);
        for (const std::string_view token : definition->body) {
            facts.asks_range_size |= is_one_of(token, {"get_global_size", "get_num_groups", "get_global_linear_id"});
            facts.prints |= token == "printf";
            facts.writes_images |= starts_with(token, "write_image");
            facts.depends_on_group_size |= says_local(token) || starts_with(token, "get_local_") ||
                                           token.find("_group") != std::string_view::npos || token == "barrier";
        }
    }
    return facts;
}

}  // namespace soctwin
